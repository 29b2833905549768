//! Textures of every kind.

use std::rc::Rc;

use bytemuck::Pod;
use rekindle_core::calls::{Blob, Id, Kind, Shape, Stream};
use rekindle_core::extensions::Extension;
use rekindle_core::formats::{self, Class, pixel_bytes};
use rekindle_core::{Profile, gl};

use super::interface::TextureSlot;
use super::object::{Object, Recovery};
use crate::device::Device;
use crate::error::{Result, mismatch, require, same_length, within};
use crate::format::Format;
use crate::gpu::{Gpu, MAX_BYTES, residency};
use crate::rect::Rect;
use crate::sampler::Sampler;

const LEAST_TEXELS_FOR_A_STAND_IN: u32 = 256 * 256;

/// The kind of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dimension {
    /// One image: a `sampler2D`.
    #[default]
    D2,
    /// This many layers: a `sampler2DArray`.
    Array(u32),
    /// Six square layers, +X, -X, +Y, -Y, +Z and -Z: a `samplerCube`.
    Cube,
    /// This many slices: a `sampler3D`.
    D3(u32),
}

/// How many mip levels a texture has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mips {
    /// One.
    #[default]
    None,
    /// All, made again from level 0 after each write to it and each pass into it.
    Generated,
    /// This many, which you fill.
    Levels(u32),
}

/// Describes a [`Texture`]. A `[width, height]` alone converts into one.
#[derive(Clone)]
pub struct TextureDesc<'a> {
    /// Names it in errors.
    pub label: &'a str,
    /// Its width and height. An image brings its own.
    pub size: [u32; 2],
    /// Its kind; 2D by default.
    pub dimension: Dimension,
    /// [`Format::RGBA8`] by default.
    pub format: Format,
    /// Its mip levels; one by default.
    pub mips: Mips,
    /// How it is sampled, unless a pass says otherwise.
    pub sampler: Sampler,
    /// Its colour is multiplied by its alpha. An image is decoded that way, which spares sprites dark fringes.
    pub premultiplied: bool,
    /// How its content comes back.
    pub recovery: Recovery<Texture>,
}

impl Default for TextureDesc<'_> {
    fn default() -> Self {
        [1, 1].into()
    }
}

impl From<[u32; 2]> for TextureDesc<'_> {
    fn from(size: [u32; 2]) -> Self {
        TextureDesc {
            label: "",
            size,
            dimension: Dimension::D2,
            format: Format::RGBA8,
            mips: Mips::None,
            sampler: Sampler::LINEAR,
            premultiplied: false,
            recovery: Recovery::Kept,
        }
    }
}

/// Images on the GPU, to sample or to draw into. The first row of its data is at `v = 0`.
#[derive(Clone)]
pub struct Texture {
    pub(crate) object: Rc<Object>,
    pub(crate) info: Info,
}

#[derive(Clone, Copy)]
pub(crate) struct Info {
    pub size: [u32; 2],
    pub target: u32,
    pub layers: u32,
    pub levels: u32,
    pub generates_mips: bool,
    pub format: &'static formats::Format,
    /// False for integers, and for 32-bit floats on a GPU that cannot filter them.
    pub filterable: bool,
    /// Its own way to be sampled.
    pub sampling: Sampling,
    pub premultiplied: bool,
}

/// A WebGL sampler for a texture, and the kind of uniform that the two suit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sampling {
    pub sampler: Id,
    pub slot: TextureSlot,
}

/// One layer of one mip level of a texture: what a write, a read or a target addresses.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) texture: &'a Texture,
    pub(crate) level: u32,
    pub(crate) layer: u32,
}

impl<'a> From<&'a Texture> for View<'a> {
    fn from(texture: &'a Texture) -> Self {
        texture.view(0, 0)
    }
}

