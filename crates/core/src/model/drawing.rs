//! What draws and reads do to content.

use super::Model;
use super::framebuffer::{Attachment, Framebuffer};
use super::objects::reserved::*;
use super::objects::{Body, Object};
use super::program::Outcome;
use crate::calls::{Id, Op, PIXEL_BUFFER, Stream};
use crate::content::{Effects, Fidelity, Patch, Place, Rect};
use crate::gl::*;
use crate::reach::{ANY_APP, has_gpu_content};

/// The planes of a framebuffer that a call touches. Bits of `color` stand for draw buffers.
#[derive(Clone, Copy)]
pub(super) struct Planes {
    pub color: u32,
    pub depth: bool,
    pub stencil: bool,
}

impl Planes {
    pub fn of_mask(mask: u32) -> Option<Planes> {
        (mask & !(COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT) == 0).then_some(Planes {
            color: if mask & COLOR_BUFFER_BIT != 0 { !0 } else { 0 },
            depth: mask & DEPTH_BUFFER_BIT != 0,
            stencil: mask & STENCIL_BUFFER_BIT != 0,
        })
    }

    /// From the first two arguments of `clearBuffer…`.
    pub fn of_buffer(buffer: u32, index: u32) -> Planes {
        Planes {
            color: if buffer == COLOR { 1u32.checked_shl(index).unwrap_or(0) } else { 0 },
            depth: matches!(buffer, DEPTH | DEPTH_STENCIL) && index == 0,
            stencil: matches!(buffer, STENCIL | DEPTH_STENCIL) && index == 0,
        }
    }

    pub fn points(self, framebuffer: &Framebuffer) -> impl Iterator<Item = u32> + use<> {
        let colors = self.color & framebuffer.draw_buffers;
        let colors = (0..colors.bit_width()).filter(move |index| colors >> index & 1 != 0);
        let others =
            self.depth.then_some(DEPTH_ATTACHMENT).into_iter().chain(self.stencil.then_some(STENCIL_ATTACHMENT));
        colors.map(|index| COLOR_ATTACHMENT0 + index).chain(others)
    }
}

/// How much of the last draw still holds. The next one need only look at the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Known {
    Nothing,
    /// It writes to the same places.
    Targets,
    /// It reads the same too, so it adds nothing.
    All,
}

impl Model {
    /// Takes note of a call that is not a draw, once it is folded. Only what the GPU made can add to a draw's inputs.
    #[inline(always)]
    pub(super) fn note_change(&mut self, op: Op, args: &[u32]) {
        use Op::*;
        let may_add = match (op, args) {
            _ if !has_gpu_content() => false,
            (Disable | Enable, [DEPTH_TEST | RASTERIZER_DISCARD | STENCIL_TEST]) => return self.known = Known::Nothing,
            (BindSampler | BlendEquation | BlendEquationSeparate | BlendFunc | BlendFuncSeparate, _)
            | (ColorMask | CullFace | DepthFunc | Disable | Enable | FrontFace | PolygonOffset | Scissor, _)
            | (BlendColor | DepthRange | LineWidth | PixelStorei | VertexAttrib4f | Viewport, _)
            | (StencilFunc | StencilMask | StencilOp, _)
            | (StencilFuncSeparate | StencilMaskSeparate | StencilOpSeparate, _) => false,
            (TexParameterf | TexParameteri | UseProgram, _) => self.drawn_textures,
            (BindBuffer | BindBufferBase | BindBufferRange | BindVertexArray | BufferData | BufferSubData, _)
            | (DisableVertexAttribArray | EnableVertexAttribArray, _)
            | (VertexAttribDivisor | VertexAttribIPointer | VertexAttribPointer, _) => self.drawn_buffers,
            _ => return self.known = Known::Nothing,
        };
        if may_add {
            self.known = self.known.min(Known::Targets);
        }
    }

    pub(super) fn read_place(&self, place: Place, fx: &mut Effects) {
        if place.id <= CANVAS_DEPTH && (self.presented || !self.keeps_canvas()) {
            fx.read_unkept();
        }
        // A generated level is as good as its source.
        if let Some(texture) = self.objects.texture(place.id).filter(|texture| texture.generated.is_some()) {
            self.read_images(place.id, texture.sampled_images(self.features.webgl2()), fx);
        }
        self.objects.content(place).into_iter().for_each(|content| fx.read(content));
    }

