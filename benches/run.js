// Runs the named benchmarks, or all but the ten-minute one, and prints a table for each.
import { chromium } from "@playwright/test";
import { launchOptions } from "../end2end/launch.js";
import { serve } from "../end2end/server.js";
import { firstScreen } from "./first-screen.js";
import { peers } from "./peers.js";
import { slider } from "./slider.js";
import { endurance, long, tables, views } from "./tour.js";

const BENCHMARKS = { peers, firstScreen, slider, views, tables, long, endurance };

const wanted = process.argv.slice(2);
const site = await serve({ gzip: true });
const browser = await chromium.launch(launchOptions);
for (const [name, measure] of Object.entries(BENCHMARKS)) {
  if (wanted.length > 0 ? !wanted.includes(name) : name === "endurance") continue;
  const page = await (await browser.newContext({ viewport: { width: 1366, height: 768 }, locale: "en-US" })).newPage();
  console.log(name);
  console.table(await measure(page, site.url));
  await page.close();
}
await browser.close();
site.close();
