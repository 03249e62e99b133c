import { screen } from "@testing-library/react";
import { expect, it } from "vitest";
import type { WebSettings } from "../src/bindings/WebSettings";
import { settingsView } from "./support/fixtures";
import { openSettings, type Window } from "./support/window";

const field = screen.getByTestId;

async function openWeb(web: Partial<WebSettings> = {}, browser: string | null = null): Promise<Window> {
  const view = settingsView({ web: { ...settingsView().settings.web, ...web } }, { browser });
  const window = await openSettings(view);
  window.host.saveWeb.mockResolvedValue(view);
  await window.user.click(field("settings-web-tab"));
  return window;
}

it.each([
  ["/usr/bin/chromium", "Found /usr/bin/chromium"],
  [null, "None was found"],
])("says which browser was found: %s", async (browser, words) => {
  await openWeb({}, browser);
  expect(screen.getByRole("tabpanel")).toHaveTextContent(words);
});

it("saves a proxy's address, a mirror, no browser and the hosts", async () => {
  const { host, user } = await openWeb({ allow_hosts: ["wiki.lan"] });
  await user.click(field("web-proxy-address"));
  expect(field("web-save")).toBeDisabled();
  await user.type(field("web-proxy-url"), "socks5://127.0.0.1:1080 ");
  await user.type(field("web-mirror"), "https://mirror.example");
  await user.click(field("web-browser-off"));
  await user.type(field("web-api-hosts"), "a.org{Enter}{Enter} b.org{Enter}a.org");
  await user.click(field("web-save"));
  expect(host.saveWeb).toHaveBeenCalledWith({
    proxy: "socks5://127.0.0.1:1080",
    browser: "off",
    api_hosts: ["a.org", "b.org"],
    allow_hosts: ["wiki.lan"],
    mirror: "https://mirror.example",
    github_mirror: "",
  });
});

it("shows what is saved, and goes back to the system's proxy and the browser that is found", async () => {
  const { host, user } = await openWeb({ proxy: "none", browser: "/opt/edge" });
  expect(field("web-proxy-none")).toBeChecked();
  expect(field("web-browser-program")).toHaveValue("/opt/edge");
  await user.click(field("web-proxy-system"));
  await user.click(field("web-browser-found"));
  await user.click(field("web-save"));
  expect(host.saveWeb).toHaveBeenCalledWith(expect.objectContaining({ proxy: "", browser: "" }));
});

it("keeps a proxy that is refused, and says why", async () => {
  const { host, user } = await openWeb({ proxy: "http://proxy" });
  host.saveWeb.mockRejectedValue({ code: "settings_proxy_invalid" });
  await user.type(field("web-proxy-url"), ":x{Enter}");
  expect(field("web-result")).toHaveTextContent("cannot be used");
  expect(field("web-proxy-url")).toHaveValue("http://proxy:x");
});
