//! Where the reports go.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::{Report, html, junit};
use crate::error::{At, Result};

type Render = fn(&Report) -> String;

pub struct Outputs<'a> {
    files: Vec<(&'a Path, Render)>,
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

impl<'a> Outputs<'a> {
    /// Makes the reports' folders now, so that a bad path shows before the check and not after it.
    pub fn prepare(json: Option<&'a Path>, junit: Option<&'a Path>, html: Option<&'a Path>) -> Result<Self> {
        let asked: [(_, Render); 3] = [(json, render_json), (junit, junit::render), (html, html::render)];
        let files: Vec<_> = asked.into_iter().filter_map(|(path, render)| Some((path?, render))).collect();
        for (path, _) in &files {
            if path.is_dir() {
                return Err(io::Error::other("this is a folder, and a report needs a file name")).at(path);
            }
            fs::create_dir_all(path.parent().unwrap_or(path)).at(path)?;
        }
        Ok(Self { files })
    }

    /// Prints for people: to standard error if a report has taken standard output.
    pub fn print(&self, text: &str) {
        let is_taken = self.files.iter().any(|(path, _)| is_stdout(path));
        // A closed pipe is no reason to lose the exit status.
        let _ = if is_taken { write!(io::stderr(), "{text}") } else { write!(io::stdout(), "{text}") };
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        self.files.iter().try_for_each(|(path, render)| {
            if is_stdout(path) {
                io::stdout().write_all(render(report).as_bytes())
            } else {
                fs::write(path, render(report))
            }
            .at(path)
        })
    }
}

fn render_json(report: &Report) -> String {
    format!("{:#}\n", json!({ "version": env!("CARGO_PKG_VERSION"), "verdict": report.verdict(), "apps": report.apps }))
}
