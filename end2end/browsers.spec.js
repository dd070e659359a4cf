import puppeteer from "puppeteer-core";
import { acceptLongWork, expect, expectClose, test } from "./lab.js";
import { launchWebKit } from "./webkit.js";

const LINKS = [
  "",
  "split=loo&n=300&data=sine&lang=pl",
  "view=curves&split=kfold",
  "view=luck",
  "view=select&open=1",
  "data=patients&n=300&a=forest:20&b=net:8&split=kfold",
  "view=leaks&leak=features",
  "view=contest&closed=1",
  "data=penguins&y=species",
  "lesson=hold-back",
  "lesson=which-model&homework=1&student=Ana&step=3",
  "data=walk&n=120&split=forward&b=tuned:knn&useless=5",
  "data=patients&n=300&visits=3&group=person&split=kfold&metric=auc",
];
const hooks = () => [...document.querySelectorAll("data[data-score]")].map((data) => Number(data.value));

async function launchFirefox(viewport) {
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: 0 });
  const page = await firefox.newPage();
  page.setDefaultTimeout(0);
  // Its default window is narrow enough to get the phone's layout.
  await page.setViewport(viewport);
  return Object.assign(page, { close: () => firefox.close() });
}

for (const [name, launch] of Object.entries({ Firefox: launchFirefox, WebKit: launchWebKit })) {
  test(`${name} shows the same numbers on the main paths, in the site and in the single file`, async ({
    lab,
    page,
  }) => {
    test.skip(!process.env.ALL_CHECKS, "ALL_CHECKS is not set");
    const [other, faults] = [await launch(page.viewportSize()), []];
    try {
      other.on?.("pageerror", (error) => faults.push(error.message));
      const expectSame = async (step) => {
        await lab.ready();
        await other.evaluate(acceptLongWork);
        await other.waitForSelector("main[data-state=ready] canvas[width]");
        const [expected, found] = [await page.evaluate(hooks), await other.evaluate(hooks)];
        expect(found.length, step).toBe(expected.length);
        for (const [index, value] of found.entries()) expectClose(value, expected[index], step);
      };
      for (const path of [...LINKS.map((link) => `#${link}`), "holdout.html#data=nile"]) {
        for (const each of [page, other]) {
          await each.goto("about:blank");
          await each.goto(lab.url + path);
        }
        await expectSame(path);
      }
      for (const each of [page, other]) {
        await each.click("[name=split][value=kfold]");
        await each.focus("[name=b]");
        await each.keyboard.press("ArrowRight");
      }
      await expectSame("controls");
      expect(faults).toEqual([]);
    } finally {
      await other.close();
    }
  });
}

for (const deviceScaleFactor of [1, 1.25, 2, 3]) {
  test.describe(`at a pixel ratio of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test("every chart has one pixel for each of the screen's", async ({ lab, page }) => {
      for (const link of ["split=kfold", "data=patients&projector=1"]) {
        await lab.open(link);
        const worst = (all) =>
          Math.max(
            ...all.flatMap((canvas) =>
              ["width", "height"].map((side) =>
                Math.abs(canvas[side] - devicePixelRatio * canvas.getBoundingClientRect()[side]),
              ),
            ),
          );
        await expect.poll(() => page.locator("canvas").evaluateAll(worst)).toBeLessThanOrEqual(0.51);
      }
    });
  });
}
