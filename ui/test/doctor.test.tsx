import { act, screen, within } from "@testing-library/react";
import { expect, it } from "vitest";
import type { DoctorFinding } from "../src/bindings/DoctorFinding";
import { settingsView } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";
import { openPage, type Window } from "./support/window";

const field = screen.getByTestId;

function finding(part: DoctorFinding["part"], health: DoctorFinding["health"], message = ""): DoctorFinding {
  return { part, health, message, hint: null, code: null };
}

function openDoctor(findings: DoctorFinding[] | Promise<DoctorFinding[]>): Promise<Window> {
  const host = scriptedHost();
  host.doctor.mockImplementation(async () => findings);
  return openPage("doctor", settingsView(), host);
}

it("shows that it is at work, then puts what is broken first", async () => {
  const reply = later<DoctorFinding[]>();
  const { host, user } = await openDoctor(reply.promise);
  expect(field("doctor-summary")).toHaveTextContent("Checking…");
  await user.click(field("doctor-again"));
  expect(host.doctor).toHaveBeenCalledOnce();

  const checker = finding("checker", "absent", "footnote setup checker");
  await act(async () => reply.resolve([finding("data", "ok"), checker, finding("model", "broken")]));
  expect(field("doctor-summary")).toHaveTextContent("One thing needs fixing.");
  expect(screen.getAllByTestId("doctor-finding").map((row) => row.dataset.part)).toEqual(["model", "checker", "data"]);
  expect(screen.getAllByTestId("doctor-fix")).toHaveLength(2);
  expect(screen.queryByText(/footnote setup/)).toBeNull();
  await user.click(field("doctor-again"));
  expect(host.doctor).toHaveBeenCalledTimes(2);
});

it("leads to each fix, and takes the focus along", async () => {
  const { host, user } = await openDoctor([finding("settings", "broken"), finding("browser", "absent")]);
  const panel = within(screen.getByRole("tabpanel"));
  await user.click(panel.getByText("Open the data folder"));
  expect(host.openDataFolder).toHaveBeenCalledOnce();
  await user.click(panel.getByText("Web settings"));
  expect(field("web-browser-found")).toBeVisible();
  expect(field("settings-web-tab")).toHaveFocus();
});

it("runs again on a return only if the language or a service has changed", async () => {
  const { host, user } = await openDoctor([]);
  host.saveInterface.mockImplementation(async (form) => settingsView({ interface: form }));
  host.saveCheck.mockImplementation(async (check) =>
    settingsView({ check, interface: { language: "zh", theme: "dark", zoom: 100 } }),
  );
  async function runsAfter(tab: string, control: () => HTMLElement): Promise<number> {
    host.doctor.mockClear();
    await user.click(field(`settings-${tab}-tab`));
    await user.click(control());
    expect(host.doctor).not.toHaveBeenCalled();
    await user.click(field("settings-doctor-tab"));
    return host.doctor.mock.calls.length;
  }
  expect(await runsAfter("general", () => field("interface-theme-dark"))).toBe(0);
  expect(await runsAfter("general", () => field("interface-language-zh"))).toBe(1);
  expect(await runsAfter("check", () => screen.getByLabelText("让模型修改回答"))).toBe(1);
});
