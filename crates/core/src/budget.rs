//! Keeps retained bytes in proportion: merges uploads into mirrors, spills what is cold, and holds the budget.

use crate::blobs::BlobKind;
use crate::calls::Id;
use crate::checkpoint::can_read;
use crate::content::{Content, Effects, Image, Patch, Place, Rect};
use crate::formats::Class;
use crate::model::Model;
use crate::model::objects::{IdSet, Object};

/// More patches than this are merged, however small they are.
const MANY_PATCHES: usize = 16;
/// Data that has not been touched for this long is cold.
pub(crate) const COLD_MS: f64 = 3000.0;
/// A stream of pictures that has stood still for this long has stopped.
const STOPPED_MS: f64 = 300.0;
/// Smaller entries are not worth a `Blob` each.
const SPILL_LEAST_BYTES: u32 = 16 << 10;

enum Chore {
    /// Merge this many of the oldest patches into one mirror.
    Merge(usize),
    /// Move patches out of shared pages, so that they do not hold a page each.
    LeavePages(usize),
    /// Only a checkpoint can make one plain image of it.
    ReadBack,
    DropHidden,
}

fn is_mirror(patch: &Patch, image: &Image) -> bool {
    patch.rect == image.rect() && patch.data.kind == BlobKind::Bytes && !patch.unpack.flips()
}

/// `settled` patches are older than the journal, so every snapshot has them and a mirror can take them in place.
fn chore(
    model: &Model,
    place: Place,
    image: &Image,
    content: &Content,
    first_epoch: u32,
    now: f64,
    crowded: bool,
) -> Option<Chore> {
    let patches = content.patches.as_slice();
    let oldest = patches.first().filter(|_| content.drawn.is_none())?;
    let settled = patches.iter().take_while(|patch| patch.epoch < first_epoch).count();
    let bytes: u64 = patches.iter().map(|patch| u64::from(patch.length)).sum();
    let untidy = patches.len() > MANY_PATCHES || patches.len() > 1 && bytes > image.layer_bytes() * 3 / 2;
    let alike = |patch: &Patch| {
        !patch.data.is_picture()
            && patch.encoding == oldest.encoding
            && patch.unpack.unflipped() == oldest.unpack.unflipped()
    };
    if image.format.class != Class::Compressed && patches.iter().all(alike) {
        if settled > 1 && (untidy || is_mirror(oldest, image)) {
            return Some(Chore::Merge(settled));
        }
        return patches
            .iter()
            .take(settled)
            .any(|patch| patch.data.kind == BlobKind::Page)
            .then_some(Chore::LeavePages(settled));
    }
    let idle = |patch: &Patch, kind, time| patch.data.kind == kind && now - patch.data.used.get() > time;
    let stopped =
        patches.iter().any(|patch| idle(patch, BlobKind::Live, STOPPED_MS) || idle(patch, BlobKind::Draft, STOPPED_MS));
    // A picture cannot be spilled, but its checkpoint can.
    let cold = crowded
        && bytes >= SPILL_LEAST_BYTES.into()
        && patches.iter().all(|patch| idle(patch, BlobKind::Picture, COLD_MS));
    let sure = matches!(image.format.class, Class::Norm8 | Class::Srgb) && can_read(model, place);
    if (untidy || stopped || cold) && sure { Some(Chore::ReadBack) } else { untidy.then_some(Chore::DropHidden) }
}

/// Tidies the retained uploads. Objects in `unfilled` are not on the GPU, so they cannot be read back.
pub(crate) fn tidy(model: &mut Model, unfilled: &IdSet, first_epoch: u32, crowded: bool, fx: &mut Effects) {
    let mut chores = Vec::new();
    let mut readbacks = 0;
    for (id, object) in model.objects.iter() {
        object.each_content(id, &mut |place, image, content| match chore(
            model,
            place,
            image,
            content,
            first_epoch,
            fx.now,
            crowded,
        ) {
            Some(Chore::ReadBack) if unfilled.contains(id) || readbacks > 16 << 20 => {}
            Some(chore) => {
                readbacks += if matches!(chore, Chore::ReadBack) { image.layer_bytes() } else { 0 };
                chores.push((place, image.rect(), chore));
            }
            None => {}
        });
    }
    for (place, rect, chore) in chores {
        let mirrored = model.objects.image(place).is_some_and(|image| {
            image
                .content(place)
                .and_then(|content| content.patches.first())
                .is_some_and(|patch| is_mirror(patch, image))
        });
        let Some(content) = model.objects.content_mut(place) else { continue };
        match chore {
            Chore::Merge(count) => _ = merge(content, rect, count, mirrored, fx),
            Chore::LeavePages(count) => content.patches.iter_mut().take(count).for_each(|patch| leave_page(patch, fx)),
            Chore::DropHidden => {
                std::mem::take(&mut content.patches).into_iter().for_each(|patch| content.add(patch, 256))
            }
            Chore::ReadBack => {
                fx.begin();
                fx.write(content, place, false);
                if let Some(version) = &content.drawn {
                    version.wanted.set(true);
                    let streamed =
                        content.patches.last().filter(|patch| patch.data.kind == BlobKind::Live && patch.rect == rect);
                    streamed.iter().for_each(|patch| _ = version.picture.set(patch.data.clone()));
                }
                model.note_drawn(place.id);
            }
        }
    }
}

