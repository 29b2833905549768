//! [`Keeper`] ties the model, journal, checkpoints and budget together for one context.

mod choice;
mod pictures;
mod recovery;
mod report;
mod upkeep;

pub use report::{Ledger, Outcome};

use crate::Profile;
use crate::blobs::BlobKind;
use crate::calls::{Blob, Calls, Flow, Id, Op};
use crate::checkpoint::Round;
use crate::content::{Effects, Layout};
use crate::extensions::Features;
use crate::gl::{DRAW_FRAMEBUFFER, FRAMEBUFFER};
use crate::journal::Journal;
use crate::model::holders::Holders;
use crate::model::objects::IdSet;
use crate::model::objects::reserved::FIRST;
use crate::model::{Known, Model};
use crate::reach::has_gpu_content;

/// How much a [`Keeper`] may keep. The defaults suit a phone.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The bound on the journal. Past it, content that it alone could bring back becomes stale.
    pub journal_bytes: u64,
    /// Cold data is spilled from the page's memory until no more than this is left.
    pub resident_bytes: u64,
    /// The bound on all retained content, spilled or not. Past it, the largest objects are given up.
    pub retained_bytes: u64,
    /// Whether the last frame is brought back. An owner that redraws after a restore has no need of it.
    /// Without the `any-app` feature it never is.
    pub keep_canvas: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { journal_bytes: 48 << 20, resident_bytes: 8 << 20, retained_bytes: 1 << 30, keep_canvas: true }
    }
}

/// Knows everything about one context that is needed to build it again.
///
/// Calls go in through [`Keeper::record`] or [`Keeper::submit`]. Whatever the host is to do comes out of
/// [`Keeper::output`]; it runs that, then calls [`Keeper::executed`]. Times are milliseconds on any one clock.
pub struct Keeper {
    /// Can be changed at any time, except for `keep_canvas`.
    pub options: Options,
    model: Model,
    fx: Effects,
    journal: Journal,
    ids: Ids,
    holders: Holders,
    /// Whether the context that the output runs on is the app's own, and working.
    live: bool,
    /// Objects that have no storage on the GPU yet. They get it before their first use.
    unfilled: IdSet,
    /// Those of them that are also to be filled in the background.
    queued: IdSet,
    /// Those of the queued ones that a frame is waiting for.
    hastened: IdSet,
    /// The canvas holds a replayed frame that the app takes to be cleared.
    ghost_frame: bool,
    just_restored: bool,
    /// The epoch that was open after the last restore.
    restored_in: u32,
    round: Option<Round>,
    schedule: upkeep::Schedule,
    copies: pictures::Copies,
    readbacks: u32,
}

#[derive(Default)]
struct Ids {
    next: Id,
    vacant: Vec<Id>,
}

impl Ids {
    fn take(&mut self) -> Id {
        self.vacant.pop().unwrap_or_else(|| {
            self.next += 1;
            self.next - 1
        })
    }
}

impl Keeper {
    /// For a context that is new.
    pub fn new(profile: Profile, options: Options) -> Keeper {
        let model = Model::new(profile, options.keep_canvas);
        Keeper {
            options,
            journal: Journal::new(&model),
            model,
            fx: Effects::new(),
            ids: Ids { next: FIRST, vacant: Vec::new() },
            holders: Holders::default(),
            live: true,
            unfilled: IdSet::default(),
            queued: IdSet::default(),
            hastened: IdSet::default(),
            ghost_frame: false,
            just_restored: false,
            restored_in: 0,
            round: None,
            schedule: upkeep::Schedule::default(),
            copies: pictures::Copies::default(),
            readbacks: 0,
        }
    }

    /// An id for `Create` or `Locate`. It stays good across losses, and is reused some time after its object is gone.
    pub fn new_id(&mut self) -> Id {
        self.ids.take()
    }

    /// An id for a store entry. It lives until a call has used it, and from then on for as long as it is needed.
    ///
    /// Bytes belong to the one upload that uses them, since the core may patch them in place.
    pub fn new_blob(&mut self, bytes: u32, kind: BlobKind) -> Blob {
        self.fx.blobs.offer(bytes, kind, self.fx.now)
    }

    /// Room for the bytes of one upload: an entry, the offset in it, and the size of the whole entry.
    /// The host makes the entry if the offset is zero.
    pub fn room(&mut self, bytes: u32) -> (Blob, u32, u32) {
        self.fx.blobs.room(bytes, self.fx.now)
    }

    /// The context's version, and the extensions that are on.
    pub fn features(&self) -> Features {
        self.model.features
    }

    /// Where WebGL reads the texels of an upload from an array, or `None` if it rejects the upload.
    pub fn upload_layout(&self, format: u32, scalar: u32, size: [u32; 3], layered: bool) -> Option<Layout> {
        self.model.upload_layout((format, scalar), size, layered)
    }

