//! Keeps the user's files, and short texts, for as long as the tab lives, where storage allows. They never leave the browser.
//!
//! A file is stored in numbered pieces, since one long write would stall the page. Their count is written last.

use base64::prelude::{BASE64_STANDARD, Engine};
use leptos::prelude::window;
use web_sys::{Blob, Storage};

const PREFIX: &str = "holdout.table.";
/// Browsers give a tab about five million characters, and base64 takes four for three bytes.
const MAX_BYTES: f64 = 3.7e6;
const PIECE_BYTES: f64 = 150e3;

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn read_item(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// `None` if storage is full or blocked.
pub fn write_item(key: &str, text: &str) -> Option<()> {
    storage()?.set_item(key, text).ok()
}

fn item(name: &str) -> Option<String> {
    read_item(&format!("{PREFIX}{name}"))
}

pub fn load(copy: u32) -> Option<Vec<u8>> {
    let piece = |piece: u32| BASE64_STANDARD.decode(item(&format!("{copy}.{piece}"))?).ok();
    Some((0..item(&copy.to_string())?.parse().ok()?).map(piece).collect::<Option<Vec<_>>>()?.concat())
}

pub fn has(copy: u32) -> bool {
    item(&copy.to_string()).is_some()
}

/// Where there is no room, earlier files make way. [`has`] tells whether it worked.
pub async fn save(copy: u32, file: &Blob) -> Option<()> {
    let own = format!("{PREFIX}{copy}");
    // An earlier file of this number must not come back in its place.
    storage()?.remove_item(&own).ok()?;
    let storage = storage().filter(|_| file.size() <= MAX_BYTES)?;
    let write = |name: &str, text: &str| {
        while storage.set_item(name, text).is_err() {
            remove_another_file(&storage, copy)?;
        }
        Some(())
    };
    let pieces = (file.size() / PIECE_BYTES).ceil() as u32;
    for piece in 0..pieces {
        let start = f64::from(piece) * PIECE_BYTES;
        let bytes = super::blob::bytes(&file.slice_with_f64_and_f64(start, start + PIECE_BYTES).ok()?).await?;
        write(&format!("{own}.{piece}"), &BASE64_STANDARD.encode(bytes))?;
    }
    write(&own, &pieces.to_string())
}

fn remove_another_file(storage: &Storage, own: u32) -> Option<()> {
    let names: Vec<String> = (0..storage.length().ok()?).filter_map(|index| storage.key(index).ok()?).collect();
    let copy_of = |name: &String| name.strip_prefix(PREFIX)?.split('.').next()?.parse::<u32>().ok();
    let other = names.iter().filter_map(copy_of).find(|copy| *copy != own)?;
    names.iter().filter(|name| copy_of(name) == Some(other)).try_for_each(|name| storage.remove_item(name).ok())
}
