// Only in holdout.html: answers the page's requests from the files that are packed into it.
(() => {
  const fromSite = window.fetch;
  // The page as it came, before the app has changed it. A lesson is handed out in a copy of it.
  const untouched = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  window.fetch = async (path, options) => {
    const name = String(path).replace(/^\.\//, "");
    if (name === "holdout.html") {
      const parts = [untouched, ...document.querySelectorAll("script[data-wasm]")];
      return new Response(`<!doctype html>${parts.map((part) => part.outerHTML).join("")}`);
    }
    const packed = document.querySelector(`script[data-file="${CSS.escape(name)}"]`)?.textContent;
    if (!packed) return fromSite(path, options);
    const bytes = new Blob([Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))]);
    const headers = { "content-type": name.endsWith(".wasm") ? "application/wasm" : "text/plain" };
    return new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip")), { headers });
  };
})();
