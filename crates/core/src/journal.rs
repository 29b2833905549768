//! The calls that a restore still has to replay, in epochs. Each starts from a snapshot of the model.
//!
//! An epoch is dropped once no live content depends on it, so a scene that is redrawn every frame
//! keeps one frame, and content that builds on itself keeps what has happened since its checkpoint.

use std::rc::Rc;

use crate::blobs::Kept;
use crate::calls::{Id, Stream};
use crate::checkpoint::can_read;
use crate::content::{Effects, Version};
use crate::model::objects::reserved::CANVAS;
use crate::model::{Known, Model};
use crate::reach::has_gpu_content;

/// What an epoch's snapshot is taken to weigh.
const SNAPSHOT_BYTES: u64 = 8 << 10;

/// About ten seconds of frames.
const PATIENCE_EPOCHS: usize = 600;

pub(crate) struct Epoch {
    pub number: u32,
    pub start: Model,
    pub started: f64,
    pub calls: Stream,
    pub versions: Vec<Rc<Version>>,
    blobs: Vec<Kept>,
    /// Objects that died in it. Their ids are reused only once it is gone.
    dead: Vec<Id>,
}

impl Drop for Epoch {
    fn drop(&mut self) {
        // Nothing can replay these any more, and a long chain of them must not be dropped by recursion.
        self.versions.iter().for_each(|version| version.imports.borrow_mut().clear());
    }
}

pub(crate) struct Journal {
    pub closed: Vec<Epoch>,
    /// The start of the open epoch, whose calls are in [`Effects`].
    pub open_start: Model,
    open_since: f64,
    pub dead: Vec<Id>,
    /// Ids that no epoch mentions any more.
    pub released: Vec<Id>,
    /// The epoch that was open at the last loss.
    pub lost_in: u32,
    spare_calls: Stream,
}

impl Journal {
    pub fn new(model: &Model) -> Journal {
        let (closed, dead, released) = (Vec::new(), Vec::new(), Vec::new());
        Journal {
            closed,
            open_start: model.clone(),
            open_since: 0.0,
            dead,
            released,
            lost_in: 0,
            spare_calls: Stream::default(),
        }
    }

    /// The number of the oldest epoch that can be replayed.
    pub fn first(&self, fx: &Effects) -> u32 {
        self.closed.first().map_or(fx.epoch, |epoch| epoch.number)
    }

    /// The oldest snapshot, if the open epoch is empty.
    pub fn start<'a>(&'a self, head: &'a Model) -> &'a Model {
        self.closed.first().map_or(head, |epoch| &epoch.start)
    }

    /// Ends the open epoch. Its versions can no longer change, so they can be saved.
    pub fn close(&mut self, model: &mut Model, fx: &mut Effects) {
        model.known = Known::Nothing;
        let start = std::mem::replace(&mut self.open_start, model.clone());
        let started = std::mem::replace(&mut self.open_since, fx.now);
        if fx.log.words().is_empty() && fx.versions.is_empty() {
            return;
        }
        self.closed.push(Epoch {
            number: fx.epoch,
            start,
            started,
            calls: std::mem::replace(&mut fx.log, std::mem::take(&mut self.spare_calls)),
            versions: std::mem::take(&mut fx.versions),
            blobs: fx.blobs.take_in_use(),
            dead: std::mem::take(&mut self.dead),
        });
        fx.epoch += 1;
    }

    /// As [`Journal::close`], between frames. There only calls and changes to objects can outdate the last snapshot.
    pub fn catch_up(&mut self, model: &mut Model, fx: &mut Effects) {
        let mut is_behind = !fx.log.words().is_empty() || !fx.versions.is_empty();
        if !is_behind {
            model.objects.each_unlike(&self.open_start.objects, &mut |_| is_behind = true);
        }
        if is_behind { self.close(model, fx) } else { self.open_since = fx.now }
    }

    /// What a restore replays.
    #[inline(always)]
    pub fn epochs(&self) -> &[Epoch] {
        if has_gpu_content() { &self.closed } else { &[] }
    }

    pub fn versions(&self) -> impl DoubleEndedIterator<Item = &Rc<Version>> {
        self.epochs().iter().flat_map(|epoch| &epoch.versions)
    }

    pub fn snapshots_after(&mut self, epoch: u32) -> impl Iterator<Item = &mut Model> {
        let later = self.closed.iter_mut().filter(move |later| later.number > epoch);
        later.map(|later| &mut later.start).chain([&mut self.open_start])
    }

    /// Marks the versions that kept content is, or was made from.
    pub fn mark_required(&self, model: &Model) {
        for version in self.versions() {
            version.current.set(is_current(model, version));
            version.required.set(version.current.get() == Some(false));
        }
        for version in self.versions().rev().filter(|version| version.required.get()) {
            version.imports.borrow().iter().for_each(|import| import.required.set(true));
        }
    }

