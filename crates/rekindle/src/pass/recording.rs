//! The draws of one pass, as plain data.

use std::ops::Range;
use std::rc::Rc;

use crate::error::{Result, within};
use crate::gpu::MAX_BYTES;
use crate::gpu::arrays::Instances;
use crate::gpu::object_data::ObjectData;
use crate::rect::Rect;
use crate::resources::pipeline::Program;
use crate::words;

/// What is bound to a name: a texture and its sampler; a buffer and zero; or where a uniform's value starts in
/// [`Recording::words`], and its length.
pub(super) type Value = [u32; 2];

/// One WebGL draw, before any splitting.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    /// For [`Recording::state`].
    pub state: u32,
    pub first: u32,
    pub count: u32,
    pub first_instance: u32,
    pub instances: u32,
    pub objects: Objects,
}

impl Batch {
    /// Its vertices or indices, and its instances.
    #[inline]
    pub fn ranges(&self) -> (Range<u32>, Range<u32>) {
        (self.first..self.first + self.count, self.first_instance..self.first_instance + self.instances)
    }

    /// Over all its instances.
    pub fn vertices(&self) -> u64 {
        u64::from(self.count) * u64::from(self.instances)
    }
}

/// Where a batch's per-object data is.
#[derive(Clone, Copy)]
pub(super) enum Objects {
    None,
    /// From this offset in [`Recording::objects`] on.
    Copied(u32),
    /// From this offset on in [`Recording::slices`], laid end to end.
    Borrowed(u32),
    /// In the buffer at this index of [`Recording::lists`].
    Listed(u32),
}

/// Everything that a draw depends on.
#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    /// An index into [`Recording::programs`].
    pub program: u32,
    /// What the device knows the vertex array by.
    pub array: u32,
    /// An index into [`Recording::areas`].
    pub area: u32,
    /// For the program's textures, then its blocks, then its uniforms.
    pub values: &'a [Value],
}

#[derive(Default)]
pub(super) struct Recording<'a> {
    /// Each is two entries of its own, and then its values.
    states: Vec<Value>,
    /// Every value that a uniform has had.
    pub words: Vec<u32>,
    pub programs: Vec<Rc<Program>>,
    /// Viewports and scissors, as WebGL counts them.
    pub areas: Vec<(Rect, Option<Rect>)>,
    pub batches: Vec<Batch>,
    /// In any one batch.
    pub most_vertices: u64,
    pub objects: ObjectData,
    pub slices: Vec<&'a [u8]>,
    pub slice_bytes: u64,
    pub lists: Vec<Instances>,
    /// Queued calls point at the user's slices or lists, so they must run before the pass returns.
    pub borrows: bool,
}

impl Recording<'_> {
    /// Writes down a state with the current area.
    #[inline]
    pub fn add_state(&mut self, program: u32, array: u32, values: impl ExactSizeIterator<Item = Value>) -> u32 {
        let state = self.states.len() as u32;
        self.states.extend([[program, array], [self.areas.len() as u32 - 1, values.len() as u32]]);
        self.states.extend(values);
        state
    }

    #[inline(always)]
    pub fn state(&self, state: u32) -> State<'_> {
        let [[program, array], [area, count], ref rest @ ..] = self.states[state as usize..] else { unreachable!() };
        State { program, array, area, values: &rest[..count as usize] }
    }

    #[inline]
    pub fn program(&self, state: State) -> &Program {
        &self.programs[state.program as usize]
    }

    #[inline]
    pub fn uniform(&self, [at, length]: Value) -> &[u32] {
        &self.words[at as usize..][..length as usize]
    }

    /// The values of a state's textures and blocks, and those of its uniforms.
    #[inline]
    pub fn split<'s>(&self, state: State<'s>) -> (&'s [Value], &'s [Value]) {
        state.values.split_at(state.values.len() - self.program(state).interface.uniforms.len())
    }

    /// The size of all its per-object data and `more`, if a buffer can hold that.
    pub fn object_bytes_with(&self, more: usize) -> Result<u32> {
        let total = self.slice_bytes + self.objects.len() as u64 + more as u64;
        within("the pass's bytes of per-object data", total, 0, MAX_BYTES).map(|()| total as u32)
    }

    /// Whether the objects of both can go in one draw.
    pub fn may_merge(&self, one: &Batch, other: &Batch) -> bool {
        let (state, other_state) = (self.state(one.state), self.state(other.state));
        let same_uniform = |(&one, &other)| one == other || words::same(self.uniform(one), self.uniform(other));
        matches!((one.objects, other.objects), (Objects::Copied(_), Objects::Copied(_)))
            && (one.first, one.count, state.program) == (other.first, other.count, other_state.program)
            && (state.array, state.area) == (other_state.array, other_state.area)
            && !self.program(state).counts_instances
            && {
                let ((bound, uniforms), (other_bound, other_uniforms)) = (self.split(state), self.split(other_state));
                words::same(bound.as_flattened(), other_bound.as_flattened())
                    && uniforms.iter().zip(other_uniforms).all(same_uniform)
            }
    }

    /// Empties it for another pass, and keeps its allocations.
    pub fn recycle(mut self) -> Recording<'static> {
        self.states.clear();
        self.words.clear();
        self.programs.clear();
        self.areas.clear();
        self.batches.clear();
        self.slices.clear();
        self.lists.clear();
        let Recording { states, words, programs, areas, batches, slices, lists, .. } = self;
        // Collecting in place reuses the allocation, under a new lifetime.
        let slices = slices.into_iter().map(|_| &[][..]).collect();
        Recording { states, words, programs, areas, batches, slices, lists, ..Default::default() }
    }
}
