import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  answer,
  answerFirst,
  answerTheRest,
  lessonFiles,
  next,
  openWorkshop,
  pickLesson,
  SINGLE_FILE,
  shown,
  startAs,
  unzip,
} from "./course.js";
import { expect, expectClose, fixture, Lab, test } from "./lab.js";
import { LANGUAGES } from "./screens.js";

test("with holdout.html alone, a lesson goes from text files to a page for students and a marked class list", async ({
  lab,
  page,
  browser,
}, info) => {
  await page.goto(SINGLE_FILE);
  await lab.ready();
  await pickLesson(lab, lessonFiles());
  await expect(page.getByText("found no mistake")).toBeVisible();
  await openWorkshop(lab);
  await lab.expectAccessible();
  writeFileSync(info.outputPath("homework.html"), await lab.download("page"));

  const student = new Lab(await browser.newPage({ locale: "es-ES", offline: true }));
  await student.page.goto(pathToFileURL(info.outputPath("homework.html")).href);
  await startAs(student, "=Łucja, Pérez");
  await answerFirst(student);
  await student.page.reload();
  await student.ready();
  await answerTheRest(student);
  await expect(student.page.locator(".grade")).toHaveText("2 de 4 puntos");
  const code = await student.page.locator("[data-export=code]").innerText();
  expect(code.length).toBeLessThan(70);

  await lab.control("class").fill(`${code}\n${code.slice(0, -2)}`);
  await lab.press("Mark these codes");
  await expect(page.locator("dialog[open] .faults")).toContainText(/Line 2.*damaged/);
  expect(String(await lab.download("marks")).split("\n")[1]).toMatch(/^"'=Łucja, Pérez",\d+,2,4,/);
  await lab.expectAccessible();
});

test("an exercise hides the page's answer, waits for its task, and takes one attempt", async ({ lab, page }) => {
  await lab.open();
  await pickLesson(lab, lessonFiles());
  await startAs(lab, "Ana");
  await expect(lab.headline).toHaveCount(0);
  await expect(page.locator(".ask :is(em, code, li, a)")).toHaveText([
    "test",
    "MSE",
    /See/,
    "the notes",
    /and not this/,
  ]);
  await expect(page.locator(".ask")).toContainText("<img src=x");
  await lab.expectAccessible();
  await answer(lab, "lots");
  await expect(lab.alerts).toContainText("not a number");
  await answer(lab, "1");
  const verdict = `Not quite. You answered 1, and the answer is ${await shown(lab, "a")}.`;
  await expect(page.locator(".explanation")).toContainText(verdict);
  await expect(page.locator(".explanation")).toBeFocused();
  await expect(lab.headline).toBeVisible();
  await next(lab);
  await answer(lab, "line");
  await expect(lab.alerts).toContainText("Do the task first");
  await page.goBack();
  await page.reload();
  await expect(page.locator(".explanation")).toContainText(verdict);
  await expect(lab.control("answer")).toHaveCount(0);
  await lab.press("Change the name");
  await startAs(lab, "Eva");
  await expect(lab.control("answer")).toBeVisible();
});

test("a table is found under the name that macOS gives it, and an answer may use the other marks", async ({
  lab,
  page,
}) => {
  const [steps, words, table] = lessonFiles([/revision\.csv/g, "revisión.csv"]);
  await lab.open();
  await pickLesson(lab, [steps, words, { ...table, name: "revisión.csv".normalize("NFD") }]);
  await expect(page.getByText("found no mistake")).toBeVisible();
  await startAs(lab, "Ana");
  await answer(lab, "2.361,02");
  await expect(page.locator(".explanation")).toContainText(/You answered 2,?361\.02/);
});