    /// What `getParameter` gives for one of [`crate::RECALLED`], if that is certain.
    pub fn recall(&self, name: u32) -> Option<[u32; 4]> {
        self.model.recall(name)
    }

    /// Tells the time, for a host that records calls long after it last did anything else.
    pub fn set_time(&mut self, now: f64) {
        self.fx.now = now;
    }

    /// Takes note of calls that the host has run itself.
    pub fn record(&mut self, mut words: &[u32]) {
        if self.may_overflow()
            && let Some((before, frame)) = split_at_canvas(words)
        {
            self.model.fold(before, self.ids.next, &mut self.fx);
            self.start_frame_apart();
            words = frame;
        }
        self.model.fold(words, self.ids.next, &mut self.fx);
        self.schedule.note_activity(self.fx.now);
        // Even a single task must not grow the journal without bound.
        if 4 * self.fx.log.words().len() as u64 > self.options.journal_bytes {
            self.seal();
        }
    }

    /// Takes note of calls and appends them to the output, each after whatever has to be restored for it.
    pub fn submit(&mut self, words: &[u32]) {
        if !self.is_careful() {
            return self.pass_on(words);
        }
        let mut calls = Calls(words);
        let mut run = words;
        while let (before, Some(call)) = (calls.0, calls.next()) {
            let draws = call.op.flow() == Flow::Draw;
            let uses = call.op.flow() == Flow::Use
                || matches!(
                    call.op,
                    Op::BufferData | Op::BufferSubData | Op::TexImage | Op::TexSubImage | Op::ReadPixels
                )
                || matches!(call.op, Op::GetBufferSubData | Op::ClearBufferfv | Op::ClearBufferiv | Op::ClearBufferuiv);
            if (draws || uses || call.op == Op::Delete) && self.is_careful() {
                self.pass_on(run.get(..run.len() - before.len()).unwrap_or_default());
                run = before;
                match (call.op, call.args) {
                    (Op::Delete, &[_, id]) => self.prepare_delete(id),
                    _ => self.prepare(draws),
                }
            }
        }
        self.pass_on(run.get(..run.len() - calls.0.len()).unwrap_or_default());
    }

    /// Appends calls to the output without a look at them. They must change no content that is kept, and the keeper must
    /// be [settled](Keeper::is_settled). Before anything else, [`Keeper::assume`] has to give it the state that they leave.
    pub fn forward(&mut self, words: &[u32]) {
        self.fx.out.extend(words);
    }

    /// Takes note of calls that describe the context's state as it is already.
    pub fn assume(&mut self, words: &[u32]) {
        self.model.fold(words, self.ids.next, &mut self.fx);
    }

    /// Whether the context is working, and has every object whole.
    pub fn is_settled(&self) -> bool {
        self.live && !self.is_careful()
    }

    fn pass_on(&mut self, words: &[u32]) {
        self.forward(words);
        self.record(words);
    }

    /// The browser shows the canvas now, or has just done so.
    pub fn present(&mut self, now: f64) {
        self.fx.now = now;
        self.model.presented = !self.model.profile.preserve;
        self.model.on_screen = true;
        self.model.known = Known::Nothing;
        // The host can only estimate when the browser presents, so the first word of it is not trusted.
        self.ghost_frame &= std::mem::take(&mut self.just_restored);
        self.end_frame(now);
    }

    /// As [`Keeper::present`], for a canvas that the browser does not show, and so never clears.
    pub fn end_unseen_frame(&mut self, now: f64) {
        self.model.on_screen = false;
        self.end_frame(now);
    }

    /// What the host is to run next.
    pub fn output(&mut self) -> &mut [u32] {
        self.fx.blobs.free_dropped(&mut self.fx.out);
        self.fx.out.words_mut()
    }

    /// The output has run, and holds its replies.
    pub fn executed(&mut self) {
        if let Some(round) = self.round.as_mut().filter(|_| has_gpu_content()) {
            round.hear(self.fx.out.words());
        }
        self.fx.out.reset();
        self.fx.blobs.freed();
        self.ids.vacant.append(&mut self.journal.released);
    }
}

/// The calls before the last one that makes the canvas the target of draws, and the rest.
fn split_at_canvas(words: &[u32]) -> Option<(&[u32], &[u32])> {
    let (mut calls, mut found) = (Calls(words), None);
    while let (left, Some(call)) = (calls.0.len(), calls.next()) {
        if matches!((call.op, call.args), (Op::BindFramebuffer, [FRAMEBUFFER | DRAW_FRAMEBUFFER, 0])) {
            found = Some(words.len() - left);
        }
    }
    words.split_at_checked(found?)
}
