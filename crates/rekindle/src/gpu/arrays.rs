//! One vertex array for each combination of layouts and buffers that has been drawn.

use hashbrown::HashTable;
use rekindle_core::calls::{Id, Kind, Shape, Stream};
use rekindle_core::gl;

use super::Gpu;
use super::bound::Bound;
use super::bypass::Mark;
use super::queue::Queue;
use crate::error::{Result, same_length};
use crate::layout::Input;
use crate::words;

pub(crate) const MAX_BUFFERS: usize = 8;

/// The index buffer or zero, and then the vertex buffers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Geometry {
    pub ids: [Id; 1 + MAX_BUFFERS],
    /// The bytes in each, and in one of its elements.
    pub sizes: [[u32; 2]; 1 + MAX_BUFFERS],
    pub vertex_buffers: usize,
}

/// A vertex array, as a pass knows it.
#[derive(Clone, Copy)]
pub(crate) struct Array {
    /// For [`Gpu::bind_array`]. It holds until a buffer is deleted.
    pub index: u32,
    pub layout: u32,
    /// How many vertices or indices, and how many instances, its buffers hold.
    pub limits: [u32; 2],
}

/// Where a draw's per-instance attributes start. WebGL 2 has no base instance, so the pointers move instead.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Instances {
    /// The buffer of per-object data, or zero to use the geometry's.
    pub objects: Id,
    /// Bytes to skip in it.
    pub offset: u32,
    /// This many of each object's first bytes are packed apart from the rest, at the start of the buffer.
    pub split: u32,
    pub first: u32,
}

struct VertexArray {
    array: Array,
    /// As in [`Geometry`], padded with zeros.
    buffers: [Id; 1 + MAX_BUFFERS],
    hash: u64,
    id: Id,
    /// The size of an index, or zero.
    index_bytes: u32,
    instances: Instances,
    mark: Mark,
}

#[derive(Default)]
pub(crate) struct VertexArrays {
    /// Pipelines with equal inputs, of which equally many are buffers, share arrays by their index here.
    layouts: Vec<(Vec<Input>, usize)>,
    arrays: Vec<VertexArray>,
    /// Indices of the arrays that live, and of those that do not.
    by_geometry: HashTable<u32>,
    vacant: Vec<u32>,
}

impl VertexArrays {
    pub fn layout(&mut self, inputs: &[Input], buffers: usize) -> u32 {
        self.layouts.iter().position(|known| known.0 == inputs && known.1 == buffers).unwrap_or_else(|| {
            self.layouts.push((inputs.to_vec(), buffers));
            self.layouts.len() - 1
        }) as u32
    }

    /// Deletes the arrays that use a buffer for which `is_gone` holds; they would keep it alive.
    pub fn forget(&mut self, queue: &mut Queue, bound: &mut Bound, is_gone: impl Fn(Id) -> bool) {
        for VertexArray { array, buffers, hash, id, instances, .. } in &self.arrays {
            let mut used = buffers[..=self.layouts[array.layout as usize].1].iter().chain([&instances.objects]);
            if used.any(|&id| is_gone(id))
                && let Ok(entry) = self.by_geometry.find_entry(*hash, |&index| index == array.index)
            {
                self.vacant.push(entry.remove().0);
                bound.forget(&mut queue.calls, *id);
                queue.delete(Kind::VertexArray, *id);
            }
        }
    }
}

impl Gpu {
    /// The vertex array of a layout and geometry. A layout with no buffers ignores those that it is given.
    pub fn array(&mut self, layout: u32, geometry: &Geometry) -> Result<Array> {
        let VertexArrays { layouts, arrays, by_geometry, .. } = &self.arrays;
        let count = layouts[layout as usize].1;
        if count > 0 {
            same_length("vertex buffers", count as u64, geometry.vertex_buffers as u64)?;
        }
        let ids = &geometry.ids[..=count];
        let hash = words::hash(layout.into(), ids);
        let is_it = |known: &VertexArray| known.array.layout == layout && words::same(&known.buffers[..=count], ids);
        match by_geometry.find(hash, |&index| is_it(&arrays[index as usize])) {
            Some(&index) => Ok(arrays[index as usize].array),
            None => self.make_array(layout, geometry, hash),
        }
    }

