//! A pass, and the state that its draws use.

use std::rc::Rc;

use rekindle_core::calls::Id;

use super::bindings::{Bindings, UniformValue, Value};
use super::draws::CLOSED;
use super::recording::{Batch, Recording};
use super::sort::sort;
use crate::device::Device;
use crate::error::{Error, Result, mismatch, require, same_length, within};
use crate::gpu::arrays::MAX_BUFFERS;
use crate::rect::Rect;
use crate::resources::buffer::{Buffer, Usage};
use crate::resources::interface::key_of;
use crate::resources::pipeline::{Pipeline, Program};
use crate::resources::target::Attachments;
use crate::resources::texture::Texture;
use crate::sampler::Sampler;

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
    pub(super) device: Device,
    pub(super) target: Option<Rc<Attachments>>,
    size: [u32; 2],
    pub(super) recording: Recording<'a>,
    pub(super) bindings: Bindings,
    pub(super) program: Option<Rc<Program>>,
    buffers: [BoundBuffer; MAX_BUFFERS],
    buffer_count: usize,
    indices: BoundBuffer,
    /// The key of the draws that would join the last batch as it is, or [`CLOSED`].
    pub(super) open: u64,
    /// The words of the last state, if nothing has been set since.
    pub(super) state: Option<[u32; 2]>,
    /// How many vertices or indices, and how many instances, the buffers of that state hold.
    pub(super) limits: [u32; 2],
    /// Set by [`Pass::sort`], so that apps which never call it carry no sort routine.
    reorder: Option<fn(&mut Recording)>,
    pub(super) error: Option<Error>,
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

    /// Checks what is set against the program, and writes it down unless the last batch has the same.
    pub(super) fn capture_state(&mut self) -> Result<[u32; 2]> {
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
    pub(super) fn update(&mut self, changed: Result<bool>) -> &mut Self {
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
