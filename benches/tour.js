// Every view, model, strategy, import and export through the page: time to the result, longest task, and memory.
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ready } from "./measure.js";
import { drag } from "./slider.js";

/** @typedef {import("./measure.js").Page} Page */

const SPLITS = ["none", "holdout", "extrapolate", "threeway", "subsample", "kfold", "loo"];
const GENERATED = [
  ...SPLITS.map((split) => `data=sine&split=${split}`),
  ...["logistic", "knn:15", "forest:50", "net:16"].map((model) => `data=patients&a=logistic&b=${model}`),
  "data=step&a=forest:50&b=net:16",
  "useless=30",
  "view=curves&split=kfold&k=10",
  "view=curves&data=patients&more=learning",
  "view=luck",
  "view=select",
  "view=select&data=patients",
  "view=leaks",
  "view=leaks&leak=tuning",
  "view=contest",
  "data=patients&useless=30&b=knn:5&split=kfold",
  "data=patients&split=kfold&metric=auc&more=roc",
  "data=patients&visits=5&split=kfold",
  "data=patients&visits=4&group=person&split=kfold&b=tuned:knn",
  "data=walk&split=forward&a=tuned:poly&b=tuned:knn",
  "view=leaks&leak=groups",
  "view=leaks&leak=time",
];
/** [rows, columns, the link, how many values x has]: at the limits of rows and of bytes. @type {[number, number, string, number?][]} */
const TABLES = [
  [1000, 2, "x=c0&y=c1"],
  [100_000, 2, "x=c0&y=c1"],
  [200_000, 2, "x=c0&y=c1&split=loo&b=poly:15"],
  [200_000, 2, "x=c0&y=c1&split=kfold&stratify=1&view=curves"],
  [200_000, 2, "x=c0&y=c1&a=knn:5&b=forest:50"],
  [200_000, 2, "x=c0&y=c1&b=knn:5"],
  [200_000, 2, "x=c0&y=c1&b=knn:5", 5],
  [200_000, 14, `${Array.from({ length: 13 }, (_, column) => `x=c${column + 1}`).join("&")}&y=c0&b=forest:20`],
];

/** Runs in the page before it starts. */
function instrument() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiate(...given);
    Reflect.set(window, "memory", made.instance.exports.memory);
    return made;
  };
  new PerformanceObserver((tasks) => {
    const longest = Math.max(
      Reflect.get(window, "longest") ?? 0,
      ...tasks.getEntries().map(({ duration }) => duration),
    );
    Reflect.set(window, "longest", longest);
  }).observe({ type: "longtask" });
  // Agrees to every long job.
  setInterval(() => /** @type {HTMLElement | null} */ (document.querySelector("[data-action=run]"))?.click(), 50);
}

/** @param {Page} page */
const megabytes = (page) => page.evaluate(() => Math.round(Reflect.get(window, "memory").buffer.byteLength / 1e6));

/**
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
async function measure(page, act) {
  await page.evaluate(() => Reflect.set(window, "longest", 0));
  const start = performance.now();
  await act();
  await page.waitForFunction(() => document.querySelector("main[data-state=ready]"), null, { timeout: 300_000 });
  const ms = Math.round(performance.now() - start);
  await page.waitForTimeout(100);
  const longest = await page.evaluate(() => Reflect.get(window, "longest"));
  return `${ms} ms${longest ? `, task ${longest}` : ""}, ${await megabytes(page)} MB`;
}

/**
 * A fresh page with all its code loaded.
 * @param {Page} page
 * @param {string} link
 */
async function restart(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
  await ready(page);
}

/**
 * @param {Page} page
 * @param {string} url
 */
export async function views(page, url) {
  await page.addInitScript(instrument);
  const rows = [];
  for (const link of GENERATED) {
    await restart(page, `${url}#n=41`);
    /** @type {Record<string, string>} */
    const row = { link };
    for (const n of [20, 200, 10_000])
      row[`n=${n}`] = await measure(page, () => page.goto(`${url}#${link}&n=${n}&seed=7`));
    rows.push(row);
  }
  return rows;
}

/**
 * @param {Page} page
 * @param {string} url
 */
export async function tables(page, url) {
  await page.addInitScript(instrument);
  const rows = [];
  for (const [count, width, link, distinct] of TABLES) {
    const line = (/** @type {(column: number) => string} */ cell) =>
      Array.from({ length: width }, (_, column) => cell(column)).join();
    const lines = Array.from({ length: count }, (_, row) =>
      line((column) =>
        column === 0 && distinct ? String(row % distinct) : (5 + 4 * Math.sin(row * (column + 1.37))).toFixed(4),
      ),
    );
    const path = join(tmpdir(), "holdout-bench.csv");
    writeFileSync(path, `${line((column) => `c${column}`)}\n${lines.join("\n")}`);
    await restart(page, `${url}#data=file&${link}`);
    const picked = await measure(page, () => page.locator("input[type=file]").first().setInputFiles(path));
    const exported = await measure(page, () => page.locator("[data-action=export]").dispatchEvent("click"));
    rows.push({
      table: `${count} × ${width}${distinct ? `, ${distinct} x` : ""}`,
      link: link.slice(-34),
      "pick to chart": picked,
      export: exported,
    });
  }
  return rows;
}

/**
 * The longest work that a class meets: every strategy a thousand times, and marking.
 * @param {Page} page
 * @param {string} url
 */
export async function long(page, url) {
  await page.addInitScript(instrument);
  await restart(page, url);
  const rows = [
    {
      work: "Luck's strategies on 200 patients",
      took: await measure(page, () => page.goto(`${url}#view=luck&data=patients&n=200&more=strategies`)),
    },
  ];
  await restart(page, url);
  const start = performance.now();
  await page.goto(`${url}#data=patients&n=10000&useless=30&b=knn:5&split=kfold`);
  await page.waitForFunction(
    () => document.querySelectorAll("[data-score=heldout]").length === 2 && document.querySelector(".rounds"),
  );
  rows.push({
    work: "5 neighbours on 32 features, to the held-out scores",
    took: `${Math.round(performance.now() - start)} ms`,
  });
  await restart(page, url);
  await page.click("[data-action=lessons]");
  await page.getByText("For teachers").click();
  for (const [lesson, students] of /** @type {const} */ ([
    ["which-model", 200],
    ["choose-then-test", 200],
    ["choose-then-test", 2000],
  ])) {
    await page.selectOption("[name=workshop]", lesson);
    await ready(page);
    await page.fill("[name=class]", Array.from({ length: students }, (_, number) => `s${number}`).join("\n"));
    // The driver's typing is a long task of its own, which the observer reports late.
    await page.waitForTimeout(500);
    rows.push({
      work: `${lesson}, ${students} students`,
      took: await measure(page, () => page.click("[data-action=make-keys]")),
    });
  }
  return rows;
}

/**
 * Memory through ten minutes of dragging a slider.
 * @param {Page} page
 * @param {string} url
 */
export async function endurance(page, url) {
  await page.addInitScript(instrument);
  await restart(page, `${url}#n=1000&split=kfold`);
  const [devtools, start, rows] = [await page.context().newCDPSession(page), Date.now(), /** @type {object[]} */ ([])];
  for (const minute of [1, 5, 10]) {
    while (Date.now() - start < 60_000 * minute) await drag(page, "noise");
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    rows.push({ minute, "WebAssembly, MB": await megabytes(page), "JavaScript, MB": Math.round(usedSize / 1e5) / 10 });
  }
  return rows;
}
