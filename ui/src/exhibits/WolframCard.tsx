import { type ReactNode, useState } from "react";
import type { Pod } from "../bindings/Pod";
import type { WolframResult } from "../bindings/WolframResult";
import { Disclosure } from "../check/Disclosure";
import { ExternalLink } from "../common/ExternalLink";
import { useWords } from "../words/words";
import { PictureView } from "./PictureView";
import { PodView } from "./PodView";
import { arrange, shortAnswer } from "./pods";

export function WolframCard({ result }: { result: WolframResult }): ReactNode {
  const { t } = useWords();
  const short = shortAnswer(result);
  return (
    <div className="wolfram" data-testid="wolfram" data-short={short !== null}>
      <div className="wolfram-head">
        <p className="wolfram-input" title={t("wolfram-interpretation")}>
          <span className={short === null ? "eyebrow" : "visually-hidden"}>{t("wolfram-interpretation")} </span>
          {result.interpretation}
        </p>
        <ExternalLink url={result.link}>{t("wolfram-credit")}</ExternalLink>
      </div>
      {result.assumptions.map((assumption, index) => (
        <p key={index} className="wolfram-assumption">
          {t("wolfram-assuming", { assumption })}
        </p>
      ))}
      {short === null ? <Pods pods={result.pods} /> : <p className="wolfram-short">{short}</p>}
    </div>
  );
}

function Pods({ pods }: { pods: Pod[] }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const { leading, plots, folded } = arrange(pods);
  return (
    <>
      <div className="wolfram-lead">
        {leading.length > 0 && (
          <div className="wolfram-pods">
            {leading.map((pod, index) => (
              <PodView key={index} pod={pod} />
            ))}
          </div>
        )}
        {plots.length > 0 && (
          <div className="wolfram-plots">
            {plots.map(({ title, picture }, index) => (
              <div key={index}>
                <h3 className="eyebrow truncate">{title}</h3>
                <PictureView id={picture.id} title={title} alt={picture.name || title} testId="plot" />
              </div>
            ))}
          </div>
        )}
      </div>
      {folded.length > 0 && (
        <Disclosure open={open} onChange={setOpen} testId="wolfram-more-pods">
          {t("wolfram-more-pods", { count: folded.length })}
        </Disclosure>
      )}
      {open && folded.map((pod, index) => <PodView key={index} pod={pod} />)}
    </>
  );
}