fn merge(content: &mut Content, whole: Rect, count: usize, mirrored: bool, fx: &mut Effects) -> Option<()> {
    let oldest = content.patches.first()?.clone();
    let pixel = oldest.length.checked_div(oldest.rect.width.checked_mul(oldest.rect.height)?)?;
    let stride = whole.width.checked_mul(pixel)?;
    let mirror = if mirrored {
        oldest
    } else {
        let length = stride.checked_mul(whole.height)?;
        let data = fx.blobs.make(length, BlobKind::Bytes, fx.now);
        fx.out.reserve(data.id, length, true);
        Patch { rect: whole, unpack: oldest.unpack.unflipped(), data, at: 0, length, ..oldest }
    };
    for patch in content.patches.drain(..count).skip(mirrored.into()) {
        let (rect, row) = (patch.rect, patch.rect.width * pixel);
        let (from, step) = if patch.unpack.flips() {
            (patch.at + (rect.height - 1) * row, -(row as i32))
        } else {
            (patch.at, row as i32)
        };
        fx.out.copy(
            mirror.data.id,
            mirror.at + rect.y * stride + rect.x * pixel,
            stride as i32,
            patch.data.id,
            from,
            step,
            row,
            rect.height,
        );
    }
    // A copy into a spilled entry brings it back.
    mirror.data.used.set(fx.now);
    mirror.data.spilled.set(false);
    content.patches.insert(0, mirror);
    Some(())
}

fn leave_page(patch: &mut Patch, fx: &mut Effects) {
    if patch.data.kind == BlobKind::Page {
        let own = fx.blobs.make(patch.length, BlobKind::Bytes, fx.now);
        fx.out.reserve(own.id, patch.length, false);
        fx.out.copy(own.id, 0, 0, patch.data.id, patch.at, 0, patch.length, 1);
        (patch.data, patch.at) = (own, 0);
    }
}

/// The bytes in the store, and those of them that are in the page's own memory.
pub(crate) fn totals(fx: &Effects) -> (u64, u64) {
    fx.blobs.each().fold((0, 0), |(all, resident), kept| {
        let bytes = u64::from(kept.bytes);
        (all + bytes, resident + if kept.spilled.get() { 0 } else { bytes })
    })
}

/// Spills cold entries, a few at a time, until `resident` is down to `target`. Says whether it did any.
pub(crate) fn spill(mut resident: u64, target: u64, fx: &mut Effects) -> bool {
    let mut done = 0;
    for kept in fx.blobs.each() {
        let can = matches!(kept.kind, BlobKind::Bytes | BlobKind::Encoded)
            && kept.bytes >= SPILL_LEAST_BYTES
            && !kept.spilled.get();
        if can && resident > target && done < 4 << 20 && fx.now - kept.used.get() > COLD_MS {
            fx.out.spill(kept.id);
            kept.spilled.set(true);
            resident -= u64::from(kept.bytes);
            done += u64::from(kept.bytes);
        }
    }
    done > 0
}

/// The bytes that are retained for an object.
pub(crate) fn retained_bytes(id: Id, object: &Object) -> u64 {
    let mut bytes = 0;
    object.each_content(id, &mut |_, _, content| {
        bytes += content.best_patches().iter().map(|patch| u64::from(patch.length)).sum::<u64>();
    });
    bytes
}

/// Gives up the content of the largest objects until the rest is within `budget`.
pub(crate) fn forfeit(model: &mut Model, unfilled: &IdSet, budget: u64, fx: &mut Effects) {
    let mut total: u64 = model.objects.iter().map(|(id, object)| retained_bytes(id, object)).sum();
    while total > budget {
        let on_gpu = model.objects.iter().filter(|(id, _)| !unfilled.contains(*id));
        let Some((bytes @ 1.., id)) = on_gpu.map(|(id, object)| (retained_bytes(id, object), id)).max() else { return };
        let mut places = Vec::new();
        if let Some(object) = model.objects.get_mut(id) {
            object.forfeited = true;
            object.each_content(id, &mut |place, _, content| {
                places.extend((!content.best_patches().is_empty()).then_some(place))
            });
        }
        fx.begin();
        fx.read_unkept();
        for place in places {
            model.objects.content_mut(place).into_iter().for_each(|content| fx.write(content, place, true));
        }
        model.note_drawn(id);
        total -= bytes;
    }
}
