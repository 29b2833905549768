//! Textures from PNG, JPEG and WebP files, which the browser decodes.

use rekindle_core::BlobKind;
use rekindle_host::Loaded;
use wasm_bindgen::JsValue;

use super::object::Recovery;
use super::texture::{Dimension, Texture, TextureDesc};
use crate::device::Device;
use crate::error::{Error, Result, require};
use crate::file::File;
use crate::format::Format;
use crate::gpu::residency::STAND_IN_SIDE;
use crate::rect::Rect;

/// Where an encoded image is. A `&str`, a `&File` or a `&[u8]` converts into one.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// At a URL, relative to the page.
    Url(&'a str),
    /// In a dropped file, or any other `Blob`.
    File(&'a File),
    /// In memory.
    Bytes(&'a [u8]),
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(url: &'a str) -> Self {
        Source::Url(url)
    }
}

impl<'a> From<&'a File> for Source<'a> {
    fn from(file: &'a File) -> Self {
        Source::File(file)
    }
}

impl<'a> From<&'a [u8]> for Source<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Source::Bytes(bytes)
    }
}

impl Device {
    /// Makes a 2D texture of an image, with its top row first. Only the encoded file is kept, and with
    /// [`Recovery::Fetched`] not even that.
    pub async fn load_texture<'a>(&self, source: impl Into<Source<'a>>, desc: TextureDesc<'_>) -> Result<Texture> {
        let (source, refetch) = (source.into(), matches!(desc.recovery, Recovery::Fetched));
        let (name, value) = match source {
            Source::Url(url) => (url, JsValue::from_str(url)),
            Source::File(file) => (file.name(), file.blob().clone()),
            Source::Bytes(bytes) => ("an image in memory", rekindle_host::blob_of(bytes)),
        };
        let label = if desc.label.is_empty() { name } else { desc.label };
        require(!refetch || matches!(source, Source::Url(_)), label, "a URL to be fetched from")?;
        require(!desc.recovery.is_volatile(), label, "to be kept or fetched, since it is loaded")?;
        require(desc.dimension == Dimension::D2, label, "to be 2D, since it is an image")?;
        let formats = [Format::RGBA8, Format::SRGB8_ALPHA8, Format::RGB8, Format::RG8, Format::R8];
        require(formats.contains(&desc.format), label, "a format with 8-bit channels, since it is an image")?;

        let image = Loaded::image_from(&value, desc.premultiplied, refetch).await;
        let image = image.map_err(|reason| Error::Load { source: name.into(), reason })?;
        let size = image.size();
        let texture = self.allocate_texture(&TextureDesc { label, size, ..desc })?;
        {
            let gpu = &mut *self.gpu();
            let length = size[0] * size[1] * 4;
            if let Some(thumbnail) = gpu.residency.thumbnail(texture.object.id) {
                image.shrink(STAND_IN_SIDE, thumbnail);
            }
            let blob = gpu.queue.keeper.new_blob(length, BlobKind::Encoded);
            self.0.surface.put(blob, &image);
            gpu.bound.edit(&mut gpu.queue.calls, texture.info.target, texture.object.id);
            texture.view(0, 0).emit_upload(&mut gpu.queue.calls, Rect::of(size), 1, (blob, size[0], size[1]));
            texture.update_mips(gpu);
        }
        self.validate("Device::load_texture", label)?;
        Ok(texture)
    }
}
