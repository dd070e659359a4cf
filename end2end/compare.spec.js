import { expect, expectClose, fixture, test } from "./lab.js";

// The native tests check every fixture. This checks that the page shows what they compute.
test("fixtures' links show scikit-learn's scores, or a reason", async ({ lab, page }) => {
  for (const expected of fixture("compare.json").filter((_, index) => index % 5 === 0)) {
    await lab.open(`${expected.link}&open=1`);
    for (const side of "ab") {
      const { gap, se: _, ...found } = await lab.scores(side);
      expect(Object.keys(found).sort(), expected.link).toEqual(Object.keys(expected[side]).sort());
      for (const name in found) expectClose(found[name], expected[side][name], `${expected.link} ${side} ${name}`);
      if ("heldout" in found) expectClose(gap, (found.heldout - found.train) * ("baseline" in found ? -1 : 1));
      if (!("train" in found)) await expect(lab.alerts.first()).toBeVisible();
    }
    expect(await page.locator("main").innerText()).not.toMatch(/NaN|∞|\binf\b/i);
  }
});

test("the first screen makes the point", async ({ lab, page }) => {
  await lab.open();
  await expect(page.locator("[data-panel=a] data:visible")).toHaveText(["0.0439", "0.0409", "−0.0030", "0.0697"]);
  await expect(page.locator("[data-panel=b] data:visible")).toHaveText(["0.0130", "0.1220", "+0.1090", "0.2172"]);
  await expect(lab.headline).toContainText("The line generalizes better. The polynomial overfits");
  await expect(page.locator(".strip")).toContainText("14 train · 6 test");
  await expect(lab.alerts).toHaveCount(0);
});

test("scores follow a slider while it moves, and the axes wait for its release", async ({ lab, page }) => {
  await lab.open();
  const yLabels = () =>
    page.locator("[data-panel=a] canvas").evaluate((canvas) => {
      return canvas.getContext("2d").getImageData(0, 0, 24, canvas.height).data.join();
    });
  const [before, labels] = [await lab.scores("a"), await yLabels()];
  const box = await lab.control("noise").boundingBox();
  await page.mouse.move(box.x + box.width / 4, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 8 });
  // A line's errors on straight data grow with the square of the noise.
  expectClose((await lab.scores("a")).heldout, before.heldout * 16);
  expect((await yLabels()) === labels).toBe(true);
  await page.mouse.up();
  await expect.poll(async () => (await yLabels()) === labels).toBe(false);
  await page.goBack();
  expect(await lab.scores("a")).toEqual(before);
});

test("new data and reshuffle are separate, and both seeds can be typed", async ({ lab }) => {
  await lab.open();
  const before = await lab.scores("b");
  await lab.unfold("More options");
  await lab.press("New data");
  expect(Object.keys(lab.link())).toEqual(["seed"]);
  await lab.control("seed").fill("111");
  await lab.press("Reshuffle");
  expect(Object.keys(lab.link())).toEqual(["state"]);
  expect(await lab.scores("b")).not.toEqual(before);
  await lab.control("state").fill("42");
  expect(await lab.scores("b")).toEqual(before);
  await lab.control("n").fill("lots");
  await lab.control("n").press("Enter");
  await expect(lab.alerts).toContainText("“lots” will not do for Rows");
  expect(await lab.scores("b")).toEqual(before);
});

test("a point tells its values on hover and on focus, in both panels", async ({ lab, page }) => {
  await lab.open();
  await lab.tabTo("[data-panel=a] .visitor");
  await page.keyboard.press("End");
  await expect(page.locator(".visitor .tip")).toContainText(/Row \d+ \(training\)\s+x = 0\.91/);
  await expect(page.locator(".ring")).toHaveCount(2);
  const ring = await page.locator("[data-panel=b] .ring").boundingBox();
  await page.keyboard.press("Escape");
  await expect(page.locator(".ring")).toHaveCount(0);
  await page.mouse.move(ring.x + 11, ring.y + 11);
  await expect(page.locator("[data-panel=b] .visitor .tip")).toContainText("x = 0.91");
});

test("each switch changes the chart", async ({ lab, page }) => {
  await lab.open("split=kfold");
  const seen = new Set([await lab.picture()]);
  await lab.unfold("Show");
  for (const key of ["zoom", "errors", "truth", "overlay"]) {
    await lab.control(key).click();
    await lab.ready();
    seen.add(await lab.picture());
  }
  expect(seen.size).toBe(5);
  await lab.open("noise=0&slope=2&intercept=-1&equation=1");
  await expect(page.locator(".equation")).toHaveText(["ŷ = 2x − 1", "ŷ = 2x − 1"]);
});

