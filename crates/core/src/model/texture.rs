//! Textures: their bindings and their storage.

use super::bindings::grow;
use super::objects::{Body, Object};
use super::sampling::parameter;
use super::settings::Settings;
use super::{Known, Model};
use crate::calls::{Id, NO_DATA, Stream};
use crate::content::{Effects, Image, Patch, Place, Unpack};
use crate::formats::{Class, Format};
use crate::gl::*;
use crate::reach::is_valid;

#[derive(Clone, Debug)]
pub(crate) struct Texture {
    /// Zero until it is first bound.
    pub target: u32,
    pub parameters: Settings,
    /// The base and maximum level.
    pub levels: (u32, u32),
    /// The levels that `texStorage` gave it, or zero.
    pub immutable_levels: u32,
    /// The first of these levels is the source of the rest, which have no content of their own.
    pub generated: Option<(u32, u32)>,
    /// Some of it may be streamed, or made on the GPU and not yet safe in a checkpoint. Draws skip the other textures.
    pub drawn: bool,
}

/// Where a call's `target` and `level` lead.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub place: Place,
    pub level: u32,
    pub layered: bool,
}

impl Texture {
    pub fn new() -> Texture {
        Texture {
            target: 0,
            parameters: Settings::default(),
            levels: (0, 1000),
            immutable_levels: 0,
            generated: None,
            drawn: false,
        }
    }

    pub fn faces(&self) -> u32 {
        if self.target == TEXTURE_CUBE_MAP { 6 } else { 1 }
    }

    pub fn is_layered(&self) -> bool {
        matches!(self.target, TEXTURE_3D | TEXTURE_2D_ARRAY)
    }

    /// The `target` and `level` of the image at `index`.
    pub fn address_of(&self, index: u32) -> (u32, i32) {
        match self.target {
            TEXTURE_CUBE_MAP => (TEXTURE_CUBE_MAP_POSITIVE_X + index % 6, (index / 6) as i32),
            target => (target, index as i32),
        }
    }

    pub(super) fn effective_levels(&self) -> (u32, u32) {
        let (base, max) = self.levels;
        match self.immutable_levels.checked_sub(1) {
            Some(last) => (base.min(last), max.max(base).min(last)),
            None => (base.min(31), max.min(31)),
        }
    }

    /// The indices of the images that a draw can depend on.
    pub fn sampled_images(&self, webgl2: bool) -> std::ops::Range<u32> {
        let (mut base, mut max) = self.effective_levels();
        if !webgl2 && matches!(parameter(&self.parameters, TEXTURE_MIN_FILTER), Some(NEAREST | LINEAR)) {
            max = base;
        }
        self.generated.iter().for_each(|(source, _)| base = base.min(*source));
        base * self.faces()..(max + 1) * self.faces()
    }

    /// Emits the storage of the bound texture. Compressed images are made with their first patch if they can be.
    pub fn emit_storage(&self, object: &Object, with_content: bool, out: &mut Stream) {
        for (index, image) in object.each_image() {
            let [width, height, depth] = [image.width, image.height, image.depth].map(|size| size as i32);
            let (internal, levels) = (image.format.internal(), self.immutable_levels as i32);
            if levels > 0 && self.is_layered() {
                return out.tex_storage_3d(self.target, levels, internal, width, height, depth);
            } else if levels > 0 {
                return out.tex_storage_2d(self.target, levels, internal, width, height);
            }
            let (target, level) = self.address_of(index);
            let (data, at) = match self.defining_patch(image).filter(|_| with_content) {
                Some(patch) => (patch.data.id, patch.at),
                None => (NO_DATA, 0),
            };
            let (format, scalar) = (image.format.format(), image.format.scalar());
            out.tex_image(
                target,
                level,
                internal,
                width,
                height,
                depth,
                format,
                scalar,
                data,
                at,
                image.gpu_bytes() as u32,
            );
        }
    }

    /// Some compressed formats take no partial upload, so their data has to come with their storage.
    pub fn defining_patch<'a>(&self, image: &'a Image) -> Option<&'a Patch> {
        let whole = image.content(Place::default())?.patches.first().filter(|patch| patch.rect == image.rect());
        whole.filter(|_| image.format.class == Class::Compressed && self.immutable_levels == 0 && !self.is_layered())
    }

    /// Emits one upload to the bound texture, from and back to tight unpacking.
    pub fn emit_patch(&self, place: Place, patch: &Patch, out: &mut Stream) {
        let (target, level) = self.address_of(place.image);
        let (rect, (format, scalar)) = (patch.rect, patch.encoding);
        Unpack::TIGHT.change_to(&patch.unpack, out);
        let region = [rect.x, rect.y, place.layer, rect.width, rect.height, 1];
        let [x, y, z, width, height, depth] = region.map(|word| word as i32);
        out.tex_sub_image(
            target,
            level,
            x,
            y,
            z,
            width,
            height,
            depth,
            format,
            scalar,
            patch.data.id,
            patch.at,
            patch.length,
        );
        patch.unpack.change_to(&Unpack::TIGHT, out);
    }
}

