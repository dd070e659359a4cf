import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, expectClose, fixture, test } from "./lab.js";

const path = (name) => fileURLToPath(new URL(`../tests/fixtures/tables/${name}`, import.meta.url));

async function load(lab, name, link = "split=none") {
  await lab.page.goto("about:blank");
  await lab.open(`data=file&${link}`);
  await lab.pick(path(name));
}

test("every awkward table gives its right score, or a note on the main screen", async ({ lab, page }) => {
  for (const { file, link, train, heldout, doubtful } of fixture("tables/cases.json")) {
    await load(lab, file, link);
    if (doubtful && (await page.locator("[data-doubt]").count())) continue;
    expectClose((await lab.scores("a"))[train ? "train" : "heldout"], train ?? heldout, file);
  }
});

test("one click shows which lines were left out, and why", async ({ lab, page }) => {
  await load(lab, "summary-rows.csv");
  await expect(page.locator(".controls")).toContainText("24 rows are used. Left out: 2 lines (a summary");
  await lab.press("Preview and details");
  await expect(page.locator("[data-left-out] tbody tr")).toHaveText([/^26a summary.*Mean/, /^27a summary.*SD/]);
  await lab.expectAccessible();
});

test("a doubt offers the other reading, which outlasts a reload and is undone by Back", async ({ lab, page }) => {
  await load(lab, "sentinel-999.csv");
  const asWritten = await lab.scores("a");
  await expect(page.locator("[data-doubt]")).toContainText("“-999” in “mark”");
  await lab.press("Read it as a missing value");
  await expect.poll(() => lab.link().reread).toBe("codes");
  await page.reload();
  expectClose((await lab.scores("a")).train, 12.037173898);
  await page.goBack();
  await expect.poll(() => lab.scores("a")).toEqual(asWritten);
});

test("a sideways table is turned, and can be read line by line instead", async ({ lab, page }) => {
  await lab.open("data=file&split=none&b=poly:2");
  await lab.pick("sideways.csv", "x,1,2,3,4\ny,1,3,2,4\nz,5,9,6,7\n");
  // The line is 0.5 + 0.8x, and misses by 0.3, 0.9, 0.9 and 0.3.
  expectClose((await lab.scores("a")).train, 0.45);
  await expect(page.locator("[data-doubt]")).toContainText("may run sideways");
  await lab.press("Read it line by line");
  await expect.poll(() => lab.link().sideways).toBe("0");
  await page.reload();
  await expect(page.locator("[data-doubt]").first()).toContainText("It was read line by line");
  await page.goBack();
  await expect(lab.control("y")).toHaveValue("y");
});

test("the preview corrects the sheet, the row of names and a column's kind", async ({ lab, page }) => {
  await load(lab, "hidden-sheet-first.xlsx");
  const visible = await lab.scores("a");
  await lab.press("Preview and details");
  await lab.control("sheet").selectOption({ index: 0 });
  await expect(lab.control("sheet").locator(":checked")).toContainText("(hidden)");
  expect(await lab.scores("a")).not.toEqual(visible);

  await load(lab, "units-row.csv");
  await lab.press("Preview and details");
  await lab.control("names").selectOption("2");
  await expect(lab.control("y")).toHaveValue("m");
  await lab.press("Close");
  await lab.control("y").selectOption("m/s");
  await lab.press("Preview and details");
  await lab.control("kind").first().selectOption("words");
  await expect.poll(() => lab.link()).toMatchObject({ names: "2", words: "s" });
  await expect(page.locator("[data-panel=a] h3")).toHaveText("Linear model");
});

test("ticks in quick succession are all kept, and the file is read by one worker", async ({ lab, page }) => {
  const workers = [];
  page.on("worker", (worker) => workers.push(worker.url()));
  await lab.open("data=penguins&x=flipper_length_mm&y=body_mass_g");
  await lab.unfold("Choose features");
  await page.locator("details[open] input:enabled").evaluateAll((boxes) => boxes.slice(0, 4).map((box) => box.click()));
  await lab.ready();
  await expect.poll(() => page.url().match(/\bx=/g).length).toBe(5);
  await expect(page.locator("details[open] input:checked")).toHaveCount(5);
  // A module's workers share a URL, so these are one reader and one engine.
  expect([workers.length, new Set(workers).size]).toEqual([2, 2]);
});

test("scikit-learn's tables and the penguins are cross-validated on all columns in three clicks", async ({
  lab,
  page,
}) => {
  const script =
    "import sys; from sklearn import datasets as d; print(getattr(d, sys.argv[1])(as_frame=True).frame.to_csv(index=False))";
  for (const [loader, features, isSensible] of [
    ["load_breast_cancer", 30, ({ heldout }) => heldout > 0.95],
    ["load_wine", 13, ({ heldout }) => heldout > 0.95],
    ["load_diabetes", 10, ({ heldout, baseline }) => heldout < 0.55 * baseline],
  ]) {
    await page.goto("about:blank");
    await lab.open();
    await lab.pick("table.csv", execFileSync("python3", ["-c", script, loader]));
    await lab.choose("split", "kfold");
    expect([isSensible(await lab.scores("a")), page.url().match(/\bx=/g).length], loader).toEqual([true, features]);
  }
  await lab.open("data=penguins");
  await lab.press("Use all 7 columns");
  await lab.choose("split", "kfold");
  const { heldout, baseline } = await lab.scores("a");
  expect(heldout).toBeLessThan(0.15 * baseline);
});

test("words and filled gaps work in every view", async ({ lab, page }) => {
  for (const view of [
    "compare&table=1&edit=1",
    "curves",
    "curves&more=learning",
    "select&open=1",
    "leaks",
    "contest&closed=1",
  ]) {
    await lab.open(`data=penguins&x=sex&x=bill_length_mm&y=year&gaps=fill&view=${view}`);
    await expect(page.locator(view.endsWith("learning") ? ".sections td" : "[data-score]").first()).toBeAttached();
    await expect(page.locator("body")).not.toContainText("NaN");
    await expect(lab.alerts).toHaveCount(0);
  }
});

test("a link to a sheet that is not there says so, and the file can be chosen again", async ({ lab, page }) => {
  await load(lab, "cover-sheet-first.xlsx");
  const scores = await lab.scores("a");
  await page.goto(`${page.url()}&sheet=Gone`);
  await expect(lab.alerts).toContainText("no sheet named “Gone”");
  await lab.pick(path("cover-sheet-first.xlsx"));
  expect(await lab.scores("a")).toEqual(scores);
});
