// Answering and marking, where what is typed or stored could be lost or misread.
import {
  answer,
  answerFirst,
  answerTheRest,
  downloadMarks,
  lessonFiles,
  markCodes,
  next,
  openWorkshop,
  pickLesson,
  readCode,
  startAs,
} from "./course.js";
import { expect, expectClose, fixture, test } from "./lab.js";

// Both are from the release at e6d7b34, for the lesson which-model. The second has one answer, and a decomposed name.
const WRAPPED_CODE =
  "H1-P70wLjA1NjUscG9seW5vbWlhbCwwLjA3MzksMC4wMTUzLGZvbGRzfE1hcsOtYSBKb3PDq\nSBGZXJuw6FuZGV6LcWBdWthc2lrIZiq";
const DECOMPOSED_CODE = "H1-P70wLjA1MjYsLCwsfEpvYcyDbyBHb25jzKdhbHZlc6HHeA";
const NAME = "João Gonçalves";

test("a percent sign divides by 100, and a power of ten may be typed", async ({ lab, page }) => {
  await lab.open();
  await pickLesson(lab, lessonFiles(["b=poly:4", "b=poly:4&metric=r2"]));
  for (const [index, [format, verdict]] of [
    [(score) => `${(100 * score).toFixed(2)}%`, /^Right.*You answered .*%/],
    [(score) => `${score}%`, /^Not quite/],
    [(score) => `${(10 * score).toFixed(3)}x10^-1`, /^Right/],
  ].entries()) {
    if (index > 0) await lab.press("Change the name");
    await startAs(lab, `s${index}`);
    await answer(lab, format((await lab.scores("a")).heldout.toFixed(4)));
    await expect(page.locator(".explanation")).toHaveText(verdict);
  }
});

test("the marks and their CSV follow what is pasted, wrapped codes included", async ({ lab }) => {
  await lab.open();
  await openWorkshop(lab);
  const quoted = WRAPPED_CODE.replace(/^/gm, "> ");
  expect(await markCodes(lab, quoted)).toMatchObject([{ seed: "559536416", points: "4", out_of: "5" }]);
  await lab.control("class").fill(`${quoted}\n${DECOMPOSED_CODE}`);
  expect((await downloadMarks(lab)).map((row) => row.points)).toEqual(["4", "1"]);
});

test("a name has one seed in both Unicode forms, typed or in a roster", async ({ lab, page }) => {
  await lab.open();
  await openWorkshop(lab);
  await lab.control("class").fill(`${NAME.toUpperCase()}\n${NAME.normalize("NFD")}`);
  await lab.press("Make keys for these names");
  const rows = await downloadMarks(lab);
  expect(rows.map((row) => row.seed)).toEqual([rows[0].seed, rows[0].seed]);
  for (const link of ["lesson=which-model", "homework=1&n=60"]) {
    await page.goto("about:blank");
    await lab.open(link);
    await startAs(lab, NAME.normalize("NFD"));
    expect((await lab.scores("b")).train, link).toBe(Number(rows[0].training_right));
  }
});

test("answers that were stored under a decomposed name are found again", async ({ lab, page }) => {
  await page.addInitScript((code) => localStorage.setItem("holdout.answers", code), DECOMPOSED_CODE);
  await lab.open("lesson=which-model");
  await startAs(lab, NAME.normalize("NFD"));
  await lab.press("Previous");
  await expect(page.locator(".explanation")).toHaveText(/^Right/);
});

test("files that are opened for teachers replace the lesson that was selected", async ({ lab }) => {
  await lab.open();
  await openWorkshop(lab);
  await lab.choose("workshop", "choose-then-test");
  await pickLesson(lab, lessonFiles());
  await expect(lab.control("workshop")).toHaveValue("own");
  await expect(lab.page.locator("dialog[open]")).toContainText("solved 3 steps");
});

test("a link to an assignment keeps its student, and can be answered", async ({ lab, page }) => {
  const [{ student, train }] = fixture("homework.json");
  await lab.open(`lesson=which-model&student=${student}`);
  expectClose((await lab.scores("b")).train, train);
  await answer(lab, String(train));
  await expect(page.locator(".explanation")).toHaveText(/^Right/);
  await lab.open("lesson=which-model&n=60");
  await expect(lab.control("student")).toBeVisible();
});

test("with storage full, the page warns and keeps the answers for the code", async ({ lab, page }) => {
  await lab.open();
  await pickLesson(lab, lessonFiles());
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await startAs(lab, "Ana");
  await answerFirst(lab);
  await expect(lab.alerts).toContainText("could not store your answers");
  await answerTheRest(lab);
  await expect(page.locator(".grade")).toHaveText("2 of 4 points");
  const code = await readCode(lab);
  await openWorkshop(lab);
  expect(await markCodes(lab, code)).toMatchObject([{ points: "2" }]);
});

test("a change of language keeps a typed name, a typed number and a chosen option", async ({ lab, page }) => {
  await lab.open("lesson=which-model");
  await lab.control("student").fill("Ana");
  await lab.choose("lang", "es");
  await expect(lab.control("student")).toHaveValue("Ana");
  await startAs(lab, "Ana");
  await lab.control("answer").fill("0,05");
  await lab.choose("lang", "pl");
  await expect(lab.control("answer")).toHaveValue("0,05");
  await answer(lab, "0,05");
  await next(lab);
  await page.locator("[name=answer][value=line]").check();
  await lab.choose("lang", "en");
  await expect(page.locator("[name=answer][value=line]")).toBeChecked();
  await lab.press("Answer");
  await expect(page.locator(".explanation")).toContainText("You answered");
});
