//! Keeps retained bytes in proportion: spills what is cold, and holds the budget.

use crate::blobs::BlobKind;
use crate::calls::Id;
use crate::content::Effects;
use crate::model::Model;
use crate::model::objects::{IdSet, Object};

/// Data that has not been touched for this long is cold.
pub(crate) const COLD_MS: f64 = 3000.0;
/// While the app draws, a checkpoint may be replaced within this time, and spilling it would stall a frame for nothing.
const CHECKPOINT_COLD_MS: f64 = 20_000.0;
/// Smaller entries are not worth a `Blob` each.
pub(crate) const SPILL_LEAST_BYTES: u32 = 16 << 10;
/// Making a `Blob` copies, so about this much is spilled at a time: while the app draws, and when it is quiet.
const SPILL_SLICE_BYTES: [u32; 2] = [1 << 20, 4 << 20];

/// Spills cold entries, a slice at a time, until what is resident is down to `target`. Says whether it did any.
pub(crate) fn spill(target: u64, is_quiet: bool, fx: &mut Effects) -> bool {
    let (mut done, slice) = (0, SPILL_SLICE_BYTES[usize::from(is_quiet)]);
    for kept in fx.blobs.each(SPILL_LEAST_BYTES) {
        if fx.blobs.totals().1 <= target || done >= slice {
            break;
        }
        let can = matches!(kept.kind, BlobKind::Bytes | BlobKind::Encoded) && kept.resident_bytes() > 0;
        let cold_ms = if kept.is_checkpoint.get() && !is_quiet { CHECKPOINT_COLD_MS } else { COLD_MS };
        if can && fx.now - kept.used.get() > cold_ms {
            let left = kept.bytes - kept.spilled();
            // An encoded picture has its file already, so nothing is copied.
            let length = if kept.kind == BlobKind::Encoded { left } else { left.min(slice) };
            kept.set_spilled(kept.spilled() + length);
            fx.out.spill(kept.id, kept.spilled());
            done = done.saturating_add(length);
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
