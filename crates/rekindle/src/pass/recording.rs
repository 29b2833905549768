//! The draws of one pass, as plain data.

use std::rc::Rc;

use crate::gpu::arrays::Instances;
use crate::gpu::object_data::ObjectData;
use crate::rect::Rect;
use crate::resources::pipeline::Program;

/// One WebGL draw, before any splitting.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    /// Where its words start and end in [`Recording::states`].
    pub state: [u32; 2],
    pub first: u32,
    pub count: u32,
    pub first_instance: u32,
    pub instances: u32,
    pub objects: Objects<'a>,
}

impl Batch<'_> {
    /// Over all its instances.
    pub fn vertices(&self) -> u64 {
        u64::from(self.count) * u64::from(self.instances)
    }
}

/// Where a batch's per-object data is.
#[derive(Clone, Copy)]
pub(super) enum Objects<'a> {
    None,
    /// From this offset in [`Recording::objects`] on.
    Copied(u32),
    Borrowed(&'a [u8]),
    /// In a list's own buffer.
    Listed(Instances),
}

#[derive(Default)]
pub(super) struct Recording<'a> {
    /// Everything that draws depend on, in the order that sorting wants: the index of the program; the id and
    /// sampler of each texture; the vertex buffers; the index buffer and the size of an index; the uniform buffers;
    /// the index of the area; and the values of the uniforms.
    pub states: Vec<u32>,
    pub programs: Vec<Rc<Program>>,
    /// Viewports and scissors, as WebGL counts them.
    pub areas: Vec<(Rect, Option<Rect>)>,
    pub batches: Vec<Batch<'a>>,
    pub objects: ObjectData,
    /// Queued calls point at the user's slices or lists, so they must run before the pass returns.
    pub borrows: bool,
}

impl<'a> Recording<'a> {
    #[inline]
    pub fn state(&self, [start, end]: [u32; 2]) -> &[u32] {
        &self.states[start as usize..end as usize]
    }

    pub fn program(&self, batch: &Batch) -> &Program {
        &self.programs[self.state(batch.state)[0] as usize]
    }

    pub fn objects_of(&self, batch: &Batch<'a>) -> &[u8] {
        match batch.objects {
            Objects::None | Objects::Listed(_) => &[],
            Objects::Borrowed(bytes) => bytes,
            Objects::Copied(at) => {
                &self.objects.bytes()[at as usize..][..(batch.instances * self.program(batch).object_bytes) as usize]
            }
        }
    }

    /// Empties it for another pass, and keeps its allocations.
    pub fn recycle(mut self) -> Recording<'static> {
        self.states.clear();
        self.programs.clear();
        self.areas.clear();
        self.batches.clear();
        // Collecting in place reuses the allocation, under a new lifetime.
        let batches = self.batches.into_iter().map(|batch| Batch { objects: Objects::None, ..batch }).collect();
        Recording { states: self.states, programs: self.programs, areas: self.areas, batches, ..Default::default() }
    }
}
