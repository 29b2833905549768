//! Texture formats, and the extensions that they need.

use rekindle_core::extensions::Extension::{self, *};
use rekindle_core::{formats, gl};

/// How a texture stores its texels. Data is given in the same form, tightly packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(pub(crate) u32);

macro_rules! formats {
    ($($name:ident)*) => { $(#[doc = concat!("WebGL's `", stringify!($name), "`.")] pub const $name: Format = Format(gl::$name);)* };
    ($($name:ident = $code:literal)*) => { $(#[doc = concat!("Compressed `", stringify!($name), "` blocks.")] pub const $name: Format = Format($code);)* };
}

impl Format {
    formats! {
        R8 RG8 RGB8 RGBA8 SRGB8_ALPHA8 RGB565 RGBA4 RGB10_A2
        R16F RG16F RGBA16F R32F RG32F RGBA32F R11F_G11F_B10F
        R8UI RG8UI RGBA8UI R16UI RG16UI RGBA16UI R32UI RG32UI RGBA32UI
        R8I RG8I RGBA8I R16I RG16I RGBA16I R32I RG32I RGBA32I
        DEPTH_COMPONENT16 DEPTH_COMPONENT24 DEPTH_COMPONENT32F DEPTH24_STENCIL8 DEPTH32F_STENCIL8
    }

    formats! {
        BC1 = 0x83F1 BC2 = 0x83F2 BC3 = 0x83F3 BC1_SRGB = 0x8C4D BC2_SRGB = 0x8C4E BC3_SRGB = 0x8C4F
        BC4 = 0x8DBB BC5 = 0x8DBD BC6H = 0x8E8F BC7 = 0x8E8C BC7_SRGB = 0x8E8D
        EAC_R11 = 0x9270 EAC_RG11 = 0x9272 ETC2_RGB = 0x9274 ETC2_SRGB = 0x9275 ETC2_RGBA = 0x9278 ETC2_SRGB_ALPHA = 0x9279
        ASTC_4X4 = 0x93B0 ASTC_6X6 = 0x93B4 ASTC_8X8 = 0x93B7 ASTC_4X4_SRGB = 0x93D0 ASTC_6X6_SRGB = 0x93D4 ASTC_8X8_SRGB = 0x93D7
    }

    /// The extension without which no texture has this format.
    pub(crate) fn extension(self) -> Option<Extension> {
        formats::Format::extension_of(self.0)
    }

    /// The BC formats want both sides of a texture to be multiples of 4.
    pub(crate) fn comes_in_fours(self) -> bool {
        !matches!(self.extension(), None | Some(WEBGL_compressed_texture_etc | WEBGL_compressed_texture_astc))
    }

    /// Filtering and blending these each takes an extension.
    pub(crate) fn is_float32(self) -> bool {
        matches!(self, Format::R32F | Format::RG32F | Format::RGBA32F)
    }
}
