//! Which kept textures are on the GPU: stand-ins while they return after a loss, and eviction over the budget.

use rekindle_core::calls::{Id, Kind};
use rekindle_core::gl;

use super::bound::Bound;
use super::queue::{Keeping, Queue};
use crate::rect::Rect;

pub(crate) const STAND_IN_SIDE: u32 = 32;
const STAND_IN_TEXELS: usize = (STAND_IN_SIDE * STAND_IN_SIDE) as usize;
/// Less than this comes back within a frame or two anyway.
const WORTH_STAND_INS: u64 = 8 << 20;

#[derive(Default)]
struct Tracked {
    /// Zero if this is not a kept texture, or it is a render target.
    bytes: u64,
    last_used: u32,
    evicted: bool,
    thumbnail: Option<Thumbnail>,
}

struct Thumbnail {
    internal: u32,
    texels: Vec<u8>,
    /// The stand-in made from it, or zero.
    texture: Id,
}

#[derive(Default)]
pub(crate) struct Residency {
    /// Indexed by id.
    textures: Vec<Tracked>,
    frame: u32,
    allows_stand_ins: bool,
    /// Whether this frame has shown a stand-in, and whether the last one did.
    stood_in: bool,
    showing: bool,
}

impl Residency {
    /// `stand_in` is the internal format of a texture that may have one.
    pub fn track(&mut self, id: Id, bytes: u64, stand_in: Option<u32>) {
        if self.textures.len() <= id as usize {
            self.textures.resize_with(id as usize + 1, Tracked::default);
        }
        let thumbnail =
            stand_in.map(|internal| Thumbnail { internal, texels: vec![0; STAND_IN_TEXELS * 4], texture: 0 });
        self.textures[id as usize] = Tracked { bytes, last_used: self.frame, evicted: false, thumbnail };
    }

    /// For a texture that is deleted, or becomes a render target.
    pub fn untrack(&mut self, queue: &mut Queue, bound: &mut Bound, id: Id) {
        if let Some(tracked) = self.textures.get_mut(id as usize) {
            std::mem::take(tracked).drop_stand_in(queue, bound);
        }
    }

    pub fn thumbnail(&mut self, id: Id) -> Option<&mut [u8]> {
        Some(&mut self.textures.get_mut(id as usize)?.thumbnail.as_mut()?.texels)
    }

    /// Notes a use, which brings an evicted texture back.
    pub fn touch(&mut self, id: Id) {
        if let Some(tracked) = self.textures.get_mut(id as usize) {
            (tracked.last_used, tracked.evicted) = (self.frame, false);
        }
    }

    /// Notes a use, and gives the texture to bind to `unit` for it.
    #[inline]
    pub fn resolve(&mut self, queue: &mut Queue, bound: &mut Bound, (unit, id): (u32, Id), may_stand_in: bool) -> Id {
        let Some(tracked) = self.textures.get_mut(id as usize) else { return id };
        (tracked.last_used, tracked.evicted) = (self.frame, false);
        if self.allows_stand_ins
            && may_stand_in
            && let Some(thumbnail) = &mut tracked.thumbnail
        {
            queue.submit();
            if queue.keeper.hasten(id) {
                self.stood_in = true;
                return thumbnail.texture(queue, bound, unit);
            }
        }
        id
    }

    /// After a restore. What was evicted stays so, and frames bring back no texture that can do without.
    pub fn restored(&mut self, queue: &mut Queue) {
        for (id, tracked) in (0..).zip(&mut self.textures).filter(|(_, tracked)| tracked.evicted) {
            tracked.evicted = queue.keeper.evict(id);
        }
        let able = self.textures.iter().filter(|tracked| tracked.thumbnail.is_some());
        self.allows_stand_ins = able.map(|tracked| tracked.bytes).sum::<u64>() > WORTH_STAND_INS;
    }

    /// Ends a frame, and says whether it showed a stand-in. The first frame that shows none is the last that may.
    pub fn end_frame(&mut self, queue: &mut Queue, bound: &mut Bound) -> bool {
        self.frame += 1;
        let stood_in = std::mem::take(&mut self.stood_in);
        self.showing = stood_in;
        if !stood_in {
            self.forbid_stand_ins(queue, bound);
        }
        stood_in
    }

