import { screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { settingsView } from "./support/fixtures";
import { openSettings, openTurn } from "./support/window";

const SHOP = { url: "postgresql://reader@localhost/shop", meaning: "" };
const WITH_SHOP = settingsView({ databases: { shop: SHOP } });
const field = screen.getByTestId;

it("tests and adds a database, then keeps its password through an edit", async () => {
  const { host, user } = await openSettings();
  host.testDatabase.mockResolvedValue();
  host.saveDatabase.mockResolvedValue(WITH_SHOP);
  await user.click(field("settings-databases-tab"));
  await user.type(field("database-name"), "shop");
  await user.type(field("database-url"), SHOP.url);
  await user.type(field("database-password"), " pw ");
  await user.click(field("database-test"));
  expect(host.testDatabase).toHaveBeenCalledWith({ ...SHOP, entry: "shop", password: " pw " });
  await user.click(field("database-save"));
  await user.type(field("database-meaning"), "Orders{Enter}");
  expect(host.saveDatabase).toHaveBeenLastCalledWith({ ...SHOP, entry: "shop", meaning: "Orders", password: null });
});

it("does not let a new database take another's name", async () => {
  const { user } = await openSettings(WITH_SHOP);
  await user.click(field("settings-databases-tab"));
  await user.type(field("database-name"), "shop");
  await user.type(field("database-url"), SHOP.url);
  expect(field("database-save")).toBeDisabled();
});

it("leads from a database that cannot be reached to its settings", async () => {
  const error = { code: "database_unreachable", params: { name: "shop", detail: "refused" } } as const;
  const { user } = await openTurn({ status: "failed", error });
  await user.click(screen.getByText("Database settings"));
  expect(field("database-url")).toBeVisible();
});

it("offers to trust a server's certificate, and shows the saved address without its password", async () => {
  const { host, user } = await openSettings();
  const pasted = "postgresql://reader:pw@localhost/shop?sslmode=require";
  const params = { name: "shop", fingerprint: "ab12", detail: "UnknownIssuer" };
  host.testDatabase.mockRejectedValueOnce({ code: "database_untrusted", params }).mockResolvedValue();
  host.saveDatabase.mockResolvedValue(WITH_SHOP);
  await user.click(field("settings-databases-tab"));
  await user.type(field("database-name"), "shop");
  await user.type(field("database-url"), pasted);
  await user.click(field("database-test"));
  await user.click(field("database-trust"));
  expect(host.testDatabase.mock.lastCall?.[0].url).toBe(`${pasted}&certificate_sha256=ab12`);
  await user.click(field("database-save"));
  expect(host.saveDatabase.mock.lastCall?.[0].url).toBe(`${pasted}&certificate_sha256=ab12`);
  expect(field("database-url")).toHaveValue(SHOP.url);
});
