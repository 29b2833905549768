//! Mipmaps. Generated levels have no content of their own for as long as they follow from their source.

use super::Model;
use super::objects::Object;
use super::texture::Texture;
use crate::calls::{Op, Stream};
use crate::content::{Effects, Image, Place};
use crate::extensions::Extension::*;
use crate::formats::{Class, Format};
use crate::gl::*;
use crate::reach::{has_gpu_content, is_valid};

impl Texture {
    pub(super) fn mip_size(&self, [width, height, depth]: [u32; 3], steps: u32) -> [u32; 3] {
        let shrink = |size: u32| size.checked_shr(steps).unwrap_or(0).max(1);
        [shrink(width), shrink(height), if self.target == TEXTURE_3D { shrink(depth) } else { depth }]
    }

    pub(super) fn mip_count(&self, [width, height, depth]: [u32; 3]) -> u32 {
        let longest = width.max(height).max(if self.target == TEXTURE_3D { depth } else { 0 });
        longest.bit_width()
    }

    /// Whether every face has the levels from `base` to `max`, or to the smallest, as those of one mipmap.
    fn has_levels(&self, object: &Object, base: u32, max: u32) -> bool {
        let faces = self.faces();
        object.image(base * faces).is_some_and(|top| {
            (base * faces..(max + 1).min(base + self.mip_count(top.size())) * faces).all(|index| {
                object.image(index).is_some_and(|image| {
                    image.format.effective() == top.format.effective()
                        && image.size() == self.mip_size(top.size(), index / faces - base)
                })
            })
        })
    }

    /// Whether a framebuffer can be complete with this level attached.
    pub(super) fn can_draw_to(&self, object: &Object, level: u32, webgl2: bool) -> bool {
        let (base, max) = self.effective_levels();
        let last = object.image(base * self.faces()).map_or(0, |top| base + self.mip_count(top.size()));
        self.immutable_levels > 0
            || !webgl2 && self.has_levels(object, level, level)
            || (base..last.min(max + 1)).contains(&level)
                && self.has_levels(object, base, if level == base { base } else { max })
    }

    /// Emits the mipmaps of the bound texture, over the levels that they were made for.
    pub fn emit_generated(&self, webgl2: bool, out: &mut Stream) {
        let Some(generated) = self.generated else { return };
        let set_levels = |(base, max): (u32, u32), out: &mut Stream| {
            if webgl2 {
                out.push(Op::TexParameteri, &[self.target, TEXTURE_BASE_LEVEL, base]);
                out.push(Op::TexParameteri, &[self.target, TEXTURE_MAX_LEVEL, max]);
            }
        };
        set_levels(generated, out);
        out.generate_mipmap(self.target);
        set_levels(self.levels, out);
    }
}

impl Model {
    pub(super) fn generate_mipmap(&mut self, target: u32, fx: &mut Effects) -> Option<()> {
        let id = self.bound_texture(target)?;
        let (object, texture) = (self.objects.get(id)?, self.objects.texture(id)?.clone());
        let ((base, max), faces) = (texture.effective_levels(), texture.faces());
        let (format, size) = object.image(base * faces).map(|image| (image.format, image.size()))?;
        let complete = texture.has_levels(object, base, base);
        let filterable = match format.class {
            Class::Norm8 | Class::Norm10 | Class::Norm16 => true,
            Class::Srgb => self.features.webgl2(),
            Class::Plain => !format.is_sized() && format.internal() != SRGB,
            Class::Snorm8 | Class::Snorm16 => self.features.has(EXT_render_snorm),
            Class::Float if !self.features.webgl2() => self.features.has(if format.scalar() == FLOAT {
                OES_texture_float_linear
            } else {
                OES_texture_half_float_linear
            }),
            Class::Float => {
                Format::of_renderbuffer(self.features, format.internal()).is_some()
                    && (format.scalar() != FLOAT
                        || !matches!(format.internal(), R32F | RG32F | RGBA32F)
                        || self.features.has(OES_texture_float_linear))
            }
            _ => false,
        };
        let sized_right =
            !size.contains(&0) && (self.features.webgl2() || size.iter().all(|side| side.is_power_of_two()));
        is_valid(complete && filterable && sized_right).then_some(())?;
        let last = max.min(base + texture.mip_count(size) - 1);
        (last > base).then_some(())?;
        if let Some((source, _)) = texture.generated.filter(|&earlier| earlier != (base, last)) {
            self.settle_mipmaps(Place { image: source * faces, ..Place::of(id) }, fx);
        }
        let object = self.objects.get_mut(id)?;
        for index in (base + 1) * faces..(last + 1) * faces {
            object.define(index, Image::new(format, texture.mip_size(size, index / faces - base)));
        }
        self.objects.texture_mut(id)?.generated = Some((base, last));
        Some(())
    }

    /// Before `changing` changes: generated levels that would no longer follow from their source become
    /// content that the GPU made.
    pub(super) fn settle_mipmaps(&mut self, changing: Place, fx: &mut Effects) -> Option<()> {
        let id = changing.id;
        let texture = self.objects.texture(id).filter(|_| has_gpu_content())?;
        let faces = texture.faces();
        let (source, last) =
            texture.generated.filter(|(source, last)| (*source..=*last).contains(&(changing.image / faces)))?;
        let texture = self.objects.texture_mut(id)?;
        (texture.generated, texture.drawn) = (None, true);
        let call = fx.suspend();
        self.read_images(id, source * faces..(source + 1) * faces, fx);
        for image in (source + 1) * faces..(last + 1) * faces {
            for layer in 0..self.objects.get(id).and_then(|object| object.image(image)).map_or(0, |image| image.depth) {
                let place = Place { id, image, layer, stencil: false };
                self.objects.content_mut(place).into_iter().for_each(|content| fx.write(content, place, true));
            }
        }
        fx.resume(call);
        Some(())
    }
}
