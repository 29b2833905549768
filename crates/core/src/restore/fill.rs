//! Gives buffers and textures their storage and content. This is the bulk of a restore, so it can wait for first use.

use crate::calls::{Id, Op, WORTH_A_FLUSH};
use crate::checkpoint::Workbench;
use crate::content::{Effects, Image, Patch, Place};
use crate::gl::TEXTURE_BASE_LEVEL;
use crate::model::Model;
use crate::model::objects::{Body, Life, Object};
use crate::reach::has_gpu_content;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Filling {
    /// Enough to answer any query that does not read content.
    StorageOnly,
    Whole,
}

/// Whether an object can be filled later, in the midst of the app's calls.
pub(crate) fn can_wait(object: &Object) -> bool {
    matches!(object.body, Body::Buffer(_) | Body::Texture(_))
        && object.life != Life::Deleted
        && !object.any_content(&|content| content.best_patches().iter().any(|patch| patch.painted))
}

/// Visits what the next call may read or write: a draw, or else any call that works on content.
pub(crate) fn each_reachable(model: &Model, draw: bool, visit: &mut dyn FnMut(Id)) {
    let bindings = &model.bindings;
    let mut holders = [bindings.draw_framebuffer, bindings.feedback, 0];
    if draw {
        model.each_sampled(visit);
        model.each_draw_buffer(visit);
    } else {
        bindings.unit(bindings.active_unit).textures.into_iter().chain(bindings.buffers).for_each(&mut *visit);
        model.objects.vertex_array(bindings.vertex_array).iter().for_each(|array| visit(array.indices));
        holders[2] = bindings.read_framebuffer;
    }
    holders.into_iter().filter_map(|id| model.objects.get(id)).for_each(|holder| holder.each_held(visit));
}

pub(crate) fn emit_fills(model: &Model, ids: &[Id], filling: Filling, fx: &mut Effects) {
    if !ids.is_empty() {
        let mut bench = Workbench::borrow(model, fx);
        for &id in ids {
            fill(&mut bench, id, filling);
            if filling == Filling::Whole && model.objects.get(id).is_some_and(|it| it.gpu_bytes() >= WORTH_A_FLUSH) {
                bench.out().flush();
            }
        }
        bench.give_back();
    }
}

fn fill(bench: &mut Workbench, id: Id, filling: Filling) -> Option<()> {
    let model = bench.model;
    let object = model.objects.get(id)?;
    let whole = filling == Filling::Whole && !object.images.is_empty();
    let texture = model.objects.texture(id).filter(|texture| texture.target != 0);
    if let Some(buffer) = model.objects.buffer(id) {
        let patches = object.image(0)?.content(Place::of(id))?.best_patches();
        let target = model.bind_for_filling(id, buffer, bench.out());
        buffer.emit_storage(object, target, if whole { patches } else { &[] }, bench.out());
        return Some(());
    } else if let Some(texture) = texture {
        bench.out().bind_texture(texture.target, id);
        // Drivers mishandle a texture whose levels are defined while its base is not the first.
        let base = texture.levels.0 as i32;
        (base != 0).then(|| bench.out().tex_parameteri(texture.target, TEXTURE_BASE_LEVEL, 0));
        texture.emit_storage(object, whole, bench.out());
        (base != 0).then(|| bench.out().tex_parameteri(texture.target, TEXTURE_BASE_LEVEL, base));
    }
    whole.then_some(())?;
    object.each_content(id, &mut |place, image, content| {
        let defined = usize::from(texture.is_some_and(|texture| texture.defining_patch(image).is_some()));
        content.best_patches().iter().skip(defined).for_each(|patch| put(bench, place, image, patch));
    });
    regenerate(bench, id)
}

/// Emits one patch onto storage that exists.
pub(super) fn put(bench: &mut Workbench, place: Place, image: &Image, patch: &Patch) {
    let model = bench.model;
    if has_gpu_content() && patch.painted {
        bench.paint(place, image, patch);
    } else if let Some(texture) = model.objects.texture(place.id) {
        bench.out().bind_texture(texture.target, place.id);
        texture.emit_patch(place, &patch.truest(), bench.out());
    } else if let Some(buffer) = model.objects.buffer(place.id) {
        let target = model.bind_for_filling(place.id, buffer, bench.out());
        bench.out().push(Op::BufferSubData, &[target, patch.rect.x, patch.data.id, patch.at, patch.length]);
    }
}

/// Emits a texture's generated mipmaps, if it has any.
pub(super) fn regenerate(bench: &mut Workbench, id: Id) -> Option<()> {
    let model = bench.model;
    let texture = model.objects.texture(id).filter(|texture| texture.generated.is_some())?;
    bench.out().bind_texture(texture.target, id);
    texture.emit_generated(model.features.webgl2(), bench.out());
    Some(())
}
