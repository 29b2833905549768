//! Turns what the user named into an address that a browser can open.

mod archive;
mod server;

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use self::server::Server;
use crate::error::{At, Error, Result};

/// A page, served for as long as this lives.
pub struct Site {
    pub url: String,
    _server: Option<Server>,
    _unpacked: Option<TempDir>,
}

impl Site {
    /// Opens a folder, HTML file, zip archive or URL. `isolate` asks for cross-origin isolation.
    pub fn open(target: &str, isolate: bool) -> Result<Self> {
        if target.starts_with("http://") || target.starts_with("https://") {
            return Ok(Self { url: target.to_owned(), _server: None, _unpacked: None });
        }
        let named = Path::new(target);
        let path = named.canonicalize().at(named)?;
        let no_page = |detail| Error::NoPage { path: named.to_owned(), detail };
        let unpacked =
            (path.is_file() && has_extension(named, &["zip"])).then(|| archive::unpack(named)).transpose()?;
        let page = match &unpacked {
            Some(folder) => find_page(&skip_wrapping_folders(folder.path())?)?.map_err(no_page)?,
            None if path.is_dir() => find_page(&path)?.map_err(no_page)?,
            None if is_page(&path) => path,
            None => return Err(no_page("name a folder, an .html file, a .zip archive or a URL".to_owned())),
        };
        let server = Server::start(page.parent().unwrap_or(&page), isolate)?;
        let url = server.url_of(&page.file_name().unwrap_or_default().to_string_lossy());
        Ok(Self { url, _server: Some(server), _unpacked: unpacked })
    }

    /// Whether the page is on this machine.
    pub fn is_on_loopback(&self) -> bool {
        self.url.parse::<http::Uri>().is_ok_and(|url| matches!(url.host(), Some("127.0.0.1" | "localhost" | "[::1]")))
    }
}

/// Whether a file is HTML, by its name.
pub fn is_page(path: &Path) -> bool {
    has_extension(path, &["html", "htm"])
}

/// Whether a file's name ends in one of these extensions, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// A folder's entries, without what file managers leave behind.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir().at(folder)? {
        let entry = entry.at(folder)?;
        if !entry.file_name().to_string_lossy().starts_with('.') && entry.file_name() != "__MACOSX" {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// A folder that has no page and one folder in it only wraps the build, whatever notes lie beside that.
fn skip_wrapping_folders(folder: &Path) -> Result<PathBuf> {
    let mut contents = entries(folder)?;
    contents.retain(|path| path.is_dir() || is_page(path));
    match contents.as_slice() {
        [only] if only.is_dir() => skip_wrapping_folders(only),
        _ => Ok(folder.to_owned()),
    }
}

/// The folder's index page, or its only page, or what to tell the user.
fn find_page(folder: &Path) -> Result<std::result::Result<PathBuf, String>> {
    let pages: Vec<_> = entries(folder)?.into_iter().filter(|path| is_page(path) && path.is_file()).collect();
    let index = pages.iter().find(|page| page.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("index")));
    Ok(match (index, pages.as_slice()) {
        (Some(page), _) | (None, [page]) => Ok(page.clone()),
        (None, []) => Err("there is no HTML file at its top level".to_owned()),
        (None, several) => Err(format!("it has no index.html, but {} other pages; name one of them", several.len())),
    })
}
