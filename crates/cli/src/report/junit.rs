//! The report as JUnit XML: a suite for each app, and a case for each line of each trial.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{AppReport, Finding, Report, Status, Verdict};
use crate::text::printable;

pub fn render(report: &Report) -> String {
    let mut junit = quick_junit::Report::new("rekindle check");
    junit.add_test_suites(report.apps.iter().map(suite));
    // Writing to a string cannot fail.
    junit.to_string().unwrap_or_default()
}

fn suite(app: &AppReport) -> TestSuite {
    let mut suite = TestSuite::new(printable(&app.target));
    suite.set_time(Duration::from_secs_f64(app.seconds));
    if let Some(reason) = &app.reason {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_type(app.verdict.to_string()).set_message(printable(reason));
        suite.add_test_case(TestCase::new("the check reached a verdict", status));
    }
    for trial in &app.trials {
        // A run that is only there for comparison must not turn a passing build red.
        let decides = trial.decides && trial.verdict != Verdict::Inconclusive;
        for finding in &trial.checklist {
            let mut case = case(finding, decides);
            case.set_classname(format!("{}: {}", printable(&app.target), trial.title()));
            suite.add_test_case(case);
        }
    }
    let notes = app.comparison.iter().map(|test| format!("Compared {test}."));
    let warnings = app.warnings.iter().map(|warning| format!("Warning: {}; {}.", warning.evidence, warning.cure));
    suite.set_system_out(notes.chain(warnings).collect::<Vec<_>>().join("\n"));
    suite
}

fn case(finding: &Finding, decides: bool) -> TestCase {
    let (evidence, cure) = (printable(&finding.evidence), printable(finding.cure.as_deref().unwrap_or_default()));
    let mut status = match finding.status {
        Status::Fail if decides => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Fail | Status::Skipped => TestCaseStatus::skipped(),
        Status::Pass | Status::Guard | Status::Warn => TestCaseStatus::success(),
    };
    status.set_message(evidence.clone()).set_description(cure.clone());
    let mut case = TestCase::new(finding.title, status);
    case.set_system_out(format!("{}: {evidence}\n{cure}", finding.status.label()).trim_end());
    case
}
