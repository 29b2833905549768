//! Passes: draws are recorded, merged and checked, and only then encoded.

mod bindings;
mod capture;
mod desc;
mod draws;
mod encode;
mod entry;
mod recorder;
mod recording;
mod sort;
mod split;

pub use bindings::UniformValue;
pub use desc::PassDesc;
pub use recorder::Pass;
