//! Assembles `dist/`: the examples, the guard, the command and the npm package.

use std::env::consts::EXE_EXTENSION;

use anyhow::Result;
use xshell::cmd;

use crate::{guard, sites, tools::Tools};

pub fn everything(tools: &Tools) -> Result<()> {
    let sh = &tools.sh;
    if !guard::is_current(tools)? {
        guard::build(tools)?;
    }
    gallery(tools)?;
    sh.copy_file(guard::BUNDLE, "dist")?;
    cmd!(sh, "cargo build --release --locked --package rekindle-cli").run()?;
    sh.copy_file(tools.target_dir().join("release/rekindle").with_extension(EXE_EXTENSION), "dist")?;
    Ok(cmd!(sh, "npm pack --silent --pack-destination dist").run()?)
}

pub fn gallery(tools: &Tools) -> Result<()> {
    let mut examples = sites::all(tools)?;
    examples.retain(|site| site.is_under("examples"));
    sites::build(tools, &examples)
}
