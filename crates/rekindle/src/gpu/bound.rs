//! What the context has bound, so that redundant calls are dropped.
//!
//! The keeper restores the context's state, so this stays true across a loss.

use rekindle_core::calls::{Id, Stream};
use rekindle_core::{TEXTURE_TARGETS, gl};

use crate::rect::Rect;
use crate::state::{RenderState, switch};

pub(crate) struct Bound {
    /// Every render state that has been named, and the index of the current one. The first is the open state.
    states: Vec<RenderState>,
    state: usize,
    program: Id,
    array: Id,
    array_buffer: Id,
    framebuffer: Id,
    active_unit: u32,
    textures: Vec<Id>,
    /// What each of those textures is bound as.
    targets: Vec<u32>,
    samplers: Vec<Id>,
    blocks: Vec<Id>,
    viewport: Option<Rect>,
    scissor: Option<Rect>,
    clear_color: [f32; 4],
    clear_depth: f32,
    clear_stencil: u8,
}

#[inline]
fn replace<T: PartialEq>(slot: &mut T, value: T) -> bool {
    std::mem::replace(slot, value) != *slot
}

#[inline]
fn replace_at(slots: &mut Vec<Id>, index: u32, id: Id) -> bool {
    let index = index as usize;
    if slots.len() <= index {
        lengthen(slots, index + 1);
    }
    replace(&mut slots[index], id)
}

#[cold]
fn lengthen(slots: &mut Vec<Id>, length: usize) {
    slots.resize(length, 0);
}

fn change_scissor(calls: &mut Stream, was_on: bool, scissor: Option<Rect>) {
    switch(calls, gl::SCISSOR_TEST, was_on, scissor.is_some());
    if let Some([x, y, width, height]) = scissor.map(Rect::signed) {
        calls.scissor(x, y, width, height);
    }
}

impl Bound {
    const OPEN_STATE: usize = 0;

    pub fn new() -> Bound {
        Bound {
            states: vec![RenderState::OPEN],
            state: Bound::OPEN_STATE,
            program: 0,
            array: 0,
            array_buffer: 0,
            framebuffer: 0,
            active_unit: 0,
            textures: Vec::new(),
            targets: Vec::new(),
            samplers: Vec::new(),
            blocks: Vec::new(),
            viewport: None,
            scissor: None,
            clear_color: [0.0; 4],
            clear_depth: 1.0,
            clear_stencil: 0,
        }
    }

    /// A name for a render state, which is quicker to compare.
    pub fn name_state(&mut self, state: RenderState) -> usize {
        self.states.iter().position(|known| *known == state).unwrap_or_else(|| {
            self.states.push(state);
            self.states.len() - 1
        })
    }

    pub fn state_name(&self) -> usize {
        self.state
    }

    #[inline]
    pub fn state(&mut self, calls: &mut Stream, name: usize) {
        if self.state != name {
            self.states[self.state].change_to(&self.states[name], calls);
            self.state = name;
        }
    }

    /// Before a clear, which heeds the write masks and no other render state.
    pub fn open_masks(&mut self, calls: &mut Stream) {
        if self.states[self.state].masks_writes() {
            self.state(calls, Bound::OPEN_STATE);
        }
    }

    pub fn program(&mut self, calls: &mut Stream, program: Id) {
        if replace(&mut self.program, program) {
            calls.use_program(program);
        }
    }

    pub fn array(&mut self, calls: &mut Stream, array: Id) {
        if replace(&mut self.array, array) {
            calls.bind_vertex_array(array);
        }
    }

    pub fn buffer(&mut self, calls: &mut Stream, target: u32, buffer: Id) {
        if target == gl::ELEMENT_ARRAY_BUFFER {
            // This binding belongs to the vertex array, and cached ones must keep theirs.
            self.array(calls, 0);
        }
        if target != gl::ARRAY_BUFFER || replace(&mut self.array_buffer, buffer) {
            calls.bind_buffer(target, buffer);
        }
    }

    pub fn block(&mut self, calls: &mut Stream, index: u32, buffer: Id) {
        if replace_at(&mut self.blocks, index, buffer) {
            calls.bind_buffer_base(gl::UNIFORM_BUFFER, index, buffer);
        }
    }

    /// Binds for drawing and reading alike.
    pub fn framebuffer(&mut self, calls: &mut Stream, framebuffer: Id) {
        if replace(&mut self.framebuffer, framebuffer) {
            calls.bind_framebuffer(gl::FRAMEBUFFER, framebuffer);
        }
    }

    pub fn texture(&mut self, calls: &mut Stream, unit: u32, target: u32, texture: Id) {
        if replace_at(&mut self.textures, unit, texture) {
            if replace(&mut self.active_unit, unit) {
                calls.active_texture(gl::TEXTURE0 + unit);
            }
            replace_at(&mut self.targets, unit, target);
            calls.bind_texture(target, texture);
        }
    }

