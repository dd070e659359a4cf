// Runs crates/engine in a worker. src/browser/engine.rs starts this after wasm-bindgen's script for that crate.
// A response of `undefined` reports that the engine has failed.
(() => {
  /** @typedef {InstanceType<typeof wasm_bindgen.Engine>} Engine */
  /** @type {Promise<Engine> | undefined} */
  let loading;
  // Unlike a timer's, a channel's messages are neither delayed nor throttled.
  const { port1, port2 } = new MessageChannel();
  let isScheduled = false;

  /** @param {Blob} module */
  async function loadEngine(module) {
    await wasm_bindgen({ module_or_path: await module.arrayBuffer() });
    return new wasm_bindgen.Engine();
  }

  /** @param {(engine: Engine) => boolean} act Returns whether there is more to do. */
  async function callEngine(act) {
    try {
      const engine = await loading;
      if (!engine || !act(engine) || isScheduled) return;
      isScheduled = true;
      port2.postMessage(null);
    } catch {
      self.postMessage(undefined);
    }
  }

  port1.onmessage = () => {
    isScheduled = false;
    callEngine((engine) => engine.run_slice());
  };

  self.onmessage = ({ data: [module, request, attachment] }) => {
    loading ??= loadEngine(module);
    callEngine((engine) => {
      if (!engine.handle_request(request, attachment ?? new Uint8Array())) throw new Error("unknown request");
      return true;
    });
  };
})();
