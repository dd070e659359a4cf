// The teacher's guide, link by link, on a projector.
import { readFileSync } from "node:fs";
import { expect, test } from "./lab.js";
import { LANGUAGES } from "./screens.js";

const GUIDE = readFileSync(new URL("../docs/teaching.md", import.meta.url), "utf8");
const LINKS = [...GUIDE.matchAll(/^\| \*\*\d+–\d+\*\*.*`#(.*)`/gm)].map(([, link]) => link);

const TRAINING = [
  "[data-panel=a] [data-score=train]",
  "[data-panel=b] [data-score=train]",
  "[data-panel=b] canvas >> nth=0",
];
const HELD_OUT = ["[data-panel=a] [data-score=heldout]", "[data-panel=b] [data-score=heldout]"];
const LEAKED = ["[data-score=flattering]", "[data-score=honest]", "[data-score=true]", ".trio canvas"];
const WINS = ["[data-panel=a] [data-score=wins]", "[data-panel=b] [data-score=wins]", ".stage canvas"];

/** For each link in turn: what its question `needs`, and what `tells` the answer. Its `action` comes between the two. */
const PLAN = [
  { needs: TRAINING, tells: ["[data-panel=b] [data-score=true]"] },
  { needs: TRAINING, tells: HELD_OUT },
  { needs: TRAINING, tells: HELD_OUT },
  { needs: ["[name=vary]:checked"], tells: WINS },
  { needs: ["[name=split]:checked", "[name=view][value=compare]"], tells: WINS },
  {
    needs: [".steps [data-score=heldout]", ".duo canvas >> nth=0"],
    action: "[data-action=open-final]",
    tells: [".steps [data-score=final]"],
  },
  {
    needs: ["[name=stratify]", ".rounds tbody tr >> nth=0"],
    tells: [".share-finding"],
  },
  { needs: [".flows"], tells: LEAKED },
  {
    needs: ["[data-score=chaser-public]"],
    action: "[name=closed]",
    tells: [],
    reveals: ["[data-score=chaser-private]"],
  },
  // The second class.
  { needs: [...TRAINING, "[name=metric]"], tells: HELD_OUT },
  { needs: [...TRAINING, "[name=threshold]"], tells: HELD_OUT },
  { needs: [...TRAINING, "[name=n]"], tells: HELD_OUT },
  { needs: [...TRAINING, "[name=group]"], tells: HELD_OUT },
  { needs: [".flows"], tells: LEAKED },
  { needs: [...TRAINING, "[name=split][value=forward]"], tells: HELD_OUT },
  { needs: [".flows"], tells: LEAKED },
  { needs: [...TRAINING, "[data-action=play]"], tells: [...HELD_OUT, "[data-score=inner]"] },
];

test.use({ viewport: { width: 1024, height: 768 } });

for (const lang of LANGUAGES) {
  test(`every link of the plan shows its question under the cover and then its answer, in ${lang}`, async ({
    lab,
    page,
  }) => {
    const expectInSight = async (selectors, link) => {
      for (const selector of selectors) {
        await expect(page.locator(selector), `${link} ${selector}`).toBeVisible();
        await expect(page.locator(selector), `${link} ${selector}`).toBeInViewport({ ratio: 0.99 });
      }
    };
    expect(LINKS).toHaveLength(PLAN.length);
    for (const [index, { needs, action, tells, reveals = [] }] of PLAN.entries()) {
      const link = LINKS[index];
      await lab.open(`${link}&lang=${lang}&cover=1`);
      await expectInSight([".question", ...needs, ...(action ? [action] : [])], link);
      if (action) await page.locator(action).click();
      await lab.ready();
      for (const selector of ["[data-answer]", ...tells, ...reveals]) {
        await expect(page.locator(selector), `${link} ${selector}`).toBeHidden();
      }
      await expect(page.locator(".bar:visible, [aria-live]:not(:empty):not(.visitor *)"), link).toHaveCount(0);

      await page.keyboard.press("c");
      await expectInSight(["[data-answer]", ...needs, ...tells, ...reveals], link);
      expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth]), link).toEqual([0, 1024]);
    }
  });
}
