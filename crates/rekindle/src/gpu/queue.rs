//! Calls on their way to WebGL, and the bytes that they point at.

use rekindle_core::Keeper;
use rekindle_core::calls::{Blob, Calls, HEAP, Id, Kind, Op, Stream};
use rekindle_host::Surface;

use super::bypass::Bypass;
use super::chaos::Chaos;
use super::object_data::ObjectData;
use crate::stats::Counts;

/// From this size on, a crossing of its own is cheaper than a copy that waits for the frame's.
pub(crate) const WORTH_A_CROSSING: usize = 32 << 10;
const STAGING_WORDS: usize = 64 << 10;
/// A frame with more per-object data than this reuses its memory after each flush.
const MOST_HELD_BYTES: usize = 16 << 20;

/// For how long the store is likely to need the bytes of an upload.
#[derive(Clone, Copy)]
pub(crate) enum Keeping {
    None,
    /// They may share an entry with others, which spares an allocation unless they last.
    Brief,
    Long,
}

pub(crate) struct Queue {
    pub calls: Stream,
    pub keeper: Keeper,
    pub surface: Surface,
    pub counts: Counts,
    pub bypass: Bypass,
    /// The keeper has seen calls since the last frame ended.
    in_frame: bool,
    /// Never reallocated, because queued calls hold its addresses.
    staging: Vec<u32>,
    /// This frame's per-object data, which queued calls may point into.
    held: Vec<ObjectData>,
    held_bytes: usize,
    spare: Vec<ObjectData>,
    chaos: Option<Chaos>,
}

impl Queue {
    pub fn new(keeper: Keeper, surface: Surface, chaos: Option<Chaos>) -> Queue {
        Queue {
            calls: Stream::default(),
            keeper,
            surface,
            counts: Counts::default(),
            bypass: Bypass::default(),
            in_frame: false,
            staging: Vec::with_capacity(STAGING_WORDS),
            held: Vec::new(),
            held_bytes: 0,
            spare: Vec::new(),
            chaos,
        }
    }

    /// A volatile object gets its storage back after a loss, but not its content.
    pub fn create(&mut self, kind: Kind, detail: u32, volatile: bool) -> Id {
        let id = self.keeper.new_id();
        self.calls.create(kind, id, detail);
        if volatile {
            self.calls.volatile(id);
        }
        id
    }

    pub fn delete(&mut self, kind: Kind, id: Id) {
        self.calls.delete(kind, id);
    }

    /// Lets `emit` write a call that reads `bytes`, which the caller may reuse as soon as this returns.
    pub fn upload(&mut self, bytes: &[u8], keeping: Keeping, emit: &dyn Fn(&mut Stream, Blob, u32)) {
        self.counts.uploaded_bytes += bytes.len() as u64;
        self.with_address(bytes, &mut |queue, address| {
            let (blob, at) = queue.keep(address, bytes.len() as u32, keeping);
            emit(&mut queue.calls, blob, at);
        });
    }

    /// Copies bytes into the store, and says where a call finds them. They must stay at `address` until the next flush.
    pub fn keep(&mut self, address: u32, length: u32, keeping: Keeping) -> (Blob, u32) {
        let (blob, at, size) = match keeping {
            Keeping::None => return (HEAP, address),
            Keeping::Long => (self.keeper.new_blob(length, rekindle_core::BlobKind::Bytes), 0, length),
            Keeping::Brief => self.keeper.room(length),
        };
        self.calls.keep(blob, at, size, address, length);
        (blob, at)
    }

    /// Lets `emit` write a call that takes `text`.
    pub fn text(&mut self, text: &str, emit: &dyn Fn(&mut Stream, Blob)) {
        self.with_address(text.as_bytes(), &mut |queue, address| {
            let blob = queue.keeper.new_blob(text.len() as u32, rekindle_core::BlobKind::Value);
            queue.calls.text(blob, address, text.len() as u32);
            emit(&mut queue.calls, blob);
        });
    }

