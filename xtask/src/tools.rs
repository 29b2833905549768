//! Finds the programs that the tasks run, and installs the missing ones.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The conda-forge release that stands in where rustup cannot add the target.
const CONDA_RUST: &str = "1.96.0";

/// Each program that the browser tests start, and the Debian packages that make it draw.
const BROWSERS: [(&[&str], &[&str]); 3] = [
    (&["chromium", "chromium-browser", "google-chrome"], &["chromium", "libgl1-mesa-dri", "libegl1", "libgles2"]),
    (&["firefox-esr", "firefox"], &["firefox-esr"]),
    (&["Xvfb"], &["xvfb"]),
];

/// A shell at the repository root, with the npm packages and the wasm target in place.
pub struct Tools {
    pub sh: Shell,
    pub root: PathBuf,
    /// A `PATH` whose `cargo` can build for the browser.
    wasm_path: OsString,
}

impl Tools {
    pub fn install() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent folder")?.to_owned();
        let sh = Shell::new()?;
        sh.change_dir(&root);
        install_npm_packages(&sh, &root)?;
        let wasm_path = wasm_toolchain_path(&sh, &root)?;
        Ok(Self { sh, root, wasm_path })
    }

    /// `cargo`, from a toolchain that has the wasm target.
    pub fn wasm_cargo(&self) -> Cmd<'_> {
        self.with_wasm_toolchain(self.sh.cmd("cargo"))
    }

    pub fn with_wasm_toolchain<'a>(&self, command: Cmd<'a>) -> Cmd<'a> {
        command.env("PATH", &self.wasm_path)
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
    pub fn build_wasm(&self, manifest: &Path, package: &str) -> Result<PathBuf> {
        // Panic messages name source files; the builder's home folder must not ship with them.
        let home = env::var_os("CARGO_HOME").map_or(env::home_dir().unwrap_or_default().join(".cargo"), PathBuf::from);
        let flags = serde_json::to_string(&[format!("--remap-path-prefix={}=cargo", home.display())])?;
        self.wasm_cargo()
            .args(["build", "--profile=web", "--target", WASM_TARGET, "--manifest-path"])
            .arg(manifest)
            .arg("--target-dir")
            .arg(self.target_dir())
            .arg(format!("--config=target.{WASM_TARGET}.rustflags={flags}"))
            .args(["--package", package])
            .quiet()
            .run()?;
        Ok(self.target_dir().join(WASM_TARGET).join("web"))
    }

    /// Shrinks a wasm module, using no feature that the module does not declare already.
    pub fn optimize_wasm(&self, input: &Path, output: &Path) -> Result<()> {
        let strip = ["--strip-debug", "--strip-producers", "--strip-target-features"];
        Ok(self.npm_program("wasm-opt").arg("-Os").args(strip).arg(input).arg("-o").arg(output).run()?)
    }

    pub fn install_browsers(&self) -> Result<()> {
        let missing = BROWSERS.iter().filter(|(programs, _)| !programs.iter().any(|program| on_path(program)));
        let packages: Vec<_> = missing.flat_map(|(_, packages)| packages.iter().copied()).collect();
        if packages.is_empty() {
            return Ok(());
        }
        ensure!(on_path("apt-get"), "the browser tests need these on PATH: {}", packages.join(", "));
        let sh = &self.sh;
        let as_root: &[&str] = if cmd!(sh, "id -u").read()? == "0" { &[] } else { &["sudo"] };
        let apt = || cmd!(sh, "env {as_root...} env DEBIAN_FRONTEND=noninteractive apt-get -qq").ignore_stdout();
        apt().arg("update").run()?;
        Ok(apt().args(["install", "--yes", "--no-install-recommends"]).args(packages).run()?)
    }
}

/// Whether `output` exists and was written no earlier than `input`.
pub fn is_fresh(output: &Path, input: &Path) -> bool {
    let modified = |path: &Path| -> Option<SystemTime> { path.metadata().ok()?.modified().ok() };
    modified(output).is_some() && modified(output) >= modified(input)
}

fn on_path(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|dir| dir.join(program).is_file())
}

fn install_npm_packages(sh: &Shell, root: &Path) -> Result<()> {
    if !is_fresh(&root.join("node_modules/.package-lock.json"), &root.join("package-lock.json")) {
        ensure!(on_path("npm"), "building rekindle itself needs Node.js 20 or later, with npm on PATH");
        cmd!(sh, "npm ci --ignore-scripts --no-audit --no-fund").ignore_stdout().run()?;
    }
    Ok(())
}

fn wasm_toolchain_path(sh: &Shell, root: &Path) -> Result<OsString> {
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
