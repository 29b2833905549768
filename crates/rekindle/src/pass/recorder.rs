//! A pass, and the state that its draws use.

use std::rc::Rc;

use super::bindings::{Bindings, Type, UniformValue};
use super::draws::CLOSED;
use super::recording::{Recording, Value};
use super::sort::sort;
use crate::device::Device;
use crate::error::{Error, Result, mismatch, within};
use crate::gpu::arrays::{Array, Geometry, MAX_BUFFERS};
use crate::rect::Rect;
use crate::resources::buffer::{Buffer, Usage};
use crate::resources::interface::key_of;
use crate::resources::object::Object;
use crate::resources::pipeline::{Pipeline, Program};
use crate::resources::target::Attachments;
use crate::resources::texture::{Sampling, Texture};
use crate::sampler::Sampler;
use crate::words;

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
    pub(super) geometry: Geometry,
    /// That of the last state, unless the geometry has changed since.
    pub(super) array: Option<Array>,
    /// The key of the draws that would join the last batch as it is, or [`CLOSED`].
    pub(super) open: u64,
    /// The last state, if nothing has been set since.
    pub(super) state: Option<u32>,
    /// Set by [`Pass::sort`], so that apps which never call it carry no sort routine.
    reorder: Option<fn(&mut Recording)>,
    pub(super) error: Option<Error>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(
        device: &Device,
        target: Option<Rc<Attachments>>,
        size: [u32; 2],
        (mut recording, mut bindings): (Recording<'a>, Bindings),
    ) -> Self {
        recording.areas.push((Rect::of(size), None));
        bindings.clear();
        Pass {
            device: device.clone(),
            target,
            size,
            recording,
            bindings,
            program: None,
            geometry: Geometry::default(),
            array: None,
            open: CLOSED,
            state: None,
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
            self.prepare(&pipeline.0.object);
            self.change();
        }
        self
    }

    /// Sets a buffer for each of the pipeline's layouts. With `indices`, the ranges of draws count indices.
    pub fn geometry(&mut self, buffers: &[&Buffer], indices: Option<&Buffer>) -> &mut Self {
        if let Err(error) = within("the number of vertex buffers", buffers.len() as u64, 0, MAX_BUFFERS as u32) {
            return self.fail(error);
        }
        let mut changed = std::mem::replace(&mut self.geometry.vertex_buffers, buffers.len()) != buffers.len();
        changed |= self.set_buffer(0, indices, Usage::Index);
        for (index, buffer) in (1..).zip(buffers) {
            changed |= self.set_buffer(index, Some(buffer), Usage::Vertex);
        }
        if changed {
            self.array = None;
            self.change();
        }
        self
    }

    /// Binds a texture to a sampler uniform, or to one element of an array of them: `"maps[1]"`.
    #[inline]
    pub fn texture(&mut self, name: &str, texture: &Texture) -> &mut Self {
        self.set_texture(key_of(name), &texture.object, texture.info.sampling)
    }

    /// Binds a texture to be sampled in another way than its own.
    #[inline]
    pub fn texture_with(&mut self, name: &str, texture: &Texture, sampler: Sampler) -> &mut Self {
        let sampling = texture.info.sampled_with(&mut self.device.gpu_as_it_is(), sampler);
        self.set_texture(key_of(name), &texture.object, sampling)
    }

    /// Sets a uniform. Draws with different uniforms cannot merge, so put what varies by object in the object.
    #[inline]
    pub fn uniform<T: UniformValue>(&mut self, name: &str, value: T) -> &mut Self {
        self.set_uniform(key_of(name), &value)
    }

    /// Binds a buffer to a uniform block.
    #[inline]
    pub fn block(&mut self, name: &str, buffer: &Buffer) -> &mut Self {
        self.admit(buffer, Usage::Uniform);
        self.set(key_of(name), Type::Block { bytes: buffer.bytes }, [buffer.object.id, 0])
    }

    /// Maps clip space to a part of the target.
    pub fn viewport(&mut self, viewport: Rect) -> &mut Self {
        let area = self.as_webgl(viewport).map(|viewport| (viewport, self.area().1));
        self.set_area(area)
    }

    /// Keeps draws inside a part of the target, or with `None` lets them out again.
    pub fn scissor(&mut self, scissor: Option<Rect>) -> &mut Self {
        let scissor = scissor.map(|scissor| self.as_webgl(scissor)).transpose();
        self.set_area(scissor.map(|scissor| (self.area().0, scissor)))
    }

    #[inline(always)]
    fn change(&mut self) {
        (self.open, self.state) = (CLOSED, None);
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Error) -> &mut Self {
        self.error.get_or_insert(error);
        self.change();
        self
    }

    #[inline(always)]
    fn prepare(&mut self, object: &Object) {
        if !object.is_ready(&self.device) {
            self.make_ready(object);
        }
    }

    #[cold]
    fn make_ready(&mut self, object: &Object) {
        if let Err(error) = object.prepare(&self.device) {
            self.fail(error);
        }
    }

    #[inline(always)]
    fn admit(&mut self, buffer: &Buffer, usage: Usage) {
        self.prepare(&buffer.object);
        if buffer.usage != usage {
            let needs = ["Usage::Vertex", "Usage::Index", "Usage::Uniform"][usage as usize];
            self.fail(mismatch(&buffer.object.label, needs));
        }
    }

    /// Says whether that changed anything.
    #[inline]
    fn set_buffer(&mut self, index: usize, buffer: Option<&Buffer>, usage: Usage) -> bool {
        buffer.into_iter().for_each(|buffer| self.admit(buffer, usage));
        let (id, sizes) = buffer.map_or((0, [0; 2]), |buffer| (buffer.object.id, [buffer.bytes, buffer.element]));
        self.geometry.sizes[index] = sizes;
        std::mem::replace(&mut self.geometry.ids[index], id) != id
    }

    #[inline]
    fn set_texture(&mut self, key: u64, object: &Object, Sampling { sampler, slot }: Sampling) -> &mut Self {
        self.prepare(object);
        let attached = self.target.as_ref().is_some_and(|target| target.holds(object.id));
        self.set(key, Type::Texture { slot, attached }, [object.id, sampler])
    }

    #[inline(always)]
    fn set(&mut self, key: u64, of: Type, value: Value) -> &mut Self {
        if std::mem::replace(self.bindings.entry(key, of), value) != value {
            self.change();
        }
        self
    }

    #[inline]
    fn set_uniform<T: UniformValue>(&mut self, key: u64, value: &T) -> &mut Self {
        let data: &[u32] = bytemuck::cast_slice(std::slice::from_ref(value));
        let held = self.bindings.entry(key, Type::Uniform { scalar: T::SCALAR, words: data.len() as u32 });
        if data.is_empty() || !words::same(self.recording.uniform(*held), data) {
            *held = [self.recording.words.len() as u32, data.len() as u32];
            self.recording.words.extend_from_slice(data);
            self.change();
        }
        self
    }

    fn as_webgl(&self, rect: Rect) -> Result<Rect> {
        rect.check_inside(self.size)?;
        Ok(if self.is_on_canvas() { rect.flipped(self.size[1]) } else { rect })
    }

    fn area(&self) -> (Rect, Option<Rect>) {
        self.recording.areas.last().copied().unwrap_or_default()
    }

    fn set_area(&mut self, area: Result<(Rect, Option<Rect>)>) -> &mut Self {
        match area {
            Ok(area) if area == self.area() => {}
            Ok(area) => {
                self.recording.areas.push(area);
                self.change();
            }
            Err(error) => _ = self.fail(error),
        }
        self
    }

    /// Ends the recording, with its first mistake if it had one.
    pub(super) fn finish(&mut self) -> Result {
        self.close_batch();
        self.error.take().map_or(Ok(()), Err)?;
        self.reorder.into_iter().for_each(|reorder| reorder(&mut self.recording));
        Ok(())
    }
}
