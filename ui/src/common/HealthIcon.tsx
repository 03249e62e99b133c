import "./HealthIcon.css";
import { Check, CircleMinus, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Health } from "../bindings/Health";

const ICONS = { ok: Check, absent: CircleMinus, broken: TriangleAlert };

/** Each state has its own shape. The caller says it in words too. */
export function HealthIcon({ health }: { health: Health }): ReactNode {
  const Icon = ICONS[health];
  return <Icon className="health-icon" data-health={health} />;
}
