import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, Lab, test } from "./lab.js";
import { DIST, serve } from "./server.js";

/** Opens a course page on another origin, which keeps the messages that it is sent. */
async function host(page, frames) {
  const body = `<script>heard = []; addEventListener("message", (event) => heard.push(event.data))</script>${frames}`;
  const site = await serve({ pages: { "course.html": body } });
  await page.goto(`${site.url}course.html`);
  site.close();
  return page
    .mainFrame()
    .childFrames()
    .map((frame) => new Lab(frame));
}

/** Everything that needs a file beyond the first screen's. */
async function useEverything(lab) {
  await lab.choose("split", "kfold");
  await lab.pick("marks.csv", "hours,mark\n0,0\n1,2\n2,2\n3,4\n4,4\n");
  expect(await lab.scores("a")).toHaveProperty("fold-sd");
  await lab.press("Luck");
  expect(await lab.scores("a")).toHaveProperty("median");
  await lab.page.locator("[data-action=lessons]").click();
  await lab.page.locator("button[name=lesson]").first().click();
  await lab.control("lang").selectOption("pl");
  await expect(lab.page.locator("html")).toHaveAttribute("lang", "pl");
  await lab.page.locator("[data-action=show-me]").click();
  await expect(lab.page.locator(".explanation")).toBeVisible();
}

test("the snippet from Share makes embeds that are independent, report their height and leave Back alone", async ({
  lab,
  page,
}) => {
  await lab.open("n=30");
  await lab.press("Share");
  await expect(page.locator(".qr")).toHaveJSProperty("complete", true);
  await lab.unfold("Embed in a page");
  await page.locator("[data-hide=split] input").check();
  await lab.ready();
  await expect(page.frameLocator(".preview").locator("[name=n]")).toHaveValue("30");
  const snippet = await page.locator("[data-export=iframe]").innerText();

  const [first, second] = await host(page, `<div style="width:700px">${snippet}${snippet}</div>`);
  const [before, entries] = [await first.scores("b"), await page.evaluate(() => history.length)];
  await expect(first.page.locator("header, [name=split]")).toHaveCount(0);
  await first.press("New data");
  expect(await first.scores("b")).not.toEqual(before);
  expect(await second.scores("b")).toEqual(before);
  expect(await page.evaluate(() => history.length)).toBe(entries);
  const [width, height] = await second.page.evaluate(() => [
    document.documentElement.scrollWidth,
    document.body.offsetHeight,
  ]);
  expect(width).toBe(700);
  expect(height).toBeLessThanOrEqual(Number(snippet.match(/height="(\d+)"/)[1]));
  expect(await page.evaluate(() => heard)).toContainEqual({
    source: "holdout",
    type: "height",
    height: expect.closeTo(height, -0.5),
  });
});

test("an embedded lesson tells its host when it is finished", async ({ lab, page }) => {
  const [embed] = await host(
    page,
    `<iframe src="${lab.url}#embed=1&lesson=lower-error&step=5" width=700 height=900></iframe>`,
  );
  await embed.control("guess").first().click();
  await embed.press("Show me");
  await embed.press("Finish");
  await expect
    .poll(() => page.evaluate(() => heard))
    .toContainEqual({ source: "holdout", type: "lesson-complete", lesson: "lower-error" });
});

test("holdout.html works from a disk, and asks for no other file", async ({ lab, page, context }) => {
  await context.setOffline(true);
  const asked = [];
  page.on("request", (request) => /^(file|http)/.test(request.url()) && asked.push(request.url()));
  await page.goto(`${pathToFileURL(join(DIST, "holdout.html"))}#data=nile`);
  expect(await lab.scores("a")).toHaveProperty("heldout");
  await useEverything(lab);
  expect(asked).toHaveLength(1);
});

test("holdout.html works in a frame that may only run scripts, where storage and the clipboard are blocked", async ({
  lab,
  page,
}) => {
  const [embed] = await host(
    page,
    `<iframe sandbox="allow-scripts" src="${lab.url}holdout.html" width=1200 height=760></iframe>`,
  );
  await embed.press("Share");
  await embed.press("Copy link");
  await expect(embed.page.locator("dialog[open]")).toContainText("did not allow copying");
  await embed.press("Close");
  await useEverything(embed);
});

test("the site works under the policy that the docs give", async ({ lab, page }) => {
  const policy = readFileSync(new URL("../docs/embedding.md", import.meta.url), "utf8").match(/^default-src[^`]+/m)[0];
  const site = await serve({ headers: { "content-security-policy": policy.replaceAll("\n", " ").trim() } });
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => reportError(new Error(event.violatedDirective))),
  );
  await page.goto(site.url);
  await lab.press("Share");
  await lab.unfold("Embed in a page");
  await expect(page.frameLocator(".preview").locator("[name=n]")).toBeVisible();
  await lab.press("Close");
  await useEverything(lab);
  site.close();
});
