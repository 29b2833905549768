//! A program's uniform values and block bindings, and the locations that lead to them.

use std::rc::Rc;

use super::objects::{Body, Object, Objects};
use super::{Known, Model};
use crate::blobs::Kept;
use crate::calls::{Id, Location, Shape, Stream};
use crate::gl::*;

/// More words than any GPU gives a program.
const MAX_WORDS: u32 = 1 << 20;

/// An active uniform, or the tail of an array of them.
#[derive(Clone, Copy, Debug)]
struct Span {
    shape: Shape,
    /// For a sampler, its place in `TEXTURE_TARGETS`.
    sampler: Option<u8>,
    is_array: bool,
    start: u32,
    end: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct UniformLocation {
    program: Id,
    name: Kept,
    span: Span,
}

#[derive(Clone, Debug, Default)]
struct Interface {
    spans: Vec<Span>,
    /// Where each sampler's unit is among the values, and its place in `TEXTURE_TARGETS`.
    samplers: Vec<(u32, u8)>,
    locations: Vec<Location>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Uniforms {
    interface: Rc<Interface>,
    pub values: Vec<u32>,
    blocks: Vec<(u32, u32)>,
}

/// The shape of a uniform of this GL type and, for a sampler, the index of its target in [`crate::TEXTURE_TARGETS`].
pub fn describe_type(gl_type: u32) -> (Shape, Option<u8>) {
    let plain = |scalar, columns, rows| (Shape::new(scalar, columns, rows), None);
    let sampler = |slot| (Shape::new(Shape::INT, 1, 1), Some(slot));
    match gl_type {
        FLOAT => plain(Shape::FLOAT, 1, 1),
        INT => plain(Shape::INT, 1, 1),
        UNSIGNED_INT => plain(Shape::UINT, 1, 1),
        FLOAT_VEC2..=FLOAT_VEC4 => plain(Shape::FLOAT, 1, gl_type - FLOAT_VEC2 + 2),
        INT_VEC2..=INT_VEC4 => plain(Shape::INT, 1, gl_type - INT_VEC2 + 2),
        UNSIGNED_INT_VEC2..=UNSIGNED_INT_VEC4 => plain(Shape::UINT, 1, gl_type - UNSIGNED_INT_VEC2 + 2),
        BOOL..=BOOL_VEC4 => plain(Shape::BOOL, 1, gl_type - BOOL + 1),
        FLOAT_MAT2..=FLOAT_MAT4 => plain(Shape::FLOAT, gl_type - FLOAT_MAT2 + 2, gl_type - FLOAT_MAT2 + 2),
        FLOAT_MAT2X3 => plain(Shape::FLOAT, 2, 3),
        FLOAT_MAT2X4 => plain(Shape::FLOAT, 2, 4),
        FLOAT_MAT3X2 => plain(Shape::FLOAT, 3, 2),
        FLOAT_MAT3X4 => plain(Shape::FLOAT, 3, 4),
        FLOAT_MAT4X2 => plain(Shape::FLOAT, 4, 2),
        FLOAT_MAT4X3 => plain(Shape::FLOAT, 4, 3),
        SAMPLER_CUBE | SAMPLER_CUBE_SHADOW | INT_SAMPLER_CUBE | UNSIGNED_INT_SAMPLER_CUBE => sampler(1),
        SAMPLER_3D | INT_SAMPLER_3D | UNSIGNED_INT_SAMPLER_3D => sampler(2),
        SAMPLER_2D_ARRAY | SAMPLER_2D_ARRAY_SHADOW | INT_SAMPLER_2D_ARRAY | UNSIGNED_INT_SAMPLER_2D_ARRAY => sampler(3),
        _ => sampler(0),
    }
}

impl Uniforms {
    /// Takes the list of a `Linked` call. Blocks may have been bound before this is known.
    pub fn declare(&mut self, list: &[u32]) {
        let mut interface = Interface::default();
        let mut start = 0;
        for &[gl_type, size] in list.as_chunks().0 {
            let (shape, sampler) = describe_type(gl_type);
            let (is_array, size) = (size != 1, (size as i32).unsigned_abs());
            let end = size.saturating_mul(shape.words()).saturating_add(start).min(MAX_WORDS);
            interface.spans.push(Span { shape, sampler, is_array, start, end });
            sampler.iter().for_each(|&slot| interface.samplers.extend((start..end).map(|word| (word, slot))));
            start = end;
        }
        (self.interface, self.values) = (Rc::new(interface), vec![0; start as usize]);
    }

    pub fn locations(&self) -> Vec<Location> {
        self.interface.locations.clone()
    }

