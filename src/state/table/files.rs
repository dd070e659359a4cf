//! The files that the user has chosen in this tab.

use web_sys::Blob;

use crate::browser::{blob, tab_storage};

/// Past this, the oldest files are let go, and Back to one of them asks for it again.
const MAX_BYTES_KEPT: f64 = 100e6;

struct PickedFile {
    name: String,
    copy: u32,
    content: Blob,
}

/// The latest last.
#[derive(Default)]
pub struct PickedFiles(Vec<PickedFile>);

impl PickedFiles {
    pub fn find(&self, name: &str, copy: Option<u32>) -> Option<Blob> {
        let is_wanted =
            |file: &&PickedFile| copy.map_or(name.is_empty() || file.name == name, |copy| copy == file.copy);
        self.0.iter().rfind(is_wanted).map(|file| file.content.clone()).or_else(|| blob::of(&tab_storage::load(copy?)?))
    }

    pub fn keep(&mut self, name: String, copy: u32, content: Blob) {
        self.0.push(PickedFile { name, copy, content });
        while self.0.iter().map(|file| file.content.size()).sum::<f64>() > MAX_BYTES_KEPT {
            self.0.remove(0);
        }
    }

    /// Whether a reload would lose the file that was chosen last, or the one in use.
    pub fn is_at_risk(&self, in_use: Option<u32>) -> bool {
        let in_use = self.0.iter().find(|file| Some(file.copy) == in_use);
        in_use.into_iter().chain(self.0.last()).any(|file| !tab_storage::has(file.copy))
    }
}
