import { Quote, UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { GridCell } from "../bindings/GridCell";
import { StandingIcon } from "../check/StandingIcon";
import { describeStanding, standingOf } from "../check/standing";
import type { Words } from "../words/words";

export function describeCell(cell: GridCell | null | undefined, words: Words): string {
  if (!cell) return words.t("grid-unfilled");
  if (cell.is_by_user) return words.t("grid-by-user");
  if (cell.is_quotation) return words.t("grid-quotation");
  if (cell.check) return describeStanding(cell.check, words);
  return cell.is_from_excerpts ? words.t("grid-not-in-excerpts") : words.t("grid-not-stated");
}

export function CellIcon({ cell }: { cell: GridCell | null | undefined }): ReactNode {
  if (cell?.is_by_user) return <UserCheck className="standing-icon" data-standing="supported" />;
  if (cell?.is_quotation) return <Quote className="standing-icon" />;
  return cell?.check && <StandingIcon standing={standingOf(cell.check)} />;
}
