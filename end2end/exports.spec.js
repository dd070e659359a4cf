import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "./lab.js";
import { collectOutputs, saveExports } from "./python.js";

const SPLITS = ["none", "holdout", "extrapolate", "threeway", "subsample", "kfold", "loo", "bootstrap"];

/** The script prints these too, which the page writes without a hook. */
const UNHOOKED = /^(low|high|final-se|found|missed|false-alarms|cleared|coverage-\d+|(coefficient|scaled|se):.*)$/;

function expectPrinted(all, shown, context) {
  const printed = all.filter(([side, name]) => side in shown && !UNHOOKED.test(name));
  const names = Object.entries(shown).flatMap(([side, scores]) => Object.keys(scores).map((name) => `${side} ${name}`));
  expect(printed.map(([side, name]) => `${side} ${name}`).sort(), context).toEqual(names.sort());
  for (const [side, name, value] of printed) {
    const miss = Math.abs(Number(value) - shown[side][name]);
    expect(miss, `${context}: ${side} ${name} ${value}`).toBeLessThanOrEqual(
      5.1e-6 * Math.abs(shown[side][name]) + 1e-15,
    );
  }
}

const GROUPS = {
  "every strategy": SPLITS.flatMap((split) =>
    ["", "&stratify=1&seal=1&open=1", "&shuffle=0&seal=1"].map((more) => `n=40&data=sine&split=${split}${more}`),
  ),
  "edited points": SPLITS.map((split) => `split=${split}&edits=m3:0.1:-0.4,d7,a0.9:2&open=1&b=poly:9:0.01`),
  tables: ["data=nile&b=poly:9&split=loo", "data=penguins&split=kfold&stratify=1", "data=engel&split=threeway"],
  "words and gaps": [
    "data=penguins&x=sex&x=bill_length_mm&x=island&y=year&gaps=fill&split=kfold&b=poly:1:5",
    "data=penguins&x=bill_length_mm&y=year&gaps=fill&split=loo&b=poly:3",
    "data=penguins&x=island&x=bill_depth_mm&x=bill_length_mm&y=sex&b=knn:5",
    "data=penguins&x=species&y=body_mass_g&split=extrapolate&b=poly:0",
  ],
  "other models": [
    "data=patients&n=90&split=kfold&seal=1&open=1&stratify=1",
    "data=patients&n=90&useless=2&split=none&b=knn:7",
    "data=step&b=knn:3&split=subsample",
    "useless=6&b=poly:1:2",
    "a=line:0.1:-0.8&split=kfold",
    "data=study&a=line:48:1.6&shuffle=0&test=42",
    "data=penguins&x=bill_length_mm&y=year&gaps=fill&a=line:2000:0.2",
    "data=penguins&y=species&x=bill_length_mm&x=body_mass_g&b=logistic&split=kfold",
  ],
  "penalties, trees and cosines": [
    "a=lasso:9:0.001&b=lasso:5:0.01&split=kfold",
    "data=sine&a=cosine:4&b=cosine:200",
    "data=auto&a=tree:2&b=tree:7&split=kfold",
    "data=diabetes&a=poly:1:500&b=lasso:1:6.3&split=bootstrap&repeats=3",
    "data=penguins&x=sex&x=bill_length_mm&x=island&y=body_mass_g&gaps=fill&b=lasso:1:20",
    "data=penguins&x=bill_length_mm&y=year&gaps=fill&a=cosine:3&b=lasso:3:0.01",
    "data=patients&n=90&a=logistic:0.01&b=logistic:20&visits=3&group=person&split=bootstrap&repeats=3",
  ],
  "tuning by a metric": [
    "data=sine&n=40&a=tuned:ridge:7&b=tuned:lasso:7&metric=mae",
    "data=diabetes&a=tuned:ridge&b=tuned:lasso&metric=r2",
    "data=step&n=50&a=tuned:poly&b=tuned:tree&split=bootstrap&repeats=2",
    "data=patients&n=150&rare=12&b=tuned:knn&metric=recall&threshold=30",
    "data=patients&n=80&rare=10&b=tuned:knn&metric=auc",
  ],
  "every metric": [
    ...["rmse", "mae", "r2"].flatMap((metric) =>
      ["split=threeway&open=1&n=40&b=knn:3", "split=loo", "data=engel&split=kfold"].map(
        (link) => `${link}&metric=${metric}`,
      ),
    ),
    ...["balanced", "precision", "recall", "f1", "auc"].flatMap((metric) => [
      `data=patients&n=60&split=kfold&seal=1&open=1&b=knn:4&threshold=25&metric=${metric}`,
      `data=penguins&y=species&x=bill_length_mm&x=body_mass_g&b=logistic&positive=Adelie&test=20&metric=${metric}`,
    ]),
  ],
  "groups, time and tuning": [
    ...["holdout", "threeway", "subsample", "kfold", "loo"].map(
      (split) => `data=patients&n=75&visits=3&group=person&split=${split}&seal=1&open=1&repeats=3`,
    ),
    "data=patients&n=90&visits=3&group=person&split=kfold&b=tuned:knn",
    "data=penguins&x=bill_length_mm&y=body_mass_g&group=flipper_length_mm&split=kfold&b=poly:2",
    "data=walk&n=120&split=forward&seal=1&open=1&a=tuned:poly&b=tuned:knn",
    "data=walk&n=50&split=kfold&useless=1&a=tuned:poly&b=knn:3&metric=mae",
    "data=nile&split=forward&k=7&b=poly:2",
    "split=forward&seal=1&open=1&n=30&b=poly:2&edits=m16:-0.6:0.4,d3,a0.7:1",
    "data=nile&split=forward&edits=m50:-40:100,d3&b=tuned:poly",
    "split=kfold&a=tuned:poly&b=tuned:knn",
  ],
  Luck: ["view=luck&a=poly:0&b=poly:1&metric=mae", "view=luck&vary=split&edits=m3:0.1:-0.4"],
};

