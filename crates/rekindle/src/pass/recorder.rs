//! Records draws, and merges neighbours that differ only in per-object data.

use std::ops::Range;
use std::rc::Rc;

use bytemuck::Pod;
use rekindle_core::calls::Id;

use super::bindings::{Bindings, UniformValue, Value};
use super::recording::{Batch, Objects, Recording};
use super::sort::sort;
use crate::device::Device;
use crate::error::{Error, Result, mismatch, require, same_length, within};
use crate::gpu::arrays::MAX_BUFFERS;
use crate::gpu::queue::WORTH_A_CROSSING;
use crate::rect::Rect;
use crate::resources::buffer::{Buffer, Usage};
use crate::resources::interface::key_of;
use crate::resources::pipeline::{Pipeline, Program};
use crate::resources::target::Attachments;
use crate::resources::texture::Texture;
use crate::sampler::Sampler;

/// A size that no object has.
const CLOSED: [u32; 3] = [u32::MAX; 3];

#[derive(Clone, Copy, Default, PartialEq)]
struct BoundBuffer {
    id: Id,
    bytes: u32,
    element: u32,
}

/// The draws into one target. See [`Device::pass`].
///
/// What is set stays set until the pass ends, whatever the pipeline. Names are the shader's; those that it lacks are
/// ignored. The first mistake is what [`Device::pass`] returns, and then the pass draws nothing.
pub struct Pass<'a> {
    device: Device,
    target: Option<Rc<Attachments>>,
    size: [u32; 2],
    pub(super) recording: Recording<'a>,
    pub(super) bindings: Bindings,
    program: Option<Rc<Program>>,
    buffers: [BoundBuffer; MAX_BUFFERS],
    buffer_count: usize,
    indices: BoundBuffer,
    /// The vertex range and object size that would join the last batch as it is, or [`CLOSED`].
    open: [u32; 3],
    /// The words of the last state, if nothing has been set since.
    state: Option<[u32; 2]>,
    /// How many vertices or indices, and how many instances, the buffers of that state hold.
    limits: [u32; 2],
    /// Set by [`Pass::sort`], so that apps which never call it carry no sort routine.
    reorder: Option<fn(&mut Recording)>,
    error: Option<Error>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(
        device: &Device,
        target: Option<Rc<Attachments>>,
        size: [u32; 2],
        (mut recording, bindings): (Recording<'a>, Bindings),
    ) -> Self {
        recording.areas.push((Rect::of(size), None));
        Pass {
            device: device.clone(),
            target,
            size,
            recording,
            bindings,
            program: None,
            buffers: Default::default(),
            buffer_count: 0,
            indices: BoundBuffer::default(),
            open: CLOSED,
            state: None,
            limits: [0; 2],
            reorder: None,
            error: None,
        }
    }

    /// The width and height of what it draws into.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether it draws to the canvas, where clip space has the top at `y = 1`. A texture's first row is at `y = -1`.
    pub fn is_on_canvas(&self) -> bool {
        self.target.is_none()
    }

    /// Lets the pass reorder its draws by program, texture and buffer, so that more of them merge. For draws whose
    /// order does not matter, such as opaque ones with a depth test.
    pub fn sort(&mut self) -> &mut Self {
        self.reorder = Some(sort);
        self
    }

    /// Sets the pipeline.
    #[inline]
    pub fn pipeline(&mut self, pipeline: &Pipeline) -> &mut Self {
        if !self.program.as_ref().is_some_and(|program| Rc::ptr_eq(program, &pipeline.0)) {
            self.program = Some(pipeline.0.clone());
            self.update(pipeline.0.object.prepare(&self.device).map(|()| true));
        }
        self
    }

    /// Sets a buffer for each of the pipeline's layouts. With `indices`, the ranges of draws count indices.
    pub fn geometry(&mut self, buffers: &[&Buffer], indices: Option<&Buffer>) -> &mut Self {
        let changed = self.set_geometry(buffers, indices);
        self.update(changed)
    }

    /// Binds a texture to a sampler uniform, or to one element of an array of them: `"maps[1]"`.
    #[inline]
    pub fn texture(&mut self, name: &str, texture: &Texture) -> &mut Self {
        self.texture_with(name, texture, texture.info.sampler)
    }

    /// Binds a texture to be sampled in another way than its own.
    #[inline]
    pub fn texture_with(&mut self, name: &str, texture: &Texture, sampler: Sampler) -> &mut Self {
        let changed = self.set_texture(key_of(name), texture, sampler);
        self.update(changed)
    }

    /// Sets a uniform. Draws with different uniforms cannot merge, so put what varies by object in the object.
    #[inline]
    pub fn uniform<T: UniformValue>(&mut self, name: &str, value: T) -> &mut Self {
        let changed = self.bindings.set_uniform(key_of(name), T::SCALAR, bytemuck::cast_slice(&[value]));
        self.update(Ok(changed))
    }

    /// Binds a buffer to a uniform block.
    pub fn block(&mut self, name: &str, buffer: &Buffer) -> &mut Self {
        let bound = self.bound(buffer, Usage::Uniform, "Usage::Uniform");
        let changed =
            bound.map(|BoundBuffer { id, bytes, .. }| self.bindings.set(key_of(name), Value::Block { id, bytes }));
        self.update(changed)
    }

    /// Maps clip space to a part of the target.
    pub fn viewport(&mut self, viewport: Rect) -> &mut Self {
        let changed = self.as_webgl(viewport).map(|viewport| self.change_area(|area| area.0 = viewport));
        self.update(changed)
    }

    /// Keeps draws inside a part of the target, or with `None` lets them out again.
    pub fn scissor(&mut self, scissor: Option<Rect>) -> &mut Self {
        let scissor = scissor.map(|scissor| self.as_webgl(scissor)).transpose();
        let changed = scissor.map(|scissor| self.change_area(|area| area.1 = scissor));
        self.update(changed)
    }

    /// Draws a range of vertices, or of indices.
    pub fn draw(&mut self, range: Range<u32>) {
        self.draw_instances(range, 0..1);
    }

    /// Draws a range once for each of these elements of the instance buffers. `gl_InstanceID` counts from zero.
    pub fn draw_instances(&mut self, range: Range<u32>, instances: Range<u32>) {
        self.add(range, instances, 0, Objects::None);
    }

    /// Draws a range with the pipeline's per-object attributes taken from `object`.
    ///
    /// Neighbouring calls that differ in nothing else become one instanced draw.
    #[inline(always)]
    pub fn draw_object<T: Pod>(&mut self, range: Range<u32>, object: &T) {
        if self.join(range, size_of::<T>()) {
            let objects = &mut self.recording.objects;
            objects.reserve(size_of::<T>());
            // SAFETY: the room was just reserved, and a `Pod` has no padding. `extend_from_slice` would call
            // `memcpy` in a build that is optimised for size, which costs more than all the rest of this method.
            unsafe {
                objects.as_mut_ptr().add(objects.len()).cast::<T>().write_unaligned(*object);
                objects.set_len(objects.len() + size_of::<T>());
            }
        }
    }

    /// Draws a range once for each object. A large slice is uploaded from where it is, with no copy.
    pub fn draw_objects<T: Pod>(&mut self, range: Range<u32>, objects: &'a [T]) {
        let (bytes, size): (&[u8], _) = (bytemuck::cast_slice(objects), size_of::<T>());
        if bytes.len() >= WORTH_A_CROSSING || self.program.as_ref().is_some_and(|program| program.counts_instances) {
            self.add(range, 0..objects.len() as u32, size, Objects::Borrowed(bytes));
        } else if !bytes.is_empty() && self.join(range, size) {
            self.recording.objects.extend_from_slice(bytes);
        }
    }

    /// Makes the last batch one that such an object can be appended to, unless the draw is a mistake or empty.
    #[inline(always)]
    fn join(&mut self, range: Range<u32>, size: usize) -> bool {
        let [start, end, open_size] = self.open;
        (start == range.start) & (end == range.end) & (open_size == size as u32) || self.open_batch(range, size)
    }

    #[inline(never)]
    fn open_batch(&mut self, range: Range<u32>, size: usize) -> bool {
        let added = self.add(range.clone(), 0..1, size, Objects::Copied(self.recording.objects.len() as u32));
        if added && self.program.as_ref().is_some_and(|program| !program.counts_instances) {
            self.open = [range.start, range.end, size as u32];
        }
        added
    }

    fn add(&mut self, range: Range<u32>, instances: Range<u32>, object_size: usize, objects: Objects<'a>) -> bool {
        self.close_batch();
        let added = self.error.is_none() && !range.is_empty() && !instances.is_empty();
        added && self.try_add(range, instances, object_size, objects).map_err(|error| self.error = Some(error)).is_ok()
    }

    fn try_add(
        &mut self,
        range: Range<u32>,
        instances: Range<u32>,
        object_size: usize,
        objects: Objects<'a>,
    ) -> Result {
        let state = match self.state {
            Some(state) => state,
            None => self.capture_state()?,
        };
        let (first, count) = (range.start, range.end - range.start);
        let batch =
            Batch { state, first, count, first_instance: instances.start, instances: instances.len() as u32, objects };
        let program = self.recording.program(&batch);
        same_length("bytes of per-object data", program.object_bytes.into(), object_size as u64)?;
        require(object_size > 0 || matches!(objects, Objects::None), &program.object.label, "per-object attributes")?;
        within("the end of the draw's range", range.end.into(), 0, self.limits[0])?;
        within("the end of the draw's instances", instances.end.into(), 0, self.limits[1])?;
        let continues = |last: &Batch| {
            matches!((last.objects, objects), (Objects::Copied(_), Objects::Copied(_)))
                && (last.state, last.first, last.count) == (state, first, count)
        };
        if program.counts_instances || !self.recording.batches.last().is_some_and(continues) {
            self.recording.batches.push(batch);
        }
        Ok(())
    }

    /// Counts the objects that have been appended to the last batch.
    fn close_batch(&mut self) {
        self.open = CLOSED;
        if let Some(&last @ Batch { objects: Objects::Copied(at), .. }) = self.recording.batches.last() {
            let instances = (self.recording.objects.len() as u32 - at) / self.recording.program(&last).object_bytes;
            self.recording.batches.last_mut().into_iter().for_each(|last| last.instances = instances);
        }
    }

    /// Checks what is set against the program, and writes it down unless the last batch has the same.
    fn capture_state(&mut self) -> Result<[u32; 2]> {
        let Some(program) = &self.program else {
            return Err(mismatch("draw", "a pipeline"));
        };
        let (Recording { states, programs, areas, batches, .. }, interface) = (&mut self.recording, &program.interface);
        if !programs.get(program.listed_at.get() as usize).is_some_and(|listed| Rc::ptr_eq(listed, program)) {
            program.listed_at.set(programs.len() as u32);
            programs.push(program.clone());
        }
        let start = states.len();
        states.push(program.listed_at.get());
        for slot in &interface.textures {
            states.extend(self.bindings.texture(slot)?);
        }
        self.limits = [i32::MAX as u32; 2];
        if program.buffers > 0 {
            same_length("vertex buffers", program.buffers as u64, self.buffer_count as u64)?;
        }
        for (input, buffer) in interface.inputs.iter().zip(&self.buffers[..program.buffers]) {
            if input.stride % buffer.element != 0 {
                same_length("bytes in an element of the vertex buffer", input.stride.into(), buffer.element.into())?;
            }
            let limit = &mut self.limits[usize::from(input.per_instance)];
            *limit = (*limit).min(buffer.bytes / input.stride);
            states.push(buffer.id);
        }
        if self.indices.id != 0 {
            self.limits[0] = self.indices.bytes / self.indices.element;
        }
        states.extend([self.indices.id, self.indices.element]);
        for slot in &interface.blocks {
            states.push(self.bindings.block(slot)?);
        }
        states.push(areas.len() as u32 - 1);
        for slot in &interface.uniforms {
            self.bindings.uniform(slot, states)?;
        }

        let mut state = [start as u32, states.len() as u32];
        if let Some(&Batch { state: [from, to], .. }) = batches.last()
            && states[from as usize..to as usize].iter().eq(&states[start..])
        {
            states.truncate(start);
            state = [from, to];
        }
        self.state = Some(state);
        Ok(state)
    }

    #[inline]
    fn update(&mut self, changed: Result<bool>) -> &mut Self {
        if !matches!(changed, Ok(false)) {
            (self.open, self.state) = (CLOSED, None);
        }
        if let Err(error) = changed {
            self.error.get_or_insert(error);
        }
        self
    }

    fn bound(&self, buffer: &Buffer, usage: Usage, needs: &'static str) -> Result<BoundBuffer> {
        buffer.object.prepare(&self.device)?;
        require(buffer.usage == usage, &buffer.object.label, needs)?;
        Ok(BoundBuffer { id: buffer.object.id, bytes: buffer.bytes, element: buffer.element })
    }

    fn set_geometry(&mut self, buffers: &[&Buffer], indices: Option<&Buffer>) -> Result<bool> {
        within("the number of vertex buffers", buffers.len() as u64, 0, MAX_BUFFERS as u32)?;
        let indices = indices.map_or(Ok(BoundBuffer::default()), |it| self.bound(it, Usage::Index, "Usage::Index"))?;
        let mut changed = std::mem::replace(&mut self.indices, indices).id != indices.id;
        changed |= std::mem::replace(&mut self.buffer_count, buffers.len()) != buffers.len();
        for (index, buffer) in buffers.iter().enumerate() {
            let buffer = self.bound(buffer, Usage::Vertex, "Usage::Vertex")?;
            changed |= std::mem::replace(&mut self.buffers[index], buffer).id != buffer.id;
        }
        Ok(changed)
    }

    fn set_texture(&mut self, key: u64, texture: &Texture, sampler: Sampler) -> Result<bool> {
        let Texture { object, info } = texture;
        object.prepare(&self.device)?;
        let shadow = sampler.compare.is_some() && info.format.has_depth();
        let sampler = if shadow { sampler } else { Sampler { compare: None, ..sampler } };
        let sampler =
            self.device.gpu_as_it_is().sampler(if info.filterable || shadow { sampler } else { sampler.unfiltered() });
        let (id, attached) = (object.id, self.target.as_ref().is_some_and(|target| target.holds(object.id)));
        let value = Value::Texture { id, sampler, target: info.target, scalar: info.scalar(), shadow, attached };
        Ok(self.bindings.set(key, value))
    }

    fn as_webgl(&self, rect: Rect) -> Result<Rect> {
        rect.check_inside(self.size)?;
        Ok(if self.is_on_canvas() { rect.flipped(self.size[1]) } else { rect })
    }

    fn change_area(&mut self, change: impl FnOnce(&mut (Rect, Option<Rect>))) -> bool {
        let old = self.recording.areas.last().copied().unwrap_or_default();
        let mut area = old;
        change(&mut area);
        if area != old {
            self.recording.areas.push(area);
        }
        area != old
    }

    /// Ends the recording, with its first mistake if it had one.
    pub(super) fn finish(&mut self) -> Result {
        self.close_batch();
        self.error.take().map_or(Ok(()), Err)?;
        self.reorder.into_iter().for_each(|reorder| reorder(&mut self.recording));
        Ok(())
    }
}
