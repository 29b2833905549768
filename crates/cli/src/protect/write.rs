//! Writes changes so that every file is whole at every moment: either as it was, or as it should be.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::build::Build;
use crate::error::{At, Error, Result};
use crate::guard::{self, FILE_NAME};
use crate::interrupt;

pub struct Change {
    pub action: &'static str,
    pub name: String,
    /// The file's new content, or none to remove it.
    pub bytes: Option<Vec<u8>>,
}

pub fn in_place(root: &Path, changes: &[Change]) -> Result<()> {
    for Change { name, bytes, .. } in changes {
        let path = root.join(name);
        match bytes {
            Some(bytes) => replace(&path, &mut bytes.as_slice(), &path)?,
            None => fs::remove_file(&path).at(&path)?,
        }
    }
    Ok(())
}

/// Writes the build, with the changes, into `out`: a new or empty folder, or an earlier protected copy.
pub fn copy(build: &Build, changes: &[Change], out: &Path) -> Result<()> {
    let refuse = |detail: &str| Err(Error::Protect { path: out.to_owned(), detail: detail.to_owned() });
    let root = build.root.canonicalize().at(&build.root)?;
    let absolute = std::path::absolute(out).at(out)?;
    let nearest = absolute.ancestors().find_map(|folder| folder.canonicalize().ok());
    if nearest.is_some_and(|folder| folder.starts_with(&root)) {
        return refuse("--out must lie outside the build");
    }
    let is_ours = fs::read(out.join(FILE_NAME)).is_ok_and(|bytes| guard::is_guard(&bytes));
    if !is_ours && out.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return refuse("--out has other files in it, which could be overwritten; name a new or empty folder");
    }
    let mut names: Vec<_> = build.files.iter().collect();
    for link in &build.links {
        let path = root.join(link);
        if !path.canonicalize().is_ok_and(|target| target.starts_with(&root) && target.is_file()) {
            return Err(build.refusal(link, "this link does not lead to a file in the build, so it cannot be copied"));
        }
        names.push(link);
    }

    for change in changes {
        if let Some(bytes) = &change.bytes {
            replace(&out.join(&change.name), &mut bytes.as_slice(), &root.join(&change.name))?;
        }
    }
    for name in names.into_iter().filter(|name| !changes.iter().any(|change| change.name == **name)) {
        let original = root.join(name);
        replace(&out.join(name), &mut File::open(&original).at(&original)?, &original)?;
    }
    Ok(())
}

/// Writes beside `path` and renames. The file gets the permissions of `like`, or else those of any new file.
fn replace(path: &Path, content: &mut impl Read, like: &Path) -> Result<()> {
    interrupt::check()?;
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).at(folder)?;
    let create = |path: &Path| File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(".rekindle-").make_in(folder, create).at(path)?;
    io::copy(content, draft.as_file_mut()).and_then(|_| draft.as_file().sync_all()).at(path)?;
    if let Ok(metadata) = like.metadata() {
        draft.as_file().set_permissions(metadata.permissions()).at(path)?;
    }
    draft.persist(path).map(drop).at(path)
}
