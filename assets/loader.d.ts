// What wasm-bindgen's scripts define.
declare const wasm_bindgen: {
  (options: { module_or_path: string | BufferSource }): Promise<WebAssembly.Exports>;
  /** Only in the workers. */
  Reader: new (
    file: Uint8Array,
  ) => { read(request: Uint8Array): Uint8Array | undefined };
  Engine: new () => { handle_request(request: Uint8Array, attachment: Uint8Array): boolean; run_slice(): boolean };
};
