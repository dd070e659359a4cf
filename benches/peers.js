// The release build's statistics beside NumPy, scikit-learn and a JavaScript library, on the same work.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { serve } from "../end2end/server.js";
import { median } from "./measure.js";

/** @typedef {{ ms: number, errors: number[] }} Timing */
/** @typedef {{ x: number[], y: number[], rounds: number[][][], degrees: number[] }} Given */
/** @typedef {{ name: string, link: string, peers: Record<string, Timing>, given?: Given, tolerance?: number }} Case */

/** The JavaScript library solves normal equations, which lose their digits past this degree. */
const SOUND_DEGREES = 6;

/**
 * Runs in the page. The library is handed its splits, which the others have to make.
 * @param {Given} given
 */
function withLibrary({ x, y, rounds, degrees }) {
  const { PolynomialRegression } = Reflect.get(window, "peer");
  const start = performance.now();
  const errors = degrees.map((degree) => {
    const misses = rounds.flatMap(([train, held]) => {
      const fit = new PolynomialRegression(
        train.map((row) => x[row]),
        train.map((row) => y[row]),
        degree,
      );
      return held.map((row) => (fit.predict(x[row]) - y[row]) ** 2);
    });
    return misses.reduce((sum, miss) => sum + miss) / misses.length;
  });
  return { ms: performance.now() - start, errors };
}

/**
 * Runs in the page of benches/statistics.
 * @param {{ link: string, table: string, runs: number }} work
 */
function withHoldout({ link, table, runs }) {
  const [ms, ...errors] = Reflect.get(window, "wasmBindings").time_candidates(
    link,
    new TextEncoder().encode(table),
    runs,
  );
  return { ms, errors };
}

/** @param {() => Promise<Timing>} once */
async function typical(once) {
  const timings = [];
  for (let run = 0; run < 9; run++) timings.push(await once());
  return { ms: median(timings.map(({ ms }) => ms)), errors: timings[0].errors };
}

/**
 * @param {import("./measure.js").Page} page
 */
export async function peers(page) {
  const env = { ...process.env, PYTHONPATH: "tests/fixtures", OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  /** @type {Case[]} */
  const cases = JSON.parse(execFileSync("python3", ["benches/peers.py"], { env, encoding: "utf8", maxBuffer: 1e8 }));
  const library = buildSync({
    entryPoints: ["ml-regression-polynomial"],
    bundle: true,
    globalName: "peer",
    write: false,
  });
  const site = await serve({ folder: "target/benchmark" });
  await page.goto(site.url);
  await page.waitForFunction(() => "wasmBindings" in window);
  site.close();
  await page.addScriptTag({ content: library.outputFiles[0].text });

  const rows = [];
  for (const { name, link, peers, given, tolerance = 1e-5 } of cases) {
    const table = readFileSync(`assets/samples/${link.includes("diabetes") ? "diabetes" : "penguins"}.csv`, "utf8");
    const ours = await typical(() =>
      page.evaluate(withHoldout, { link, table, runs: peers["scikit-learn"].ms < 100 || given ? 100 : 1 }),
    );
    if (given) peers.JavaScript = await typical(() => page.evaluate(withLibrary, given));
    for (const [peer, { ms, errors }] of Object.entries(peers)) {
      for (const [index, error] of errors.slice(0, peer === "JavaScript" ? SOUND_DEGREES : undefined).entries()) {
        const allowed = given || error > 1 ? tolerance * error : 0.02;
        if (!(Math.abs(error - ours.errors[index]) <= allowed))
          throw new Error(`${name}: ${peer} gives ${error}, and Holdout ${ours.errors[index]}`);
      }
      const [own, theirs, ratio] = [ours.ms, ms, ms / ours.ms].map((value) => Number(value.toPrecision(3)));
      rows.push({ work: name, peer, "Holdout, ms": own, "peer, ms": theirs, "times as fast": ratio });
    }
  }
  return rows;
}
