// A seeded random walk. WALK_STEPS and WALK_SEED make it longer, or another one.
import { expect, test } from "./lab.js";
import { SCREENS } from "./screens.js";

const STEPS = Number(process.env.WALK_STEPS ?? 150);
const SEED = Number(process.env.WALK_SEED ?? 1);
const TABLE = `a,b,c,kind\n${Array.from({ length: 60 }, (_, row) => [row % 17, Math.sin(row), row % 3, "xyz"[(row % 7) % 3]]).join("\n")}`;

function generator(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Runs in the page: works whichever visible control the first number picks, in the way that the second does. */
function useControl([which, how]) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = [...scope.querySelectorAll("button, summary, select, input, .visitor")].filter(
    (control) =>
      control.checkVisibility() &&
      !control.matches(".term *, [data-action^=download], [data-action=play], .drop-zone *"),
  );
  const control = controls[Math.floor(which * controls.length)];
  if (!control) return "nothing";
  const send = (...names) => names.map((name) => control.dispatchEvent(new Event(name, { bubbles: true })));
  if (control.matches(".visitor")) {
    const keys = ["ArrowRight", "PageDown", ["Enter", "Delete", "+", "ArrowUp"][Math.floor(4 * how)]];
    for (const key of keys)
      control.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: key === "ArrowUp", bubbles: true }));
  } else if (control.matches("select")) {
    control.selectedIndex = Math.floor(how * control.length);
    send("change");
  } else if (control.matches("[type=range], input:not([type])")) {
    const [low, high] = control.type === "range" ? [Number(control.min), Number(control.max)] : [0, 300];
    control.value = Math.round(100 * (low + how * how * (high - low))) / 100;
    if (control.type !== "range") control.value = Math.round(control.value);
    send("input", "change");
  } else {
    control.click();
  }
  return `${control.outerHTML.slice(0, 120)} = ${control.value}`;
}

test.use({ acceptsLongWork: false });

/** Every score on the page once it is final, or false if it asks before long work or takes over `timeout` ms. */
async function finalScores(page, timeout = 0) {
  const isReady = await page
    .locator("main[data-state=ready], .consent")
    .first()
    .evaluate((element) => element.matches("main"), undefined, { timeout })
    .catch(() => false);
  return (
    isReady &&
    page.locator("main data[data-score]").evaluateAll((all) => all.map((data) => `${data.dataset.score} ${data.value}`))
  );
}

/** Runs in the page: the final-test scores on screen with their looks, and whether a table is asked for again. */
function observe() {
  return {
    finals: [...document.querySelectorAll("main [data-score=final]")].map((data) => data.value),
    looks: Number(document.querySelector("[data-looks]")?.dataset.looks ?? Number.NaN),
    // A table that is there, but whose chosen columns cannot be used, has its preview in the same card.
    asksForFile: document.querySelector(".intake:not(:has(table))") !== null,
  };
}

/** What tells one set of targets from another, and one owner of looks from another. */
const DATA_KEYS = [
  "data",
  "n",
  "noise",
  "slope",
  "intercept",
  "rare",
  "seed",
  "copy",
  "y",
  "task",
  "header",
  "names",
  "words",
  "numbers",
  "reread",
  "gaps",
  "x",
  "csv",
  "student",
];

/** Holds the looks to their rule: they never fall on the same data, and no look shows more than two new scores. */
function looksChecker() {
  const known = new Map();
  return (link, { finals, looks }, context) => {
    if (Number.isNaN(looks) || link.lesson) return;
    const data = JSON.stringify(DATA_KEYS.map((key) => link[key]));
    const before = known.get(data) ?? { looks: 0, seen: [] };
    const seen = new Set([...before.seen, ...finals]);
    expect(looks, context).toBeGreaterThanOrEqual(Math.max(before.looks, seen.size / 2));
    known.set(data, { looks, seen });
  };
}

test("a random walk meets no panic, NaN, stale number, lost look or lost table", async ({ lab, page, context }) => {
  test.setTimeout(test.info().timeout + 1500 * STEPS);
  const random = generator(SEED);
  const anyOf = (options) => options[Math.floor(random() * options.length)];
  const [twin, trail] = [await context.newPage(), []];
  const pick = (where) =>
    where
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "walk.csv", mimeType: "text/csv", buffer: Buffer.from(TABLE) });
  const others = [
    () => page.goto(`${lab.url}#${anyOf(SCREENS)}`).then(() => page.url()),
    () => page.evaluate(() => (navigation.canGoBack ? history.back() : undefined)).then(() => "Back"),
    async () => {
      // A window cannot be resized in full screen, which projector mode asks for.
      await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
      await page.setViewportSize({ width: anyOf([360, 700, 1024, 1366]), height: 768 });
      return "resize";
    },
    () => pick(page).then(() => "file"),
    () => page.keyboard.press("Escape").then(() => "Escape"),
    () =>
      page
        .reload()
        .then(() => page.locator("main[data-state]").waitFor())
        .then(() => "reload"),
    () => page.goto(`${lab.url}#split=threeway&open=1&b=poly:${anyOf([2, 3, 4])}`).then(() => page.url()),
  ];
  await lab.open();
  const checkLooks = looksChecker();
  let compared = 0;
  page.on("pageerror", (error) => console.error(`${page.url()}\n${trail.slice(-6).join("\n")}\n${error.stack}`));
  // A slow machine skips more comparisons, and so walks further.
  for (let step = 0; step < STEPS || compared <= STEPS / 10; step++) {
    trail.push(await (random() < 0.2 ? anyOf(others)() : page.evaluate(useControl, [random(), random()])));
    // Most steps do not wait, and so change things in the middle of long jobs.
    if (random() < 0.7) continue;
    await page.waitForTimeout(30);
    if (!(await finalScores(page, 2500))) continue;
    const context = `step ${step}, ${page.url()}\n${trail.slice(-6).join("\n")}`;
    expect(await page.locator("main").innerText(), context).not.toMatch(/NaN|∞|\binf\b/);
    // The address may lag by half a second.
    const agrees = async () => {
      await twin.goto("about:blank");
      await twin.goto(page.url());
      const own = await finalScores(page);
      if (own.length > 0 && lab.link().data === "file" && (await finalScores(twin))) await pick(twin);
      const fresh = await finalScores(twin);
      if (own && fresh) expect(fresh, context).toEqual(own);
      compared += Number(own.length > 0 && fresh.length > 0);
    };
    await expect(agrees).toPass({ intervals: [600] });
    const seen = await page.evaluate(observe);
    checkLooks(lab.link(), seen, context);
    expect(seen.asksForFile && "copy" in lab.link(), context).toBe(false);
  }
});
