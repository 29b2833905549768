//! `rekindle check`: runs an app undisturbed, then with each kind of loss, and compares.

mod app;
mod checklist;
mod comparison;
mod habits;
mod outage;
mod perform;
mod picture;
mod plan;
mod probe;
mod run;
mod script;

use std::time::Instant;

use self::checklist::Checklist;
use self::comparison::Comparison;
pub use self::plan::Plan;
use self::run::{Baseline, Runner, Trial};
use crate::error::Result;
use crate::report::{AppReport, Loss, Pictures, Status, TrialReport, Verdict};
use crate::site::Site;

/// Checks one folder, file, archive or URL. `progress` is told what is being done.
pub fn check(target: &str, plan: &Plan, progress: &dyn Fn(&str)) -> AppReport {
    let started = Instant::now();
    let mut report = AppReport::new(target);
    if let Err(error) = examine(target, plan, progress, &mut report) {
        report.conclude(Verdict::CouldNotRun, error.to_string());
    }
    report.seconds = started.elapsed().as_millis() as f64 / 1000.0;
    report
}

fn examine(target: &str, plan: &Plan, progress: &dyn Fn(&str), report: &mut AppReport) -> Result<()> {
    let site = Site::open(target, plan.isolate)?;
    let runner = Runner { plan, site: &site };
    progress("undisturbed run");
    let baseline = runner.baseline(None)?;
    report.contexts = baseline.facts.in_use().count();
    report.warnings = habits::warnings(&baseline.facts, &baseline.recent_frames);
    if let Some(flaw) = baseline.flaw() {
        report.conclude(Verdict::Inconclusive, flaw);
        return Ok(());
    }

    let mut trials = Vec::new();
    for guard in [None].into_iter().chain(plan.guard.map(Some)) {
        for &loss in &plan.losses {
            progress(&format!("{loss}{}", if guard.is_some() { ", with the guard" } else { "" }));
            trials.push((loss, guard.is_some(), runner.trial(&baseline, loss, guard)?));
        }
    }

    let comparison = calibrate(&runner, &baseline, &trials, progress)?;
    report.comparison = Some(comparison.describe());
    report.exact = comparison.is_exact();
    for (loss, guard_added, trial) in &trials {
        let checklist = Checklist { baseline: &baseline, trial, comparison }.findings();
        let has_failed = checklist.iter().any(|finding| finding.status == Status::Fail);
        report.trials.push(TrialReport {
            loss: *loss,
            guarded: *guard_added || trial.before.is_guarded(),
            decides: *guard_added == plan.guard.is_some(),
            verdict: match comparison.instability() {
                Some(_) => Verdict::Inconclusive,
                None if has_failed => Verdict::Fails,
                None => Verdict::Survives,
            },
            checklist,
            pictures: plan.keep_pictures.then(|| pictures(&baseline, trial, comparison)).flatten(),
        });
    }
    report.reason = comparison.instability();
    report.verdict = report
        .trials
        .iter()
        .filter(|trial| trial.decides)
        .map(|trial| trial.verdict)
        .max()
        .unwrap_or(Verdict::Inconclusive);
    Ok(())
}

/// Finds out how repeatable the app is. That costs another run only when it could change a result.
fn calibrate(
    runner: &Runner,
    baseline: &Baseline,
    trials: &[(Loss, bool, Trial)],
    progress: &dyn Fn(&str),
) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    for (_, guard_added, trial) in trials {
        // Up to its loss a trial is an undisturbed run, unless the guard or the cap on contexts has had a hand in it.
        if let Some(first) = trial.pictures.first().filter(|_| !guard_added && trial.before.in_use().all(|it| !it.lost))
        {
            comparison.learn(&baseline.pictures[0], first);
        }
    }
    let is_in_doubt = |(_, _, trial): &(Loss, bool, Trial)| {
        let mut moments = baseline.pictures.iter().zip(&trial.pictures);
        trial.after.missing_since(&trial.before).is_empty()
            && moments.any(|(expected, seen)| !expected.distance_to(seen).is_none() && !seen.is_blank())
    };
    if trials.iter().any(is_in_doubt) {
        progress("second undisturbed run");
        for (first, second) in baseline.pictures.iter().zip(&runner.baseline(Some(baseline))?.pictures) {
            comparison.learn(first, second);
        }
    }
    Ok(comparison)
}

/// The first moment after the loss that is wrong, or else the last.
fn pictures(baseline: &Baseline, trial: &Trial, comparison: Comparison) -> Option<Pictures> {
    let moments: Vec<_> = baseline.pictures.iter().zip(&trial.pictures).enumerate().collect();
    let wrong = moments.iter().skip(1).find(|(_, (expected, seen))| !comparison.accepts(expected, seen));
    let &(moment, (expected, seen)) = wrong.or(moments.last())?;
    Some(Pictures {
        moment,
        before: baseline.pictures[0].crop(&trial.pictures[0]),
        expected: expected.crop(expected),
        after: expected.crop(seen),
        difference: expected.mark_differences(seen),
    })
}
