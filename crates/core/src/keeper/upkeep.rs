//! When to trim the journal, take checkpoints and tidy the store.

use super::Keeper;
use crate::budget::{self, COLD_MS};
use crate::checkpoint::{Pace, Round};
use crate::reach::has_gpu_content;
use crate::tidy::{is_at_rest, tidy};

const TICK_MS: f64 = 200.0;
/// The wait between the slices of a checkpoint or a spill.
const SLICE_MS: f64 = 4.0;
/// The same while the app is drawing.
const BUSY_SLICE_MS: f64 = 17.0;
/// A journal this short is surveyed every frame; a longer one is waiting for a checkpoint anyway.
pub(super) const SHORT_JOURNAL: usize = 16;
/// Merging more than this at once would show as a stall, so upkeep comes sooner.
const MOST_UNMERGED_ROWS: u32 = 1500;
const QUIET_MS: f64 = 1000.0;
/// How long it may take for checkpoints to catch up with a heavy journal.
const HEAVY_MS: f64 = 3000.0;

#[derive(Default)]
pub(super) struct Schedule {
    last_activity: f64,
    /// When a round last took all that was due.
    pub last_round: Option<f64>,
    /// While content that stands still is spread over rounds: the epoch from which on content counts as changing.
    pub still_before: Option<u32>,
    last_slice: f64,
    next_tick: f64,
    /// When [`Keeper::tend`] next has something to do.
    due: Option<f64>,
    /// The journal is filling up.
    pub pressed: bool,
    /// Until when the journal counts as heavy.
    heavy_until: f64,
    /// More is in the page's memory than should stay there.
    crowded: bool,
}

impl Schedule {
    pub fn note_activity(&mut self, now: f64) {
        self.last_activity = now;
        if self.due.is_none() {
            self.next_tick = now + TICK_MS;
            self.due = Some(self.next_tick);
        }
    }
}

impl Keeper {
    /// Ends the open epoch, and drops what is no longer needed or no longer fits.
    pub(super) fn seal(&mut self) {
        self.journal.close(&mut self.model, &mut self.fx);
        self.trim();
    }

    fn trim(&mut self) {
        if !has_gpu_content() {
            self.journal.drop_oldest(usize::MAX);
        } else if self.live || self.journal.closed.len() > SHORT_JOURNAL {
            // In an outage a short journal stays whole: its calls have not run, and the app may ask for their errors.
            self.journal.trim(&self.model, &self.fx);
        }
        self.hold_bound();
        self.fx.oldest_epoch = self.journal.first(&self.fx);
    }

    fn hold_bound(&mut self) {
        let (bound, frame_data) = (self.options.journal_bytes, self.options.retained_bytes / 4);
        let is_heavy = has_gpu_content() && self.journal.bytes_at_most() > bound / 4;
        if is_heavy {
            self.schedule.heavy_until = self.fx.now + HEAVY_MS;
        }
        self.schedule.pressed = is_heavy
            && self.journal.enforce(bound, frame_data, &self.model, &mut self.fx) > bound / 4
            && self.journal.closed.len() > 2;
    }

    /// Whether what a frame shows may be about to lose its history, or may just have.
    pub(super) fn may_overflow(&self) -> bool {
        self.model.keeps_canvas()
            && (self.fx.now < self.schedule.heavy_until || self.fx.blobs.bytes_in_use > self.options.journal_bytes / 4)
    }

    /// Gives the canvas's draws an epoch of their own, so that a checkpoint of the targets that they show saves them too.
    pub(super) fn start_frame_apart(&mut self) {
        if self.can_seal() {
            self.journal.close(&mut self.model, &mut self.fx);
        }
    }

    /// Transform feedback cannot be resumed in the middle, so an epoch should not end there.
    fn can_seal(&self) -> bool {
        self.model.active_feedbacks == 0
    }

    /// A frame's calls are all in. [`Keeper::present`] implies it.
    pub fn end_frame(&mut self, now: f64) {
        self.fx.now = now;
        if !self.can_seal() {
            return;
        }
        let was_pressed = self.schedule.pressed;
        if self.journal.closed.len() < SHORT_JOURNAL {
            self.seal();
        } else {
            self.journal.close(&mut self.model, &mut self.fx);
            self.hold_bound();
        }
        // Uploads are merged only once the journal has let go of them.
        let has_backlog = self.fx.unmerged_rows > MOST_UNMERGED_ROWS && self.journal.closed.len() < SHORT_JOURNAL;
        if self.schedule.pressed && !was_pressed || has_backlog {
            (self.schedule.next_tick, self.schedule.due) = (now, Some(now));
        }
    }

    /// In how many milliseconds [`Keeper::tend`] has something to do.
    pub fn due_in(&self, now: f64) -> Option<f64> {
        self.schedule.due.map(|due| (due - now).max(0.0))
    }