for (const [title, links] of Object.entries(GROUPS)) {
  test(`the Python script prints the scores on screen: ${title}`, async ({ lab }, info) => {
    const [folders, shown] = [[], []];
    for (const link of links) {
      await lab.open(link);
      shown.push({ a: await lab.scores("a"), b: await lab.scores("b"), both: await lab.scores("[data-panel=both]") });
      folders.push(await saveExports(lab, info.outputPath(String(folders.length))));
    }
    for (const [index, printed] of collectOutputs(folders).entries())
      expectPrinted(printed, shown[index], links[index]);
  });
}

test("the script of a forest and a network says that it will differ, and comes close", async ({ lab, page }, info) => {
  for (const data of ["patients", "sine"]) {
    await lab.open(`data=${data}&n=1000&a=forest:30:6&b=net:32:300`);
    const shown = { a: await lab.scores("a"), b: await lab.scores("b") };
    const truths = collectOutputs([await saveExports(lab, info.outputPath(data))])[0].filter(
      ([, name]) => name === "true",
    );
    expect(truths.map(([side, , value]) => Math.abs(value - shown[side].true) < 0.02)).toEqual([true, true]);
    await lab.press("Export");
    await expect(page.locator("[data-export=python]")).toContainText("their scores differ from those on screen");
    await lab.press("Close");
  }
});

