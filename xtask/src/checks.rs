//! `cargo xtask test`: every check, the quick ones first.

use std::{thread, time::Instant};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{
    generated,
    install::{self, WASM_TARGET},
    sites,
    tools::Tools,
};

/// The packages that never run in a browser.
const NATIVE_ONLY: [&str; 2] = ["--exclude=xtask", "--exclude=rekindle-cli"];
/// The apps are tested in a browser. xtask has no tests, and with the others' features its dependencies would be built
/// a second time.
const TESTED_NATIVELY: [&str; 5] =
    ["--workspace", "--exclude=xtask", "--exclude=example-*", "--exclude=bench-*", "--exclude=renderer-cases"];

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

impl Stage {
    /// The command's native tests drive one too.
    fn needs_browsers(&self) -> bool {
        matches!(self, Stage::Native | Stage::Browser | Stage::Packages)
    }
}

const DEFAULT_STAGES: [Stage; 5] = [Stage::Generated, Stage::Js, Stage::Rust, Stage::Native, Stage::Browser];

pub fn run(tools: &Tools, stages: &[Stage]) -> Result<()> {
    let stages = if stages.is_empty() { &DEFAULT_STAGES } else { stages };
    thread::scope(|scope| {
        // Installing browsers and linking a site each take one core, so they are done beside the earlier stages.
        let mut installing = stages.iter().any(Stage::needs_browsers).then(|| scope.spawn(install_browsers));
        let mut building = stages.contains(&Stage::Browser).then(|| scope.spawn(build_tested_sites));
        for &stage in stages {
            let start = Instant::now();
            let awaited =
                [installing.take_if(|_| stage.needs_browsers()), building.take_if(|_| stage == Stage::Browser)];
            for task in awaited.into_iter().flatten() {
                task.join().map_err(|_| anyhow!("preparing for the {stage:?} checks panicked"))??;
            }
            run_stage(tools, stage)?;
            eprintln!("{stage:?} checks passed in {} s", start.elapsed().as_secs());
        }
        Ok(())
    })
}

// A shell cannot be shared between threads, so each of these has its own.

fn install_browsers() -> Result<()> {
    install::browsers(&Shell::new()?)
}

fn build_tested_sites() -> Result<()> {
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
            // `cargo clippy` would check every dependency, which the tests and xtask have to build anyway.
            let with_clippy = [("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"), ("CARGO_BUILD_WARNINGS", "deny")];
            cmd!(sh, "cargo build --locked --all-targets {TESTED_NATIVELY...}").envs(with_clippy).run()?;
            cmd!(sh, "cargo build --locked --all-targets --package=xtask").envs(with_clippy).run()?;
            cmd!(sh, "cargo clippy --workspace --locked --target {WASM_TARGET} {NATIVE_ONLY...} -- --deny=warnings")
                .run()?;
        }
        Stage::Native => cmd!(sh, "cargo test --locked {TESTED_NATIVELY...}").run()?,
        Stage::Browser => node_tests(tools, "tests/*/*.test.mjs")?,
        Stage::Packages => node_tests(tools, "tests/packages/*.trial.mjs")?,
    }
    Ok(())
}

/// Two files at a time: much of a recovery test is waiting for the browser, but each draws on every core.
fn node_tests(tools: &Tools, pattern: &str) -> Result<()> {
    let files = tools.glob(&[pattern])?;
    Ok(cmd!(tools.sh, "node --test --test-concurrency=2 {files...}").run()?)
}
