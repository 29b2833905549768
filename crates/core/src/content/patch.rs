//! One retained upload.

use super::{Fidelity, Unpack};
use crate::blobs::{BlobKind, Kept};
use crate::gl::{RGBA, UNSIGNED_BYTE};

/// A part of one layer. A buffer is a single row of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub fn row(x: u32, width: u32) -> Rect {
        Rect { x, y: 0, width, height: 1 }
    }

    pub fn covers(&self, other: &Rect) -> bool {
        let end = |start: u32, length: u32| u64::from(start) + u64::from(length);
        self.x <= other.x
            && self.y <= other.y
            && end(self.x, self.width) >= end(other.x, other.width)
            && end(self.y, self.height) >= end(other.y, other.height)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub rect: Rect,
    /// The `format` and `type` of the upload.
    pub encoding: (u32, u32),
    /// Bytes are tightly packed, so for them only the conversions matter.
    pub unpack: Unpack,
    pub data: Kept,
    pub at: u32,
    pub length: u32,
    pub epoch: u32,
    /// A checkpoint that no upload can put back: it has to be drawn.
    pub painted: bool,
}

impl Patch {
    /// Itself or, for the last picture of a stream, the checkpoint that has what was really uploaded.
    pub fn truest(&self) -> Patch {
        let Some(real) = self.data.real.get() else { return self.clone() };
        Patch::plain(self.rect, (RGBA, UNSIGNED_BYTE), real.clone(), 0, real.bytes, self.epoch)
    }

    pub fn fidelity(&self) -> Fidelity {
        if self.data.kind == BlobKind::Live && self.data.real.get().is_none() {
            Fidelity(self.data.made)
        } else {
            Fidelity::EXACT
        }
    }

    /// Tightly packed bytes that need no conversion.
    pub fn plain(rect: Rect, encoding: (u32, u32), data: Kept, at: u32, length: u32, epoch: u32) -> Patch {
        Patch { rect, encoding, unpack: Unpack::TIGHT, data, at, length, epoch, painted: false }
    }
}