    pub(super) fn read_images(&self, id: Id, images: std::ops::Range<u32>, fx: &mut Effects) {
        let Some(object) = self.objects.get(id) else { return };
        for image in object.images.iter().take(images.end as usize).skip(images.start as usize).flatten() {
            image.contents(Place::default()).for_each(|(_, content)| fx.read(content));
        }
    }

    /// The GPU writes what the call has read to a place.
    pub(crate) fn write(&mut self, place: Place, whole: bool, fx: &mut Effects) -> Option<()> {
        self.settle_mipmaps(place, fx);
        if whole || !fx.extend(self.objects.content(place)?) {
            fx.write(self.objects.content_mut(place)?, place, whole);
            self.note_drawn(place.id);
        }
        Some(())
    }

    pub(super) fn upload(&mut self, place: Place, rect: Rect, patch: Option<Patch>, fx: &mut Effects) -> Option<()> {
        let Object { forfeited, images, .. } =
            self.objects.get_mut(place.id).filter(|_| rect.width > 0 && rect.height > 0)?;
        let (forfeited, image) = (*forfeited, images.get_mut(place.image as usize)?.as_mut()?);
        if forfeited {
            fx.read_unkept();
        }
        let (whole, content) = (rect == image.rect(), image.content_mut(place)?);
        let streamed = patch.as_ref().is_some_and(|patch| patch.fidelity() != Fidelity::EXACT);
        fx.upload(content, place, whole, patch.filter(|_| !forfeited));
        (streamed || content.drawn.is_some()).then(|| self.note_drawn(place.id))
    }

    pub fn note_drawn(&mut self, id: Id) {
        match self.objects.get_mut(id).map(|object| &mut object.body) {
            Some(Body::Texture(texture)) => (texture.drawn, self.drawn_textures) = (true, true),
            Some(Body::Buffer(buffer)) => {
                (buffer.drawn, self.drawn_buffers) = (true, self.drawn_buffers || !buffer.only_packs)
            }
            _ => {}
        }
    }

    /// Visits the textures that a draw would sample.
    pub fn each_sampled(&self, visit: &mut dyn FnMut(Id)) {
        let Some(program) = self.objects.program(self.bindings.program) else { return };
        if matches!(program.outcome, Outcome::Unknown) {
            self.bindings.units.iter().flat_map(|unit| unit.textures).for_each(visit);
        } else {
            let bound = |(unit, slot)| self.bindings.units.get(unit as usize)?.textures.get(slot).copied();
            program.uniforms.samplers().filter_map(bound).for_each(visit);
        }
    }

    /// Visits the buffers that a draw may read.
    pub fn each_draw_buffer(&self, visit: &mut dyn FnMut(Id)) {
        if let Some(array) = self.objects.vertex_array(self.bindings.vertex_array) {
            visit(array.indices);
            array.attributes.iter().filter(|attribute| attribute.enabled).for_each(|attribute| visit(attribute.buffer));
        }
        self.bindings.uniform_blocks.iter().for_each(|range| visit(range.buffer));
    }

    /// The epoch of the frame that the canvas shows, if only a replay can bring it back.
    pub fn last_frame_epoch(&self) -> Option<u32> {
        let frame = self.objects.content(Place::of(CANVAS))?.unsaved()?;
        (!self.profile.preserve).then_some(frame.epoch)
    }

    /// Whether what is drawn now can matter to a restore.
    #[inline(always)]
    pub(super) fn tracks_target(&self) -> bool {
        has_gpu_content() && (self.keeps_canvas() || self.bindings.draw_framebuffer != DEFAULT_FRAMEBUFFER)
    }

    #[inline(always)]
    pub(super) fn shows_old_frame(&self) -> bool {
        has_gpu_content() && self.presented && self.bindings.draw_framebuffer == DEFAULT_FRAMEBUFFER
    }

    /// Before a call that writes to the canvas: the browser has cleared what it presented, and so must a replay.
    pub(super) fn renew_canvas(&mut self, fx: &mut Effects) {
        if self.shows_old_frame() {
            self.known = Known::Nothing;
            self.blank_canvas();
            self.emit_wipe(&mut fx.log);
        }
    }

