//! What is in a buffer or image, and how to get it back: uploads that we kept, or work done on the GPU.

mod effects;
mod image;
mod patch;
mod pixel_store;
mod version;

pub(crate) use effects::Effects;
pub(crate) use image::{Content, Image};
pub(crate) use patch::{Patch, Rect};
pub use pixel_store::{Layout, UNPACK_COLOR_SPACE};
pub(crate) use pixel_store::{PixelStore, Unpack};
pub use version::Fidelity;
pub(crate) use version::{Place, Version};
