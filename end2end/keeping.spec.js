// Nothing that a user made is lost, or mixed up with something else.
import { expect, test } from "./lab.js";

const table = (slope, rows = 12) =>
  `id,hours,sleep,mark\n${Array.from({ length: rows }, (_, row) => [row + 1, row * 1.5, row % 5, slope * row + (row % 3)]).join("\n")}`;

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("a reload keeps a table, and Back returns each table with its own edits", async ({ lab, page }) => {
  await lab.open();
  await paste(page, table(1));
  await expect(lab.control("y")).toBeVisible();
  await lab.visit("train");
  await page.keyboard.press("Delete");
  await expect.poll(() => lab.link().edits).toMatch(/^d/);
  const [first, { copy }] = [await lab.scores("a"), lab.link()];
  await paste(page, table(-7, 15));
  await expect.poll(() => lab.link().copy).not.toBe(copy);
  const second = await lab.scores("a");
  await page.reload();
  expect(await lab.scores("a")).toEqual(second);
  await page.goBack();
  await expect.poll(() => lab.scores("a")).toEqual(first);
});

test("where a table cannot be stored, the page asks before leaving", async ({ lab, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await lab.open();
  await lab.press("New data");
  await lab.pick("marks.csv", table(1));
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  const dialog = await asked;
  expect(dialog.type()).toBe("beforeunload");
  // Closing the browser with the question still open can fail.
  await dialog.dismiss();
});

test("a table keeps its columns through a visit to generated data", async ({ lab }) => {
  await lab.open();
  await lab.pick("marks.csv", table(2));
  await lab.control("x").selectOption("sleep");
  const scores = await lab.scores("a");
  await lab.choose("data", "sine");
  await lab.choose("data", "file");
  await expect(lab.control("x")).toHaveValue("sleep");
  expect(await lab.scores("a")).toEqual(scores);
});

test("a contest keeps its entries through a nudge, and a closed board cannot be reshuffled", async ({ lab, page }) => {
  await lab.open("view=contest&entries=poly:3&closed=1");
  await expect(page.getByText(/This contest was (not )?typical/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Reshuffle" })).toHaveCount(0);
  await lab.control("noise").fill("0.26");
  await expect(page.locator(".board")).toContainText("You, entry 1");
});

test("the chosen point keeps its mark, and is the one that is deleted after Undo", async ({ lab, page }) => {
  await lab.open("edit=1&edits=d0");
  const { x, y } = await lab.visit("test");
  await page.mouse.click(x, y);
  await lab.press("Undo");
  await expect(page.locator("[data-panel=b] .chosen")).toBeVisible();
  await lab.press("Delete the chosen point");
  await expect(page.locator(".strip")).toContainText("14 train · 5 test");
  await expect(page.locator(".chosen")).toHaveCount(0);
});

test("a refused number leaves the one from before it was typed", async ({ lab, page }) => {
  await lab.open("n=30");
  await lab.control("n").selectText();
  await page.keyboard.type("20000");
  await page.keyboard.press("Enter");
  await expect(lab.alerts).toContainText("10,000");
  await expect(page.locator(".strip")).toContainText("21 train · 9 test");
});

test("Play stops on Back", async ({ lab, page }) => {
  await lab.open("split=kfold&k=4");
  await lab.open("split=kfold");
  const play = page.locator("[data-action=play]");
  const resting = await play.evaluate((button) => button.outerHTML);
  await play.click();
  await expect(play).not.toHaveJSProperty("outerHTML", resting);
  await page.goBack();
  await expect(play).toHaveJSProperty("outerHTML", resting);
});

test("the chosen language is remembered", async ({ lab, page }) => {
  await lab.open();
  await lab.control("lang").selectOption("pl");
  await expect(page.locator("html")).toHaveAttribute("lang", "pl");
  await page.goto("about:blank");
  await lab.open("n=30");
  await expect(page.locator("html")).toHaveAttribute("lang", "pl");
});
