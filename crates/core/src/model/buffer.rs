//! Buffers: their bindings, and their bytes as far as the CPU has seen them.

use super::Model;
use super::bindings::{Range, grow};
use super::objects::{Body, Object};
use crate::blobs::{BlobKind, Kept};
use crate::calls::{Blob, HEAP, Id, NO_DATA, Stream};
use crate::content::{Content, Effects, Image, Patch, Place, Rect};
use crate::formats::BYTES;
use crate::gl::*;

#[derive(Clone, Debug, Default)]
pub(crate) struct Buffer {
    /// Its first binding made it a buffer of indices, for good.
    pub indices: bool,
    pub usage: u32,
    /// The GPU may have written to it.
    pub drawn: bool,
    /// It has only ever been bound to take pixels, so no draw reads it.
    pub only_packs: bool,
}

impl Model {
    /// The buffer that calls with this `target` work on; zero if none is bound.
    pub fn bound_buffer(&self, target: u32) -> Option<Id> {
        match target {
            ELEMENT_ARRAY_BUFFER => Some(self.objects.vertex_array(self.bindings.vertex_array)?.indices),
            _ => self.bindings.buffers.get(self.bindings.buffer_slot(target)?).copied(),
        }
    }

    /// Whether `id` may be bound to `target`. The first binding settles what it can hold.
    fn admit_buffer(&mut self, target: u32, id: Id) -> Option<()> {
        if id == 0 {
            return Some(());
        }
        let indices = target == ELEMENT_ARRAY_BUFFER;
        let Object { bound, body: Body::Buffer(buffer), .. } = self.objects.peek_usable(id)? else { return None };
        if *bound {
            let admitted = buffer.indices == indices || matches!(target, COPY_READ_BUFFER | COPY_WRITE_BUFFER);
            if buffer.only_packs && !matches!(target, PIXEL_PACK_BUFFER | COPY_READ_BUFFER) {
                self.drawn_buffers |= buffer.drawn;
                self.objects.buffer_mut(id)?.only_packs = false;
            }
            return admitted.then_some(());
        }
        let buffer = self.objects.buffer_mut(id)?;
        (buffer.indices, buffer.only_packs) = (indices, target == PIXEL_PACK_BUFFER);
        self.mark_bound(id)
    }

    pub(super) fn bind_buffer(&mut self, target: u32, id: Id) -> Option<()> {
        if self.bound_buffer(target)? == id {
            return None;
        }
        self.admit_buffer(target, id)?;
        match self.bindings.buffer_slot(target) {
            Some(slot) => *self.bindings.buffers.get_mut(slot)? = id,
            None => self.objects.vertex_array_mut(self.bindings.vertex_array)?.indices = id,
        }
        Some(())
    }

    pub(super) fn bind_buffer_range(&mut self, target: u32, index: u32, range: Range) -> Option<()> {
        let aligned = |value: u32, to: u32| range.buffer == 0 || value.checked_rem(to) == Some(0);
        let valid = match target {
            UNIFORM_BUFFER => {
                index < self.profile.uniform_bindings && aligned(range.offset, self.profile.uniform_alignment)
            }
            TRANSFORM_FEEDBACK_BUFFER => {
                index < self.profile.feedback_bindings
                    && aligned(range.offset | range.size, 4)
                    && !self.feedback()?.is_active()
            }
            _ => false,
        };
        (valid && (range.offset | range.size) as i32 >= 0).then_some(())?;
        self.admit_buffer(target, range.buffer)?;
        let ranges = match target {
            UNIFORM_BUFFER => &mut self.bindings.uniform_blocks,
            _ => &mut self.objects.feedback_mut(self.bindings.feedback)?.ranges,
        };
        *grow(ranges, index)? = range;
        let slot = self.bindings.buffer_slot(target)?;
        *self.bindings.buffers.get_mut(slot)? = range.buffer;
        Some(())
    }

    /// The buffer at `target`, unless transform feedback bars its use there.
    fn workable_buffer(&self, target: u32) -> Option<Id> {
        let id = self.bound_buffer(target).filter(|&id| id != 0)?;
        let feedback = self.feedback()?;
        let barred = feedback.ranges.iter().any(|range| range.buffer == id)
            && (target != TRANSFORM_FEEDBACK_BUFFER || feedback.is_active());
        (!barred).then_some(id)
    }

    /// Where a range of the buffer at `target` is, if it has that range.
    pub(super) fn buffer_range(&self, target: u32, offset: u32, length: u32) -> Option<(Place, Rect)> {
        let place = Place::of(self.workable_buffer(target)?);
        let rect = Rect::row(offset, length);
        self.objects.image(place)?.rect().covers(&rect).then_some((place, rect))
    }

