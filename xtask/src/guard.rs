//! Builds the guard's one file. It is committed, so that installing from git needs no wasm toolchain.

use std::path::Path;

use anyhow::Result;
use xshell::Cmd;

use crate::{fresh::make_from, tools::Tools};

pub const BUNDLE: &str = "crates/guard/bundle/rekindle.js";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const RUST_SOURCES: [&str; 4] =
    ["crates/core/Cargo.toml", "crates/core/src/**/*.rs", "crates/guard/Cargo.toml", "crates/guard/src/**/*.rs"];

pub fn build(tools: &Tools) -> Result<()> {
    let modules = tools.build_wasm(Path::new("Cargo.toml"), "rekindle-guard", "web")?;
    let (compiled, optimized) = (modules.join("rekindle_guard.wasm"), modules.join("rekindle_guard.opt.wasm"));
    make_from(&compiled, &optimized, || tools.optimize_wasm(&compiled, &optimized))?;
    let text = optimized.with_extension("txt");
    tools.sh.write_file(&text, as_text(&tools.sh.read_binary_file(&optimized)?))?;
    let alias = format!("--alias:rekindle:wasm={}", text.display());
    let script = esbuild(tools).arg(alias).read()?;
    Ok(tools.sh.write_file(BUNDLE, format!("{}\n{script}\n", banner(tools)?))?)
}

/// Each byte as one printable character, or as a prefix and one, for `fromText` in the guard's `wasm.js`. Base64 would
/// cut bytes apart, which hides repeats from gzip and makes the download a fifth larger.
fn as_text(bytes: &[u8]) -> Vec<u8> {
    const DIGITS: u8 = b'|' - b' ' + 1;
    let prefix = |byte: u8| (byte >= DIGITS).then(|| b'|' + byte / DIGITS);
    bytes.iter().flat_map(|&byte| prefix(byte).into_iter().chain([b' ' + byte % DIGITS])).collect()
}

/// Whether the committed bundle was built from today's sources.
pub fn is_current(tools: &Tools) -> Result<bool> {
    Ok(tools.sh.read_file(BUNDLE).unwrap_or_default().lines().next() == Some(&banner(tools)?))
}

/// Sources are hashed, and not the module, because its bytes differ from one Rust release to the next.
fn banner(tools: &Tools) -> Result<String> {
    let mut hash = sha1_smol::Sha1::from(esbuild(tools).arg("--external:rekindle:wasm").read()?);
    for source in tools.glob(&RUST_SOURCES)? {
        hash.update(&tools.sh.read_binary_file(source)?);
    }
    Ok(format!("/*! rekindle {VERSION} {:.16} */", hash.digest().to_string()))
}

fn esbuild(tools: &Tools) -> Cmd<'_> {
    tools
        .npm_program("esbuild")
        .args(["crates/guard/js/main.js", "--bundle", "--minify", "--format=iife", "--target=es2022"])
        // Inside the function, so that the code is strict without making strict a script that it is put in front of.
        .args(["--tsconfig-raw={}", "--banner:js=(()=>{\"use strict\";", "--footer:js=})();"])
        .arg(format!("--define:REKINDLE_VERSION=\"{VERSION}\""))
}
