import type { ReactNode } from "react";
import { useActions, useHost } from "../state/context";

const MIDDLE_BUTTON = 1;

/** Opens in the system's browser. With no href, no click, drag or context menu can navigate the web view. */
export function ExternalLink({ url, children }: { url: string; children: ReactNode }): ReactNode {
  const host = useHost();
  const { report } = useActions();
  const open = (): void => void host.openLink(url).catch(report);
  return (
    // biome-ignore lint/a11y/useSemanticElements: an anchor would need the href that is left out on purpose.
    <span
      role="link"
      className="link"
      tabIndex={0}
      title={url}
      onClick={open}
      onAuxClick={(event) => event.button === MIDDLE_BUTTON && open()}
      onKeyDown={(event) => event.key === "Enter" && open()}
    >
      {children}
    </span>
  );
}
