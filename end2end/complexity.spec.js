// Penalties, the three charts of Curves, pinned curves and the bootstrap, through their controls.
import { expect, expectClose, fixture, test } from "./lab.js";

const LASSO_PATH = "data=diabetes&view=curves&b=lasso:1:6.3&split=kfold&k=10";

test("the lasso's slider and both of its charts move one cursor", async ({ lab, page }) => {
  await lab.open(LASSO_PATH);
  await expect(page.locator("[data-answer]")).toContainText("A lasso with 4 of the 10 features is enough.");
  await expect(page.getByLabel("Degree")).toHaveCount(0);
  const [slider, path] = [lab.control("b"), page.locator(".fit canvas")];
  await slider.press("End");
  await lab.ready();
  await expect(path).toHaveAccessibleName(/0 of 10 are not zero/);
  const { width, height } = await path.boundingBox();
  await page.locator(".fit .chart").click({ position: { x: 0.85 * width, y: height / 2 } });
  await lab.ready();
  await expect(path).toHaveAccessibleName(/(9|10) of 10 are not zero/);
  await expect(slider).toHaveAttribute("aria-valuetext", /^0\.\d+$/);
  await page.goBack();
  await lab.ready();
  await expect(path).toHaveAccessibleName(/0 of 10 are not zero/);
  await lab.choose("beside", "fit");
  await expect(path).toHaveAccessibleName(/^Lasso, penalty/);
});

test("a linear model on several features lists its coefficients, and has no degree", async ({ lab, page }) => {
  await lab.open("data=diabetes");
  await expect(page.getByLabel("Degree")).toHaveCount(0);
  await expect(page.locator("[data-parameters] tbody th")).toHaveText(
    "Intercept age sex bmi bp s1 s2 s3 s4 s5 s6".split(" "),
  );
  await lab.control("a").press("End");
  await lab.ready();
  // The strongest penalty on the slider leaves little of the fit.
  const { heldout, baseline } = await lab.scores("a");
  expect(heldout).toBeGreaterThan(0.9 * baseline);
});

test("the three charts are one click apart, and bias and variance have their hooks", async ({ lab, page }) => {
  const { link, scores } = fixture("complexity.json").find(({ link }) => link.includes("curve=variance&data=step"));
  await lab.open(link.replace("curve=variance", "more=learning"));
  await expect(page.locator("[data-answer]")).toContainText("More data");
  await lab.choose("curve", "variance");
  await page.reload();
  await lab.ready();
  const shown = await lab.scores("b");
  for (const name of ["bias2", "variance"]) expectClose(shown[name], scores[`b.${name}`], name);
  await lab.choose("curve", "validation");
  await expect(page.locator("[data-answer]")).toContainText("validation MSE");
});

test("ten curves can be pinned, survive a reload, and are removed one by one", async ({ lab, page }) => {
  await lab.open("view=curves&data=auto&split=kfold&k=10&to=6");
  const [pin, chips] = [page.locator("[data-action=pin]"), page.locator(".pins button")];
  for (let count = 1; count <= 10; count++) {
    await pin.press("Enter");
    await expect(chips).toHaveCount(count);
    await expect(pin).toBeFocused();
    await page.locator("[data-action=reshuffle]").click();
    await lab.ready();
  }
  await expect(pin).toHaveAttribute("aria-disabled", "true");
  const labels = await chips.allTextContents();
  await page.reload();
  await lab.ready();
  await expect(chips).toHaveText(labels);
  await chips.first().click();
  await expect(chips).toHaveText(labels.slice(1));
});

test("the range of a sweep is typed, and a bad bound loses nothing", async ({ lab, page }) => {
  await lab.open("view=curves");
  await page.getByText("Axes and marks").click();
  for (const [key, text] of [
    ["from", "2"],
    ["to", "4"],
    ["to", "many"],
  ]) {
    await lab.control(key).fill(text);
    await lab.control(key).press("Enter");
    await lab.ready();
  }
  await expect(page.getByRole("alert").filter({ hasText: "many" })).toBeVisible();
  await expect(lab.control("to")).toHaveValue("4");
  await expect(page.locator("[data-degree] th")).toHaveText(["2", "3", "4"]);
  await lab.choose("sweep", "ridge");
  await expect(lab.control("to")).toHaveValue("");
});

test("a bootstrap's table shows the copies and the rows left out", async ({ lab, page }) => {
  await lab.open("split=bootstrap&round=1&b=poly:2");
  // np.bincount(RandomState(42).randint(20, size=20), minlength=20)
  const expected = [1, 2, 1, 1, 0, 1, 2, 2, 0, 0, 3, 3, 0, 0, 1, 0, 1, 0, 1, 1];
  const counts = await page
    .locator(".rounds tbody tr:first-child .cell")
    .evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.copies ?? cell.matches(".train"))));
  expect(counts).toEqual(expected);
  await expect(page.locator("[data-parameters] thead").first()).toContainText("Bootstrap standard error");
});
