//! In the browser, the worker that reads files. On a command line, `reader FILE [X Y]` prints what it would read.

#[cfg(target_arch = "wasm32")]
mod worker {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    pub struct Reader(reader::Reader);

    #[wasm_bindgen]
    impl Reader {
        #[wasm_bindgen(constructor)]
        pub fn new(file: Vec<u8>) -> Self {
            Self(reader::Reader::new(file))
        }

        pub fn read(&mut self, request: &[u8]) -> Option<Vec<u8>> {
            postcard::to_allocvec(&self.0.read(&postcard::from_bytes(request).ok()?)).ok()
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result<(), String> {
    let mut arguments = std::env::args().skip(1);
    let file = std::fs::read(arguments.next().ok_or("usage: reader FILE [X Y]")?).map_err(|error| error.to_string())?;
    let (x, y) = (arguments.next().into_iter().collect(), arguments.next().unwrap_or_default());
    let reading = reader::read(&file, &reader::Request { x, y, ..Default::default() })
        .map_err(|refusal| format!("{refusal:?}"))?;
    eprintln!("{:?} → {:?}, leaving out {:?}", reading.x, reading.y, reading.left_out.counts);
    reading.doubts.iter().for_each(|doubt| eprintln!("{doubt:?}"));
    let rows = reading.rows.map_err(|refusal| format!("{refusal:?}"))?;
    println!("x {:?}\ny {:?}\nclasses {:?}", rows.x, rows.y, rows.classes);
    Ok(())
}