    /// Binds a texture for calls that change it.
    pub fn edit(&mut self, calls: &mut Stream, target: u32, texture: Id) {
        self.texture(calls, self.active_unit, target, texture);
    }

    /// The keeper brings back whatever is bound when a call may use it, wanted or not.
    pub fn unbind_textures(&mut self, calls: &mut Stream) {
        for unit in 0..std::mem::take(&mut self.textures).len() as u32 {
            self.active_unit = unit;
            calls.active_texture(gl::TEXTURE0 + unit);
            TEXTURE_TARGETS.into_iter().for_each(|target| calls.bind_texture(target, 0));
        }
    }

    pub fn sampler(&mut self, calls: &mut Stream, unit: u32, sampler: Id) {
        if replace_at(&mut self.samplers, unit, sampler) {
            calls.bind_sampler(unit, sampler);
        }
    }

    pub fn area(&mut self, calls: &mut Stream, viewport: Rect, scissor: Option<Rect>) {
        if replace(&mut self.viewport, Some(viewport)) {
            let [x, y, width, height] = viewport.signed();
            calls.viewport(x, y, width, height);
        }
        if self.scissor != scissor {
            change_scissor(calls, std::mem::replace(&mut self.scissor, scissor).is_some(), scissor);
        }
    }

    /// Fills what is given with one `clear`, which a browser can merge with its own clear of the canvas.
    pub fn clear(&mut self, calls: &mut Stream, color: Option<[f32; 4]>, depth: Option<f32>, stencil: Option<u8>) {
        let changed = color.is_some_and(|color| replace(&mut self.clear_color, color))
            | depth.is_some_and(|depth| replace(&mut self.clear_depth, depth))
            | stencil.is_some_and(|stencil| replace(&mut self.clear_stencil, stencil));
        if changed {
            self.emit_clear_values(calls);
        }
        let mask = color.map_or(0, |_| gl::COLOR_BUFFER_BIT)
            | depth.map_or(0, |_| gl::DEPTH_BUFFER_BIT)
            | stencil.map_or(0, |_| gl::STENCIL_BUFFER_BIT);
        calls.clear(mask);
    }

    #[cold]
    fn emit_clear_values(&self, calls: &mut Stream) {
        let [red, green, blue, alpha] = self.clear_color;
        calls.clear_color(red, green, blue, alpha);
        calls.clear_depth(self.clear_depth);
        calls.clear_stencil(self.clear_stencil.into());
    }

    /// Emits all of it, for a context that is in the render state `from_state` and has anything else bound.
    pub fn emit(&self, calls: &mut Stream, from_state: usize) {
        self.states[from_state].change_to(&self.states[self.state], calls);
        calls.use_program(self.program);
        calls.bind_vertex_array(self.array);
        calls.bind_buffer(gl::ARRAY_BUFFER, self.array_buffer);
        calls.bind_framebuffer(gl::FRAMEBUFFER, self.framebuffer);
        for (unit, (&texture, &target)) in (0..).zip(self.textures.iter().zip(&self.targets)) {
            calls.active_texture(gl::TEXTURE0 + unit);
            calls.bind_texture(target, texture);
        }
        calls.active_texture(gl::TEXTURE0 + self.active_unit);
        (0..).zip(&self.samplers).for_each(|(unit, &sampler)| calls.bind_sampler(unit, sampler));
        (0..).zip(&self.blocks).for_each(|(index, &buffer)| calls.bind_buffer_base(gl::UNIFORM_BUFFER, index, buffer));
        if let Some([x, y, width, height]) = self.viewport.map(Rect::signed) {
            calls.viewport(x, y, width, height);
        }
        change_scissor(calls, self.scissor.is_none(), self.scissor);
        self.emit_clear_values(calls);
    }

    /// Puts back what [`Gpu::aside`](super::Gpu::aside) may change.
    pub fn emit_after_aside(&self, calls: &mut Stream) {
        let unit = self.active_unit as usize;
        let texture = self.textures.get(unit).filter(|_| self.targets.get(unit) == Some(&gl::TEXTURE_2D));
        calls.bind_texture(gl::TEXTURE_2D, texture.copied().unwrap_or(0));
        calls.bind_framebuffer(gl::READ_FRAMEBUFFER, self.framebuffer);
    }

    /// Call before deleting an object: deletion unbinds it, and its id may come to name another.
    pub fn forget(&mut self, calls: &mut Stream, id: Id) {
        if self.program == id {
            self.program(calls, 0);
        }
        // Chromium turns the depth and stencil tests off for a framebuffer that lacks them, and on again only at a bind.
        if self.framebuffer == id {
            self.framebuffer(calls, 0);
        }
        let single = [&mut self.array, &mut self.array_buffer];
        for slot in single.into_iter().chain(&mut self.textures).chain(&mut self.blocks) {
            if *slot == id {
                *slot = 0;
            }
        }
    }
}