test("rounds can be stepped, played and read as tables", async ({ lab, page }) => {
  await page.clock.install();
  await lab.open("split=kfold&k=3&table=1");
  const [pooled, refit] = [await lab.scores("a"), await lab.picture()];
  await expect(page.locator(".rounds tbody tr")).toHaveCount(3);
  await expect(page.locator(".rounds .current")).toContainText("Refit on all 20");
  const residuals = await page.locator(".tables table").first().locator("tbody td:nth-child(6)").allInnerTexts();
  const meanSquare = residuals.reduce((sum, text) => sum + Number(text.replace("−", "-")) ** 2, 0) / 20;
  expect(meanSquare).toBeCloseTo(pooled.heldout, 4);
  await lab.press("Next fold");
  await expect(page.locator(".rounds .current > :is(th, .test)")).toHaveText(["1", /^0\.\d+$/, /^0\.\d+$/]);
  expect(await lab.picture()).not.toBe(refit);
  expect(await lab.scores("a")).toEqual(pooled);
  await page.clock.pauseAt(Date.now() + 60_000);
  await lab.press("Play the folds");
  for (const caption of [/Pause.*Fold 2 of 3/, /Pause.*Fold 3 of 3/, /Play.*All 3 folds/]) {
    await expect(page.locator(".stepper")).toContainText(caption);
    await page.clock.runFor(900);
  }
});

test("a sealed test stays hidden until it is opened, and seals again for a new split", async ({ lab, page }) => {
  await lab.open("split=threeway&table=1");
  expect(Object.keys(await lab.scores("a"))).toEqual(["train", "heldout", "gap"]);
  await expect(page.locator("tbody tr", { hasText: "sealed" }).locator("td:nth-child(3)")).toHaveText(["–", "–", "–"]);
  await lab.press("80/10/10");
  await expect(page.locator(".strip")).toContainText("16 train · 2 validation · 2 sealed");
  await page.locator("[data-action=open-final]").click();
  expect(Object.keys(await lab.scores("a"))).toEqual(["train", "heldout", "gap", "final", "true"]);
  await lab.control("b").fill("3");
  await expect(page.locator(".final-test")).toContainText("no longer a fair estimate");
  await lab.press("Reshuffle");
  expect(await lab.scores("a")).not.toHaveProperty("final");
});

test("an unshuffled cut says that it is not stratified", async ({ lab, page }) => {
  await lab.open("shuffle=0&stratify=1");
  await expect(page.getByRole("status")).toContainText("cannot be stratified");
  await expect(lab.control("state")).toHaveCount(0);
});

test("a round on show is told apart from the refit, and its score can be recomputed from the table", async ({
  lab,
  page,
}) => {
  await lab.open("split=kfold&seal=1&open=1&round=1&more=scores");
  await expect(page.locator("[data-panel=a] .score:has(small:visible)")).toHaveText([
    /^Test MSE.*refit/,
    /^True MSE.*refit/,
  ]);
  await lab.open("split=subsample&round=2&table=1");
  const rows = await page
    .locator(".tables table")
    .first()
    .evaluate((table) => [...table.tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.textContent)));
  const column = (table, index) => table.map((row) => Number(row[index].replace("−", "-")));
  const residuals = column(
    rows.filter((row) => row[3] !== "training"),
    5,
  );
  const mse = residuals.reduce((sum, residual) => sum + residual ** 2, 0) / residuals.length;
  await expect(page.locator(".tables table").last().locator("tbody tr").nth(1)).toContainText(mse.toFixed(4));
  await expect(page.locator(".rounds .current > .test").first()).toHaveText(mse.toFixed(4));
});

test("the exponent of a tiny gap is not clipped", async ({ lab, page }) => {
  await lab.open("noise=0.01");
  const overflows = (data) =>
    data.getBoundingClientRect().right > data.parentElement.getBoundingClientRect().right + 0.5 ||
    data.scrollWidth > data.clientWidth + 1;
  for (const gap of await page.locator("[data-score=gap]").all()) expect(await gap.evaluate(overflows)).toBe(false);
  await expect(page.locator("[data-panel=a] [data-score=gap]")).toContainText("×10");
});
