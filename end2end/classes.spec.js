import { expect, expectClose, fixture, test } from "./lab.js";

test("patients bring classifiers, regions, a baseline and confusion matrices", async ({ lab, page }) => {
  await lab.open();
  await lab.choose("data", "patients");
  await lab.unfold("More options");
  await expect(page.getByText("These people are simulated")).toBeVisible();
  await expect(page.locator("[data-family=a] option")).not.toContainText(["Polynomial"]);
  const pictures = new Set();
  for (const family of ["logistic", "knn", "forest", "net"]) {
    await page.locator("[data-family=b]").selectOption(family);
    const { heldout, baseline } = await lab.scores("b");
    expect(heldout, family).toBeGreaterThan(baseline);
    const counts = (await page.locator(".matrix").last().locator("td").allInnerTexts()).map(Number);
    expectClose((counts[0] + counts[3]) / 60, heldout, family);
    pictures.add(await lab.picture("[data-panel=b]"));
  }
  expect(pictures.size).toBe(4);
  await lab.open("data=patients&a=poly:3");
  await expect(lab.alerts).toContainText("a polynomial predicts a number");
});

test("a fold loses the rare class, and Stratify repairs it", async ({ lab, page }) => {
  await lab.open("data=patients&n=80&rare=8&split=kfold&seed=2");
  await expect(page.locator(".shares")).toContainText("has no row of “Hypertension”");
  await lab.control("stratify").check();
  await expect(page.locator(".shares")).toContainText("Every set has every class");
  await lab.control("k").fill("20");
  await expect(page.locator(".note")).toContainText("fewer than the 20 folds");
});

test("a table's text column is a class, and its columns can be many", async ({ lab, page }) => {
  await lab.open("data=penguins");
  await lab.control("y").selectOption("species");
  const { heldout } = await lab.scores("a");
  await lab.unfold("Choose features");
  await page.getByLabel("bill_length_mm", { exact: true }).check();
  expect((await lab.scores("a")).heldout).toBeGreaterThan(heldout);
  // The rarest class comes first.
  await expect(page.locator(".strip .legend")).toHaveText(/Chinstrap.*Gentoo.*Adelie/);
  await page.getByLabel("bill_depth_mm", { exact: true }).check();
  await expect(page.locator(".note")).toContainText("only way to see overfitting");
  await lab.control("y").selectOption("body_mass_g");
  expect(Object.keys(await lab.scores("a"))).toEqual(["train", "heldout", "gap", "baseline", "se"]);

  await lab.open("data=file&split=kfold&k=3&stratify=1&table=1");
  await lab.pick(
    "ab.csv",
    `x,y\n${Array.from({ length: 20 }, (_, row) => `${row},${row < 10 ? "A" : "B"}`).join("\n")}`,
  );
  await expect(page.locator(".tables table").last().locator("td:nth-child(2)")).toHaveText(["7", "7", "6"]);
});

test("useless features widen the gap, while the slider moves", async ({ lab, page }) => {
  await lab.open();
  const before = await lab.scores("a");
  await lab.unfold("More options");
  await lab.control("useless").focus();
  for (let step = 0; step < 10; step++) await page.keyboard.down("ArrowRight");
  const after = await lab.scores("a");
  expect(after.train).toBeLessThan(before.train);
  expect(after.true).toBeGreaterThan(before.true);
});

test("Curves sweeps each model's own complexity, and a network's epochs", async ({ lab, page }) => {
  await lab.open("view=curves&data=patients&n=200");
  const heading = page.locator("table thead th").first();
  const hyperparameters = { logistic: "Penalty", knn: "Neighbours", forest: "Depth", net: "Units" };
  for (const [family, hyperparameter] of Object.entries(hyperparameters)) {
    await page.locator("[data-family=b]").selectOption(family);
    await expect(heading).toHaveText(hyperparameter);
    await expect(lab.headline).toContainText(/(does best|tie) on validation/);
  }
  await lab.choose("sweep", "epochs");
  await expect(heading).toHaveText("Epochs");
  await page.locator("[data-family=b]").selectOption("tuned:knn");
  await expect(lab.headline).toContainText("no hyperparameter for its complexity");
});

test("Select: 10,000 people, three kinds of model, and one look at the test", async ({ lab, page }) => {
  await lab.open("view=select&data=patients&n=10000");
  await expect(page.locator(".steps")).toContainText("7,000 training rows");
  await expect(lab.control("choice")).toContainText(/Logistic.*Forest.*Network/);
  await page.locator("[data-action=open-final]").click();
  const scores = await lab.scores(".steps");
  // Three standard errors of an accuracy near 90% on 1,500 rows.
  expect(Math.abs(scores.final - scores.true)).toBeLessThan(0.024);
  expect(lab.link().choice).not.toBe("logistic");
});

test("each leak gives scikit-learn's flattering, honest and true scores", async ({ lab, page }) => {
  for (const { link, ...expected } of fixture("leaks.json")) {
    await lab.open(link);
    const found = await lab.scores(".trio");
    for (const name in expected) expectClose(found[name], expected[name], `${link} ${name}`);
    await expect(page.locator(".leaking")).toHaveCount(1);
    await expect(lab.headline).toContainText(/^The reported (MSE|accuracy) is .*, but on /);
  }
});

test("a winner who shared the public lead is not said to overtake it", async ({ lab }) => {
  await lab.open("view=contest&data=patients&n=200&entries=logistic,knn:15&closed=1");
  await expect(lab.headline.locator(".headline")).toHaveText("“You, entry 2” breaks the public tie and wins.");
});

test("a contest is played by keyboard, and its link gives everyone the same one", async ({ lab, page }) => {
  await lab.open("view=contest&data=sine&n=40");
  await lab.tabTo("[name=entries]");
  await page.keyboard.press("Enter");
  await expect(page.locator(".board")).toContainText("You, entry 1");
  await expect(page.locator(".board")).not.toContainText("Private");
  await lab.tabTo("[name=closed]");
  await page.keyboard.press("Enter");
  await expect(page.locator(".board")).toContainText("Private leaderboard");
  await expect(lab.control("entries")).toHaveCount(0);
  const board = await page.locator(".board").innerText();
  await page.reload();
  await expect(page.locator(".board")).toHaveText(board, { useInnerText: true });
});
