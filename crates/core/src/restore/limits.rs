//! Checks that a new GPU can hold what the old one did.

use crate::Profile;
use crate::gl::*;
use crate::model::Model;
use crate::model::objects::Body;

/// The first limit that `model` needs more of than `gpu` has: its name, the need and the limit.
pub(crate) fn shortfall(model: &Model, gpu: &Profile) -> Option<(&'static str, u32, u32)> {
    let mut found = None;
    let mut need = |name, needed: u32, limit: u32| {
        if needed > limit {
            found = found.or(Some((name, needed, limit)));
        }
    };
    need("MAX_COMBINED_TEXTURE_IMAGE_UNITS", model.bindings.units.len() as u32, gpu.texture_units);
    need("MAX_UNIFORM_BUFFER_BINDINGS", model.bindings.uniform_blocks.len() as u32, gpu.uniform_bindings);
    if !model.bindings.uniform_blocks.is_empty() {
        need("UNIFORM_BUFFER_OFFSET_ALIGNMENT", gpu.uniform_alignment, model.profile.uniform_alignment);
    }
    for (_, object) in model.objects.iter() {
        for (_, image) in object.each_image() {
            let side = image.width.max(image.height);
            match &object.body {
                Body::Texture(texture) if texture.target == TEXTURE_3D => {
                    need("MAX_3D_TEXTURE_SIZE", side.max(image.depth), gpu.max_3d_size)
                }
                Body::Texture(texture) if texture.target == TEXTURE_CUBE_MAP => {
                    need("MAX_CUBE_MAP_TEXTURE_SIZE", side, gpu.max_cube_size)
                }
                Body::Texture(_) => {
                    need("MAX_TEXTURE_SIZE", side, gpu.max_texture_size);
                    need("MAX_ARRAY_TEXTURE_LAYERS", image.depth, gpu.max_layers.max(1));
                }
                Body::Renderbuffer if object.bound => {
                    need("MAX_RENDERBUFFER_SIZE", side, gpu.max_renderbuffer_size);
                    need("MAX_SAMPLES", image.samples, gpu.max_samples);
                }
                _ => {}
            }
        }
    }
    found
}
