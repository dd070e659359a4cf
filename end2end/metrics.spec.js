import { expect, expectClose, fixture, test } from "./lab.js";

const RARE = "data=patients&n=2000&rare=5&noise=0.1&split=kfold&stratify=1&a=knn:200&b=knn:5";
const PICTURE = "data=patients&n=400&rare=10&stratify=1&b=knn:15&metric=recall&threshold=25";

// The native tests check every fixture. This checks that the page shows what they compute.
test("the hooks give scikit-learn's scores, standard errors and differences", async ({ lab }) => {
  for (const expected of fixture("metrics.json").filter((_, index) => index % 3 === 0)) {
    await lab.open(`${expected.link}&open=1`);
    for (const side of ["a", "b", "both"]) {
      const [{ gap: _, ...found }, { low, high, ...hooked }] = [
        await lab.scores(`[data-panel=${side}]`),
        expected[side],
      ];
      expect(Object.keys(found).sort(), expected.link).toEqual(Object.keys(hooked).sort());
      for (const name in found) expectClose(found[name], hooked[name], `${expected.link} ${side} ${name}`);
    }
  }
});

test("accuracy's blind spot is said first, one press mends it, and Back undoes that", async ({ lab, page }) => {
  await lab.open(RARE);
  await expect(lab.headline).toContainText(/Accuracy hides the false negatives.*94 held-out.*finds 0.*finds 63/);
  await lab.press("Use recall as the metric");
  expectClose((await lab.scores("b")).heldout, 63 / 94);
  await lab.choose("metric", "precision");
  await expect(page.locator("[data-panel=a]")).toContainText("undefined where no row is predicted as positive");
  expect(await lab.scores("a")).not.toHaveProperty("heldout");
  await page.goBack();
  await expect(lab.control("metric")).toHaveValue("recall");
});

test("the threshold is dragged through the rows, and the boundary, counts and scores follow", async ({ lab, page }) => {
  await lab.open(PICTURE);
  const counts = page.locator("[data-panel=a] .counts b");
  await expect(counts).toHaveText(["6", "3", "10", "101"]);
  const [boundary, strip] = [await lab.picture(), await page.locator("[data-panel=b] .threshold canvas").boundingBox()];
  const at = (percent) => [strip.x + (strip.width * (percent + 1.5)) / 103, strip.y + strip.height / 2];
  await page.mouse.move(...at(25));
  await page.mouse.down();
  await page.mouse.move(...at(60), { steps: 5 });
  await expect(lab.control("threshold")).toHaveValue("60");
  await expect(counts.first()).not.toHaveText("6");
  await expect.poll(() => lab.picture()).not.toBe(boundary);
  await page.mouse.up();
  const dragged = await lab.scores("a");
  expectClose(dragged.heldout, Number(await counts.first().innerText()) / 9);
  await page.reload();
  expect(await lab.scores("a")).toEqual(dragged);
});

test("the ROC and precision-recall curves follow the threshold and the class that is looked for", async ({
  lab,
  page,
}) => {
  await lab.open(`${PICTURE}&metric=auc`);
  await lab.press("ROC curve");
  await expect(page.locator(".inside")).toContainText((await lab.scores("a")).heldout.toFixed(3));
  const pictures = new Set([await lab.picture(".inside")]);
  await lab.control("threshold").fill("70");
  await lab.unfold("More options");
  pictures.add(await lab.picture(".inside"));
  await lab.choose("positive", "Healthy");
  await expect.poll(async () => pictures.add(await lab.picture(".inside")).size).toBe(3);
  await lab.expectAccessible();
});

test("one metric drives every view, and one that does not suit the data is named", async ({ lab, page }) => {
  for (const view of ["curves", "luck", "select&open=1", "leaks", "contest&closed=1"]) {
    const scores = [];
    for (const metric of ["mse", "rmse"]) {
      await lab.open(`n=40&view=${view}&metric=${metric}`);
      scores.push(Number(await page.locator("data[data-score]:not([data-score=wins])").first().getAttribute("value")));
    }
    // A median of an even number of errors is a mean of two, which does not quite commute with the root.
    expect(scores[1] ** 2 / scores[0], view).toBeCloseTo(1, 2);
  }
  await lab.open("metric=recall");
  await expect(page.locator(".note")).toContainText("asks for recall");
  await expect(lab.control("metric")).toHaveValue("mse");
});

test("another threshold is a look at the final test, and another metric is none", async ({ lab, page }) => {
  await lab.open("data=patients&n=200&split=threeway&open=1");
  await lab.choose("metric", "f1");
  await expect(page.locator("[data-looks]")).toHaveAttribute("data-looks", "1");
  await lab.control("threshold").fill("30");
  await expect(page.locator("[data-looks]")).toHaveAttribute("data-looks", "2");
});

test("a margin of one point is written in the singular", async ({ lab }) => {
  await lab.open("data=penguins&y=species&x=bill_length_mm&x=body_mass_g&split=kfold&k=3&metric=f1&b=forest:7");
  await expect(lab.headline).toContainText(/at most [\d.]+ percentage points, or .* at most 1 percentage point\./);
});
