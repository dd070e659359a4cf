// What the tests of own lessons share.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST } from "./server.js";

export const SINGLE_FILE = pathToFileURL(join(DIST, "holdout.html")).href;

/** The lesson of tests/fixtures/lesson, with each of `changes` made to its steps. */
export const lessonFiles = (...changes) =>
  ["steps.toml", "en.toml", "revision.csv"].map((name) => {
    const text = readFileSync(new URL(`../tests/fixtures/lesson/${name}`, import.meta.url), "utf8");
    const changed = changes.reduce((text, [from, to]) => text.replace(from, to), text);
    return { name, mimeType: "text/plain", buffer: Buffer.from(changed) };
  });

export async function pickLesson(lab, files) {
  await lab.page.locator("input[type=file][name=lesson]").setInputFiles(files);
  await lab.ready();
}

export async function openWorkshop(lab) {
  await lab.page.locator("[data-action=lessons]").click();
  await lab.unfold("For teachers");
}

/** An archive's files as texts, by Python's reader and not by ours. */
export function unzip(archive) {
  const script = `import io, json, sys, zipfile
archive = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))
print(json.dumps({name: archive.read(name).decode() for name in archive.namelist()}))`;
  return JSON.parse(execFileSync("python3", ["-c", script], { input: archive, maxBuffer: 1e8 }));
}

export async function startAs(lab, name) {
  await lab.control("student").fill(name);
  await lab.control("student").press("Enter");
  await lab.ready();
}

export const readCode = (lab) => lab.page.locator("[data-export=code]").innerText();

/** The rows of the CSV of marks, by column name. No cell may hold a comma. */
export async function downloadMarks(lab) {
  const lines = String(await lab.download("marks"))
    .trim()
    .split("\n");
  const [names, ...rows] = lines.map((line) => line.replaceAll('"', "").split(","));
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

export async function markCodes(lab, text) {
  await lab.control("class").fill(text);
  await lab.press("Mark these codes");
  return downloadMarks(lab);
}

export async function answer(lab, text) {
  const option = lab.page.locator(`[name=answer][value="${text}"]`);
  if (await option.count()) await option.check();
  else await lab.control("answer").fill(text);
  await lab.page.locator("[data-action=answer]").click();
  await lab.ready();
}

export const shown = (lab, side) => lab.page.locator(`[data-panel=${side}] [data-score=heldout]`).innerText();

export async function next(lab) {
  await lab.page.locator("[data-action=next-step]").click();
  await lab.ready();
}

/** Gets the lesson's first question right. */
export async function answerFirst(lab) {
  await lab.ready();
  await answer(lab, await shown(lab, "a"));
  await next(lab);
}

/** Gets the second wrong and the third right, which with the first makes two points of four. */
export async function answerTheRest(lab, { isLastRight = true } = {}) {
  await lab.choose("split", "kfold");
  await answer(lab, (await lab.scores("a")).heldout < (await lab.scores("b")).heldout ? "curve" : "line");
  await next(lab);
  await lab.control("b").focus();
  for (let presses = 0; presses < 4; presses++) await lab.control("b").press("ArrowRight");
  await lab.ready();
  await answer(lab, isLastRight ? await shown(lab, "b") : "-1");
  await next(lab);
}
