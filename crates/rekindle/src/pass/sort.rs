//! Reorders a pass's draws so that those with the same state meet, and merges them.

use std::cell::RefCell;

use hashbrown::HashTable;

use super::recording::{Batch, Objects, Recording};
use crate::words;

/// Draws that become one. Only these are sorted, and a scene that gains from sorting has few.
struct Group {
    batch: Batch,
    hash: u64,
    /// Where its next object goes.
    end: u32,
}

#[derive(Default)]
struct Sorter {
    groups: Vec<Group>,
    by_state: HashTable<u32>,
    /// The group of each batch.
    members: Vec<u32>,
    /// Each group, after what it is sorted by.
    order: Vec<(u32, u32, u32, u32)>,
    spare: Vec<u8>,
}

thread_local! {
    /// Kept for its allocations.
    static SORTER: RefCell<Sorter> = RefCell::default();
}

pub(super) fn sort(recording: &mut Recording) {
    SORTER.with_borrow_mut(|sorter| {
        sorter.group(recording);
        sorter.order.sort_unstable();
        sorter.gather(recording);
        recording.batches.clear();
        recording.batches.extend(sorter.order.drain(..).map(|(.., group)| sorter.groups[group as usize].batch));
    });
}

impl Sorter {
    fn group(&mut self, recording: &Recording) {
        let Sorter { groups, by_state, members, order, .. } = self;
        groups.clear();
        by_state.clear();
        members.clear();
        for batch in &recording.batches {
            let state = recording.state(batch.state);
            let (program, (bound, uniforms)) = (recording.program(state), recording.split(state));
            let textures = words::hash(0, bound.as_flattened());
            let may_merge = matches!(batch.objects, Objects::Copied(_)) && !program.counts_instances;
            let hash = may_merge.then(|| {
                let hash = words::hash(textures, &[state.program, state.array, state.area, batch.first, batch.count]);
                uniforms.iter().fold(hash, |hash, &value| words::hash(hash, recording.uniform(value)))
            });
            let is_alike = |&group: &u32| recording.may_merge(&groups[group as usize].batch, batch);
            if let Some(&group) = hash.and_then(|hash| by_state.find(hash, is_alike)) {
                groups[group as usize].batch.instances += batch.instances;
                members.push(group);
                continue;
            }
            let group = groups.len() as u32;
            groups.push(Group { batch: *batch, hash: hash.unwrap_or(0), end: 0 });
            if let Some(hash) = hash {
                by_state.insert_unique(hash, group, |&group| groups[group as usize].hash);
            }
            members.push(group);
            order.push((state.program, textures as u32, state.array, group));
        }
    }

    /// Moves the objects of each group together.
    fn gather(&mut self, recording: &mut Recording) {
        let mut objects = std::mem::take(&mut recording.objects);
        let bytes_of = |batch: &Batch| batch.instances * recording.program(recording.state(batch.state)).object_bytes;
        let mut next = 0;
        for Group { batch, end, .. } in &mut self.groups {
            if let Objects::Copied(_) = batch.objects {
                (batch.objects, *end) = (Objects::Copied(next), next);
                next += bytes_of(batch);
            }
        }
        objects.rearrange(&mut self.spare, |from, to| {
            for (batch, &group) in recording.batches.iter().zip(&self.members) {
                if let Objects::Copied(at) = batch.objects {
                    let (end, bytes) = (&mut self.groups[group as usize].end, bytes_of(batch));
                    words::copy(&mut to[*end as usize..], &from[at as usize..][..bytes as usize]);
                    *end += bytes;
                }
            }
        });
        recording.objects = objects;
    }
}
