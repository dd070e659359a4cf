//! Brings a lesson's files from the site or from the user, and has `crates/lessons` read them.

use futures::future::join_all;
use lab::lesson::hand_out;
use leptos::prelude::document;
use lessons::{MAX_BYTES, Package, PackageFault, Parsed, Request};
use serde::de::DeserializeOwned;
use web_sys::{Blob, DomParser, File, SupportedType};

use super::worker::{FileWorker, Module};
use super::{blob, fetch};

pub async fn site_file(path: &str, most_bytes: usize) -> Option<Vec<u8>> {
    blob::bytes(&fetch::file(path, most_bytes).await.ok()?).await
}

async fn ask_encoded(input: Blob, request: Request) -> Option<Vec<u8>> {
    let worker = FileWorker::new(Module::Lessons.code().await?, input)?;
    Some(worker.ask(&postcard::to_allocvec(&request).ok()?).await?.to_vec())
}

async fn ask<T: DeserializeOwned>(input: Blob, request: Request) -> Option<T> {
    postcard::from_bytes(&ask_encoded(input, request).await?).ok()
}

/// The parsed files, and their encoding for the engine.
pub async fn parse(package: &Package) -> Option<(Parsed, Vec<u8>)> {
    let encoded = ask_encoded(blob::of(&postcard::to_allocvec(&package.only_toml()).ok()?)?, Request::Parse).await?;
    Some((postcard::from_bytes(&encoded).ok()?, encoded))
}

pub async fn zip(package: &Package) -> Option<Vec<u8>> {
    ask(blob::of(&postcard::to_allocvec(package).ok()?)?, Request::Zip).await?
}

/// Those of the `files` that a lesson's folder on the site has.
pub async fn from_site(lesson: &str, files: &[String]) -> Package {
    let paths: Vec<String> = files.iter().map(|file| format!("lessons/{lesson}/{file}")).collect();
    let found = join_all(paths.iter().map(|path| site_file(path, MAX_BYTES))).await;
    // Some hosts answer a missing file with a page.
    let is_page = |content: &Vec<u8>| content.trim_ascii_start().starts_with(b"<");
    Package(
        files
            .iter()
            .zip(found)
            .filter_map(|(name, content)| Some((name.clone(), content.filter(|content| !is_page(content))?)))
            .collect(),
    )
}

/// macOS stores the accents of a file's name apart from their letters, where a keyboard joins them.
pub fn table<'a>(package: &'a Package, name: &str) -> Option<&'a [u8]> {
    let spellings = ["NFC", "NFD"].map(|form| String::from(js_sys::JsString::from(name).normalize(form)));
    package.file(name).or_else(|| spellings.iter().find_map(|name| package.file(name)))
}

pub fn is_archive(file: &File) -> bool {
    file.name().to_ascii_lowercase().ends_with(".zip")
}

/// `Err(None)` if the worker could not be loaded.
pub async fn from_user(files: Vec<File>) -> Result<Package, Option<PackageFault>> {
    let mut package = Package::default();
    for file in files {
        if file.size() > package.room() as f64 {
            return Err(Some(PackageFault::TooLarge));
        }
        let found = match is_archive(&file) {
            true => ask::<Result<Package, PackageFault>>(file.into(), Request::Unzip).await.ok_or(None)??.0,
            false => vec![(file.name(), blob::bytes(&file).await.ok_or(PackageFault::Unreadable(file.name()))?)],
        };
        found.into_iter().try_for_each(|(name, content)| package.add(&name, content))?;
    }
    Ok(package)
}

/// The lesson of a page that was handed out, and whether that expects a course platform.
pub fn from_page() -> Option<(Package, bool)> {
    let element = document().get_element_by_id(hand_out::LESSON_ELEMENT_ID)?;
    Some((hand_out::decode_package(&element.text_content()?)?, element.has_attribute(hand_out::SCORM_ATTRIBUTE)))
}

/// A copy of `holdout.html` that holds `package`. `None` if the site answers with another page, or not at all.
pub async fn create_page(package: &Package, is_scorm: bool) -> Option<String> {
    let html = String::from_utf8(site_file("holdout.html", usize::MAX).await?).ok()?;
    let page = DomParser::new().ok()?.parse_from_string(&html, SupportedType::TextHtml).ok()?;
    page.query_selector("script[data-file]").ok()??;
    let script = page.create_element("script").ok()?;
    script.set_id(hand_out::LESSON_ELEMENT_ID);
    script.set_attribute("type", "text/plain").ok()?;
    script.toggle_attribute_with_force(hand_out::SCORM_ATTRIBUTE, is_scorm).ok()?;
    script.set_text_content(Some(&hand_out::encode_package(package)?));
    page.head()?.append_child(&script).ok()?;
    Some(format!("<!doctype html>{}", page.document_element()?.outer_html()))
}
