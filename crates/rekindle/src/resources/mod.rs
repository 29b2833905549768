//! What a device makes. Handles are cheap to clone, free their object when the last is dropped, and outlive losses.

pub(crate) mod buffer;
pub(crate) mod image;
pub(crate) mod interface;
pub(crate) mod list;
pub(crate) mod object;
pub(crate) mod pipeline;
pub(crate) mod readback;
pub(crate) mod shader;
pub(crate) mod target;
pub(crate) mod texture;
