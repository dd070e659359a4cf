// Embeds as small as a paragraph.
import { expect, test } from "./lab.js";

test.use({ viewport: { width: 700, height: 900 } });

const contentHeight = (page) => page.evaluate(() => document.documentElement.getBoundingClientRect().height);

test("Share makes one chart with one slider, in a frame that fits it", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await lab.open();
  await lab.press("Share");
  await lab.unfold("Embed in a page");
  await lab.press("Keep one chart and its slider");
  const [, link, height] = (await page.locator("[data-export=iframe]").innerText()).match(
    /src="(.*?)".*height="(\d+)"/,
  );
  expect(Math.abs(height - 400)).toBeLessThan(40);

  await page.setViewportSize({ width: 700, height: Number(height) });
  await page.goto(link.replaceAll("&amp;", "&"));
  await lab.ready();
  await expect(page.locator("canvas, input:visible, select:visible, button:visible")).toHaveCount(3);
  const before = await lab.picture("[data-panel=b]");
  await lab.control("b").fill("9");
  await expect.poll(() => lab.picture("[data-panel=b]")).not.toBe(before);
  expect(Math.ceil(await contentHeight(page))).toBe(Number(height));
  await lab.press("Start again");
  await expect(lab.control("b")).toHaveValue("5");
});

test("with every control hidden, an embed has no blank, no way out, and no click that changes it", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  for (const link of ["", "split=kfold", "view=curves", "view=luck", "view=select", "view=leaks", "view=contest"]) {
    await page.setViewportSize({ width: 1366, height: 768 });
    await lab.open(link);
    await lab.press("Share");
    await lab.unfold("Embed in a page");
    const keys = await page
      .locator(".checklist >> nth=1")
      .locator("[data-hide]")
      .evaluateAll((all) => all.map((box) => box.dataset.hide));
    await lab.press("Close");

    await page.setViewportSize({ width: 700, height: 2000 });
    await lab.open(`${link}&embed=1&hide=${keys},links`);
    const address = page.url();
    const end = await page.locator(".screen").evaluate((screen) => screen.getBoundingClientRect().bottom);
    expect(await contentHeight(page), link).toBeLessThan(Math.min(end + 20, 850));
    for (const target of await page.locator(".visitor, a:visible, button:visible:enabled").all()) {
      await target.click();
      await target.press("Enter");
      await target.blur();
      await page.mouse.move(0, 0);
    }
    await lab.ready();
    expect(page.url(), link).toBe(address);
  }
});

test("an embedded lesson shows the control and the tabs that its task names", async ({ lab, page }) => {
  await lab.open("embed=1&hide=view,state&lesson=lucky-split&step=4");
  await lab.control("guess").first().click();
  await page.locator("[name=view][value=luck]").click();
  await expect(page.locator(".explanation")).toBeVisible();
  await lab.open("embed=1&hide=view,state&lesson=lucky-split&step=1");
  await lab.control("guess").first().click();
  await expect(page.locator("[data-action=reshuffle]")).toBeVisible();
});
