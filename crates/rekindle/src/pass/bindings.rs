//! What a pass has bound to each name, and whether that suits a program.

use std::cell::Cell;

use bytemuck::Pod;
use rekindle_core::calls::Shape;

use super::recording::Value;
use crate::error::{Error, Result, require, same_length, within};
use crate::resources::interface::{Interface, Slot, TextureSlot, UniformSlot};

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

/// All that decides whether a value suits a program.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Uniform { scalar: u32, words: u32 },
    Texture { slot: TextureSlot, attached: bool },
    Block { bytes: u32 },
}

struct Binding {
    key: u64,
    of: Type,
    value: Value,
}

/// A name keeps its place for the whole pass, so a program is checked once and then finds its values by index.
#[derive(Default)]
pub(super) struct Bindings {
    bound: Vec<Binding>,
    /// The place after that of the name that was set last.
    next: usize,
    /// Changes when a name changes its type. No other pass has had the same.
    stamp: u64,
}

thread_local! {
    static LAST_STAMP: Cell<u64> = const { Cell::new(0) };
}

impl Bindings {
    /// Before a pass.
    pub fn clear(&mut self) {
        self.bound.clear();
        self.restamp();
    }

    fn restamp(&mut self) {
        self.stamp = LAST_STAMP.get() + 1;
        LAST_STAMP.set(self.stamp);
    }

    /// The value of a name, for the caller to set. It is zeros if the name had another type, or none.
    #[inline(always)]
    pub fn entry(&mut self, key: u64, of: Type) -> &mut Value {
        // Draws tend to set their names in the same order, so the search seldom has to run.
        let is_it = |binding: &Binding| binding.key == key && binding.of == of;
        let guess = self.bound.get(self.next).is_some_and(is_it).then_some(self.next);
        let index = guess.or_else(|| self.bound.iter().position(is_it)).unwrap_or_else(|| self.declare(key, of));
        self.next = index + 1;
        &mut self.bound[index].value
    }

    fn index_of(&self, key: u64) -> Option<usize> {
        self.bound.iter().position(|binding| binding.key == key)
    }

    #[inline(never)]
    fn declare(&mut self, key: u64, of: Type) -> usize {
        let binding = Binding { key, of, value: [0; 2] };
        let Some(index) = self.index_of(key) else {
            self.bound.push(binding);
            return self.bound.len() - 1;
        };
        self.bound[index] = binding;
        self.restamp();
        index
    }

    /// Whether [`Bindings::check`] has passed this interface, and nothing that it looked at has changed since.
    #[inline]
    pub fn has_checked(&self, interface: &Interface) -> bool {
        interface.checked.get() == self.stamp
    }

    /// The values for an interface that [`Bindings::has_checked`].
    #[inline]
    pub fn values(&self, interface: &Interface) -> impl ExactSizeIterator<Item = Value> {
        interface.sources.iter().map(|source| self.bound[source.get() as usize].value)
    }

    /// Makes sure that each input has a value of its type, and notes in the interface where those are.
    pub fn check(&self, interface: &Interface) -> Result {
        interface.checked.set(0);
        let mut sources = interface.sources.iter();
        let mut type_of = |key| {
            let index = self.index_of(key)?;
            sources.next()?.set(index as u32);
            Some(self.bound[index].of)
        };
        interface.textures.iter().try_for_each(|slot| check_texture(slot, type_of(slot.key)))?;
        interface.blocks.iter().try_for_each(|slot| check_block(slot, type_of(slot.key)))?;
        interface.uniforms.iter().try_for_each(|slot| check_uniform(slot, type_of(slot.key)))?;
        interface.checked.set(self.stamp);
        Ok(())
    }
}

fn check_texture(Slot { name, needs, .. }: &Slot<TextureSlot>, bound: Option<Type>) -> Result {
    let Some(Type::Texture { slot, attached }) = bound else { return Err(unbound(name)) };
    require(slot.target == needs.target, name, "a texture of its sampler's dimension")?;
    require(slot.scalar == needs.scalar, name, "a texture of its sampler's scalar type")?;
    require(slot.shadow == needs.shadow, name, "depth with `compare` if it is a shadow sampler, and only then")?;
    require(!attached, name, "a texture that the pass does not draw into")
}

fn check_block(slot: &Slot<u32>, bound: Option<Type>) -> Result {
    let Some(Type::Block { bytes }) = bound else { return Err(unbound(&slot.name)) };
    within("the uniform block's size in bytes", slot.needs.into(), 0, bytes)
}

fn check_uniform(slot: &Slot<UniformSlot>, bound: Option<Type>) -> Result {
    let Some(Type::Uniform { scalar, words }) = bound else { return Err(unbound(&slot.name)) };
    let UniformSlot { shape, words: room, is_array, .. } = slot.needs;
    let fits = if shape.scalar() == Shape::BOOL { scalar != Shape::FLOAT } else { scalar == shape.scalar() };
    require(fits, &slot.name, ["f32 values", "i32 values", "u32 values", "integers"][shape.scalar() as usize])?;
    // A compiler may drop the unused end of an array, so its length is not the author's to match.
    let expected = if is_array { words.next_multiple_of(shape.words()) } else { room };
    same_length("components of the uniform", expected.into(), words.into())
}

#[cold]
fn unbound(name: &str) -> Error {
    Error::Unbound { name: name.into() }
}
