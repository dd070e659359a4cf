// Features that meet, on the page. tests/native/combinations.rs covers every combination without one.
import { expect, test } from "./lab.js";

const TABLE = `hours,mark\n${Array.from({ length: 40 }, (_, row) => `${row},${row + ((row * row) % 7)}`).join("\n")}`;

test("under a forward split, dragging a held-out point into the past changes neither roles nor the fit", async ({
  lab,
  page,
}) => {
  await lab.open("split=forward&round=2&b=poly:2&equation=1");
  const readFit = () => page.locator("[data-panel=b] .equation").innerText();
  const readRoles = () => page.locator(".rounds .runs").evaluateAll((lines) => lines.map((line) => line.ariaLabel));
  const [fit, roles, before] = [await readFit(), await readRoles(), await lab.scores("b")];
  const { x, y } = await lab.visit("test");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 150, y - 60, { steps: 10 });
  await page.mouse.up();
  const after = await lab.scores("b");
  expect([await readFit(), await readRoles()]).toEqual([fit, roles]);
  expect(after.heldout).not.toBe(before.heldout);
  await page.reload();
  expect(await lab.scores("b")).toEqual(after);
});

test("under a forward split, deleting points exposes no sealed row", async ({ lab }) => {
  const listSealedRows = async (link) => {
    await lab.open(`split=forward&seal=1&${link}`);
    await lab.press("Export");
    const lines = String(await lab.download("csv")).split("\n");
    await lab.press("Close");
    return lines.filter((line) => line.includes(",sealed,"));
  };
  const expected = await listSealedRows("n=21");
  expect(expected).toHaveLength(4);
  // Row 4 is not sealed. A new split of the other 20 would seal only three.
  expect(await listSealedRows("n=21&edits=d4")).toEqual(expected);
});

test("a leak that cannot be split names the cause or has a result", async ({ lab }) => {
  await lab.open("view=leaks&leak=time&data=walk&n=8&test=1&stratify=1");
  await expect(lab.headline).not.toContainText("Working");
  expect(await lab.scores(".medians")).toHaveProperty("honest");
});

test("after a forward split, the tuning leak tests on the latest rows", async ({ lab }) => {
  await lab.open("data=walk&n=60&split=forward");
  await lab.press("Leaks");
  await lab.choose("leak", "tuning");
  await expect(lab.headline).toContainText("the test set is the latest rows");
});

test("Leaks keeps the user's table and the contest's entries, through an example and a reload", async ({
  lab,
  page,
}) => {
  await lab.open("view=contest&entries=poly:2,poly:3");
  await lab.pick("marks.csv", TABLE);
  const leaderboard = await page.locator(".board table").innerText();
  await lab.press("Leaks");
  expect(lab.link().file).toBe("marks.csv");
  await lab.choose("leak", "groups");
  await page.locator(".leaks button.primary").click();
  await lab.ready();
  await page.reload();
  await expect(page.locator(".view")).toContainText("This is example data. Your table “marks.csv” is kept");
  await lab.press("Contest");
  expect(await page.locator(".board table").innerText()).toBe(leaderboard);
});

test("Contest keeps an entry without a score, and gives the reason", async ({ lab, page }) => {
  await lab.open("view=contest&data=patients&n=200&rare=5&metric=precision&entries=knn:100");
  const entry = page.locator(".board tr", { hasText: "You, entry 1" });
  await expect(entry).toContainText("Undefined");
  await expect(page.locator(".unranked")).toHaveText("Precision is undefined where no row is predicted as positive.");
  await lab.open("view=contest&entries=poly:3");
  await lab.choose("data", "patients");
  await expect(entry).toContainText("Cannot be fitted");
  await expect(page.locator(".unranked")).toContainText("Degree 3: A line or a polynomial predicts a number");
  await lab.choose("data", "sine");
  await expect(entry).toContainText(/\d\.\d{4}/);
  await expect(page.locator(".unranked")).toBeEmpty();
});

test("after one look in Select, the Compare tab spends no other", async ({ lab, page }) => {
  await lab.open("view=select");
  await lab.press("Open the test");
  await lab.press("Compare");
  expect(await lab.scores("a")).not.toHaveProperty("final");
  await expect(page.locator("[data-looks]")).toHaveAttribute("data-looks", "1");
});

test("while the engine has not answered, no score has a hook, and a failure can be retried", async ({ lab, page }) => {
  let fail;
  const failure = new Promise((resolve) => {
    fail = resolve;
  });
  await page.route("**/engine_bg.wasm*", (route) => failure.then(() => route.abort()));
  await lab.open();
  await page.getByRole("button", { name: "Luck", exact: true }).click();
  await expect(page.locator("main")).toHaveAttribute("data-state", "busy");
  await expect(page.locator("data[data-score]")).toHaveCount(0);
  fail();
  await expect(lab.alerts).toContainText("could not be loaded");
  await page.unroute("**/engine_bg.wasm*");
  await lab.press("Try again");
  expect(await lab.scores("a")).toHaveProperty("wins");
});
