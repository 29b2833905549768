//! A 2D camera, for the sprite layer.

use crate::Pass;

/// Which part of the world a pass shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the target.
    pub center: [f32; 2],
    /// Pixels per world unit.
    pub zoom: f32,
    /// Turns the camera clockwise, in radians.
    pub rotation: f32,
}

impl Camera {
    /// World units are the pixels of a target of this size, from its top left.
    pub fn pixels([width, height]: [u32; 2]) -> Camera {
        Camera { center: [width as f32 / 2.0, height as f32 / 2.0], zoom: 1.0, rotation: 0.0 }
    }

    /// The point of the world at a pixel of a target of this size.
    pub fn to_world(&self, pixel: [f32; 2], size: [u32; 2]) -> [f32; 2] {
        let (sin, cos) = self.sin_cos();
        let [x, y] = [0, 1].map(|axis| (pixel[axis] - size[axis] as f32 / 2.0) / self.zoom);
        [self.center[0] + x * cos - y * sin, self.center[1] + x * sin + y * cos]
    }

    /// The browser's own, which spares the module a copy of libm's. Most cameras are level, and need not call it.
    fn sin_cos(&self) -> (f32, f32) {
        if self.rotation == 0.0 {
            return (0.0, 1.0);
        }
        (rekindle_host::sin(self.rotation), rekindle_host::cos(self.rotation))
    }

    /// In a texture the top of the picture goes to the first row, as in an image.
    pub(crate) fn matrix(&self, pass: &Pass) -> [[f32; 2]; 3] {
        let ((sin, cos), [width, height], [x, y]) = (self.sin_cos(), pass.size(), self.center);
        let across = 2.0 * self.zoom / width as f32;
        let down = 2.0 * self.zoom / height as f32 * if pass.is_on_canvas() { -1.0 } else { 1.0 };
        let [right, below] = [[cos * across, -sin * down], [sin * across, cos * down]];
        [right, below, [0, 1].map(|axis| -x * right[axis] - y * below[axis])]
    }
}
