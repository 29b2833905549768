//! One round of checkpoints. All are taken between the same two calls, then fetched a slice at a time.

use std::rc::Rc;

use super::workbench::{Workbench, wide_form};
use crate::blobs::BlobKind;
use crate::calls::{Id, Kind, NO_DATA, Op, PIXEL_BUFFER};
use crate::content::{Effects, Image, Patch, Place, Version};
use crate::extensions::Extension::*;
use crate::formats::{Class, Format, pixel_bytes};
use crate::gl::*;
use crate::model::Model;
use crate::model::objects::reserved::{CANVAS_DEPTH, SCRATCH_FENCE};
use crate::model::objects::{Body, Life};

/// Whether the content of `place` can be read back and put back.
pub(crate) fn can_read(model: &Model, place: Place) -> bool {
    let Some((object, image)) = model.objects.get(place.id).zip(model.objects.image(place)) else { return false };
    let features = model.features;
    let possible = match (&object.body, image.format.class) {
        (Body::Buffer(buffer), _) => features.webgl2 && !buffer.indices,
        (_, Class::Plain | Class::Compressed) => false,
        (_, Class::Depth | Class::DepthStencil | Class::Stencil) => features.webgl2,
        (Body::Texture(texture), _) => place.image < texture.faces() || features.core_or(OES_fbo_render_mipmap),
        _ => true,
    };
    // A drawing buffer that is not preserved may be cleared at any moment.
    let steady = place.id > CANVAS_DEPTH || model.profile.preserve;
    let fits = wide_bytes(image, &object.body).is_some_and(|bytes| (1..=i32::MAX as u32).contains(&bytes));
    possible && steady && fits && object.life != Life::Deleted && !object.unreadable && !object.forfeited
}

fn wide_bytes(image: &Image, body: &Body) -> Option<u32> {
    let (_, format, scalar) = wide_form(image.format.class);
    let pixel = if matches!(body, Body::Buffer(_)) { 1 } else { pixel_bytes(format, scalar)? };
    image.width.checked_mul(image.height)?.checked_mul(pixel)
}

/// Whether the specification promises that a read works. Asking WebGL instead costs a stall.
fn is_sure(model: &Model, place: Place, image: &Image) -> bool {
    let renders = image.format.class == Class::Norm8
        || !image.format.has_depth()
            && !image.format.has_stencil()
            && Format::of_renderbuffer(model.features, image.format.internal()).is_some();
    let plain = match model.objects.get(place.id).map(|object| &object.body) {
        Some(Body::Buffer(_)) => return true,
        Some(Body::Texture(texture)) => {
            texture.immutable_levels > 0 || texture.faces() == 1 && place.image == 0 && texture.levels.0 == 0
        }
        _ => place.id > CANVAS_DEPTH && image.samples == 0,
    };
    model.features.webgl2 && renders && plain
}

struct Transfer {
    version: Rc<Version>,
    patch: Patch,
    /// The pixel buffer that holds it, or zero once there is nothing left to fetch.
    buffer: Id,
    fetched: u32,
    /// Where the reply to its `Check` will be.
    check: Option<usize>,
    failed: bool,
}

pub(crate) struct Round {
    transfers: Vec<Transfer>,
    /// Where the reply to the last `Poll` will be.
    poll: Option<usize>,
    signalled: bool,
    /// The pixel buffers, for the keeper to take back.
    pub ids: Vec<Id>,
}

