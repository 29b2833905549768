//! What a pass has bound to each name, and whether that suits a program.

use bytemuck::Pod;
use rekindle_core::calls::{Id, Shape};

use crate::error::{Error, Result, require, same_length, within};
use crate::resources::interface::{Slot, TextureSlot, UniformSlot};

/// A value for a uniform: `f32`, `i32` or `u32`, or arrays of them. Matrices go column by column, and a `bool`
/// uniform takes an integer.
pub trait UniformValue: Pod {
    #[doc(hidden)]
    const SCALAR: u32;
}

impl UniformValue for f32 {
    const SCALAR: u32 = Shape::FLOAT;
}

impl UniformValue for i32 {
    const SCALAR: u32 = Shape::INT;
}

impl UniformValue for u32 {
    const SCALAR: u32 = Shape::UINT;
}

impl<T: UniformValue, const N: usize> UniformValue for [T; N] {
    const SCALAR: u32 = T::SCALAR;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value {
    /// `words` long, from `at` in [`Bindings::words`].
    Uniform {
        scalar: u32,
        at: u32,
        words: u32,
    },
    Texture {
        id: Id,
        sampler: Id,
        target: u32,
        scalar: u32,
        shadow: bool,
        attached: bool,
    },
    Block {
        id: Id,
        bytes: u32,
    },
}

#[derive(Default)]
pub(super) struct Bindings {
    values: Vec<(u64, Value)>,
    words: Vec<u32>,
}

impl Bindings {
    pub fn clear(&mut self) {
        self.values.clear();
        self.words.clear();
    }

    /// Says whether that changed anything.
    #[inline]
    pub fn set(&mut self, key: u64, value: Value) -> bool {
        match self.values.iter_mut().find(|(other, _)| *other == key) {
            Some((_, old)) => std::mem::replace(old, value) != value,
            None => {
                self.values.push((key, value));
                true
            }
        }
    }

    /// Says whether that changed anything.
    pub fn set_uniform(&mut self, key: u64, scalar: u32, data: &[u32]) -> bool {
        let words = data.len() as u32;
        if let Some(Value::Uniform { scalar: old_scalar, at, words: old_words }) = self.get(key)
            && (old_scalar, old_words) == (scalar, words)
        {
            return overwrite(&mut self.words[at as usize..], data);
        }
        let at = self.words.len() as u32;
        self.words.extend_from_slice(data);
        self.set(key, Value::Uniform { scalar, at, words })
    }

    #[inline]
    fn get(&self, key: u64) -> Option<Value> {
        self.values.iter().find(|(other, _)| *other == key).map(|(_, value)| *value)
    }

    /// The texture and the sampler.
    pub fn texture(&self, slot: &Slot<TextureSlot>) -> Result<[Id; 2]> {
        let Some(Value::Texture { id, sampler, target, scalar, shadow, attached }) = self.get(slot.key) else {
            return Err(unbound(&slot.name));
        };
        require(target == slot.needs.target, &slot.name, "a texture of its sampler's dimension")?;
        require(scalar == slot.needs.scalar, &slot.name, "a texture of its sampler's scalar type")?;
        require(
            shadow == slot.needs.shadow,
            &slot.name,
            "depth with `compare` if it is a shadow sampler, and only then",
        )?;
        require(!attached, &slot.name, "a texture that the pass does not draw into")?;
        Ok([id, sampler])
    }

    pub fn block(&self, slot: &Slot<u32>) -> Result<Id> {
        let Some(Value::Block { id, bytes }) = self.get(slot.key) else { return Err(unbound(&slot.name)) };
        within("the uniform block's size in bytes", slot.needs.into(), 0, bytes)?;
        Ok(id)
    }

    /// Appends as many words as the uniform has.
    pub fn uniform(&self, slot: &Slot<UniformSlot>, out: &mut Vec<u32>) -> Result {
        let Some(Value::Uniform { scalar, at, words }) = self.get(slot.key) else { return Err(unbound(&slot.name)) };
        let UniformSlot { shape, words: room, is_array, .. } = slot.needs;
        let fits = if shape.scalar() == Shape::BOOL { scalar != Shape::FLOAT } else { scalar == shape.scalar() };
        require(fits, &slot.name, ["f32 values", "i32 values", "u32 values", "integers"][shape.scalar() as usize])?;
        // A compiler may drop the unused end of an array, so its length is not the author's to match.
        let expected = if is_array { words.next_multiple_of(shape.words()) } else { room };
        same_length("components of the uniform", expected.into(), words.into())?;
        // For so few words, wasm's `memory.copy` and `memory.fill` cost several times what this loop does.
        let given = &self.words[at as usize..][..words as usize];
        out.extend((0..room as usize).map(|index| given.get(index).copied().unwrap_or(0)));
        Ok(())
    }
}

/// Copies `data` over the start of `old`, and says whether it differed. A call of `memcmp` would go byte by byte.
#[inline]
pub(super) fn overwrite(old: &mut [u32], data: &[u32]) -> bool {
    old.iter_mut().zip(data).fold(0, |differs, (old, &new)| differs | (std::mem::replace(old, new) ^ new)) != 0
}

#[cold]
fn unbound(name: &str) -> Error {
    Error::Unbound { name: name.into() }
}
