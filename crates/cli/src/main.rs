//! The `rekindle` command: `check` crashes the GPU under a web build, and `protect` adds the guard to one.

mod args;
mod browser;
mod check;
mod error;
mod guard;
mod interrupt;
mod protect;
mod report;
mod site;
mod text;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::args::{CheckArgs, Command, ProtectArgs};
use crate::error::{Error, Result};
use crate::report::{Report, Verdict, terminal};

/// What a shell reports for a command ended by Ctrl-C.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let command = Command::parse();
    interrupt::watch();
    let outcome = match command {
        Command::Check(args) => run_check(&args),
        Command::Protect(args) => run_protect(&args),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        // Ctrl-C reaches the browser too, and its going may be noticed first.
        let error = interrupt::check().err().unwrap_or(error);
        let _ = writeln!(std::io::stderr(), "error: {}", text::printable(&error.to_string()));
        if matches!(error, Error::Interrupted) { INTERRUPTED } else { Verdict::CouldNotRun.exit_code() }
    }))
}

fn run_check(args: &CheckArgs) -> Result<u8> {
    let plan = check::Plan::from_args(args)?;
    let outputs = report::Outputs::prepare(args.json.as_deref(), args.junit.as_deref(), args.html.as_deref())?;
    let mut report = Report::new();
    for target in &args.targets {
        let progress = terminal::Progress::new(target);
        let app = check::check(target, &plan, &|stage| progress.show(stage));
        drop(progress);
        interrupt::check()?;
        outputs.print(&terminal::app(&app, args.verbose));
        report.apps.push(app);
    }
    if report.apps.len() > 1 {
        outputs.print(&terminal::tally(&report));
    }
    outputs.write(&report)?;
    Ok(report.verdict().exit_code())
}

fn run_protect(args: &ProtectArgs) -> Result<u8> {
    let outcome = protect::run(args, guard::SCRIPT)?;
    let _ = write!(std::io::stdout(), "{}", outcome.describe());
    Ok(0)
}
