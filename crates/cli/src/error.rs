//! Why the command could not do its job.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("interrupted")]
    Interrupted,
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("{} has no page: {detail}", path.display())]
    NoPage { path: PathBuf, detail: String },
    #[error("{} is not a usable zip archive: {detail}", path.display())]
    Archive { path: PathBuf, detail: String },
    #[error("cannot serve on loopback: {0}")]
    Serve(String),
    #[error("script line {number}, `{line}`: {detail}")]
    Script { number: usize, line: String, detail: String },
    #[error("no browser: {0}. Install Chromium or Chrome, or name one with --browser or REKINDLE_BROWSER")]
    NoBrowser(String),
    #[error("the browser failed: {0}")]
    Browser(String),
    #[error("cannot open {url}: {detail}")]
    Open { url: String, detail: String },
    #[error(transparent)]
    App(#[from] AppFault),
    #[error("cannot protect {}: {detail}", path.display())]
    Protect { path: PathBuf, detail: String },
}

/// Something that the page did, or failed to do. After a loss it fails the app instead of stopping the check.
#[derive(Debug, thiserror::Error)]
pub enum AppFault {
    #[error("the page hangs: it did not answer within {} s (--timeout)", .0.as_secs())]
    Hangs(Duration),
    #[error("the page crashed its tab")]
    Crashed,
    #[error("no WebGL: {0}")]
    NoWebGl(String),
    #[error("the page made no WebGL context within {} s (--timeout){clues}", waited.as_secs())]
    NoContext { waited: Duration, clues: String },
    #[error("the page never draws: it has a WebGL context, but drew nothing within {} s (--timeout){clues}", waited.as_secs())]
    NeverDraws { waited: Duration, clues: String },
    #[error("`{step}` did not finish within {} s (--timeout){clues}", waited.as_secs())]
    StepTimedOut { step: String, waited: Duration, clues: String },
    #[error("a script step threw {0}")]
    StepThrew(String),
}

/// Names the file in an I/O error.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> At<T> for std::result::Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|source| Error::File { path: path.to_owned(), source: source.into() })
    }
}
