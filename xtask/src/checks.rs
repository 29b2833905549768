//! `cargo xtask test`: every check, the quick ones first.

use std::{thread, time::Instant};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use xshell::cmd;

use crate::{
    generated,
    install::{self, WASM_TARGET},
    sites,
    tools::Tools,
};

/// The packages that never run in a browser.
const NATIVE_ONLY: [&str; 2] = ["--exclude=xtask", "--exclude=rekindle-cli"];
/// The apps, which only run in a browser and are tested there.
const BROWSER_ONLY: [&str; 3] = ["--exclude=example-*", "--exclude=bench-*", "--exclude=renderer-cases"];

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Stage {
    /// Generated files match their sources
    Generated,
    /// Biome and tsc
    Js,
    /// rustfmt, and clippy natively and for wasm
    Rust,
    /// `cargo test`
    Native,
    /// `tests/*/*.test.mjs`, in Chromium and Firefox
    Browser,
    /// The packages, installed as a user would (slow, needs the registries, and runs only when named)
    Packages,
}

const DEFAULT_STAGES: [Stage; 5] = [Stage::Generated, Stage::Js, Stage::Rust, Stage::Native, Stage::Browser];

pub fn run(tools: &Tools, stages: &[Stage]) -> Result<()> {
    let stages = if stages.is_empty() { &DEFAULT_STAGES } else { stages };
    thread::scope(|scope| {
        // Linking and shrinking a site takes one core, so it is done beside the earlier stages.
        let mut building = stages.contains(&Stage::Browser).then(|| scope.spawn(build_tested_sites));
        for &stage in stages {
            let start = Instant::now();
            if let Some(sites) = building.take_if(|_| stage == Stage::Browser) {
                sites.join().map_err(|_| anyhow!("building the sites panicked"))??;
            }
            run_stage(tools, stage)?;
            eprintln!("{stage:?} checks passed in {} s", start.elapsed().as_secs());
        }
        Ok(())
    })
}

fn build_tested_sites() -> Result<()> {
    // A shell cannot be shared between threads.
    let tools = Tools::install()?;
    let mut tested = sites::all(&tools)?;
    tested.retain(|site| !site.is_under("bench"));
    sites::build(&tools, &tested)
}

fn run_stage(tools: &Tools, stage: Stage) -> Result<()> {
    let sh = &tools.sh;
    match stage {
        Stage::Generated => generated::check(tools)?,
        Stage::Js => {
            tools.npm_program("biome").args(["check", "--error-on-warnings"]).run()?;
            tools.npm_program("tsc").run()?;
        }
        Stage::Rust => {
            cmd!(sh, "cargo fmt --all --check").run()?;
            cmd!(sh, "cargo clippy --workspace --locked --all-targets {BROWSER_ONLY...} -- --deny=warnings").run()?;
            cmd!(sh, "cargo clippy --workspace --locked --target {WASM_TARGET} {NATIVE_ONLY...} -- --deny=warnings")
                .run()?;
        }
        Stage::Native => {
            // The command's tests drive a browser.
            install::browsers(&tools.sh)?;
            // xtask has no tests, and with the others' features its dependencies would be built a second time.
            cmd!(sh, "cargo test --workspace --locked --exclude=xtask {BROWSER_ONLY...}").run()?;
        }
        Stage::Browser => node_tests(tools, "tests/*/*.test.mjs")?,
        Stage::Packages => node_tests(tools, "tests/packages/*.trial.mjs")?,
    }
    Ok(())
}

/// Two files at a time: much of a recovery test is waiting for the browser, but each draws on every core.
fn node_tests(tools: &Tools, pattern: &str) -> Result<()> {
    install::browsers(&tools.sh)?;
    let files = tools.glob(&[pattern])?;
    Ok(cmd!(tools.sh, "node --test --test-concurrency=2 {files...}").run()?)
}
