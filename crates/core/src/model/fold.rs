//! Folds calls into the model, and logs them in a form that can be replayed.

use super::Model;
use super::bindings::Range;
use super::drawing::Planes;
use super::objects::Life;
use super::objects::reserved::{DEFAULT_VERTEX_ARRAY, FIRST};
use super::texture_upload::Upload;
use crate::calls::{Call, Calls, Flow, HEAP, Kind, NO_DATA, Op, PIXEL_BUFFER};
use crate::content::Effects;
use crate::extensions::KNOWN;
use crate::formats::Class;
use crate::gl::*;
use crate::reach::{ANY_APP, has_gpu_content};

/// No drawing buffer is larger, whatever size its canvas is given.
const LONGEST_SIDE: u32 = 1 << 16;

/// Whether a call only sets state, and is logged as it is.
#[inline(always)]
pub(super) fn is_setting(op: Op) -> bool {
    matches!(op.flow(), Flow::Set | Flow::Repeat) && op != Op::DrawingBufferStorage
}

impl Model {
    /// Folds calls. Ids at or over `id_limit` were never given out, so nothing is created under them.
    pub fn fold(&mut self, words: &[u32], id_limit: u32, fx: &mut Effects) {
        let mut calls = Calls(words);
        // Most calls are logged as they are, and so in bulk: these are the ones that are yet to be.
        let mut unlogged = words;
        loop {
            let before = calls.0;
            match calls.next() {
                Some(Call { op: Op::Uniform, .. }) => calls.0 = self.fold_uniforms(before),
                Some(Call { op: Op::ActiveTexture, args: [_] } | Call { op: Op::BindTexture, args: [_, _] }) => {
                    calls.0 = self.fold_textures(before)
                }
                Some(Call { op, .. }) if op.flow() == Flow::Draw && !self.shows_old_frame() => _ = self.draw(fx),
                Some(Call { op, args }) if is_setting(op) => self.fold_setting(op, args),
                // Engines make these by the thousand, and with their data in the store they too are logged as they are.
                Some(Call { op: op @ Op::BufferSubData, args: &[target, offset, data, at, length] })
                    if data != HEAP =>
                {
                    fx.begin();
                    self.buffer_sub_data([target, offset, data, at, length], fx);
                    self.note_change(op, &[]);
                }
                call => {
                    fx.log.extend(unlogged.get(..unlogged.len() - before.len()).unwrap_or_default());
                    let Some(call) = call else { return };
                    self.fold_other(call, id_limit, fx);
                    unlogged = calls.0;
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn fold_setting(&mut self, op: Op, args: &[u32]) {
        self.fold_state(op, args);
        self.note_change(op, args);
    }

    #[inline(never)]
    fn fold_other(&mut self, Call { op, args }: Call, id_limit: u32, fx: &mut Effects) {
        match (op, op.flow(), args) {
            (_, Flow::Store, _) => return,
            (Op::Create, _, &[_, id, ..]) | (Op::Locate, _, &[id, ..]) if !(FIRST..id_limit).contains(&id) => return,
            (Op::MultiDraw, ..) | (_, Flow::Draw, _) => {
                args.first().filter(|_| op == Op::MultiDraw).and_then(|&call| fx.blobs.claim(call));
                self.renew_canvas(fx);
                self.draw(fx);
            }
            _ => {
                fx.begin();
                self.fold_content(op, args, fx);
                self.note_change(op, args);
            }
        }
        self.log(op, args, fx);
    }

    fn log(&self, op: Op, args: &[u32], fx: &mut Effects) {
        let data = match (op, args) {
            (Op::BufferData, &[.., data, _])
            | (Op::BufferSubData | Op::TexImage | Op::TexSubImage, &[.., data, _, _]) => data,
            (Op::ReadPixels, &[.., PIXEL_BUFFER, _]) => NO_DATA,
            // A restore starts with the drawing buffer as it is by then.
            (Op::DrawingBufferStorage | Op::Resize | Op::Volatile | Op::Abandon, _) => return,
            (Op::ReadPixels | Op::GetBufferSubData | Op::Poll, _) => return,
            _ => NO_DATA,
        };
        let is_bytes = fx.blobs.claim(data).is_some_and(|kept| !kept.is_picture());
        let unpack = self.pixel_store.unpack;
        match (op, args) {
            (Op::BufferData, &[target, size, usage, HEAP, _]) => fx.log.push(op, &[target, size, usage, NO_DATA, 0]),
            (Op::TexImage, &[ref storage @ .., HEAP, _, length]) => {
                fx.log.push_with_list(op, storage, &[NO_DATA, 0, length])
            }
            _ if data == HEAP => {}
            (Op::TexImage | Op::TexSubImage, _) if is_bytes => {
                unpack.change_to(&unpack.tightened(), &mut fx.log);
                fx.log.push(op, args);
                unpack.tightened().change_to(&unpack, &mut fx.log);
            }
            _ => fx.log.push(op, args),
        }
    }

    fn fold_state(&mut self, op: Op, args: &[u32]) -> Option<()> {
        match (op, args) {
            (Op::UseProgram, &[id]) => self.use_program(id),
            (Op::BindSampler, &[unit, id]) => self.bind_sampler(unit, id),
            (Op::BindBuffer, &[target, id]) => self.bind_buffer(target, id),
            (Op::BindBufferBase, &[target, index, buffer]) => {
                self.bind_buffer_range(target, index, Range { buffer, offset: 0, size: 0 })
            }
            (Op::BindBufferRange, &[target, index, buffer, offset, size]) if size != 0 || buffer == 0 => {
                self.bind_buffer_range(target, index, Range { buffer, offset, size })
            }
            (Op::BindVertexArray, &[id]) => {
                let id = if id == 0 { DEFAULT_VERTEX_ARRAY } else { id };
                self.objects.vertex_array(id)?;
                self.mark_bound(id).map(|()| self.bindings.vertex_array = id)
            }
            (Op::BindTransformFeedback, &[TRANSFORM_FEEDBACK, id]) if ANY_APP => self.bind_feedback(id),
            (Op::PauseTransformFeedback | Op::ResumeTransformFeedback | Op::EndTransformFeedback, _) if ANY_APP => {
                self.step_feedback(op)
            }
            (Op::EndQuery, &[target]) if ANY_APP => self.end_query(target),
            (Op::EnableVertexAttribArray | Op::DisableVertexAttribArray, &[index]) => {
                self.enable_attribute(index, op == Op::EnableVertexAttribArray)
            }
            (Op::VertexAttribDivisor, &[index, divisor]) => self.attribute_divisor(index, divisor),
            (Op::VertexAttribPointer, &[index, size, scalar, normalized, stride, offset]) => {
                self.attribute_pointer(op, index, [size, scalar, normalized, stride, offset])
            }
            (Op::VertexAttribIPointer, &[index, size, scalar, stride, offset]) => {
                self.attribute_pointer(op, index, [size, scalar, 0, stride, offset])
            }
            (Op::TexParameterf | Op::TexParameteri, _) if ANY_APP => self.texture_parameter(op, args.try_into().ok()?),
            (Op::SamplerParameterf | Op::SamplerParameteri, _) => self.sampler_parameter(op, args.try_into().ok()?),
            (Op::AttachShader | Op::DetachShader, &[program, shader]) => {
                self.attach_shader(program, shader, op == Op::AttachShader)
            }
            (Op::CompileShader, &[shader]) => self.compile_shader(shader),
            (Op::UniformBlockBinding, &[program, block, binding]) => self.block_binding(program, block, binding),
            _ => {
                self.pipeline.set(op, args, self.features, &self.profile);
                has_gpu_content().then(|| self.fold_framebuffer_state(op, args))?
            }
        }
    }

    fn fold_framebuffer_state(&mut self, op: Op, args: &[u32]) -> Option<()> {
        match (op, args) {
            (Op::BindFramebuffer, &[target, id]) => self.bind_framebuffer(target, id),
            (Op::BindRenderbuffer, &[RENDERBUFFER, id]) => self.bind_renderbuffer(id),
            (
                Op::FramebufferRenderbuffer
                | Op::FramebufferTexture2D
                | Op::FramebufferTextureLayer
                | Op::FramebufferTextureMultiview,
                _,
            ) => self.attach(op, args),
            (Op::DrawBuffers, _) => self.draw_buffers(args),
            (Op::ReadBuffer, &[source]) => self.read_buffer(source),
            (Op::RenderbufferStorage, &[RENDERBUFFER, internal, width, height]) => {
                self.renderbuffer_storage(0, internal, width, height)
            }
            (Op::RenderbufferStorageMultisample, &[RENDERBUFFER, samples, internal, width, height]) => {
                self.renderbuffer_storage(samples, internal, width, height)
            }
            _ => None,
        }
    }

    fn fold_content(&mut self, op: Op, args: &[u32], fx: &mut Effects) -> Option<()> {
        use Op::*;
        if matches!(op, Clear | ClearBufferfi | ClearBufferfv | ClearBufferiv | ClearBufferuiv | BlitFramebuffer) {
            self.renew_canvas(fx);
        }
        match (op, args) {
            (BufferData, _) => self.buffer_data(args.try_into().ok()?, fx),
            (BufferSubData, _) => self.buffer_sub_data(args.try_into().ok()?, fx),
            (CopyBufferSubData, _) if ANY_APP => self.copy_buffer(args.try_into().ok()?, fx),
            (TexImage, &[target, level, internal, width, height, depth, format, scalar, data, at, length])
                if ANY_APP =>
            {
                let upload = Upload { size: [width, height, depth], encoding: (format, scalar), data, at, length };
                self.tex_image(target, level, internal, upload, fx)
            }
            (TexSubImage, &[target, level, x, y, z, width, height, depth, format, scalar, data, at, length]) => {
                let upload = Upload { size: [width, height, depth], encoding: (format, scalar), data, at, length };
                self.tex_sub_image(target, level, [x, y, z], upload, fx)
            }
            (TexStorage2D, &[target, levels, internal, width, height]) => {
                self.tex_storage(target, levels, internal, [width, height, 1], false)
            }
            (TexStorage3D, &[target, levels, internal, width, height, depth]) => {
                self.tex_storage(target, levels, internal, [width, height, depth], true)
            }
            (GenerateMipmap, &[target]) => self.generate_mipmap(target, fx),
            (CopyTexImage2D, &[target, level, internal, _, _, width, height, 0]) if ANY_APP => {
                self.copy_tex_image(target, level, internal, [width, height, 1], fx)
            }
            (CopyTexSubImage2D, &[target, level, to_x, to_y, x, y, width, height]) if ANY_APP => {
                let at = self.address(target, level).filter(|at| !at.layered)?;
                self.copy_tex_sub_image(at, [to_x, to_y, 0], [x, y, width, height], fx)
            }
            (CopyTexSubImage3D, &[target, level, to_x, to_y, to_z, x, y, width, height]) if ANY_APP => {
                let at = self.address(target, level).filter(|at| at.layered)?;
                self.copy_tex_sub_image(at, [to_x, to_y, to_z], [x, y, width, height], fx)
            }
            (Clear, &[mask]) => self.clear_mask(Planes::of_mask(mask)?, fx),
            (ClearBufferfi, &[buffer @ DEPTH_STENCIL, index, ..])
            | (ClearBufferfv, &[buffer @ (COLOR | DEPTH), index, ..]) => {
                self.clear(Planes::of_buffer(buffer, index), Class::Float, fx)
            }
            (ClearBufferiv, &[buffer @ (COLOR | STENCIL), index, ..]) => {
                self.clear(Planes::of_buffer(buffer, index), Class::Int, fx)
            }
            (ClearBufferuiv, &[COLOR, index, ..]) => self.clear(Planes::of_buffer(COLOR, index), Class::Uint, fx),
            (BlitFramebuffer, &[x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter @ (NEAREST | LINEAR)]) => {
                self.blit([x0, y0, x1, y1], [to_x0, to_y0, to_x1, to_y1], mask, filter, fx)
            }
            (InvalidateFramebuffer, &[target, ref points @ ..]) if ANY_APP => self.invalidate(target, points, fx),
            (ReadPixels, &[.., into, _]) if has_gpu_content() => self.read_pixels(into, fx),
            (GetBufferSubData, &[target, ..]) if has_gpu_content() => self.read_buffer_data(target, fx),
            (BeginTransformFeedback, &[mode]) if ANY_APP => self.begin_feedback(mode),
            (BeginQuery, &[target, id]) if ANY_APP => self.begin_query(target, id),
            (PixelStorei, &[name, value]) => {
                self.pixel_store.set(name, value, self.features.webgl2());
                Some(())
            }
            (Create, &[kind, id, detail]) => Kind::ALL.get(kind as usize).map(|&kind| self.create(kind, id, detail)),
            (Delete, &[_, id]) => self.delete(id),
            (Abandon, &[id]) => self.retire(id, Life::Abandoned),
            (Volatile, &[id]) => self.objects.get_mut(id).map(|object| object.volatile = true),
            (ShaderSource, &[shader, source]) => self.shader_source(shader, fx.blobs.claim(source)),
            (BindAttribLocation, &[program, index, name]) if ANY_APP => {
                self.bind_attribute(program, index, fx.blobs.claim(name))
            }
            (TransformFeedbackVaryings, &[program, names, mode]) if ANY_APP => {
                self.feedback_varyings(program, fx.blobs.claim(names), mode)
            }
            (LinkProgram, &[program]) => self.link_program(program),
            (Linked, &[program, interface, ref uniforms @ ..]) => {
                self.linked(program, interface, fx.blobs.claim(interface), uniforms)
            }
            (Locate, &[id, program, name, uniform, element]) => {
                self.locate(id, program, fx.blobs.claim(name), uniform, element)
            }
            (Extension, &[index, name]) => {
                self.other_extensions.extend(fx.blobs.claim(name));
                ((index as usize) < KNOWN.len()).then(|| self.features.enable(index))
            }
            (DrawingBufferStorage, &[internal @ (RGBA8 | SRGB8_ALPHA8 | RGBA16F), width, height])
                if ANY_APP && self.profile.alpha =>
            {
                self.canvas_format = internal;
                self.fold_content(Resize, &[width, height], fx)
            }
            (Resize, &[width, height]) => {
                (self.profile.width, self.profile.height) = (width.min(LONGEST_SIDE), height.min(LONGEST_SIDE));
                self.blank_canvas();
                self.keeps_canvas().then(|| self.emit_wipe(&mut fx.log))
            }
            _ => None,
        }
    }
}
