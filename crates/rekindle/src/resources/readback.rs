//! Reads pixels through a pixel buffer and a fence, so that no frame waits for them.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use rekindle_core::calls::{HEAP, Id, Kind, NO_DATA, Op, PIXEL_BUFFER, Shape, Stream};
use rekindle_core::formats::Class;
use rekindle_core::{Fidelity, gl};

use super::object::Object;
use super::target::attach;
use super::texture::{Texture, View};
use crate::device::{Device, Phase, Shared, until};
use crate::error::{Error, Result, within};
use crate::gpu::MAX_BYTES;
use crate::rect::Rect;

/// RGBA pixels that were read back, row after row from the top of the canvas or the first row of a texture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// Their width and height.
    pub size: [u32; 2],
    words: Vec<u32>,
}

impl Pixels {
    /// The channels of the canvas, or of a normalised format: four bytes to a pixel.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The channels of a float format: four to a pixel.
    pub fn floats(&self) -> &[f32] {
        bytemuck::cast_slice(&self.words)
    }

    /// The channels of an integer format, four to a pixel. Cast them if it is signed.
    pub fn integers(&self) -> &[u32] {
        &self.words
    }
}

/// Has the GPU copy from the framebuffer that is read to a new buffer, and gives the number of bytes.
pub(crate) fn read_into(calls: &mut Stream, buffer: Id, rect: Rect, (format, scalar): (u32, u32)) -> u32 {
    let bytes = rect.width * rect.height * if scalar == gl::UNSIGNED_BYTE { 4 } else { 16 };
    let [x, y, width, height] = rect.signed();
    calls.bind_buffer(gl::PIXEL_PACK_BUFFER, buffer);
    calls.buffer_data(gl::PIXEL_PACK_BUFFER, bytes as i32, gl::STREAM_READ, NO_DATA, 0);
    calls.read_pixels(x, y, width, height, format, scalar, PIXEL_BUFFER, 0);
    calls.bind_buffer(gl::PIXEL_PACK_BUFFER, 0);
    bytes
}

/// A copy into a pixel buffer that the GPU may not have done yet.
struct Transfer {
    buffer: Rc<Object>,
    fence: Rc<Object>,
    size: [u32; 2],
    bytes: u32,
    epoch: u32,
}

impl Transfer {
    /// Reads from the bound framebuffer.
    fn start(device: &Device, rect: Rect, encoding: (u32, u32)) -> Transfer {
        let buffer = Object::new(device, Kind::Buffer, "readback", true);
        let bytes = read_into(&mut device.gpu().queue.calls, buffer.id, rect, encoding);
        let fence = Object::new(device, Kind::Sync, "readback", false);
        device.gpu().queue.calls.flush();
        Transfer { buffer, fence, size: [rect.width, rect.height], bytes, epoch: device.0.epoch.get() }
    }

    /// Of what the canvas holds now, with the bottom row first.
    fn of_canvas(device: &Device) -> Transfer {
        {
            let gpu = &mut *device.gpu();
            gpu.bound.framebuffer(&mut gpu.queue.calls, 0);
        }
        Transfer::start(device, Rect::of(device.size()), (gl::RGBA, gl::UNSIGNED_BYTE))
    }

    fn of_view(device: &Device, view: View, rect: Rect) -> Result<Transfer> {
        let Texture { object, info } = view.texture;
        object.prepare(device)?;
        if object.is_wiped(device) || !object.volatile && device.gpu().fidelity(object.id) != Fidelity::EXACT {
            return Err(Error::ContentLost);
        }
        rekindle_core::expect_gpu_content();
        let framebuffer = Object::new(device, Kind::Framebuffer, "readback", false);
        {
            let gpu = &mut *device.gpu();
            gpu.residency.touch(object.id);
            gpu.bound.framebuffer(&mut gpu.queue.calls, framebuffer.id);
            attach(gpu, gl::COLOR_ATTACHMENT0, view);
        }
        let encoding = match (info.format.class, info.scalar()) {
            (Class::Float, _) => (gl::RGBA, gl::FLOAT),
            (_, Shape::INT) => (gl::RGBA_INTEGER, gl::INT),
            (_, Shape::UINT) => (gl::RGBA_INTEGER, gl::UNSIGNED_INT),
            _ => (gl::RGBA, gl::UNSIGNED_BYTE),
        };
        let transfer = Transfer::start(device, rect, encoding);
        device.validate("View::read", &object.label)?;
        Ok(transfer)
    }

    /// Whether a loss has come since it started.
    fn is_void(&self, device: &Device) -> bool {
        self.epoch != device.0.epoch.get() || device.is_lost()
    }

