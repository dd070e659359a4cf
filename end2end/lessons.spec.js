import { readFileSync } from "node:fs";
import { expect, test } from "./lab.js";
import { LANGUAGES } from "./screens.js";

const LESSONS = readFileSync(new URL("../assets/lessons/index.txt", import.meta.url), "utf8").match(/\S+/g);

// The native tests check every claim, and every language's files. Here the languages take turns.
for (const [index, lesson] of LESSONS.entries()) {
  const lang = LANGUAGES[index % LANGUAGES.length];
  test(`${lesson} can be finished by keyboard, in ${lang}`, async ({ lab }) => {
    await lab.open(`lesson=${lesson}&lang=${lang}`);
    await expect(lab.page.locator(".lesson-foot")).toBeVisible();
    const links = await lab.playLesson((step) => (step + index) % 2);
    await expect(lab.page.locator(".recap li").first()).toBeVisible();
    // A step starts the same way whether it is reached by Next or by its link.
    for (const [before, link] of links.entries()) {
      await lab.open(`lesson=${lesson}&lang=${lang}${before ? `&step=${before + 1}` : ""}`);
      await expect.poll(() => lab.link()).toEqual(link);
    }
  });
}

test("a step waits for a guess, shows only its own controls, and follows the real state", async ({ lab, page }) => {
  await lab.open("lesson=leakage&step=1");
  await expect(page.locator("main input:not([type=file])")).toHaveCount(0);
  await lab.expectAccessible();
  await lab.control("guess").first().click();
  await expect(page.locator("main input:not([type=file])")).toHaveCount(1);
  await expect(page.locator(".explanation")).toHaveCount(0);
  await lab.control("useless").fill("22");
  await expect(page.locator(".explanation")).toContainText(
    await page.locator("[data-panel=a] [data-score=train]").innerText(),
  );
  await lab.expectAccessible();
  const explanation = await page.locator(".explanation").innerText();
  await page.reload();
  await expect(page.locator(".explanation")).toHaveText(explanation, { useInnerText: true });
  await lab.control("useless").fill("1");
  await expect(page.locator(".explanation")).toHaveCount(0);
  await lab.press("Leave the lesson");
  await expect(lab.control("noise")).toBeVisible();
});

test("a lesson that fails to load gives a message and a way on", async ({ lab, page }) => {
  await page.route("**/steps.toml", (route) => route.abort());
  await lab.open("lesson=hold-back");
  await expect(lab.alerts).toContainText("could not be loaded");
  await page.unroute("**/steps.toml");
  await lab.press("Try again");
  await expect(lab.control("guess").first()).toBeVisible();
  await page.route("**/steps.toml", (route) => route.fulfill({ body: "[[step]]\ngaol = []" }));
  await lab.open("lesson=contest");
  await expect(lab.alerts).toContainText("steps.toml, line 2");
});

for (const [lang, locale] of Object.entries({ en: "en-GB", es: "es-MX", pl: "pl-PL" })) {
  test.describe(`on a phone set to ${locale}`, () => {
    test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, locale });

    test("lesson 1 is found, finished by touch, and remembered", async ({ lab, page }) => {
      await lab.open();
      await expect(page.locator("html")).toHaveAttribute("lang", lang);
      await expect(page.locator("[data-action=lessons]")).toBeInViewport();
      await page.locator("[data-action=lessons]").tap();
      await lab.page.locator("button[name=lesson]").first().tap();
      do {
        await expect(page.locator(".lesson-foot")).toBeVisible();
        if (await lab.control("guess").count()) await lab.control("guess").last().tap();
        await lab.ready();
        if (await page.locator("[data-action=show-me]").count()) await page.locator("[data-action=show-me]").tap();
        await page.locator("[data-action=next-step]").tap();
        await lab.ready();
      } while (await page.locator(".lesson-foot").count());
      await lab.open();
      await page.reload();
      await page.locator("[data-action=lessons]").tap();
      await expect(lab.page.locator("button[name=lesson]").first()).toContainText("✓");
    });
  });
}
