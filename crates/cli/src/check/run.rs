//! The runs of an app: undisturbed, and with a loss. They go through the same frames, and take pictures at the same
//! three moments: before the loss, after the recovery, and after the script's last steps.

use std::time::{Duration, Instant};

use super::app::App;
use super::outage::{self, Outage};
use super::perform::perform;
use super::picture::Picture;
use super::plan::Plan;
use super::probe::{self, Facts, FrameCounts};
use crate::browser::{Incidents, Launch, Page};
use crate::error::{Error, Result};
use crate::report::Loss;
use crate::site::Site;

/// How long a script lets an app try to draw before its first step, which may be what starts the app.
const MENU_WAIT: Duration = Duration::from_secs(2);
/// A blank canvas may be a loading screen or a fade, so it gets this many more frames, this many times.
const BLANK_RETRIES: (u32, u32) = (30, 20);
/// Frames that follow a script's steps, for their effects to show.
const FRAMES_AFTER_STEPS: u32 = 10;
/// An app may lose this many frames of its animation to the recovery.
const FRAMES_BEHIND: u32 = 5;
/// How long a still picture may take to come right.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(100);

/// A run in which nothing was lost.
pub struct Baseline {
    /// One for each moment; only the first if that is blank.
    pub pictures: Vec<Picture>,
    /// Frames beyond the plan's that the app needed to show something, at the first two moments.
    pub extra_frames: [u32; 2],
    pub facts: Facts,
    /// Whether the app drew again after the first moment.
    pub keeps_drawing: bool,
    pub recent_frames: Vec<Vec<FrameCounts>>,
    pub incidents: Incidents,
}

impl Baseline {
    /// Why no run could be judged against this one, if none could.
    pub fn flaw(&self) -> Option<String> {
        let flaw = if self.pictures.iter().take(2).any(Picture::is_blank) {
            "the baseline is blank: with no loss, every canvas is one flat colour"
        } else if self.facts.at_stake().next().is_none() {
            "there is nothing to lose: the page has given up every context that it drew with"
        } else {
            return None;
        };
        Some(format!("{flaw}. Use --wait, --until, --frames or a script to reach a picture"))
    }
}

/// A run with a loss, as far as it got.
#[derive(Default)]
pub struct Trial {
    pub pictures: Vec<Picture>,
    pub before: Facts,
    pub incidents_before: Incidents,
    pub outage: Outage,
    /// After the recovery, and before any further step.
    pub recovered: Facts,
    pub after: Facts,
    pub incidents: Incidents,
    /// What the page did that ended the run early.
    pub halted: Option<String>,
}

pub struct Runner<'a> {
    pub plan: &'a Plan,
    pub site: &'a Site,
}

