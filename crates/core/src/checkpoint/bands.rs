//! The pixel buffers of a round, and the fetching of them. Each fetch waits for the GPU process, whatever its size.

use crate::blobs::BlobKind;
use crate::calls::{Blob, Id, Kind, NO_DATA, Stream};
use crate::content::Effects;
use crate::gl::*;
use crate::model::Model;

/// Browsers hand over a pixel buffer without a stall only once and only whole, so each slice has its own.
pub(super) const BAND_BYTES: u32 = 1 << 20;
/// The first write to this much fresh memory takes about as long as fetching a band into used memory.
const WARMED_BYTES: u32 = 256 << 10;
/// That of the widest texel.
const ALIGNMENT: u32 = 16;

/// How much of a round one step may do.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    /// Between an app's frames: one band, or the warming of some fresh memory for it.
    Gentle,
    Steady,
    Hurried,
}

/// Some bytes of a store entry.
pub(super) struct Part {
    into: Blob,
    at: u32,
    length: u32,
    /// Where they are in their band.
    offset: u32,
    /// Where the reply to the entry's `Reserve` will be.
    reserve: Option<usize>,
    /// How many of them, from the first, are in memory that has never been written.
    fresh: u32,
}

impl Part {
    pub fn new(into: Blob, at: u32, length: u32, reserve: usize) -> Part {
        Part { into, at, length, offset: 0, reserve: Some(reserve), fresh: 0 }
    }
}

/// A pixel buffer with one large part, or with several that are too small to need warming.
struct Band {
    buffer: Id,
    length: u32,
    /// Where its `BufferData` has the size.
    size_word: usize,
    parts: Vec<Part>,
}

#[derive(Default)]
pub(super) struct Bands {
    bands: Vec<Band>,
    fetched: usize,
}

impl Bands {
    /// Leaves a pixel buffer bound that has room for `part`, and gives the offset of that room.
    /// All parts must be added before `out` runs.
    pub fn add(&mut self, part: Part, out: &mut Stream, new_id: &mut dyn FnMut() -> Id) -> u32 {
        if let Some(band) = self.bands.last_mut()
            && let offset = band.length.next_multiple_of(ALIGNMENT)
            && offset.saturating_add(part.length) <= WARMED_BYTES
        {
            band.length = offset + part.length;
            out.words_mut().get_mut(band.size_word).into_iter().for_each(|size| *size = band.length);
            band.parts.push(Part { offset, ..part });
            return offset;
        }
        let (buffer, length) = (new_id(), part.length);
        out.create(Kind::Buffer, buffer, 0);
        out.bind_buffer(PIXEL_PACK_BUFFER, buffer);
        let size_word = out.words().len() + 2;
        out.buffer_data(PIXEL_PACK_BUFFER, length as i32, STREAM_READ, NO_DATA, 0);
        self.bands.push(Band { buffer, length, size_word, parts: vec![part] });
        0
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.bands.iter().map(|band| band.buffer)
    }

    /// Takes the replies that are awaited, each through `reply`.
    pub fn hear(&mut self, reply: impl Fn(&mut Option<usize>) -> bool) {
        for part in self.bands.iter_mut().filter_map(|band| band.parts.first_mut()) {
            if reply(&mut part.reserve) {
                part.fresh = part.length;
            }
        }
    }

    /// Emits the next step, and says whether there was one.
    pub fn fetch(&mut self, pace: Pace, model: &Model, fx: &mut Effects) -> bool {
        let Some(next) = self.bands.get_mut(self.fetched).and_then(|band| band.parts.first_mut()) else { return false };
        let mut room = match pace {
            Pace::Gentle if next.fresh > WARMED_BYTES / 2 => {
                let length = next.fresh.min(WARMED_BYTES);
                next.fresh -= length;
                fx.out.zero(next.into, next.at + next.fresh, length);
                return true;
            }
            Pace::Gentle => 1,
            Pace::Steady => BAND_BYTES * 3 / 4,
            Pace::Hurried => BAND_BYTES * 6,
        };
        while let Some(band) = self.bands.get(self.fetched).filter(|_| room > 0) {
            band.fetch(fx);
            room = room.saturating_sub(band.length);
            self.fetched += 1;
        }
        fx.out.bind_buffer(COPY_READ_BUFFER, model.bound_buffer(COPY_READ_BUFFER).unwrap_or(0));
        true
    }
}

impl Band {
    fn fetch(&self, fx: &mut Effects) {
        fx.out.bind_buffer(COPY_READ_BUFFER, self.buffer);
        if let [part] = &self.parts[..] {
            fx.out.get_buffer_sub_data(COPY_READ_BUFFER, 0, part.into, part.at, part.length);
        } else {
            let whole = fx.blobs.make(self.length, BlobKind::Bytes, fx.now);
            fx.out.reserve(whole.id, self.length, false, 0);
            fx.out.get_buffer_sub_data(COPY_READ_BUFFER, 0, whole.id, 0, self.length);
            for part in &self.parts {
                fx.out.copy(part.into, part.at, 0, whole.id, part.offset, 0, part.length, 1);
            }
        }
        fx.out.delete(Kind::Buffer, self.buffer);
    }
}
