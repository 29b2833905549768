//! Buffers of vertices, instances, indices and uniforms.

use std::rc::Rc;

use bytemuck::Pod;
use rekindle_core::BlobKind;
use rekindle_core::calls::{Kind, NO_DATA};
use rekindle_core::gl;
use rekindle_host::Loaded;

use super::object::{Object, Recovery};
use crate::device::Device;
use crate::error::{Error, Result, require, same_length, within};
use crate::gpu::MAX_BYTES;

/// What a buffer holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Usage {
    /// Attributes of vertices or of instances.
    #[default]
    Vertex,
    /// `u8`, `u16` or `u32` indices.
    Index,
    /// A uniform block, laid out as `std140`.
    Uniform,
}

/// Describes a [`Buffer`]. A [`Usage`] alone converts into one.
#[derive(Clone, Default)]
pub struct BufferDesc<'a> {
    /// Names it in errors.
    pub label: &'a str,
    /// What it holds.
    pub usage: Usage,
    /// How many elements it has room for, if more than its first data.
    pub capacity: usize,
    /// How its content comes back.
    pub recovery: Recovery<Buffer>,
}

impl From<Usage> for BufferDesc<'_> {
    fn from(usage: Usage) -> Self {
        BufferDesc { usage, ..Default::default() }
    }
}

/// GPU storage of a fixed size.
#[derive(Clone)]
pub struct Buffer {
    pub(crate) object: Rc<Object>,
    pub(crate) usage: Usage,
    pub(crate) bytes: u32,
    /// The size of the type that it was made with.
    pub(crate) element: u32,
    /// Its content is that of a URL, so it cannot be written.
    fetched: bool,
}

impl Device {
    /// Makes a buffer that starts with `data`, followed by zeros up to its capacity.
    pub fn buffer<'a, T: Pod>(&self, desc: impl Into<BufferDesc<'a>>, data: &[T]) -> Result<Buffer> {
        self.buffer_of_bytes(&desc.into(), size_of::<T>() as u32, bytemuck::cast_slice(data))
    }

    /// Makes a buffer of `T`s from the bytes at `url`, which never enter linear memory.
    pub async fn load_buffer<'a, T: Pod>(&self, desc: impl Into<BufferDesc<'a>>, url: &str) -> Result<Buffer> {
        let (desc, element) = (desc.into(), size_of::<T>() as u32);
        require(!desc.recovery.is_volatile(), desc.label, "to be kept or fetched, since it is loaded")?;
        let loaded = Loaded::bytes_from(&url.into(), matches!(desc.recovery, Recovery::Fetched)).await;
        let loaded = loaded.map_err(|reason| Error::Load { source: url.into(), reason })?;
        let length = loaded.length();
        let buffer = self.allocate_buffer(&desc, element, length.into())?;
        same_length("bytes in whole elements", (length - length % element).into(), length.into())?;
        let queue = &mut self.gpu().queue;
        let blob = queue.keeper.new_blob(length, BlobKind::Bytes);
        self.0.surface.put(blob, &loaded);
        queue.calls.buffer_sub_data(buffer.target(), 0, blob, 0, length);
        Ok(buffer)
    }

    fn buffer_of_bytes(&self, desc: &BufferDesc, element: u32, data: &[u8]) -> Result<Buffer> {
        require(!matches!(desc.recovery, Recovery::Fetched), desc.label, "a URL to be fetched from")?;
        let buffer = self.allocate_buffer(desc, element, data.len() as u64)?;
        buffer.write_bytes(0, data)?;
        let Buffer { usage, bytes, .. } = buffer;
        buffer.object.start(self, &desc.recovery, move |object| Buffer {
            object,
            usage,
            bytes,
            element,
            fetched: false,
        })?;
        Ok(buffer)
    }

    /// Leaves the buffer bound.
    pub(super) fn allocate_buffer(&self, desc: &BufferDesc, element: u32, least_bytes: u64) -> Result<Buffer> {
        let bytes = (desc.capacity as u64 * u64::from(element)).max(least_bytes);
        within("the size of an element in bytes", element.into(), 1, MAX_BYTES)?;
        within("the buffer's size in bytes", bytes, 1, MAX_BYTES)?;
        require(desc.usage != Usage::Index || matches!(element, 1 | 2 | 4), desc.label, "u8, u16 or u32 indices")?;
        let fetched = matches!(desc.recovery, Recovery::Fetched);
        let object = Object::new(self, Kind::Buffer, desc.label, desc.recovery.is_volatile());
        let buffer = Buffer { object, usage: desc.usage, bytes: bytes as u32, element, fetched };
        let hint = if matches!(desc.recovery, Recovery::Transient) { gl::DYNAMIC_DRAW } else { gl::STATIC_DRAW };
        let gpu = &mut *self.gpu();
        gpu.bound.buffer(&mut gpu.queue.calls, buffer.target(), buffer.object.id);
        gpu.queue.calls.buffer_data(buffer.target(), bytes as i32, hint, NO_DATA, 0);
        Ok(buffer)
    }
}

impl Buffer {
    /// How many elements it has room for, of the type that it was made with.
    pub fn capacity(&self) -> u32 {
        self.bytes / self.element
    }

    /// Replaces the elements from `first` on with `data`, and uploads only those.
    ///
    /// Called inside a pass, it takes effect before that whole pass.
    pub fn write<T: Pod>(&self, first: usize, data: &[T]) -> Result {
        self.write_bytes(first as u64 * size_of::<T>() as u64, bytemuck::cast_slice(data))
    }

    fn write_bytes(&self, offset: u64, data: &[u8]) -> Result {
        let device = self.object.open()?;
        require(!self.fetched, &self.object.label, "to be kept, not fetched, to be written")?;
        within("the end of the write in bytes", offset + data.len() as u64, 0, self.bytes)?;
        if !data.is_empty() {
            let (gpu, target) = (&mut *self.object.begin_upload(&device, true), self.target());
            gpu.bound.buffer(&mut gpu.queue.calls, target, self.object.id);
            gpu.queue.upload(data, self.object.keeping(), &|calls, blob, at| {
                calls.buffer_sub_data(target, offset as i32, blob, at, data.len() as u32);
            });
        }
        device.validate("Buffer::write", &self.object.label)
    }

    fn target(&self) -> u32 {
        if self.usage == Usage::Index { gl::ELEMENT_ARRAY_BUFFER } else { gl::ARRAY_BUFFER }
    }
}
