//! Render targets: the textures that a pass draws into.

use std::rc::Rc;

use rekindle_core::calls::{Id, Kind, Shape, Stream};
use rekindle_core::extensions::Extension;
use rekindle_core::formats::Class;
use rekindle_core::gl;

use super::object::Object;
use super::texture::{Texture, View};
use crate::device::Device;
use crate::error::{Result, require, same_length, within};
use crate::format::Format;
use crate::gpu::Gpu;
use crate::rect::Rect;

/// WebGL has no names for more colour attachments.
const MAX_COLORS: usize = 16;

/// The depth and stencil of a [`Target`].
#[derive(Clone, Copy, Default)]
pub enum DepthBuffer<'a> {
    /// It has none.
    #[default]
    None,
    /// 24 bits of depth and 8 of stencil, which cannot be sampled.
    Private,
    /// A texture with a depth format, such as a shadow map.
    Texture(View<'a>),
}

/// Describes a [`Target`].
#[derive(Clone, Copy, Default)]
pub struct TargetDesc<'a> {
    /// Names it in errors.
    pub label: &'a str,
    /// What the fragment shader's outputs go to, in the order of their locations. All have the same size.
    pub colors: &'a [View<'a>],
    /// Its depth and stencil.
    pub depth: DepthBuffer<'a>,
    /// Samples per pixel, if more than one. Each pass resolves them into the textures, replacing what they held.
    pub samples: u32,
}

/// What a pass draws into. It comes back after a loss as its textures do.
#[derive(Clone)]
pub struct Target(pub(crate) Rc<Attachments>);

pub(crate) struct Attachments {
    /// What draws go to.
    pub framebuffer: Rc<Object>,
    /// With multisampling, the framebuffer of the textures.
    resolved: Option<Rc<Object>>,
    renderbuffers: Vec<Rc<Object>>,
    /// Each with its mip level. The depth texture, if there is one, is last.
    pub textures: Vec<(Texture, u32)>,
    pub colors: usize,
    pub size: [u32; 2],
    pub has_depth: bool,
    pub has_stencil: bool,
    /// A texture is kept, so the journal must be able to replay passes into it.
    pub lasting: bool,
}

impl Device {
    /// Makes a target of one or more textures.
    pub fn target(&self, desc: TargetDesc) -> Result<Target> {
        rekindle_core::expect_gpu_content();
        let depth = if let DepthBuffer::Texture(view) = desc.depth { Some(view) } else { None };
        let views = || desc.colors.iter().copied().chain(depth);
        let size = views().next().map_or([0; 2], |view| view.size());
        require(size[0] > 0, desc.label, "a texture to draw into")?;
        let profile = self.gpu().profile;
        within(
            "the number of colour attachments",
            desc.colors.len() as u64,
            0,
            profile.draw_buffers.min(MAX_COLORS as u32),
        )?;
        within("the number of samples", desc.samples.into(), 0, profile.max_samples)?;
        for (index, view) in views().enumerate() {
            self.check_attachment(view, size, index == desc.colors.len(), desc.samples)?;
            let same = |other: View| (other.texture.object.id, other.level, other.layer);
            require(views().take(index).all(|other| same(other) != same(view)), desc.label, "different attachments")?;
        }

        let (private, multisampled) = (matches!(desc.depth, DepthBuffer::Private), desc.samples > 1);
        let mut target = Attachments {
            framebuffer: Object::new(self, Kind::Framebuffer, desc.label, false),
            resolved: None,
            renderbuffers: Vec::new(),
            textures: views().map(|view| (view.texture.clone(), view.level)).collect(),
            colors: desc.colors.len(),
            size,
            has_depth: private || depth.is_some(),
            has_stencil: private || depth.is_some_and(|view| view.texture.info.format.has_stencil()),
            lasting: views().any(|view| !view.texture.object.volatile),
        };
        {
            let gpu = &mut *self.gpu();
            gpu.bound.framebuffer(&mut gpu.queue.calls, target.framebuffer.id);
            for (index, view) in views().enumerate() {
                gpu.residency.untrack(&mut gpu.queue, &mut gpu.bound, view.texture.object.id);
                attach(gpu, view.texture.info.format.attachment_point(index), view);
            }
        }
        if multisampled {
            let framebuffer = Object::new(self, Kind::Framebuffer, desc.label, false);
            target.resolved = Some(std::mem::replace(&mut target.framebuffer, framebuffer));
            for (index, view) in views().enumerate() {
                let format = view.texture.info.format;
                target.add_renderbuffer(self, format.attachment_point(index), format.internal(), desc.samples);
            }
        }
        if private {
            let samples = if multisampled { desc.samples } else { 0 };
            target.add_renderbuffer(self, gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH24_STENCIL8, samples);
        }
        let outputs: Vec<u32> = (gl::COLOR_ATTACHMENT0..).take(target.colors).collect();
        self.gpu().queue.calls.draw_buffers(&outputs);
        self.validate("Device::target", desc.label)?;
        Ok(Target(Rc::new(target)))
    }

