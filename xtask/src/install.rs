//! Installs what the tasks need, where it is missing.

use std::{env, ffi::OsString, path::Path};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::fresh::is_fresh;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The conda-forge release that stands in where rustup cannot add the target.
const CONDA_RUST: &str = "1.96.0";

/// Each program that the browser tests start, and the Debian packages that make it draw.
const BROWSERS: [(&[&str], &[&str]); 3] = [
    (&["chromium", "chromium-browser", "google-chrome"], &["chromium", "libgl1-mesa-dri", "libegl1", "libgles2"]),
    (&["firefox-esr", "firefox"], &["firefox-esr"]),
    (&["Xvfb"], &["xvfb"]),
];

fn on_path(program: &str) -> bool {
    which::which(program).is_ok()
}

pub fn browsers(sh: &Shell) -> Result<()> {
    let missing = BROWSERS.iter().filter(|(programs, _)| !programs.iter().any(|program| on_path(program)));
    let packages: Vec<_> = missing.flat_map(|(_, packages)| packages.iter().copied()).collect();
    if packages.is_empty() {
        return Ok(());
    }
    ensure!(on_path("apt-get"), "the browser tests need these on PATH: {}", packages.join(", "));
    let as_root: &[&str] = if cmd!(sh, "id -u").read()? == "0" { &[] } else { &["sudo"] };
    let apt = || cmd!(sh, "env {as_root...} env DEBIAN_FRONTEND=noninteractive apt-get -qq").ignore_stdout();
    apt().arg("update").run()?;
    Ok(apt().args(["install", "--yes", "--no-install-recommends"]).args(packages).run()?)
}

pub fn npm_packages(sh: &Shell, root: &Path) -> Result<()> {
    if !is_fresh(&root.join("node_modules/.package-lock.json"), &root.join("package-lock.json")) {
        ensure!(on_path("npm"), "building rekindle itself needs Node.js 20 or later, with npm on PATH");
        cmd!(sh, "npm ci --ignore-scripts --no-audit --no-fund").ignore_stdout().run()?;
    }
    Ok(())
}

/// Gives a `PATH` whose `cargo` can build for the browser.
pub fn wasm_toolchain(sh: &Shell, root: &Path) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    if Path::new(&cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?).is_dir() {
        return Ok(path);
    }
    let prefix = root.join(".tools/rust");
    if !prefix.join("lib/rustlib").join(WASM_TARGET).is_dir() {
        if cmd!(sh, "rustup target add {WASM_TARGET}").run().is_ok() {
            return Ok(path);
        }
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST}")];
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge {packages...}")
            .ignore_stdout()
            .run()
            .with_context(|| format!("neither rustup nor micromamba could install Rust's {WASM_TARGET} target"))?;
    }
    Ok(env::join_paths([prefix.join("bin")].into_iter().chain(env::split_paths(&path)))?)
}
