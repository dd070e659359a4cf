// WebKit, which Safari is built on, through its WebDriver: WebKitGTK's on Linux, and Safari's own on macOS.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Has the few methods of a Playwright page that the comparison of browsers uses. */
export async function launchWebKit({ width, height }) {
  const [port, browser] = [await freePort(), process.env.WEBKIT];
  const [command, ...parameters] = browser
    ? ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", "WebKitWebDriver", `--port=${port}`]
    : ["safaridriver", "--port", String(port)];
  // Its own process group, so that the browser and the display end with it.
  const driver = spawn(command, parameters, { detached: true, stdio: "ignore" });
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const answer = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await expect.poll(() => send("/status").catch(() => undefined)).toBeTruthy();
  const alwaysMatch = browser ? { "webkitgtk:browserOptions": { binary: browser, args: ["--automation"] } } : {};
  const session = `/session/${(await send("/session", { capabilities: { alwaysMatch } })).sessionId}`;
  await send(`${session}/window/rect`, { width, height: height + 100 });
  const evaluate = (work, ...args) =>
    send(`${session}/execute/sync`, { script: `return (${work})(...arguments)`, args });
  const element = async (value) =>
    `${session}/element/${Object.values(await send(`${session}/element`, { using: "css selector", value }))[0]}`;
  return {
    evaluate,
    goto: (url) => send(`${session}/url`, { url }),
    waitForSelector: (selector) =>
      expect.poll(() => evaluate((wanted) => !!document.querySelector(wanted), selector)).toBe(true),
    click: async (selector) => send(`${await element(selector)}/click`, {}),
    focus: (selector) => evaluate((wanted) => document.querySelector(wanted).focus(), selector),
    keyboard: {
      press: (key) => {
        const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: { ArrowRight: "\uE014" }[key] }));
        return send(`${session}/actions`, { actions: [{ type: "key", id: "keys", actions }] });
      },
    },
    close: () => send(session, undefined, "DELETE").finally(() => process.kill(-driver.pid)),
  };
}
