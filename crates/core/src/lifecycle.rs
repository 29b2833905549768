//! What to do about a context that is lost, and when. It knows no GL type and no clock.

use crate::json::Json;
use crate::keeper::Outcome;
pub use crate::loss::{Evidence, Loss};

/// Losses within this long of each other count as a series.
const SERIES_MS: f64 = 60_000.0;
/// A series this long raises a diagnosis.
const DIAGNOSIS_LOSSES: usize = 5;
/// A loss this soon after a restore is taken to be caused by it.
const PROBATION_MS: f64 = 100.0;
/// After this many restores in a row that each ended in a loss, no further one is tried.
const MOST_FAILED_RESTORES: u32 = 6;
const MOST_FAILED_LOADS: u32 = 4;
const LOAD_RETRY_MS: f64 = 1000.0;
/// How long a slow frame counts as evidence for the cause of a loss.
const EVIDENCE_MS: f64 = 5000.0;
const KEPT_LOSSES: usize = 20;
const LONGEST_WAIT_MS: f64 = 4000.0;

/// Why recovery is given up, if that is what comes of [`Lifecycle::lost`].
pub const LOST_AT_EVERY_RESTORE: &str = "the context was lost during each attempt to restore it";
/// The pause between two slices of the rest of a restore, which leaves each frame about one.
pub const FILL_PAUSE_MS: u32 = 12;
/// How long such a slice may take, unless the user says otherwise.
pub const FILL_BUDGET_MS: u32 = 4;
/// How much it uploads between two looks at the clock: about a millisecond's worth, on a phone too.
pub const FILL_STEP_BYTES: u64 = 1 << 20;

/// Where a context stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Working.
    Live,
    /// Waiting for the browser, and asking it now and then.
    Lost,
    /// The context is back, but the last restores ended in losses, so this one waits.
    BackingOff,
    /// Drawing again, while the rest of its content streams in.
    Restoring,
    /// Let go of on purpose, because the browser has no context to spare.
    Parked,
    /// Beyond recovery.
    GivenUp,
    /// The app is done with it.
    Disposed,
}

impl Phase {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["live", "lost", "backing-off", "restoring", "parked", "given-up", "disposed"][self as usize]
    }
}

/// Something to tell the page. Its detail is the newest loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// An outage begins. Each is followed by one `Restored`, `Unrecoverable` or `Disposed`, however many losses it holds.
    Lost,
    /// The app can draw again.
    Restored,
    /// Everything is back.
    Settled,
    /// The deadline has passed; rekindle keeps asking.
    Overdue,
    /// Recovery has been given up.
    Unrecoverable,
    /// Losses keep coming.
    Diagnosis,
    /// The app let go of the context before its outage ended.
    Disposed,
}

impl Signal {
    /// The type of its event.
    pub fn name(self) -> &'static str {
        ["lost", "restored", "settled", "overdue", "unrecoverable", "diagnosis", "disposed"][self as usize]
    }
}

/// What the host is to do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Nothing, until some event.
    Rest,
    /// Poll again after this many milliseconds.
    Wait(f64),
    /// Ask the browser for the context, then poll again.
    Ask,
    /// Rebuild on the context, then call [`Lifecycle::rebuilt`].
    Rebuild,
}

/// The life of one context.
#[derive(Debug)]
pub struct Lifecycle {
    /// The visible time that an outage may last before it is overdue.
    pub deadline_ms: f64,
    phase: Phase,
    losses: Vec<Loss>,
    signals: Vec<Signal>,
    /// The page has been told of an outage that has not ended.
    announced: bool,
    /// The last loss has not settled. A return from parking is no loss, and is not recorded.
    recording: bool,
    next_try: f64,
    wait: f64,
    /// The visible time left until the deadline, and when that was counted.
    patience: Option<(f64, f64)>,
    rebuilt_at: Option<f64>,
    failed_restores: u32,
    failed_loads: u32,
    /// The longest recent wait for a frame, and when it ended.
    longest_wait: (f64, f64),
}

