// Saves the exported scripts, and runs them in Python.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "./lab.js";

/** Runs each directory's script in one Python, since importing scikit-learn takes longer than any of them. */
function runScripts(python, directories) {
  const runner = `import os, runpy, sys
for directory in sys.argv[1:]:
    os.chdir(directory); runpy.run_path("holdout.py"); print("====")`;
  // On so few rows, more threads only wait for each other.
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const output = execFileSync(python, ["-W", "ignore", "-c", runner, ...directories], { encoding: "utf8", env });
  const parseLines = (text) =>
    text
      .trim()
      .split("\n")
      .map((line) => line.split(" "));
  return output.split("====").slice(0, -1).map(parseLines);
}

/** What each script prints. With OLDEST_PYTHON, the oldest supported scikit-learn must print the same. */
export function collectOutputs(directories) {
  const outputs = runScripts("python3", directories);
  if (!process.env.OLDEST_PYTHON) return outputs;
  for (const [index, lines] of runScripts(process.env.OLDEST_PYTHON, directories).entries()) {
    const newest = outputs[index];
    const listNames = (lines) => lines.map((words) => words.slice(0, -1).join(" "));
    expect(listNames(lines), directories[index]).toEqual(listNames(newest));
    for (const [line, words] of lines.entries()) {
      const [found, expected] = [words, newest[line]].map((words) => Number(words.at(-1)));
      // Each is rounded to six digits.
      const tolerance = 1.1e-5 * Math.abs(expected) + 1e-15;
      expect(Math.abs(found - expected), `${directories[index]}: ${words}`).toBeLessThanOrEqual(tolerance);
    }
  }
  return outputs;
}

/** Saves the script and the CSV of what is on screen. */
export async function saveExports(lab, directory) {
  await lab.page.locator("[data-action=export]").click();
  await lab.ready();
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "holdout.py"), await lab.page.locator("[data-export=python]").textContent());
  if (await lab.control("y").count()) writeFileSync(join(directory, "holdout.csv"), await lab.download("csv"));
  await lab.press("Close");
  return directory;
}
