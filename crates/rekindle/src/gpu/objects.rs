//! The buffers that carry per-object data to the GPU.

use rekindle_core::calls::{HEAP, Id, Kind, NO_DATA};
use rekindle_core::gl;

use super::bound::Bound;
use super::object_data::ObjectData;
use super::queue::{Keeping, Queue, address_of};

const FIRST_CAPACITY: u32 = 64 << 10;

#[derive(Default)]
pub(crate) struct ObjectBuffers {
    /// Allocated once and filled from the start each frame, so that no range in use is rewritten between draws.
    stream: Id,
    capacity: u32,
    used: u32,
    /// Goes up by one when it is filled from the start again, and by more when its content is gone.
    round: u32,
    /// Redefined by each pass into lasting content, whose data the journal must be able to replay.
    journaled: Id,
}

impl ObjectBuffers {
    /// Whether [`ObjectBuffers::reserve`] can do without new storage.
    pub fn has_room(&self, bytes: u32) -> bool {
        bytes <= self.capacity - self.used
    }

    /// Makes room for a pass's data, and gives the buffer and the offset of that room.
    pub fn reserve(&mut self, queue: &mut Queue, bound: &mut Bound, bytes: u32) -> (Id, u32) {
        if self.stream == 0 {
            self.stream = queue.create(Kind::Buffer, 0, true);
        }
        bound.buffer(&mut queue.calls, gl::ARRAY_BUFFER, self.stream);
        if !self.has_room(bytes) {
            self.capacity = (self.used + bytes).saturating_add(bytes / 2).clamp(FIRST_CAPACITY, i32::MAX as u32);
            self.used = 0;
            self.forget_content();
            queue.calls.buffer_data(gl::ARRAY_BUFFER, self.capacity as i32, gl::DYNAMIC_DRAW, NO_DATA, 0);
        }
        self.used += bytes;
        (self.stream, self.used - bytes)
    }

    /// Fills reserved room. The bytes must stay in place until the next flush.
    pub fn write(queue: &mut Queue, offset: u32, bytes: &[u8]) {
        if !bytes.is_empty() {
            queue.counts.uploaded_bytes += bytes.len() as u64;
            queue.calls.buffer_sub_data(gl::ARRAY_BUFFER, offset as i32, HEAP, address_of(bytes), bytes.len() as u32);
        }
    }

    /// As [`ObjectBuffers::write`], but leaves out what is there from the last frame.
    pub fn update(&self, queue: &mut Queue, offset: u32, data: &mut ObjectData) {
        let mut changes = data.take_changes(self.round, offset);
        if changes.is_empty() && !queue.bypass.is_open() {
            // The keeper may not have seen the earlier uploads, and has to know that it cannot repeat these draws.
            changes = 0..data.len().min(1);
        }
        ObjectBuffers::write(queue, offset + changes.start as u32, &data.bytes()[changes]);
    }

    /// Uploads all of a pass's data through the store. The bytes must stay in place until the next flush.
    pub fn journal(&mut self, queue: &mut Queue, bound: &mut Bound, bytes: &[u8]) -> Id {
        if self.journaled == 0 {
            self.journaled = queue.create(Kind::Buffer, 0, false);
        }
        bound.buffer(&mut queue.calls, gl::ARRAY_BUFFER, self.journaled);
        queue.counts.uploaded_bytes += bytes.len() as u64;
        let (blob, at) = queue.keep(address_of(bytes), bytes.len() as u32, Keeping::Brief);
        queue.calls.buffer_data(gl::ARRAY_BUFFER, bytes.len() as i32, gl::STREAM_DRAW, blob, at);
        self.journaled
    }

    /// Starts over, once the calls so far have been handed to WebGL.
    pub fn rewind(&mut self, queue: &mut Queue) {
        queue.release_held();
        self.round = self.round.wrapping_add((std::mem::take(&mut self.used) > 0).into());
    }

    pub fn forget_content(&mut self) {
        self.round = self.round.wrapping_add(2);
    }
}
