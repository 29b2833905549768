//! Keeps a recent picture of the canvas outside the GPU, to show during an outage.
//!
//! Its objects are worthless after a loss, so the keeper never hears of them, and a steady app costs it nothing.

use rekindle_core::calls::{Id, Kind, Op, Stream};
use rekindle_core::gl;

use crate::device::Device;
use crate::gpu::Gpu;
use crate::rect::Rect;
use crate::resources::readback::read_into;

/// An app that draws on demand has its last frame fetched once it has been idle for this long.
const IDLE_MS: f64 = 250.0;
/// An app that keeps drawing has a frame fetched after this long on its own clock, and then once in the period.
const FIRST_BUSY_MS: f64 = 1500.0;
const BUSY_PERIOD_MS: f64 = 5000.0;
/// Its frames pay for one band of this many pixels each, so that none is noticeably longer.
const BUSY_BAND_PIXELS: u32 = 128 << 10;
const POLL_MS: f64 = 50.0;

/// A frame that has been copied on the GPU, which is cheap enough for every frame that may prove to be the last.
#[derive(Clone, Copy, PartialEq)]
struct Snapshot {
    size: [u32; 2],
    /// The device's epoch when it was made.
    epoch: u32,
}

/// The ids of its objects.
#[derive(Clone, Copy)]
struct Names {
    texture: Id,
    framebuffer: Id,
    buffer: Id,
    fence: Id,
}

pub(super) struct Picture {
    names: Names,
    snapshot: Option<Snapshot>,
    /// How many of its rows have been fetched, and how many are fetched at a time.
    row: u32,
    band: u32,
    /// The next rows are on their way to the pixel buffer.
    is_reading: bool,
    /// When to take the next step.
    due: f64,
    /// When the next is due, if the app keeps drawing.
    busy_ms_left: f64,
}

impl Picture {
    pub fn new(device: &Device) -> Picture {
        let keeper = &mut device.gpu().queue.keeper;
        let [texture, framebuffer, buffer, fence] = [(); 4].map(|()| keeper.new_id());
        let names = Names { texture, framebuffer, buffer, fence };
        Picture { names, snapshot: None, row: 0, band: 0, is_reading: false, due: 0.0, busy_ms_left: FIRST_BUSY_MS }
    }

    /// After a frame, while the canvas holds it. `step_ms` is the app's time step, unless it is going idle.
    pub fn capture(&mut self, device: &Device, now: f64, step_ms: Option<f64>) {
        // Chromium's read waits for all earlier work, of which there is least just before the next frame.
        self.due = now + step_ms.map_or(IDLE_MS, |step| step * 0.8);
        self.busy_ms_left -= step_ms.unwrap_or(0.0);
        let is_due = step_ms.is_none() || self.snapshot.is_none() && self.busy_ms_left <= 0.0;
        if is_due && device.0.config.keep_picture {
            self.copy_canvas(device, step_ms.is_some());
        }
    }

    #[cold]
    fn copy_canvas(&mut self, device: &Device, is_busy: bool) {
        let snapshot = Snapshot { size: device.size(), epoch: device.0.epoch.get() };
        self.discard(device, self.snapshot != Some(snapshot));
        let is_new = self.snapshot.replace(snapshot).is_none();
        (self.busy_ms_left, self.row) = (BUSY_PERIOD_MS, 0);
        self.band = if is_busy { BUSY_BAND_PIXELS.div_ceil(snapshot.size[0]) } else { u32::MAX };
        let format = if device.0.config.transparent { gl::RGBA8 } else { gl::RGB8 };
        let (texture, [_, _, width, height]) = (self.names.texture, Rect::of(snapshot.size).signed());
        device.gpu_as_it_is().aside(&|calls| {
            is_new.then(|| calls.create(Kind::Texture, texture, 0));
            calls.bind_texture(gl::TEXTURE_2D, texture);
            is_new.then(|| calls.tex_storage_2d(gl::TEXTURE_2D, 1, format, width, height));
            calls.bind_framebuffer(gl::READ_FRAMEBUFFER, 0);
            calls.copy_tex_sub_image_2d(gl::TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
        });
    }

    pub fn due_in(&self, now: f64) -> Option<f64> {
        self.snapshot.is_some().then_some((self.due - now).max(0.0))
    }

    pub fn tend(&mut self, device: &Device, now: f64) {
        let Some(Snapshot { size: [width, height], epoch }) = self.snapshot.filter(|_| now >= self.due) else { return };
        if epoch != device.0.epoch.get() || device.is_lost() {
            return self.discard(device, true);
        }
        self.due = now + POLL_MS;
        let (names, band) = (self.names, Rect::new(0, self.row, width, self.band.min(height - self.row)));
        if !std::mem::replace(&mut self.is_reading, true) {
            device.gpu_as_it_is().aside(&|calls| names.start_read(calls, band));
        }
        if names.finish_read(&mut device.gpu_as_it_is(), band, height) {
            self.row += band.height;
            self.discard(device, self.row == height);
        }
    }

    /// Ends the read that is under way, and with `whole` lets go of the snapshot too.
    fn discard(&mut self, device: &Device, whole: bool) {
        let is_alive = self.snapshot.is_some_and(|snapshot| snapshot.epoch == device.0.epoch.get());
        let (names, was_reading) = (self.names, std::mem::take(&mut self.is_reading));
        self.snapshot.take_if(|_| whole);
        if is_alive && (whole || was_reading) {
            device.gpu_as_it_is().aside(&|calls| {
                if was_reading {
                    calls.delete(Kind::Framebuffer, names.framebuffer);
                    calls.delete(Kind::Buffer, names.buffer);
                    calls.delete(Kind::Sync, names.fence);
                }
                whole.then(|| calls.delete(Kind::Texture, names.texture));
            });
        }
    }
}

impl Names {
    fn start_read(self, calls: &mut Stream, band: Rect) {
        calls.create(Kind::Framebuffer, self.framebuffer, 0);
        calls.bind_framebuffer(gl::READ_FRAMEBUFFER, self.framebuffer);
        calls.framebuffer_texture_2d(gl::READ_FRAMEBUFFER, gl::COLOR_ATTACHMENT0, gl::TEXTURE_2D, self.texture, 0);
        calls.create(Kind::Buffer, self.buffer, 0);
        read_into(calls, self.buffer, band, (gl::RGBA, gl::UNSIGNED_BYTE));
        calls.create(Kind::Sync, self.fence, 0);
        calls.flush();
    }

    /// Hands the rows to the surface if they have come, and says whether they had.
    fn finish_read(self, gpu: &mut Gpu, band: Rect, height: u32) -> bool {
        gpu.aside(&|calls| calls.poll(0, self.fence));
        let has_come = gpu.queue.ask(Op::Poll) == Some(1);
        if has_come {
            gpu.queue.surface.keep_picture(self.buffer, band.width, height, band.y, band.height);
        }
        has_come
    }
}
