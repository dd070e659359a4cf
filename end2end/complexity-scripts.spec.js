// The scripts of Curves, and those with coefficients, against the page's tables.
import { expect, test } from "./lab.js";
import { collectOutputs, saveExports } from "./python.js";

/** Each row's cells: a hooked score at full precision, or else the number that is written. */
const readTable = (table) =>
  table.locator("tbody tr").evaluateAll((rows) =>
    rows.map((row) =>
      [...row.cells].map((cell) => {
        const text = cell.querySelector("data")?.value || cell.textContent;
        const [mantissa, exponent = "⁰"] = text.replaceAll(",", "").replace("−", "-").split("×10");
        const power = [...exponent].map((digit) => "0123456789-"["⁰¹²³⁴⁵⁶⁷⁸⁹⁻".indexOf(digit)]).join("");
        return mantissa.endsWith("%") ? Number(mantissa.slice(0, -1)) / 100 : Number(mantissa) * 10 ** Number(power);
      }),
    ),
  );

const selectValues = (output, pattern) =>
  output.filter((words) => pattern.test(words.slice(0, -1).join(" "))).map((words) => Number(words.at(-1)));

/** `shown` can be rounded to three digits, or to four decimals. */
function expectSameNumbers(printed, shown, context) {
  const expected = shown.filter(Number.isFinite);
  expect(expected.length, context).toBeGreaterThan(0);
  expect(printed.length, context).toBeGreaterThanOrEqual(expected.length);
  for (const [index, value] of expected.entries()) {
    const tolerance = 5.1e-3 * Math.abs(value) + (Math.abs(value) < 1e-3 ? 1e-12 : 5e-5);
    expect(Math.abs(printed[index] - value), `${context}: ${printed[index]}, ${value}`).toBeLessThanOrEqual(tolerance);
  }
}

/** For each of `links`, `compareOutput` checks the tables that match `selector` against the script's output. */
function testScripts(title, selector, links, compareOutput) {
  test(title, async ({ lab, page }, info) => {
    const [directories, tables] = [[], []];
    for (const link of links) {
      await lab.open(link);
      tables.push(await Promise.all((await page.locator(selector).all()).map(readTable)));
      directories.push(await saveExports(lab, info.outputPath(String(directories.length))));
    }
    for (const [index, output] of collectOutputs(directories).entries()) {
      const check = (pattern, shown) =>
        expectSameNumbers(selectValues(output, pattern), shown, `${links[index]} ${pattern}`);
      compareOutput(check, tables[index]);
    }
  });
}

const getColumn = (table, index) => table.map((row) => row.at(index));
const toCurves = (links) => links.map((link) => `view=curves&${link}`);

testScripts(
  "the script prints the validation curve of a penalty, and its coefficient path",
  ".sections table",
  toCurves([
    "data=diabetes&b=lasso:1:6.3&split=kfold&k=10",
    "b=lasso:5:0.01",
    "data=auto&b=poly:3&sweep=ridge",
    "data=patients&b=logistic&n=90",
  ]),
  (check, [scores, path]) => {
    check(/ train$/, getColumn(scores, 1));
    check(/ heldout$/, getColumn(scores, 2));
    check(
      / scaled:0:x/,
      path.flatMap((row) => row.slice(1)),
    );
  },
);

testScripts(
  "the script prints each pinned curve",
  ".sections table",
  toCurves([
    "to=4&pins=kfold:state:3,holdout:n:40:noise:0.5:seed:7",
    "data=auto&from=1&to=3&split=kfold&pins=holdout:test:50,bootstrap:repeats:2",
  ]),
  (check, [table]) => {
    check(/ pin-1$/, getColumn(table, -2));
    check(/ pin-2$/, getColumn(table, -1));
  },
);

testScripts(
  "the script prints bias and variance at each complexity",
  ".sections table",
  toCurves(
    [
      "data=sine&n=60&to=9",
      "data=step&b=tree:2&to=3&split=kfold",
      "data=sine&b=cosine:5&to=8",
      "b=knn:3&to=6&split=bootstrap",
    ].map((link) => `curve=variance&${link}`),
  ),
  (check, [table]) => {
    for (const [index, name] of ["bias2", "variance", "noise", "expected"].entries())
      check(new RegExp(` ${name}$`), getColumn(table, index + 1));
  },
);

testScripts(
  "the script prints the learning curves",
  ".sections table",
  toCurves(
    [
      "data=sine&b=poly:3",
      "data=engel&b=poly:2&split=threeway",
      "data=patients&n=60&visits=3&group=person&b=knn:1&split=kfold&k=3",
    ].map((link) => `curve=learning&${link}`),
  ),
  (check, [table]) => {
    check(/^a heldout-/, getColumn(table, 3));
    check(/^b train-/, getColumn(table, 5));
    check(/^b heldout-/, getColumn(table, 6));
  },
);

testScripts(
  "the script prints the coefficients, and their bootstrap standard errors",
  "[data-parameters] table",
  [
    "data=auto&b=poly:2&split=bootstrap&repeats=20",
    "b=lasso:5:0.01&split=bootstrap&edits=d3,a0.5:2",
    "data=diabetes&b=lasso:1:6.3&split=bootstrap&repeats=5&seal=1",
    "data=penguins&x=sex&x=bill_length_mm&x=island&y=body_mass_g&gaps=fill&b=poly:1:30&split=bootstrap&repeats=3",
    "data=penguins&y=species&x=bill_length_mm&x=body_mass_g&b=logistic:10&split=bootstrap&repeats=3",
  ],
  (check, tables) => {
    for (const [side, table] of tables.entries())
      for (const [index, name] of ["coefficient", "scaled", "se"].entries())
        check(new RegExp(`^${"ab"[side]} ${name}:`), getColumn(table, index + 1));
  },
);
