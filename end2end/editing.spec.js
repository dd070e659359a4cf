import { expect, test } from "./lab.js";

test("dragging a test point changes its score and never the fit, and can be undone", async ({ lab, page }) => {
  await lab.open();
  const before = await lab.scores("b");
  const { x, y } = await lab.visit("test");
  const chart = page.locator("[data-panel=b] canvas").first();
  const place = await chart.boundingBox();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 10, y - 90, { steps: 5 });
  const during = await lab.scores("b");
  expect(await chart.boundingBox(), "the chart stays under the pointer").toEqual(place);
  await page.mouse.up();
  await expect(page.locator(".toolbar")).toBeVisible();
  expect([during.train, during.true]).toEqual([before.train, before.true]);
  expect(during.heldout).toBeGreaterThan(before.heldout);

  await page.reload();
  expect(await lab.scores("b")).toEqual(during);
  await lab.press("Undo");
  expect(await lab.scores("b")).toEqual(before);
});

test("the keyboard moves, adds and deletes points", async ({ lab, page }) => {
  await lab.open();
  const before = await lab.scores("a");
  await lab.visit("train");
  await page.keyboard.press("Shift+ArrowUp");
  expect((await lab.scores("a")).train).not.toBe(before.train);
  await page.keyboard.press("Delete");
  await expect(page.locator(".strip")).toContainText("13 train · 6 test");
  await page.keyboard.press("+");
  await expect(page.locator(".strip")).toContainText("14 train · 6 test");
  for (const _ of "123") await page.keyboard.press("Control+z");
  expect(await lab.scores("a")).toEqual(before);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a finger drags, adds and deletes points, and elsewhere still scrolls", async ({ lab, page, context }) => {
    // The table gives the view something to scroll to.
    await lab.open("edit=1&table=1");
    const view = page.locator(".view");
    const scrolled = () => view.evaluate((view) => view.scrollTop);
    const devtools = await context.newCDPSession(page);
    const swipe = async ({ x, y }, up) => {
      await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      for (let step = 1; step <= 8; step++) {
        await devtools.send("Input.dispatchTouchEvent", {
          type: "touchMove",
          touchPoints: [{ x, y: y - (up * step) / 8 }],
        });
      }
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(await lab.visit("train"), 50);
    await expect.poll(() => lab.link().edits).toMatch(/^m\d+:0:0\.\d+$/);
    expect(await scrolled()).toBe(0);

    const chart = await page.locator(".visitor").boundingBox();
    const empty = { x: chart.x + chart.width * 0.35, y: chart.y + 16 };
    await page.touchscreen.tap(empty.x, empty.y);
    await expect(page.locator(".strip")).toContainText("15 train");
    await page.getByRole("button", { name: "Delete the chosen point" }).tap();
    await expect(page.locator(".strip")).toContainText("14 train");

    await view.evaluate((view) => view.scrollTo(0, 0));
    await swipe(empty, 100);
    await expect.poll(scrolled).toBeGreaterThan(30);
  });
});
