import type { ReactNode } from "react";
import { ExternalLink } from "./ExternalLink";

export function DoiLink({ doi, isBrief = false }: { doi: string; isBrief?: boolean }): ReactNode {
  // A DOI may hold "#" or "?".
  const path = doi.split("/").map(encodeURIComponent).join("/");
  return (
    <span className="doi" data-testid="doi">
      <ExternalLink url={`https://doi.org/${path}`}>{isBrief ? "DOI" : `doi:${doi}`}</ExternalLink>
    </span>
  );
}
