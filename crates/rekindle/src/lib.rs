//! A safe, fast WebGL 2 renderer that survives the loss of the GPU, on the page or in a worker.
//!
//! Handles stay valid across any number of losses, and what they hold comes back, so an app has no recovery code.
//! Start with [`run`].

mod camera;
mod config;
mod device;
mod error;
mod event;
mod file;
mod format;
mod gpu;
mod layout;
mod pass;
mod rect;
mod resources;
mod runtime;
mod sampler;
mod sprites;
mod state;
mod stats;
mod words;

pub use bytemuck;
pub use camera::Camera;
pub use config::{Config, Redraw, Thread};
pub use device::Device;
pub use error::{Error, Result, Stage};
pub use event::{Event, Pointer, PointerAction};
pub use file::{File, fetch};
pub use format::Format;
pub use layout::{Attribute, Layout};
pub use pass::{Pass, PassDesc, UniformValue};
pub use rect::Rect;
pub use rekindle_host::query;
pub use resources::buffer::{Buffer, BufferDesc, Usage};
pub use resources::image::Source;
pub use resources::list::List;
pub use resources::object::Recovery;
pub use resources::pipeline::{Pipeline, PipelineDesc};
pub use resources::readback::Pixels;
pub use resources::target::{DepthBuffer, Target, TargetDesc};
pub use resources::texture::{Dimension, Mips, Texture, TextureDesc, View};
pub use runtime::{App, run, spawn};
pub use sampler::{Filter, Sampler, Wrap};
pub use sprites::{Region, Sprite, Sprites};
pub use state::{Blend, Compare, Depth, Equation, Face, Factor, Stencil, StencilOp, Topology};
pub use stats::{Counts, Stats, Timing};
pub use wasm_bindgen::JsValue;

/// Compiles the manual's code.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust-api.md")]
struct Manual;
