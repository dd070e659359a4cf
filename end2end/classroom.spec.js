import { expect, test } from "./lab.js";

test("projector mode fits 1024×768, covers the scores, and answers its shortcuts", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await lab.open();
  await lab.unfold("More options");
  await lab.press("Projector mode");
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  for (const part of ["[data-panel=b]", "[data-answer]"])
    await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
  await page.keyboard.press("c");
  // The training scores stay, because the class predicts from them.
  await expect(page.locator("[data-score]:visible")).toHaveText(["0.0439", "0.0130"]);
  await expect(page.locator(".headline:visible, .why:visible, .bar:visible")).toHaveCount(0);
  await lab.choose("split", "kfold");
  for (const key of "drnc") await page.keyboard.press(key);
  await expect.poll(() => Object.keys(lab.link())).toEqual(["seed", "split", "state", "round", "projector"]);
  await expect(lab.headline).toBeVisible();
  await lab.press("Leave projector mode");
  await expect(page.locator("[data-action=share]")).toBeVisible();
});

test("a homework link gives each student their own data, which a teacher can reopen", async ({ lab, page }) => {
  await lab.open("n=30");
  await lab.press("Share");
  await lab.unfold("Homework link");
  const link = await page.locator("[data-export=homework]").innerText();
  const seenBy = async (name) => {
    await page.goto("about:blank");
    await page.goto(link);
    await lab.ready();
    await expect(page.locator("[data-score]")).toHaveCount(0);
    await lab.control("student").fill(name);
    await page.keyboard.press("Enter");
    return lab.scores("b");
  };
  const seen = await seenBy("Łucja Pérez");
  expect(await seenBy("40213")).not.toEqual(seen);
  expect(await seenBy(" lucja  perez")).toEqual(seen);
  await page.goto(`${link}&student=LUCJA-PEREZ`);
  expect(await lab.scores("b")).toEqual(seen);
});

test("a second student starts afresh, and the first can get their data back", async ({ lab, page }) => {
  const enter = async (name) => {
    await lab.control("student").fill(name);
    await lab.press("Get my data");
    return lab.scores(".steps");
  };
  await lab.open("homework=2&data=sine&n=100&split=threeway&view=select");
  const eva = await enter("Eva");
  await enter("Ana");
  await lab.tabTo("[name=choice]");
  await page.keyboard.press("Home");
  await lab.press("Open the test");
  expect(await enter("Eva")).toEqual(eva);
  await lab.press("New data");
  expect(await enter("Eva")).toEqual(eva);
});