impl Device {
    /// Makes a texture that holds `data`: level 0 of every layer, tightly packed.
    #[inline(always)]
    pub fn texture<'a, T: Pod>(&self, desc: impl Into<TextureDesc<'a>>, data: &[T]) -> Result<Texture> {
        let texture = self.blank_texture(desc)?;
        texture.write(data)?;
        Ok(texture)
    }

    /// Makes a texture of zeros, to write or draw into.
    #[inline(always)]
    pub fn blank_texture<'a>(&self, desc: impl Into<TextureDesc<'a>>) -> Result<Texture> {
        let desc = desc.into();
        // What is written to its two planes is kept by checkpoints. Inlined, this is nearly always known to be false.
        (desc.format == Format::DEPTH24_STENCIL8).then(rekindle_core::expect_gpu_content);
        require(!matches!(desc.recovery, Recovery::Fetched), desc.label, "a URL to be fetched from")?;
        self.allocate_texture(&desc)
    }

    /// Whether this GPU has a format. Only compressed ones can be missing.
    pub fn supports(&self, format: Format) -> bool {
        format.extension().is_none_or(|extension| self.0.gpu.borrow().supports(extension))
    }

    pub(crate) fn allocate_texture(&self, desc: &TextureDesc) -> Result<Texture> {
        let info = Info::new(&mut self.gpu(), desc)?;
        let object = Object::new(self, Kind::Texture, desc.label, desc.recovery.is_volatile());
        {
            let gpu = &mut *self.gpu();
            let calls = &mut gpu.queue.calls;
            let ([width, height], levels) = (info.size.map(|side| side as i32), info.levels as i32);
            gpu.bound.edit(calls, info.target, object.id);
            if info.is_layered() {
                calls.tex_storage_3d(info.target, levels, desc.format.0, width, height, info.layers as i32);
            } else {
                calls.tex_storage_2d(info.target, levels, desc.format.0, width, height);
            }
            if !object.volatile {
                let stands_in = matches!(desc.format, Format::RGBA8 | Format::SRGB8_ALPHA8)
                    && info.target == gl::TEXTURE_2D
                    && info.size[0] * info.size[1] >= LEAST_TEXELS_FOR_A_STAND_IN;
                let bytes = (0..info.levels).map(|level| info.level_bytes(level)).sum();
                gpu.residency.track(object.id, bytes, (stands_in && self.0.config.stand_ins).then_some(desc.format.0));
            }
        }
        self.validate("Device::texture", desc.label)?;
        object.start(self, &desc.recovery, move |object| Texture { object, info })?;
        Ok(Texture { object, info })
    }
}

impl Texture {
    /// The width and height of level 0.
    pub fn size(&self) -> [u32; 2] {
        self.info.size
    }

    /// Whether its colour is multiplied by its alpha.
    #[inline]
    pub fn is_premultiplied(&self) -> bool {
        self.info.premultiplied
    }

    /// A number other than zero that its clones share, and no other texture has while it lives.
    #[inline]
    pub fn identity(&self) -> usize {
        Rc::as_ptr(&self.object).addr()
    }

    /// One mip level of one layer, cube face or slice.
    pub fn view(&self, level: u32, layer: u32) -> View<'_> {
        View { texture: self, level, layer }
    }

    /// Replaces level 0 of every layer with `data`, tightly packed.
    pub fn write<T: Pod>(&self, data: &[T]) -> Result {
        self.view(0, 0).write_layers(Rect::of(self.info.size), self.info.layers, bytemuck::cast_slice(data))
    }

    /// Whether this is transient, and a loss has wiped it since it was last written.
    pub fn is_wiped(&self) -> bool {
        self.object.open().is_ok_and(|device| self.object.is_wiped(&device))
    }

    /// After level 0 has changed.
    pub(crate) fn update_mips(&self, gpu: &mut Gpu) {
        if self.info.generates_mips {
            gpu.bound.edit(&mut gpu.queue.calls, self.info.target, self.object.id);
            gpu.queue.calls.generate_mipmap(self.info.target);
        }
    }
}