    #[cold]
    fn make_array(&mut self, layout: u32, geometry: &Geometry, hash: u64) -> Result<Array> {
        let (inputs, count) = &self.arrays.layouts[layout as usize];
        let mut limits = [i32::MAX as u32; 2];
        for (input, &[bytes, element]) in inputs.iter().zip(&geometry.sizes[1..=*count]) {
            if input.stride % element != 0 {
                same_length("bytes in an element of the vertex buffer", input.stride.into(), element.into())?;
            }
            let limit = &mut limits[usize::from(input.per_instance)];
            *limit = (*limit).min(bytes / input.stride);
        }
        let [bytes, index_bytes] = geometry.sizes[0];
        limits[0] = bytes.checked_div(index_bytes).unwrap_or(limits[0]);
        let buffers = std::array::from_fn(|index| if index <= *count { geometry.ids[index] } else { 0 });

        self.rejoin();
        let id = self.queue.create(Kind::VertexArray, 0, false);
        let Gpu { queue: Queue { calls, .. }, bound, arrays, .. } = self;
        bound.array(calls, id);
        calls.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, buffers[0]);
        for (input, &buffer) in arrays.layouts[layout as usize].0.iter().zip(&buffers[1..]) {
            for pointer in &input.pointers {
                calls.enable_vertex_attrib_array(pointer.location);
                calls.vertex_attrib_divisor(pointer.location, input.per_instance.into());
            }
            if buffer != 0 {
                bound.buffer(calls, gl::ARRAY_BUFFER, buffer);
                point(calls, input, Instances::default());
            }
        }

        let VertexArrays { arrays, by_geometry, vacant, .. } = arrays;
        let array = Array { index: vacant.pop().unwrap_or(arrays.len() as u32), layout, limits };
        let (instances, mark) = Default::default();
        let made = VertexArray { array, buffers, hash, id, index_bytes, instances, mark };
        match arrays.get_mut(array.index as usize) {
            Some(place) => *place = made,
            None => arrays.push(made),
        }
        by_geometry.insert_unique(hash, array.index, |&index| arrays[index as usize].hash);
        Ok(array)
    }

    /// Binds a vertex array, with its per-instance attributes at `instances`. Gives the size of an index, or zero.
    #[inline]
    pub fn bind_array(&mut self, index: u32, instances: Instances) -> u32 {
        let Gpu { queue: Queue { calls, bypass, .. }, bound, arrays, .. } = self;
        let array = &mut arrays.arrays[index as usize];
        bound.array(calls, array.id);
        if array.instances != instances || !bypass.trusts(array.mark) {
            (array.instances, array.mark) = (instances, bypass.mark());
            for (input, &buffer) in arrays.layouts[array.array.layout as usize].0.iter().zip(&array.buffers[1..]) {
                if input.per_instance {
                    bound.buffer(calls, gl::ARRAY_BUFFER, if buffer == 0 { instances.objects } else { buffer });
                    point(calls, input, instances);
                }
            }
        }
        array.index_bytes
    }
}

fn point(calls: &mut Stream, input: &Input, Instances { offset, split, first, .. }: Instances) {
    for pointer in &input.pointers {
        let (location, storage) = (pointer.location, pointer.storage);
        let (size, scalar) = (storage.shape.rows() as i32, storage.scalar.into());
        let (stride, start) = match pointer.offset.checked_sub(split) {
            Some(in_rest) => (input.stride - split, offset + in_rest),
            None => (split, pointer.offset),
        };
        let (stride, offset) = (stride as i32, (start + first * stride) as i32);
        if storage.shape.scalar() == Shape::FLOAT {
            calls.vertex_attrib_pointer(location, size, scalar, storage.normalized, stride, offset);
        } else {
            calls.vertex_attrib_i_pointer(location, size, scalar, stride, offset);
        }
    }
}
