// Runs a crate's `Reader` in a worker, which keeps its one file. src/browser/worker.rs starts this after wasm-bindgen's
// script for that crate. Each request brings the port for its answer.

/** @type {Promise<{ read(request: Uint8Array): Uint8Array | undefined }> | undefined} */
let reader;

/**
 * @param {Blob} module
 * @param {Blob} file
 */
async function open(module, file) {
  await wasm_bindgen({ module_or_path: await module.arrayBuffer() });
  return new wasm_bindgen.Reader(new Uint8Array(await file.arrayBuffer()));
}

self.onmessage = async ({ data: [module, file, request], ports: [port] }) => {
  try {
    reader ??= open(module, file);
    const answer = (await reader).read(request);
    port.postMessage(answer, answer ? [answer.buffer] : []);
  } catch {
    port.postMessage(undefined);
  }
};
