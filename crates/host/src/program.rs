//! How a program's link came out.

use wasm_bindgen::prelude::*;

use crate::files::Loaded;

#[wasm_bindgen]
extern "C" {
    /// The interface of a linked program.
    pub type Reflection;

    #[wasm_bindgen(method, getter)]
    fn numbers(this: &Reflection) -> Vec<u32>;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Reflection) -> String;
    #[wasm_bindgen(method, getter, js_name = value)]
    fn interface(this: &Reflection) -> JsValue;
}

/// The end of a link.
pub enum Link {
    /// It worked.
    Linked(Reflection),
    /// It did not.
    Failed {
        /// The type of the shader that does not compile, or zero.
        stage: u32,
        /// The first line that the log blames, or zero.
        line: u32,
        /// What the compiler or linker said.
        log: String,
    },
}

/// What a [`Variable`] is to its program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An input of the vertex shader.
    Attribute,
    /// A uniform outside any block.
    Uniform,
    /// A uniform inside one.
    BlockMember,
    /// A uniform block.
    Block,
}

/// An active variable of a program.
pub struct Variable {
    /// What it is.
    pub role: Role,
    /// As WebGL gives it.
    pub name: String,
    /// Its WebGL type.
    pub gl_type: u32,
    /// The length of an array, or the bytes of a block.
    pub size: u32,
    /// An attribute's location, or else its place among the active uniforms or blocks.
    pub index: u32,
}

impl Reflection {
    pub(crate) fn into_link(self) -> Link {
        match (self.interface().is_null(), &*self.numbers()) {
            (true, &[stage, line]) => Link::Failed { stage, line, log: self.text() },
            _ => Link::Linked(self),
        }
    }

    /// Its attributes, uniforms and blocks.
    pub fn variables(&self) -> Vec<Variable> {
        let (numbers, names) = (self.numbers(), self.text());
        let variable = |(&[role, gl_type, size, index], name): (&[u32; 4], &str)| Variable {
            role: [Role::Attribute, Role::Uniform, Role::BlockMember, Role::Block][role as usize & 3],
            name: name.into(),
            gl_type,
            size,
            index,
        };
        numbers.as_chunks().0.iter().zip(names.split_ascii_whitespace()).map(variable).collect()
    }

    /// What the store holds for the call `Linked`.
    pub fn as_stored(&self) -> &Loaded {
        self.unchecked_ref()
    }
}