impl View<'_> {
    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.texture.info.level_size(self.level)
    }

    /// Replaces the texels of `rect` with `data`, tightly packed, and uploads only those.
    pub fn write<T: Pod>(&self, rect: Rect, data: &[T]) -> Result {
        // Only a checkpoint can join writes to an image, or keep those to a generated level.
        rekindle_core::expect_gpu_content();
        self.write_layers(rect, 1, bytemuck::cast_slice(data))
    }

    pub(crate) fn check(&self) -> Result {
        let info = &self.texture.info;
        within("the mip level", self.level.into(), 0, info.levels - 1)?;
        within("the layer", self.layer.into(), 0, info.level_layers(self.level) - 1)
    }

    /// The target that names this view in an upload or an attachment.
    pub(crate) fn face(&self) -> u32 {
        match self.texture.info.target {
            gl::TEXTURE_CUBE_MAP => gl::TEXTURE_CUBE_MAP_POSITIVE_X + self.layer,
            target => target,
        }
    }

    /// Emits an upload to the bound texture, from this view's layer on.
    pub(crate) fn emit_upload(
        &self,
        calls: &mut Stream,
        rect: Rect,
        layers: u32,
        (data, at, length): (Blob, u32, u32),
    ) {
        let info = &self.texture.info;
        let ([x, y, width, height], z) = (rect.signed(), if info.is_layered() { self.layer as i32 } else { 0 });
        let (level, depth, format, scalar) =
            (self.level as i32, layers as i32, info.format.format(), info.format.scalar());
        calls.tex_sub_image(self.face(), level, x, y, z, width, height, depth, format, scalar, data, at, length);
    }

    fn write_layers(&self, rect: Rect, layers: u32, data: &[u8]) -> Result {
        let Texture { object, info } = self.texture;
        let device = object.open()?;
        self.check()?;
        rect.check_inside(self.size())?;
        require(info.format.internal() != gl::DEPTH32F_STENCIL8, &object.label, "to be drawn into, not written")?;
        let whole_blocks = info.format.is_on_blocks([rect.x, rect.y, rect.width, rect.height], self.size());
        require(whole_blocks, &object.label, "a rectangle of whole compressed blocks")?;
        let layer_bytes = match pixel_bytes(info.format.format(), info.format.scalar()) {
            Some(bytes) => u64::from(rect.width) * u64::from(rect.height) * u64::from(bytes),
            None => info.format.layer_bytes(rect.width, rect.height),
        };
        same_length("bytes of texture data", layer_bytes * u64::from(layers), data.len() as u64)?;
        if !data.is_empty() {
            let gpu = &mut *object.begin_upload(&device, info.levels == 1 && info.layers == 1);
            gpu.residency.touch(object.id);
            gpu.bound.edit(&mut gpu.queue.calls, info.target, object.id);
            let at_once = if info.is_layered() { layers } else { 1 };
            for (layer, part) in (self.layer..).zip(data.chunks(layer_bytes as usize * at_once as usize)) {
                gpu.queue.upload(part, object.keeping(), &|calls, blob, at| {
                    View { layer, ..*self }.emit_upload(calls, rect, at_once, (blob, at, part.len() as u32));
                });
            }
            if self.level == 0 {
                if let Some(thumbnail) = gpu.residency.thumbnail(object.id) {
                    residency::sample(thumbnail, info.size, rect, data);
                }
                self.texture.update_mips(gpu);
            }
        }
        device.validate("Texture::write", &object.label)
    }
}