test("column names stay text on the page and in every export", async ({ lab, page }, info) => {
  for (const [x, y] of [
    ["<img src=x>", "=1+1"],
    ['"); import os #', "</text><script>"],
  ]) {
    await lab.open("data=file&b=poly:2");
    const quoted = [x, y].map((name) => `"${name.replaceAll('"', '""')}"`);
    await lab.pick("odd.csv", `${quoted}\n1,2\n2,3\n3,7\n4,4\n5,9\n6,8\n`);
    await expect(lab.control("x")).toHaveValue(x);
    await expect(page.locator("main img")).toHaveCount(0);
    const shown = { a: await lab.scores("a"), b: await lab.scores("b") };
    expectPrinted(collectOutputs([await saveExports(lab, info.outputPath("odd"))])[0], shown, x);

    await lab.press("Export");
    const [svg, csv] = [String(await lab.download("svg")), await lab.download("csv")];
    const labels = await page.evaluate((svg) => {
      const texts = new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text");
      return [...texts].map((text) => text.textContent.trim());
    }, svg);
    expect(labels).toEqual(expect.arrayContaining([x, `↑ ${y}`, "Straight line", "Training", "Test", "Fit"]));
    expect(String(csv)).not.toMatch(/,"?=/);
    await lab.press("Close");

    await lab.pick("holdout.csv", csv);
    await expect(lab.control("y")).toHaveValue(y);
    expect(await lab.scores("b")).toEqual(shown.b);
  }
});

test("the first screen's script and its dialog state the oldest scikit-learn that the tests run", async ({
  lab,
  page,
}) => {
  const requirements = readFileSync(new URL("../scripts/lib/requirements-oldest.txt", import.meta.url), "utf8");
  const [, version] = requirements.match(/scikit-learn==(.*)/);
  await lab.open();
  await lab.press("Export");
  await expect(page.locator("[data-export=python]")).toContainText(`# Needs scikit-learn ${version} or newer.`);
  await expect(page.getByText(`It needs scikit-learn ${version} or newer`)).toBeVisible();
});

test("a script takes the page's classes and categories, in its order and as text", async ({ lab }, info) => {
  const mixedCase = readFileSync(new URL("../tests/fixtures/tables/mixed-case-class.csv", import.meta.url), "utf8");
  const renameClasses = (yes, no) => mixedCase.replace(/,yes$/gim, () => `,${yes}`).replace(/,no$/gim, () => `,${no}`);
  const withCategory = mixedCase.replace(/^\d.*$/gm, (line) => `${["b", "B", "a", "3", ""][line[0] % 5]},${line}`);
  const link = "x=hours&x=mark&y=passed&task=classification&metric=recall";
  const cases = [
    [link, mixedCase],
    [`${link}&split=threeway&b=knn:2`, mixedCase],
    [link, renameClasses('"""]}; import os #\\"', "=1+1")],
    [link, renameClasses("True", "false")],
    [link, renameClasses("9", "10.0")],
    [link, renameClasses("Żółw €", "None")],
    ["x=kind&x=hours&y=mark&words=kind&gaps=fill&split=extrapolate&b=poly:1:1", `kind,${withCategory}`],
  ];
  const [directories, shown] = [[], []];
  for (const [link, table] of cases) {
    await lab.page.goto("about:blank");
    await lab.open(`data=file&${link}`);
    await lab.pick("classes.csv", table);
    shown.push({ a: await lab.scores("a"), b: await lab.scores("b") });
    directories.push(await saveExports(lab, info.outputPath(String(directories.length))));
  }
  expect(shown[0].a.heldout).toBeCloseTo(2 / 3);
  for (const [index, printed] of collectOutputs(directories).entries())
    expectPrinted(printed, shown[index], `case ${index}`);
});

test("Contest's CSV loads again with its leaderboard, and stays open without private targets", async ({
  lab,
  page,
}) => {
  for (const closed of [1, 0]) {
    await lab.open(`view=contest&data=sine&n=40&state=7&closed=${closed}`);
    const expected = { ...(await lab.scores(".board")), ...(await lab.scores(".moves")) };
    await lab.press("Export");
    const csv = await lab.download("csv");
    await page.goto("about:blank");
    await lab.open("view=contest");
    await lab.pick("holdout.csv", csv);
    if (closed) await lab.press("Close the contest");
    else await expect(page.locator(".moves")).toContainText("lacks the private targets");
    await expect(lab.control("closed")).toHaveCount(0);
    expect({ ...(await lab.scores(".board")), ...(await lab.scores(".moves")) }).toEqual(expected);
  }
});

test("any chart is a PNG for a slide", async ({ lab, page }) => {
  await lab.open("view=curves&n=5000");
  await lab.press("Export");
  const first = await lab.download("png");
  expect([first.readUInt32BE(16), first.readUInt32BE(20)]).toEqual([1920, 1080]);
  await page.getByRole("combobox", { name: "Charts" }).selectOption({ index: 1 });
  expect((await lab.download("png")).equals(first)).toBe(false);
  expect(String(await lab.download("svg"))).toContain("<image");
  await lab.expectAccessible();
});

test("the open dialog follows the charts when Back changes them", async ({ lab, page }) => {
  await lab.open();
  await lab.open("view=select");
  await lab.press("Export");
  await lab.unfold("Show the picture");
  await page.goBack();
  await expect(page.getByRole("combobox", { name: "Charts" })).toHaveText(/Straight line.*Degree-5/);
  expect(String(await lab.download("svg"))).toContain("Straight line");
});

test("a blocked clipboard or download leaves selectable text, and no false claim", async ({ lab, page }) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("blocked"));
  });
  await lab.open();
  await lab.press("Export");
  await lab.press("Copy script");
  await expect(page.locator("dialog[open]")).toContainText("did not allow copying");
  await expect(page.getByText("Copied.")).toHaveCount(0);
  expect(await page.evaluate(() => String(getSelection()))).toContain("train_test_split");
  await page.getByText("No download?").first().click();
  await expect(page.locator("[data-export=csv]")).toContainText("x,y,holdout_role,predicted_a");
});

