import { expect, expectClose, fixture, test } from "./lab.js";

/** Forty patients with ten visits each, whose labels owe nothing to their level. */
const VISITS = `patient,level,label\n${Array.from({ length: 400 }, (_, row) => {
  const patient = Math.floor(row / 10);
  return [patient + 1, patient + (row % 10) / 1000, Math.sin(patient * patient) > 0 ? "ill" : "well"];
}).join("\n")}`;

const WEEKS = `week,sales\n${Array.from({ length: 100 }, (_, week) => [
  new Date(Date.UTC(2023, 0, 2 + 7 * week)).toISOString().slice(0, 10),
  (week / 10 + 3 * Math.sin(week / 6)).toFixed(2),
]).join("\n")}`;

test("the hooks give scikit-learn's grouped, forward and nested scores", async ({ lab }) => {
  for (const expected of fixture("structure.json").filter((_, index) => index % 3 === 1)) {
    await lab.open(`${expected.link}&open=1`);
    const [found, { low, high, ...hooked }] = [await lab.scores("b"), expected.b];
    for (const name in hooked) expectClose(found[name], hooked[name], `${expected.link} ${name}`);
  }
});

test("a repeated identifier is noticed, one press keeps it together, and the CSV comes back the same", async ({
  lab,
  page,
}) => {
  await lab.open("data=file&x=level&y=label&split=kfold&round=1");
  await lab.pick("visits.csv", VISITS);
  await expect(lab.headline).toContainText(/may make these scores optimistic.*same “patient”.*against 100.0% here/);
  await expect(page.locator(".rounds .torn").first()).toBeVisible();
  await lab.expectAccessible();
  await lab.press("Keep each “patient” together");
  await expect(page.locator(".rounds .torn")).toHaveCount(0);
  const grouped = await lab.scores("b");
  expect(grouped.heldout).toBeLessThan(0.75);
  await page.reload();
  expect(await lab.scores("b")).toEqual(grouped);
  await page.goBack();
  await expect(lab.headline).toContainText("may make these scores optimistic");
  await page.goForward();
  await lab.press("Export");
  const csv = await lab.download("csv");
  await lab.press("Close");
  await lab.pick("holdout.csv", csv);
  expect(await lab.scores("b")).toEqual(grouped);
});

test("shuffled dates are noticed, and the forward rounds grey out their future", async ({ lab, page }) => {
  await lab.open("data=file&x=week&y=sales&b=knn:3");
  await lab.pick("weeks.csv", WEEKS);
  await expect(lab.headline).toContainText("rows that come after their test rows");
  await lab.press("Test forward in time");
  const unused = await page
    .locator(".rounds tbody tr")
    .evaluateAll((rows) => rows.map((row) => row.querySelectorAll(".unused").length));
  expect(unused).toEqual([...new Set(unused)].sort((a, b) => b - a));
  expect(unused).toHaveLength(5);
  await lab.press("Leaks");
  await lab.choose("leak", "time");
  expect(lab.link().data).toBe("file");
  const { flattering, honest } = await lab.scores(".medians");
  expect(honest).toBeGreaterThan(10 * flattering);
});

test("nested cross-validation shows the inner folds of the round on show, and what each round chose", async ({
  lab,
  page,
}) => {
  await lab.open("data=sine&n=60&split=kfold&round=2&b=tuned:poly");
  await expect(page.locator(".rounds tbody tr:nth-child(3).inner .runs")).toHaveCount(5);
  await expect(page.locator(".chosen-size:not(:empty)")).toHaveText(Array(5).fill(/degree \d/));
  await lab.expectAccessible();
  await lab.press("Next fold");
  await expect(page.locator(".rounds tbody tr:nth-child(4).inner")).toBeVisible();
});

test("Leaks brings data that shows each mistake, gives the learner's own back, and opens a repair", async ({
  lab,
  page,
}) => {
  await lab.open("data=sine&n=33");
  const own = await lab.scores("b");
  await lab.press("Leaks");
  await expect(lab.headline).toContainText("The reported accuracy is 99.7%, but on new people it is 85.0%.");
  await lab.choose("leak", "time");
  await expect(lab.control("data")).toHaveValue("walk");
  await lab.press("Compare");
  expect(await lab.scores("b")).toEqual(own);
  await lab.press("Leaks");
  await lab.press("Try the repair in Compare");
  expect(lab.link()).toMatchObject({ data: "walk", split: "forward" });
  await page.goBack();
  await lab.choose("data", "line");
  await expect(lab.headline).toContainText("This data cannot show this kind of leakage.");
  await lab.press("Show it on other data");
  await expect(lab.headline).toContainText("on the real future");
});

test("the other views warn of a leaking split too, and mend it in one press", async ({ lab, page }) => {
  for (const view of ["curves", "luck", "select"]) {
    await lab.open(`view=${view}&data=walk&n=80&split=kfold&b=knn:3`);
    await expect(page.locator(".note")).toContainText("rows that come after their test rows");
    await lab.press("Test forward in time");
    await expect(page.locator(".note")).toHaveCount(0);
  }
});
