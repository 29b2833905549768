//! What a pass draws into, and how it starts.

use crate::resources::target::Target;

/// Describes a pass. By default it draws over what the canvas holds.
#[derive(Clone, Copy, Default)]
pub struct PassDesc<'a> {
    /// Names it in errors.
    pub label: &'a str,
    /// What it draws into, if not the canvas.
    pub target: Option<&'a Target>,
    /// First fills every colour attachment with this.
    pub color: Option<[f32; 4]>,
    /// First fills the depth buffer with this, if there is one.
    pub depth: Option<f32>,
    /// First fills the stencil buffer with this, if there is one.
    pub stencil: Option<u8>,
}

impl<'a> PassDesc<'a> {
    /// First clears the colour to `color`, the depth to 1 and the stencil to 0.
    pub const fn clear(color: [f32; 4]) -> Self {
        PassDesc { label: "", target: None, color: Some(color), depth: Some(1.0), stencil: Some(0) }
    }

    /// The same pass, into `target`.
    pub const fn to(self, target: &'a Target) -> Self {
        PassDesc { target: Some(target), ..self }
    }
}
