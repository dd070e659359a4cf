import { expect, test } from "./lab.js";

test("the shared link, a reload, Back and Reset all restore the page", async ({ lab, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open();
  const first = await lab.scores("b");
  await lab.choose("data", "sine");
  await lab.choose("split", "kfold");
  await lab.press("Next fold");
  const [scores, picture] = [await lab.scores("b"), await lab.picture()];
  await lab.press("Share");
  await lab.press("Copy link");
  await expect(page.getByText("Copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toContain("seed=111");
  await lab.press("Close");

  await page.reload();
  expect(await lab.scores("b")).toEqual(scores);
  await lab.press("Reset");
  expect(await lab.scores("b")).toEqual(first);
  await page.goBack();
  expect(await lab.scores("b")).toEqual(scores);
  await page.goto("about:blank");
  await page.goto(link);
  expect(await lab.scores("b")).toEqual(scores);
  await expect.poll(async () => (await lab.picture()) === picture).toBe(true);
});

test("a bad link names its faults, keeps the rest, and stays text", async ({ lab, page }) => {
  await lab.open("n=%3Cimg%20src%3Dx%3E&noise=0.5&colour=red");
  await expect(lab.alerts).toContainText("n accepts a whole number from 4 to 10,000");
  await expect(lab.alerts).toContainText("<img src=x>");
  await expect(page.getByRole("status")).toContainText("colour");
  await expect(lab.control("noise")).toHaveValue("0.5");
});

test("hundreds of quick changes end on the right address", async ({ lab, page }) => {
  await lab.open();
  await page.evaluate(async () => {
    for (let press = 0; press < 301; press++) {
      document.querySelector("[name=zoom]").click();
      await new Promise((next) => setTimeout(next));
    }
  });
  await expect.poll(() => lab.link()).toEqual({ zoom: "1" });
});

test("embed drops the header, and hide drops controls", async ({ lab, page }) => {
  await lab.open("embed=1&hide=noise,split,b");
  await expect(page.locator("header, [name=noise], [name=split], [name=b]")).toHaveCount(0);
  await expect(lab.control("a")).toBeVisible();
});
