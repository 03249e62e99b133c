import "./report.css";
import { Copy, Layers, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { SourceChip } from "../answer/Citation";
import type { Finding } from "../bindings/Finding";
import { Disclosure } from "../check/Disclosure";
import { Passage } from "../check/Passage";
import { useWords } from "../words/words";

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  const { t } = useWords();
  return (
    <>
      <p className="findings-caveat">{t("findings-caveat")}</p>
      <ul className="findings">
        {findings.map((finding, index) => (
          <FindingView key={index} finding={finding} />
        ))}
      </ul>
    </>
  );
}

/** One line under a report in the conversation. */
export function FoldedFindings({ findings }: { findings: Finding[] }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const disputed = findings.filter(({ conflicts }) => conflicts.length > 0).length;
  if (findings.length === 0) return null;
  return (
    <div>
      <Disclosure open={open} onChange={setOpen} testId="findings">
        {disputed > 0 ? <TriangleAlert /> : <Layers />}
        {t("findings-count", { count: findings.length })}
        {disputed > 0 && ` · ${t("findings-disputed", { count: disputed })}`}
      </Disclosure>
      {open && (
        <div className="check-body">
          <Findings findings={findings} />
        </div>
      )}
    </div>
  );
}

function FindingView({
  finding: { text, evidence, support, conflicts, is_left_out },
}: {
  finding: Finding;
}): ReactNode {
  const { t } = useWords();
  const chips = (sources: number[]): ReactNode =>
    sources.map((source) => <SourceChip key={source} number={source} evidence={evidence} />);
  // The copies of an article would only repeat its passage.
  const passages = support.flatMap((group) => evidence.find(({ source }) => group.includes(source)) ?? []);
  return (
    <li className="finding" data-testid="finding" data-independent={support.length}>
      <p className="finding-text">{text}</p>
      {is_left_out && <p className="finding-support">{t("finding-left-out")}</p>}
      <p className="finding-support">
        <span>
          <strong>{t("finding-independent", { count: support.length })}</strong>
          {chips(support.filter((group) => group.length === 1).flat())}
        </span>
        {support
          .filter((group) => group.length > 1)
          .map((group) => (
            <span key={group[0]} data-testid="finding-copies">
              <Copy />
              {t("finding-copies", { count: group.length })}
              {chips(group)}
            </span>
          ))}
      </p>
      {conflicts.length > 0 && (
        <div className="finding-conflict" data-testid="finding-conflict">
          <p className="finding-alert">
            <TriangleAlert />
            {t("finding-conflict")}
          </p>
          <div data-standing="aside">
            <p className="eyebrow">{t("finding-for")}</p>
            {passages.map((passage, index) => (
              <Passage key={index} evidence={passage} />
            ))}
          </div>
          <div data-standing="conflict">
            <p className="eyebrow">{t("finding-against")}</p>
            {conflicts.map((passage, index) => (
              <Passage key={index} evidence={passage} />
            ))}
          </div>
        </div>
      )}
    </li>
  );
}
