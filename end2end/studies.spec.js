import { expect, expectClose, fixture, test } from "./lab.js";

async function enter(lab, selector) {
  await lab.tabTo(selector);
  await lab.page.keyboard.press("Enter");
  await lab.ready();
}

test("the Curves table matches scikit-learn, even while folded", async ({ lab }) => {
  for (const { link, degrees } of fixture("curves.json")) {
    await lab.open(`view=curves&${link}`);
    for (const [index, expected] of degrees.entries()) {
      const found = await lab.scores(`[data-degree="${index + 1}"]`);
      expect(Object.keys(found)).toEqual(["train", "heldout", "true"].filter((name) => name in expected));
      for (const name in found) expectClose(found[name], expected[name], `${link} degree ${index + 1}`);
    }
  }
});

test("Curves by keyboard: choose a degree, regularize it, and follow the learning curves", async ({ lab, page }) => {
  await lab.open();
  await enter(lab, "[name=view][value=curves]");
  await expect(lab.headline).toContainText("Degree 1 is enough");
  await lab.tabTo(".visitor.clickable");
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(lab.alerts).toContainText("needs 16 different x");
  await lab.tabTo(".chart-head .slider + .slider input");
  await page.keyboard.press("End");
  await expect(page.getByRole("heading", { name: /^Degree 15, ridge \d/ })).toBeVisible();
  await expect(lab.alerts).toHaveCount(0);
  await lab.tabTo("[name=curve]:checked");
  await page.keyboard.press("ArrowRight");
  await expect(lab.headline).toContainText(/true MSE goes from .* with 700/);
  expect(lab.link()).toMatchObject({ b: expect.stringMatching(/^poly:15:[1-9]/), curve: "learning" });
});

test("Luck's medians and wins match scikit-learn", async ({ lab }) => {
  for (const expected of fixture("luck.json")) {
    await lab.open(`view=luck&${expected.link}`);
    for (const side of "ab") {
      const found = await lab.scores(side);
      for (const name of ["median", "wins"]) expectClose(found[name], expected[side][name], expected.link);
    }
  }
});

test("Luck by keyboard: compare strategies, then open a repeat in Compare", async ({ lab, page }) => {
  await lab.open();
  await enter(lab, ".cut .link");
  await expect(lab.headline).toContainText("The line wins 78.9%");
  await enter(lab, ".section:nth-child(3) > summary");
  await expect(page.locator(".inside")).toContainText(/79%.*98%.*94%.*92%/);
  await enter(lab, ".section:nth-child(1) > summary");
  await expect(page.locator("[data-score=bias2]")).toHaveText(["0", "0"]);
  // NumPy gives 0.012578 and 0.135245.
  await expect(page.locator("[data-score=variance]")).toHaveText(["0.0126", "0.1352"]);
  await lab.tabTo(".luck > .stage .visitor");
  await page.keyboard.press("PageDown");
  const [, seed, ...scores] = (await page.locator(".visitor .tip").innerText()).match(
    /seed (\d+)\)\s+Line: (\S+)\s+Degree 5: (\S+)/,
  );
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-panel] [data-score=heldout]")).toHaveText(scores);
  expect(lab.link().seed).toBe(seed);
});

test("Luck says when a new split is no use", async ({ lab, page }) => {
  await lab.open("view=luck&vary=split&split=loo");
  await expect(lab.headline).toContainText("would change nothing");
  await lab.open("view=luck&vary=split&split=threeway");
  await expect(lab.headline).toContainText("would reassign the sealed test");
  await expect(page.locator("[data-score]")).toHaveCount(0);
});

test("Select by keyboard: choose, test once, refit, and be told of a second look", async ({ lab, page }) => {
  const expected = fixture("compare.json").find(
    ({ link, b }) => link.startsWith("split=threeway&stratify=0") && b.final,
  );
  const { a, b } = Object.fromEntries(new URLSearchParams(expected.link));
  await lab.open(`view=select&${expected.link}&candidates=${a},${b}`);
  await lab.tabTo("[name=choice]");
  await page.keyboard.press("End");
  expect(Object.keys(await lab.scores(".steps"))).toEqual(["heldout"]);
  await enter(lab, "[data-action=open-final]");
  const found = await lab.scores(".steps");
  for (const name of ["heldout", "final", "true"]) expectClose(found[name], expected.b[name], name);
  await expect(lab.headline).toContainText("the test score is the one to report");
  await enter(lab, "[name=refit]");
  await expect(page.locator(".steps")).toContainText("Learned from all");
  await lab.tabTo("[name=choice]");
  await page.keyboard.press("Home");
  await expect(lab.headline).toContainText("no longer a fair estimate");
});

test("candidates can be added, removed and filled from a grid", async ({ lab, page }) => {
  await lab.open("view=select&more=candidates,curse");
  await expect(page.getByText(/the winner's validation error/).first()).toBeVisible();
  await lab.press("Remove Degree 9 ×");
  await lab.control("next").fill("7");
  await lab.press("Add it");
  expect(lab.link().candidates).toBe("poly:0,poly:1,poly:2,poly:3,poly:5,poly:7");
  await lab.press("Fill the list from a grid");
  await expect(page.locator(".chip")).toHaveCount(16);
});
