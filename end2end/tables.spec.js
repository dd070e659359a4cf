import { expect, expectClose, test } from "./lab.js";

// The line through these is y = 1.2x + 0.2, which misses by 0.2, 0.6, 0.6 and 0.2.
const TABLE = "hours,mark\n0,0\n1,2\n2,2\n3,4\n";
const LINE_MSE = 0.2;
const rows = (count, row) => `x,y\n${Array.from({ length: count }, (_, index) => row(index)).join("\n")}`;

async function expectTheTable(lab) {
  await expect(lab.control("y")).toHaveValue("mark");
  expectClose((await lab.scores("a")).train, LINE_MSE);
}

test("a table can be picked, dropped, pasted or typed", async ({ lab, page }) => {
  const send = (kind) =>
    page.evaluate(
      ([kind, text]) => {
        const data = new DataTransfer();
        if (kind === "drop") data.items.add(new File([text], "marks.csv"));
        else data.setData("text/plain", text.replaceAll(",", "\t"));
        const options = { dataTransfer: data, clipboardData: data, bubbles: true };
        document.body.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
      },
      [kind, TABLE],
    );
  const type = async () => {
    await lab.choose("data", "file");
    await page.locator("textarea").fill(TABLE);
    await lab.press("Use these rows");
  };
  for (const bring of [() => lab.pick("marks.csv", TABLE), () => send("drop"), () => send("paste"), type]) {
    await page.goto("about:blank");
    await lab.open("split=none");
    await bring();
    await expectTheTable(lab);
  }
  await lab.press("Preview and details");
  await expect(page.locator("dialog[open]")).toContainText("separated by commas");
  await lab.expectAccessible();
});

test("a link holds a file's rows only on request, and otherwise asks for the file", async ({ lab, page }) => {
  await lab.open("split=none");
  await lab.pick("marks.csv", TABLE);
  await lab.press("Share");
  const bare = await page.locator("[data-export=link]").innerText();
  await lab.control("csv").check();
  const whole = await page.locator("[data-export=link]").innerText();
  expect(bare).not.toContain("csv=");

  await page.goto("about:blank");
  await page.goto(bare);
  await expect(page.locator(".intake")).toContainText("needs the file “marks.csv”");
  await expect(lab.alerts).toHaveCount(0);
  await lab.pick("marks.csv", TABLE);
  await expectTheTable(lab);

  await page.goto("about:blank");
  await page.goto(whole);
  await expectTheTable(lab);
});

test("src names a table on the page's own site, and no other", async ({ lab, page }) => {
  await lab.open("src=samples/nile.csv");
  const scores = await lab.scores("b");
  await lab.open("data=nile");
  expect(await lab.scores("b")).toEqual(scores);
  await lab.open(`src=${lab.url.replace("127.0.0.1", "localhost")}samples/nile.csv`);
  await expect(lab.alerts).toContainText("is on another site");
  await lab.open("src=missing.csv");
  await expect(lab.alerts).toContainText("could not be fetched");
  await expect(page.locator("[data-score]")).toHaveCount(0);
});

test("every sample works in every view, without a true error", async ({ lab, page }) => {
  for (const sample of ["penguins", "engel", "nile"]) {
    for (const view of ["curves", "luck", "select", "compare"]) {
      await lab.open(`data=${sample}&view=${view}`);
      await expect(page.locator("[data-score]").first()).toBeAttached();
      await expect(page.locator("[data-score=true], [role=alert]")).toHaveCount(0);
    }
  }
  await lab.open("data=penguins");
  await expect(page.locator(".controls")).toContainText("342 of 344 rows are used");
});

test("a refused file names the cause, and the data stays", async ({ lab }) => {
  await lab.open("split=none");
  await lab.pick("marks.csv", TABLE);
  for (const [content, cause] of [
    ["Dear reader,\nthis is a letter.", "does not look like a table"],
    [Buffer.alloc((20 << 20) + 1, "1,2\n"), "limit of 20 MB"],
    ["1,2\n".repeat(200_001), "200,000 rows"],
    [`${"1,".repeat(201)}\n`.repeat(3), "200 columns"],
  ]) {
    await lab.pick("other.csv", content);
    await expect(lab.alerts.first()).toContainText(cause);
    await expectTheTable(lab);
  }
});

