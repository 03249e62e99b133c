import "./Composer.css";
import { ArrowUp, FileText, Image, Paperclip, Square, X } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { pastedPictures } from "../common/clipboard";
import { IconButton } from "../common/IconButton";
import { isSendKey } from "../common/keyboard";
import { fileName, isPictureName } from "../common/names";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useDeferred } from "../deferred/useDeferred";
import { ProjectChip } from "../projects/ProjectChip";
import { useActions, useAppState } from "../state/context";
import { currentThread, currentUnsent, hasNowhereToLook, questionOf } from "../state/selectors";
import { isRunning } from "../state/thread";
import { useWords } from "../words/words";
import { JobSwitches } from "./JobSwitches";
import { LibraryNotice } from "./LibraryNotice";
import { PictureNotice } from "./PictureNotice";
import { ScopePicker } from "./ScopePicker";

export function Composer(): ReactNode {
  const { t } = useWords();
  const actions = useActions();
  const deferred = useDeferred();
  const unsent = useAppState(currentUnsent);
  const { text, attachments, job, sending, problem } = unsent;
  const running = useAppState((state) => isRunning(currentThread(state)));
  const followUp = useAppState((state) => state.current !== null);
  const focusRequests = useAppState((state) => state.focusRequests);
  const isBlocked = useAppState(hasNowhereToLook);
  const box = useRef<HTMLTextAreaElement>(null);
  const placeholders = {
    answer: followUp ? t("ask-follow-up") : t("ask-first"),
    research: t("ask-research"),
    check_draft: attachments.length > 0 ? t("ask-draft-attached") : t("ask-draft"),
  };

  useEffect(() => {
    box.current?.focus();
  }, [focusRequests]);

  function onKeyDown(event: KeyboardEvent): void {
    if (!isSendKey(event.nativeEvent)) return;
    event.preventDefault();
    void actions.send();
  }

  /** Cells that are copied from a spreadsheet come with a picture of themselves, so text goes first. */
  function onPaste(event: ClipboardEvent): void {
    if (!event.clipboardData.getData("text/plain")) actions.pastePictures(pastedPictures(event.clipboardData));
  }

  /** Send and Stop replace each other, which would otherwise drop the focus. */
  function refocusAfter(action: () => unknown): void {
    action();
    box.current?.focus();
  }

  return (
    <div className="composer column">
      {problem && <ProblemCard problem={problem} />}
      <LibraryNotice />
      <PictureNotice />
      <ProjectChip />
      <div className="composer-box">
        {attachments.length > 0 && (
          <ul className="chips composer-attachments" aria-label={t("attachments")}>
            {attachments.map((path) => (
              <li key={path} className="chip" title={path}>
                {isPictureName(path) ? <Image /> : <FileText />}
                <span className="truncate">{fileName(path)}</span>
                <IconButton
                  icon={X}
                  label={t("detach", { name: fileName(path) })}
                  onClick={() => actions.detach(path)}
                />
              </li>
            ))}
          </ul>
        )}
        {job === "check_draft" && attachments.length > 0 && (attachments.length > 1 || text.trim()) && (
          <p className="composer-hint" role="status">
            {t("draft-files", { count: attachments.length })}
          </p>
        )}
        <div className="composer-text" data-text={text}>
          <textarea
            ref={box}
            rows={1}
            aria-label={t("question")}
            placeholder={placeholders[job === "research" || job === "check_draft" ? job : "answer"]}
            data-testid="question"
            value={text}
            onChange={(event) => actions.write(event.target.value)}
            onBlur={actions.saveUnsent}
            onKeyDown={onKeyDown}
            onPaste={onPaste}
          />
        </div>
        <div className="composer-bar">
          <IconButton icon={Paperclip} label={t("attach")} data-testid="attach" onClick={actions.pickFiles} />
          <ScopePicker />
          <JobSwitches />
          <div className="composer-end">
            {deferred && <deferred.EffortPicker />}
            {deferred && <deferred.ModelPicker />}
            {deferred && <deferred.ModelDownload />}
            <span className="composer-sending">{sending && <Spinner label={t("sending")} />}</span>
            {running ? (
              <IconButton
                key="stop"
                icon={Square}
                className="composer-go composer-stop"
                label={t("stop")}
                data-testid="stop"
                // The second click of a double click on Send lands here.
                onClick={({ detail }) => detail <= 1 && refocusAfter(actions.stop)}
              />
            ) : (
              <IconButton
                key="send"
                icon={ArrowUp}
                className="composer-go"
                label={t("send")}
                disabled={sending || isBlocked || !questionOf(unsent)}
                data-testid="send"
                onClick={() => refocusAfter(actions.send)}
              />
            )}
          </div>
        </div>
      </div>
    </div>
  );
}
