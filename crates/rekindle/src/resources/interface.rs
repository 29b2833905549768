//! A linked program's inputs, checked against the pipeline's layouts.

use std::cell::{Cell, RefCell};

use rekindle_core::calls::{Id, Location, Shape, Stream};
use rekindle_core::{BlobKind, TEXTURE_TARGETS, describe_type, gl};
use rekindle_host::{Reflection, Role, Variable};

use crate::error::{Error, Result, require, within};
use crate::gpu::Gpu;
use crate::gpu::bypass::Mark;
use crate::layout::{Input, Layout, Pointer};
use crate::words;

/// WebGL's limit.
const MAX_STRIDE: u32 = 255;

/// Stands for a name. For a literal the compiler works it out, so binding by name costs no comparison of strings.
#[inline(always)]
pub(crate) const fn key_of(name: &str) -> u64 {
    let (mut hash, mut rest) = (0xCBF2_9CE4_8422_2325_u64, name.as_bytes());
    while let [byte, tail @ ..] = rest {
        (hash, rest) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01B3), tail);
    }
    hash
}

pub(crate) struct Slot<T> {
    pub name: String,
    pub key: u64,
    pub needs: T,
}

pub(crate) struct UniformSlot {
    pub location: Location,
    pub shape: Shape,
    /// Where its value is in [`Interface::values`].
    pub at: u32,
    pub words: u32,
    pub is_array: bool,
}

impl UniformSlot {
    /// Gives it a value, unless it is known to hold that already.
    #[inline(always)]
    pub fn set(&self, calls: &mut Stream, held: &mut [u32], given: &[u32], is_stale: bool) {
        if words::overwrite(held, given) || is_stale {
            calls.uniform(self.location, self.shape.of_call(), held);
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct TextureSlot {
    pub target: u16,
    pub scalar: u8,
    pub shadow: bool,
}

/// A texture's unit and a block's binding are its index here.
#[derive(Default)]
pub(crate) struct Interface {
    pub inputs: Vec<Input>,
    pub textures: Vec<Slot<TextureSlot>>,
    /// Each with its size in bytes.
    pub blocks: Vec<Slot<u32>>,
    pub uniforms: Vec<Slot<UniformSlot>>,
    /// What the program's uniforms hold, one after the other.
    pub values: RefCell<Vec<u32>>,
    pub values_mark: Cell<Mark>,
    /// The stamp of the bindings that it was last checked against, and where among them each slot has its value.
    pub checked: Cell<u64>,
    pub sources: Vec<Cell<u32>>,
}

fn slot<T>(name: &str, needs: T) -> Slot<T> {
    Slot { name: name.into(), key: key_of(name), needs }
}

impl Interface {
    /// Also tells the keeper of the link, and gives samplers and blocks their bindings.
    pub fn new(gpu: &mut Gpu, program: Id, reflection: &Reflection, layouts: &[Layout]) -> Result<Interface> {
        let variables = reflection.variables();
        let of = |role| variables.iter().filter(move |variable| variable.role == role);
        let mut interface = Interface::default();
        for layout in layouts {
            interface.inputs.push(resolve(layout, &variables)?);
        }
        for attribute in of(Role::Attribute).filter(|attribute| !attribute.name.starts_with("gl_")) {
            let named = layouts.iter().flat_map(|layout| layout.attributes).filter(|(name, _)| *name == attribute.name);
            match named.count() {
                0 => return Err(Error::Unbound { name: attribute.name.clone() }),
                count => require(count == 1, &attribute.name, "to be in the layouts only once")?,
            }
        }

        let blob = gpu.queue.keeper.new_blob(0, BlobKind::Value);
        gpu.queue.surface.put(blob, reflection.as_stored());
        let uniforms: Vec<u32> = of(Role::Uniform).flat_map(|uniform| [uniform.gl_type, uniform.size]).collect();
        gpu.queue.calls.linked(program, blob, &uniforms);
        gpu.bound.program(&mut gpu.queue.calls, program);
        for (index, uniform) in (0..).zip(of(Role::Uniform)) {
            interface.add_uniform(gpu, program, index, uniform);
        }
        for block in of(Role::Block) {
            gpu.queue.calls.uniform_block_binding(program, block.index, interface.blocks.len() as u32);
            interface.blocks.push(slot(&block.name, block.size));
        }
        let slots = interface.textures.len() + interface.blocks.len() + interface.uniforms.len();
        interface.sources.resize_with(slots, Cell::default);
        Ok(interface)
    }

    fn add_uniform(&mut self, gpu: &mut Gpu, program: Id, index: u32, uniform: &Variable) {
        let location = gpu.queue.keeper.new_id();
        gpu.queue.text(&uniform.name, &|calls, name| calls.locate(location, program, name, index, 0));
        let array = uniform.name.strip_suffix("[0]");
        let name = array.unwrap_or(&uniform.name);
        let (shape, sampler) = describe_type(uniform.gl_type);
        let Some(sampler) = sampler else {
            let words = shape.words() * uniform.size;
            let values = self.values.get_mut();
            let (at, is_array) = (values.len() as u32, array.is_some());
            values.resize((at + words) as usize, 0);
            return self.uniforms.push(slot(name, UniformSlot { location, shape, at, words, is_array }));
        };
        let units: Vec<u32> = (self.textures.len() as u32..).take(uniform.size as usize).collect();
        gpu.queue.calls.uniform(location, shape, &units);
        for element in 0..uniform.size {
            let scalar = match uniform.gl_type {
                gl::INT_SAMPLER_2D..=gl::INT_SAMPLER_2D_ARRAY => Shape::INT,
                gl::UNSIGNED_INT_SAMPLER_2D..=gl::UNSIGNED_INT_SAMPLER_2D_ARRAY => Shape::UINT,
                _ => Shape::FLOAT,
            };
            let shadows = [gl::SAMPLER_2D_SHADOW, gl::SAMPLER_2D_ARRAY_SHADOW, gl::SAMPLER_CUBE_SHADOW];
            let (target, shadow) = (TEXTURE_TARGETS[usize::from(sampler)], shadows.contains(&uniform.gl_type));
            let name = if array.is_some() { &format!("{name}[{element}]") } else { name };
            self.textures.push(slot(name, TextureSlot { target: target as u16, scalar: scalar as u8, shadow }));
        }
    }
}

fn resolve(layout: &Layout, variables: &[Variable]) -> Result<Input> {
    let mut input = Input { stride: 0, per_instance: layout.per_instance, pointers: Vec::new() };
    for &(name, attribute) in layout.attributes {
        let storage = attribute.storage();
        if let Some(variable) = variables.iter().find(|it| it.role == Role::Attribute && it.name == name) {
            let (shape, _) = describe_type(variable.gl_type);
            let needs = ["a float or normalised type", "a Sint type", "a Uint type", ""][shape.scalar() as usize];
            require(shape.scalar() == storage.shape.scalar(), name, needs)?;
            require(shape.columns() == storage.shape.columns(), name, "a type with as many columns as in the shader")?;
            input.pointers.extend((0..shape.columns()).map(|column| Pointer {
                location: variable.index + column,
                offset: input.stride + column * storage.column_bytes(),
                storage,
            }));
        }
        input.stride += storage.shape.columns() * storage.column_bytes();
    }
    within("the layout's stride in bytes", input.stride.into(), 4, MAX_STRIDE)?;
    Ok(input)
}
