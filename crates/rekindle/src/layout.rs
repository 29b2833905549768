//! How the bytes of a buffer or an object map to a shader's attributes.

use rekindle_core::calls::Shape;
use rekindle_core::gl;

macro_rules! attributes {
    ($($seen:ident $scalar:ident $normalized:literal: $($name:ident = $columns:literal * $rows:literal)*;)*) => {
        /// The type of one attribute in memory. `Float`, `Unorm`, `Snorm` and `Mat` types reach the shader as
        /// floats, `Uint` as `uint` and `Sint` as `int`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Attribute {
            $($(#[doc = concat!(stringify!($columns), " × ", stringify!($rows), " of `", stringify!($scalar), "`.")] $name,)*)*
        }

        impl Attribute {
            pub(crate) fn storage(self) -> Storage {
                const ALL: &[Storage] = &[$($(Storage {
                    shape: Shape::new(Shape::$seen, $columns, $rows),
                    scalar: gl::$scalar as u16,
                    normalized: $normalized,
                },)*)*];
                ALL[self as usize]
            }
        }
    };
}

attributes! {
    FLOAT FLOAT false: Float32 = 1 * 1 Float32x2 = 1 * 2 Float32x3 = 1 * 3 Float32x4 = 1 * 4;
    FLOAT FLOAT false: Mat2 = 2 * 2 Mat3 = 3 * 3 Mat3x4 = 3 * 4 Mat4x3 = 4 * 3 Mat4 = 4 * 4;
    FLOAT HALF_FLOAT false: Float16x2 = 1 * 2 Float16x4 = 1 * 4;
    FLOAT UNSIGNED_BYTE true: Unorm8x4 = 1 * 4;
    FLOAT BYTE true: Snorm8x4 = 1 * 4;
    FLOAT UNSIGNED_SHORT true: Unorm16x2 = 1 * 2 Unorm16x4 = 1 * 4;
    FLOAT SHORT true: Snorm16x2 = 1 * 2 Snorm16x4 = 1 * 4;
    UINT UNSIGNED_BYTE false: Uint8x4 = 1 * 4;
    UINT UNSIGNED_SHORT false: Uint16x2 = 1 * 2 Uint16x4 = 1 * 4;
    UINT UNSIGNED_INT false: Uint32 = 1 * 1 Uint32x2 = 1 * 2 Uint32x3 = 1 * 3 Uint32x4 = 1 * 4;
    INT SHORT false: Sint16x2 = 1 * 2 Sint16x4 = 1 * 4;
    INT INT false: Sint32 = 1 * 1 Sint32x2 = 1 * 2 Sint32x3 = 1 * 3 Sint32x4 = 1 * 4;
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Storage {
    /// What the shader sees.
    pub shape: Shape,
    pub scalar: u16,
    pub normalized: bool,
}

impl Storage {
    pub fn column_bytes(self) -> u32 {
        self.shape.rows() * rekindle_core::formats::scalar_bytes(self.scalar.into()).unwrap_or(4)
    }
}

/// The attributes in one buffer, by their names in the shader, in the order of the fields that hold them.
///
/// Several attributes in one layout are interleaved; a layout and a buffer for each make a struct of arrays. A name
/// that the shader lacks is skipped, which also serves for padding.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub(crate) attributes: &'a [(&'a str, Attribute)],
    pub(crate) per_instance: bool,
}

impl<'a> Layout<'a> {
    /// A buffer with an element for each vertex.
    pub const fn vertex(attributes: &'a [(&'a str, Attribute)]) -> Self {
        Layout { attributes, per_instance: false }
    }

    /// A buffer with an element for each instance.
    pub const fn instance(attributes: &'a [(&'a str, Attribute)]) -> Self {
        Layout { attributes, per_instance: true }
    }
}

/// A layout, resolved against a linked program.
#[derive(Clone, PartialEq)]
pub(crate) struct Input {
    pub stride: u32,
    pub per_instance: bool,
    pub pointers: Vec<Pointer>,
}

impl Input {
    /// Whether an element can be cut in two after this many bytes.
    pub fn may_split(&self, at: u32) -> bool {
        let is_cut =
            |Pointer { offset, storage, .. }: &Pointer| (offset + 1..offset + storage.column_bytes()).contains(&at);
        at.is_multiple_of(4) && !self.pointers.iter().any(is_cut)
    }
}

/// One attribute location; a matrix takes one for each column.
#[derive(Clone, PartialEq)]
pub(crate) struct Pointer {
    pub location: u32,
    pub offset: u32,
    pub storage: Storage,
}
