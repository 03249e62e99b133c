import "./form.css";
import "./SettingsPages.css";
import * as Tabs from "@radix-ui/react-tabs";
import { Ellipsis } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useRef, useState } from "react";
import { HealthIcon } from "../common/HealthIcon";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useAppState } from "../state/context";
import type { SettingsTab } from "../state/store";
import { useWords } from "../words/words";
import { GROUPS, type Page, type PanelProps } from "./pages";

const PAGES = GROUPS.flatMap(({ pages }) => pages);

interface Props extends Pick<PanelProps, "askToLeave"> {
  tab: SettingsTab;
}

/** The inside of the settings dialog, which is loaded when it is first opened. */
export function SettingsPages({ tab, askToLeave }: Props): ReactNode {
  const { t } = useWords();
  const { showSettings } = useActions();
  const view = useAppState((state) => state.settings);
  const [visited, setVisited] = useState([tab]);
  if (!visited.includes(tab)) setVisited([...visited, tab]);
  const [wantsAll, setWantsAll] = useState(false);
  const showsAll = wantsAll || visited.some((name) => !GROUPS[0]?.pages.some((page) => page.name === name));
  const list = useRef<HTMLDivElement>(null);

  // A button that leads to another page is hidden with its own, and the focus would be lost.
  useEffect(() => {
    if (document.activeElement?.closest(`[data-page="${tab}"]`)) return;
    list.current?.querySelector<HTMLElement>('[aria-selected="true"]')?.focus();
  }, [tab]);

  function showAll(): void {
    setWantsAll(true);
    list.current?.querySelector<HTMLElement>('[aria-selected="true"]')?.focus();
  }

  return (
    <Tabs.Root
      className="settings-layout"
      orientation="vertical"
      value={tab}
      onValueChange={(value) => showSettings(value as SettingsTab)}
    >
      <div className="settings-side">
        <Tabs.List ref={list} className="settings-tabs" aria-label={t("settings")}>
          {GROUPS.map(({ group, pages }) => (
            <Fragment key={group}>
              {/* To a screen reader, a list of tabs may hold nothing else. */}
              {group && (
                <p className="settings-group" aria-hidden hidden={!showsAll}>
                  {t("settings-group", { group })}
                </p>
              )}
              {pages.map((page) => (
                <Tab key={page.name} page={page} isFolded={group !== null && !showsAll} />
              ))}
            </Fragment>
          ))}
        </Tabs.List>
        {!showsAll && (
          <button type="button" className="settings-tab" data-testid="settings-more" onClick={showAll}>
            <Ellipsis />
            <span className="truncate">{t("settings-more")}</span>
          </button>
        )}
      </div>
      <div className="settings-main">
        {view?.problem && <ProblemCard problem={view.problem} />}
        {/* A panel starts work only once it is visited, and then stays, so that what was typed in it survives. */}
        {PAGES.map(({ name, Panel, isReadAfresh }) => (
          <Tabs.Content
            key={name}
            className="settings-panel"
            value={name}
            forceMount
            hidden={tab !== name}
            tabIndex={-1}
            data-page={name}
          >
            {view && (isReadAfresh ? tab === name : visited.includes(name)) && (
              <Panel key={String(!view.problem)} view={view} askToLeave={askToLeave} />
            )}
          </Tabs.Content>
        ))}
      </div>
    </Tabs.Root>
  );
}

function Tab({ page: { name, Icon, stateOf }, isFolded }: { page: Page; isFolded: boolean }): ReactNode {
  const words = useWords();
  const view = useAppState((state) => state.settings);
  const state = view && stateOf?.(view, words);
  return (
    <Tabs.Trigger
      className="settings-tab"
      value={name}
      title={state?.text}
      hidden={isFolded && state?.health !== "broken"}
      data-testid={`settings-${name}-tab`}
      data-health={state?.health}
    >
      <Icon />
      <span className="truncate">{words.t("settings-page", { page: name })}</span>
      {state && <HealthIcon health={state.health} />}
    </Tabs.Trigger>
  );
}
