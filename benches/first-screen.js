// The first screen beside TensorFlow Playground's: its gzipped size, and the times to a chart and to being ready.
import { median, peerSite } from "./measure.js";

const LINES = [
  { line: "1.6 Mbit/s, 150 ms, CPU ÷ 4", latency: 150, bits: 1.6e6, slowdown: 4 },
  { line: "25 Mbit/s, 20 ms", latency: 20, bits: 25e6, slowdown: 1 },
];

/**
 * Runs in the page. Marks the frame in which each selector first matches something that can be seen.
 * @param {Record<string, string>} marks
 */
function markWhenSeen(marks) {
  for (const [name, selector] of Object.entries(marks)) {
    const isSeen = () => [...document.querySelectorAll(selector)].some((element) => element.checkVisibility());
    const watch = () => (isSeen() ? performance.mark(name) : requestAnimationFrame(watch));
    requestAnimationFrame(watch);
  }
}

/**
 * @param {import("./measure.js").Page} blank
 * @param {string} url
 */
export async function firstScreen(blank, url) {
  const playground = await peerSite("PLAYGROUND");
  const live = "main[data-state=ready] canvas[width]";
  const pages = [{ name: "Holdout", url, marks: { chart: `#poster svg, ${live}`, ready: live } }];
  if (playground)
    pages.push({
      name: "Playground",
      url: playground.url,
      marks: { chart: "#heatmap canvas", ready: "#heatmap canvas" },
    });
  const rows = [];
  for (const { line, latency, bits, slowdown } of LINES) {
    for (const { name, url, marks } of pages) {
      const page = await blank.context().newPage();
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Network.enable");
      await devtools.send("Network.setCacheDisabled", { cacheDisabled: true });
      await devtools.send("Network.setBlockedURLs", { urls: ["https://*", "*google*"] });
      await devtools.send("Network.emulateNetworkConditions", {
        offline: false,
        latency,
        downloadThroughput: bits / 8,
        uploadThroughput: bits / 16,
      });
      await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
      await page.addInitScript(markWhenSeen, marks);
      /** @type {number[][]} */
      const runs = [];
      for (let run = 0; run < 5; run++) {
        await page.goto("about:blank");
        await page.goto(url);
        await page.waitForFunction(() => performance.getEntriesByName("ready").length);
        const timings = () => [
          ...["chart", "ready"].map((mark) => Math.round(performance.getEntriesByName(mark)[0].startTime) / 1000),
          performance.getEntries().reduce((sum, entry) => sum + Number(Reflect.get(entry, "encodedBodySize") ?? 0), 0) /
            1000,
        ];
        runs.push(await page.evaluate(timings));
      }
      const [chart, ready, size] = [0, 1, 2].map((figure) => median(runs.map((run) => run[figure])));
      rows.push({ line, page: name, "chart, s": chart, "ready, s": ready, "gzipped kB": size });
      await page.close();
    }
  }
  playground?.close();
  return rows;
}
