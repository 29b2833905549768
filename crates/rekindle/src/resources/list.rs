//! Per-object data that stays on the GPU from frame to frame.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
use rekindle_core::gl;

use super::buffer::{Buffer, BufferDesc, Usage};
use super::object::Recovery;
use crate::device::Device;
use crate::error::Result;
use crate::gpu::MAX_BYTES;
use crate::gpu::arrays::Instances;
use crate::gpu::mirror::Mirror;
use crate::gpu::object_data::ObjectData;
use crate::gpu::objects::ObjectBuffers;
use crate::words;

/// Objects for [`Pass::draw_list`](crate::Pass::draw_list), each in two parts that are uploaded apart.
///
/// A part is uploaded from the first object in which it differs from when the list was last drawn, also if the list
/// has been cleared and filled again. So put what changes every frame in `Moving`, and the rest in `Steady`.
/// A list of under 16 KiB, or one that is drawn into a kept texture, is uploaded whole.
pub struct List<Moving, Steady> {
    pub(crate) parts: RefCell<Parts>,
    types: PhantomData<(Moving, Steady)>,
}

#[derive(Default)]
pub(crate) struct Parts {
    pub count: u32,
    /// How many objects both mirrors have room for.
    capacity: u32,
    mirrors: [Mirror; 2],
    /// The bytes of one object in each.
    sizes: [usize; 2],
    /// Has room for the first part of all its elements, and then for the second.
    buffer: Option<Buffer>,
}

impl<Moving, Steady> Default for List<Moving, Steady> {
    fn default() -> Self {
        let parts = Parts { sizes: [size_of::<Moving>(), size_of::<Steady>()], ..Parts::default() };
        List { parts: RefCell::new(parts), types: PhantomData }
    }
}

impl<Moving: Pod, Steady: Pod> List<Moving, Steady> {
    /// How many objects it has.
    pub fn len(&self) -> u32 {
        self.parts.borrow().count
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes every object, and keeps the memory for the next ones.
    pub fn clear(&mut self) {
        self.parts.get_mut().count = 0;
    }

    /// Adds an object.
    #[inline(always)]
    pub fn push(&mut self, moving: Moving, steady: Steady) {
        while !self.push_within_capacity(moving, steady) {
            self.parts.get_mut().grow();
        }
    }

    /// Adds an object unless the list would have to grow, and says whether it did.
    #[inline(always)]
    pub fn push_within_capacity(&mut self, moving: Moving, steady: Steady) -> bool {
        let Parts { count, capacity, mirrors: [first, second], .. } = self.parts.get_mut();
        let (index, has_room) = (*count as usize, count < capacity);
        if has_room {
            *count += 1;
            // SAFETY: both have room for `capacity` objects.
            unsafe {
                first.put(index * size_of::<Moving>(), &moving);
                second.put(index * size_of::<Steady>(), &steady);
            }
        }
        has_room
    }

    /// Has `change` edit the `Moving` part of each object in turn, with the next of `values`, until either runs out.
    /// It is faster than filling the list again, which has to compare the `Steady` parts.
    #[inline(always)]
    pub fn update<T>(&mut self, values: impl IntoIterator<Item = T>, change: impl FnMut(&mut Moving, T)) {
        let Parts { count, mirrors: [first, _], .. } = self.parts.get_mut();
        first.update(*count as usize, values, change);
    }
}

impl Parts {
    #[cold]
    fn grow(&mut self) {
        self.capacity += 64;
        for (mirror, size) in self.mirrors.iter_mut().zip(self.sizes) {
            mirror.lengthen(self.capacity as usize * size);
        }
    }

    pub fn object_bytes(&self) -> usize {
        self.sizes[0] + self.sizes[1]
    }

    pub fn moving_bytes(&self) -> u32 {
        self.sizes[0] as u32
    }

    /// Appends objects with their parts joined.
    pub fn copy_to(&self, objects: Range<u32>, out: &mut ObjectData) {
        let joined = out.append(objects.len() * self.object_bytes());
        let mut start = 0;
        for (mirror, size) in self.mirrors.iter().zip(self.sizes).filter(|(_, size)| *size > 0) {
            let parts = mirror.bytes()[objects.start as usize * size..].chunks_exact(size);
            for (object, part) in joined.chunks_exact_mut(self.object_bytes()).zip(parts) {
                words::copy(&mut object[start..], part);
            }
            start += size;
        }
    }

    /// Queues the uploads of what has changed, which read the list at the next flush. Says whether there are any.
    pub fn upload(&mut self, device: &Device) -> Result<(Instances, bool)> {
        let (count, element) = (self.count, self.object_bytes() as u32);
        let fits = |buffer: &Buffer| count <= buffer.capacity() && buffer.object.prepare(device).is_ok();
        let old = self.buffer.take().filter(fits);
        let is_intact = old.as_ref().is_some_and(|buffer| !buffer.object.is_wiped(device));
        let buffer = match old {
            Some(buffer) => buffer,
            None => {
                let capacity = (count + count / 2).min(MAX_BYTES / element).max(count) as usize;
                let desc = BufferDesc { label: "list", usage: Usage::Vertex, capacity, recovery: Recovery::Transient };
                device.allocate_buffer(&desc, element, 0)?
            }
        };
        let (split, steady_offset) = (self.moving_bytes(), buffer.capacity() * self.moving_bytes());
        let (object, mut has_uploads) = (&self.buffer.insert(buffer).object, false);
        for ((mirror, size), offset) in self.mirrors.iter_mut().zip(self.sizes).zip([0, steady_offset]) {
            let changes = mirror.take_changes(count as usize * size, is_intact);
            if !changes.is_empty() {
                let gpu = &mut *object.begin_upload(device, true);
                gpu.bound.buffer(&mut gpu.queue.calls, gl::ARRAY_BUFFER, object.id);
                ObjectBuffers::write(&mut gpu.queue, offset + changes.start as u32, &mirror.bytes()[changes]);
                has_uploads = true;
            }
        }
        Ok((Instances { objects: object.id, offset: steady_offset, split, first: 0 }, has_uploads))
    }
}
