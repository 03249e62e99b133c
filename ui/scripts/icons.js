// Draws the icons from icons/footnote.svg. Tauri also makes mobile and store sizes, which are left behind.
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import tauri from "@tauri-apps/cli";

const KEPT = ["32x32.png", "128x128.png", "128x128@2x.png", "icon.png", "icon.ico", "icon.icns"];
const icons = fileURLToPath(new URL("../../icons", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "footnote-icons-"));

try {
  await tauri.run(["icon", join(icons, "footnote.svg"), "--output", scratch], "tauri");
  for (const name of KEPT) copyFileSync(join(scratch, name), join(icons, name));
} finally {
  rmSync(scratch, { recursive: true });
}