test("small awkward tables give the right results", async ({ lab, page }) => {
  await lab.open("split=none&b=poly:2&equation=1");
  await lab.pick("upright.csv", "2,1\n2,3\n2,5");
  await expect(lab.alerts.first()).toContainText("needs 2 different x");
  await lab.pick("zero.csv", "1,50\n5,0\n10,50");
  await expect(page.locator("[data-panel=b] .equation")).toHaveText("ŷ = 2.5x² − 27.5x + 75");
  await lab.pick(
    "flat.csv",
    rows(10, (index) => `${index},0.1`),
  );
  expect(await lab.scores("b")).toEqual({ train: 0, baseline: 0 });

  await lab.open("data=file&split=kfold");
  await lab.pick(
    "steps.csv",
    rows(20, (index) => `${index},${index ** 2}`),
  );
  const steps = await lab.scores("a");
  for (const x of [(index) => 1.7e12 + 864e5 * index, (index) => `2024-03-${10 + index}`]) {
    await lab.pick(
      "days.csv",
      rows(20, (index) => `${x(index)},${index ** 2}`),
    );
    expectClose((await lab.scores("a")).heldout, steps.heldout);
  }
});

test("an ambiguous column says how it was read, and can be read the other way", async ({ lab, page }) => {
  await lab.open("split=none");
  await lab.pick("marks.csv", "hours;mark\n0;0\n1;2,000\n2;2,000\n3;4,000\n");
  await expectTheTable(lab);
  await page.locator("[data-action=other-reading]").click();
  expectClose((await lab.scores("a")).train, LINE_MSE * 1e6);
});

test("going Back while another table is on its way shows the first again", async ({ lab, page }) => {
  await lab.open("data=nile");
  const scores = await lab.scores("a");
  await page.route("**/engel.csv", () => {});
  const [asked, cancelled] = [page.waitForRequest("**/engel.csv"), page.waitForEvent("requestfailed")];
  await page.goto(`${lab.url}#data=engel`);
  await asked;
  await page.goBack();
  expect((await cancelled).url()).toContain("engel.csv");
  expect(await lab.scores("a")).toEqual(scores);
});

test("a link's faults are still named once its table turns out to have classes", async ({ lab }) => {
  await lab.open("data=penguins&x=nope&y=species&k=99");
  await expect(lab.alerts).toContainText(/no column named “nope”.*k accepts/);
});

test("a column chosen as y stops being a feature", async ({ lab }) => {
  await lab.open("data=engel");
  await lab.control("y").selectOption("income");
  await expect(lab.control("x")).toHaveValue("foodexp");
});

test("an exported file's roles travel in a link, and a new split lets them go", async ({ lab, page }) => {
  await lab.open("edits=d3,a0.5:2");
  const { heldout } = await lab.scores("a");
  await lab.press("Export");
  const file = await lab.download("csv");
  await lab.press("Close");
  await lab.pick("holdout.csv", file);
  await lab.press("Share");
  await lab.control("csv").check();
  const link = await page.locator("[data-export=link]").innerText();
  await page.goto("about:blank");
  await page.goto(link);
  expect((await lab.scores("a")).heldout).toBe(heldout);
  await lab.press("Luck");
  expect((await lab.scores("a")).median).not.toBe(heldout);
});

test("a reader that fails or dies gives a message and a way on", async ({ lab, page }) => {
  await page.route("**/reader_bg.wasm", (route) => route.fulfill({ body: "not a module" }));
  await lab.open("data=nile");
  await expect(lab.alerts).toContainText("could not be loaded, or stopped");
  await page.unroute("**/reader_bg.wasm");
  await lab.press("Try again");
  expect(await lab.scores("a")).toHaveProperty("heldout");
});

test("a new file reopens the contest, and keeps its entries", async ({ lab, page }) => {
  await lab.open("view=contest&data=sine&n=40&entries=poly:3&closed=1");
  await lab.pick(
    "new.csv",
    rows(40, (index) => `${index},${Math.sin(index)}`),
  );
  await expect(page.locator(".board")).toContainText("Public leaderboard");
  await expect(page.locator(".board")).toContainText("You, entry 1");
  await expect(page.locator(".board")).not.toContainText("Private");
});
