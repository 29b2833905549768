//! Rebuilds a model on a blank context. [`emit_rebuild`] shows the whole order.

use super::fill::{Filling, emit_fills};
use crate::calls::{Id, Kind, NO_DATA, Op, Stream};
use crate::content::{Effects, PixelStore, UNPACK_COLOR_SPACE};
use crate::extensions::{Extension, KNOWN};
use crate::gl::*;
use crate::model::Model;
use crate::model::bindings::Range;
use crate::model::framebuffer::emit_renderbuffer;
use crate::model::objects::reserved::*;
use crate::model::objects::{Body, Life, Object};
use crate::reach::{ANY_APP, has_gpu_content};

/// Emits `model`, with the storage of the objects in `fill_now`. `head` is the newest model.
pub(crate) fn emit_rebuild(model: &Model, head: &Model, fill_now: &[Id], filling: Filling, fx: &mut Effects) {
    let out = &mut fx.out;
    emit_context(model, head, out);
    // Every link is under way before anything waits for one.
    for pass in [emit_object, emit_holder, emit_program_state] {
        model.objects.iter().for_each(|(id, object)| pass(model, id, object, out));
    }
    emit_state(model, out);
    // Transform feedback begins last, so until then its buffers can be set aside and filled.
    emit_fills(&model.with_feedback_paused(), fill_now, filling, fx);
    emit_deletions(model, &mut fx.out);
    ANY_APP.then(|| emit_running(model, &mut fx.out));
}

fn emit_context(model: &Model, head: &Model, out: &mut Stream) {
    (0..KNOWN.len() as u32)
        .filter(|&index| model.features.has_index(index))
        .for_each(|index| out.extension(index, NO_DATA));
    model.other_extensions.iter().for_each(|name| out.extension(!0, name.id));
    if head.canvas_format != 0 {
        out.drawing_buffer_storage(head.canvas_format, head.profile.width, head.profile.height);
    }
    // Unlike the rest, this survives a loss.
    out.pixel_storei(UNPACK_COLOR_SPACE, 0);
}

/// Creates an object, and emits what needs no other object.
fn emit_object(model: &Model, id: Id, object: &Object, out: &mut Stream) {
    let Some(kind) = object.kind().filter(|_| id >= FIRST) else { return };
    out.create(kind, id, model.objects.shader(id).map_or(0, |shader| shader.stage));
    match &object.body {
        Body::Buffer(buffer) if object.bound => out.bind_buffer(buffer.natural_target(), id),
        Body::Texture(_) => emit_texture(model, id, out),
        Body::Renderbuffer if object.bound && has_gpu_content() => match object.image(0) {
            Some(image) => emit_renderbuffer(id, image.format.internal(), image, image.samples, out),
            None => out.bind_renderbuffer(RENDERBUFFER, id),
        },
        Body::Sampler(parameters) => parameters.emit(out),
        Body::Shader(shader) => shader.emit(id, out),
        &Body::Query(target) if ANY_APP && target != 0 => {
            out.begin_query(target, id);
            out.end_query(target);
        }
        _ => {}
    }
}

/// Binds a new texture, and emits its parameters.
pub(crate) fn emit_texture(model: &Model, id: Id, out: &mut Stream) {
    if let Some(texture) = model.objects.texture(id).filter(|texture| texture.target != 0) {
        out.bind_texture(texture.target, id);
        texture.parameters.emit(out);
    }
}

/// Emits what an object holds of others.
fn emit_holder(model: &Model, id: Id, object: &Object, out: &mut Stream) {
    let exists = object.bound || id < FIRST;
    match &object.body {
        Body::Program(program) => program.emit_link(id, &model.objects, out),
        Body::Framebuffer(framebuffer) if exists && has_gpu_content() => model.emit_framebuffer(id, framebuffer, out),
        Body::VertexArray(array) if exists => {
            if has_vertex_arrays(model) {
                out.bind_vertex_array(id);
            }
            array.emit(out);
        }
        Body::Feedback(feedback) if ANY_APP && exists && model.features.webgl2() => {
            out.bind_transform_feedback(TRANSFORM_FEEDBACK, id);
            Range::emit_all(&feedback.ranges, TRANSFORM_FEEDBACK_BUFFER, out);
        }
        _ => {}
    }
}

fn emit_program_state(model: &Model, id: Id, object: &Object, out: &mut Stream) {
    if let Body::Program(program) = &object.body {
        program.emit_since_link(id, &model.objects, out);
    }
}

fn has_vertex_arrays(model: &Model) -> bool {
    model.features.core_or(Extension::OES_vertex_array_object)
}

/// Binds the three kinds of object that a deletion takes things out of.
fn emit_holders(model: &Model, out: &mut Stream) {
    model.bindings.emit_framebuffers(out);
    if has_vertex_arrays(model) {
        out.bind_vertex_array(model.bindings.vertex_array);
    }
    if model.features.webgl2() {
        out.bind_transform_feedback(TRANSFORM_FEEDBACK, model.bindings.feedback);
    }
}

fn emit_state(model: &Model, out: &mut Stream) {
    let bindings = &model.bindings;
    emit_holders(model, out);
    (1..bindings.units.len() as u32).for_each(|unit| bindings.emit_unit(unit, out));
    Range::emit_all(&bindings.uniform_blocks, UNIFORM_BUFFER, out);
    bindings.emit_for_uploads(out);
    model.emit_current_program(out);
    model.pipeline.emit(out);
    PixelStore::INITIAL.change_to(&model.pixel_store, out);
}

/// Deletes what the app had deleted, with nothing bound that would let go of it.
fn emit_deletions(model: &Model, out: &mut Stream) {
    let mut deleted = model.objects.iter().filter(|(_, object)| object.life == Life::Deleted).peekable();
    if deleted.peek().is_none() {
        return;
    }
    out.bind_framebuffer(FRAMEBUFFER, 0);
    if has_vertex_arrays(model) {
        out.create(Kind::VertexArray, SCRATCH_VERTEX_ARRAY, 0);
        out.bind_vertex_array(SCRATCH_VERTEX_ARRAY);
    }
    if model.features.webgl2() {
        out.create(Kind::TransformFeedback, SCRATCH_FEEDBACK, 0);
        out.bind_transform_feedback(TRANSFORM_FEEDBACK, SCRATCH_FEEDBACK);
    }
    deleted.for_each(|(id, object)| object.kind().into_iter().for_each(|kind| out.delete(kind, id)));
    emit_holders(model, out);
}

/// Starts the queries and transform feedback that were running. They start from the beginning.
fn emit_running(model: &Model, out: &mut Stream) {
    let bindings = &model.bindings;
    bindings.queries.iter().for_each(|&(target, query)| out.begin_query(target, query));
    if model.active_feedbacks == 0 {
        return;
    }
    for (id, object) in model.objects.iter() {
        if let Body::Feedback(feedback) = &object.body
            && let Some((mode, program)) = feedback.begun
        {
            out.bind_transform_feedback(TRANSFORM_FEEDBACK, id);
            out.use_program(program);
            out.begin_transform_feedback(mode);
            out.pause_transform_feedback();
        }
    }
    out.bind_transform_feedback(TRANSFORM_FEEDBACK, bindings.feedback);
    out.use_program(bindings.program);
    if model.feedback().is_some_and(|feedback| feedback.is_capturing()) {
        out.push(Op::ResumeTransformFeedback, &[]);
    }
}
