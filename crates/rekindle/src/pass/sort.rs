//! Reorders a pass's draws so that those with the same state meet, and merges them.

use super::recording::{Batch, Objects, Recording};

pub(super) fn sort(recording: &mut Recording) {
    let mut batches = std::mem::take(&mut recording.batches);
    let key = |batch: &Batch| (recording.state(batch.state), batch.first, batch.count);
    batches.sort_by(|a, b| key(a).cmp(&key(b)));

    // The objects are gathered in their new order behind the old ones, which spares a second allocation.
    let unsorted = recording.objects.len();
    batches.dedup_by(|batch, last| {
        let joins = matches!((last.objects, batch.objects), (Objects::Copied(_), Objects::Copied(_)))
            && (recording.state(last.state), last.first, last.count)
                == (recording.state(batch.state), batch.first, batch.count)
            && !recording.program(last).counts_instances;
        gather(recording, last, unsorted);
        gather(recording, batch, unsorted);
        last.instances += if joins { batch.instances } else { 0 };
        joins
    });
    batches.iter_mut().for_each(|batch| gather(recording, batch, unsorted));
    recording.objects.remove_first(unsorted);
    for batch in &mut batches {
        if let Objects::Copied(at) = &mut batch.objects {
            *at -= unsorted as u32;
        }
    }
    recording.batches = batches;
}

/// Copies a batch's objects to the end, if they are still among the first `unsorted` bytes.
fn gather<'a>(recording: &mut Recording<'a>, batch: &mut Batch<'a>, unsorted: usize) {
    if let Objects::Copied(at) = batch.objects
        && (at as usize) < unsorted
    {
        let (start, length) = (at as usize, recording.objects_of(batch).len());
        batch.objects = Objects::Copied(recording.objects.len() as u32);
        recording.objects.extend_from_within(start..start + length);
    }
}
