// What every view has in common: its order, its typeface, its highlights and its motion.
import { expect, test } from "./lab.js";

test("every view reads from its question down to its chart, on one screen", async ({ lab, page }) => {
  for (const link of [
    "",
    "split=kfold&k=20&n=200",
    "data=patients&n=10000",
    ...["curves", "luck", "select", "leaks", "contest"].map((view) => `view=${view}`),
  ]) {
    await lab.open(link);
    const tops = [];
    for (const part of [".question", ".headline", ".why", ".screen canvas >> nth=0"])
      tops.push((await page.locator(part).boundingBox()).y);
    expect(tops, link).toEqual(tops.toSorted((a, b) => a - b));
    await expect(page.locator(".screen"), link).toBeInViewport({ ratio: 0.995 });
  }
});

test("a score or a phrase lights up its points, under the pointer and under the focus", async ({ lab, page }) => {
  await lab.open();
  const resting = await lab.picture();
  await page.locator(".why .test").hover();
  await expect.poll(() => lab.picture()).not.toBe(resting);
  const lit = await lab.picture();
  await page.mouse.move(0, 0);
  await expect.poll(() => lab.picture()).toBe(resting);
  await page.locator("[data-panel=b]").getByRole("button", { name: "Test MSE" }).focus();
  await expect.poll(() => lab.picture()).toBe(lit);
});

test("a setting that is off its default stands outside its fold", async ({ lab }) => {
  for (const [link, isShown] of [
    ["", false],
    ["seed=5&zoom=1", true],
  ]) {
    await lab.open(link);
    for (const key of ["seed", "zoom"]) await expect(lab.control(key)).toBeVisible({ visible: isShown });
  }
});

test("the typeface comes with the page, the single file and an exported picture", async ({ lab, page }) => {
  for (const file of ["", "holdout.html"]) {
    await page.goto(`${lab.url}${file}#view=curves`);
    await lab.ready();
    const faces = () => [...document.fonts].map(({ family, status }) => `${family} ${status}`);
    await expect.poll(() => page.evaluate(faces)).toEqual(["Inter loaded"]);
  }
  await lab.press("Export");
  expect(String(await lab.download("svg"))).toContain("src:url(data:font/woff2");
});

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`the next round's number comes at once, and its curve moves unless motion is reduced: ${reducedMotion}`, async ({
    lab,
    page,
  }) => {
    await page.emulateMedia({ reducedMotion });
    await page.clock.install();
    await lab.open("split=kfold&round=1");
    await page.clock.pauseAt(Date.now() + 60_000);
    await lab.press("Next fold");
    await expect(page.locator(".rounds .current th")).toHaveText("2");
    const pictures = new Set();
    for (let frame = 0; frame < 6; frame++) {
      pictures.add(await lab.picture("[data-panel=b]"));
      await page.clock.runFor(100);
    }
    expect(pictures.size).toBe(reducedMotion === "reduce" ? 1 : 5);
  });
}
