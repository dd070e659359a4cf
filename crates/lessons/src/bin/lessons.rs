//! The worker that reads and packs lessons. `assets/worker.js` starts it.

#[cfg(target_arch = "wasm32")]
mod worker {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    pub struct Reader(Vec<u8>);

    #[wasm_bindgen]
    impl Reader {
        #[wasm_bindgen(constructor)]
        pub fn new(file: Vec<u8>) -> Self {
            Self(file)
        }

        pub fn read(&self, request: &[u8]) -> Option<Vec<u8>> {
            lessons::answer(&self.0, postcard::from_bytes(request).ok()?).ok()
        }
    }
}

fn main() {}