    fn poll_pixels(&mut self, device: &Device) -> Option<Pixels> {
        {
            let queue = &mut device.0.gpu.borrow_mut().queue;
            queue.calls.poll(0, self.fence.id);
            queue.ask(Op::Poll).filter(|&signalled| signalled == 1)?;
        }
        let (mut words, queue) = (vec![0; self.bytes as usize / 4], &mut device.gpu().queue);
        queue.calls.bind_buffer(gl::PIXEL_PACK_BUFFER, self.buffer.id);
        queue.calls.get_buffer_sub_data(gl::PIXEL_PACK_BUFFER, 0, HEAP, words.as_mut_ptr() as u32, self.bytes);
        queue.calls.bind_buffer(gl::PIXEL_PACK_BUFFER, 0);
        queue.flush();
        // Just after a crash a fence still says that it has signalled, and the read does nothing.
        if words.iter().all(|&word| word == 0) && !device.0.surface.is_alive() {
            self.epoch = 0;
            return None;
        }
        Some(Pixels { size: self.size, words })
    }
}

fn check(rect: Rect, size: [u32; 2]) -> Result {
    rect.check_inside(size)?;
    within("the number of pixels to read", u64::from(rect.width) * u64::from(rect.height), 1, MAX_BYTES / 16)
}

/// Waits for a transfer. After a loss it calls `restart` until that gives another.
async fn finish(
    device: Weak<Shared>,
    mut transfer: Option<Transfer>,
    mut restart: impl FnMut(&Device) -> Result<Option<Transfer>>,
) -> Result<Pixels> {
    until(&device, true, |device| match device.0.phase.get() {
        Phase::Live => {
            if transfer.as_ref().is_none_or(|transfer| transfer.is_void(device)) {
                match restart(device) {
                    Ok(next) => transfer = next,
                    Err(error) => return Some(Err(error)),
                }
            }
            transfer.as_mut()?.poll_pixels(device).map(Ok)
        }
        Phase::Lost => None,
        _ => Some(Err(Error::ContentLost)),
    })
    .await
}

impl View<'_> {
    /// Reads the pixels of `rect` as they are at the call, for picking and the like.
    ///
    /// After a loss in mid-flight it reads again. It gives [`Error::ContentLost`] if the texture has been written
    /// since, if it did not come back exact, or if the outage passes the deadline.
    pub fn read(&self, rect: Rect) -> impl Future<Output = Result<Pixels>> + use<> {
        let (texture, level, layer) = (self.texture.clone(), self.level, self.layer);
        let started = self.start_read(rect);
        let version = texture.object.version.get();
        async move {
            let restart = |device: &Device| match texture.object.version.get() == version {
                true => Transfer::of_view(device, texture.view(level, layer), rect).map(Some),
                false => Err(Error::ContentLost),
            };
            finish(texture.object.device.clone(), started?, restart).await
        }
    }

    fn start_read(&self, rect: Rect) -> Result<Option<Transfer>> {
        let device = self.texture.object.open()?;
        device.check_attachment(*self, self.size(), false, 1)?;
        check(rect, self.size())?;
        (!device.is_lost()).then(|| Transfer::of_view(&device, *self, rect)).transpose()
    }
}

impl Texture {
    /// Reads all of the first level and layer: see [`View::read`].
    pub fn read(&self) -> impl Future<Output = Result<Pixels>> + use<> {
        self.view(0, 0).read(Rect::of(self.size()))
    }
}

impl Device {
    /// Reads the canvas at the end of the next frame that shows no stand-in, and asks for that frame.
    pub fn screenshot(&self) -> impl Future<Output = Result<Pixels>> + use<> {
        let taken = Rc::new(RefCell::new(None));
        let ask = |device: &Device, taken: &Rc<RefCell<Option<Transfer>>>| {
            let taken = taken.clone();
            device.0.after_frame.borrow_mut().push(Box::new(move |device| {
                taken.replace(Some(Transfer::of_canvas(device)));
            }));
            device.request_redraw();
        };
        ask(self, &taken);
        let restart = move |device: &Device| {
            let transfer = taken.take().filter(|transfer| !transfer.is_void(device));
            // The frame's hook holds the other reference until it has run.
            if transfer.is_none() && Rc::strong_count(&taken) == 1 {
                ask(device, &taken);
            }
            Ok(transfer)
        };
        let read = finish(self.weak(), None, restart);
        async {
            let mut pixels = read.await?;
            let mut rows = pixels.words.chunks_exact_mut(pixels.size[0] as usize);
            while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
                top.swap_with_slice(bottom);
            }
            Ok(pixels)
        }
    }
}
