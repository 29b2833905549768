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
/// An app that keeps drawing has a frame fetched after this long, and then once in the period.
const FIRST_BUSY_MS: f64 = 1500.0;
const BUSY_PERIOD_MS: f64 = 5000.0;
const POLL_MS: f64 = 50.0;

#[derive(Default)]
pub(super) struct Picture {
    /// A frame is first copied on the GPU, which is cheap enough for every frame that may prove to be the last.
    copy: Option<Texture>,
    transfer: Option<Transfer>,
    /// When to take the next step with either.
    due: f64,
    next_while_busy: Option<f64>,
}

impl Picture {
    /// After a frame, while the canvas holds it. `next_frame` is when that is expected, unless the app is going idle.
    pub fn capture(&mut self, device: &Device, now: f64, next_frame: Option<f64>) {
        // Chromium's read waits for all earlier work, of which there is least just before the next frame.
        self.due = next_frame.map_or(now + IDLE_MS, |next| now + (next - now) * 0.8);
        let is_due = next_frame.is_none() || now >= *self.next_while_busy.get_or_insert(now + FIRST_BUSY_MS);
        if !is_due || !device.0.config.keep_picture {
            return;
        }
        (self.next_while_busy, self.transfer) = (Some(now + BUSY_PERIOD_MS), None);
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
        (self.copy.is_some() || self.transfer.is_some()).then_some((self.due - now).max(0.0))
    }

    pub fn tend(&mut self, device: &Device, now: f64) {
        if now < self.due {
            return;
        }
        self.due = now + POLL_MS;
        if let Some(copy) = self.copy.take() {
            self.transfer = Transfer::of_view(device, copy.view(0, 0), Rect::of(copy.size())).ok();
        }
        let keep = |&Transfer { size: [width, height], .. }: &Transfer| {
            device.0.flush();
            device.0.surface.keep_picture(width, height);
        };
        self.transfer.take_if(|transfer| transfer.is_void(device) || transfer.poll(device, keep).is_some());
    }
}