impl Default for Lifecycle {
    fn default() -> Lifecycle {
        Lifecycle {
            deadline_ms: 10_000.0,
            phase: Phase::Live,
            losses: Vec::new(),
            signals: Vec::new(),
            announced: false,
            recording: false,
            next_try: 0.0,
            wait: 0.0,
            patience: None,
            rebuilt_at: None,
            failed_restores: 0,
            failed_loads: 0,
            longest_wait: (0.0, 0.0),
        }
    }
}

fn doubled(first: f64, times: u32) -> f64 {
    (first * f64::from(1u32 << times.min(16))).min(LONGEST_WAIT_MS)
}

impl Lifecycle {
    /// Where the context stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether it is live, and the page has been told everything.
    #[inline]
    pub fn is_calm(&self) -> bool {
        self.phase == Phase::Live && self.signals.is_empty()
    }

    /// Writes the last twenty losses, oldest first, as a member of an open object.
    pub fn report_losses(&self, json: &mut Json) {
        json.key("losses").raw("[");
        for loss in &self.losses {
            loss.report(json.item().raw("{"));
            json.raw("}");
        }
        json.raw("]");
    }

    /// Writes the newest loss, which is the detail of every signal, as members of an open object.
    pub fn report_last_loss(&self, json: &mut Json) {
        self.last_loss().into_iter().for_each(|loss| loss.report(json));
    }

    /// The app has waited this long for a frame. A long wait shortly before a loss is evidence for its cause.
    #[inline]
    pub fn note_frame(&mut self, now: f64, wait_ms: f64) {
        if wait_ms > self.longest_wait(now) {
            self.longest_wait = (wait_ms, now);
        }
    }

    fn longest_wait(&self, now: f64) -> f64 {
        if now - self.longest_wait.1 < EVIDENCE_MS { self.longest_wait.0 } else { 0.0 }
    }

    /// Loading what was retained has failed. Gives the wait before the next try, if there is to be one.
    pub fn load_failed(&mut self) -> Option<f64> {
        self.failed_loads += 1;
        (self.failed_loads < MOST_FAILED_LOADS).then_some(LOAD_RETRY_MS)
    }

    /// The newest loss.
    pub fn last_loss(&self) -> Option<&Loss> {
        self.losses.last()
    }

    /// The next thing to tell the page.
    pub fn take_signal(&mut self) -> Option<Signal> {
        (!self.signals.is_empty()).then(|| self.signals.remove(0))
    }

    /// The context was found to be lost. Saying so again changes nothing.
    pub fn lost(&mut self, now: f64, mut evidence: Evidence) {
        if !matches!(self.phase, Phase::Live | Phase::Restoring | Phase::BackingOff) {
            return;
        }
        let interrupted =
            self.phase == Phase::BackingOff || self.rebuilt_at.is_some_and(|time| now - time < PROBATION_MS);
        self.failed_restores = if interrupted && !evidence.simulated { self.failed_restores + 1 } else { 0 };
        if self.losses.len() == KEPT_LOSSES {
            self.losses.remove(0);
        }
        evidence.longest_frame_ms = evidence.longest_frame_ms.max(self.longest_wait(now));
        self.losses.push(Loss { time: now, evidence, ..Loss::default() });
        self.recording = true;
        if !std::mem::replace(&mut self.announced, true) {
            self.signals.push(Signal::Lost);
            self.patience = Some((self.deadline_ms, now));
        }
        let in_series = |loss: &&Loss| !loss.evidence.simulated && now - loss.time < SERIES_MS;
        let series = if evidence.simulated { 0 } else { self.losses.iter().filter(in_series).count() };
        if series == DIAGNOSIS_LOSSES {
            self.signals.push(Signal::Diagnosis);
        }
        self.start_asking(now + if series < 3 { 0.0 } else { doubled(125.0, series as u32 - 3) });
        if self.failed_restores >= MOST_FAILED_RESTORES {
            self.give_up();
        }
    }

    fn start_asking(&mut self, at: f64) {
        (self.phase, self.next_try, self.wait) = (Phase::Lost, at, 16.0);
    }

