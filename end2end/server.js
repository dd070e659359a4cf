// Serves dist/ on loopback under a sub-path, as a course website would.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const BASE = "/course/week-3/";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @typedef {(...exchange: Parameters<import("node:http").RequestListener>) => unknown} Interceptor
 * @param {{ headers?: Record<string, string>, gzip?: boolean, pages?: Record<string, string>, folder?: string,
 *   intercept?: Interceptor }} [options]
 *   `headers` go on every response, and `pages` are served beside the site. `intercept` returns a truthy value for
 *   each request that it has handled.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve({ headers = {}, gzip = false, pages = {}, folder = DIST, intercept } = {}) {
  /** @type {Map<string, Buffer>} */
  const packed = new Map();
  const server = createServer(async (request, response) => {
    if (await intercept?.(request, response)) return;
    const path = normalize(new URL(request.url ?? "", "http://localhost").pathname);
    const name = path.slice(BASE.length) || "index.html";
    const file = path.startsWith(BASE) && (pages[name] ?? (await readFile(join(folder, name)).catch(() => undefined)));
    if (!file) return response.writeHead(404).end();
    if (gzip && !packed.has(name)) packed.set(name, gzipSync(file, { level: 9 }));
    const encoding = gzip ? { "content-encoding": "gzip" } : {};
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain", ...encoding, ...headers });
    response.end(packed.get(name) ?? file);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${BASE}`, close: () => server.close().closeAllConnections() };
}
