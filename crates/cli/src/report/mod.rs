//! What a check found, and the forms in which it is written out.

mod findings;
mod html;
mod junit;
mod outputs;
pub mod terminal;

pub use self::findings::*;
pub use self::outputs::Outputs;