test("Select's script prints the final score of the chosen model alone", async ({ lab }, info) => {
  await lab.open("view=select&data=sine&n=60&open=1&choice=poly:3");
  const { final } = await lab.scores(".steps");
  const finals = collectOutputs([await saveExports(lab, info.outputPath("select"))])[0].filter((words) =>
    words.includes("final"),
  );
  expect(finals.map((words) => Number(words.at(-1)))).toEqual([Number(final.toPrecision(6))]);
});

test("Leaks offers no script for a model that does not suit the data", async ({ lab, page }) => {
  await lab.open("view=leaks&leak=groups&b=poly:3");
  await lab.press("Export");
  await expect(page.locator("dialog[open]")).toContainText("a model that suits them");
  await expect(page.locator("[data-export=python]")).toBeEmpty();
});

test("the Leaks picture has the mistake's name for a title", async ({ lab }) => {
  await lab.open("view=leaks&leak=features");
  await lab.press("Export");
  expect(String(await lab.download("svg"))).toContain("Features selected first");
});

test("Luck's script prints the bias and the variance on screen", async ({ lab }, info) => {
  await lab.open("view=luck&vary=split&data=step&a=knn:3&more=variance");
  const shown = {};
  for (const [index, side] of ["a", "b"].entries()) {
    const parts = await lab.scores(`.inside .figure:nth-child(${index + 1}) .read-outs`);
    shown[side] = { ...(await lab.scores(side)), ...parts };
  }
  expectPrinted(collectOutputs([await saveExports(lab, info.outputPath("parts"))])[0], shown, "bias and variance");
});

test("Luck's script prints how often the interval held the true score", async ({ lab, page }, info) => {
  await lab.open("view=luck&more=coverage&n=17&a=poly:0&b=poly:15");
  const [, shown] = (await page.locator(".inside .figure p").first().innerText()).match(/(\d+)% of/);
  const printed = collectOutputs([await saveExports(lab, info.outputPath("coverage"))])[0];
  expect(Math.round(100 * printed.find(([, name]) => name === "coverage-17")[2])).toBe(Number(shown));
});

