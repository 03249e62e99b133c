// The pages of the settings, in the order of their tabs.
import {
  Calculator,
  ChartColumn,
  Database,
  Globe,
  HardDrive,
  LibraryBig,
  ListChecks,
  type LucideIcon,
  MessageSquareText,
  PenLine,
  Plug,
  Search,
  SlidersHorizontal,
  Stethoscope,
} from "lucide-react";
import type { ReactNode } from "react";
import { ActivityPanel } from "../activity/ActivityPanel";
import type { SettingsView } from "../bindings/SettingsView";
import { DoctorPanel } from "../doctor/DoctorPanel";
import { McpPanel } from "../mcp/McpPanel";
import type { SettingsTab } from "../state/store";
import type { Words } from "../words/words";
import { AnswersPanel } from "./AnswersPanel";
import { CalculatePanel } from "./CalculatePanel";
import { CheckPanel } from "./CheckPanel";
import { DatabasePanel } from "./DatabasePanel";
import { DataPanel } from "./DataPanel";
import { GeneralPanel } from "./GeneralPanel";
import { LibraryPanel } from "./LibraryPanel";
import { ModelPanel } from "./ModelPanel";
import { SearchPanel } from "./SearchPanel";
import { databasesState, modelState, type ServiceState, searchState, wolframState } from "./serviceStates";
import { WebPanel } from "./WebPanel";

export interface PanelProps {
  view: SettingsView;
  /** Runs an action that closes the dialog, unless the user would rather keep what is not saved. */
  askToLeave(leave: () => void): void;
}

export interface Page {
  name: SettingsTab;
  Icon: LucideIcon;
  Panel(props: PanelProps): ReactNode;
  stateOf?(view: SettingsView, words: Words): ServiceState;
  /** It holds nothing typed, and its figures go out of date. */
  isReadAfresh?: boolean;
}

/** The first group is all that a newcomer needs. The others are folded away. */
export const GROUPS: { group: "answering" | "sources" | "upkeep" | null; pages: Page[] }[] = [
  {
    group: null,
    pages: [
      { name: "general", Icon: SlidersHorizontal, Panel: GeneralPanel },
      { name: "model", Icon: PenLine, Panel: ModelPanel, stateOf: modelState },
      { name: "search", Icon: Search, Panel: SearchPanel, stateOf: searchState },
      { name: "doctor", Icon: Stethoscope, Panel: DoctorPanel },
    ],
  },
  {
    group: "answering",
    pages: [
      { name: "answers", Icon: MessageSquareText, Panel: AnswersPanel },
      { name: "check", Icon: ListChecks, Panel: CheckPanel },
    ],
  },
  {
    group: "sources",
    pages: [
      { name: "web", Icon: Globe, Panel: WebPanel },
      { name: "library", Icon: LibraryBig, Panel: LibraryPanel },
      { name: "calculate", Icon: Calculator, Panel: CalculatePanel, stateOf: wolframState },
      { name: "databases", Icon: Database, Panel: DatabasePanel, stateOf: databasesState },
      { name: "mcp", Icon: Plug, Panel: McpPanel },
    ],
  },
  {
    group: "upkeep",
    pages: [
      { name: "data", Icon: HardDrive, Panel: DataPanel, isReadAfresh: true },
      { name: "activity", Icon: ChartColumn, Panel: ActivityPanel, isReadAfresh: true },
    ],
  },
];
