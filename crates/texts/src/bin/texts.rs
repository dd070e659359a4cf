//! The worker that parses translations and the index of lessons. `assets/worker.js` starts it.

#[cfg(target_arch = "wasm32")]
mod worker {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    pub struct Reader(String);

    #[wasm_bindgen]
    impl Reader {
        #[wasm_bindgen(constructor)]
        pub fn new(file: &[u8]) -> Self {
            Self(String::from_utf8_lossy(file).trim_start_matches('\u{feff}').into())
        }

        pub fn read(&self, kind: &[u8]) -> Option<Vec<u8>> {
            texts::encoded(&self.0, postcard::from_bytes(kind).ok()?).ok()
        }
    }
}

fn main() {}
