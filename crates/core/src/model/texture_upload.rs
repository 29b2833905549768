//! Uploads and copies into textures.

use super::Model;
use super::buffer::{gather, source};
use super::texture::Address;
use crate::blobs::{BlobKind, Kept};
use crate::calls::{Blob, NO_DATA, PIXEL_BUFFER};
use crate::content::{Effects, Layout, Patch, Place, Rect, Unpack};
use crate::formats::{Class, Format, pixel_bytes, scalar_bytes};
use crate::gl::*;
use crate::reach::{ANY_APP, is_valid};

/// The arguments that `TexImage` and `TexSubImage` share.
#[derive(Clone, Copy)]
pub(super) struct Upload {
    pub size: [u32; 3],
    pub encoding: (u32, u32),
    pub data: Blob,
    /// For a picture, these two are its width and height.
    pub at: u32,
    pub length: u32,
}

/// An upload's data, once it is known to be good.
struct Payload {
    kept: Option<Kept>,
    at: u32,
    layer_bytes: u32,
    unpack: Unpack,
}

impl Model {
    /// Where the texels of an upload from an array or buffer lie under the current settings.
    pub fn upload_layout(&self, (format, scalar): (u32, u32), size: [u32; 3], layered: bool) -> Option<Layout> {
        let unpack = &self.pixel_store.unpack;
        let converts = unpack.flips() || unpack.premultiplies();
        unpack.layout(pixel_bytes(format, scalar)?, size, layered).filter(|_| !(layered && converts))
    }

    /// The picture that an upload of this size to the corner at `offset` would replace, if it is one.
    pub fn replaced_picture(
        &self,
        target: u32,
        level: u32,
        [x, y, layer]: [u32; 3],
        width: u32,
        height: u32,
    ) -> Option<&Kept> {
        let content = self.objects.content(Place { layer, ..self.address(target, level)?.place })?;
        let patch = content.patches.iter().rfind(|patch| patch.rect == Rect { x, y, width, height })?;
        patch.data.is_picture().then_some(&patch.data)
    }

    /// Checks an upload's data, and retains it. The outer `None` means that WebGL rejects it.
    fn payload(&self, upload: Upload, row: &Format, layered: bool, fx: &mut Effects) -> Option<Payload> {
        let Upload { size: [width, height, depth], encoding: (format, scalar), data, at, length } = upload;
        let unpack = self.pixel_store.unpack;
        let compressed = row.class == Class::Compressed;
        let from_buffer = self.bound_buffer(PIXEL_UNPACK_BUFFER).is_some_and(|id| id != 0);
        (from_buffer == (data == PIXEL_BUFFER)).then_some(())?;
        let texels = u64::from(width) * u64::from(height);
        let layer_bytes = if compressed {
            row.layer_bytes(width, height)
        } else {
            texels.checked_mul(pixel_bytes(format, scalar)?.into())?
        };
        let layer_bytes = u32::try_from(layer_bytes).unwrap_or(u32::MAX);
        let total = layer_bytes.checked_mul(depth);
        if compressed && total != Some(length) {
            return None;
        }
        let mut payload = Payload { kept: None, at, layer_bytes, unpack: unpack.tightened() };
        if data == NO_DATA {
            return Some(payload);
        }
        if !self.features.webgl2() && row.has_depth() || scalar == FLOAT_32_UNSIGNED_INT_24_8_REV {
            return None;
        }
        if data != PIXEL_BUFFER || !ANY_APP {
            payload.kept = source(data, fx);
            if payload.kept.as_ref().is_some_and(|kept| kept.is_picture()) {
                (!row.has_depth() && unpack.fits_picture(upload.size, layered, [at, length])).then_some(())?;
                payload.unpack = unpack;
            }
            return Some(payload);
        }
        let total = total?;
        let layout = match compressed {
            true => Layout { span: total, ..Layout::default() },
            false if unpack.flips() || unpack.premultiplies() || at % scalar_bytes(scalar).unwrap_or(2) != 0 => {
                return None;
            }
            false => self.upload_layout(upload.encoding, upload.size, layered)?,
        };
        let (buffer, range) = self.buffer_range(PIXEL_UNPACK_BUFFER, at.checked_add(layout.skip)?, layout.span)?;
        payload.at = 0;
        payload.kept = gather(self.objects.content(buffer)?, range, fx).map(|padded| {
            if layout.span == total {
                return padded;
            }
            let tight = fx.blobs.make(total, BlobKind::Bytes, fx.now);
            fx.out.reserve(tight.id, total, false, 0);
            for layer in 0..depth {
                let (to, from) = (layer * layer_bytes, layer * layout.layer_stride);
                fx.out.copy(
                    tight.id,
                    to,
                    layout.row as i32,
                    padded.id,
                    from,
                    layout.row_stride as i32,
                    layout.row,
                    height,
                );
            }
            tight
        });
        Some(payload)
    }

    fn upload_layers(&mut self, first: Place, rect: Rect, upload: Upload, payload: Payload, fx: &mut Effects) {
        let has_stencil = self.objects.image(first).is_some_and(|image| image.format.class == Class::DepthStencil);
        if !upload.size.contains(&0) {
            self.settle_mipmaps(first, fx);
        }
        for index in 0..upload.size[2] {
            let place = Place { layer: first.layer + index, ..first };
            let patch = payload.kept.clone().map(|kept| {
                let (at, unpack) = match kept.is_picture() {
                    true => (0, payload.unpack.at_layer(index, rect.height)),
                    false => (payload.at.wrapping_add(index.wrapping_mul(payload.layer_bytes)), payload.unpack),
                };
                Patch { unpack, ..Patch::plain(rect, upload.encoding, kept, at, payload.layer_bytes, fx.epoch) }
            });
            // One patch cannot stand in two planes, so packed depth and stencil count as drawn.
            if has_stencil {
                self.upload(Place { stencil: true, ..place }, rect, None, fx);
            }
            self.upload(place, rect, patch.filter(|_| !has_stencil), fx);
        }
    }

