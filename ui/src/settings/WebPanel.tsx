import { type ReactNode, useState } from "react";
import type { Settings } from "../bindings/Settings";
import type { SettingsView } from "../bindings/SettingsView";
import type { WebForm } from "../bindings/WebForm";
import { useActions, useHost } from "../state/context";
import { useWords, type Words } from "../words/words";
import { Field } from "./Field";
import { Intro } from "./Intro";
import { LinesField, linesOf } from "./LinesField";
import { RadioRow } from "./RadioRow";
import { ServiceForm } from "./ServiceForm";
import { useAttempt } from "./useAttempt";

const PROXIES = ["system", "none", "address"] as const;
const BROWSERS = ["found", "off", "path"] as const;

interface Fields {
  proxy: (typeof PROXIES)[number];
  proxyAddress: string;
  mirror: string;
  githubMirror: string;
  browser: (typeof BROWSERS)[number];
  browserPath: string;
  apiHosts: string;
  allowHosts: string;
}

export function WebPanel({ view }: { view: SettingsView }): ReactNode {
  const words = useWords();
  const { t } = words;
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [edits, setEdits] = useState<Partial<Fields>>({});
  const fields = { ...fieldsOf(view.settings), ...edits };
  const form = formOf(fields);
  const filled =
    (fields.proxy !== "address" || form.proxy !== "") && (fields.browser !== "path" || form.browser !== "");

  function edit(changes: Partial<Fields>): void {
    attempt.clear();
    setEdits({ ...edits, ...changes });
  }

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveWeb(form));
      setEdits((now) => (now === edits ? {} : now));
      return t("saved");
    });

  return (
    <ServiceForm
      name="web"
      outcome={attempt.outcome}
      isUnsaved={JSON.stringify(form) !== JSON.stringify(formOf(fieldsOf(view.settings)))}
      canSave={filled}
      saveLabel={t("save")}
      onSave={save}
    >
      <Intro title={t("settings-page", { page: "web" })}>{t("web-intro")}</Intro>
      <RadioRow
        legend={t("web-proxy")}
        options={PROXIES}
        value={fields.proxy}
        testId="web-proxy"
        labelOf={(proxy) => t("web-proxy-option", { proxy })}
        onChange={(proxy) => edit({ proxy })}
      />
      {fields.proxy === "address" && (
        <Field
          type="url"
          label={t("web-proxy-address")}
          help={t("web-proxy-help")}
          data-testid="web-proxy-url"
          value={fields.proxyAddress}
          onChange={(proxyAddress) => edit({ proxyAddress })}
        />
      )}
      <Field
        type="url"
        label={t("web-mirror")}
        help={t("web-mirror-help")}
        data-testid="web-mirror"
        value={fields.mirror}
        onChange={(mirror) => edit({ mirror })}
      />
      <Field
        type="url"
        label={t("web-github-mirror")}
        help={t("web-github-mirror-help")}
        data-testid="web-github-mirror"
        value={fields.githubMirror}
        onChange={(githubMirror) => edit({ githubMirror })}
      />
      <RadioRow
        legend={t("web-browser")}
        options={BROWSERS}
        value={fields.browser}
        help={describeBrowser(fields.browser, view, words)}
        testId="web-browser"
        labelOf={(browser) => t("web-browser-option", { browser })}
        onChange={(browser) => edit({ browser })}
      />
      {fields.browser === "path" && (
        <Field
          label={t("web-browser-path")}
          data-testid="web-browser-program"
          value={fields.browserPath}
          onChange={(browserPath) => edit({ browserPath })}
        />
      )}
      <div className="field-pair">
        <LinesField
          label={t("web-api-hosts")}
          help={t("web-api-hosts-help")}
          testId="web-api-hosts"
          value={fields.apiHosts}
          onChange={(apiHosts) => edit({ apiHosts })}
        />
        <LinesField
          label={t("web-allow-hosts")}
          help={t("web-allow-hosts-help")}
          testId="web-allow-hosts"
          value={fields.allowHosts}
          onChange={(allowHosts) => edit({ allowHosts })}
        />
      </div>
    </ServiceForm>
  );
}

function describeBrowser(choice: Fields["browser"], { settings, browser }: SettingsView, { t }: Words): string {
  if (choice === "off") return t("web-browser-off");
  // The engine reports the browser for what is saved, which says nothing about another choice.
  if (choice === "path" || settings.web.browser !== "") return t("web-browser-help");
  return browser ? t("web-browser-found", { browser }) : t("web-browser-missing");
}

function fieldsOf({ web, downloads }: Settings): Fields {
  const proxy = web.proxy === "" ? "system" : web.proxy === "none" ? "none" : "address";
  const browser = web.browser === "" ? "found" : web.browser === "off" ? "off" : "path";
  return {
    proxy,
    proxyAddress: proxy === "address" ? web.proxy : "",
    mirror: downloads.mirror ?? "",
    githubMirror: downloads.github_mirror ?? "",
    browser,
    browserPath: browser === "path" ? web.browser : "",
    apiHosts: web.api_hosts.join("\n"),
    allowHosts: web.allow_hosts.join("\n"),
  };
}

function formOf(fields: Fields): WebForm {
  return {
    proxy: { system: "", none: "none", address: fields.proxyAddress.trim() }[fields.proxy],
    browser: { found: "", off: "off", path: fields.browserPath.trim() }[fields.browser],
    api_hosts: linesOf(fields.apiHosts),
    allow_hosts: linesOf(fields.allowHosts),
    mirror: fields.mirror.trim(),
    github_mirror: fields.githubMirror.trim(),
  };
}
