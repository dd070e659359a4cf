// The fixture that every browser test uses. It fails a test on any page error or outside request.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

export { expect };

export const fixture = (name) => JSON.parse(readFileSync(new URL(`../tests/fixtures/${name}`, import.meta.url)));

export function expectClose(found, expected, context = "") {
  expect(Math.abs(found - expected), `${context}: ${found}, expected ${expected}`).toBeLessThanOrEqual(
    1e-6 * Math.abs(expected) + 1e-15,
  );
}

/** Drives Holdout in a page or a frame. */
export class Lab {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  ready() {
    return this.page.locator("main[data-state=ready]").waitFor({ timeout: 0 });
  }

  async open(link = "") {
    await this.page.goto(`${this.url}#${link}`);
    await this.ready();
  }

  /** Picks a file by its path, or by its name and content. */
  async pick(file, content) {
    const picked = content === undefined ? file : { name: file, mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.locator("input[type=file]").first().setInputFiles(picked);
    await this.ready();
  }

  /** Presses a button of the open Export dialog, and gives the file. */
  async download(kind) {
    await this.ready();
    const started = this.page.waitForEvent("download");
    await this.page.locator(`[data-action=download-${kind}]`).click();
    return readFileSync(await (await started).path());
  }

  control(key) {
    return this.page.locator(`[name=${key}]`);
  }

  /** A key is a drop-down or a set of radios, by the room that the page has. */
  async choose(key, value) {
    const isDropdown = await this.control(key)
      .first()
      .evaluate((control) => control.matches("select"));
    if (isDropdown) await this.control(key).selectOption(value);
    else {
      const [radio, disclosure] = [`[name=${key}][value=${value}]`, "fieldset > details:not([open])"];
      for (const summary of await this.page.locator(`${disclosure}:has(${radio}) > summary`).all())
        await summary.click();
      await this.page.locator(radio).check();
    }
    await this.ready();
  }

  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.ready();
  }

  async unfold(title) {
    await this.page.locator("summary", { hasText: title }).click();
    await this.ready();
  }

  /** The hooked scores inside `scope`, which is a selector or a panel's letter. */
  async scores(scope) {
    await this.ready();
    const selector = scope.length === 1 ? `[data-panel=${scope}]` : scope;
    const pairs = await this.page
      .locator(`${selector} data[data-score]`)
      .evaluateAll((all) => all.map((data) => [data.dataset.score, Number(data.value)]));
    expect(new Set(pairs.map(([name]) => name)).size, "each score stands once").toBe(pairs.length);
    return Object.fromEntries(pairs);
  }

  link() {
    return Object.fromEntries(new URLSearchParams(new URL(this.page.url()).hash.slice(1)));
  }

  get headline() {
    return this.page.locator("[data-answer]");
  }

  get alerts() {
    return this.page.getByRole("alert");
  }

  /** Tabs forward until `selector` has the focus. */
  async tabTo(selector) {
    for (let presses = 0; presses < 150; presses++) {
      if (await this.page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
      await this.page.keyboard.press("Tab");
    }
    throw new Error(`the keyboard cannot reach ${selector}`);
  }

  /** Focuses the leftmost point with this role on Compare's last chart, and gives its place on the page. */
  async visit(role) {
    const { page } = this;
    const visitor = page.locator(".compare .visitor").last();
    await visitor.focus();
    await page.keyboard.press("Home");
    while (!(await page.locator(".visitor .tip").innerText()).includes(role)) await page.keyboard.press("ArrowRight");
    const ring = await visitor.locator(".ring").boundingBox();
    return { x: ring.x + ring.width / 2, y: ring.y + ring.height / 2 };
  }

  picture(scope = "[data-panel=a]") {
    return this.page
      .locator(`${scope} canvas`)
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  }

  /** Plays the open lesson to its end by keyboard alone. `choose` gives the position of each step's guess.
   * Gives the link at the start of each step. */
  async playLesson(choose = () => 0) {
    const { page } = this;
    const press = async (selector) => {
      await this.tabTo(selector);
      await page.keyboard.press("Enter");
      await this.ready();
    };
    const links = [];
    for (let step = 1; await page.locator(".lesson-foot").count(); step++) {
      await page.waitForURL((url) => step === 1 || url.hash.includes(`step=${step}`));
      links.push(this.link());
      if (await this.control("guess").count()) {
        await expect(page.locator(".headline:visible"), `step ${step}`).toHaveCount(0);
        await press(`[name=guess]:nth-child(${1 + choose(step)})`);
      }
      if (await page.locator("[data-action=show-me]").count()) await press("[data-action=show-me]");
      await expect(page.locator(".explanation"), `step ${step}`).toBeVisible();
      await expect(page.locator(".lesson"), `step ${step}`).not.toContainText(/[{}<]|(^|\s)–[.,\s]*$/);
      await press("[data-action=next-step]");
    }
    await expect(page.locator(".lesson h2")).toBeFocused();
    return links;
  }

  async expectAccessible() {
    // The same rules, without a second page to gather results in, and without describing each element that passes.
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await axe.analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
  }
}

/** Runs in the page. Whether it asks before long work depends on the machine's speed, so tests always agree. */
export function acceptLongWork() {
  const accept = () => document.querySelector("[data-action=run]:not([hidden])")?.click();
  new MutationObserver(accept).observe(document, { childList: true, subtree: true });
  accept();
}

/** CPU_SLOWDOWN=6 runs the page as on a machine six times slower. */
async function throttleProcessor(page) {
  if (!process.env.CPU_SLOWDOWN) return;
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: Number(process.env.CPU_SLOWDOWN) });
}

export const test = base.extend({
  acceptsLongWork: [true, { option: true }],
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve();
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],
  lab: async ({ page, site, acceptsLongWork }, use) => {
    if (acceptsLongWork) await page.context().addInitScript(acceptLongWork);
    await throttleProcessor(page);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack || error.message));
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|data:|blob:|file:)/.test(request.url())) faults.push(request.url());
    });
    await use(new Lab(page, site));
    expect(faults).toEqual([]);
  },
});
