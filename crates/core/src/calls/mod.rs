//! The call stream: WebGL calls as words, which the executor runs and the model reads.
//!
//! A call is one header word, `op | words << 8` (the header counts), then its arguments.

mod stream;
mod table;

pub use stream::{Call, Calls, Stream};
pub use table::{Entry, Flow, Op, TABLE};

/// Names a WebGL object or uniform location. Zero is `null`.
pub type Id = u32;
/// An [`Id`] that names a uniform location.
pub type Location = u32;
/// Names an entry of the store, or one of [`NO_DATA`], [`HEAP`] and [`PIXEL_BUFFER`].
pub type Blob = u32;
/// A byte offset or size. Negative for one that WebGL rejects.
pub type Size = i32;
/// A word that the executor overwrites with its answer.
pub type Reply = u32;

/// What the guard records for a handle that is long deleted, or is another context's.
pub const BAD_ID: Id = !0;

/// Storage only: the content is zeros.
pub const NO_DATA: Blob = 0;
/// Linear memory: `at` is an address, and nothing is retained.
pub const HEAP: Blob = 1;
/// The bound pixel buffer: `at` is an offset into it.
pub const PIXEL_BUFFER: Blob = 2;

/// After an upload of this many bytes, a flush lets the GPU process take it while the next is being copied.
pub const WORTH_A_FLUSH: u64 = 512 << 10;

/// The kinds of WebGL object, named as in `create…` and `delete…`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Buffer,
    Framebuffer,
    Program,
    Query,
    Renderbuffer,
    Sampler,
    Shader,
    Sync,
    Texture,
    TransformFeedback,
    VertexArray,
}

impl Kind {
    /// Every kind, in the order of its word.
    pub const ALL: [Kind; 11] = [
        Kind::Buffer,
        Kind::Framebuffer,
        Kind::Program,
        Kind::Query,
        Kind::Renderbuffer,
        Kind::Sampler,
        Kind::Shader,
        Kind::Sync,
        Kind::Texture,
        Kind::TransformFeedback,
        Kind::VertexArray,
    ];
}

/// The type of a uniform, or of the values that a call gives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub u32);

impl Shape {
    /// Scalar type: `float`.
    pub const FLOAT: u32 = 0;
    /// Scalar type: `int`, and samplers.
    pub const INT: u32 = 1;
    /// Scalar type: `uint`.
    pub const UINT: u32 = 2;
    /// Scalar type: `bool`. Uniforms have it, calls do not.
    pub const BOOL: u32 = 3;
    /// Set on a call whose matrices are row-major.
    pub const TRANSPOSED: u32 = 1 << 8;

    /// A scalar is 1 by 1, and a vector is one column.
    pub const fn new(scalar: u32, columns: u32, rows: u32) -> Shape {
        Shape(scalar | rows << 2 | columns << 5)
    }

    /// One of the scalar types above.
    pub const fn scalar(self) -> u32 {
        self.0 & 3
    }

    /// What a call gives a uniform of this type.
    #[inline]
    pub const fn of_call(self) -> Shape {
        if self.scalar() == Shape::BOOL { Shape(self.0 ^ Shape::BOOL ^ Shape::INT) } else { self }
    }

    /// The length of a column.
    pub const fn rows(self) -> u32 {
        self.0 >> 2 & 7
    }

    /// One, unless this is a matrix.
    pub const fn columns(self) -> u32 {
        self.0 >> 5 & 7
    }

    /// The words in one value.
    pub const fn words(self) -> u32 {
        self.rows() * self.columns()
    }
}
