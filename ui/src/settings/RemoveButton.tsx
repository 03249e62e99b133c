import { type ComponentProps, type ReactNode, useState } from "react";
import { Confirm } from "../common/Confirm";
import { useWords } from "../words/words";

interface Props extends ComponentProps<"button"> {
  question: string;
  warning: string;
  onRemove(): void;
}

export function RemoveButton({ question, warning, onRemove, ...button }: Props): ReactNode {
  const { t } = useWords();
  const [confirming, setConfirming] = useState(false);
  return (
    <>
      <button type="button" className="button" onClick={() => setConfirming(true)} {...button}>
        {t("remove")}
      </button>
      {confirming && (
        <Confirm
          title={question}
          description={warning}
          action={t("remove")}
          onConfirm={onRemove}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
