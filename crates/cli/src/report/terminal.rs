//! Results and progress for people.

use std::time::Duration;

use console::{StyledObject, style};
use indicatif::ProgressBar;

use super::{AppReport, Finding, Report, Status, TrialReport, Verdict};
use crate::text::{count, printable};

const TITLE_WIDTH: usize = 28;
const COLUMN_WIDTH: usize = 11;

/// A spinner on standard error, if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    target: String,
}

impl Progress {
    pub fn new(target: &str) -> Self {
        let bar = ProgressBar::new_spinner().with_finish(indicatif::ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(100));
        Self { bar, target: printable(target) }
    }

    pub fn show(&self, stage: &str) {
        self.bar.set_message(format!("{}: {stage}", self.target));
    }
}

fn verdict(verdict: Verdict) -> StyledObject<Verdict> {
    match verdict {
        Verdict::Survives => style(verdict).green(),
        Verdict::Inconclusive => style(verdict).yellow(),
        Verdict::Fails | Verdict::CouldNotRun => style(verdict).red(),
    }
}

fn status(status: Status) -> StyledObject<&'static str> {
    let label = style(status.label());
    match status {
        Status::Pass | Status::Guard => label.green(),
        Status::Warn => label.yellow(),
        Status::Fail => label.red().bold(),
        Status::Skipped => label.dim(),
    }
}

pub fn app(app: &AppReport, verbose: bool) -> String {
    let with_guard = if app.is_side_by_side() { " with the guard" } else { "" };
    let mut lines = vec![format!(
        "{}: {}{with_guard} ({:.1} s)",
        style(printable(&app.target)).bold(),
        verdict(app.verdict).bold(),
        app.seconds
    )];
    lines.extend(app.reason.iter().map(|reason| format!("  {}", printable(reason))));
    if !app.trials.is_empty() {
        lines.extend(table(app));
        lines.extend(details(app, verbose));
        lines.extend(app.next_step().map(|step| format!("  {step}")));
    }
    lines.extend(
        app.comparison
            .iter()
            .filter(|_| verbose || !app.exact && app.reason.is_none())
            .map(|test| format!("  Compared {test}.")),
    );
    for warning in &app.warnings {
        lines.push(format!("  {} {}", status(Status::Warn), warning.evidence));
        lines.push(format!("       {}", style(warning.cure).dim()));
    }
    lines.join("\n").trim_end().to_owned() + "\n\n"
}

/// The checklist, with a column for each trial.
fn table(app: &AppReport) -> Vec<String> {
    let row = |title: &str, cell: &dyn Fn(&TrialReport) -> String| {
        let cells: String = app.trials.iter().map(cell).collect();
        format!("  {title:TITLE_WIDTH$} {cells}").trim_end().to_owned()
    };
    let mut rows = Vec::new();
    if app.trials.iter().any(|trial| trial.guarded) {
        rows.push(row("", &|trial| format!("{:COLUMN_WIDTH$}", if trial.guarded { "guarded" } else { "as built" })));
    }
    rows.push(row("", &|trial| format!("{:COLUMN_WIDTH$}", trial.loss.to_string().trim_end_matches(" loss"))));
    for (index, finding) in app.trials[0].checklist.iter().enumerate() {
        rows.push(row(finding.title, &|trial| format!("{:COLUMN_WIDTH$}", status(trial.checklist[index].status))));
    }
    rows.push(String::new());
    rows
}

/// Evidence and cures. Briefly, that is one entry for each line that is amiss, from the trial that matters most.
fn details(app: &AppReport, verbose: bool) -> Vec<String> {
    let entry = |trial: &TrialReport, finding: &Finding| {
        let head = format!(
            "  {:4} {} ({}): {}",
            status(finding.status),
            finding.title,
            trial.title(),
            printable(&finding.evidence)
        );
        [head].into_iter().chain(finding.cure.as_ref().map(|cure| format!("       {}", style(printable(cure)).dim())))
    };
    if verbose {
        return app
            .trials
            .iter()
            .flat_map(|trial| trial.checklist.iter().flat_map(|finding| entry(trial, finding)))
            .collect();
    }
    let mut lines = Vec::new();
    for index in 0..app.trials[0].checklist.len() {
        let with = |wanted| app.trials.iter().rfind(|trial| trial.decides && trial.checklist[index].status == wanted);
        if let Some(trial) = with(Status::Fail).or(with(Status::Warn)) {
            lines.extend(entry(trial, &trial.checklist[index]));
        }
    }
    lines
}

pub fn tally(report: &Report) -> String {
    let tallies = [Verdict::Survives, Verdict::Fails, Verdict::Inconclusive, Verdict::CouldNotRun].map(|wanted| {
        let number = report.apps.iter().filter(|app| app.verdict == wanted).count();
        (number > 0).then(|| format!("{}: {number}", verdict(wanted)))
    });
    format!("{}; {}\n", count(report.apps.len(), "app"), tallies.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
