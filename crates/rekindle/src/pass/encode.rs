//! Turns a recorded pass into calls.

use std::ops::Range;

use rekindle_core::calls::{Id, Shape};
use rekindle_core::gl;

use super::bindings::overwrite;
use super::desc::PassDesc;
use super::recording::{Batch, Objects, Recording};
use super::split::Splitter;
use crate::error::{Result, require, within};
use crate::gpu::arrays::{Geometry, Instances};
use crate::gpu::objects::ObjectBuffers;
use crate::gpu::{Gpu, MAX_BYTES};
use crate::rect::Rect;
use crate::resources::pipeline::Program;
use crate::resources::target::Attachments;

pub(super) struct Encoder<'a> {
    pub gpu: &'a mut Gpu,
    pub target: Option<&'a Attachments>,
    pub max_vertices: u32,
}

/// What the pass's last draw has left, which is quicker to compare with than the context's state.
#[derive(Default)]
struct Applied<'a> {
    state: [u32; 2],
    area: Option<u32>,
    layout: u32,
    /// The vertex buffers, the index buffer and the size of an index.
    geometry: &'a [u32],
    /// Nothing, if the vertex array for that layout and geometry is yet to be bound.
    instances: Option<Instances>,
}

impl Encoder<'_> {
    pub fn encode(&mut self, desc: &PassDesc, size: [u32; 2], recording: &mut Recording) -> Result {
        let canvas = (self.gpu.profile.depth, self.gpu.profile.stencil);
        let (has_depth, has_stencil) = self.target.map_or(canvas, |target| (target.has_depth, target.has_stencil));
        for Program { state, object, .. } in recording.programs.iter().map(|program| &**program) {
            require(has_depth || state.depth.is_none(), &object.label, "a depth buffer: see Config and TargetDesc")?;
            require(
                has_stencil || state.stencil.is_none(),
                &object.label,
                "a stencil buffer: see Config and TargetDesc",
            )?;
        }
        for batch in &recording.batches {
            within("the draw's vertices over all instances", batch.vertices(), 0, u32::MAX)?;
        }
        let (buffer, base) = self.upload_objects(recording)?;

        let Gpu { queue, bound, .. } = self.gpu;
        bound.framebuffer(&mut queue.calls, self.target.map_or(0, |target| target.framebuffer.id));
        self.clear(size, desc.color, desc.depth.filter(|_| has_depth), desc.stencil.filter(|_| has_stencil));
        let mut applied = Applied::default();
        for batch in &recording.batches {
            let program = recording.program(batch);
            if applied.state != batch.state {
                applied.state = batch.state;
                self.apply(recording, program, &mut applied);
            }
            let instances = match batch.objects {
                Objects::Copied(at) => Instances { objects: buffer, offset: base + at, ..Default::default() },
                Objects::Listed(instances) => instances,
                _ => Instances::default(),
            };
            self.draw(program, batch, instances, &mut applied);
        }
        if let Some(target) = self.target {
            self.gpu.bound.area(&mut self.gpu.queue.calls, Rect::of(size), None);
            target.finish(self.gpu);
        }
        Ok(())
    }

    /// Uploads every batch's objects to one buffer, and gives it and the offset that [`Objects::Copied`] counts from.
    fn upload_objects(&mut self, recording: &mut Recording) -> Result<(Id, u32)> {
        let borrowed =
            |batch: &Batch| if let Objects::Borrowed(bytes) = batch.objects { bytes.len() as u64 } else { 0 };
        let total = recording.batches.iter().map(borrowed).sum::<u64>() + recording.objects.len() as u64;
        within("the pass's bytes of per-object data", total, 0, MAX_BYTES)?;
        if total == 0 {
            return Ok((0, 0));
        }
        if !self.gpu.objects.has_room(total as u32) {
            self.gpu.rejoin();
        }
        let Gpu { queue, bound, objects: buffers, .. } = self.gpu;
        let lasting = self.target.is_some_and(|target| target.lasting);
        let (buffer, base) = if lasting { (0, 0) } else { buffers.reserve(queue, bound, total as u32) };
        let mut end = recording.objects.len() as u32;
        for batch in &mut recording.batches {
            if let Objects::Borrowed(bytes) = batch.objects {
                if lasting {
                    recording.objects.extend(bytes);
                } else {
                    ObjectBuffers::write(queue, base + end, bytes);
                    recording.borrows = true;
                }
                batch.objects = Objects::Copied(end);
                end += bytes.len() as u32;
            }
        }
        if lasting {
            return Ok((buffers.journal(queue, bound, recording.objects.bytes()), 0));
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

    /// Brings the context to a batch's state, but for its vertex array.
    fn apply<'a>(&mut self, recording: &'a Recording, program: &Program, applied: &mut Applied<'a>) {
        let Gpu { queue, bound, residency, .. } = self.gpu;
        let (interface, mut words) = (&program.interface, &recording.state(applied.state)[1..]);
        let mut take = |count: usize| words.split_off(..count).unwrap_or_default();
        bound.program(&mut queue.calls, program.object.id);
        bound.state(&mut queue.calls, program.state_name);

        let may_stand_in = self.target.is_none() && program.takes_stand_ins;
        for (unit, slot) in (0..).zip(&interface.textures) {
            let &[texture, sampler] = take(2) else { continue };
            let texture = residency.resolve(queue, bound, (unit, texture), may_stand_in);
            bound.texture(&mut queue.calls, unit, slot.needs.target, texture);
            bound.sampler(&mut queue.calls, unit, sampler);
        }
        let geometry = take(program.buffers + 2);
        if applied.layout != program.layout || !applied.geometry.iter().eq(geometry) {
            (applied.layout, applied.geometry, applied.instances) = (program.layout, geometry, None);
        }
        for (index, &buffer) in (0..).zip(take(interface.blocks.len())) {
            bound.block(&mut queue.calls, index, buffer);
        }
        let area = take(1)[0];
        if applied.area.replace(area) != Some(area) {
            let (viewport, scissor) = recording.areas[area as usize];
            bound.area(&mut queue.calls, viewport, scissor);
        }

        let is_stale = !queue.bypass.trusts(interface.values_mark.replace(queue.bypass.mark()));
        let mut held = &mut interface.values.borrow_mut()[..];
        for slot in interface.uniforms.iter().map(|slot| &slot.needs) {
            let values = take(slot.words as usize);
            if overwrite(held.split_off_mut(..values.len()).unwrap_or_default(), values) || is_stale {
                let scalar = if slot.shape.scalar() == Shape::BOOL { Shape::INT } else { slot.shape.scalar() };
                queue.calls.uniform(slot.location, Shape::new(scalar, slot.shape.columns(), slot.shape.rows()), values);
            }
        }
    }

    fn draw(&mut self, program: &Program, batch: &Batch, start: Instances, applied: &mut Applied) {
        self.gpu.queue.counts.instances += u64::from(batch.instances);
        let vertices = batch.first..batch.first + batch.count;
        let instances = batch.first_instance..batch.first_instance + batch.instances;
        if batch.vertices() <= self.max_vertices.into() {
            return self.draw_piece(program, vertices, instances, start, applied);
        }
        let Program { topology, counts_instances, .. } = *program;
        let indexed = applied.geometry.last() != Some(&0);
        let splitter = Splitter { topology, indexed, counts_instances, max_vertices: self.max_vertices };
        splitter.split(vertices, instances, &mut |vertices, instances| {
            self.draw_piece(program, vertices, instances, start, applied);
            // The watchdog times what is submitted together.
            self.gpu.queue.calls.flush();
        });
    }

    fn draw_piece(
        &mut self,
        program: &Program,
        vertices: Range<u32>,
        instances: Range<u32>,
        start: Instances,
        applied: &mut Applied,
    ) {
        let &[ref buffers @ .., indices, index_bytes] = applied.geometry else { return };
        let start = Instances { first: instances.start, ..start };
        if applied.instances != Some(start) {
            applied.instances = Some(start);
            self.gpu.bind_array((program.layout, Geometry::new(buffers, indices)), start);
        }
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