    pub fn allows_stand_ins(&self) -> bool {
        self.allows_stand_ins
    }

    pub fn shows_stand_ins(&self) -> bool {
        self.showing
    }

    pub fn forbid_stand_ins(&mut self, queue: &mut Queue, bound: &mut Bound) {
        self.showing = false;
        if std::mem::take(&mut self.allows_stand_ins) {
            self.textures.iter_mut().for_each(|tracked| tracked.drop_stand_in(queue, bound));
        }
    }

    /// Evicts the textures used least recently, but none that this frame used, until `excess` bytes are free.
    pub fn evict(&mut self, queue: &mut Queue, bound: &mut Bound, mut excess: u64) {
        bound.unbind_textures(&mut queue.calls);
        queue.submit();
        let frame = self.frame;
        let may_go = |tracked: &Tracked| tracked.bytes > 0 && !tracked.evicted && tracked.last_used != frame;
        while let Some(oldest) = self.textures.iter().filter(|it| may_go(it)).map(|it| it.last_used).min() {
            for (id, tracked) in self.textures.iter_mut().enumerate() {
                if excess == 0 {
                    return;
                }
                if may_go(tracked) && tracked.last_used == oldest {
                    tracked.evicted = queue.keeper.evict(id as Id);
                    if tracked.evicted {
                        excess = excess.saturating_sub(tracked.bytes);
                    } else {
                        tracked.last_used = frame;
                    }
                }
            }
        }
    }
}

impl Tracked {
    fn drop_stand_in(&mut self, queue: &mut Queue, bound: &mut Bound) {
        if let Some(texture @ 1..) = self.thumbnail.as_mut().map(|thumbnail| std::mem::take(&mut thumbnail.texture)) {
            bound.forget(&mut queue.calls, texture);
            queue.delete(Kind::Texture, texture);
        }
    }
}

impl Thumbnail {
    #[cold]
    fn texture(&mut self, queue: &mut Queue, bound: &mut Bound, unit: u32) -> Id {
        const SIDE: i32 = STAND_IN_SIDE as i32;
        if self.texture == 0 {
            self.texture = queue.create(Kind::Texture, 0, true);
            bound.texture(&mut queue.calls, unit, gl::TEXTURE_2D, self.texture);
            queue.calls.tex_storage_2d(gl::TEXTURE_2D, 1, self.internal, SIDE, SIDE);
            let length = self.texels.len() as u32;
            queue.upload(&self.texels, Keeping::None, &|calls, data, at| {
                let (format, scalar) = (gl::RGBA, gl::UNSIGNED_BYTE);
                calls.tex_sub_image(gl::TEXTURE_2D, 0, 0, 0, 0, SIDE, SIDE, 1, format, scalar, data, at, length);
            });
        }
        self.texture
    }
}

/// Copies into `thumbnail` those of its sample points that lie in `rect`, whose RGBA texels are `data`.
pub(crate) fn sample(thumbnail: &mut [u8], [width, height]: [u32; 2], rect: Rect, data: &[u8]) {
    let inside = |cell: u32, side: u32, start: u32, length: u32| {
        ((2 * cell + 1) * side / (2 * STAND_IN_SIDE)).checked_sub(start).filter(|&at| at < length)
    };
    let (rows, _) = thumbnail.as_chunks_mut::<4>().0.as_chunks_mut::<{ STAND_IN_SIDE as usize }>();
    for (row, texels) in (0..).zip(rows) {
        let Some(y) = inside(row, height, rect.y, rect.height) else { continue };
        for (column, texel) in (0..).zip(texels) {
            if let Some(x) = inside(column, width, rect.x, rect.width) {
                let at = (y * rect.width + x) as usize * 4;
                texel.copy_from_slice(&data[at..at + 4]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_write_changes_only_its_part_of_the_thumbnail() {
        let mut thumbnail = vec![0; STAND_IN_TEXELS * 4];
        sample(&mut thumbnail, [512, 256], Rect::new(256, 0, 256, 128), &vec![7; 256 * 128 * 4]);
        for (cell, texel) in (0..).zip(thumbnail.chunks(4)) {
            let top_right = cell % STAND_IN_SIDE >= 16 && cell / STAND_IN_SIDE < 16;
            assert_eq!(texel, [if top_right { 7 } else { 0 }; 4]);
        }
    }
}
