//! The report as one page that needs no other file and runs no script.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{AppReport, Loss, MOMENTS, Pictures, Report, Status, TrialReport, Verdict};
use crate::text::{count, printable};

pub fn render(report: &Report) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                title { "rekindle check: " (report.verdict()) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header { b { "rekindle check" } " " (env!("CARGO_PKG_VERSION")) }
                @if report.apps.len() > 1 {
                    nav {
                        @for (index, app) in report.apps.iter().enumerate() {
                            a href={ "#app-" (index) } { (badge(app.verdict)) " " (printable(&app.target)) }
                        }
                    }
                }
                @for (index, report) in report.apps.iter().enumerate() {
                    section id={ "app-" (index) } { (app(report)) }
                }
            }
        }
    };
    page.into_string()
}

fn badge(verdict: Verdict) -> Markup {
    let tone = match verdict {
        Verdict::Survives => "good",
        Verdict::Inconclusive => "doubt",
        Verdict::Fails | Verdict::CouldNotRun => "bad",
    };
    html! { span class={ "badge " (tone) } { (verdict) } }
}

/// Our own sentences mark code with backticks.
fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in printable(text).split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn app(app: &AppReport) -> Markup {
    html! {
        h1 { (printable(&app.target)) " " (badge(app.verdict)) @if app.is_side_by_side() { small { " with the guard" } } }
        @if let Some(reason) = &app.reason { p { (printable(reason)) } }
        @if let Some(test) = &app.comparison {
            p.quiet { (count(app.contexts, "WebGL context")) ", checked in " (format!("{:.1}", app.seconds)) " s. Compared " (test) "." }
        }
        // The crash comes first, and each run stands beside its guarded twin.
        div.trials {
            @for loss in [Loss::Crash, Loss::Simulated] {
                @for report in app.trials.iter().filter(|trial| trial.loss == loss) { (trial(report)) }
            }
        }
        @if let Some(step) = app.next_step() { p { (prose(step)) } }
        @if !app.warnings.is_empty() {
            h2 { "Causes and stalls" }
            table {
                @for warning in &app.warnings { (row(Status::Warn, warning.id, prose(&warning.evidence), Some(warning.cure))) }
            }
        }
    }
}

fn trial(trial: &TrialReport) -> Markup {
    html! {
        article {
            h2 { (trial.title()) " " (badge(trial.verdict)) }
            @if let Some(pictures) = &trial.pictures { (figures(pictures)) }
            table {
                @for finding in &trial.checklist {
                    // Evidence may quote the page, so its backticks are not ours to read.
                    (row(finding.status, finding.title, html! { (printable(&finding.evidence)) }, finding.cure.as_deref()))
                }
            }
        }
    }
}

fn figures(pictures: &Pictures) -> Markup {
    let moment = MOMENTS[pictures.moment];
    let figures = [
        ("before the loss", &pictures.before),
        (moment, &pictures.after),
        ("that frame, undisturbed", &pictures.expected),
        ("difference", &pictures.difference),
    ];
    html! {
        div.pictures {
            @for (caption, png) in figures {
                figure {
                    img alt=(caption) src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) };
                    figcaption { (caption) }
                }
            }
        }
    }
}

fn row(status: Status, title: &str, evidence: Markup, cure: Option<&str>) -> Markup {
    let tone = match status {
        Status::Pass | Status::Guard => "good",
        Status::Warn => "doubt",
        Status::Fail => "bad",
        Status::Skipped => "quiet",
    };
    html! {
        tr {
            td class={ "status " (tone) } { (status.label()) }
            th { (title) }
            td { (evidence) @if let Some(cure) = cure { div.quiet { "Cure: " (prose(cure)) } } }
        }
    }
}