    /// Emits a clear of the canvas to its initial values, leaving no trace in the state.
    pub fn emit_wipe(&self, out: &mut Stream) {
        self.pipeline.emit_neutral(out);
        out.bind_framebuffer(FRAMEBUFFER, 0);
        let masked = self.objects.framebuffer(DEFAULT_FRAMEBUFFER).is_some_and(|canvas| canvas.draw_buffers == 0);
        masked.then(|| out.draw_buffers(&[BACK]));
        out.clear(COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT);
        masked.then(|| out.draw_buffers(&[NONE]));
        self.bindings.emit_framebuffers(out);
        self.pipeline.emit(out);
    }

    pub(super) fn draw_attachment(&self, point: u32) -> Option<Attachment> {
        self.objects.framebuffer(self.bindings.draw_framebuffer)?.at(point)
    }

    /// Writes to attachments of the draw framebuffer: wholly to those that `covers` is true of.
    pub(super) fn write_planes(
        &mut self,
        planes: Planes,
        covers: &dyn Fn(&Model, Attachment, u32) -> bool,
        fx: &mut Effects,
    ) -> Option<()> {
        if self.bindings.draw_framebuffer == DEFAULT_FRAMEBUFFER {
            fx.misled |= fx.input_fidelity() == Fidelity::LOST;
        }
        for point in planes.points(self.objects.framebuffer(self.bindings.draw_framebuffer)?) {
            let Some(attachment) = self.draw_attachment(point) else { continue };
            let whole = covers(self, attachment, point);
            for view in 0..attachment.views.max(1) {
                self.write(Place { layer: attachment.place.layer + view, ..attachment.place }, whole, fx);
            }
        }
        Some(())
    }

    pub(super) fn draw(&mut self, fx: &mut Effects) -> Option<()> {
        let capturing = ANY_APP && self.active_feedbacks > 0 && self.feedback()?.is_capturing();
        let known = std::mem::replace(&mut self.known, Known::All);
        (known != Known::All && (capturing || self.tracks_target())).then_some(())?;
        fx.begin();
        self.each_sampled(&mut |id| {
            if let Some(texture) = self.objects.texture(id).filter(|texture| texture.drawn) {
                self.read_images(id, texture.sampled_images(self.features.webgl2()), fx);
            }
        });
        if self.drawn_buffers {
            self.each_draw_buffer(&mut |id| {
                if self.objects.buffer(id).is_some_and(|buffer| buffer.drawn) {
                    self.read_images(id, 0..1, fx);
                }
            });
        }
        if fx.repeats_last_draw(known == Known::Targets) {
            return None;
        }
        for index in 0..if capturing { self.feedback()?.ranges.len() } else { 0 } {
            self.write(Place::of(self.feedback()?.ranges.get(index)?.buffer), false, fx);
        }
        if self.pipeline.is_enabled(RASTERIZER_DISCARD) || !self.tracks_target() {
            return None;
        }
        let (depth, stencil) = (self.pipeline.is_enabled(DEPTH_TEST), self.pipeline.is_enabled(STENCIL_TEST));
        // What went into depth and stencil since the first draw to these targets went into the colours too.
        let tests = [(DEPTH_ATTACHMENT, depth), (STENCIL_ATTACHMENT, stencil)];
        for (point, _) in tests.into_iter().filter(|&(_, tested)| tested && known == Known::Nothing) {
            self.draw_attachment(point).into_iter().for_each(|attachment| self.read_place(attachment.place, fx));
        }
        self.write_planes(Planes { color: !0, depth: depth && self.pipeline.depth_mask, stencil }, &|_, _, _| false, fx)
    }

    pub(super) fn read_pixels(&mut self, into: u32, fx: &mut Effects) -> Option<()> {
        self.read_place(self.read_color()?, fx);
        if into == PIXEL_BUFFER {
            return self.write(Place::of(self.bound_buffer(PIXEL_PACK_BUFFER)?), false, fx);
        }
        fx.misled |= fx.input_fidelity() != Fidelity::EXACT;
        Some(())
    }

    pub(super) fn read_buffer_data(&self, target: u32, fx: &mut Effects) -> Option<()> {
        fx.misled |= self.objects.content(Place::of(self.bound_buffer(target)?))?.fidelity() != Fidelity::EXACT;
        Some(())
    }
}
