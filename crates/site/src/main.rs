//! Trunk's post-build hook: packs the built site into `holdout.html`, which needs no server, and puts the poster into
//! `index.html`. It changes no other file.

mod poster;

use std::borrow::Cow;
use std::cell::RefCell;
use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use lol_html::html_content::ContentType;
use lol_html::{ElementContentHandlers, RewriteStrSettings, Selector, element, rewrite_str};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const UNPACKER: &str = include_str!("../../../assets/packed.js");

fn main() -> Fallible {
    if std::env::var("TRUNK_PROFILE")? == "release" {
        let site = PathBuf::from(std::env::var("TRUNK_STAGING_DIR")?);
        let index = fs::read_to_string(site.join("index.html"))?;
        fs::write(site.join("holdout.html"), pack_site(&site, &index)?)?;
        let poster = poster::render_poster()?;
        let add_poster = element!("body", |body| {
            body.prepend(&poster, ContentType::Html);
            Ok(())
        });
        fs::write(site.join("index.html"), rewrite_html(&index, vec![add_poster])?)?;
    }
    Ok(())
}

fn rewrite_html(html: &str, handlers: Vec<(Cow<Selector>, ElementContentHandlers)>) -> Fallible<String> {
    let settings =
        handlers.into_iter().fold(RewriteStrSettings::new(), RewriteStrSettings::append_element_content_handler);
    Ok(rewrite_str(html, settings)?)
}

/// Inlines the icon, the style sheets and the scripts that `index` links to, and appends every other file compressed.
fn pack_site(site: &Path, index: &str) -> Fallible<String> {
    let (inlined, mut scripts, mut wasm_path) = (RefCell::new(vec!["index.html".to_owned()]), Vec::new(), None);
    let read_linked = |url: Option<String>| {
        let name = url.unwrap_or_default().trim_start_matches("./").to_owned();
        inlined.borrow_mut().push(name.clone());
        fs::read_to_string(site.join(name))
    };
    let handlers = vec![
        element!("link[href]", |link| {
            let url = link.get_attribute("href");
            match link.get_attribute("rel").as_deref() {
                Some("icon") => {
                    let icon = BASE64_STANDARD.encode(read_linked(url)?);
                    link.set_attribute("href", &format!("data:image/svg+xml;base64,{icon}"))?;
                }
                Some("stylesheet") => {
                    link.replace(&format!("<style>{}</style>", read_linked(url)?), ContentType::Html);
                }
                _ => link.remove(),
            }
            Ok(())
        }),
        element!("script[src]", |script| {
            wasm_path = script.get_attribute("data-wasm").or(wasm_path.take());
            scripts.push(read_linked(script.get_attribute("src"))?);
            script.remove();
            Ok(())
        }),
    ];
    let mut page = rewrite_html(index, handlers)?;

    // The parser moves these scripts into the body, although they follow its end.
    for name in list_files(site, "")?.iter().filter(|name| !inlined.borrow().contains(name)) {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&fs::read(site.join(name))?)?;
        page += &format!(
            "<script type=text/plain data-file=\"{name}\">{}</script>",
            BASE64_STANDARD.encode(encoder.finish()?)
        );
    }
    page += &format!("<script>{UNPACKER}</script>");
    let wasm_path = wasm_path.ok_or("index.html has no script with data-wasm")?;
    for script in scripts {
        // In a `srcdoc` frame, wasm-bindgen's script has no base URL to resolve its empty `src` against.
        let script = script.replace("document.currentScript.src", "'file:///'");
        page += &format!("<script data-wasm=\"{wasm_path}\">{script}</script>");
    }
    Ok(page)
}

/// The paths of the files under `directory`, relative to `site`, in sorted order.
fn list_files(site: &Path, directory: &str) -> Fallible<Vec<String>> {
    let mut files = Vec::new();
    for entry in site.join(directory).read_dir()? {
        let entry = entry?;
        let name = format!("{directory}{}", entry.file_name().to_string_lossy());
        files.extend(if entry.path().is_dir() { list_files(site, &format!("{name}/"))? } else { vec![name] });
    }
    files.sort();
    Ok(files)
}
