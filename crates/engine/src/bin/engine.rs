//! The engine's worker. `assets/engine-worker.js` starts it.

#[cfg(target_arch = "wasm32")]
mod worker {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = performance)]
        fn now() -> f64;

        #[wasm_bindgen(js_name = postMessage)]
        fn post_message(message: Vec<u8>);
    }

    #[wasm_bindgen]
    #[derive(Default)]
    pub struct Engine(engine::Engine);

    #[wasm_bindgen]
    impl Engine {
        #[wasm_bindgen(constructor)]
        pub fn new() -> Self {
            stats::estimator::enable_engine_estimators();
            Self::default()
        }

        /// False if `request` cannot be decoded, as after an update of the site.
        pub fn handle_request(&mut self, request: &[u8], attachment: &[u8]) -> bool {
            postcard::from_bytes(request).map(|request| self.0.handle_request(request, attachment, now())).is_ok()
        }

        pub fn run_slice(&mut self) -> bool {
            self.0.run_slice(&now, &mut |response, output| {
                post_message([postcard::to_allocvec(&response).unwrap_or_default(), output].concat());
            })
        }
    }
}

fn main() {}
