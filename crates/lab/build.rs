//! Turns the English messages into typed Rust items, so that a wrong name or a missing slot does not compile.

#[path = "src/i18n/slots.rs"]
mod slots;

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

const ENGLISH_PATH: &str = "../../assets/locales/en.toml";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ENGLISH_PATH}");
    let english: BTreeMap<String, String> = toml::from_str(&std::fs::read_to_string(ENGLISH_PATH)?)?;
    let (names, texts): (Vec<&str>, Vec<&str>) = english.iter().map(|(name, text)| (&name[..], &text[..])).unzip();
    let mut code =
        format!("pub(super) const ENGLISH: [&str; 2] = {:?};\n", [names.join("\u{1e}"), texts.join("\u{1e}")]);
    for (index, (name, template)) in english.iter().enumerate() {
        let slots = slots::list_slots(template);
        if slots.is_empty() {
            writeln!(code, "pub const {name}: Msg = Msg({index});")?;
            continue;
        }
        let fields: String = slots.iter().map(|slot| format!("pub {slot}: &'a dyn Slot,")).collect();
        let values: String = slots.iter().map(|slot| format!("({slot:?}, self.{slot}),")).collect();
        writeln!(code, "pub struct {name}<'a> {{ {fields} }}")?;
        writeln!(code, "impl {name}<'_> {{ pub fn text(self) -> String {{ format_message({index}, &[{values}]) }} }}")?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("messages.rs"), code)?)
}
