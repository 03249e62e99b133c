import "./check.css";
import type { ReactNode } from "react";
import { SourceChip } from "../answer/Citation";
import type { Evidence } from "../bindings/Evidence";
import { siteOf } from "../common/names";
import { useSource } from "../state/useSource";
import { Pointed } from "./Pointed";

/** A source's own words, with the chip that opens them in place. */
export function Passage({ evidence, differing = [] }: { evidence: Evidence; differing?: string[] }): ReactNode {
  const source = useSource(evidence.source);
  return (
    <blockquote className="quoted" data-testid="quoted">
      <Pointed text={evidence.text} parts={differing} />
      <SourceChip number={evidence.source} evidence={[evidence]} />{" "}
      {source && <cite>{siteOf(source.url) ?? source.title}</cite>}
    </blockquote>
  );
}
