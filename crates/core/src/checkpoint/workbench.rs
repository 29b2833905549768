//! Borrows the app's context for rekindle's own work, and gives it back as it was.

use super::shaders::CORNERS;
use crate::blobs::BlobKind;
use crate::calls::{HEAP, Id, Kind, NO_DATA, Op, Stream};
use crate::content::{Effects, Image, PixelStore, Place};
use crate::extensions::Extension;
use crate::formats::Class;
use crate::gl::*;
use crate::model::Model;
use crate::model::framebuffer::Attachment;
use crate::model::objects::reserved::*;
use crate::model::program::{STAGES, emit_attached_shader};
use crate::model::sampling::emit_nearest;
use crate::reach::{ANY_APP, has_gpu_content};

pub(crate) struct Workbench<'a> {
    pub model: &'a Model,
    pub fx: &'a mut Effects,
    took_feedback: bool,
    took_framebuffers: bool,
    took_pipeline: bool,
    took_program: bool,
}

impl<'a> Workbench<'a> {
    /// Sets up for uploads and reads: unit 0, tight rows, and no pixel buffer.
    pub fn borrow(model: &'a Model, fx: &'a mut Effects) -> Workbench<'a> {
        let out = &mut fx.out;
        model.pixel_store.change_to(&PixelStore::TIGHT, out);
        out.active_texture(TEXTURE0);
        if model.features.webgl2() {
            out.bind_buffer(PIXEL_UNPACK_BUFFER, 0);
            out.bind_buffer(PIXEL_PACK_BUFFER, 0);
        }
        // WebGL bars any other use of a buffer that the bound transform feedback holds.
        let took_feedback =
            ANY_APP && model.feedback().is_some_and(|feedback| !feedback.is_capturing() && !feedback.ranges.is_empty());
        if took_feedback {
            out.create(Kind::TransformFeedback, SCRATCH_FEEDBACK, 0);
            out.bind_transform_feedback(TRANSFORM_FEEDBACK, SCRATCH_FEEDBACK);
        }
        Workbench { model, fx, took_feedback, took_framebuffers: false, took_pipeline: false, took_program: false }
    }

    pub fn give_back(self) {
        let (model, out) = (self.model, &mut self.fx.out);
        let bindings = &model.bindings;
        if has_gpu_content() && self.took_pipeline {
            model.pipeline.emit(out);
            out.bind_vertex_array(bindings.vertex_array);
            out.delete(Kind::VertexArray, SCRATCH_VERTEX_ARRAY);
        }
        if has_gpu_content() && self.took_program {
            model.emit_program_again(out);
        }
        if self.took_framebuffers {
            bindings.emit_framebuffers(out);
        }
        if self.took_feedback {
            out.bind_transform_feedback(TRANSFORM_FEEDBACK, bindings.feedback);
            out.delete(Kind::TransformFeedback, SCRATCH_FEEDBACK);
        }
        // A vertex array can hold a deleted buffer, which cannot be bound again.
        let indices = model.bound_buffer(ELEMENT_ARRAY_BUFFER).unwrap_or(0);
        if !model.features.webgl2() && (indices == 0 || model.objects.usable(indices).is_some()) {
            out.bind_buffer(ELEMENT_ARRAY_BUFFER, indices);
        }
        bindings.emit_for_uploads(out);
        PixelStore::TIGHT.change_to(&model.pixel_store, out);
    }

    pub fn out(&mut self) -> &mut Stream {
        &mut self.fx.out
    }

    /// Sets up for draws, clears and blits.
    pub(super) fn take_pipeline(&mut self) {
        if std::mem::replace(&mut self.took_pipeline, true) {
            return;
        }
        let (model, out) = (self.model, &mut self.fx.out);
        model.pipeline.emit_neutral(out);
        if model.features.webgl2() {
            out.bind_sampler(0, 0);
        } else {
            out.extension(Extension::OES_vertex_array_object as u32, NO_DATA);
        }
        out.create(Kind::VertexArray, SCRATCH_VERTEX_ARRAY, 0);
        out.bind_vertex_array(SCRATCH_VERTEX_ARRAY);
    }

    /// Binds a framebuffer that has `place` and nothing else. [`Workbench::release`] deletes it.
    pub(super) fn frame(&mut self, place: Place, image: &Image) {
        self.bind_scratch_framebuffer();
        let (model, out) = (self.model, &mut self.fx.out);
        if place.id <= CANVAS_DEPTH {
            return out.bind_framebuffer(FRAMEBUFFER, 0);
        }
        model.emit_attachment(Attachment { point: image.format.attachment_point(0), place, views: 0 }, out);
    }

    pub(super) fn bind_scratch_framebuffer(&mut self) {
        self.took_framebuffers = true;
        self.out().create(Kind::Framebuffer, SCRATCH_FRAMEBUFFER, 0);
        self.out().bind_framebuffer(FRAMEBUFFER, SCRATCH_FRAMEBUFFER);
    }

    /// Binds a new 2D texture that samples texel by texel.
    pub(super) fn scratch_texture(&mut self) {
        self.out().create(Kind::Texture, SCRATCH_TEXTURE, 0);
        self.out().bind_texture(TEXTURE_2D, SCRATCH_TEXTURE);
        emit_nearest(self.out());
    }

    pub(super) fn release(&mut self, objects: &[(Kind, Id)]) {
        objects.iter().for_each(|&(kind, id)| self.fx.out.delete(kind, id));
    }

    /// Draws over a whole image: once, or for each bit of the stencil with `per_bit` called before it.
    pub(super) fn draw(&mut self, sources: [&'static str; 2], image: &Image, per_bit: Option<fn(&mut Stream, u32)>) {
        let webgl2 = self.model.features.webgl2();
        self.took_program = true;
        self.out().create(Kind::Program, SCRATCH_PROGRAM, 0);
        for (stage, source) in STAGES.into_iter().zip(sources) {
            let text = self.fx.blobs.make(0, BlobKind::Value, self.fx.now);
            self.out().text(text.id, source.as_ptr() as u32, source.len() as u32);
            emit_attached_shader(SCRATCH_PROGRAM, stage, text.id, self.out());
            self.release(&[(Kind::Shader, SCRATCH_SHADER)]);
        }
        let out = self.out();
        out.link_program(SCRATCH_PROGRAM);
        out.use_program(SCRATCH_PROGRAM);
        out.push(Op::Viewport, &[0, 0, image.width, image.height]);
        if !webgl2 {
            out.create(Kind::Buffer, SCRATCH_BUFFER, 0);
            out.bind_buffer(ARRAY_BUFFER, SCRATCH_BUFFER);
            out.buffer_data(ARRAY_BUFFER, size_of_val(&CORNERS) as i32, STATIC_DRAW, HEAP, CORNERS.as_ptr() as u32);
            out.vertex_attrib_pointer(0, 2, FLOAT, false, 0, 0);
            out.enable_vertex_attrib_array(0);
        }
        for bit in 0..if per_bit.is_some() { 8 } else { 1 } {
            per_bit.iter().for_each(|prepare| prepare(out, 1 << bit));
            out.draw_arrays(TRIANGLES, 3 * bit, 3);
        }
        if !webgl2 {
            out.delete(Kind::Buffer, SCRATCH_BUFFER);
        }
        out.use_program(0);
        out.delete(Kind::Program, SCRATCH_PROGRAM);
    }
}

/// The form in which a class of texels travels: an internal format that holds any of them, and its `format` and `type`.
pub(super) fn wide_form(class: Class) -> (u32, u32, u32) {
    match class {
        Class::Srgb => (SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE),
        Class::Norm10 => (RGB10_A2, RGBA, UNSIGNED_INT_2_10_10_10_REV),
        Class::Norm16 => (RGBA16, RGBA, UNSIGNED_SHORT),
        Class::Snorm8 => (RGBA8_SNORM, RGBA, BYTE),
        Class::Snorm16 => (RGBA16_SNORM, RGBA, SHORT),
        Class::Float => (RGBA32F, RGBA, FLOAT),
        Class::Int => (RGBA32I, RGBA_INTEGER, INT),
        Class::Uint => (RGBA32UI, RGBA_INTEGER, UNSIGNED_INT),
        _ => (RGBA8, RGBA, UNSIGNED_BYTE),
    }
}
