import type { ReactNode } from "react";
import { Segments } from "../common/Segments";
import { useActions, useAppState } from "../state/context";
import { hasNoDocuments } from "../state/selectors";
import { useWords } from "../words/words";

export function ScopePicker(): ReactNode {
  const { t } = useWords();
  const { chooseScope } = useActions();
  const scope = useAppState((state) => state.scope);
  const isEmpty = useAppState(hasNoDocuments);
  return (
    <Segments
      label={t("scope")}
      options={[
        { value: "web", label: t("scope-web"), help: t("scope-web-help") },
        { value: "library", label: t("library"), help: isEmpty ? t("scope-empty") : t("scope-library-help") },
        { value: "both", label: t("scope-both"), help: t("scope-both-help") },
      ]}
      value={scope}
      testId="scope"
      onChange={chooseScope}
    />
  );
}
