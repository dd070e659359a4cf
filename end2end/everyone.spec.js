import { expect, test } from "./lab.js";
import { LANGUAGES, SCREENS } from "./screens.js";

// Contrast depends on the theme and names on the language, so the themes take turns.
for (const [index, lang] of LANGUAGES.entries()) {
  const colorScheme = ["light", "dark"][index % 2];
  test(`axe finds nothing in the ${colorScheme} theme, in ${lang}`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    for (const link of SCREENS) {
      await lab.open(`${link}&table=1&equation=1&lang=${lang}`);
      await lab.expectAccessible();
    }
    for (const fold of [".more .fold", ".strategies details", ".tools .menu"]) {
      await page.locator(`${fold} > summary`).click();
    }
    await lab.expectAccessible();
    for (const dialog of ["lessons", "share"]) {
      await page.locator(`[data-action=${dialog}]`).click();
      await lab.ready();
      await lab.expectAccessible();
      await page.keyboard.press("Escape");
    }
  });
}

test("the language changes in place, with its own decimal mark, and the data stays", async ({ lab, page }) => {
  await lab.open();
  await lab.control("lang").selectOption("es");
  await expect(page.locator("[data-panel=b] [data-score=heldout]")).toHaveText("0,1220");
  await expect(lab.control("lang")).toBeFocused();
  await lab.pick("marks.csv", "x,y\n0,0\n1,2\n2,2\n3,4\n");
  const scores = await lab.scores("a");
  await page.route("**/locales/pl.toml", (route) => route.abort());
  await lab.control("lang").selectOption("pl");
  await page.locator(".view > .alert button").waitFor();
  await page.unroute("**/locales/pl.toml");
  await page.locator(".view > .alert button").click();
  await expect(page.locator("html")).toHaveAttribute("lang", "pl");
  expect(await lab.scores("a")).toEqual(scores);
});

test("at 200% zoom and in forced colours, everything is still there", async ({ lab, page }) => {
  await page.setViewportSize({ width: 683, height: 384 });
  await page.emulateMedia({ forcedColors: "active" });
  await lab.open();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(683);
  await lab.press("Split");
  await lab.choose("split", "kfold");
  await expect(page.getByRole("button", { name: "Split", exact: true })).toHaveCSS("outline-style", "solid");
  await lab.expectAccessible();
  await page.setViewportSize({ width: 1366, height: 768 });
  await expect(page.locator("label:has([name=split]:checked)")).toHaveCSS("outline-style", "solid");
});

test("the link's theme wins over the system's, charts included", async ({ lab, page }) => {
  await lab.open();
  const light = await lab.picture();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(async () => (await lab.picture()) === light).toBe(false);
  await lab.open("theme=light");
  expect((await lab.picture()) === light).toBe(true);
});

for (const width of [1366, 1024]) {
  test(`controls, charts and scores fit one screen at ${width}×768`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height: 768 });
    for (const link of ["", "split=threeway", "split=subsample", "split=kfold&seal=1"]) {
      await lab.open(link);
      for (const part of ["[data-panel=b]", "[data-answer]", "[data-action=reshuffle]"]) {
        await expect(page.locator(part), `${link} ${part}`).toBeInViewport({ ratio: 0.99 });
      }
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 3 });

  for (const lang of LANGUAGES) {
    test(`nothing scrolls sideways, in ${lang}`, async ({ lab, page }) => {
      for (const link of SCREENS) {
        await lab.open(`${link}&table=1&equation=1&lang=${lang}`);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), link).toBe(360);
        // The view clips whatever is too wide for it, so the page's width alone would not tell.
        expect(await page.locator(".view").evaluate((view) => view.scrollWidth), link).toBe(360);
      }
    });
  }

  test("the charts stay in sight of every slider, and answer a tap", async ({ lab, page }) => {
    await lab.open();
    const { x, y } = await lab.visit("train");
    await page.keyboard.press("Escape");
    await expect(page.locator(".visitor .tip")).toHaveCount(0);
    await page.touchscreen.tap(x, y);
    await expect(page.locator(".visitor .tip")).toContainText("Row");
    for (const [name, key] of Object.entries({ Data: "noise", Split: "test", Models: "b" })) {
      await page.getByRole("button", { name, exact: true }).tap();
      await lab.control(key).tap();
      await expect(page.locator(".compare canvas")).toBeInViewport({ ratio: 0.99 });
    }
    await expect.poll(() => Object.keys(lab.link()).sort()).toEqual(["b", "noise", "test"]);
  });
});

test("a result is announced once the slider rests", async ({ lab, page }) => {
  await lab.open();
  await lab.control("b").press("End");
  await expect(page.locator(".answer .spoken")).toContainText("Only the line can be fitted");
});
