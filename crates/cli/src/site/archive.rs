//! Unpacks a zipped build into a temporary folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use tempfile::TempDir;
use zip::ZipArchive;

use crate::error::{At, Error, Result};
use crate::interrupt;

const MAX_BYTES: u128 = 2 << 30;
const MAX_ENTRIES: usize = 50_000;

/// Writes plain files only, and only inside the folder that it returns.
pub fn unpack(path: &Path) -> Result<TempDir> {
    let refuse = |detail: String| Error::Archive { path: path.to_owned(), detail };
    let file = BufReader::new(File::open(path).at(path)?);
    let mut archive = ZipArchive::new(file).map_err(|error| refuse(error.to_string()))?;
    if archive.len() > MAX_ENTRIES {
        return Err(refuse(format!("it has {} entries, and the limit is {MAX_ENTRIES}", archive.len())));
    }
    let bytes: u128 =
        (0..archive.len()).filter_map(|index| Some(u128::from(archive.by_index_raw(index).ok()?.size()))).sum();
    if bytes > MAX_BYTES {
        return Err(refuse(format!("it unpacks to {} MiB, and the limit is {} MiB", bytes >> 20, MAX_BYTES >> 20)));
    }

    let folder = TempDir::with_prefix("rekindle-").at(&std::env::temp_dir())?;
    for index in 0..archive.len() {
        interrupt::check()?;
        let mut entry = archive.by_index(index).map_err(|error| refuse(error.to_string()))?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let inside = entry.enclosed_name().ok_or_else(|| refuse(format!("`{name}` points outside the archive")))?;
        if entry.is_symlink() {
            return Err(refuse(format!("`{name}` is a symbolic link")));
        }
        if entry.is_file() {
            let size = entry.size();
            write_entry(&mut entry, size, &folder.path().join(inside))
                .map_err(|error| refuse(format!("`{name}`: {error}")))?;
        }
    }
    Ok(folder)
}

fn write_entry(entry: &mut impl Read, stated_size: u64, destination: &Path) -> io::Result<()> {
    fs::create_dir_all(destination.parent().unwrap_or(destination))?;
    let written = io::copy(&mut entry.take(stated_size + 1), &mut File::create(destination)?)?;
    if written > stated_size { Err(io::Error::other("it is larger than the archive says")) } else { Ok(()) }
}
