//! The programs that the tasks run.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell};

use crate::install::{self, WASM_TARGET};

/// A shell at the repository root, with the npm packages and the wasm target in place.
pub struct Tools {
    pub sh: Shell,
    pub root: PathBuf,
}

impl Tools {
    pub fn install() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent folder")?.to_owned();
        let sh = Shell::new()?;
        sh.change_dir(&root);
        install::npm_packages(&sh, &root)?;
        install::wasm_target(&sh)?;
        Ok(Self { sh, root })
    }

    /// A program from the npm packages.
    pub fn npm_program(&self, name: &str) -> Cmd<'_> {
        self.sh.cmd(self.root.join("node_modules/.bin").join(name)).quiet()
    }

    /// Cargo's build folder.
    pub fn target_dir(&self) -> PathBuf {
        self.root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
    }

    /// The paths that match any of `patterns`, from the repository root, in order.
    pub fn glob(&self, patterns: &[&str]) -> Result<Vec<PathBuf>> {
        let root = glob::Pattern::escape(&self.root.to_string_lossy());
        let mut paths = Vec::new();
        for pattern in patterns {
            for path in glob::glob(&format!("{root}/{pattern}"))? {
                paths.push(path?.strip_prefix(&self.root)?.to_owned());
            }
        }
        Ok(paths)
    }

    /// Builds `package` of the workspace at `manifest` for the browser, and returns the folder of its module.
    pub fn build_wasm(&self, manifest: &Path, package: &str, profile: &str) -> Result<PathBuf> {
        // Panic messages name source files; the builder's home folder must not ship with them.
        let home = env::var_os("CARGO_HOME").map_or(env::home_dir().unwrap_or_default().join(".cargo"), PathBuf::from);
        let sysroot = self.sh.cmd("rustc").arg("--print=sysroot").read()?;
        let flags = serde_json::to_string(&[
            format!("--remap-path-prefix={}=cargo", home.display()),
            format!("--remap-path-prefix={sysroot}/lib/rustlib/src/rust=rust"),
        ])?;
        self.sh
            .cmd("cargo")
            .args(["build", "--profile", profile, "--target", WASM_TARGET, "--manifest-path"])
            .arg(manifest)
            .arg("--target-dir")
            .arg(self.target_dir())
            .arg(format!("--config=target.{WASM_TARGET}.rustflags={flags}"))
            .args(["--package", package])
            .quiet()
            .run()?;
        Ok(self.target_dir().join(WASM_TARGET).join(profile))
    }

    /// Shrinks a wasm module, using no feature that the module does not declare already.
    pub fn optimize_wasm(&self, input: &Path, output: &Path) -> Result<()> {
        let strip = ["--strip-debug", "--strip-producers", "--strip-target-features"];
        // Like functions side by side, and no huge ones, compress better.
        let shrink = ["-Os", "--one-caller-inline-max-function-size=100", "--reorder-functions-by-name"];
        Ok(self.npm_program("wasm-opt").args(shrink).args(strip).arg(input).arg("-o").arg(output).run()?)
    }
}
