// The first lesson, and the line that is placed by hand.
import { expect, expectClose, test } from "./lab.js";

const HOURS = [1, 2, 3, 4.5, 5.5, 7, 8, 9.2];
const MARKS = [41, 38, 57, 50, 68, 61, 80, 72];

function computeMse(link) {
  const [intercept, slope] = link.a.split(":").slice(1).map(Number);
  return HOURS.reduce((sum, hours, row) => sum + (MARKS[row] - intercept - slope * hours) ** 2, 0) / HOURS.length;
}

async function getCentre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Drags with real touch events, by `fraction` of the chart's height. */
async function dragByTouch(page, { x, y }, fraction) {
  const { height } = await page.locator("canvas").first().boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", [{ x, y }]);
  for (let step = 1; step <= 5; step++) await send("touchMove", [{ x, y: y + (fraction * height * step) / 5 }]);
  await send("touchEnd", []);
}

test("a mouse moves a handle or the whole line, and Back undoes one drag", async ({ lab, page }) => {
  await lab.open("lesson=good-fit&step=2");
  await expect(page.locator(".meter")).toContainText("(74 + 174 + 18 + 27 + 125 + 3 + 369 + 86) / 8");
  const handles = page.getByRole("slider");
  const [left, right] = [await getCentre(handles.first()), await getCentre(handles.last())];
  const drag = async ({ x, y }, offset) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y + offset, { steps: 4 });
    await page.mouse.up();
  };
  await drag({ x: (left.x + right.x) / 2, y: (left.y + right.y) / 2 }, 40);
  expect((await getCentre(handles.first())).y).toBeCloseTo(left.y + 40, -0.5);
  await expect.poll(() => lab.link().a).not.toBe("line:48:1.6");
  const shifted = lab.link();
  await drag(await getCentre(handles.last()), -150);
  expect((await getCentre(handles.first())).y).toBeCloseTo(left.y + 40, -0.5);
  await expect.poll(() => lab.link()).not.toEqual(shifted);
  expectClose((await lab.scores("a")).train, computeMse(lab.link()));
  await expect(page.locator(".explanation")).toBeVisible();
  await page.goBack();
  await expect.poll(() => lab.link()).toEqual(shifted);
  await expect(page.locator(".explanation")).toHaveCount(0);
});

test("the keyboard alone reaches the goal", async ({ lab, page }) => {
  await lab.open("lesson=good-fit&step=2");
  await lab.tabTo(".handle");
  await page.keyboard.press("PageDown");
  await page.keyboard.press("Tab");
  for (const key of ["PageUp", "PageUp", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.locator(".explanation")).toBeVisible();
  await expect.poll(() => computeMse(lab.link())).toBeLessThan(60);
  await lab.expectAccessible();
});

test("outside a lesson the line can be chosen and typed, and a bad value is refused", async ({ lab, page }) => {
  await lab.open("data=study&split=none");
  await page.locator("[data-family=a]").selectOption("line");
  await expect(page.getByRole("slider", { name: "end of your line" })).toHaveCount(2);
  await lab.unfold("More options");
  for (const [label, text] of [
    ["Intercept", "36"],
    ["Slope", "4,5"],
    ["Slope", "steep"],
  ]) {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press("Enter");
  }
  await expect(lab.alerts).toContainText("steep");
  await expect.poll(() => lab.link().a).toBe("line:36:4.5");
  await lab.open("data=patients&a=line:1:2");
  await expect(page.locator(".handle")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a finger fits the line, and the new students appear only after the prediction", async ({ lab, page }) => {
    await lab.open("lesson=good-fit");
    const [left, right] = [page.getByRole("slider").first(), page.getByRole("slider").last()];
    const [from, to] = [await getCentre(left), await getCentre(right)];
    await dragByTouch(page, { x: (from.x + to.x) / 2, y: from.y + 5 }, 0.04);
    await expect.poll(() => lab.link().a).toMatch(/^line:4[23][\d.]*:0$/);
    await dragByTouch(page, await getCentre(right), -0.45);
    await expect(page.locator(".explanation")).toBeVisible();
    await lab.open("lesson=good-fit&step=5");
    const score = page.locator("[data-panel=b] [data-score=heldout]");
    await expect(score).toBeHidden();
    await expect(page.locator("canvas")).toHaveAttribute("aria-label", /over 8 points/);
    await lab.control("guess").first().tap();
    await expect(score).toBeInViewport();
    await expect(page.locator("canvas")).toHaveAttribute("aria-label", /over 14 points/);
    await lab.open("lesson=good-fit&step=7");
    await expect(page.locator(".recap")).toContainText("Overfitting is fitting the noise");
  });
});
