// A handed-out package, inside a course platform that behaves as Moodle does.
import {
  answer,
  answerFirst,
  answerTheRest,
  lessonFiles,
  markCodes,
  openWorkshop,
  pickLesson,
  readCode,
  SINGLE_FILE,
  startAs,
  unzip,
} from "./course.js";
import { test as base, expect } from "./lab.js";
import { Platform } from "./platform.js";

const test = base.extend({
  /** A bundled lesson's name, or else the lesson of tests/fixtures/lesson. */
  bundledLesson: ["", { option: true }],
  packageFiles: async ({ lab, page, bundledLesson }, use) => {
    await page.goto(SINGLE_FILE);
    await lab.ready();
    if (!bundledLesson) await pickLesson(lab, lessonFiles());
    await openWorkshop(lab);
    if (bundledLesson) await lab.choose("workshop", bundledLesson);
    await expect(page.locator(".platform-settings")).toContainText(/Maximum grade to 100.*Highest grade/);
    await use(unzip(await lab.download("scorm")));
  },
  platform: async ({ page, packageFiles }, use) => {
    const platform = await Platform.start(page, packageFiles);
    await use(platform);
    platform.site.close();
  },
});

const locateSaved = (student) => student.page.getByText("Saved to the course platform.");

async function answerAll(student) {
  await answerFirst(student);
  await answerTheRest(student);
}

async function reloadFrame(student) {
  await Promise.all([student.page.waitForNavigation(), student.page.evaluate(() => location.reload())]);
  await student.ready();
}

test("the manifest is SCORM 1.2, with the lesson's title as text", async ({ packageFiles, page }) => {
  const manifest = await page.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, "text/xml");
    return [
      ...["schemaversion", "item title"].map((tag) => parsed.querySelector(tag).textContent),
      parsed.querySelector("resource").getAttribute("href"),
    ];
  }, packageFiles["imsmanifest.xml"]);
  expect(manifest).toEqual(["1.2", "Revision & <marks>", "index.html"]);
});

test("the package takes the platform's student, resumes, and reports score, completion and time", async ({
  platform,
}) => {
  let student = await platform.enter();
  await expect(student.control("student")).toBeHidden();
  const scores = await student.scores("a");
  await answerFirst(student);
  await expect(locateSaved(student)).toBeVisible();
  expect([platform.status, platform.values["cmi.core.lesson_location"], platform.grade]).toEqual([
    "incomplete",
    "2",
    25,
  ]);

  const { attempt } = Object.fromEntries(new URLSearchParams(await student.page.evaluate(() => location.hash)));
  for (const identity of ["student=Eva", "student=u-1042&attempt=0"]) {
    await student.page.evaluate((identity) => (location.hash = `lesson=own&step=1&homework=7&${identity}`), identity);
    await student.page.waitForFunction((pair) => location.hash.includes(pair), `student=u-1042&attempt=${attempt}`);
    await expect(student.page.locator(".explanation")).toBeVisible();
    expect([await student.scores("a"), platform.grade]).toEqual([scores, 25]);
  }
  await student.press("Next");
  await reloadFrame(student);
  await expect(student.page.getByText("Step 2 of 3")).toBeVisible();
  student = await platform.enter();
  await expect.poll(() => platform.attempts[0].sessionTimes).toHaveLength(2);
  for (const time of platform.attempts[0].sessionTimes) expect(time).toMatch(/^(?!00:00:00)\d\d:\d\d:\d\d$/);
  await answerTheRest(student);
  await expect(locateSaved(student)).toBeVisible();
  expect([platform.status, platform.grade]).toEqual(["completed", 50]);
  expect(await readCode(student)).toBe(platform.values["cmi.suspend_data"]);
});

test("a finished student who returns sees the recorded grade, and changes nothing", async ({ platform, page }) => {
  await answerAll(await platform.enter());
  const student = await platform.enter();
  await expect.poll(() => platform.attempts[0].sessionTimes).toHaveLength(1);
  const { commitCount } = platform;
  await expect(student.page.locator(".grade")).toHaveText("2 of 4 points");
  await expect(student.page.getByText("has recorded 50% for this attempt")).toBeVisible();
  await expect(student.alerts).toHaveCount(0);
  await page.goBack();
  await platform.enter();
  expect([platform.commitCount, platform.grade]).toEqual([commitCount, 50]);
});