    pub(super) fn check_attachment(&self, view: View, size: [u32; 2], is_depth: bool, samples: u32) -> Result {
        let Texture { object, info } = view.texture;
        object.prepare(self)?;
        view.check()?;
        same_length("the attachment's width", size[0].into(), view.size()[0].into())?;
        same_length("the attachment's height", size[1].into(), view.size()[1].into())?;
        let needs = if is_depth { "a depth format" } else { "a colour format that can be drawn into" };
        require(info.format.has_depth() == is_depth && info.format.class != Class::Compressed, &object.label, needs)?;
        let integer = matches!(info.format.class, Class::Int | Class::Uint);
        require(samples <= 1 || !integer, &object.label, "a format other than integers, to be multisampled")?;
        if info.format.class == Class::Float {
            let mut gpu = self.gpu();
            gpu.enable(Extension::EXT_color_buffer_float)?;
            if Format(info.format.internal()).is_float32() && gpu.supports(Extension::EXT_float_blend) {
                gpu.enable(Extension::EXT_float_blend)?;
            }
        }
        Ok(())
    }
}

impl Texture {
    /// A target of this texture alone.
    pub fn target(&self) -> Result<Target> {
        self.object.open()?.target(TargetDesc {
            label: &self.object.label,
            colors: &[self.into()],
            ..Default::default()
        })
    }
}

impl Target {
    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }
}

impl Attachments {
    fn add_renderbuffer(&mut self, device: &Device, point: u32, internal: u32, samples: u32) {
        let renderbuffer = Object::new(device, Kind::Renderbuffer, "", !self.lasting);
        let gpu = &mut *device.gpu();
        let (calls, [width, height]) = (&mut gpu.queue.calls, self.size.map(|side| side as i32));
        gpu.bound.framebuffer(calls, self.framebuffer.id);
        calls.bind_renderbuffer(gl::RENDERBUFFER, renderbuffer.id);
        calls.renderbuffer_storage_multisample(gl::RENDERBUFFER, samples as i32, internal, width, height);
        calls.framebuffer_renderbuffer(gl::FRAMEBUFFER, point, gl::RENDERBUFFER, renderbuffer.id);
        self.renderbuffers.push(renderbuffer);
    }

    pub fn holds(&self, texture: Id) -> bool {
        self.resolved.is_none() && self.textures.iter().any(|(held, _)| held.object.id == texture)
    }

    /// Starts a pass, with this target bound. Unlike `clear`, these calls suit attachments of any scalar type.
    #[inline(never)]
    pub fn clear(&self, calls: &mut Stream, color: Option<[f32; 4]>, depth: Option<f32>, stencil: Option<u8>) {
        for (index, (texture, _)) in (0..).zip(&self.textures[..self.colors]) {
            let Some(color) = color else { break };
            match texture.info.scalar() {
                Shape::INT => calls.clear_bufferiv(gl::COLOR, index, &color.map(|value| value as i32 as u32)),
                Shape::UINT => calls.clear_bufferuiv(gl::COLOR, index, &color.map(|value| value as u32)),
                _ => calls.clear_bufferfv(gl::COLOR, index, &color.map(f32::to_bits)),
            }
        }
        match (depth, stencil) {
            (Some(depth), Some(stencil)) => calls.clear_bufferfi(gl::DEPTH_STENCIL, 0, depth, stencil.into()),
            (Some(depth), None) => calls.clear_bufferfv(gl::DEPTH, 0, &[depth.to_bits()]),
            (None, Some(stencil)) => calls.clear_bufferiv(gl::STENCIL, 0, &[stencil.into()]),
            (None, None) => {}
        }
    }

    /// Ends a pass, with this target still bound and no scissor: resolves its samples, and makes its mips.
    #[inline(never)]
    pub fn finish(&self, gpu: &mut Gpu) {
        if let Some(resolved) = &self.resolved {
            let (calls, [_, _, width, height]) = (&mut gpu.queue.calls, Rect::of(self.size).signed());
            calls.bind_framebuffer(gl::DRAW_FRAMEBUFFER, resolved.id);
            for index in 0..self.textures.len() {
                let is_color = index < self.colors;
                if is_color {
                    // A blit goes from one read buffer to every draw buffer.
                    let mut outputs = [gl::NONE; MAX_COLORS];
                    outputs[index] = gl::COLOR_ATTACHMENT0 + index as u32;
                    calls.read_buffer(outputs[index]);
                    calls.draw_buffers(&outputs[..=index]);
                }
                let mask = if is_color { gl::COLOR_BUFFER_BIT } else { gl::DEPTH_BUFFER_BIT };
                calls.blit_framebuffer(0, 0, width, height, 0, 0, width, height, mask, gl::NEAREST);
            }
            calls.bind_framebuffer(gl::DRAW_FRAMEBUFFER, self.framebuffer.id);
        }
        self.textures.iter().filter(|(_, level)| *level == 0).for_each(|(texture, _)| texture.update_mips(gpu));
    }
}

/// To the bound framebuffer.
pub(super) fn attach(gpu: &mut Gpu, point: u32, view: View) {
    let (calls, id, level) = (&mut gpu.queue.calls, view.texture.object.id, view.level as i32);
    if view.texture.info.is_layered() {
        calls.framebuffer_texture_layer(gl::FRAMEBUFFER, point, id, level, view.layer as i32);
    } else {
        calls.framebuffer_texture_2d(gl::FRAMEBUFFER, point, view.face(), id, level);
    }
}
