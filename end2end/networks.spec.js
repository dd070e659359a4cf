// Old browsers, bad networks, and copies without an address.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "./lab.js";
import { DIST } from "./server.js";

const onDisk = (name) => pathToFileURL(join(DIST, name)).href;

test("tables, lessons and languages load without URL.canParse", async ({ lab, page }) => {
  await page.addInitScript(() => delete URL.canParse);
  await lab.open("data=nile&lang=es");
  expect(await lab.scores("a")).toHaveProperty("heldout");
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
  await lab.open("lesson=hold-back");
  await expect(lab.control("guess").first()).toBeVisible();
});

test("a stalled request is given up and made again", async ({ lab, page }) => {
  await page.route("**/nile.csv", () => {}, { times: 1 });
  await lab.open("data=nile");
  expect(await lab.scores("a")).toHaveProperty("heldout");
});

test("a local file opens after the connection has dropped", async ({ lab, page, context }) => {
  const fetched = page.waitForResponse("**/reader_bg.wasm");
  await lab.open();
  await (await fetched).finished();
  await context.setOffline(true);
  await lab.pick("marks.csv", "hours,mark\n0,0\n1,2\n2,2\n3,4\n4,4\n");
  await expect(lab.control("y")).toHaveValue("mark");
});

test("from a disk, Share asks for a public address", async ({ lab, page }) => {
  await page.goto(`${onDisk("holdout.html")}#n=30`);
  await lab.press("Share");
  await expect(page.locator("dialog[open]")).not.toContainText("file:");
  await lab.control("address").fill("https://school.example/holdout/");
  await expect(page.locator("[data-export=link]")).toContainText("https://school.example/holdout/#data=line&n=30");
  await lab.expectAccessible();
});

test("a missing file, and index.html on a disk, are named as the cause", async ({ page, site }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  for (const [address, cause] of [
    [site, "#missing-file"],
    [onDisk("index.html"), "#from-disk"],
  ]) {
    await page.goto(address);
    await expect(page.locator(cause)).toBeVisible();
    await expect(page.locator("#old-browser")).toBeHidden();
  }
});
