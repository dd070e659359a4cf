import { gzipSync } from "node:zlib";
import { expect, test } from "./lab.js";

/** A tenth above the size in docs/speed.md. */
const FIRST_SCREEN_BUDGET = 978_000;

test("the first screen stays within its budget", async ({ lab, page }) => {
  const bodies = [];
  const keep = (response) => bodies.push(response.body());
  page.on("response", keep);
  await lab.open();
  page.off("response", keep);
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
  expect(bytes).toBeLessThanOrEqual(FIRST_SCREEN_BUDGET);
});

test("a host that answers a missing translation with its home page leaves English and a way on", async ({
  lab,
  page,
}) => {
  await page.route("**/locales/es.toml", async (route) =>
    route.fulfill({ response: await route.fetch({ url: lab.url }) }),
  );
  await lab.open("lang=es");
  await expect(lab.alerts).toContainText("That language could not be loaded");
  await expect(lab.headline).toContainText("The line generalizes better.");
  await page.unroute("**/locales/es.toml");
  await lab.press("Try again");
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
});

test("a panic reaches the console with its message, and the page says that it has stopped", async ({ page, site }) => {
  const messages = [];
  page.on("console", (message) => messages.push(message.text()));
  // Leptos unwraps the result of this call.
  await page.addInitScript(() => {
    document.createElement = () => {
      throw new Error("createElement is disabled");
    };
  });
  await page.goto(site);
  await expect(page.getByRole("alert")).toBeVisible();
  expect(messages.join()).toMatch(/panicked at crates\/tachys.*\s+.*createElement is disabled/);
});

test("static text says so when the browser has no WebAssembly", async ({ page, site }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(site);
  await expect(page.locator("#old-browser")).toBeVisible();
});

test("a wrong MIME type for WebAssembly does no harm", async ({ lab, page }) => {
  await page.route("**/*.wasm", async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: "text/plain" }),
  );
  await lab.open("split=kfold");
  expect(await lab.scores("a")).toHaveProperty("heldout");
});

for (const viewport of [
  { width: 1366, height: 768 },
  { width: 390, height: 720 },
]) {
  test(`the poster has the page's own answer, and gives way without a jump, ${viewport.width} px wide`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize(viewport);
    let arrive;
    const arrival = new Promise((resolve) => {
      arrive = resolve;
    });
    await page.route("**/page*.wasm", (route) => arrival.then(() => route.continue()));
    await page.goto(lab.url, { waitUntil: "domcontentloaded" });
    const look = async () => ({
      words: await page.locator(":is(.headline, .why, .score data):visible").allInnerTexts(),
      edges: (
        await page
          .locator(".chart:visible")
          .evaluateAll((all) => all.map((chart) => chart.getBoundingClientRect().toJSON()))
      ).flatMap(Object.values),
    });
    await expect(page.locator("#poster svg:visible").first()).toBeInViewport({ ratio: 1 });
    const before = await look();
    arrive();
    await lab.ready();
    await expect(page.locator("#poster")).toHaveCount(0);
    const after = await look();
    expect(before.words.map((text) => text.trim())).toEqual(after.words.map((text) => text.trim()));
    expect(before.edges).toEqual(after.edges.map((edge) => expect.closeTo(edge, -0.5)));
  });
}

test("the poster is not shown for a link to something else, and says what this is without scripts", async ({
  page,
  site,
  browser,
}) => {
  await page.route("**/page*.wasm", () => {});
  await page.goto(`${site}#split=kfold`, { waitUntil: "domcontentloaded" });
  await expect(page.getByText("Starting…")).toBeVisible();
  await expect(page.locator("#poster")).toBeHidden();
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(site);
  await expect(plain.getByRole("img", { name: "Degree-5 polynomial" })).toBeVisible();
  await expect(plain.getByText("Holdout is an interactive lab")).toBeVisible();
  await plain.close();
});
