//! Vertex arrays, the default one included.

use super::Model;
use super::bindings::grow;
use crate::calls::{Id, Op, Stream};
use crate::formats::scalar_bytes;
use crate::gl::*;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attribute {
    pub enabled: bool,
    pub buffer: Id,
    divisor: u32,
    /// The call that last pointed it, with its arguments after the index.
    pointer: Option<(Op, [u32; 5])>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct VertexArray {
    pub indices: Id,
    pub attributes: Vec<Attribute>,
}

impl Model {
    /// Apps without vertex arrays come here several times a draw, and a copy costs them less than comparing would.
    fn attribute_mut(&mut self, index: u32) -> Option<&mut Attribute> {
        (index < self.profile.vertex_attribs).then_some(())?;
        grow(&mut self.objects.vertex_array_mut(self.bindings.vertex_array)?.attributes, index)
    }

    pub(super) fn enable_attribute(&mut self, index: u32, enabled: bool) -> Option<()> {
        self.attribute_mut(index).map(|attribute| attribute.enabled = enabled)
    }

    pub(super) fn attribute_divisor(&mut self, index: u32, divisor: u32) -> Option<()> {
        self.attribute_mut(index).map(|attribute| attribute.divisor = divisor)
    }

    pub(super) fn attribute_pointer(&mut self, op: Op, index: u32, args: [u32; 5]) -> Option<()> {
        let [size, scalar, _, stride, offset] = args;
        let integer = op == Op::VertexAttribIPointer;
        let bytes = match scalar {
            BYTE..=UNSIGNED_SHORT => scalar_bytes(scalar)?,
            FLOAT if !integer => 4,
            _ if !self.features.webgl2() => return None,
            INT | UNSIGNED_INT => 4,
            HALF_FLOAT if !integer => 2,
            INT_2_10_10_10_REV | UNSIGNED_INT_2_10_10_10_REV if !integer && size == 4 => 4,
            _ => return None,
        };
        let buffer = self.bound_buffer(ARRAY_BUFFER)?;
        let aligned = (stride | offset) & (bytes - 1) == 0;
        (matches!(size, 1..=4) && stride <= 255 && offset as i32 >= 0 && aligned && (buffer != 0 || offset == 0))
            .then_some(())?;
        self.attribute_mut(index).map(|attribute| (attribute.buffer, attribute.pointer) = (buffer, Some((op, args))))
    }
}

impl VertexArray {
    pub fn unbind(&mut self, buffer: Id) {
        let slots = self.attributes.iter_mut().map(|attribute| &mut attribute.buffer).chain([&mut self.indices]);
        slots.filter(|slot| **slot == buffer).for_each(|slot| *slot = 0);
    }

    /// Emits its state onto the bound vertex array, which is new.
    pub fn emit(&self, out: &mut Stream) {
        out.bind_buffer(ELEMENT_ARRAY_BUFFER, self.indices);
        for (index, attribute) in (0..).zip(&self.attributes) {
            if let Some((op, [size, scalar, normalized, stride, offset])) = attribute.pointer {
                out.bind_buffer(ARRAY_BUFFER, attribute.buffer);
                // With its buffer deleted, WebGL takes no offset.
                let offset = if attribute.buffer == 0 { 0 } else { offset };
                match op {
                    Op::VertexAttribIPointer => out.push(op, &[index, size, scalar, stride, offset]),
                    _ => out.push(op, &[index, size, scalar, normalized, stride, offset]),
                }
            }
            if attribute.divisor != 0 {
                out.vertex_attrib_divisor(index, attribute.divisor);
            }
            if attribute.enabled {
                out.enable_vertex_attrib_array(index);
            }
        }
    }
}