test("each attempt has new data, and its code marks", async ({ platform, lab }) => {
  const [scores, codes] = [[], []];
  for (const isRepeat of [false, true]) {
    if (isRepeat) {
      await lab.page.goto("about:blank");
      await expect.poll(() => platform.attempts[0].sessionTimes).toHaveLength(1);
      platform.addAttempt();
    }
    const student = await platform.enter();
    scores.push(await student.scores("a"));
    await answerAll(student);
    codes.push(await readCode(student));
  }
  expect(scores[1].heldout).not.toBe(scores[0].heldout);
  await lab.open();
  await pickLesson(lab, lessonFiles());
  await openWorkshop(lab);
  const rows = await markCodes(lab, codes.join("\n"));
  expect(rows.map((row) => [row.student, row.points, Number(row.error_right)])).toEqual(
    scores.map(({ heldout }) => ["u-1042", "2", heldout]),
  );
  await lab.open(`lesson=own&student=u-1042&attempt=${rows[1].attempt}`);
  expect(await lab.scores("a")).toEqual(scores[1]);
});

test("an attempt that version 1 of the state began resumes on its own data", async ({ platform, lab }) => {
  // The code of "u-1042" after one right answer, as the release at e6d7b34 stored it.
  platform.addAttempt({
    "cmi.suspend_data": "H1-WyoxNTAuNTMsLHx1LTEwNDKRQ_A",
    "cmi.core.lesson_location": "2",
    "cmi.core.lesson_status": "incomplete",
    "cmi.core.score.raw": "25",
  });
  const student = await platform.enter();
  const scores = await student.scores("a");
  await answerTheRest(student);
  expect(platform.grade).toBe(50);
  await lab.open();
  await pickLesson(lab, lessonFiles());
  await lab.open("lesson=own&homework=7&student=u-1042");
  expect(await lab.scores("a")).toEqual(scores);
});

for (const [title, failure, recover] of [
  ["Try again", "error", (student) => student.page.getByRole("button", { name: "Try again" }).click()],
  ["a reload of the frame", "error", reloadFrame],
  ["the periodic retry", "unreachable", (_, platform) => platform.page.clock.fastForward(15_000)],
]) {
  test(`work that a commit has lost is never called saved, and arrives after ${title}`, async ({ platform, page }) => {
    await page.clock.install();
    const student = await platform.enter();
    await expect(locateSaved(student)).toBeVisible();
    // The page's own retry would otherwise come first on a slow machine.
    if (failure === "error") await page.route("**/imsmanifest.xml", (route) => route.abort());
    platform.failure = failure;
    await answerAll(student);
    await expect(student.alerts).toContainText("did not save your work");
    await expect(locateSaved(student)).toHaveCount(0);
    const code = await readCode(student);
    expect([platform.status, platform.grade]).toEqual(["incomplete", 0]);

    platform.failure = null;
    await recover(student, platform);
    await expect
      .poll(() => [platform.status, platform.grade, platform.values["cmi.suspend_data"]])
      .toEqual(["completed", 50, code]);
  });
}

test("offline, the page warns, and saves once the network returns", async ({ platform, context }) => {
  const student = await platform.enter();
  await expect(locateSaved(student)).toBeVisible();
  await context.setOffline(true);
  await answerFirst(student);
  await expect(student.alerts).toContainText("did not save your work");
  expect(platform.grade).toBe(0);
  await context.setOffline(false);
  await expect(locateSaved(student)).toBeVisible();
  expect(platform.grade).toBe(25);
});

test("answers that never reached the platform come back from the browser", async ({ platform, page }) => {
  let student = await platform.enter();
  await expect(locateSaved(student)).toBeVisible();
  platform.failure = "error";
  await answerFirst(student);
  const stored = { ...platform.values };
  await page.goto("about:blank");
  platform.addAttempt(stored);
  platform.failure = null;
  student = await platform.enter();
  await expect(locateSaved(student)).toBeVisible();
  await expect(student.control("answer")).toHaveCount(0);
  expect(platform.values["cmi.core.score.raw"]).toBe("25");
});

