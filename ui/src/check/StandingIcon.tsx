import "./check.css";
import {
  Check,
  CircleDashed,
  CircleQuestionMark,
  Contrast,
  Ellipsis,
  EqualApproximately,
  Eye,
  Flag,
  type LucideIcon,
  Minus,
  SquareX,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Standing } from "./standing";

/** Each has a shape of its own, so that none is told by colour alone. */
const ICONS: Record<Standing, LucideIcon> = {
  supported: Check,
  partial: Contrast,
  unsupported: SquareX,
  conflict: TriangleAlert,
  uncited: CircleQuestionMark,
  unchecked: CircleDashed,
  flagged: Flag,
  words_match: EqualApproximately,
  from_picture: Eye,
  aside: Minus,
  pending: Ellipsis,
};

export function StandingIcon({ standing }: { standing: Standing }): ReactNode {
  const Icon = ICONS[standing];
  return <Icon className="standing-icon" data-standing={standing} />;
}
