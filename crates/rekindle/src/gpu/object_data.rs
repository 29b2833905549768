//! The per-object data of one pass.

use std::ops::Range;

use bytemuck::Pod;

use super::mirror::Mirror;

#[derive(Default)]
pub(crate) struct ObjectData {
    mirror: Mirror,
    length: usize,
    /// The round of the stream buffer, and the offset in it, at which its last upload is found again.
    home: (u32, u32),
}

impl ObjectData {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn bytes(&self) -> &[u8] {
        &self.mirror.bytes()[..self.length]
    }

    /// Says whether there was room.
    #[inline(always)]
    pub fn push_within_capacity<T: Pod>(&mut self, object: &T) -> bool {
        let (start, end) = (self.length, self.length + size_of::<T>());
        let has_room = end <= self.mirror.bytes().len();
        if has_room {
            self.length = end;
            // SAFETY: it has room.
            unsafe { self.mirror.put(start, object) };
        }
        has_room
    }

    pub fn reserve(&mut self, count: usize) {
        self.mirror.lengthen(self.length + count);
    }

    /// Adds bytes for the caller to fill.
    pub fn append(&mut self, count: usize) -> &mut [u8] {
        self.reserve(count);
        self.length += count;
        &mut self.mirror.bytes_from(self.length - count)[..count]
    }

    pub fn extend(&mut self, bytes: &[u8]) {
        self.append(bytes.len()).copy_from_slice(bytes);
    }

    /// Replaces it all with what `write` makes of it. `spare` is only room to work in.
    pub fn rearrange(&mut self, spare: &mut Vec<u8>, write: impl FnOnce(&[u8], &mut [u8])) {
        spare.clear();
        spare.extend_from_slice(self.bytes());
        write(spare, &mut self.mirror.bytes_from(0)[..self.length]);
    }

    /// Keeps the memory, and what is known of the GPU's copy.
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// What the caller has to upload now, for it all to be at `offset` of the stream buffer in this round.
    pub fn take_changes(&mut self, round: u32, offset: u32) -> Range<usize> {
        let home = std::mem::replace(&mut self.home, (round.wrapping_add(1), offset));
        self.mirror.take_changes(self.length, home == (round, offset))
    }
}
