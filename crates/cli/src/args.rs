//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, value_parser};

use crate::report::Loss;
use crate::site::has_extension;

const STEPS: &str = "\
Script steps, one a line:
  click SELECTOR | click X Y     drag X Y X Y     move X Y
  key NAME                       type TEXT        frames N
  wait SELECTOR                  until EXPRESSION
  eval JAVASCRIPT
  lose                           the steps below it run after the recovery

Exit status: 0 survives, 1 fails, 2 could not run, 3 inconclusive.";

/// Shows whether a WebGL build survives losing the GPU, and makes it survive.
#[derive(Parser)]
#[command(name = "rekindle", version)]
pub enum Command {
    /// Crash the GPU under a web build, and report what comes back
    #[command(after_help = STEPS)]
    Check(CheckArgs),
    /// Put the guard first in a build's pages and drawing workers
    Protect(ProtectArgs),
}

#[derive(Args)]
pub struct CheckArgs {
    /// A build folder, an HTML file, a zip archive or a URL
    #[arg(required = true, value_name = "DIR|FILE|ZIP|URL")]
    pub targets: Vec<String>,
    /// Run without and with the guard; the guarded run decides the exit status
    #[arg(long)]
    pub guard: bool,
    /// Try one kind of loss only
    #[arg(long, value_name = "KIND")]
    pub loss: Option<Loss>,

    /// Wait until an element that matches is visible
    #[arg(long, value_name = "SELECTOR", help_heading = "Driving the app")]
    pub wait: Option<String>,
    /// Wait until a JavaScript expression is true
    #[arg(long, value_name = "EXPRESSION", help_heading = "Driving the app")]
    pub until: Option<String>,
    /// A file of steps, to get past a menu or to use the app after the recovery
    #[arg(long, value_name = "FILE", help_heading = "Driving the app")]
    pub script: Option<PathBuf>,
    /// One script step; give it as often as needed
    #[arg(long = "step", value_name = "STEP", conflicts_with = "script", help_heading = "Driving the app")]
    pub steps: Vec<String>,
    /// Frames to run before the loss; half as many follow it
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(10..=100_000))]
    #[arg(help_heading = "Driving the app")]
    pub frames: u32,
    /// The longest wait for any one thing: the first draw, a frame, a step
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(1..=3600))]
    #[arg(help_heading = "Driving the app")]
    pub timeout: u64,

    /// The Chromium, Chrome or Edge to use [default: the first on PATH]
    #[arg(long, value_name = "PATH", env = "REKINDLE_BROWSER", help_heading = "Browser")]
    pub browser: Option<PathBuf>,
    /// The size of the window
    #[arg(long, value_name = "WxH", default_value = "1024x640", value_parser = viewport, help_heading = "Browser")]
    pub viewport: (u32, u32),
    /// Serve with cross-origin isolation, which builds with threads need
    #[arg(long, help_heading = "Browser")]
    pub isolate: bool,
    /// Let a local build reach other hosts, such as a CDN or a portal's SDK
    #[arg(long, help_heading = "Browser")]
    pub online: bool,

    /// Print the whole checklist, not only what needs attention
    #[arg(short, long, help_heading = "Reports")]
    pub verbose: bool,
    /// Write the report as JSON; with no FILE, to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", help_heading = "Reports")]
    #[arg(value_parser = json_file)]
    pub json: Option<PathBuf>,
    /// Write the report as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub junit: Option<PathBuf>,
    /// Write the report as one HTML page, with pictures
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct ProtectArgs {
    /// The build folder
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Write a protected copy here, and leave DIR alone
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Take the guard out again, giving back the original bytes
    #[arg(long)]
    pub undo: bool,
    /// A classic worker that draws, if it is not found by itself; relative to DIR
    #[arg(long = "worker", value_name = "FILE", conflicts_with = "undo")]
    pub classic_workers: Vec<PathBuf>,
    /// The same for a module worker
    #[arg(long = "module-worker", value_name = "FILE", conflicts_with = "undo")]
    pub module_workers: Vec<PathBuf>,
}

/// `--json a.html b.html` reads as two pages to check, and must not overwrite the first.
fn json_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if has_extension(&path, &["html", "htm", "zip"]) {
        return Err("that looks like something to check; put --json after it".to_owned());
    }
    Ok(path)
}

fn viewport(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.parse().ok().filter(|side| (64..=4096).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(|| "expected a size such as 1280x720, each side from 64 to 4096".to_owned())
}