for (const [title, links] of Object.entries({
  "groups and time": ["leak=groups&n=90", "leak=time&n=60"],
  "duplicates and features": ["leak=duplicates&data=engel&b=poly:7", "leak=features&seed=3"],
  tuning: ["leak=tuning&n=10"],
  "forward in time": ["tuning", "duplicates"].map((leak) => `leak=${leak}&data=walk&n=30&split=forward`),
})) {
  test(`the scripts of Leaks print their medians: ${title}`, async ({ lab }, info) => {
    const [folders, shown] = [[], []];
    for (const link of links) {
      await lab.open(`view=leaks&${link}`);
      shown.push({ page: await lab.scores(".medians") });
      folders.push(await saveExports(lab, info.outputPath(String(folders.length))));
    }
    for (const [index, printed] of collectOutputs(folders).entries())
      expectPrinted(printed, shown[index], links[index]);
  });
}

test("a leak's script tunes on shuffled rows where it leaks, and on whole groups where not", async ({ lab }, info) => {
  const link = "data=patients&n=120&visits=4&b=tuned:knn";
  const shown = {};
  for (const [name, group] of Object.entries({ flattering: "", honest: "person" })) {
    await lab.open(`${link}&split=kfold&group=${group}`);
    shown[name] = (await lab.scores("b")).heldout;
  }
  await lab.open(`${link}&view=leaks&leak=groups`);
  const script = join(await saveExports(lab, info.outputPath("tuned")), "holdout.py");
  // The first repeat is what Compare shows.
  writeFileSync(script, readFileSync(script, "utf8").replace("range(100)", "range(1)"));
  const printed = collectOutputs([dirname(script)])[0].filter(([, name]) => name !== "true");
  expectPrinted(printed, { page: shown }, link);
});

test("Contest's script prints the leaderboard, and keeps its secrets until it is closed", async ({ lab }, info) => {
  const links = [
    "n=30&seed=5",
    "data=engel",
    "data=walk&n=90&next=tuned:knn&entries=tuned:knn",
    "edits=m3:0.1:-0.4,d7&next=poly:2",
    "data=nile&split=forward&next=poly:2",
  ];
  const [folders, shown] = [[], []];
  for (const link of links) {
    await lab.open(`view=contest&entries=poly:3&closed=1&${link}`);
    const [estimate, board] = [await lab.scores(".moves"), await lab.scores(".board")];
    // A forest draws other random numbers in scikit-learn.
    const forests = await lab.page
      .locator(".board tr", { hasText: /forest|tree/i })
      .locator("data")
      .all();
    for (const score of forests) delete board[await score.getAttribute("data-score")];
    shown.push({ heldout: estimate.heldout, ...board });
    folders.push(await saveExports(lab, info.outputPath(String(folders.length))));
  }
  expect(shown.flatMap(Object.keys)).toContain("validator-private");
  await lab.open("view=contest&entries=poly:3");
  const outputs = collectOutputs([...folders, await saveExports(lab, info.outputPath("open"))]);
  const open = Object.fromEntries(outputs.pop().map(([, name, value]) => [name, Number(value)]));
  expect(Object.keys(open).filter((name) => /private|chaser/.test(name))).toEqual([]);
  const [low, high] = ["low", "high"].map((end) => Number(open[`entry1-public-${end}`].toFixed(4)));
  const whisker = lab.page.locator(".board tr", { hasText: "entry 1" }).getByRole("img");
  await expect(whisker).toHaveAccessibleName(`95%: ${low} to ${high}`);
  for (const [index, printed] of outputs.entries()) {
    const hooked = printed.filter(([, name]) => name in shown[index]);
    expectPrinted(hooked, { page: shown[index] }, links[index]);
  }
});

test("the Python script prints the interval of the ratio that the verdict quotes", async ({ lab }, info) => {
  await lab.open("data=nile");
  const quoted = (await lab.headline.innerText()).match(/is ([\d.]+) to ([\d.]+) times/).slice(1);
  const [printed] = collectOutputs([await saveExports(lab, info.outputPath("ratio"))]);
  expect(printed.filter(([label]) => label === "ratio").map((words) => Number(words[2]).toFixed(2))).toEqual(quoted);
});
