//! Rectangles of pixels.

use crate::error::{Result, within};

/// A rectangle of pixels. On the canvas `y` counts down from the top; in a texture, from its first row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// The rectangle with this corner and size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Rect {
        Rect { x, y, width, height }
    }

    /// All of an image of this width and height.
    pub const fn of([width, height]: [u32; 2]) -> Rect {
        Rect::new(0, 0, width, height)
    }

    pub(crate) fn check_inside(self, [width, height]: [u32; 2]) -> Result {
        within("the right edge", u64::from(self.x) + u64::from(self.width), 0, width)?;
        within("the bottom edge", u64::from(self.y) + u64::from(self.height), 0, height)
    }

    /// The same pixels of a canvas, counted from the bottom as WebGL does. It must lie inside.
    pub(crate) fn flipped(self, height: u32) -> Rect {
        Rect { y: height - self.y - self.height, ..self }
    }

    pub(crate) fn signed(self) -> [i32; 4] {
        [self.x as i32, self.y as i32, self.width as i32, self.height as i32]
    }
}
