//! Builds sites: the folders of `examples/`, `tests/` and `bench/` that become static pages.
//!
//! A site is named after its folder. Its cargo binary becomes `app.js` and `app_bg.wasm`, its `main.js` is bundled,
//! and its other files are copied.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::{fresh::make_from, guard, tools::Tools};

const MARKERS: [&str; 5] = [
    "examples/*/index.html",
    "examples/*/src/main.rs",
    "tests/renderer/**/src/main.rs",
    "bench/*/src/main.rs",
    "bench/peers/*/src/main.rs",
];
const NOT_ASSETS: [&str; 4] = ["Cargo.toml", "README.md", "src", "target"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    /// From the repository root.
    source: PathBuf,
}

impl Site {
    pub fn is_under(&self, folder: &str) -> bool {
        self.source.starts_with(folder)
    }

    fn name(&self) -> String {
        self.source.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn output(&self, tools: &Tools) -> PathBuf {
        let parent = if self.is_under("examples") { "dist/examples" } else { "target/sites" };
        tools.root.join(parent).join(self.name())
    }
}

/// A site's cargo package, and the manifest of the workspace that it belongs to.
struct Package {
    name: String,
    binary: String,
    workspace: PathBuf,
}

pub fn all(tools: &Tools) -> Result<Vec<Site>> {
    let folder = |marker: &PathBuf| marker.ancestors().skip(1).find(|dir| !dir.ends_with("src")).map(Path::to_owned);
    let mut sites: Vec<_> = tools.glob(&MARKERS)?.iter().filter_map(folder).map(|source| Site { source }).collect();
    sites.sort();
    sites.dedup();
    Ok(sites)
}

pub fn named(tools: &Tools, names: &[String]) -> Result<Vec<Site>> {
    let sites = all(tools)?;
    let known = sites.iter().map(Site::name).collect::<Vec<_>>().join(", ");
    let find = |name: &String| sites.iter().find(|site| site.name() == *name).cloned();
    names.iter().map(|name| find(name).with_context(|| format!("no site is named {name}; there are {known}"))).collect()
}

pub fn build(tools: &Tools, sites: &[Site]) -> Result<()> {
    copy_shared_files(tools)?;
    for site in sites {
        let output = site.output(tools);
        tools.sh.remove_path(&output)?;
        copy_assets(tools, &site.source, &output)?;
        if let Some(package) = package(tools, site)? {
            let profile = if site.is_under("bench/rekindle") { "web-fast" } else { "web" };
            let modules = tools.build_wasm(&package.workspace, &package.name, profile)?;
            bind(tools, site, &modules.join(package.binary).with_extension("wasm"))?;
        } else if tools.sh.path_exists(site.source.join("main.js")) {
            bundle(tools, &site.source.join("main.js"), &output)?;
        }
    }
    Ok(())
}

/// The gallery, the guard, and whatever else the examples share.
fn copy_shared_files(tools: &Tools) -> Result<()> {
    for bundle in tools.glob(&[guard::BUNDLE])? {
        copy_assets(tools, &bundle, Path::new("dist/examples/rekindle.js"))?;
    }
    for path in tools.glob(&["examples/*.*"])? {
        copy_assets(tools, &path, &Path::new("dist").join(&path))?;
    }
    Ok(())
}

fn copy_assets(tools: &Tools, from: &Path, to: &Path) -> Result<()> {
    if !tools.root.join(from).is_dir() {
        return Ok(tools.sh.write_file(to, tools.sh.read_binary_file(from)?)?);
    }
    for entry in tools.sh.read_dir(from)? {
        let name = entry.file_name().unwrap_or_default();
        if !NOT_ASSETS.iter().any(|excluded| name == *excluded) {
            copy_assets(tools, &entry, &to.join(name))?;
        }
    }
    Ok(())
}

fn package(tools: &Tools, site: &Site) -> Result<Option<Package>> {
    let manifest = tools.root.join(&site.source).join("Cargo.toml");
    if !manifest.exists() {
        return Ok(None);
    }
    let arguments = ["metadata", "--no-deps", "--format-version=1", "--manifest-path"];
    let metadata: serde_json::Value = tools.sh.cmd("cargo").args(arguments).arg(&manifest).read()?.parse()?;
    let find = || {
        let packages = metadata["packages"].as_array()?;
        let package = packages.iter().find(|package| package["manifest_path"].as_str() == manifest.to_str())?;
        let binary = package["targets"].as_array()?.iter().find(|target| target["kind"][0] == "bin")?;
        Some(Package {
            name: package["name"].as_str()?.into(),
            binary: binary["name"].as_str()?.into(),
            workspace: Path::new(metadata["workspace_root"].as_str()?).join("Cargo.toml"),
        })
    };
    find().map(Some).with_context(|| format!("{} has no binary", manifest.display()))
}

/// Runs wasm-bindgen and wasm-opt, keeping their output beside `module` for as long as that does not change.
fn bind(tools: &Tools, site: &Site, module: &Path) -> Result<()> {
    let bound = module.with_extension("bound");
    let (unoptimized, finished) = (bound.join("app_bg.wasm"), bound.join("finished.wasm"));
    make_from(module, &finished, || {
        tools.sh.remove_path(&bound)?;
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).out_name("app").web(true)?.omit_default_module_path(false).generate(&bound)?;
        // Only what ships has to be small, and wasm-opt takes minutes over wgpu.
        if site.is_under("examples") {
            tools.optimize_wasm(&unoptimized, &finished)
        } else {
            Ok(tools.sh.copy_file(&unoptimized, &finished)?)
        }
    })?;
    let output = site.output(tools);
    bundle(tools, &bound.join("app.js"), &output)?;
    Ok(tools.sh.copy_file(finished, output.join("app_bg.wasm"))?)
}

fn bundle(tools: &Tools, entry: &Path, output: &Path) -> Result<()> {
    let options = ["--bundle", "--minify", "--format=esm", "--log-level=warning"];
    Ok(tools.npm_program("esbuild").arg(entry).args(options).arg(format!("--outdir={}", output.display())).run()?)
}
