//! How textures are filtered and wrapped.

use rekindle_core::gl;

use crate::state::Compare;

/// How texels are blended when sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// The nearest texel of the nearest mip level.
    Nearest,
    /// Between texels, and between mip levels.
    Linear,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum Wrap {
    /// The edge's texels.
    Clamp = gl::CLAMP_TO_EDGE as u16,
    /// The texture again.
    Repeat = gl::REPEAT as u16,
    /// Its mirror image.
    Mirror = gl::MIRRORED_REPEAT as u16,
}

/// A way to sample. It is a plain value: the device keeps one WebGL sampler for each that it meets.
///
/// Formats that cannot be filtered (integers, and depth without `compare`) are sampled [`Filter::Nearest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler {
    /// When the texture appears smaller than it is.
    pub minify: Filter,
    /// When it appears larger.
    pub magnify: Filter,
    /// Along each axis.
    pub wrap: [Wrap; 3],
    /// Up to this many samples at a slant, where the GPU can.
    pub anisotropy: u8,
    /// The test of a `sampler2DShadow`.
    pub compare: Option<Compare>,
}

impl Sampler {
    /// Smooth and clamped: the default.
    pub const LINEAR: Sampler = Sampler {
        minify: Filter::Linear,
        magnify: Filter::Linear,
        wrap: [Wrap::Clamp; 3],
        anisotropy: 1,
        compare: None,
    };

    /// Blocky and clamped.
    pub const NEAREST: Sampler = Sampler::LINEAR.unfiltered();

    /// The same, with this wrap along every axis.
    pub const fn wrapped(self, wrap: Wrap) -> Sampler {
        Sampler { wrap: [wrap; 3], ..self }
    }

    pub(crate) const fn unfiltered(self) -> Sampler {
        Sampler { minify: Filter::Nearest, magnify: Filter::Nearest, anisotropy: 1, ..self }
    }

    /// A number that no other sampler has, which is quicker to compare.
    #[inline]
    pub(crate) fn code(self) -> u64 {
        // The low bytes of the WebGL constants tell them apart.
        let [s, t, r] = self.wrap.map(|wrap| wrap as u8);
        let compare = self.compare.map_or(u8::MAX, |compare| compare as u8);
        u64::from_le_bytes([self.minify as u8, self.magnify as u8, s, t, r, self.anisotropy, compare, 0])
    }

    /// Textures have immutable storage, so a mipmap filter suits those with one level too.
    pub(crate) fn parameters(self) -> [(u32, u32); 7] {
        let minify = match self.minify {
            Filter::Nearest => gl::NEAREST_MIPMAP_NEAREST,
            Filter::Linear => gl::LINEAR_MIPMAP_LINEAR,
        };
        [
            (gl::TEXTURE_MIN_FILTER, minify),
            (gl::TEXTURE_MAG_FILTER, if self.magnify == Filter::Linear { gl::LINEAR } else { gl::NEAREST }),
            (gl::TEXTURE_WRAP_S, self.wrap[0] as u32),
            (gl::TEXTURE_WRAP_T, self.wrap[1] as u32),
            (gl::TEXTURE_WRAP_R, self.wrap[2] as u32),
            (gl::TEXTURE_COMPARE_MODE, if self.compare.is_some() { gl::COMPARE_REF_TO_TEXTURE } else { gl::NONE }),
            (gl::TEXTURE_COMPARE_FUNC, self.compare.unwrap_or(Compare::LessEqual) as u32),
        ]
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Sampler::LINEAR
    }
}
