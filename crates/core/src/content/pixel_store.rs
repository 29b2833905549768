//! `pixelStorei` state, and where it puts the rows of an upload.

use crate::calls::Stream;
use crate::gl::*;

/// Stands for the `unpackColorSpace` attribute in `PixelStorei`: 0 is sRGB, and 1 is Display P3.
pub const UNPACK_COLOR_SPACE: u32 = 1;

const UNPACK_NAMES: [u32; 10] = [
    UNPACK_ALIGNMENT,
    UNPACK_FLIP_Y_WEBGL,
    UNPACK_PREMULTIPLY_ALPHA_WEBGL,
    UNPACK_COLORSPACE_CONVERSION_WEBGL,
    UNPACK_COLOR_SPACE,
    UNPACK_ROW_LENGTH,
    UNPACK_IMAGE_HEIGHT,
    UNPACK_SKIP_PIXELS,
    UNPACK_SKIP_ROWS,
    UNPACK_SKIP_IMAGES,
];
const PACK_NAMES: [u32; 4] = [PACK_ALIGNMENT, PACK_ROW_LENGTH, PACK_SKIP_PIXELS, PACK_SKIP_ROWS];

/// Where the texels of an upload lie in its source, in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// Before the first texel.
    pub skip: u32,
    /// The texels of one row.
    pub row: u32,
    /// From one row to the next.
    pub row_stride: u32,
    /// From one layer to the next.
    pub layer_stride: u32,
    /// From the first texel to the end of the last.
    pub span: u32,
}

/// The settings of `UNPACK_NAMES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unpack([u32; 10]);

impl Unpack {
    pub const TIGHT: Unpack = Unpack([1, 0, 0, BROWSER_DEFAULT_WEBGL, 0, 0, 0, 0, 0, 0]);

    pub fn flips(&self) -> bool {
        self.0[1] != 0
    }

    pub fn premultiplies(&self) -> bool {
        self.0[2] != 0
    }

    /// The same conversions, of tightly packed bytes.
    pub fn tightened(mut self) -> Unpack {
        self.0[0] = 1;
        self.0[5..].fill(0);
        self
    }

    pub fn unflipped(mut self) -> Unpack {
        self.0[1] = 0;
        self
    }

    /// The settings that pick the layer `index` places further down a picture.
    pub fn at_layer(mut self, index: u32, height: u32) -> Unpack {
        self.0[8] += index * if self.0[6] == 0 { height } else { self.0[6] };
        self
    }

    /// Whether an upload of this size lies within a picture.
    pub fn fits_picture(&self, [width, height, depth]: [u32; 3], layered: bool, picture: [u32; 2]) -> bool {
        let [.., image_height, skip_pixels, skip_rows, _] = self.0.map(u64::from);
        let pitch = if image_height == 0 { height.into() } else { image_height };
        let above = if layered { u64::from(depth.saturating_sub(1)) * pitch } else { 0 };
        skip_pixels + u64::from(width) <= picture[0].into()
            && above + skip_rows + u64::from(height) <= picture[1].into()
    }

    /// `None` if WebGL rejects these settings for this size.
    pub fn layout(&self, pixel: u32, [width, height, depth]: [u32; 3], layered: bool) -> Option<Layout> {
        let [alignment, .., row_length, image_height, skip_pixels, skip_rows, skip_images] = self.0;
        let row_length = if row_length == 0 { width } else { row_length };
        let image_height = if image_height == 0 || !layered { height } else { image_height };
        if width.checked_add(skip_pixels)? > row_length || layered && height.checked_add(skip_rows)? > image_height {
            return None;
        }
        let row_stride = row_length.checked_mul(pixel)?.checked_next_multiple_of(alignment)?;
        let layer_stride = row_stride.checked_mul(image_height)?;
        let offset = |x: u32, y: u32, z: u32| {
            z.checked_mul(layer_stride)?.checked_add(y.checked_mul(row_stride)?)?.checked_add(x * pixel)
        };
        let empty = width == 0 || height == 0 || depth == 0;
        Some(Layout {
            skip: if empty { 0 } else { offset(skip_pixels, skip_rows, if layered { skip_images } else { 0 })? },
            row: width * pixel,
            row_stride,
            layer_stride,
            span: if empty { 0 } else { offset(width, height - 1, depth - 1)? },
        })
    }

    /// Emits what turns these settings into `next`.
    pub fn change_to(&self, next: &Unpack, out: &mut Stream) {
        emit_changes(&UNPACK_NAMES, &self.0, &next.0, out);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PixelStore {
    pub unpack: Unpack,
    pack: [u32; 4],
}

impl PixelStore {
    pub const INITIAL: PixelStore =
        PixelStore { unpack: Unpack([4, 0, 0, BROWSER_DEFAULT_WEBGL, 0, 0, 0, 0, 0, 0]), pack: [4, 0, 0, 0] };
    pub const TIGHT: PixelStore = PixelStore { unpack: Unpack::TIGHT, pack: [1, 0, 0, 0] };

    pub fn set(&mut self, name: u32, value: u32, webgl2: bool) {
        let value = match name {
            UNPACK_ALIGNMENT | PACK_ALIGNMENT if matches!(value, 1 | 2 | 4 | 8) => value,
            UNPACK_COLORSPACE_CONVERSION_WEBGL if matches!(value, NONE | BROWSER_DEFAULT_WEBGL) => value,
            UNPACK_ALIGNMENT | PACK_ALIGNMENT | UNPACK_COLORSPACE_CONVERSION_WEBGL => return,
            UNPACK_FLIP_Y_WEBGL | UNPACK_PREMULTIPLY_ALPHA_WEBGL | UNPACK_COLOR_SPACE => (value != 0).into(),
            _ if webgl2 && value as i32 >= 0 => value,
            _ => return,
        };
        let names = UNPACK_NAMES.iter().chain(&PACK_NAMES);
        if let Some((_, slot)) = names.zip(self.unpack.0.iter_mut().chain(&mut self.pack)).find(|(n, _)| **n == name) {
            *slot = value;
        }
    }

    /// Emits what turns these settings into `next`.
    pub fn change_to(&self, next: &PixelStore, out: &mut Stream) {
        self.unpack.change_to(&next.unpack, out);
        emit_changes(&PACK_NAMES, &self.pack, &next.pack, out);
    }
}

fn emit_changes(names: &[u32], from: &[u32], to: &[u32], out: &mut Stream) {
    for ((&name, from), to) in names.iter().zip(from).zip(to) {
        if from != to {
            out.pixel_storei(name, *to as i32);
        }
    }
}
