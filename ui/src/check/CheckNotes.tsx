import { FileInput, Info } from "lucide-react";
import type { ReactNode } from "react";
import type { Activity } from "../bindings/Activity";
import type { Turn } from "../bindings/Turn";
import { FixButton } from "../common/FixButton";
import { fixFor } from "../common/fixes";
import { useWords } from "../words/words";
import { lastNote, readingFailures } from "./progress";

/** What limits a check's worth: it was made elsewhere, or a part of it could not be done. */
export function CheckNotes({ turn }: { turn: Turn }): ReactNode {
  const { t } = useWords();
  const failedRepair = lastNote(turn, "repair_failed");
  return (
    <>
      {turn.sentences.some(({ flags }) => flags.includes("imported")) && (
        <p className="check-line" data-testid="check-imported">
          <FileInput />
          {t("check-imported")}
        </p>
      )}
      {readingFailures(turn).map((note) => (
        <Failure key={note.code} note={note} />
      ))}
      {failedRepair && <Failure note={failedRepair} />}
    </>
  );
}

function Failure({ note }: { note: Activity }): ReactNode {
  const { describeActivity } = useWords();
  const cause = "params" in note && "cause" in note.params ? note.params.cause : undefined;
  const fix = cause && fixFor(cause);
  return (
    <p className="check-line" data-testid="check-failure" data-code={note.code}>
      <Info />
      <span>
        {describeActivity(note)} {fix && <FixButton fix={fix} problem={cause} className="link" />}
      </span>
    </p>
  );
}
