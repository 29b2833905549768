//! Framebuffers and renderbuffers. The canvas is a framebuffer with two renderbuffers, like any other.

use super::Model;
use super::objects::reserved::*;
use super::objects::{Body, Object};
use crate::calls::{Id, Op, Stream};
use crate::content::{Image, Place};
use crate::extensions::Extension::*;
use crate::formats::{CANVAS_FORMATS, Class, Format};
use crate::gl::*;
use crate::reach::ANY_APP;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attachment {
    pub point: u32,
    pub place: Place,
    /// The layers that it spans, if attached for multiview; otherwise zero.
    pub views: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Framebuffer {
    pub attachments: Vec<Attachment>,
    /// A bit for each colour attachment that is drawn to.
    pub draw_buffers: u32,
    pub read_buffer: u32,
}

impl Framebuffer {
    pub fn new() -> Framebuffer {
        Framebuffer { attachments: Vec::new(), draw_buffers: 1, read_buffer: COLOR_ATTACHMENT0 }
    }

    /// What is attached at `point`, with the plane that it stands for.
    pub fn at(&self, point: u32) -> Option<Attachment> {
        let both = matches!(point, DEPTH_ATTACHMENT | STENCIL_ATTACHMENT).then_some(DEPTH_STENCIL_ATTACHMENT);
        let found = *self.attachments.iter().find(|other| other.point == point || Some(other.point) == both)?;
        Some(Attachment { place: Place { stencil: point == STENCIL_ATTACHMENT, ..found.place }, ..found })
    }
}

impl Model {
    pub(super) fn add_canvas(&mut self) {
        let mut framebuffer = Framebuffer::new();
        let points = [
            (COLOR_ATTACHMENT0, CANVAS, true),
            (DEPTH_ATTACHMENT, CANVAS_DEPTH, self.profile.depth),
            (STENCIL_ATTACHMENT, CANVAS_DEPTH, self.profile.stencil),
        ];
        for (point, id, _) in points.into_iter().filter(|(.., present)| *present) {
            framebuffer.attachments.push(Attachment { point, place: Place::of(id), views: 0 });
            self.objects.insert(id, Object::new(Body::Renderbuffer));
        }
        self.objects.insert(DEFAULT_FRAMEBUFFER, Object::new(Body::Framebuffer(framebuffer)));
        self.blank_canvas();
    }

    /// The drawing buffer is new, at the size in the profile.
    pub(super) fn blank_canvas(&mut self) {
        let size = [self.profile.width, self.profile.height, 1];
        let chosen = Format::of_renderbuffer(self.features, self.canvas_format).filter(|_| ANY_APP);
        for (id, format) in [(CANVAS, chosen.or(CANVAS_FORMATS.first())), (CANVAS_DEPTH, CANVAS_FORMATS.last())] {
            if let (Some(object), Some(format)) = (self.objects.get_mut(id), format) {
                object.define(0, Image::new(format, size));
            }
        }
        self.presented = false;
    }

    pub(super) fn reads_canvas(&self) -> bool {
        self.bindings.read_framebuffer == DEFAULT_FRAMEBUFFER
    }

    /// What `readPixels` and `copyTex…` read.
    pub(super) fn read_color(&self) -> Option<Place> {
        let framebuffer = self.objects.framebuffer(self.bindings.read_framebuffer)?;
        Some(framebuffer.at(framebuffer.read_buffer)?.place)
    }

    pub(super) fn bind_framebuffer(&mut self, target: u32, id: Id) -> Option<()> {
        let id = if id == 0 { DEFAULT_FRAMEBUFFER } else { id };
        self.bindings.framebuffer(target).and(self.objects.framebuffer(id))?;
        self.mark_bound(id)?;
        if target != READ_FRAMEBUFFER {
            self.bindings.draw_framebuffer = id;
        }
        if target != DRAW_FRAMEBUFFER {
            self.bindings.read_framebuffer = id;
        }
        Some(())
    }

    pub(super) fn bind_renderbuffer(&mut self, id: Id) -> Option<()> {
        if id != 0 {
            self.objects.get(id).filter(|object| matches!(object.body, Body::Renderbuffer))?;
            self.mark_bound(id)?;
        }
        self.bindings.renderbuffer = id;
        Some(())
    }

    pub(super) fn renderbuffer_storage(&mut self, samples: u32, internal: u32, width: u32, height: u32) -> Option<()> {
        let format = Format::of_renderbuffer(self.features, internal)?;
        let most_samples = if format.shader_class() == Class::Float { self.profile.max_samples } else { 0 };
        (samples <= most_samples && width.max(height) <= self.profile.max_renderbuffer_size).then_some(())?;
        let mut image = Image::new(format, [width, height, 1]);
        image.samples = samples;
        self.objects.get_mut(self.bindings.renderbuffer)?.define(0, image);
        Some(())
    }

    fn color_points(&self) -> u32 {
        if self.features.core_or(WEBGL_draw_buffers) { self.profile.draw_buffers.clamp(1, 16) } else { 1 }
    }

    /// Folds any of the calls that attach.
    pub(super) fn attach(&mut self, op: Op, args: &[u32]) -> Option<()> {
        let (target, point, id, face, level, layer, views) = match (op, args) {
            (Op::FramebufferRenderbuffer, &[target, point, RENDERBUFFER, id]) => {
                (target, point, id, RENDERBUFFER, 0, 0, 0)
            }
            (Op::FramebufferTexture2D, &[target, point, face, id, level]) => (target, point, id, face, level, 0, 0),
            (Op::FramebufferTextureLayer, &[target, point, id, level, layer]) => {
                (target, point, id, 0, level, layer, 0)
            }
            (Op::FramebufferTextureMultiview, &[target, point, id, level, layer, views]) => {
                (target, point, id, 0, level, layer, views)
            }
            _ => return None,
        };
        let framebuffer = self.bindings.framebuffer(target).filter(|&id| id != DEFAULT_FRAMEBUFFER)?;
        let is_point = matches!(point, DEPTH_ATTACHMENT | STENCIL_ATTACHMENT | DEPTH_STENCIL_ATTACHMENT)
            || point.wrapping_sub(COLOR_ATTACHMENT0) < self.color_points();
        is_point.then_some(())?;
        let image = match (id != 0).then(|| self.objects.usable(id)) {
            None => 0,
            Some(object) => match (&object?.body, face) {
                (Body::Renderbuffer, RENDERBUFFER) => object?.bound.then_some(0)?,
                (Body::Texture(texture), _) => {
                    let face = match (texture.target, face) {
                        (TEXTURE_2D, TEXTURE_2D) | (TEXTURE_3D | TEXTURE_2D_ARRAY, 0) => 0,
                        (TEXTURE_CUBE_MAP, TEXTURE_CUBE_MAP_POSITIVE_X..=TEXTURE_CUBE_MAP_NEGATIVE_Z) => {
                            face - TEXTURE_CUBE_MAP_POSITIVE_X
                        }
                        _ => return None,
                    };
                    let levels = if self.features.core_or(OES_fbo_render_mipmap) {
                        self.profile.max_texture_size.max(1).ilog2()
                    } else {
                        0
                    };
                    let layers = self.profile.max_layers.max(self.profile.max_3d_size).max(1);
                    (level <= levels && layer < layers && views <= layers).then(|| level * texture.faces() + face)?
                }
                _ => return None,
            },
        };
        // WebGL 1 has a combined point of its own; in WebGL 2 it is shorthand for the other two.
        let points: &[u32] = match point {
            DEPTH_STENCIL_ATTACHMENT if self.features.webgl2() => &[DEPTH_ATTACHMENT, STENCIL_ATTACHMENT],
            _ => &[point],
        };
        let attachments = &mut self.objects.framebuffer_mut(framebuffer)?.attachments;
        attachments.retain(|other| !points.contains(&other.point));
        let place = Place { id, image, layer, stencil: false };
        attachments.extend(points.iter().filter(|_| id != 0).map(|&point| Attachment { point, place, views }));
        Some(())
    }

    pub(super) fn draw_buffers(&mut self, buffers: &[u32]) -> Option<()> {
        let id = self.bindings.draw_framebuffer;
        let on_canvas = id == DEFAULT_FRAMEBUFFER;
        (if on_canvas { buffers.len() == 1 } else { buffers.len() <= self.color_points() as usize }).then_some(())?;
        let mut mask = 0;
        for (index, &buffer) in (0..).zip(buffers).filter(|(_, buffer)| **buffer != NONE) {
            (buffer == if on_canvas { BACK } else { COLOR_ATTACHMENT0 + index }).then(|| mask |= 1 << index)?;
        }
        self.objects.framebuffer_mut(id)?.draw_buffers = mask;
        Some(())
    }

    pub(super) fn read_buffer(&mut self, source: u32) -> Option<()> {
        let point = match source {
            NONE => NONE,
            BACK if self.reads_canvas() => COLOR_ATTACHMENT0,
            _ if !self.reads_canvas() && source.wrapping_sub(COLOR_ATTACHMENT0) < self.color_points() => source,
            _ => return None,
        };
        self.objects.framebuffer_mut(self.bindings.read_framebuffer)?.read_buffer = point;
        Some(())
    }

    /// Emits an attachment to the framebuffer at `FRAMEBUFFER`.
    pub(crate) fn emit_attachment(&self, Attachment { point, place, views }: Attachment, out: &mut Stream) {
        let Some(texture) = self.objects.texture(place.id) else {
            return out.framebuffer_renderbuffer(FRAMEBUFFER, point, RENDERBUFFER, place.id);
        };
        let ((face, level), layer) = (texture.address_of(place.image), place.layer as i32);
        if views > 0 {
            out.framebuffer_texture_multiview(FRAMEBUFFER, point, place.id, level, layer, views as i32);
        } else if texture.is_layered() {
            out.framebuffer_texture_layer(FRAMEBUFFER, point, place.id, level, layer);
        } else {
            out.framebuffer_texture_2d(FRAMEBUFFER, point, face, place.id, level);
        }
    }

    /// Binds a new framebuffer, and emits its state.
    pub(crate) fn emit_framebuffer(&self, id: Id, framebuffer: &Framebuffer, out: &mut Stream) {
        out.bind_framebuffer(FRAMEBUFFER, id);
        if id != DEFAULT_FRAMEBUFFER {
            framebuffer.attachments.iter().for_each(|&attachment| self.emit_attachment(attachment, out));
        }
        // Chromium takes a further attachment to be drawn to until it is told otherwise.
        let is_further = |attachment: &Attachment| attachment.point.wrapping_sub(COLOR_ATTACHMENT0 + 1) < 15;
        if framebuffer.draw_buffers != 1 || framebuffer.attachments.iter().any(is_further) {
            let count = framebuffer.draw_buffers.bit_width().max(1);
            let buffer =
                |index: u32| if framebuffer.draw_buffers >> index & 1 == 0 { NONE } else { COLOR_ATTACHMENT0 + index };
            out.draw_buffers(&(0..count).map(buffer).collect::<Vec<_>>());
        }
        if framebuffer.read_buffer != COLOR_ATTACHMENT0 {
            out.read_buffer(framebuffer.read_buffer);
        }
    }
}

/// Binds a renderbuffer, and emits storage for it.
pub(crate) fn emit_renderbuffer(id: Id, internal: u32, image: &Image, samples: u32, out: &mut Stream) {
    out.bind_renderbuffer(RENDERBUFFER, id);
    match samples {
        0 => out.push(Op::RenderbufferStorage, &[RENDERBUFFER, internal, image.width, image.height]),
        _ => {
            out.push(Op::RenderbufferStorageMultisample, &[RENDERBUFFER, samples, internal, image.width, image.height])
        }
    }
}