impl Runner<'_> {
    fn open(&self, guard: Option<&str>, uncapped: bool) -> Result<App> {
        let Plan { browser, viewport, epoch_ms, limit, online, .. } = self.plan;
        let launch = Launch {
            executable: browser,
            viewport: *viewport,
            online: *online || !self.site.is_on_loopback(),
            uncapped,
        };
        Page::open(launch, &self.site.url, probe::prelude(*epoch_ms, guard), *limit).map(App::new)
    }

    /// Brings the app to the moment of the loss.
    fn warm_up(&self, app: &mut App) -> Result<()> {
        let Plan { conditions, script, frames_before, limit, .. } = self.plan;
        perform(app, conditions)?;
        if !script.before_loss.is_empty() {
            if app.run_until_drawn(MENU_WAIT)? || app.uses_webgl() && app.run_until_drawn(*limit)? {
                app.advance(*frames_before)?;
            }
            let had_drawn = app.facts()?.draws() > 0;
            perform(app, &script.before_loss)?;
            if had_drawn {
                return app.advance(FRAMES_AFTER_STEPS);
            }
        }
        if !app.run_until_drawn(*limit)? {
            return Err(app.explain_no_drawing()?.into());
        }
        app.advance(*frames_before)
    }

    /// Runs the app undisturbed. A second baseline runs as many frames as the `first`.
    pub fn baseline(&self, first: Option<&Baseline>) -> Result<Baseline> {
        let mut app = self.open(None, true)?;
        self.warm_up(&mut app)?;
        let (picture, extra_before) = self.picture_of_something(&mut app, first.map(|first| first.extra_frames[0]))?;
        let facts = app.facts()?;
        let (mut pictures, mut extra_frames) = (vec![picture], [extra_before, 0]);
        if !pictures[0].is_blank() {
            app.advance(self.plan.frames_after)?;
            let (picture, extra_after) =
                self.picture_of_something(&mut app, first.map(|first| first.extra_frames[1]))?;
            pictures.push(picture);
            extra_frames[1] = extra_after;
        }
        let recent_frames = app.recent_frames()?;
        if pictures.len() > 1 && !self.plan.script.after_recovery.is_empty() {
            perform(&mut app, &self.plan.script.after_recovery)?;
            app.advance(FRAMES_AFTER_STEPS)?;
            pictures.push(app.picture()?);
        }
        let keeps_drawing = app.facts()?.draws() > facts.draws();
        Ok(Baseline {
            pictures,
            extra_frames,
            facts,
            keeps_drawing,
            recent_frames,
            incidents: app.page.incidents().clone(),
        })
    }

    /// Runs on until there is something to lose and to see, and says how many frames that took. If that is `known`
    /// already, it runs just as many.
    fn picture_of_something(&self, app: &mut App, known: Option<u32>) -> Result<(Picture, u32)> {
        let (started, (frames, tries)) = (Instant::now(), BLANK_RETRIES);
        let mut extra = known.unwrap_or(0);
        app.advance(extra)?;
        loop {
            let picture = app.picture()?;
            let is_something = !picture.is_blank() && app.facts()?.at_stake().next().is_some();
            if is_something || known.is_some() || extra >= frames * tries || started.elapsed() > self.plan.limit {
                return Ok((picture, extra));
            }
            app.advance(frames)?;
            extra += frames;
        }
    }

    pub fn trial(&self, baseline: &Baseline, loss: Loss, guard: Option<&str>) -> Result<Trial> {
        let mut app = self.open(guard, false)?;
        let mut trial = Trial::default();
        match self.disturb(&mut app, baseline, loss, &mut trial) {
            // Before the loss, and without a guard, this is the same app that has already run well.
            Err(Error::App(fault)) if guard.is_some() || !trial.pictures.is_empty() => {
                trial.halted = Some(fault.to_string())
            }
            outcome => outcome?,
        }
        trial.incidents = app.page.incidents().clone();
        Ok(trial)
    }

    fn disturb(&self, app: &mut App, baseline: &Baseline, loss: Loss, trial: &mut Trial) -> Result<()> {
        self.warm_up(app)?;
        app.advance(baseline.extra_frames[0])?;
        trial.before = app.facts()?;
        trial.incidents_before = app.page.incidents().clone();
        trial.pictures.push(app.picture()?);

        trial.outage = outage::cause(app, loss, &trial.before)?;
        trial.after = trial.outage.end.clone();
        let stages = [
            (&[][..], self.plan.frames_after + baseline.extra_frames[1]),
            (&self.plan.script.after_recovery, FRAMES_AFTER_STEPS),
        ];
        let is_still = baseline.pictures.get(1).is_some_and(|later| baseline.pictures[0].distance_to(later).is_none());
        for ((steps, frames), expected) in stages.into_iter().zip(baseline.pictures.iter().skip(1)) {
            perform(app, steps)?;
            app.advance(frames - 1)?;
            let is_hopeless = app.facts()?.missing_since(&trial.before).len() == trial.before.at_stake().count();
            let picture = if is_hopeless {
                app.advance(1)?;
                app.picture()?
            } else if is_still {
                await_picture(app, expected)?
            } else {
                seek_frame(app, expected)?
            };
            trial.pictures.push(picture);
            trial.after = app.facts()?;
            if steps.is_empty() {
                trial.recovered = trial.after.clone();
            }
        }
        // A slow loop's one draw in those frames may have come while the outage was ending.
        let is_guarded = trial.outage.end.guarded_contexts().next().is_some();
        if baseline.keeps_drawing && trial.after.draws() == trial.outage.end.draws() && is_guarded {
            app.advance(self.plan.frames_before + self.plan.frames_after)?;
            trial.after = app.facts()?;
        }
        Ok(())
    }
}

/// Gives an app whose picture does not move some time to finish recovering.
fn await_picture(app: &mut App, expected: &Picture) -> Result<Picture> {
    let started = Instant::now();
    app.advance(1)?;
    loop {
        let picture = app.picture()?;
        if expected.distance_to(&picture).is_none() || started.elapsed() > PATIENCE {
            return Ok(picture);
        }
        app.page.idle(PAUSE)?;
        app.advance(FRAMES_AFTER_STEPS * 3)?;
    }
}

/// Looks for the expected frame of an animation, from one frame early: recovery code may draw an extra frame, or
/// miss a few. Gives the closest.
fn seek_frame(app: &mut App, expected: &Picture) -> Result<Picture> {
    let mut closest = app.picture()?;
    for _ in 0..=FRAMES_BEHIND {
        let is_identical = expected.distance_to(&closest).pixels == 0.0;
        app.advance(1)?;
        if is_identical {
            break;
        }
        let picture = app.picture()?;
        if expected.distance_to(&picture).pixels <= expected.distance_to(&closest).pixels {
            closest = picture;
        }
        if expected.distance_to(&closest).is_none() {
            break;
        }
    }
    Ok(closest)
}
