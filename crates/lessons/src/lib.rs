//! The files of a lesson, as `docs/lessons.md` describes them.
//!
//! They are read in a worker, so that the first screen need not carry TOML, Markdown and zip.

pub mod archive;
mod package;
pub mod prose;
mod script;

pub use package::{MAX_BYTES, MAX_FILES, Package, PackageFault, Parsed, STEPS_FILE};
pub use script::{Guess, LessonText, StepScript, StepText, Steps, Tolerance};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Request {
    /// From a [`Package`] to [`Parsed`].
    Parse,
    /// From a [`Package`] to an archive's bytes, if it can be written.
    Zip,
    /// From an archive's bytes to a [`Package`] or a [`PackageFault`].
    Unzip,
}

/// The input and the answer are encoded for their way between the page and the worker.
pub fn answer(input: &[u8], request: Request) -> postcard::Result<Vec<u8>> {
    match request {
        Request::Parse => postcard::to_allocvec(&postcard::from_bytes::<Package>(input)?.parse()),
        Request::Zip => postcard::to_allocvec(&archive::zip(&postcard::from_bytes(input)?).ok()),
        Request::Unzip => postcard::to_allocvec(&archive::unzip(input)),
    }
}
