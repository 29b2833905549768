//! Which objects the context has bound.

use super::objects::reserved::*;
use crate::Profile;
use crate::calls::{Id, Stream};
use crate::gl::*;

/// Where textures are bound. WebGL 1 has the first two.
pub const TEXTURE_TARGETS: [u32; 4] = [TEXTURE_2D, TEXTURE_CUBE_MAP, TEXTURE_3D, TEXTURE_2D_ARRAY];

/// WebGL 1 has the first. The index buffer is the vertex array's.
pub(crate) const BUFFER_TARGETS: [u32; 7] = [
    ARRAY_BUFFER,
    COPY_READ_BUFFER,
    COPY_WRITE_BUFFER,
    PIXEL_PACK_BUFFER,
    PIXEL_UNPACK_BUFFER,
    TRANSFORM_FEEDBACK_BUFFER,
    UNIFORM_BUFFER,
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unit {
    pub textures: [Id; 4],
    pub sampler: Id,
}

/// An indexed buffer binding. A size of zero is the whole buffer, however it is resized.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Range {
    pub buffer: Id,
    pub offset: u32,
    pub size: u32,
}

impl Range {
    pub fn emit_all(ranges: &[Range], target: u32, out: &mut Stream) {
        for (index, range) in (0..).zip(ranges).filter(|(_, range)| range.buffer != 0) {
            match range.size {
                0 => out.bind_buffer_base(target, index, range.buffer),
                size => out.bind_buffer_range(target, index, range.buffer, range.offset as i32, size as i32),
            }
        }
    }
}

/// The slot at `index`, making room for it. Tables stay as short as the app's use of them.
pub(crate) fn grow<T: Default>(slots: &mut Vec<T>, index: u32) -> Option<&mut T> {
    if slots.len() <= index as usize {
        slots.resize_with(index as usize + 1, T::default);
    }
    slots.get_mut(index as usize)
}

#[derive(Clone, Debug)]
pub(crate) struct Bindings {
    webgl2: bool,
    pub active_unit: u32,
    pub units: Vec<Unit>,
    pub buffers: [Id; 7],
    pub uniform_blocks: Vec<Range>,
    pub draw_framebuffer: Id,
    pub read_framebuffer: Id,
    pub renderbuffer: Id,
    pub vertex_array: Id,
    pub feedback: Id,
    pub program: Id,
    /// The queries that are running, with their targets.
    pub queries: Vec<(u32, Id)>,
}

impl Bindings {
    pub fn new(profile: &Profile) -> Bindings {
        Bindings {
            webgl2: profile.webgl2,
            active_unit: 0,
            units: Vec::new(),
            buffers: [0; 7],
            uniform_blocks: Vec::new(),
            draw_framebuffer: DEFAULT_FRAMEBUFFER,
            read_framebuffer: DEFAULT_FRAMEBUFFER,
            renderbuffer: 0,
            vertex_array: DEFAULT_VERTEX_ARRAY,
            feedback: DEFAULT_FEEDBACK,
            program: 0,
            queries: Vec::new(),
        }
    }

    fn texture_targets(&self) -> &'static [u32] {
        if self.webgl2 { &TEXTURE_TARGETS } else { &TEXTURE_TARGETS[..2] }
    }

    fn buffer_targets(&self) -> &'static [u32] {
        if self.webgl2 { &BUFFER_TARGETS } else { &BUFFER_TARGETS[..1] }
    }

    pub fn texture_slot(&self, target: u32) -> Option<usize> {
        self.texture_targets().iter().position(|&known| known == target)
    }

    pub fn buffer_slot(&self, target: u32) -> Option<usize> {
        self.buffer_targets().iter().position(|&known| known == target)
    }

    pub fn unit(&self, index: u32) -> Unit {
        self.units.get(index as usize).copied().unwrap_or_default()
    }

    /// The framebuffer that calls with this `target` work on.
    pub fn framebuffer(&self, target: u32) -> Option<Id> {
        match target {
            FRAMEBUFFER => Some(self.draw_framebuffer),
            DRAW_FRAMEBUFFER if self.webgl2 => Some(self.draw_framebuffer),
            READ_FRAMEBUFFER if self.webgl2 => Some(self.read_framebuffer),
            _ => None,
        }
    }

    pub fn each(&self, visit: &mut dyn FnMut(Id)) {
        for unit in &self.units {
            unit.textures.into_iter().for_each(&mut *visit);
            visit(unit.sampler);
        }
        self.buffers.into_iter().for_each(&mut *visit);
        self.uniform_blocks.iter().for_each(|range| visit(range.buffer));
        self.queries.iter().for_each(|&(_, query)| visit(query));
        [
            self.draw_framebuffer,
            self.read_framebuffer,
            self.renderbuffer,
            self.vertex_array,
            self.feedback,
            self.program,
        ]
        .into_iter()
        .for_each(visit);
    }

    /// What deleting an object does to the context's bindings. The current program stays current.
    pub fn unbind(&mut self, id: Id) {
        let reset = |slot: &mut Id, default: Id| {
            if *slot == id {
                *slot = default;
            }
        };
        for unit in &mut self.units {
            unit.textures.iter_mut().for_each(|slot| reset(slot, 0));
            reset(&mut unit.sampler, 0);
        }
        self.buffers.iter_mut().for_each(|slot| reset(slot, 0));
        self.uniform_blocks.iter_mut().for_each(|range| reset(&mut range.buffer, 0));
        self.queries.retain(|&(_, query)| query != id);
        reset(&mut self.draw_framebuffer, DEFAULT_FRAMEBUFFER);
        reset(&mut self.read_framebuffer, DEFAULT_FRAMEBUFFER);
        reset(&mut self.renderbuffer, 0);
        reset(&mut self.vertex_array, DEFAULT_VERTEX_ARRAY);
        reset(&mut self.feedback, DEFAULT_FEEDBACK);
    }

    pub fn emit_unit(&self, index: u32, out: &mut Stream) {
        let unit = self.unit(index);
        out.active_texture(TEXTURE0 + index);
        // After an unbinding, Chromium overlooks the unit's 3D and array textures when they are deleted.
        for is_bound in [false, true] {
            let slots = self.texture_targets().iter().zip(unit.textures);
            slots.filter(|(_, id)| (*id != 0) == is_bound).for_each(|(&target, id)| out.bind_texture(target, id));
        }
        if self.webgl2 {
            out.bind_sampler(index, unit.sampler);
        }
    }

    /// Puts back what rekindle's own uploads disturb. They work on unit 0.
    pub fn emit_for_uploads(&self, out: &mut Stream) {
        self.emit_unit(0, out);
        out.active_texture(TEXTURE0 + self.active_unit);
        self.buffer_targets().iter().zip(self.buffers).for_each(|(&target, buffer)| out.bind_buffer(target, buffer));
    }

    pub fn emit_framebuffers(&self, out: &mut Stream) {
        out.bind_framebuffer(FRAMEBUFFER, self.draw_framebuffer);
        if self.read_framebuffer != self.draw_framebuffer {
            out.bind_framebuffer(READ_FRAMEBUFFER, self.read_framebuffer);
        }
        out.bind_renderbuffer(RENDERBUFFER, self.renderbuffer);
    }
}
