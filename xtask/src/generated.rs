//! Writes the committed files that are built from others, and checks them for drift.

use anyhow::{Result, ensure};

use crate::{codegen, guard, tools::Tools};

pub fn write(tools: &Tools) -> Result<()> {
    for (path, text) in outdated_files(tools) {
        tools.sh.write_file(path, text)?;
    }
    guard::build(tools)
}

pub fn check(tools: &Tools) -> Result<()> {
    let mut outdated: Vec<_> = outdated_files(tools).map(|(path, _)| path).collect();
    if !guard::is_current(tools)? {
        outdated.push(guard::BUNDLE);
    }
    ensure!(outdated.is_empty(), "out of date: {}. Run `cargo xtask codegen`.", outdated.join(", "));
    Ok(())
}

fn outdated_files(tools: &Tools) -> impl Iterator<Item = (&'static str, String)> {
    codegen::files().into_iter().filter(|(path, text)| tools.sh.read_file(path).ok().as_ref() != Some(text))
}