test("the checker names mistakes, nothing faulty is handed out, and one mended file is enough", async ({
  lab,
  page,
}) => {
  await lab.open();
  await pickLesson(lab, lessonFiles(["split = kfold", "nois >= 0.5"], ["[step.passes]", "[step.pass]"]));
  await expect(page.locator(".faults li")).toHaveText([/steps.toml, step 2.*“nois”/, /en.toml, step 3/]);
  await pickLesson(lab, lessonFiles(["b=knn:5", "b=knn:4"]).slice(0, 2));
  await expect(page.locator(".faults")).toContainText("“revision.csv” is not among the lesson's files");
  await pickLesson(lab, lessonFiles().slice(2));
  await expect(page.locator(".faults li")).toHaveText([/step 3.*misses the goal/]);
  await openWorkshop(lab);
  await expect(page.locator("[data-action^=download]")).toHaveText(["Download its files"]);
  await lab.press("Close");
  await pickLesson(lab, [{ name: "lesson.zip", mimeType: "application/zip", buffer: Buffer.from("PK") }]);
  await expect(lab.alerts.first()).toContainText("zip file is damaged");
});

test("a bundled lesson downloads, takes a step from Share, and plays when its zip is dropped", async ({
  lab,
  page,
}) => {
  await lab.open("data=sine&n=45&split=kfold");
  await lab.press("Share");
  await lab.unfold("Use as a lesson's step");
  const [step, words] = await page.locator("[data-export^=step]").allInnerTexts();
  await lab.press("Close");
  await openWorkshop(lab);
  await lab.choose("workshop", "hold-back");
  const archive = await lab.download("lesson");
  await lab.press("Close");
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "mine.zip"));
      return transfer;
    },
    [...archive],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByText("solved 5 steps, and found no mistake")).toBeVisible();
  await expect(lab.control("guess").first()).toBeVisible();
  const files = unzip(archive);
  expect(Object.keys(files)).toEqual(["steps.toml", "en.toml", "es.toml", "pl.toml"]);
  const longer = Object.entries({ "steps.toml": step, "en.toml": words });
  await pickLesson(
    lab,
    longer.map(([name, more]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(`${files[name]}\n${more}`) })),
  );
  await expect(page.getByText("solved 6 steps, and found no mistake")).toBeVisible();
});

test("a hosted lesson with English words alone plays in Spanish, and a link to absent files asks for them", async ({
  lab,
  page,
}) => {
  await page.route(/hold-back\/(es|pl).toml/, (route) => route.fulfill({ status: 404 }));
  await lab.open("lesson=hold-back&lang=es");
  await expect(lab.control("guess").first()).toBeVisible();
  await expect(page.locator(".lesson")).toHaveAttribute("lang", "en");
  await lab.open("lesson=own&lang=en");
  await expect(page.locator(".lesson")).toContainText("files that this tab does not have");
});

test("a roster of 200 gets scikit-learn's answers", async ({ lab }) => {
  await lab.open();
  await openWorkshop(lab);
  await lab.control("class").fill(Array.from({ length: 200 }, (_, number) => `S${number}`).join("\n"));
  await lab.press("Make keys for these names");
  const lines = String(await lab.download("marks"))
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  expect(lines).toHaveLength(200);
  for (const [index, { seed, train, winner }] of fixture("homework.json").entries()) {
    expect([Number(lines[index][1]), lines[index][3]]).toEqual([seed, winner]);
    expectClose(Number(lines[index][2]), train);
  }
});

for (const [index, lang] of LANGUAGES.entries()) {
  const lesson = ["which-model", "choose-then-test"][index % 2];
  test(`${lesson} can be done on a phone, in ${lang}`, async ({ lab, page }) => {
    await page.setViewportSize({ width: 390, height: 720 });
    await lab.open(`lesson=${lesson}&lang=${lang}`);
    await startAs(lab, "Ana");
    while (await page.locator(".exercise").count()) {
      const setUp = page.locator("[data-action=show-me]");
      if (await setUp.isVisible()) await setUp.click();
      await lab.ready();
      const option = page.locator("[name=answer][type=radio]").last();
      await answer(lab, (await option.count()) ? await option.getAttribute("value") : "0,1");
      await expect(page.locator(".explanation")).not.toContainText(/[{}*<]/);
      await next(lab);
    }
    await expect(page.locator("[data-export=code]")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await lab.expectAccessible();
  });
}