impl Round {
    /// Emits the reads. WebGL 1 has no pixel buffers, so there they block.
    pub fn start(versions: Vec<Rc<Version>>, model: &Model, fx: &mut Effects, new_id: &mut dyn FnMut() -> Id) -> Round {
        let webgl2 = model.features.webgl2;
        let mut round = Round { transfers: Vec::new(), poll: None, signalled: !webgl2, ids: Vec::new() };
        let mut bench = Workbench::borrow(model, fx);
        let mut checking = false;
        for version in versions {
            let place = version.place;
            let Some((object, image)) = model.objects.get(place.id).zip(model.objects.image(place)) else { continue };
            let bytes = wide_bytes(image, &object.body).unwrap_or(0);
            let data = bench.fx.blobs.make(bytes, BlobKind::Bytes, bench.fx.now);
            bench.out().reserve(data.id, bytes, false);
            let sure = is_sure(model, place, image);
            if !sure && !std::mem::replace(&mut checking, true) {
                bench.out().check(0, true);
            }
            let buffer = if webgl2 { new_id() } else { 0 };
            if webgl2 {
                round.ids.push(buffer);
                bench.out().create(Kind::Buffer, buffer, 0);
                bench.out().bind_buffer(PIXEL_PACK_BUFFER, buffer);
                bench.out().buffer_data(PIXEL_PACK_BUFFER, bytes as i32, STREAM_READ, NO_DATA, 0);
            }
            let (_, format, scalar) = wide_form(image.format.class);
            let painted = match &object.body {
                Body::Buffer(_) => {
                    bench.out().bind_buffer(COPY_READ_BUFFER, place.id);
                    bench.out().push(Op::CopyBufferSubData, &[COPY_READ_BUFFER, PIXEL_PACK_BUFFER, 0, 0, bytes]);
                    false
                }
                body => {
                    bench.read(place, image, if webgl2 { PIXEL_BUFFER } else { data.id });
                    let row = Format::of_upload(model.features, image.format.internal(), format, scalar);
                    !matches!(body, Body::Texture(_))
                        || !row.is_some_and(|row| row.is_sized() || std::ptr::eq(row, image.format))
                }
            };
            let check = (!sure).then(|| {
                bench.out().check(0, false);
                bench.out().words().len() - 2
            });
            version.saving.set(true);
            let patch =
                Patch { painted, ..Patch::plain(image.rect(), (format, scalar), data, 0, bytes, version.epoch) };
            round.transfers.push(Transfer { version, patch, buffer, fetched: 0, check, failed: false });
        }
        bench.give_back();
        if webgl2 {
            fx.out.create(Kind::Sync, SCRATCH_FENCE, 0);
            fx.out.flush();
        }
        round
    }

    /// Takes the replies from the stream that has just run.
    pub fn hear(&mut self, words: &[u32]) {
        let reply = |at: &mut Option<usize>| at.take().and_then(|at| words.get(at)).is_some_and(|&word| word != 0);
        self.signalled |= reply(&mut self.poll);
        self.transfers.iter_mut().for_each(|transfer| transfer.failed |= reply(&mut transfer.check));
    }

    /// Fetches up to `bytes` more. Says whether everything was fetched before this call.
    ///
    /// A read in the blind window after a crash returns nothing and says nothing, so the data is only trusted
    /// in a later task, when the loss would have been announced.
    pub fn advance(&mut self, mut bytes: u32, model: &Model, fx: &mut Effects) -> bool {
        let out = &mut fx.out;
        if !self.signalled {
            out.poll(0, SCRATCH_FENCE);
            self.poll = Some(out.words().len() - 2);
            return false;
        }
        if self.transfers.iter().all(|transfer| transfer.buffer == 0) {
            return true;
        }
        for transfer in self.transfers.iter_mut().filter(|transfer| transfer.buffer != 0) {
            let length = bytes.min(transfer.patch.length - transfer.fetched);
            if length > 0 && !transfer.failed {
                out.bind_buffer(COPY_READ_BUFFER, transfer.buffer);
                out.get_buffer_sub_data(
                    COPY_READ_BUFFER,
                    transfer.fetched as i32,
                    transfer.patch.data.id,
                    transfer.fetched,
                    length,
                );
                transfer.fetched += length;
                bytes -= length;
            }
            if transfer.failed || transfer.fetched == transfer.patch.length {
                out.delete(Kind::Buffer, std::mem::take(&mut transfer.buffer));
            }
        }
        out.bind_buffer(COPY_READ_BUFFER, model.bound_buffer(COPY_READ_BUFFER).unwrap_or(0));
        false
    }

    /// Gives each version its checkpoint. Returns how many there were.
    pub fn commit(&self, model: &mut Model, fx: &mut Effects) -> u32 {
        if model.features.webgl2 {
            fx.out.delete(Kind::Sync, SCRATCH_FENCE);
        }
        for Transfer { version, patch, failed, .. } in &self.transfers {
            if *failed {
                model.objects.get_mut(version.place.id).into_iter().for_each(|object| object.unreadable = true);
            } else if version.saved.set(patch.clone()).is_ok() {
                version.imports.borrow_mut().clear();
            }
        }
        self.transfers.len() as u32
    }
}

impl Drop for Round {
    fn drop(&mut self) {
        self.transfers.iter().for_each(|transfer| transfer.version.saving.set(false));
    }
}
