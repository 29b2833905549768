//! The model: plain data for every live object and for the context's state.
//!
//! Each kind of object has a file, with its folding and its restoring side by side. A fold that returns
//! `None` has found that WebGL rejects the call, or that nothing is left to do.

pub(crate) mod bindings;
pub(crate) mod buffer;
mod clearing;
mod completeness;
mod drawing;
mod feedback;
mod fold;
pub(crate) mod framebuffer;
pub(crate) mod holders;
mod lifetime;
mod mipmaps;
pub(crate) mod objects;
mod pipeline;
pub(crate) mod program;
mod query;
pub(crate) mod recall;
mod runs;
pub(crate) mod sampling;
mod settings;
mod texture;
mod texture_upload;
pub(crate) mod uniforms;
mod vertex_array;

use bindings::Bindings;
pub(crate) use drawing::Known;
use objects::Objects;
use objects::reserved::{DEFAULT_FEEDBACK, DEFAULT_VERTEX_ARRAY};
use pipeline::Pipeline;

use crate::Profile;
use crate::blobs::Kept;
use crate::calls::Kind;
use crate::content::PixelStore;
use crate::extensions::Features;
use crate::reach::ANY_APP;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// Its width and height follow the canvas.
    pub profile: Profile,
    pub features: Features,
    /// Extensions that are on and that the model does not know, by name.
    pub other_extensions: Vec<Kept>,
    pub objects: Objects,
    pub bindings: Bindings,
    pub pipeline: Pipeline,
    pub pixel_store: PixelStore,
    /// What `drawingBufferStorage` asked for, or zero.
    pub canvas_format: u32,
    keeps_canvas: bool,
    /// The browser has shown the drawing buffer, and clears it before its next use.
    pub presented: bool,
    /// The browser shows the canvas at all, as far as is known.
    pub on_screen: bool,
    pub active_feedbacks: u32,
    /// Some buffer that a draw could read may have been written by the GPU.
    drawn_buffers: bool,
    /// The same for textures.
    drawn_textures: bool,
    pub known: Known,
}

impl Model {
    pub fn new(profile: Profile, keeps_canvas: bool) -> Model {
        let mut model = Model {
            profile,
            features: Features::new(profile.webgl2),
            other_extensions: Vec::new(),
            objects: Objects::default(),
            bindings: Bindings::new(&profile),
            pipeline: Pipeline::new(profile.width, profile.height),
            pixel_store: PixelStore::INITIAL,
            canvas_format: 0,
            keeps_canvas,
            presented: false,
            on_screen: true,
            active_feedbacks: 0,
            drawn_buffers: false,
            drawn_textures: false,
            known: Known::Nothing,
        };
        model.add_canvas();
        model.create(Kind::VertexArray, DEFAULT_VERTEX_ARRAY, 0);
        model.create(Kind::TransformFeedback, DEFAULT_FEEDBACK, 0);
        model
    }

    /// Whether the last frame is to be brought back. The renderer draws it again instead.
    #[inline(always)]
    pub fn keeps_canvas(&self) -> bool {
        ANY_APP && self.keeps_canvas
    }
}
