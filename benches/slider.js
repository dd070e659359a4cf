// A slider step: main-thread time for one move, with paint, at one move a frame.
import { mainThreadTime, median, peerSite, ready } from "./measure.js";

const STEPS = 40;
/** What this browser charges for the least that a step could do: a number, and a line on each of two canvases. */
const BARE_PAGE = `<input type=range name=noise><p>0</p>${"<canvas width=480 height=360></canvas>".repeat(2)}<script>
  oninput = ({ target: { value } }) => {
    document.querySelector("p").textContent = value;
    for (const canvas of document.querySelectorAll("canvas")) {
      canvas.getContext("2d").clearRect(0, 0, 480, 360);
      canvas.getContext("2d").stroke(new Path2D("M0 0L480 " + 5 * value));
    }
  };
</script>`;

/** [link, the slider's key] */
const CASES = [
  ["", "noise"],
  ["", "b"],
  ["split=loo", "noise"],
  ["n=1000", "noise"],
  ["n=1000&split=loo", "noise"],
  ["n=10000", "noise"],
  ["n=10000&split=loo", "noise"],
  ["data=diabetes&view=curves&b=lasso:1:6.3&split=kfold&k=10", "b"],
  ["n=10000&split=threeway&data=sine&b=poly:15", "val"],
];

/**
 * @param {import("./measure.js").Page} page
 * @param {string} key Empty for a peer's slider.
 */
export const drag = (page, key) =>
  page
    .locator(key ? `[name=${key}]` : "[type=range]")
    .first()
    .evaluate(async (/** @type {HTMLInputElement} */ slider, steps) => {
      for (let step = 0; step < steps; step++) {
        if (step % 10 < 5) slider.stepUp();
        else slider.stepDown();
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        do await new Promise(requestAnimationFrame);
        while (document.querySelector("main[data-state=busy]"));
      }
      slider.dispatchEvent(new Event("change", { bubbles: true }));
    }, STEPS);

/**
 * @param {import("./measure.js").Page} page
 * @param {string} url
 */
export async function slider(page, url) {
  /** @param {string} key */
  const step = async (key) => {
    const runs = [];
    for (let run = 0; run < 5; run++) runs.push((await mainThreadTime(page, () => drag(page, key))) / STEPS);
    return Number(median(runs).toFixed(2));
  };
  const rows = [];
  for (const [link, key] of CASES) {
    await page.goto(`${url}#${link}`);
    await ready(page);
    rows.push({ link, slider: key, ms: await step(key) });
  }
  const peer = await peerSite("MLU_EXPLAIN");
  if (peer) {
    await page.goto(peer.url);
    await page.locator("[type=range]").first().scrollIntoViewIfNeeded();
    rows.push({ link: "(MLU-Explain)", slider: "folds", ms: await step("") });
    peer.close();
  }
  await page.goto("about:blank");
  await page.setContent(BARE_PAGE);
  rows.push({ link: "(a bare page)", slider: "noise", ms: await step("noise") });
  return rows;
}
