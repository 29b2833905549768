//! What the loop calls.

use crate::device::Device;
use crate::error::Result;
use crate::event::Event;

/// An app for [`run`](crate::run). A closure that draws is one too.
///
/// An error that a method returns goes to the console and to the element's `error` event, and the loop goes on.
pub trait App: 'static {
    /// Hears from the page, between frames.
    fn event(&mut self, _device: &Device, _event: Event) -> Result {
        Ok(())
    }

    /// Advances the simulation, before a frame is drawn. The clock stands still while the context is lost, the page
    /// is hidden or the app is idle, and no step is longer than a tenth of a second.
    fn step(&mut self, _device: &Device, _seconds: f32) -> Result {
        Ok(())
    }

    /// Draws a frame. It may be called again with no step between, as it is after a loss.
    fn draw(&mut self, device: &Device) -> Result;
}

impl<F: FnMut(&Device) -> Result + 'static> App for F {
    fn draw(&mut self, device: &Device) -> Result {
        self(device)
    }
}