impl Model {
    pub(super) fn bound_texture(&self, target: u32) -> Option<Id> {
        let unit = self.bindings.unit(self.bindings.active_unit);
        unit.textures.get(self.bindings.texture_slot(target)?).copied().filter(|&id| id != 0)
    }

    #[inline(always)]
    pub(super) fn bind_texture(&mut self, target: u32, id: Id) -> Option<()> {
        let slot = if target == TEXTURE_2D { 0 } else { self.bindings.texture_slot(target)? };
        if id != 0 {
            let Body::Texture(texture) = &self.objects.peek_usable(id)?.body else { return None };
            [0, target].contains(&texture.target).then_some(())?;
            if texture.drawn {
                self.known = self.known.min(Known::Targets);
            }
            if texture.target == 0 {
                self.objects.texture_mut(id)?.target = target;
            }
        }
        *grow(&mut self.bindings.units, self.bindings.active_unit)?.textures.get_mut(slot)? = id;
        Some(())
    }

    pub(super) fn address(&self, target: u32, level: u32) -> Option<Address> {
        let (binding, face) = match target {
            TEXTURE_CUBE_MAP_POSITIVE_X..=TEXTURE_CUBE_MAP_NEGATIVE_Z => {
                (TEXTURE_CUBE_MAP, target - TEXTURE_CUBE_MAP_POSITIVE_X)
            }
            TEXTURE_CUBE_MAP => return None,
            _ => (target, 0),
        };
        let id = self.bound_texture(binding).filter(|_| level < 31)?;
        let texture = self.objects.texture(id)?;
        Some(Address {
            place: Place { image: level * texture.faces() + face, ..Place::of(id) },
            level,
            layered: texture.is_layered(),
        })
    }

    /// Whether this GPU can hold such an image.
    pub(crate) fn allows_image(
        &self,
        target: u32,
        level: u32,
        format: &Format,
        [width, height, depth]: [u32; 3],
    ) -> bool {
        let profile = &self.profile;
        let (side, layers) = match target {
            TEXTURE_2D => (profile.max_texture_size, 1),
            TEXTURE_2D_ARRAY => (profile.max_texture_size, profile.max_layers),
            TEXTURE_3D if format.has_depth() => return false,
            TEXTURE_3D => (profile.max_3d_size, profile.max_3d_size >> level),
            _ if width != height => return false,
            _ => (profile.max_cube_size, 1),
        };
        let plain_only = !self.features.webgl2() && format.has_depth() && (target != TEXTURE_2D || level > 0);
        let odd_mip = !self.features.webgl2() && level > 0 && (width.count_ones() > 1 || height.count_ones() > 1);
        side >> level > 0 && width.max(height) <= side >> level && depth <= layers && !plain_only && !odd_mip
    }

    /// Gives one image of a mutable texture new storage.
    pub(super) fn define_image(
        &mut self,
        at: Address,
        format: &'static Format,
        size: [u32; 3],
        fx: &mut Effects,
    ) -> Option<()> {
        let texture = self.objects.texture(at.place.id)?;
        (texture.immutable_levels == 0 && self.allows_image(texture.target, at.level, format, size)).then_some(())?;
        self.settle_mipmaps(at.place, fx);
        self.objects.get_mut(at.place.id)?.define(at.place.image, Image::new(format, size));
        Some(())
    }

    pub(super) fn tex_storage(
        &mut self,
        target: u32,
        levels: u32,
        internal: u32,
        size: [u32; 3],
        layered: bool,
    ) -> Option<()> {
        let id = self.bound_texture(target)?;
        let format =
            Format::of_storage(self.features, internal).filter(|format| format.is_sized() && format.format() != 0)?;
        let mut texture = self.objects.texture(id)?.clone();
        let valid = texture.immutable_levels == 0
            && texture.is_layered() == layered
            && !size.contains(&0)
            && (1..=texture.mip_count(size)).contains(&levels)
            && self.allows_image(target, 0, format, size);
        let object = is_valid(valid).then(|| self.objects.get_mut(id))??;
        object.images.clear();
        for index in 0..levels * texture.faces() {
            object.define(index, Image::new(format, texture.mip_size(size, index / texture.faces())));
        }
        (texture.immutable_levels, texture.generated) = (levels, None);
        *self.objects.texture_mut(id)? = texture;
        Some(())
    }
}
