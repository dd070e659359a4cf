import { expect, test } from "./lab.js";

const expectLooks = (page, looks) => expect(page.locator("[data-looks]")).toHaveAttribute("data-looks", String(looks));

test("Back, Reset, a reload and a change that is undone all keep the looks", async ({ lab, page }) => {
  await lab.open("split=threeway");
  await lab.press("Open the test");
  await expectLooks(page, 1);
  await lab.control("b").fill("3");
  await expectLooks(page, 2);
  await lab.control("b").fill("5");
  await expectLooks(page, 2);

  await page.goBack();
  await expectLooks(page, 2);
  await lab.control("noise").fill("0.26");
  await expectLooks(page, 0);
  await lab.control("noise").fill("0.25");
  await expectLooks(page, 2);
  await lab.press("Reset");
  await lab.choose("split", "threeway");
  await expectLooks(page, 2);
  await lab.open("split=threeway");
  await page.reload();
  await lab.press("Open the test");
  await expectLooks(page, 2);
  await expect(page.locator(".final-test")).toContainText("no longer");
});

test("one drag of a point or a slider is one look", async ({ lab, page }) => {
  await lab.open("split=threeway&open=1");
  const slider = await lab.control("b").boundingBox();
  const drags = [await lab.visit("train"), { x: slider.x + slider.width / 3, y: slider.y + slider.height / 2 }];
  for (const [index, { x, y }] of drags.entries()) {
    if (index > 0) Object.assign(slider, await lab.control("b").boundingBox());
    await page.mouse.move(x, index > 0 ? slider.y + slider.height / 2 : y);
    await page.mouse.down();
    await page.mouse.move(x + 70, y - 40, { steps: 40 });
    await page.mouse.up();
    await expectLooks(page, 2 + index);
  }
});

test("Select's result outlasts a visit to every other view that shows no new final score", async ({ lab, page }) => {
  await lab.open("view=select&data=sine&n=60");
  await lab.press("Open the test");
  const result = await lab.scores(".steps");
  for (const view of ["Luck", "Leaks", "Contest", "Select"]) await lab.press(view);
  expect(await lab.scores(".steps")).toEqual(result);
  await expectLooks(page, 1);
  await expect(lab.headline).toContainText("the test score is the one to report");
});

test("Curves shows the score that its look pays for", async ({ lab, page }) => {
  await lab.open("view=curves&split=threeway");
  await lab.press("Open the test");
  const { final } = await lab.scores(".final-test");
  await expectLooks(page, 1);
  // Compare would also score model A, so it opens sealed.
  await lab.press("Compare");
  expect((await lab.scores("b")).final).toBeUndefined();
  await expectLooks(page, 1);
  await lab.press("Open the test");
  expect((await lab.scores("b")).final).toBe(final);
  await expectLooks(page, 2);
});
