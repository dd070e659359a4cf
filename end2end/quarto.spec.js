import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, Lab, test } from "./lab.js";
import { DIST } from "./server.js";

test.skip(!process.env.ALL_CHECKS, "ALL_CHECKS is not set");

test("the Quarto recipe gives a page whose embed works", async ({ lab, page }, info) => {
  await lab.open("n=30");
  const scores = await lab.scores("b");
  await lab.press("Share");
  await lab.unfold("Embed in a page");
  const snippet = (await page.locator("[data-export=iframe]").innerText()).replace(lab.url, "holdout.html");
  const cwd = info.outputPath("notes");
  mkdirSync(cwd, { recursive: true });
  copyFileSync(join(DIST, "holdout.html"), join(cwd, "holdout.html"));
  writeFileSync(join(cwd, "_quarto.yml"), "project:\n  output-dir: site\n  resources: [holdout.html]\n");
  writeFileSync(join(cwd, "index.qmd"), `---\ntitle: Week 3\n---\n\n\`\`\`{=html}\n${snippet}\n\`\`\`\n`);
  execFileSync("bash", ["-c", `${process.env.QUARTO} render --quiet`], { cwd });

  await page.goto(pathToFileURL(join(cwd, "site", "index.html")).href);
  await expect(page.locator("h1.title")).toHaveText("Week 3");
  const embed = new Lab(page.mainFrame().childFrames()[0]);
  expect(await embed.scores("b")).toEqual(scores);
  await embed.press("New data");
  expect(await embed.scores("b")).not.toEqual(scores);
});
