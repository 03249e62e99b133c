import "./Composer.css";
import { ArrowUp, FileText, Paperclip, Square, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { fileName } from "../common/names";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { currentThread, currentUnsent, hasNowhereToLook } from "../state/store";
import { isRunning } from "../state/thread";
import { useWords } from "../words/words";
import { LibraryNotice } from "./LibraryNotice";
import { ModelDownload } from "./ModelDownload";
import { ModelPicker } from "./ModelPicker";
import { ScopePicker } from "./ScopePicker";

export function Composer(): ReactNode {
  const { t } = useWords();
  const actions = useActions();
  const { text, attachments, sending, problem } = useAppState(currentUnsent);
  const running = useAppState((state) => isRunning(currentThread(state)));
  const followUp = useAppState((state) => state.current !== null);
  const focusRequests = useAppState((state) => state.focusRequests);
  const isBlocked = useAppState(hasNowhereToLook);
  const box = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    box.current?.focus();
  }, [focusRequests]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    void actions.send();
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
      <div className="composer-box">
        {attachments.length > 0 && (
          <ul className="chips composer-attachments" aria-label={t("attachments")}>
            {attachments.map((path) => (
              <li key={path} className="chip" title={path}>
                <FileText />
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
        <div className="composer-text" data-text={text}>
          <textarea
            ref={box}
            rows={1}
            aria-label={t("question")}
            placeholder={followUp ? t("ask-follow-up") : t("ask-first")}
            data-testid="question"
            value={text}
            onChange={(event) => actions.write(event.target.value)}
            onKeyDown={onKeyDown}
          />
        </div>
        <div className="composer-bar">
          <IconButton icon={Paperclip} label={t("attach")} data-testid="attach" onClick={actions.pickFiles} />
          <ScopePicker />
          <ModelPicker />
          <ModelDownload />
          <span className="composer-sending">{sending && <Spinner label={t("sending")} />}</span>
          {running ? (
            <IconButton
              key="stop"
              icon={Square}
              className="composer-go composer-stop"
              label={t("stop")}
              data-testid="stop"
              onClick={() => refocusAfter(actions.stop)}
            />
          ) : (
            <IconButton
              key="send"
              icon={ArrowUp}
              className="composer-go"
              label={t("send")}
              disabled={sending || isBlocked || !text.trim()}
              data-testid="send"
              onClick={() => refocusAfter(actions.send)}
            />
          )}
        </div>
      </div>
    </div>
  );
}
