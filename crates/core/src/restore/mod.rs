//! Turns the model and the journal back into calls.

mod fill;
mod limits;
mod replay;
mod structure;

pub(crate) use fill::{Filling, can_wait, each_reachable, emit_fills};
pub(crate) use limits::shortfall;
pub(crate) use replay::{assess, emit_restore, emit_wants};
pub(crate) use structure::{emit_rebuild, emit_texture};