    /// The address is aligned for any scalar type, as the typed view of a texture upload needs.
    fn with_address(&mut self, bytes: &[u8], emit: &mut dyn FnMut(&mut Queue, u32)) {
        if bytes.len() < WORTH_A_CROSSING {
            if self.staging.len() + bytes.len().div_ceil(4) > STAGING_WORDS {
                self.flush();
            }
            let address = append(&mut self.staging, bytes);
            emit(self, address);
        } else {
            let mut aligned = Vec::new();
            let address =
                if address_of(bytes).is_multiple_of(4) { address_of(bytes) } else { append(&mut aligned, bytes) };
            emit(self, address);
            self.flush();
        }
    }

    /// Empty data. Frames that have the same passes give each of them the same one.
    pub fn take_object_data(&mut self) -> ObjectData {
        self.spare.pop().unwrap_or_default()
    }

    /// Keeps `data` in place at least until the next flush, and then for reuse.
    pub fn hold(&mut self, data: ObjectData) {
        self.held_bytes += data.len();
        if data.len() == 0 { &mut self.spare } else { &mut self.held }.push(data);
    }

    /// Runs all that is queued, in one crossing.
    pub fn flush(&mut self) {
        self.execute();
        self.recycle();
    }

    /// Flushes, and gives the reply to the last `op`. During an outage there is none.
    pub fn ask(&mut self, op: Op) -> Option<u32> {
        self.submit();
        self.execute();
        let asked = Calls(self.keeper.output()).filter(|call| call.op == op).last();
        let reply = asked.and_then(|call| call.args.first().copied());
        self.recycle();
        reply
    }

    /// Shows the keeper what is queued, so that its answers take that into account.
    pub fn submit(&mut self) {
        if self.calls.words().is_empty() {
            return;
        }
        if self.bypass.is_open() {
            self.keeper.forward(self.calls.words());
        } else {
            self.in_frame = true;
            self.keeper.set_time(rekindle_host::now());
            self.keeper.submit(self.calls.words());
        }
        self.calls.reset();
    }

    /// After a frame's last flush.
    pub fn end_frame(&mut self) {
        if std::mem::take(&mut self.in_frame) {
            self.keeper.present(rekindle_host::now());
        }
    }

    fn execute(&mut self) {
        let has_own_calls = !self.calls.words().is_empty();
        let mut output = if self.bypass.is_open() && self.keeper.output().is_empty() {
            self.calls.words_mut()
        } else {
            self.submit();
            self.keeper.output()
        };
        let chaos = self.chaos.as_mut().filter(|_| has_own_calls && !self.surface.is_lost());
        if let Some(before) = chaos.and_then(|chaos| chaos.words_before_loss(output)) {
            self.surface.run(output.as_mut_ptr() as u32, before as u32);
            self.surface.simulate_loss(0.0);
            output = &mut output[before..];
        }
        if !output.is_empty() {
            self.counts.crossings += 1;
            self.surface.run(output.as_mut_ptr() as u32, output.len() as u32);
        }
    }

    fn recycle(&mut self) {
        self.calls.reset();
        self.keeper.executed();
        self.staging.clear();
        if self.held_bytes > MOST_HELD_BYTES {
            self.release_held();
        }
    }

    /// Call it only straight after a flush.
    pub fn release_held(&mut self) {
        self.held_bytes = 0;
        while let Some(mut data) = self.held.pop() {
            data.clear();
            self.spare.push(data);
        }
    }
}

pub(crate) fn address_of(bytes: &[u8]) -> u32 {
    bytes.as_ptr() as u32
}

fn append(words: &mut Vec<u32>, bytes: &[u8]) -> u32 {
    let start = words.len();
    words.resize(start + bytes.len().div_ceil(4), 0);
    let room: &mut [u8] = bytemuck::cast_slice_mut(&mut words[start..]);
    room[..bytes.len()].copy_from_slice(bytes);
    address_of(room)
}
