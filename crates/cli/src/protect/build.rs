//! The files of a build folder, named as a web server would name them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{At, Error, Result};
use crate::guard::FILE_NAME;
use crate::site::{has_extension, is_page};

pub struct Build {
    pub root: PathBuf,
    /// Plain files, by their path below the root, with `/` between folders.
    pub files: BTreeSet<String>,
    /// Symbolic links, which are never written through.
    pub links: BTreeSet<String>,
}

impl Build {
    pub fn read(root: &Path) -> Result<Self> {
        if !root.metadata().at(root)?.is_dir() {
            return Err(Error::Protect {
                path: root.to_owned(),
                detail: "name the build's folder, not a file".to_owned(),
            });
        }
        let mut build = Self { root: root.to_owned(), files: BTreeSet::new(), links: BTreeSet::new() };
        for entry in WalkDir::new(root).min_depth(1).into_iter().filter_entry(|entry| entry.file_name() != ".git") {
            let entry = entry.at(root)?;
            let parts: Option<Vec<_>> =
                entry.path().strip_prefix(root).into_iter().flatten().map(|part| part.to_str()).collect();
            let name = parts
                .ok_or_else(|| Error::Protect {
                    path: entry.path().to_owned(),
                    detail: "its name is not UTF-8".to_owned(),
                })?
                .join("/");
            if entry.file_type().is_file() {
                build.files.insert(name);
            } else if entry.file_type().is_symlink() {
                build.links.insert(name);
            }
        }
        Ok(build)
    }

    /// The files that are the build's own to edit.
    fn own_files(&self) -> impl Iterator<Item = &str> {
        let is_own = |name: &&str| !name.split('/').any(|part| part == "node_modules" || part.starts_with("._"));
        self.files.iter().map(String::as_str).filter(is_own)
    }

    pub fn pages(&self) -> impl Iterator<Item = &str> {
        self.own_files().filter(|name| is_page(Path::new(name)))
    }

    /// Its JavaScript files, but for the guard.
    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        self.own_files().filter(|name| has_extension(Path::new(name), &["js", "mjs"]) && file_name(name) != FILE_NAME)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.files.contains(name) || self.links.contains(name)
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.root.join(name);
        fs::read(&path).at(&path)
    }

    /// The file that `url` names when it stands in the file `from`.
    ///
    /// A script's URLs may be relative to its page instead, or carry the prefix under which the build will be hosted.
    pub fn resolve(&self, from: &str, url: &str) -> Option<String> {
        let url = url.split(['?', '#']).next().filter(|url| !url.contains("//"))?;
        let folders = from.rmatch_indices('/').map(|(end, _)| &from[..end]).chain([""]);
        let relative = folders.filter(|_| !url.starts_with('/')).map(|folder| normalise(&format!("{folder}/{url}")));
        let hosted = url.match_indices('/').map(|(start, _)| normalise(&url[start..]));
        relative.chain(hosted).find(|name| self.files.contains(name))
    }

    pub fn refusal(&self, name: &str, detail: impl Into<String>) -> Error {
        Error::Protect { path: self.root.join(name), detail: detail.into() }
    }
}

fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The guard's address from a file of the build, which holds wherever the build is hosted.
pub fn guard_url(from: &str) -> String {
    match from.matches('/').count() {
        0 => format!("./{FILE_NAME}"),
        depth => format!("{}{FILE_NAME}", "../".repeat(depth)),
    }
}

pub fn mentions(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}
