//! Reads a trial, line by line.

use super::comparison::Comparison;
use super::outage::RETURN_LIMIT;
use super::probe::Context;
use super::run::{Baseline, Trial};
use crate::report::{Finding, Line, MOMENTS, Status};
use crate::text::{count, percent};

const REPORT_IT: &str = "`rekindle.report()` in the page says what the guard could not keep, and why";

pub struct Checklist<'a> {
    pub baseline: &'a Baseline,
    pub trial: &'a Trial,
    pub comparison: Comparison,
}

/// A status with its evidence.
type Reading = (Status, String);

impl Checklist<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        Line::ALL.into_iter().map(|line| self.finding(line)).collect()
    }

    fn finding(&self, line: Line) -> Finding {
        let (status, evidence) = match line {
            Line::NothingThrew => self.nothing_threw(),
            _ if self.trial.pictures.is_empty() => (Status::Skipped, "the run ended before the loss".to_owned()),
            Line::EventCancelled => self.event_cancelled(),
            Line::ContextBack => self.context_back(),
            Line::SamePicture => self.same_picture(),
            Line::StillDraws => self.still_draws(),
            Line::NoStaleHandle => self.no_stale_handle(),
            Line::LoopStopped => self.loop_stopped(),
            Line::AudioPaused => self.audio_paused(),
            Line::PortalEventsPair => self.portal_events_pair(),
            Line::NoticeShowed => self.notice_showed(),
        };
        let cure = matches!(status, Status::Fail | Status::Warn).then(|| self.cure(line));
        Finding { line, title: line.title(), status, evidence, cure }
    }

    fn is_guarded(&self) -> bool {
        self.trial.before.is_guarded()
    }

    fn cure(&self, line: Line) -> String {
        let advice = match line {
            Line::EventCancelled => "call `preventDefault()` in a `webglcontextlost` listener",
            Line::ContextBack => "cancel the lost event, and rebuild on `webglcontextrestored`",
            Line::SamePicture => {
                "upload every buffer and texture again, and redraw what was drawn into textures or 2D canvases"
            }
            Line::StillDraws => "start the frame loop again on `webglcontextrestored`",
            Line::NothingThrew => "expect null from WebGL while `isContextLost()`, and do not ask for a reload",
            Line::NoStaleHandle => "make every WebGL object and uniform location anew after a restore",
            Line::LoopStopped => "stop asking for frames between the lost and restored events",
            Line::NoticeShowed => "tell the player that the picture will be back",
            Line::AudioPaused if self.is_guarded() => {
                return "call `rekindle.whilePaused(rekindle.webAudio(audioContext))`".to_owned();
            }
            Line::PortalEventsPair if self.is_guarded() => {
                return "call `rekindle.whilePaused(rekindle.portal(sdk))`".to_owned();
            }
            Line::AudioPaused => return "suspend the audio on a loss, and resume it on the restore".to_owned(),
            Line::PortalEventsPair => {
                return "call `gameplayStop()` once on a loss, and `gameplayStart()` once on the restore".to_owned();
            }
        };
        match self.trial.before.guards.iter().find(|guard| !guard.active) {
            Some(guard) => format!(
                "the guard is there, but switched off: {}",
                guard.reason.as_deref().unwrap_or("no reason given")
            ),
            None if self.is_guarded() => REPORT_IT.to_owned(),
            None if self.trial.before.in_use().any(|context| context.guarded)
                || !self.trial.before.guards.is_empty() =>
            {
                "the guard is missing from a worker or frame that draws: see `--worker` in `rekindle protect --help`"
                    .to_owned()
            }
            None => advice.to_owned(),
        }
    }

    /// Each context that the loss took, before it and at the end of the outage.
    fn victims(&self) -> impl Iterator<Item = (&Context, &Context)> {
        self.trial.before.at_stake().filter_map(|before| Some((before, self.trial.outage.end.context(before.id)?)))
    }

    /// Words a good result: the app's own doing, or the guard's.
    fn passed(&self, by_app: impl Into<String>, by_guard: &str) -> Reading {
        if self.is_guarded() { (Status::Guard, by_guard.to_owned()) } else { (Status::Pass, by_app.into()) }
    }

    fn event_cancelled(&self) -> Reading {
        let (all, ignored) = (self.victims().count(), self.victims().filter(|(_, after)| !after.cancelled).count());
        // Moving to a new canvas is as good, so this line alone does not fail an app.
        let status = if self.context_back().0 == Status::Fail { Status::Fail } else { Status::Warn };
        match ignored {
            _ if all == 0 => (Status::Skipped, "no context stayed to be asked".to_owned()),
            0 => self.passed(format!("on {}", count(all, "context")), "the guard cancels it"),
            _ => (status, format!("`preventDefault()` was not called for {ignored} of {}", count(all, "context"))),
        }
    }

    fn context_back(&self) -> Reading {
        let Trial { before, after, incidents, incidents_before, .. } = self.trial;
        if incidents.page_loads > incidents_before.page_loads {
            return (Status::Fail, "the page reloaded itself, which loses the player's progress".to_owned());
        }
        if let Some(context) = after.guarded_contexts().find(|context| !context.is_well()) {
            let reason = context.reason.clone().unwrap_or(format!("still so after {} s", RETURN_LIMIT.as_secs()));
            return (Status::Fail, format!("the guard reports a context as {}: {reason}", context.state));
        }
        let (all, missing) = (before.at_stake().count(), after.missing_since(before));
        let evidence = format!("{} of {} stayed lost", missing.len(), count(all, "context"));
        match missing.len() {
            0 => self.passed(format!("{all} of {}", count(all, "context")), "the guard restored and rebuilt it"),
            // One that is off the page may have done its job long ago. If not, the picture shows it.
            some if some < all && !missing.iter().any(|context| context.on_page) => {
                (Status::Warn, evidence + ", off the page")
            }
            _ => (Status::Fail, evidence),
        }
    }

    fn same_picture(&self) -> Reading {
        let moments: Vec<_> = self.baseline.pictures.iter().zip(&self.trial.pictures).zip(MOMENTS).collect();
        if let Some(((expected, seen), moment)) =
            moments.iter().find(|((expected, seen), _)| !self.comparison.accepts(expected, seen))
        {
            let how = if seen.is_blank() { "the canvas is blank" } else { "the picture is wrong" };
            let wrong = percent(expected.distance_to(seen).pixels);
            return (Status::Fail, format!("{how} {moment}: {wrong} of the pixels differ{}", self.likely_cause()));
        }
        if moments.len() < self.baseline.pictures.len() {
            return (Status::Skipped, "the run ended early".to_owned());
        }
        let worst = moments.iter().map(|((expected, seen), _)| expected.distance_to(seen).pixels).fold(0.0, f64::max);
        let test = if self.comparison.is_exact() { "" } else { ", which the weaker test allows" };
        (Status::Pass, format!("{} of the pixels differ{test}", percent(worst)))
    }

    fn likely_cause(&self) -> String {
        let evicted = self.trial.before.in_use().filter(|context| context.lost && !context.guarded).count();
        let objects = self.trial.after.guarded_contexts().flat_map(|context| &context.objects);
        match (evicted, objects.filter(|object| matches!(object.fidelity.as_str(), "stale" | "lost")).count()) {
            (0, 0) => String::new(),
            (0, inexact) => format!("; the guard reports {} as stale or lost", count(inexact, "object")),
            _ => format!("; the browser had already taken {}", count(evicted, "context")),
        }
    }

    fn still_draws(&self) -> Reading {
        let Trial { before, outage, after, .. } = self.trial;
        // The guard's own rebuilding is over by the end of the outage.
        let since = if self.is_guarded() { &outage.end } else { before };
        let draws: u64 = after
            .contexts
            .iter()
            .map(|now| now.draws.saturating_sub(since.context(now.id).map_or(0, |it| it.draws)))
            .sum();
        match draws {
            0 if self.baseline.keeps_drawing => {
                (Status::Fail, "it drew nothing after the loss; undisturbed, it goes on drawing".to_owned())
            }
            0 => (Status::Skipped, "it draws on demand; steps after `lose` in a script would try it".to_owned()),
            _ => (Status::Pass, format!("{} since", count(draws as usize, "draw call"))),
        }
    }

    fn nothing_threw(&self) -> Reading {
        let (usual, seen) = (&self.baseline.incidents, &self.trial.incidents);
        let exception =
            seen.exceptions.iter().find(|it| !usual.exceptions.contains(it)).map(|it| format!("it threw {it}"));
        let dialog =
            seen.dialogs.iter().find(|it| !usual.dialogs.contains(it)).map(|it| format!("a dialog said: {it}"));
        match dialog.or(exception).or(self.trial.halted.clone()) {
            Some(evidence) => (Status::Fail, evidence),
            None if seen.exceptions.is_empty() && seen.dialogs.is_empty() => {
                (Status::Pass, "no exception and no dialog".to_owned())
            }
            None => (Status::Pass, "none but those of an undisturbed run".to_owned()),
        }
    }

    fn no_stale_handle(&self) -> Reading {
        let mut calls: Vec<_> =
            self.trial.after.contexts.iter().flat_map(|context| context.stale_calls.clone()).collect();
        calls.sort();
        calls.dedup();
        if !calls.is_empty() {
            (Status::Warn, format!("objects from before the loss went to {}", calls.join(", ")))
        } else if self.context_back().0 == Status::Fail {
            (Status::Skipped, "the context did not come back".to_owned())
        } else {
            self.passed("no object from before the loss was used", "the guard keeps the app's handles valid")
        }
    }

    fn loop_stopped(&self) -> Reading {
        match self
            .victims()
            .map(|(before, after)| after.draws_while_lost.saturating_sub(before.draws_while_lost))
            .sum::<u64>()
        {
            _ if self.is_guarded() => {
                (Status::Guard, "the guard holds frames back, and keeps any other call".to_owned())
            }
            0 => (Status::Pass, "nothing was drawn while lost".to_owned()),
            draws => (
                Status::Warn,
                format!("{} went to a lost context, so the game runs on unseen", count(draws as usize, "draw call")),
            ),
        }
    }

    fn audio_paused(&self) -> Reading {
        let Trial { before, outage, after, .. } = self.trial;
        let (status, evidence) = match outage.during.iter().map(|facts| facts.sounds).min() {
            _ if before.sounds == 0 => (Status::Skipped, "nothing was playing"),
            None => (Status::Skipped, "the outage was too short to hear"),
            Some(0) if after.sounds == 0 => (Status::Warn, "it paused, and did not resume"),
            Some(0) => (Status::Pass, "it paused, and resumed"),
            Some(_) => (Status::Warn, "it played on while the picture was gone"),
        };
        (status, evidence.to_owned())
    }

    fn portal_events_pair(&self) -> Reading {
        let earlier = &self.trial.before.portal_calls;
        let since = self.trial.recovered.portal_calls.get(earlier.len()..).unwrap_or_default();
        let was_playing = earlier.last().is_some_and(|call| call == "gameplayStart");
        match since {
            [] if was_playing => (Status::Warn, "the portal was not told that play had stopped".to_owned()),
            [] => (Status::Skipped, "no play was reported to Poki or CrazyGames".to_owned()),
            _ => {
                let is_paired = since.chunks(2).all(|pair| pair == ["gameplayStop", "gameplayStart"]);
                let was_paused = !was_playing && !earlier.is_empty();
                (
                    if is_paired && !was_paused { Status::Pass } else { Status::Warn },
                    format!("it called {}", since.join(", ")),
                )
            }
        }
    }

    fn notice_showed(&self) -> Reading {
        // A counter that has moved on is no notice.
        let words = |line: &str| line.replace(|character: char| character.is_ascii_digit(), "");
        let usual: std::collections::HashSet<_> = self.trial.before.text.iter().map(|line| words(line)).collect();
        let mut seen = self.trial.outage.during.iter().flat_map(|facts| &facts.text);
        match seen.find(|line| !usual.contains(&words(line))) {
            Some(notice) => self.passed(format!("“{notice}”"), &format!("“{notice}”")),
            None if self.is_guarded() => (Status::Guard, "the guard shows one if the outage lasts".to_owned()),
            None if self.trial.outage.during.is_empty() => {
                (Status::Skipped, "the outage was too short to need one".to_owned())
            }
            None => (Status::Warn, "no new text appeared while the picture was gone".to_owned()),
        }
    }
}
