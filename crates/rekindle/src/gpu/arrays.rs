//! One vertex array for each combination of layouts and buffers that has been drawn.

use rekindle_core::calls::{Id, Kind, Shape, Stream};
use rekindle_core::gl;

use super::Gpu;
use super::bound::Bound;
use super::bypass::Mark;
use super::queue::Queue;
use crate::layout::Input;

pub(crate) const MAX_BUFFERS: usize = 8;

/// The vertex buffers, padded with zeros, and the index buffer or zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Geometry {
    pub buffers: [Id; MAX_BUFFERS],
    pub indices: Id,
}

impl Geometry {
    pub fn new(buffers: &[Id], indices: Id) -> Geometry {
        Geometry { buffers: std::array::from_fn(|index| buffers.get(index).copied().unwrap_or(0)), indices }
    }

    /// As `==`, which would call `memcmp` and go byte by byte.
    #[inline]
    fn is(&self, other: &Geometry) -> bool {
        self.indices == other.indices && self.buffers.iter().zip(&other.buffers).all(|(a, b)| a == b)
    }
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
    key: (u32, Geometry),
    id: Id,
    instances: Instances,
    mark: Mark,
}

#[derive(Default)]
pub(crate) struct VertexArrays {
    /// Pipelines with equal inputs share arrays, by their index here.
    layouts: Vec<Vec<Input>>,
    /// Sorted by layout and geometry.
    arrays: Vec<VertexArray>,
    last_used: usize,
}

impl VertexArrays {
    pub fn layout(&mut self, inputs: &[Input]) -> u32 {
        self.layouts.iter().position(|known| known == inputs).unwrap_or_else(|| {
            self.layouts.push(inputs.to_vec());
            self.layouts.len() - 1
        }) as u32
    }

    #[inline]
    fn find(&self, key: &(u32, Geometry)) -> Result<usize, usize> {
        match self.arrays.get(self.last_used) {
            Some(last) if last.key.0 == key.0 && last.key.1.is(&key.1) => Ok(self.last_used),
            _ => self.arrays.binary_search_by(|array| array.key.cmp(key)),
        }
    }

    /// Deletes the arrays that use a buffer for which `is_gone` holds; they would keep it alive.
    pub fn forget(&mut self, queue: &mut Queue, bound: &mut Bound, is_gone: &dyn Fn(Id) -> bool) {
        self.arrays.retain(|array| {
            let (_, geometry) = &array.key;
            let stays =
                !geometry.buffers.iter().chain([&geometry.indices, &array.instances.objects]).any(|&id| is_gone(id));
            if !stays {
                bound.forget(&mut queue.calls, array.id);
                queue.delete(Kind::VertexArray, array.id);
            }
            stays
        });
    }
}

impl Gpu {
    /// Binds the vertex array of a layout and geometry, with its per-instance attributes at `instances`.
    pub fn bind_array(&mut self, key: (u32, Geometry), instances: Instances) {
        let found = self.arrays.find(&key);
        let (is_new, Ok(index) | Err(index)) = (found.is_err(), found);
        if is_new {
            self.rejoin();
            let id = self.queue.create(Kind::VertexArray, 0, false);
            self.arrays.arrays.insert(index, VertexArray { key, id, instances, mark: Mark::default() });
        }
        let Gpu { queue: Queue { calls, bypass, .. }, bound, arrays, .. } = self;
        arrays.last_used = index;
        let array = &mut arrays.arrays[index];
        bound.array(calls, array.id);
        if is_new {
            calls.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, key.1.indices);
        } else if array.instances == instances && bypass.trusts(array.mark) {
            return;
        }
        (array.instances, array.mark) = (instances, bypass.mark());
        for (input, buffer) in arrays.layouts[key.0 as usize].iter().zip(key.1.buffers) {
            if input.per_instance {
                let buffer = if instances.objects == 0 { buffer } else { instances.objects };
                bound.buffer(calls, gl::ARRAY_BUFFER, buffer);
                point(calls, input, instances, is_new);
            } else if is_new {
                bound.buffer(calls, gl::ARRAY_BUFFER, buffer);
                point(calls, input, Instances::default(), true);
            }
        }
    }
}

fn point(calls: &mut Stream, input: &Input, Instances { offset, split, first, .. }: Instances, enable: bool) {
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
        if enable {
            calls.enable_vertex_attrib_array(location);
            calls.vertex_attrib_divisor(location, input.per_instance.into());
        }
    }
}
