//! Keeps a recent picture of the canvas outside the GPU, to show during an outage.

use crate::device::Device;
use crate::rect::Rect;
use crate::resources::readback::Transfer;

/// An app that draws on demand has its last frame fetched once it has been idle for this long.
const IDLE_MS: f64 = 250.0;
/// An app that keeps drawing has one fetched so seldom that no more than this many pixels a millisecond are.
const PIXELS_PER_MS: f64 = 500.0;
const LEAST_PERIOD_MS: f64 = 1000.0;
const POLL_MS: f64 = 16.0;

#[derive(Default)]
pub(super) struct Picture {
    transfer: Option<Transfer>,
    /// When to fetch the transfer, if it has not been.
    due: Option<f64>,
    next_while_busy: f64,
}

impl Picture {
    /// After a frame, while the canvas holds it. The copy stays on the GPU until it is due.
    pub fn capture(&mut self, device: &Device, now: f64, is_last: bool) {
        if !device.0.config.keep_picture || !is_last && now < self.next_while_busy {
            return;
        }
        let [width, height] = device.size();
        self.next_while_busy = now + (f64::from(width * height) / PIXELS_PER_MS).max(LEAST_PERIOD_MS);
        self.transfer = Some(Transfer::of_canvas(device, Rect::new(0, 0, width, height), self.transfer.take()));
        self.due = Some(if is_last { now + IDLE_MS } else { now });
    }

    pub fn due_in(&self, now: f64) -> Option<f64> {
        self.due.map(|due| (due - now).max(0.0))
    }

    pub fn tend(&mut self, device: &Device, now: f64) {
        let Some(transfer) = self.transfer.as_mut().filter(|_| self.due.is_some_and(|due| now >= due)) else { return };
        let keep = |&Transfer { size: [width, height], .. }: &Transfer| {
            device.0.flush();
            device.0.surface.keep_picture(width, height);
        };
        self.due = Some(now + POLL_MS);
        if transfer.is_void(device) || transfer.poll(device, keep).is_some() {
            (self.transfer, self.due) = (None, None);
        }
    }
}