    pub(super) fn tex_image(
        &mut self,
        target: u32,
        level: u32,
        internal: u32,
        upload: Upload,
        fx: &mut Effects,
    ) -> Option<()> {
        let at = self.address(target, level)?;
        let row = Format::of_upload(self.features, internal, upload.encoding.0, upload.encoding.1)?;
        let payload = self.payload(upload, row, at.layered, fx)?;
        self.define_image(at, row, upload.size, fx)?;
        let rect = self.objects.image(at.place)?.rect();
        (upload.data != NO_DATA).then(|| self.upload_layers(at.place, rect, upload, payload, fx))
    }

    /// The first place and the part of each layer that a call names, if they lie within the image.
    fn region(&self, at: Address, [x, y, z]: [u32; 3], [width, height, depth]: [u32; 3]) -> Option<(Place, Rect)> {
        let (image, rect) = (self.objects.image(at.place)?, Rect { x, y, width, height });
        (image.rect().covers(&rect) && z.checked_add(depth)? <= image.depth)
            .then_some((Place { layer: z, ..at.place }, rect))
    }

    pub(super) fn tex_sub_image(
        &mut self,
        target: u32,
        level: u32,
        offset: [u32; 3],
        upload: Upload,
        fx: &mut Effects,
    ) -> Option<()> {
        let at = self.address(target, level).filter(|_| upload.data != NO_DATA)?;
        let (place, rect) = self.region(at, offset, upload.size)?;
        let image = self.objects.image(place)?;
        let row = Format::of_upload(self.features, image.format.internal(), upload.encoding.0, upload.encoding.1)?;
        let valid = (row.is_sized() || std::ptr::eq(row, image.format))
            && row.internal() != COMPRESSED_RGB_ETC1
            && row.is_on_blocks([rect.x, rect.y, rect.width, rect.height], [image.width, image.height]);
        let payload = is_valid(valid).then(|| self.payload(upload, row, at.layered, fx))??;
        self.upload_layers(place, rect, upload, payload, fx);
        Some(())
    }

    /// The format of what `copyTex…` reads, unless WebGL refuses to read there.
    fn copy_source(&self) -> Option<&'static Format> {
        let image = self.objects.image(self.read_color()?)?;
        (image.samples == 0 && self.is_complete(self.bindings.read_framebuffer)).then_some(image.format)
    }

    /// Whether a copy from what is read now can make texels of this format, and write them to `place`.
    fn can_copy(&self, to: &Format, place: Place) -> bool {
        let family = |format: &Format| match (format.class, format.format(), format.scalar()) {
            (Class::Plain, RGB_INTEGER, BYTE | SHORT | INT) => Class::Int,
            (Class::Plain, RGB_INTEGER, _) => Class::Uint,
            (Class::Plain, _, FLOAT | HALF_FLOAT_OES) => Class::Float,
            (Class::Plain, ..) if matches!(format.internal(), SRGB | SRGB8) => Class::Srgb,
            (Class::Plain | Class::Norm10 | Class::Norm16, ..) => Class::Norm8,
            (other, ..) => other,
        };
        let opaque = self.reads_canvas() && !self.profile.alpha;
        self.copy_source()
            .is_some_and(|from| family(from) == family(to) && to.channels() <= if opaque { 3 } else { from.channels() })
            && self.read_color() != Some(place)
    }

    pub(super) fn copy_tex_image(
        &mut self,
        target: u32,
        level: u32,
        internal: u32,
        size: [u32; 3],
        fx: &mut Effects,
    ) -> Option<()> {
        let at = self.address(target, level).filter(|at| !at.layered)?;
        let from = self.copy_source()?;
        let row = match from.class {
            Class::Float if !self.features.webgl2() => {
                Format::of_upload(self.features, internal, internal, from.scalar())
            }
            _ => Format::of_storage(self.features, internal),
        };
        // A sized format has to have the source's bits in each channel, and no unsized one has ten.
        let scalar = Format::of_storage(self.features, from.effective()).map(Format::scalar);
        let row = row.filter(|row| match row.is_sized() {
            true => row.format() != 0 && scalar == Some(row.scalar()),
            false => from.class != Class::Norm10,
        })?;
        self.can_copy(row, at.place).then_some(())?;
        self.read_place(self.read_color()?, fx);
        self.define_image(at, row, size, fx)?;
        self.write(at.place, true, fx)
    }

    pub(super) fn copy_tex_sub_image(
        &mut self,
        at: Address,
        offset: [u32; 3],
        [x, y, width, height]: [u32; 4],
        fx: &mut Effects,
    ) -> Option<()> {
        let (place, rect) = self.region(at, offset, [width, height, 1])?;
        let source = self.read_color()?;
        // What lies outside the source is not written.
        let inside = self.objects.image(source)?.rect().covers(&Rect { x, y, width, height });
        let image = self.objects.image(place).filter(|image| image.format.class != Class::Compressed)?;
        let whole = inside && rect == image.rect() && self.can_copy(image.format, place);
        self.read_place(source, fx);
        self.write(place, whole, fx)
    }
}
