// What the first frame does without. Importing one of these from the first screen would bring it back into that frame.
export { ShortcutsDialog } from "../commands/ShortcutsDialog";
export { Notice } from "../common/Notice";
export { DropOverlay } from "../composer/DropOverlay";
export { EffortPicker } from "../composer/EffortPicker";
export { ModelDownload } from "../composer/ModelDownload";
export { ModelPicker } from "../composer/ModelPicker";
export { ExportDialog } from "../conversation/ExportDialog";
export { SessionView } from "../conversation/SessionView";
export { EvidencePane } from "../evidence/EvidencePane";
export { FirstRun } from "../firstRun/FirstRun";
export { DocumentPane } from "../library/DocumentPane";
export { Library } from "../library/Library";
export { RevisionDialog } from "../revision/RevisionDialog";
export { OcrOffer } from "../settings/OcrOffer";
export { SettingsDialog } from "../settings/SettingsDialog";
export { BackupMenu } from "../sidebar/BackupMenu";
export { SessionMenu } from "../sidebar/SessionMenu";
