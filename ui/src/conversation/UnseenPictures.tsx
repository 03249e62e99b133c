import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { lastNote } from "../check/progress";
import { useWords } from "../words/words";

/** Says under the answer that its model saw no picture, since the timeline is folded by then. */
export function UnseenPictures({ turn }: { turn: Turn }): ReactNode {
  const { describeActivity } = useWords();
  const note = lastNote(turn, "pictures_not_seen");
  if (!note) return null;
  return (
    <p className="turn-ending turn-coverage" data-testid="pictures-not-seen">
      <EyeOff />
      {describeActivity(note)}
    </p>
  );
}
