//! Which content can be read back.

use super::workbench::wide_form;
use crate::content::{Image, Place};
use crate::extensions::Extension::*;
use crate::formats::{Class, Format, pixel_bytes};
use crate::model::Model;
use crate::model::objects::reserved::CANVAS_DEPTH;
use crate::model::objects::{Body, Life};
use crate::reach::has_gpu_content;

/// Whether the content of `place` can be read back and put back.
pub(crate) fn can_read(model: &Model, place: Place) -> bool {
    let Some((object, image)) = model.objects.get(place.id).zip(model.objects.image(place)) else { return false };
    let features = model.features;
    let possible = match (&object.body, image.format.class) {
        (Body::Buffer(buffer), _) => features.webgl2() && !buffer.indices,
        (_, Class::Plain | Class::Compressed) => false,
        // WebGL 1 has no blit, so there only what can be sampled can be read.
        (body, Class::Depth | Class::DepthStencil | Class::Stencil) => {
            features.webgl2() || matches!(body, Body::Texture(_)) && !place.stencil
        }
        (Body::Texture(texture), _) => place.image < texture.faces() || features.core_or(OES_fbo_render_mipmap),
        _ => true,
    };
    // A drawing buffer that is shown and not preserved may be cleared at any moment.
    let steady = place.id > CANVAS_DEPTH || model.profile.preserve || !(model.on_screen || model.presented);
    let fits = wide_bytes(image, &object.body).is_some_and(|bytes| (1..=i32::MAX as u32).contains(&bytes));
    has_gpu_content()
        && possible
        && steady
        && fits
        && object.life != Life::Deleted
        && !object.unreadable
        && !object.forfeited
}

pub(super) fn wide_bytes(image: &Image, body: &Body) -> Option<u32> {
    let (_, format, scalar) = wide_form(image.format.class);
    let pixel = if matches!(body, Body::Buffer(_)) { 1 } else { pixel_bytes(format, scalar)? };
    image.width.checked_mul(image.height)?.checked_mul(pixel)
}

/// Whether the specification promises that a read works. Asking WebGL instead costs a stall.
pub(super) fn is_sure(model: &Model, place: Place, image: &Image) -> bool {
    let renders = image.format.class == Class::Norm8
        || !image.format.has_depth()
            && !image.format.has_stencil()
            && Format::of_renderbuffer(model.features, image.format.internal()).is_some();
    let plain = match model.objects.get(place.id).map(|object| &object.body) {
        Some(Body::Buffer(_)) => return true,
        Some(Body::Texture(texture)) => {
            texture.immutable_levels > 0 || texture.faces() == 1 && place.image == 0 && texture.levels.0 == 0
        }
        _ => place.id > CANVAS_DEPTH && image.samples == 0,
    };
    model.features.webgl2() && renders && plain
}
