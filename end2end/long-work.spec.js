import { expect, test } from "./lab.js";

test.use({ acceptsLongWork: false });

// Minutes of work on any machine. The page stops it to ask, so these tests meet it at rest and not in mid-flight.
const ENDLESS = "n=10000&split=loo&a=forest:5:4&b=forest:5:5";

test("long work shows partial results and asks before going on, and any change cancels it", async ({ lab, page }) => {
  await lab.open();
  const defaults = await lab.scores("b");
  await page.goto(`${lab.url}#${ENDLESS}`);
  await expect(page.locator(".consent")).toContainText(/This needs 20,002 fits, .* about \d+ (seconds|minutes|hours)/);
  await expect(page.locator("[data-panel=b] .partial data").first()).toHaveText(/0\.06\d\d/);
  await expect(page.locator("data[data-score]")).toHaveCount(0);

  await page.locator("[data-action=run]").click();
  await expect(page.locator("progress")).toBeVisible();
  await lab.press("Reset");
  expect(await lab.scores("b")).toEqual(defaults);
  await expect(page.locator("progress, .consent")).toHaveCount(0);
});

test("work of days is refused, with what to change", async ({ lab, page }) => {
  // Weeks of work, so that a much faster machine still forecasts days.
  await page.goto(`${lab.url}#view=luck&n=10000&split=loo&a=forest:60:8&b=forest:60:9`);
  await expect(page.locator(".consent")).toContainText(/about [\d,]+ days.*not run.*Use k-fold/);
  await expect(page.locator("[data-action=run]")).toBeHidden();
});