    pub(super) fn buffer_data(&mut self, [target, size, usage, data, at]: [u32; 5], fx: &mut Effects) -> Option<()> {
        let known = matches!(usage, STREAM_DRAW | STATIC_DRAW | DYNAMIC_DRAW)
            || self.features.webgl2() && matches!(usage, STREAM_DRAW..=DYNAMIC_COPY) && usage & 3 != 3;
        let id = self.workable_buffer(target).filter(|_| known && size as i32 >= 0)?;
        self.objects.buffer_mut(id)?.usage = usage;
        self.objects.get_mut(id)?.define(0, Image::new(BYTES, [size, 1, 1]));
        (data != NO_DATA).then(|| self.buffer_sub_data([target, 0, data, at, size], fx))?
    }

    pub(super) fn buffer_sub_data(
        &mut self,
        [target, offset, data, at, length]: [u32; 5],
        fx: &mut Effects,
    ) -> Option<()> {
        // First, because a rejected call is logged too, and the journal has to hold its data.
        let kept = source(data, fx);
        let (place, rect) = self.buffer_range(target, offset, length)?;
        self.upload(place, rect, kept.map(|kept| Patch::plain(rect, (0, 0), kept, at, length, fx.epoch)), fx)
    }

    pub(super) fn copy_buffer(
        &mut self,
        [from, to, from_offset, to_offset, size]: [u32; 5],
        fx: &mut Effects,
    ) -> Option<()> {
        let (source, taken) = self.buffer_range(from, from_offset, size)?;
        let (place, rect) = self.buffer_range(to, to_offset, size)?;
        let overlaps = source == place && from_offset.abs_diff(to_offset) < size;
        if overlaps || self.objects.buffer(source.id)?.indices != self.objects.buffer(place.id)?.indices {
            return None;
        }
        let kept = gather(self.objects.content(source)?, taken, fx);
        self.upload(place, rect, kept.map(|kept| Patch::plain(rect, (0, 0), kept, 0, size, fx.epoch)), fx)
    }

    /// Binds a buffer to where it can be filled whatever it holds. In WebGL 1 that may be the vertex array's slot.
    pub(crate) fn bind_for_filling(&self, id: Id, buffer: &Buffer, out: &mut Stream) -> u32 {
        let target = if self.features.webgl2() { COPY_WRITE_BUFFER } else { buffer.natural_target() };
        out.bind_buffer(target, id);
        target
    }
}

impl Buffer {
    pub fn natural_target(&self) -> u32 {
        if self.indices { ELEMENT_ARRAY_BUFFER } else { ARRAY_BUFFER }
    }

    /// Emits the storage of the buffer at `target`, and `patches` over it.
    pub fn emit_storage(&self, object: &Object, target: u32, patches: &[Patch], out: &mut Stream) {
        let Some(image) = object.image(0) else { return };
        let (data, at, rest) = match patches {
            [whole, rest @ ..] if whole.rect == image.rect() => (whole.data.id, whole.at, rest),
            _ => (NO_DATA, 0, patches),
        };
        out.buffer_data(target, image.width as i32, self.usage, data, at);
        rest.iter()
            .for_each(|patch| out.buffer_sub_data(target, patch.rect.x as i32, patch.data.id, patch.at, patch.length));
    }
}

/// The store entry that an upload names. Data from the heap has none, and cannot be had again.
pub(super) fn source(data: Blob, fx: &mut Effects) -> Option<Kept> {
    let kept = (data != HEAP).then(|| fx.blobs.claim(data)).flatten();
    match &kept {
        Some(kept) => kept.used.set(fx.now),
        None => fx.read_unkept(),
    }
    kept
}

/// Copies a range of a buffer into a new store entry, or else notes that the call reads what the GPU made.
pub(super) fn gather(content: &Content, range: Rect, fx: &mut Effects) -> Option<Kept> {
    if content.drawn.is_some() {
        fx.read(content);
        return None;
    }
    let copy = fx.blobs.make(range.width, BlobKind::Bytes, fx.now);
    // Nothing before the last patch that covers the range shows through.
    let cover = content.patches.iter().rposition(|patch| patch.rect.covers(&range));
    fx.out.reserve(copy.id, range.width, cover.is_none(), 0);
    for patch in content.patches.iter().skip(cover.unwrap_or(0)) {
        let start = patch.rect.x.max(range.x);
        let end = (patch.rect.x + patch.rect.width).min(range.x + range.width);
        if start < end {
            patch.data.used.set(fx.now);
            fx.out.copy(copy.id, start - range.x, 0, patch.data.id, patch.at + start - patch.rect.x, 0, end - start, 1);
        }
    }
    Some(copy)
}