    /// The unit of each sampler, and its place in `TEXTURE_TARGETS`.
    pub fn samplers(&self) -> impl Iterator<Item = (u32, usize)> {
        self.interface.samplers.iter().filter_map(|&(word, slot)| Some((*self.values.get(word as usize)?, slot.into())))
    }

    pub fn emit(&self, program: Id, objects: &Objects, out: &mut Stream) {
        if !self.interface.locations.is_empty() {
            out.use_program(program);
        }
        // An array comes back whole through its first location, which spares each element a call.
        let mut done = 0..0;
        for &id in &self.interface.locations {
            let Some(UniformLocation { name, span, .. }) = objects.location(id) else { continue };
            out.locate(id, program, name.id, 0, 0);
            let values = self.values.get(span.start as usize..span.end as usize).unwrap_or_default();
            if !done.contains(&span.start) && values.iter().any(|&word| word != 0) {
                out.uniform(id, span.shape.of_call(), values);
                done = span.start..span.end;
            }
        }
        self.blocks.iter().for_each(|&(block, binding)| out.uniform_block_binding(program, block, binding));
    }
}

impl Span {
    /// Says whether a sampler changed.
    #[inline(always)]
    fn assign(&self, model: &Model, shape: Shape, data: &[u32], values: &mut [u32]) -> bool {
        let Some(slots) = values.get_mut(self.start as usize..self.end as usize) else { return false };
        // The data may be for a part of an array, such as the bones that a mesh has.
        let has_whole_values =
            data.len() == slots.len() || self.is_array && data.len().checked_rem(shape.words() as usize) == Some(0);
        match slots.get_mut(..data.len()) {
            Some(slots) if shape == self.shape && self.sampler.is_none() && has_whole_values => match (slots, data) {
                // For so few words, wasm's `memory.copy` costs several times what a load and a store do.
                ([slot], &[word]) => *slot = word,
                (slots, _) => slots.copy_from_slice(data),
            },
            _ => return self.convert(model, shape, data, slots),
        }
        false
    }

    #[inline(never)]
    fn convert(&self, model: &Model, shape: Shape, data: &[u32], slots: &mut [u32]) -> bool {
        let (words, rows, columns) = (shape.words() as usize, shape.rows() as usize, shape.columns() as usize);
        let boolean = self.shape.scalar() == Shape::BOOL;
        let transposed = shape.0 & Shape::TRANSPOSED != 0;
        let fits = (shape.rows(), shape.columns()) == (self.shape.rows(), self.shape.columns())
            && (boolean || shape.scalar() == self.shape.scalar())
            && (model.features.webgl2() || !transposed)
            && data.len().checked_rem(words) == Some(0)
            && (self.is_array || data.len() == words)
            && (self.sampler.is_none() || data.iter().all(|&unit| unit < model.profile.texture_units));
        let length = if fits { data.len().min(slots.len()) } else { 0 };
        let mut changed = false;
        for (index, slot) in slots.iter_mut().enumerate().take(length) {
            let within = index % words;
            let from = if transposed { index - within + within % rows * columns + within / rows } else { index };
            let word = data.get(from).copied().unwrap_or(0);
            let word = match shape.scalar() {
                Shape::FLOAT if boolean => (f32::from_bits(word) != 0.0).into(),
                _ => word,
            };
            changed |= std::mem::replace(slot, word) != word;
        }
        changed && self.sampler.is_some()
    }
}

impl Model {
    /// Folds a `Uniform` call into `values`, which are those of the current program.
    #[inline(always)]
    pub(super) fn assign_uniform(&mut self, id: Location, shape: Shape, data: &[u32], values: &mut [u32]) {
        if let Some(Object { body: Body::Location(location), .. }) = self.objects.peek_usable(id)
            && location.program == self.bindings.program
            && location.span.assign(self, shape, data, values)
        {
            self.known = self.known.min(Known::Targets);
        }
    }

    pub(super) fn locate(
        &mut self,
        id: Location,
        program: Id,
        name: Option<Kept>,
        uniform: u32,
        element: u32,
    ) -> Option<()> {
        let interface = Rc::make_mut(&mut self.objects.program_mut(program)?.uniforms.interface);
        let mut span = *interface.spans.get(uniform as usize)?;
        span.start = span.start.saturating_add(element.saturating_mul(span.shape.words())).min(span.end);
        interface.locations.push(id);
        self.objects.insert(id, Object::new(Body::Location(UniformLocation { program, name: name?, span })));
        Some(())
    }

    pub(super) fn block_binding(&mut self, program: Id, block: u32, binding: u32) -> Option<()> {
        (binding < self.profile.uniform_bindings).then_some(())?;
        let blocks = &mut self.objects.program_mut(program)?.uniforms.blocks;
        blocks.retain(|&(other, _)| other != block);
        blocks.push((block, binding));
        Some(())
    }
}
