//! A package as a zip file.

use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{MAX_BYTES, MAX_FILES, Package, PackageFault};

pub fn zip(package: &Package) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in &package.0 {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(content)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub fn unzip(bytes: &[u8]) -> Result<Package, PackageFault> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| PackageFault::BadArchive)?;
    // macOS adds a hidden twin to each file and folder.
    if archive.len() > 3 * MAX_FILES {
        return Err(PackageFault::TooLarge);
    }
    let (mut package, mut unpacked) = (Package::default(), 0);
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(|_| PackageFault::BadArchive)?;
        // An archive may lie about its sizes, so the bytes are counted as they come.
        let mut content = Vec::new();
        let limit = (MAX_BYTES + 1 - unpacked) as u64;
        unpacked += file.by_ref().take(limit).read_to_end(&mut content).map_err(|_| PackageFault::BadArchive)?;
        if unpacked > MAX_BYTES {
            return Err(PackageFault::TooLarge);
        }
        package.add(&file.name().map_err(|_| PackageFault::BadArchive)?, content)?;
    }
    Ok(package)
}
