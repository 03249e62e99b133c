import { type ReactNode, useCallback, useState } from "react";
import type { Turn } from "../bindings/Turn";
import { FormDialog } from "../common/FormDialog";
import { ProblemCard } from "../common/ProblemCard";
import { useReply } from "../common/useReply";
import { SelectField } from "../settings/SelectField";
import { useHost } from "../state/context";
import { useWords } from "../words/words";

interface Props {
  session: string;
  versions: Turn[];
  /** The position of the version that is on screen. */
  shown: number;
  onClose(): void;
}

export function Comparison({ session, versions, shown, onClose }: Props): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const [older, setOlder] = useState(versions[Math.max(shown - 1, 0)]?.id ?? 0);
  const [newer, setNewer] = useState(versions[Math.max(shown, 1)]?.id ?? 0);
  const { value, problem } = useReply(
    useCallback(() => host.compareVersions(session, older, newer), [host, session, older, newer]),
  );
  const options = versions.map(({ id, question }, index): [string, string] => [
    `${id}`,
    `${index + 1}. ${index === 0 ? t("version-first") : question.slice(0, 40)}`,
  ]);
  const firstChange = value?.findIndex(({ type }) => type !== "same");

  return (
    <FormDialog name="comparison" title={t("compare-title")} onClose={onClose}>
      <div className="field-pair">
        <SelectField
          label={t("compare-from")}
          options={options}
          value={older}
          onChange={(id) => setOlder(Number(id))}
        />
        <SelectField label={t("compare-to")} options={options} value={newer} onChange={(id) => setNewer(Number(id))} />
      </div>
      {problem && <ProblemCard problem={problem} />}
      {firstChange === -1 && <p className="muted">{t("compare-same")}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <section className="sheet compared" tabIndex={0} aria-label={t("compare-title")}>
        {value?.map(({ type, text }, index) => {
          const Tag = type === "added" ? "ins" : type === "removed" ? "del" : "span";
          return (
            <Tag key={index} ref={index === firstChange ? bringIntoView : undefined}>
              {text}
            </Tag>
          );
        })}
      </section>
    </FormDialog>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}
