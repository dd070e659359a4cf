// Starts the WebAssembly page, and says why if it cannot.
(async () => {
  const { wasm = "" } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  // The smallest module that has a SIMD value.
  const SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

  /** @param {string} id */
  const raise = (id) => {
    for (const line of document.querySelectorAll("#starting .waiting")) line.remove();
    document.getElementById(id)?.removeAttribute("hidden");
    document.getElementById(id)?.setAttribute("role", "alert");
  };
  const hasStyles = CSS.supports("selector(:has(a))") && CSS.supports("grid-template-rows", "subgrid");
  if (!window.WebAssembly?.validate(SIMD) || !hasStyles) return raise("old-browser");
  window.addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) raise("stopped");
  });

  try {
    await wasm_bindgen({ module_or_path: wasm });
  } catch (error) {
    const isPacked = document.querySelector("script[data-file]");
    if (error instanceof WebAssembly.RuntimeError) raise("stopped");
    else if (isPacked) raise("old-browser");
    else raise(location.protocol === "file:" ? "from-disk" : "missing-file");
    console.error(error);
  }
})();
