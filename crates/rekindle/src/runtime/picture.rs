//! Keeps a recent picture of the canvas outside the GPU, to show during an outage.

use rekindle_core::gl;

use crate::device::Device;
use crate::format::Format;
use crate::rect::Rect;
use crate::resources::object::Recovery;
use crate::resources::readback::Transfer;
use crate::resources::texture::{Texture, TextureDesc};

/// An app that draws on demand has its last frame fetched once it has been idle for this long.
const IDLE_MS: f64 = 250.0;
/// An app that keeps drawing has a frame fetched after this long on its own clock, and then once in the period.
const FIRST_BUSY_MS: f64 = 1500.0;
const BUSY_PERIOD_MS: f64 = 5000.0;
/// Its frames pay for one band of this many pixels each, so that none is noticeably longer.
const BUSY_BAND_PIXELS: u32 = 128 << 10;
const POLL_MS: f64 = 50.0;

#[derive(Default)]
pub(super) struct Picture {
    /// A frame is first copied on the GPU, which is cheap enough for every frame that may prove to be the last.
    copy: Option<Texture>,
    /// How many of its rows have been fetched, and how many are fetched at a time.
    row: u32,
    band: u32,
    transfer: Option<Transfer>,
    /// When to take the next step with either.
    due: f64,
    /// When the next is due, if the app keeps drawing.
    busy_ms_left: Option<f64>,
}

impl Picture {
    /// After a frame, while the canvas holds it. `step_ms` is the app's time step, unless it is going idle.
    pub fn capture(&mut self, device: &Device, now: f64, step_ms: Option<f64>) {
        // Chromium's read waits for all earlier work, of which there is least just before the next frame.
        self.due = now + step_ms.map_or(IDLE_MS, |step| step * 0.8);
        let left = self.busy_ms_left.insert(self.busy_ms_left.unwrap_or(FIRST_BUSY_MS) - step_ms.unwrap_or(0.0));
        let is_due = step_ms.is_none() || self.copy.is_none() && *left <= 0.0;
        if is_due && device.0.config.keep_picture {
            self.copy_canvas(device, step_ms.is_some());
        }
    }

    #[cold]
    fn copy_canvas(&mut self, device: &Device, is_busy: bool) {
        (self.busy_ms_left, self.transfer) = (Some(BUSY_PERIOD_MS), None);
        self.row = 0;
        self.band = if is_busy { BUSY_BAND_PIXELS.div_ceil(device.size()[0]) } else { u32::MAX };
        let format = if device.0.config.transparent { Format::RGBA8 } else { Format::RGB8 };
        let desc = TextureDesc { label: "last picture", format, recovery: Recovery::Transient, ..device.size().into() };
        self.copy =
            self.copy.take().filter(|copy| copy.size() == desc.size).or_else(|| device.allocate_texture(&desc).ok());
        if let Some(Texture { object, info }) = &self.copy {
            object.note_write(device);
            let (gpu, [_, _, width, height]) = (&mut *device.gpu(), Rect::of(info.size).signed());
            gpu.bound.framebuffer(&mut gpu.queue.calls, 0);
            gpu.bound.edit(&mut gpu.queue.calls, gl::TEXTURE_2D, object.id);
            gpu.queue.calls.copy_tex_sub_image_2d(gl::TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
        }
    }

    pub fn due_in(&self, now: f64) -> Option<f64> {
        self.copy.is_some().then_some((self.due - now).max(0.0))
    }

    pub fn tend(&mut self, device: &Device, now: f64) {
        let Some(copy) = self.copy.as_ref().filter(|_| now >= self.due) else { return };
        self.due = now + POLL_MS;
        let ([width, height], row) = (copy.size(), self.row);
        let rows = self.band.min(height - row);
        if self.transfer.is_none() {
            self.transfer = Transfer::of_view(device, copy.view(0, 0), Rect::new(0, row, width, rows)).ok();
        }
        let keep = |_: &Transfer| {
            device.0.flush();
            device.0.surface.keep_picture(width, height, row, rows);
        };
        match self.transfer.as_ref().filter(|transfer| !transfer.is_void(device)).map(|it| it.poll(device, keep)) {
            Some(None) => return,
            Some(Some(())) => self.row += rows,
            None => self.row = height,
        }
        self.transfer = None;
        self.copy.take_if(|_| self.row == height);
    }
}
