//! The context as the encoder sees it: a queue of calls, and caches of what they have made and bound.

pub(crate) mod arrays;
pub(crate) mod bound;
pub(crate) mod bypass;
pub(crate) mod chaos;
pub(crate) mod mirror;
pub(crate) mod object_data;
pub(crate) mod objects;
pub(crate) mod queue;
pub(crate) mod residency;

use rekindle_core::calls::{Id, Kind, NO_DATA, Op};
use rekindle_core::extensions::{Extension, KNOWN};
use rekindle_core::{Fidelity, Profile, gl};

use crate::error::{Error, Result};
use crate::sampler::Sampler;

/// More than browsers allocate in one buffer or texture.
pub(crate) const MAX_BYTES: u32 = 1 << 30;

pub(crate) struct Gpu {
    pub queue: queue::Queue,
    pub profile: Profile,
    pub bound: bound::Bound,
    pub arrays: arrays::VertexArrays,
    pub objects: objects::ObjectBuffers,
    pub residency: residency::Residency,
    /// By [`Sampler::code`].
    samplers: Vec<(u64, Id)>,
}

impl Gpu {
    pub fn new(mut queue: queue::Queue, profile: Profile) -> Gpu {
        queue.calls.pixel_storei(gl::UNPACK_ALIGNMENT, 1);
        Gpu {
            queue,
            profile,
            bound: bound::Bound::new(),
            arrays: Default::default(),
            objects: Default::default(),
            residency: Default::default(),
            samplers: Vec::new(),
        }
    }

    pub fn supports(&self, extension: Extension) -> bool {
        self.queue.surface.supports(KNOWN[extension as usize])
    }

    /// Extensions are turned on only when needed, so that the GPU after a loss need not have the others.
    pub fn enable(&mut self, extension: Extension) -> Result {
        if !self.queue.keeper.features().has(extension) {
            if !self.supports(extension) {
                return Err(Error::Unsupported { extension: KNOWN[extension as usize] });
            }
            self.queue.calls.extension(extension as u32, NO_DATA);
            self.queue.submit();
        }
        Ok(())
    }

    #[inline]
    pub fn sampler(&mut self, sampler: Sampler) -> Id {
        let code = sampler.code();
        match self.samplers.iter().find(|(known, _)| *known == code) {
            Some(&(_, id)) => id,
            None => self.make_sampler(sampler),
        }
    }

    #[cold]
    fn make_sampler(&mut self, sampler: Sampler) -> Id {
        self.rejoin();
        let id = self.queue.create(Kind::Sampler, 0, false);
        for (name, value) in sampler.parameters() {
            self.queue.calls.sampler_parameteri(id, name, value as i32);
        }
        if sampler.anisotropy > 1 && self.enable(Extension::EXT_texture_filter_anisotropic).is_ok() {
            self.queue.calls.sampler_parameterf(id, gl::TEXTURE_MAX_ANISOTROPY, sampler.anisotropy.min(16).into());
        }
        self.samplers.push((sampler.code(), id));
        id
    }

    /// Evicts textures until no more than `bytes` are on the GPU, as far as that can be done.
    #[inline(never)]
    pub fn hold_budget(&mut self, bytes: u64) {
        self.queue.submit();
        let excess = self.queue.keeper.ledger().gpu.saturating_sub(bytes);
        if excess > 0 {
            self.rejoin();
            self.residency.evict(&mut self.queue, &mut self.bound, excess);
        }
    }

    #[cold]
    pub fn delete(&mut self, objects: &[(Kind, Id)]) {
        self.rejoin();
        let mut in_arrays = Vec::new();
        for &(kind, id) in objects {
            if kind == Kind::Buffer {
                in_arrays.resize(in_arrays.len().max(id as usize + 1), false);
                in_arrays[id as usize] = true;
            }
        }
        if !in_arrays.is_empty() {
            self.arrays.forget(&mut self.queue, &mut self.bound, |id| in_arrays.get(id as usize) == Some(&true));
        }
        for &(kind, id) in objects {
            self.residency.untrack(&mut self.queue, &mut self.bound, id);
            self.bound.forget(&mut self.queue.calls, id);
            self.queue.delete(kind, id);
        }
    }

    pub fn fidelity(&mut self, id: Id) -> Fidelity {
        self.queue.submit();
        self.queue.keeper.fidelity(id)
    }

    /// The first error that WebGL has raised since the last time. It stalls.
    pub fn take_error(&mut self) -> Option<u32> {
        self.queue.calls.check(0, false);
        let code = self.queue.ask(Op::Check)?;
        (code != gl::NO_ERROR && code != gl::CONTEXT_LOST_WEBGL && self.queue.surface.is_alive()).then_some(code)
    }
}
