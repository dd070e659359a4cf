// The main job on a phone, without scrolling.
import { readFileSync } from "node:fs";
import { expect, test } from "./lab.js";
import { LANGUAGES } from "./screens.js";

const LESSONS = readFileSync(new URL("../assets/lessons/index.txt", import.meta.url), "utf8").match(/\S+/g);
const CHART = ".screen :is(canvas, .board tbody tr) >> nth=0";

test.use({ hasTouch: true, isMobile: true });

async function expectInSight(page, selectors, context) {
  for (const selector of selectors) {
    await expect(page.locator(selector), `${context} ${selector}`).toBeInViewport({ ratio: 0.97 });
  }
}

/** Runs in the page, and gives the elements whose text does not fit them. */
const cut = (all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.outerHTML);

for (const lang of LANGUAGES) {
  test(`at 390×720 the answer, the chart, the scores and the dock are in sight, in ${lang}`, async ({ lab, page }) => {
    await page.setViewportSize({ width: 390, height: 720 });
    for (const [link, evidence] of Object.entries({
      "": "[data-panel=b] [data-score=true]",
      "split=kfold&round=1": "[data-panel=b] [data-score=heldout]",
      "data=patients&n=400": ".compare .segments b >> nth=1",
      "view=curves": ".editor >> nth=0",
      "view=luck": "[data-panel=b] [data-score=wins]",
      "view=select": "[name=choice]",
      "view=leaks": "[data-score=true]",
      "view=contest": "[name=entries]",
    })) {
      await lab.open(`${link}&lang=${lang}`);
      await expectInSight(page, ["[data-answer]", CHART, evidence, ".controls"], link);
      expect((await page.locator(CHART).boundingBox()).height, link).toBeGreaterThan(120);
    }
  });
}

for (const [width, height] of [
  [360, 640],
  [720, 360],
]) {
  test(`at ${width}×${height} each slider moves with the answer and the chart in sight`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.open();
    for (const [group, key] of Object.entries({ Data: "noise", Split: "test", Models: "b" })) {
      await page.getByRole("button", { name: group, exact: true }).tap();
      await lab.control(key).tap();
      await expectInSight(page, [".headline", CHART, `[name=${key}]`], key);
    }
    expect(Object.keys(lab.link())).toEqual(["noise", "b", "test"]);
  });
}

test("at 360×640 the answer gives an entry's place, and a closed board cuts no score", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await lab.open("view=contest&entries=poly:9,poly:3");
  const [place, , , score] = await page.locator(".board tr", { hasText: "entry 2" }).locator("> *").allInnerTexts();
  await expect(page.locator("[data-answer]")).toContainText(
    `entry 2 has the public MSE ${score.split(/\s/)[0]}, for rank ${place} of 6`,
  );
  for (const link of ["data=patients&n=200&lang=pl", "noise=0&entries=poly:15"]) {
    await lab.open(`view=contest&closed=1&${link}`);
    expect(await page.locator(".board :is(table, td)").evaluateAll(cut), link).toEqual([]);
    await expectInSight(page, [".board thead th:last-child"], link);
  }
});

test("at 360×640 no slider's name or value is cut, in any language", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const lang of LANGUAGES) {
    for (const link of ["data=patients&n=10000", "view=contest&closed=1", "view=contest&b=forest:5"]) {
      await lab.open(`${link}&lang=${lang}`);
      const texts = page.locator(".controls .slider > :is(label, b, .typed):visible");
      await expect(texts).toHaveCount(6);
      expect(await texts.evaluateAll(cut), `${link} ${lang}`).toEqual([]);
    }
  }
});

for (const [index, lesson] of LESSONS.entries()) {
  const lang = LANGUAGES[(index + 1) % LANGUAGES.length];
  test(`${lesson} keeps its task, control and chart in sight, and the control still, in ${lang}`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width: 390, height: 720 });
    await lab.open(`lesson=${lesson}&lang=${lang}`);
    await expect(page.locator(".lesson-foot")).toBeVisible();
    for (let step = 1; await page.locator(".lesson-foot").count(); step++) {
      if (await lab.control("guess").count()) await lab.control("guess").first().tap();
      await lab.ready();
      const control = page.locator(".tried :is(input, select, button):visible").first();
      const foot = () => page.locator(".tried").evaluate((tried) => tried.getBoundingClientRect().bottom);
      if (await page.locator("[data-action=show-me]").count()) {
        await expectInSight(page, [".task", CHART], `step ${step}`);
        const before = (await control.count()) ? await foot() : null;
        await page.locator("[data-action=show-me]").tap();
        await expect(page.locator(".explanation")).toBeVisible();
        // A step may end what its control sets, as closing the contest does.
        if (before !== null && (await control.count())) {
          await expect(control).toBeInViewport();
          expect(await foot(), `step ${step}`).toBeCloseTo(before, 0);
        }
      }
      await page.locator("[data-action=next-step]").tap();
      await lab.ready();
    }
  });
}

for (const lang of LANGUAGES) {
  test(`at 360×640 no question, explanation or recap is cut off, in ${lang}`, async ({ lab, page }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    const expectWhole = async (context) => {
      const overflow = await page.locator(".lesson").evaluate((lesson) => lesson.scrollHeight - lesson.clientHeight);
      expect.soft(overflow, context).toBeLessThanOrEqual(1);
      await expect(page.locator(".lesson"), context).toBeInViewport({ ratio: 0.99 });
    };
    for (const lesson of LESSONS) {
      await lab.open(`lesson=${lesson}&lang=${lang}`);
      await expect(page.locator(".lesson-foot")).toBeVisible();
      for (let step = 1; await page.locator(".lesson-foot").count(); step++) {
        await expectWhole(`${lesson} ${step}, question`);
        if (await lab.control("guess").count()) await lab.control("guess").last().tap();
        await lab.ready();
        if (await page.locator("[data-action=show-me]").count()) await page.locator("[data-action=show-me]").tap();
        await expect(page.locator(".explanation")).toBeVisible();
        await expectWhole(`${lesson} ${step}, explanation`);
        if (!(await page.locator(".inside, .detection").count()))
          for (const score of await page.locator(".score data:visible").all())
            await expect(score, `${lesson} ${step}`).toBeInViewport({ ratio: 0.9 });
        await page.locator("[data-action=next-step]").tap();
        await lab.ready();
      }
      await expectWhole(`${lesson}, recap`);
    }
  });
}
