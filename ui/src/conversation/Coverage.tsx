import { LibraryBig } from "lucide-react";
import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { useWords } from "../words/words";

/** Says how much of the library an answer rests on, so that a few passages do not pass for the whole. */
export function Coverage({ turn: { steps } }: { turn: Turn }): ReactNode {
  const { describeActivity } = useWords();
  const note = steps.findLast((step) => step.type === "note" && step.activity.code === "library_covered");
  if (note?.type !== "note") return null;
  return (
    <p className="turn-ending turn-coverage" data-testid="library-covered">
      <LibraryBig />
      {describeActivity(note.activity)}
    </p>
  );
}