    /// Works out what each version needs, and drops the epochs that no live content does.
    pub fn trim(&mut self, model: &Model, fx: &Effects) {
        let first = self.first(fx);
        let long = self.closed.len() > PATIENCE_EPOCHS;
        let mut keep_from = fx.epoch;
        self.mark_required(model);
        for version in self.versions().filter(|version| version.required.get() && !version.is_saved()) {
            let own = if version.is_unrepeatable() { 0 } else { version.epoch };
            let (mut needs, mut will_need, mut own_need) = (own, own, own);
            let is_kept =
                version.is_join() || model.objects.get(version.place.id).is_some_and(|object| !object.volatile);
            for import in version.imports.borrow().iter().filter(|import| !import.is_saved()) {
                let replayable = |need: u32| if import.epoch < first { 0 } else { need };
                needs = needs.min(replayable(import.needs.get()));
                if !import.saving.get() {
                    will_need = will_need.min(replayable(import.will_need.get()));
                }
                match if import.epoch < first { is_current(model, import) } else { import.current.get() } {
                    Some(volatile) => import
                        .wanted
                        .set(import.wanted.get() || volatile && is_kept && import.epoch + 2 < version.epoch),
                    None => own_need = own_need.min(replayable(import.own_need.get())),
                }
            }
            version.needs.set(needs);
            version.will_need.set(will_need);
            version.own_need.set(own_need);
            // Content that no checkpoint can save would hold the journal for ever, and make every restore slow.
            let hopeless = long && version.place.id != CANVAS && !can_read(model, version.place);
            if !hopeless && version.current.get() == Some(false) {
                let best = [needs, will_need].into_iter().find(|&need| need >= first);
                // A last frame that shows stale content is still better than none.
                let last_frame = (version.place.id == CANVAS).then_some(version.epoch);
                keep_from = keep_from.min(best.or(last_frame).unwrap_or(u32::MAX));
            }
        }
        self.drop_oldest(keep_from.saturating_sub(first) as usize);
    }

    pub fn drop_oldest(&mut self, count: usize) {
        for mut epoch in self.closed.drain(..count.min(self.closed.len())) {
            self.released.append(&mut epoch.dead);
            self.spare_calls = std::mem::take(&mut epoch.calls);
            self.spare_calls.reset();
        }
    }

    /// What the journal costs: its calls, and the data that it alone keeps alive.
    pub fn bytes(&self, model: &Model, fx: &mut Effects) -> u64 {
        self.weigh(model, fx, u64::MAX, 0).0
    }

    /// A quick upper bound on [`Journal::bytes`].
    pub fn bytes_at_most(&self) -> u64 {
        let data = |epoch: &Epoch| epoch.blobs.iter().map(|kept| u64::from(kept.bytes)).sum::<u64>();
        self.closed.iter().map(|epoch| call_bytes(epoch) + data(epoch)).sum()
    }

    /// The weight of the newest epochs that fit in `bound`, and how many older ones do not.
    fn weigh(&self, model: &Model, fx: &mut Effects, bound: u64, frame_data: u64) -> (u64, usize) {
        let count = fx.blobs.new_count();
        // What the model holds is not the journal's weight. Only objects that its calls have changed can hold their data.
        model.objects.each_unlike(&self.start(model).objects, &mut |id| {
            let Some(object) = model.objects.get(id) else { return };
            object.each_content(id, &mut |_, image, content| {
                // Uploads that pile up on one image are the journal's doing: upkeep merges them once it lets go.
                let mut room = 2 * image.layer_bytes().max(1 << 20);
                for patch in &content.patches {
                    if room > 0 {
                        patch.data.count_once(count);
                    }
                    room = room.saturating_sub(patch.length.into());
                }
            });
        });
        let last_frame = model.last_frame_epoch();
        let mut total = 0;
        for (index, epoch) in self.closed.iter().enumerate().rev() {
            let data = epoch.blobs.iter().map(|kept| kept.count_once(count)).sum::<u64>();
            let is_free = last_frame == Some(epoch.number) && data <= frame_data;
            let bytes = call_bytes(epoch) + if is_free { 0 } else { data };
            if total + bytes > bound {
                return (total, index + 1);
            }
            total += bytes;
        }
        (total, 0)
    }

    /// Drops the oldest epochs, needed or not, until the rest fit. Returns what those weigh.
    ///
    /// No checkpoint can save a frame once it is shown, so up to `frame_data` of the last one's uploads do not count.
    pub fn enforce(&mut self, bound: u64, frame_data: u64, model: &Model, fx: &mut Effects) -> u64 {
        let (bytes, excess) = self.weigh(model, fx, bound, frame_data);
        self.drop_oldest(excess);
        bytes
    }
}

fn call_bytes(epoch: &Epoch) -> u64 {
    SNAPSHOT_BYTES + 4 * epoch.calls.words().len() as u64
}

/// `Some` if this is what its place holds now, with whether its object is volatile.
fn is_current(model: &Model, version: &Rc<Version>) -> Option<bool> {
    let object = model.objects.get(version.place.id)?;
    let drawn = object.image(version.place.image)?.content(version.place)?.drawn.as_ref()?;
    Rc::ptr_eq(drawn, version).then_some(object.volatile)
}
