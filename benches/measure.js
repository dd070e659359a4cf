// What all the benchmarks share.

import { serve } from "../end2end/server.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {Page} page */
export const ready = (page) => page.waitForSelector("main[data-state=ready]", { timeout: 300_000 });

/**
 * Main-thread milliseconds that `act` causes: script, style, layout and paint.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function mainThreadTime(page, act) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  const before = await busy();
  await act();
  const spent = (await busy()) - before;
  await devtools.detach();
  return spent;
}

/**
 * A peer's built page, if its folder is in this environment variable.
 * @param {"PLAYGROUND" | "MLU_EXPLAIN"} name
 */
export const peerSite = async (name) =>
  process.env[name] ? serve({ gzip: true, folder: process.env[name] }) : undefined;