    /// Does the upkeep that is due, and returns [`Keeper::due_in`]. It is cheap when none is.
    ///
    /// Call it at most once a task, between frames, and only after making sure that the context is not lost.
    /// With `idle`, it may block on the GPU, which is the only way to read in WebGL 1.
    pub fn tend(&mut self, now: f64, idle: bool) -> Option<f64> {
        self.fx.now = now;
        if self.schedule.due? > now {
            return self.due_in(now);
        }
        let mut busy = self.advance_round();
        if now >= self.schedule.next_tick {
            self.schedule.next_tick = now + TICK_MS;
            if self.can_seal() {
                busy |= self.tick(idle);
            }
        }
        if busy {
            self.schedule.last_activity = self.schedule.last_activity.max(now - QUIET_MS);
        }
        let may_cool = self.schedule.crowded || !self.journal.closed.is_empty();
        let awake = now - self.schedule.last_activity < QUIET_MS + if may_cool { COLD_MS + QUIET_MS } else { TICK_MS };
        let slice = if self.pace() == Pace::Gentle { BUSY_SLICE_MS } else { SLICE_MS };
        self.schedule.due = if busy { Some(now + slice) } else { awake.then_some(self.schedule.next_tick) };
        self.due_in(now)
    }

    fn pace(&self) -> Pace {
        match self.schedule.pressed {
            true => Pace::Hurried,
            false if self.fx.now - self.schedule.last_activity < TICK_MS => Pace::Gentle,
            false => Pace::Steady,
        }
    }

    /// Says whether a round is under way.
    fn advance_round(&mut self) -> bool {
        let pace = self.pace();
        let Some(round) = self.round.as_mut().filter(|_| has_gpu_content()) else { return false };
        // A frame pays for one slice at most, however long it takes.
        if pace == Pace::Gentle && self.schedule.last_activity < self.schedule.last_slice {
            return true;
        }
        self.schedule.last_slice = self.fx.now;
        if round.advance(pace, &self.model, &mut self.fx) {
            self.readbacks += round.commit(&mut self.model, &mut self.journal, &mut self.fx.out);
            self.end_round();
            self.schedule.next_tick = self.fx.now;
        }
        true
    }

    pub(super) fn end_round(&mut self) {
        for id in self.round.take().iter().flat_map(Round::ids) {
            self.fx.out.forget(id);
            self.journal.released.push(id);
        }
    }

    /// Says whether there is more to do soon.
    fn tick(&mut self, idle: bool) -> bool {
        self.fx.unmerged_rows = 0;
        self.sweep();
        self.journal.catch_up(&mut self.model, &mut self.fx);
        self.trim();
        let first_epoch = self.journal.first(&self.fx);
        let (retained, resident) = self.fx.blobs.totals();
        let crowded = resident > self.options.resident_bytes;
        self.schedule.crowded = crowded;
        if self.live {
            tidy(&mut self.model, &self.unfilled, first_epoch, crowded, &mut self.fx);
            self.model.objects.let_rest(&|content| is_at_rest(content, first_epoch));
        }
        if self.live && retained > self.options.retained_bytes {
            budget::forfeit(&mut self.model, &self.unfilled, self.options.retained_bytes, &mut self.fx);
        }
        self.journal.catch_up(&mut self.model, &mut self.fx);
        if !self.live || self.round.is_some() || !self.queued.is_empty() {
            return false;
        }
        if self.start_round(idle) {
            return true;
        }
        let spilled = budget::spill(self.options.resident_bytes, self.is_quiet(), &mut self.fx);
        if spilled {
            self.schedule.next_tick = self.fx.now + 4.0 * SLICE_MS;
        }
        spilled
    }

    /// Says whether anything is to be saved.
    fn start_round(&mut self, idle: bool) -> bool {
        // Our draws must not show in the app's queries, nor leave it without its program.
        let program = self.model.objects.program(self.model.bindings.program);
        let may_read = has_gpu_content()
            && !program.is_some_and(|program| program.may_be_refused())
            && self.model.bindings.queries.is_empty()
            && (idle || self.model.features.webgl2() || self.schedule.pressed);
        let versions = if may_read { self.choose_checkpoints() } else { Vec::new() };
        if !versions.is_empty() {
            self.round = Some(Round::start(versions, &self.model, &mut self.fx, &mut || self.ids.take()));
        }
        self.round.is_some()
    }

    /// Losses can come faster than a round takes, and each restore would then have more to replay than the last.
    /// So one that has replayed a long journal for the second time ends with a round that blocks.
    pub(super) fn save_replayed(&mut self, last_restore: u32) {
        if has_gpu_content()
            && self.journal.closed.len() > SHORT_JOURNAL
            && self.journal.first(&self.fx) < last_restore
            && self.can_seal()
        {
            self.schedule.pressed = true;
            self.start_round(true);
            self.round.iter_mut().for_each(|round| round.fetch_all(&self.model, &mut self.fx));
            self.schedule.due = Some(self.fx.now);
        }
    }

    pub(super) fn is_quiet(&self) -> bool {
        self.fx.now - self.schedule.last_activity >= QUIET_MS
    }

    fn sweep(&mut self) {
        let first = self.journal.dead.len();
        self.holders.sweep(&mut self.model, &mut self.journal.dead);
        for id in self.journal.dead.get(first..).unwrap_or_default().to_vec() {
            self.dequeue(id);
            self.fx.out.forget(id);
            self.fx.log.forget(id);
        }
    }
}
