//! Keeps a recent picture of the canvas outside the GPU, to show during an outage.

use crate::device::Device;
use crate::rect::Rect;
use crate::resources::readback::Transfer;

/// An app that draws on demand has its last frame fetched once it has been idle for this long.
const IDLE_MS: f64 = 250.0;
/// An app that keeps drawing has a frame fetched after this long, and then once in the period.
const FIRST_BUSY_MS: f64 = 1500.0;
const BUSY_PERIOD_MS: f64 = 5000.0;
const POLL_MS: f64 = 50.0;

#[derive(Default)]
pub(super) struct Picture {
    transfer: Option<Transfer>,
    /// When to look at the transfer next.
    due: f64,
    next_while_busy: Option<f64>,
}

impl Picture {
    /// After a frame, while the canvas holds it. The copy stays on the GPU until it is fetched.
    /// `next_frame` is when that is expected, unless the app is going idle.
    pub fn capture(&mut self, device: &Device, now: f64, next_frame: Option<f64>) {
        // Chromium's read waits for all earlier work, of which there is least just before the next frame.
        self.due = next_frame.map_or(now + IDLE_MS, |next| now + (next - now) * 0.8);
        let is_due = next_frame.is_none() || now >= *self.next_while_busy.get_or_insert(now + FIRST_BUSY_MS);
        if is_due && device.0.config.keep_picture {
            self.next_while_busy = Some(now + BUSY_PERIOD_MS);
            self.transfer = Some(Transfer::of_canvas(device, Rect::of(device.size()), self.transfer.take()));
        }
    }

    pub fn due_in(&self, now: f64) -> Option<f64> {
        self.transfer.as_ref().map(|_| (self.due - now).max(0.0))
    }

    pub fn tend(&mut self, device: &Device, now: f64) {
        let Some(transfer) = self.transfer.as_mut().filter(|_| now >= self.due) else { return };
        let keep = |&Transfer { size: [width, height], .. }: &Transfer| {
            device.0.flush();
            device.0.surface.keep_picture(width, height);
        };
        self.due = now + POLL_MS;
        if transfer.is_void(device) || transfer.poll(device, keep).is_some() {
            self.transfer = None;
        }
    }
}