impl Info {
    fn new(gpu: &mut Gpu, desc: &TextureDesc) -> Result<Info> {
        let Profile { max_texture_size, max_cube_size, max_3d_size, max_layers, .. } = gpu.profile;
        let (target, layers, max_side, max_layers) = match desc.dimension {
            Dimension::D2 => (gl::TEXTURE_2D, 1, max_texture_size, 1),
            Dimension::Array(layers) => (gl::TEXTURE_2D_ARRAY, layers, max_texture_size, max_layers),
            Dimension::Cube => (gl::TEXTURE_CUBE_MAP, 6, max_cube_size, 6),
            Dimension::D3(depth) => (gl::TEXTURE_3D, depth, max_3d_size, max_3d_size),
        };
        let ([width, height], label) = (desc.size, desc.label);
        within("the texture's width", width.into(), 1, max_side)?;
        within("the texture's height", height.into(), 1, max_side)?;
        within("the texture's number of layers", layers.into(), 1, max_layers)?;
        require(target != gl::TEXTURE_CUBE_MAP || width == height, label, "square faces")?;
        let all_levels = width.max(height).max(if target == gl::TEXTURE_3D { layers } else { 1 }).bit_width();
        let levels = match desc.mips {
            Mips::None => 1,
            Mips::Generated => all_levels,
            Mips::Levels(levels) => levels,
        };
        within("the texture's number of mip levels", levels.into(), 1, all_levels)?;

        desc.format.extension().map_or(Ok(()), |extension| gpu.enable(extension))?;
        let format = formats::Format::of_storage(gpu.queue.keeper.features(), desc.format.0);
        let format = format.ok_or_else(|| mismatch(label, "a WebGL 2 format"))?;
        let flat_only = format.has_depth() || format.class == Class::Compressed;
        require(!flat_only || target != gl::TEXTURE_3D, label, "a format that 3D textures can have")?;
        let whole_blocks = !desc.format.comes_in_fours() || (width % 4 == 0 && height % 4 == 0);
        require(whole_blocks, label, "a width and height that are multiples of 4")?;

        let filterable = match format.class {
            Class::Int | Class::Uint | Class::Depth | Class::DepthStencil => false,
            _ => !desc.format.is_float32() || gpu.enable(Extension::OES_texture_float_linear).is_ok(),
        };
        let generates_mips = desc.mips == Mips::Generated;
        if generates_mips {
            require(filterable && !flat_only, label, "an uncompressed format that can be filtered, to generate mips")?;
            if format.class == Class::Float {
                gpu.enable(Extension::EXT_color_buffer_float)?;
            }
        }
        let (&TextureDesc { size, premultiplied, .. }, sampling) = (desc, Sampling::default());
        let info = Info { size, target, layers, levels, generates_mips, format, filterable, sampling, premultiplied };
        within("the texture's size in bytes", info.level_bytes(0), 1, MAX_BYTES)?;
        Ok(Info { sampling: info.sampled_with(gpu, desc.sampler), ..info })
    }

    /// As near to `sampler` as its format allows.
    pub fn sampled_with(&self, gpu: &mut Gpu, sampler: Sampler) -> Sampling {
        let shadow = sampler.compare.is_some() && self.format.has_depth();
        let sampler = if shadow { sampler } else { Sampler { compare: None, ..sampler } };
        Sampling {
            sampler: gpu.sampler(if self.filterable || shadow { sampler } else { sampler.unfiltered() }),
            slot: TextureSlot { target: self.target as u16, scalar: self.scalar() as u8, shadow },
        }
    }

    pub fn is_layered(&self) -> bool {
        matches!(self.target, gl::TEXTURE_2D_ARRAY | gl::TEXTURE_3D)
    }

    /// The scalar type that a shader sees.
    pub fn scalar(&self) -> u32 {
        match self.format.class {
            Class::Int => Shape::INT,
            Class::Uint => Shape::UINT,
            _ => Shape::FLOAT,
        }
    }

    fn level_size(&self, level: u32) -> [u32; 2] {
        self.size.map(|side| side.checked_shr(level).unwrap_or(0).max(1))
    }

    fn level_layers(&self, level: u32) -> u32 {
        if self.target == gl::TEXTURE_3D { (self.layers >> level).max(1) } else { self.layers }
    }

    fn level_bytes(&self, level: u32) -> u64 {
        let [width, height] = self.level_size(level);
        self.format.layer_bytes(width, height) * u64::from(self.level_layers(level))
    }
}