test("a closing page sends unsaved work once more", async ({ platform, page }) => {
  const student = await platform.enter();
  await expect(locateSaved(student)).toBeVisible();
  platform.failure = "error";
  await answerFirst(student);
  await expect(student.alerts).toContainText("did not save your work");
  platform.failure = null;
  await page.goto("about:blank");
  // Beacons arrive in any order, so the perturbed score may be the last.
  await expect.poll(() => platform.grade).toBeCloseTo(25, 4);
});

test("the final commit repairs a score whose request was lost unnoticed", async ({ platform }) => {
  const student = await platform.enter();
  await expect(locateSaved(student)).toBeVisible();
  platform.failure = "lossy";
  await answerFirst(student);
  platform.failure = null;
  await answerTheRest(student, { isLastRight: false });
  expect([platform.status, platform.grade]).toEqual(["completed", 25]);
});

test("a preview has data of its own, and writes nothing", async ({ platform, page }) => {
  const graded = await platform.enter();
  const gradedScores = await graded.scores("a");
  await answer(graded, "1");
  const student = await platform.enter("browse");
  await expect.poll(() => platform.attempts[0].sessionTimes).toHaveLength(1);
  const [{ commitCount }, stored] = [platform, await page.evaluate(() => localStorage["holdout.answers"])];
  await expect(student.alerts).toContainText("records no grade");
  expect(await student.scores("a")).not.toEqual(gradedScores);
  await answerAll(student);
  await platform.enter("browse");
  expect([platform.commitCount, platform.grade]).toEqual([commitCount, 0]);
  expect(await page.evaluate(() => localStorage["holdout.answers"])).toBe(stored);
});

test("without a platform, the page says so, asks for a name and gives a code", async ({ platform, lab, page }) => {
  await page.goto(platform.site.url);
  await expect(lab.alerts).toContainText("No course platform answered");
  await startAs(lab, "Ana");
  await answerAll(lab);
  expect(await readCode(lab)).toMatch(/^H1-/);
  await expect(locateSaved(lab)).toHaveCount(0);
});

test.describe("a package of a lesson without points", () => {
  test.use({ bundledLesson: "lower-error" });

  test("scores 100 once it is finished, and lists no copy of itself", async ({ platform }) => {
    const student = await platform.enter();
    while (await student.control("guess").count()) {
      expect([platform.status, platform.grade]).toEqual(["incomplete", null]);
      await student.control("guess").first().click();
      await student.ready();
      if (await student.page.locator("[data-action=show-me]").count()) await student.press("Show me");
      await student.page.locator("[data-action=next-step]").click();
      await student.ready();
    }
    await expect.poll(() => [platform.status, platform.grade]).toEqual(["completed", 100]);
    await student.page.locator("[data-action=lessons]").click();
    await expect(student.page.locator("[name=lesson][value=hold-back] .caption")).not.toBeEmpty();
    await expect(student.page.locator("[name=lesson][value=lower-error]")).toBeHidden();
  });
});

test.describe("a package of a bundled assignment", () => {
  test.use({ bundledLesson: "which-model" });

  test("offers no ungraded copy, and leads back from any other lesson", async ({ platform }) => {
    const student = await platform.enter();
    const scores = await student.scores("b");
    await pickLesson(student, lessonFiles());
    await expect(student.alerts).toContainText("cannot open another lesson's files");
    await student.page.locator("[data-action=lessons]").click();
    await student.ready();
    await expect(student.page.locator("[name=lesson][value=which-model]")).toHaveCount(0);
    await student.page.locator("[name=lesson][value=hold-back]").click();
    await expect(student.page.getByText("does not count in the course platform")).toBeVisible();
    await student.press("Return to your assignment");
    await expect(locateSaved(student)).toBeVisible();
    expect(await student.scores("b")).toEqual(scores);
  });
});
