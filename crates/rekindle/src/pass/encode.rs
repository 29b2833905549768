//! Turns a recorded pass into calls.

use std::ops::Range;

use rekindle_core::calls::Id;
use rekindle_core::gl;

use super::desc::PassDesc;
use super::recording::{Batch, Objects, Recording, Value};
use super::split::Splitter;
use crate::error::{Result, require, within};
use crate::gpu::Gpu;
use crate::gpu::arrays::Instances;
use crate::gpu::objects::ObjectBuffers;
use crate::rect::Rect;
use crate::resources::interface::{Interface, UniformSlot};
use crate::resources::pipeline::Program;
use crate::resources::target::Attachments;

const NO_STATE: u32 = u32::MAX;

pub(super) struct Encoder<'a> {
    pub gpu: &'a mut Gpu,
    pub target: Option<&'a Attachments>,
    pub max_vertices: u32,
}

/// What the pass's last draw has left, which is quicker to compare with than the context's state.
struct Applied {
    state: u32,
    area: u32,
    array: Option<(u32, Instances)>,
    /// The size of that array's indices, or zero.
    index_bytes: u32,
}

impl Encoder<'_> {
    pub fn encode(&mut self, desc: &PassDesc, size: [u32; 2], recording: &mut Recording) -> Result {
        let canvas = (self.gpu.profile.depth, self.gpu.profile.stencil);
        let (has_depth, has_stencil) = self.target.map_or(canvas, |target| (target.has_depth, target.has_stencil));
        for Program { state, object, applied, .. } in recording.programs.iter().map(|program| &**program) {
            applied.set(NO_STATE);
            require(has_depth || state.depth.is_none(), &object.label, "a depth buffer: see Config and TargetDesc")?;
            require(
                has_stencil || state.stencil.is_none(),
                &object.label,
                "a stencil buffer: see Config and TargetDesc",
            )?;
        }
        within("the draw's vertices over all instances", recording.most_vertices, 0, u32::MAX)?;
        let (buffer, base) = self.upload_objects(recording)?;

        let Gpu { queue, bound, .. } = self.gpu;
        bound.framebuffer(&mut queue.calls, self.target.map_or(0, |target| target.framebuffer.id));
        self.clear(size, desc.color, desc.depth.filter(|_| has_depth), desc.stencil.filter(|_| has_stencil));
        let mut applied = Applied { state: NO_STATE, area: u32::MAX, array: None, index_bytes: 0 };
        for batch in &recording.batches {
            let state = recording.state(batch.state);
            let program = recording.program(state);
            if applied.state != batch.state {
                // What it has in common with the last state of its program is in place, if no other has changed it.
                let last_use = program.applied.replace(batch.state);
                let before = if last_use == NO_STATE { &[] } else { recording.state(last_use).values };
                let follows_itself = std::mem::replace(&mut applied.state, batch.state) == last_use;
                self.bind(program, state.values, if follows_itself { before } else { &[] });
                self.set_uniforms(recording, &program.interface, state.values, before);
                if std::mem::replace(&mut applied.area, state.area) != state.area {
                    let (viewport, scissor) = recording.areas[state.area as usize];
                    self.gpu.bound.area(&mut self.gpu.queue.calls, viewport, scissor);
                }
            }
            let in_buffer = |at| Instances { objects: buffer, offset: base + at, ..Default::default() };
            let start = match batch.objects {
                Objects::None => Instances::default(),
                Objects::Copied(at) => in_buffer(at),
                Objects::Borrowed(at) => in_buffer(recording.objects.len() as u32 + at),
                Objects::Listed(index) => recording.lists[index as usize],
            };
            self.draw(program, batch, (state.array, start), &mut applied);
        }
        if let Some(target) = self.target {
            self.gpu.bound.area(&mut self.gpu.queue.calls, Rect::of(size), None);
            target.finish(self.gpu);
        }
        Ok(())
    }

    /// Uploads every batch's objects to one buffer, and gives it and the offset that [`Objects::Copied`] counts from.
    fn upload_objects(&mut self, recording: &mut Recording) -> Result<(Id, u32)> {
        let total = recording.object_bytes_with(0)?;
        if total == 0 {
            return Ok((0, 0));
        }
        if !self.gpu.objects.has_room(total) {
            self.gpu.rejoin();
        }
        let Gpu { queue, bound, objects: buffers, .. } = self.gpu;
        if self.target.is_some_and(|target| target.lasting) {
            return Ok((buffers.journal(queue, bound, recording.objects.bytes()), 0));
        }
        let (buffer, base) = buffers.reserve(queue, bound, total);
        let mut end = base + recording.objects.len() as u32;
        for bytes in &recording.slices {
            ObjectBuffers::write(queue, end, bytes);
            recording.borrows = true;
            end += bytes.len() as u32;
        }
        buffers.update(queue, base, &mut recording.objects);
        Ok((buffer, base))
    }

    fn clear(&mut self, size: [u32; 2], color: Option<[f32; 4]>, depth: Option<f32>, stencil: Option<u8>) {
        if color.is_none() && depth.is_none() && stencil.is_none() {
            return;
        }
        let (bound, calls) = (&mut self.gpu.bound, &mut self.gpu.queue.calls);
        bound.area(calls, Rect::of(size), None);
        bound.open_masks(calls);
        match self.target {
            Some(target) => target.clear(calls, color, depth, stencil),
            None => bound.clear(calls, color, depth, stencil),
        }
    }

    /// Binds a program, with its render state, textures and blocks.
    #[inline(always)]
    fn bind(&mut self, program: &Program, values: &[Value], before: &[Value]) {
        let (Gpu { queue, bound, residency, .. }, interface) = (&mut *self.gpu, &program.interface);
        bound.program(&mut queue.calls, program.object.id);
        bound.state(&mut queue.calls, program.state_name);
        for (unit, &value @ [texture, sampler]) in values[..interface.textures.len()].iter().enumerate() {
            if before.get(unit) != Some(&value) {
                let (target, unit) = (interface.textures[unit].needs.target.into(), unit as u32);
                let may_stand_in = self.target.is_none() && program.takes_stand_ins;
                let texture = residency.resolve(queue, bound, (unit, texture), may_stand_in);
                bound.texture(&mut queue.calls, unit, target, texture);
                bound.sampler(&mut queue.calls, unit, sampler);
            }
        }
        for index in 0..interface.blocks.len() {
            bound.block(&mut queue.calls, index as u32, values[interface.textures.len() + index][0]);
        }
    }

    #[inline(always)]
    fn set_uniforms(&mut self, recording: &Recording, interface: &Interface, values: &[Value], before: &[Value]) {
        let queue = &mut self.gpu.queue;
        let is_stale = before.is_empty() && !queue.bypass.trusts(interface.values_mark.replace(queue.bypass.mark()));
        let all_held = &mut interface.values.borrow_mut()[..];
        for (index, slot) in (values.len() - interface.uniforms.len()..).zip(&interface.uniforms) {
            if before.get(index) == Some(&values[index]) {
                continue;
            }
            let UniformSlot { at, words, .. } = slot.needs;
            let held = &mut all_held[at as usize..][..words as usize];
            let given = recording.uniform(values[index]);
            // The commonest sizes are compiled apart, with no loop.
            match (held.len(), given.len()) {
                (4, 4) => slot.needs.set(&mut queue.calls, &mut held[..4], &given[..4], is_stale),
                (16, 16) => slot.needs.set(&mut queue.calls, &mut held[..16], &given[..16], is_stale),
                _ => slot.needs.set(&mut queue.calls, held, given, is_stale),
            }
        }
    }

    #[inline(always)]
    fn draw(&mut self, program: &Program, batch: &Batch, array: (u32, Instances), applied: &mut Applied) {
        self.gpu.queue.counts.instances += u64::from(batch.instances);
        if batch.vertices() <= self.max_vertices.into() {
            let (vertices, instances) = batch.ranges();
            self.draw_piece(program, vertices, instances, array, applied);
        } else {
            self.draw_in_pieces(program, batch, array, applied);
        }
    }

    #[cold]
    fn draw_in_pieces(&mut self, program: &Program, batch: &Batch, array: (u32, Instances), applied: &mut Applied) {
        let (vertices, instances) = batch.ranges();
        let Program { topology, counts_instances, .. } = *program;
        let indexed = self.bind_array(array, instances.start, applied) != 0;
        let splitter = Splitter { topology, indexed, counts_instances, max_vertices: self.max_vertices };
        splitter.split(vertices, instances, &mut |vertices, instances| {
            self.draw_piece(program, vertices, instances, array, applied);
            // The watchdog times what is submitted together.
            self.gpu.queue.calls.flush();
        });
    }

    /// Gives the size of an index, or zero.
    #[inline(always)]
    fn bind_array(&mut self, (array, start): (u32, Instances), first: u32, applied: &mut Applied) -> u32 {
        let start = Instances { first, ..start };
        if applied.array != Some((array, start)) {
            (applied.array, applied.index_bytes) = (Some((array, start)), self.gpu.bind_array(array, start));
        }
        applied.index_bytes
    }

    #[inline(always)]
    fn draw_piece(
        &mut self,
        program: &Program,
        vertices: Range<u32>,
        instances: Range<u32>,
        array: (u32, Instances),
        applied: &mut Applied,
    ) {
        let index_bytes = self.bind_array(array, instances.start, applied);
        let queue = &mut self.gpu.queue;
        let (mode, count, instances) = (program.topology as u32, vertices.len() as i32, instances.len() as i32);
        let (index_type, offset) = (gl::UNSIGNED_BYTE + (index_bytes & !1), (vertices.start * index_bytes) as i32);
        match (index_bytes, instances) {
            (0, 1) => queue.calls.draw_arrays(mode, vertices.start as i32, count),
            (0, _) => queue.calls.draw_arrays_instanced(mode, vertices.start as i32, count, instances),
            (_, 1) => queue.calls.draw_elements(mode, count, index_type, offset),
            (_, _) => queue.calls.draw_elements_instanced(mode, count, index_type, offset, instances),
        }
        queue.counts.draws += 1;
    }
}
