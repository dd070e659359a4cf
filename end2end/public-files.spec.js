// Public files whose licences keep them out of the project. PUBLIC_FILES names their folder; docs/architecture.md lists them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectClose, test } from "./lab.js";

const folder = process.env.PUBLIC_FILES;
test.skip(!folder, "PUBLIC_FILES is not set");

async function load(lab, file, link) {
  await lab.page.goto("about:blank");
  await lab.open(`data=file&${link}`);
  await lab.pick(join(folder, file));
}

/** To as many decimals as the published figure has. */
const expectPublished = (found, figure) => expect(found.toFixed(figure.split(".")[1].length)).toBe(figure);

for (const file of ["Auto.csv", "Auto.data"]) {
  test(`${file} gives ISLR's leave-one-out table`, async ({ lab, page }) => {
    await load(lab, file, "x=horsepower&y=mpg&view=curves&split=loo");
    for (const [index, figure] of ["24.2315", "19.2482", "19.3350", "19.4244", "19.0332"].entries()) {
      expectPublished((await lab.scores(`[data-degree="${index + 1}"]`)).heldout, figure);
    }
    await expect(page.locator(".controls")).toContainText("392 of 397 rows");
    await load(lab, file, "x=horsepower&y=mpg&split=kfold&k=10&shuffle=0&b=poly:2");
    expectPublished((await lab.scores("b")).heldout, "21.20229");
    expectPublished((await lab.scores("b"))["fold-mean"], "21.23584");
  });
}

test("on Auto, the interval decides and the one-standard-error rule gives the book's degree", async ({ lab }) => {
  const link = "x=horsepower&y=mpg&split=loo";
  await load(lab, "Auto.csv", `${link}&b=poly:2`);
  // NumPy's jackknife of the logarithm of the ratio gives 0.7149 to 0.8827.
  await expect(lab.headline).toContainText("0.71 to 0.88 times");
  await load(lab, "Auto.csv", `${link}&a=poly:2&b=poly:7`);
  await expect(lab.headline).toContainText("too close to call");
  await load(lab, "Auto.csv", `${link}&view=curves`);
  await expect(lab.headline).toContainText("Degree 2 is enough. The best validation MSE is 18.8, for degree 7");
});

for (const [file, link, rows, line] of [
  ["cars.csv", "", "50", "227.0704"],
  ["co2_annmean_mlo.csv", "", "64", "16.47981"],
  ["as-saved/AirQualityUCI.csv", "x=T&y=RH", "9,357", "564.3312"],
  ["as-saved/SeoulBikeData.csv", "x=Temperature(°C)&y=Rented Bike Count", "8,760", "295323.04"],
]) {
  test(`${file} gives its line`, async ({ lab, page }) => {
    await load(lab, file, `split=none&${link}`);
    expectPublished((await lab.scores("a")).train, line);
    await expect(page.locator(".controls")).toContainText(new RegExp(`(?<!of )${rows} rows are used`));
  });
}

test("hard fits keep their digits, or give a reason", async ({ lab }) => {
  await load(lab, "co2_annmean_mlo.csv", "split=none");
  expectPublished((await lab.scores("b")).train, "0.241700");
  await load(lab, "cars.csv", "split=loo&b=poly:15");
  expectPublished((await lab.scores("b")).heldout / 1e7, "1.12");
  await load(lab, "anscombe.csv", "x=x4&y=y4&split=loo");
  await expect(lab.alerts.first()).toContainText("needs 2 different x");
  expect(await lab.scores("a")).toEqual({});
});

for (const [name, degree] of Object.entries({ Filip: 10, Pontius: 2, Wampler4: 5 })) {
  test(`NIST's ${name} gives its certified residual sum of squares`, async ({ lab }) => {
    const lines = readFileSync(join(folder, "nist", `${name}.dat`), "utf8")
      .trimEnd()
      .split(/\r?\n/);
    const certified = Number(lines.find((line) => /^Residual\s+\d/.test(line)).split(/\s+/)[2]);
    await load(lab, `nist/${name}.dat`, `x=x&y=y&split=none&b=poly:${degree}`);
    expectClose((await lab.scores("b")).train * (lines.length - 60), certified);
  });
}

test("files saved in Spanish and Portuguese are understood", async ({ lab, page }) => {
  await load(lab, "as-saved/calificaciones.csv", "split=none");
  await expect(page.locator(".controls")).toContainText("All 7 rows");
  await expect(page.locator("[name=x] option", { hasText: "puntuación" })).toHaveCount(1);

  await load(lab, "as-saved/Consumo_cerveja.csv", "split=none&x=Temperatura Media (C)&y=Consumo de cerveja (litros)");
  await expect(page.locator(".controls")).toContainText("All 365 rows");
  await expect(page.locator(".note")).toContainText("“25.461”");
  const asWritten = (await lab.scores("a")).train;
  await page.locator("[data-action=other-reading]").click();
  expectClose((await lab.scores("a")).train, asWritten * 1e6);
});

test("iris, which is sorted by class, scores nothing in three plain folds", async ({ lab }) => {
  const names = readFileSync(join(folder, "iris.csv"), "utf8").split(/\r?\n/)[0].replaceAll('"', "").split(",");
  await load(lab, "iris.csv", `x=${names.at(-2)}&y=${names.at(-1)}&split=kfold&k=3&shuffle=0`);
  expect([(await lab.scores("a")).heldout, (await lab.scores("b")).heldout]).toEqual([0, 0]);
});
