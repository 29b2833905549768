//! Passes: draws are recorded, merged and checked, and only then encoded.

mod bindings;
mod encode;
mod recorder;
mod recording;
mod sort;
mod split;

pub use bindings::UniformValue;
pub use encode::PassDesc;
pub use recorder::Pass;
