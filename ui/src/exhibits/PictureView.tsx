import "./pictures.css";
import { type ReactNode, useCallback, useState } from "react";
import type { Problem } from "../bindings/Problem";
import { Modal } from "../common/Modal";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";

interface Props {
  id: string;
  title: string;
  alt: string;
  testId: string;
  /** Buttons for the enlarged picture. */
  actions?: ReactNode;
}

/** A stored picture, which enlarges. */
export function PictureView({ id, title, alt, testId, actions }: Props): ReactNode {
  const { t, describeProblem } = useWords();
  const address = usePicture(id);
  const [undrawable, setUndrawable] = useState<string | null>(null);

  if (typeof address !== "string" || undrawable === id) {
    return (
      <div className="picture picture-absent">
        {address === null ? <Spinner label={t("loading")} /> : <p>{t("figure-missing")}</p>}
        {address && typeof address === "object" && <p>{describeProblem(address)}</p>}
      </div>
    );
  }
  return (
    <Modal
      name="enlarged"
      title={title}
      actions={actions}
      trigger={
        <button type="button" className="picture" title={t("figure-enlarge")}>
          <img src={address} alt={alt} draggable={false} data-testid={testId} onError={() => setUndrawable(id)} />
        </button>
      }
    >
      <img src={address} alt={alt} draggable={false} />
    </Modal>
  );
}

/** Null while it loads. */
function usePicture(id: string): string | Problem | null {
  const { readPicture } = useActions();
  const session = useAppState((state) => state.current);
  const read = useCallback(
    async () => (session === null ? null : readPicture(session, id)),
    [readPicture, session, id],
  );
  const { value, isCurrent } = useReply(read);
  return isCurrent ? value : null;
}
