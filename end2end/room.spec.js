// The chart keeps its height, and what is folded away for it can be opened.
import { expect, test } from "./lab.js";
import { LANGUAGES } from "./screens.js";

const LINKS = [
  "",
  "split=kfold&round=1",
  "split=threeway",
  "data=patients&n=400&rare=20&seed=4",
  "data=patients&n=200&split=kfold&metric=recall&intervals=1",
  ...["curves", "luck", "select", "contest"].map((view) => `view=${view}`),
];

// Ticks and axis titles take 60 px of a canvas, 44 px on a phone, and a quarter more on a projector.
for (const [name, width, height, extra, minHeight] of [
  ["a laptop", 1366, 650, "", 260 + 60],
  ["a projector", 1024, 768, "projector=1", 260 + 75],
  ["a phone", 360, 640, "", 200 + 44],
]) {
  test(`the main plot has its height on ${name}`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    for (const link of LINKS) {
      await lab.open(`${link}&${extra}`);
      const chart = page.locator(".stage canvas").first();
      expect((await chart.boundingBox()).height, link).toBeGreaterThanOrEqual(minHeight);
      await expect(chart, link).toBeInViewport({ ratio: width < 400 ? 0.8 : 0.99 });
    }
  });
}

test("folded scores, counts and splits keep their hooks, and open on request", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await lab.open("data=patients&n=400&rare=20&seed=4");
  await expect(lab.headline).toHaveAttribute("data-winner", "a");
  await expect(page.locator(".screen")).toBeInViewport({ ratio: 0.995 });
  const folded = {
    "All scores": page.locator("[data-panel=a] [data-score=true]"),
    "Confusion matrix and threshold": page.locator("[data-panel=a] .counts"),
  };
  expect(Object.keys(await lab.scores("a"))).toContain("true");
  for (const [button, part] of Object.entries(folded)) {
    await expect(part).toBeHidden();
    await lab.press(button);
    await expect(part).toBeVisible();
  }
  await page.reload();
  for (const part of Object.values(folded)) await expect(part).toBeVisible();

  await lab.open();
  await expect(page.locator("[name=split]:visible")).toHaveCount(4);
  await lab.choose("split", "forward");
  await expect(lab.alerts).toHaveCount(0);
  await page.reload();
  await expect(page.locator("[name=split]:visible")).toHaveCount(9);
});

test("the glossary defines the terms on screen, in each language", async ({ lab, page }) => {
  for (const [index, lang] of LANGUAGES.entries()) {
    await lab.open(`lesson=good-fit&lang=${lang}`);
    await page.locator("[data-action=glossary]").click();
    for (const term of [
      ["Generalization gap", "Brecha de generalización", "Luka generalizacji"],
      ["Residual", "Residuo", "Reszta"],
      ["Probability", "Probabilidad", "Prawdopodobieństwo"],
    ])
      await expect(page.locator(".glossary dt").getByText(term[index], { exact: true })).toHaveCount(1);
    await lab.expectAccessible();
    await page.keyboard.press("Escape");
  }
});

test.describe("at 360 px", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  /** Runs in the page, and lists the scores whose text overlaps their label's. */
  function listOverprinted(rows) {
    const measure = (element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      return range.getBoundingClientRect();
    };
    const overlaps = (row) =>
      measure(row.querySelector(".term > button")).right > measure(row.querySelector("data")).left;
    return rows.filter(overlaps).map((row) => row.textContent);
  }

  test("no score overprints its label, and no name is cut", async ({ lab, page }) => {
    for (const lang of LANGUAGES) {
      for (const link of [
        "b=poly:13",
        "data=patients&n=200&split=kfold&round=1&metric=balanced&more=scores,confusion",
      ]) {
        await lab.open(`${link}&lang=${lang}`);
        expect(await page.locator("[data-panel=a] .score:visible").evaluateAll(listOverprinted), lang).toEqual([]);
        const listCut = (all) =>
          all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent);
        expect(
          await page.locator(".view, .rounds thead :is(b, th:not(.share)), .counts > *").evaluateAll(listCut),
          lang,
        ).toEqual([]);
      }
    }
  });

  test("the threshold opens on a model that it can change", async ({ lab, page }) => {
    await lab.open("data=patients&n=400");
    await lab.press("Confusion matrix and threshold");
    const before = await page.locator(".counts").innerText();
    await lab.control("threshold").fill("20");
    await expect(page.locator(".counts")).not.toHaveText(before, { useInnerText: true });
  });

  test("a one-chart embed shows its slider in a frame of 400 px", async ({ lab, page }) => {
    await page.setViewportSize({ width: 360, height: 400 });
    await lab.open(
      "embed=1&hide=panel-a,answer,scores,strip,links,data,n,noise,seed,slope,intercept,useless,a,metric,split,test,shuffle,stratify,state,theme,projector,edit,edits,zoom,errors,truth,intervals,equation,table",
    );
    for (const part of [page.locator("canvas"), lab.control("b")]) await expect(part).toBeInViewport({ ratio: 1 });
    await expect(lab.control("squares")).toBeHidden();
  });
});