    /// The browser has given the context back.
    pub fn returned(&mut self, now: f64) {
        if matches!(self.phase, Phase::Lost | Phase::Parked) {
            self.phase = Phase::BackingOff;
            self.next_try = now + self.failed_restores.checked_sub(2).map_or(0.0, |times| doubled(100.0, times));
            self.note(|loss| loss.outage_ms = Some(now - loss.time));
        }
    }

    /// What to do now. Hidden time does not count towards the deadline.
    pub fn poll(&mut self, now: f64, visible: bool) -> Step {
        if !matches!(self.phase, Phase::Lost | Phase::BackingOff) {
            return Step::Rest;
        }
        if let Some((left, counted)) = self.patience {
            let left = left - if visible { (now - counted).min(2.0 * LONGEST_WAIT_MS) } else { 0.0 };
            self.patience = (left > 0.0).then_some((left, now));
            self.signals.extend((left <= 0.0).then_some(Signal::Overdue));
        }
        if now < self.next_try {
            let deadline = self.patience.filter(|_| visible).map_or(f64::INFINITY, |(left, _)| left);
            Step::Wait((self.next_try - now).min(deadline))
        } else if self.phase == Phase::BackingOff {
            Step::Rebuild
        } else {
            self.next_try = now + self.wait;
            self.wait = (self.wait * 2.0).min(LONGEST_WAIT_MS / 2.0);
            Step::Ask
        }
    }

    /// What the next frame needs is back.
    pub fn rebuilt(&mut self, now: f64) {
        if self.phase == Phase::BackingOff {
            (self.phase, self.rebuilt_at, self.patience) = (Phase::Restoring, Some(now), None);
            self.note(|loss| loss.first_frame_ms = Some(now - loss.time));
            self.signals.extend(std::mem::take(&mut self.announced).then_some(Signal::Restored));
        }
    }

    /// Everything is back.
    pub fn settled(&mut self, now: f64, outcome: Outcome) {
        if self.phase == Phase::Restoring {
            (self.phase, self.failed_loads) = (Phase::Live, 0);
            self.note(|loss| loss.settled = Some((now - loss.time, outcome)));
            self.signals.extend(std::mem::take(&mut self.recording).then_some(Signal::Settled));
        }
    }

    fn note(&mut self, change: impl FnOnce(&mut Loss)) {
        if let Some(loss) = self.losses.last_mut().filter(|_| self.recording) {
            change(loss);
        }
    }

    /// The context was let go of to make room for another. Nobody is told.
    pub fn park(&mut self) {
        if !matches!(self.phase, Phase::GivenUp | Phase::Disposed) {
            (self.phase, self.patience, self.rebuilt_at) = (Phase::Parked, None, None);
            self.signals.extend(std::mem::take(&mut self.announced).then_some(Signal::Restored));
        }
    }

    /// There is room for a parked context again.
    pub fn wake(&mut self, now: f64) {
        if self.phase == Phase::Parked {
            self.start_asking(now);
        }
    }

    /// Recovery cannot work. The page is told once.
    pub fn give_up(&mut self) {
        if !matches!(self.phase, Phase::GivenUp | Phase::Disposed) {
            (self.phase, self.announced) = (Phase::GivenUp, false);
            self.signals.push(Signal::Unrecoverable);
        }
    }

    /// The app is done with the context. An outage that was announced ends, so that listeners pair up.
    pub fn dispose(&mut self) {
        let announced = std::mem::take(&mut self.announced) || self.phase == Phase::GivenUp;
        self.signals.extend(announced.then_some(Signal::Disposed));
        self.phase = Phase::Disposed;
    }

    /// The app saw a loss, and has a working context again by its own efforts.
    pub fn revive(&mut self) {
        let announced = std::mem::take(&mut self.announced) || self.phase == Phase::GivenUp;
        self.signals.extend(announced.then_some(Signal::Restored));
        (self.phase, self.rebuilt_at, self.failed_restores, self.recording) = (Phase::Live, None, 0, false);
    }
}
