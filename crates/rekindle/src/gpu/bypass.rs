//! Lets calls that leave nothing to restore skip the keeper: passes to the canvas, and repeated transient uploads.
//!
//! Before the keeper's next call it is told the bindings that they left. Uniforms and attribute pointers are too many
//! for that, so their caches carry a [`Mark`] instead, and are set again when it has run out.

use rekindle_core::calls::Stream;

use super::Gpu;

/// Says how far a cached value can be trusted.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Mark(u32);

#[derive(Default)]
pub(crate) struct Bypass {
    /// While calls skip the keeper: the render state that it last heard of.
    from_state: Option<usize>,
    losses: u32,
    /// Goes up whenever the keeper may have come to depend on a transient resource's content.
    reads: u32,
}

impl Bypass {
    #[inline]
    pub fn is_open(&self) -> bool {
        self.from_state.is_some()
    }

    /// For a value that is set now.
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(if self.is_open() { self.losses + 1 } else { 0 })
    }

    /// Whether the next call can count on a value that was set under `mark`.
    #[inline]
    pub fn trusts(&self, mark: Mark) -> bool {
        mark == Mark::default() || mark == self.mark()
    }

    pub fn note_read(&mut self) {
        self.reads = self.reads.wrapping_add(1);
    }

    pub fn note_loss(&mut self) {
        self.losses += 1;
        self.note_read();
    }
}

impl Gpu {
    /// Has the calls from here on skip the keeper, unless it has something to restore for them.
    #[inline]
    pub fn bypass(&mut self) {
        if !self.queue.bypass.is_open() {
            self.queue.submit();
            if self.queue.keeper.is_settled() && !self.residency.allows_stand_ins() {
                self.queue.bypass.from_state = Some(self.bound.state_name());
            }
        }
    }

    /// Has the calls from here on go through the keeper.
    #[inline]
    pub fn rejoin(&mut self) {
        if let Some(from_state) = self.queue.bypass.from_state {
            self.brief_keeper(from_state);
        }
    }

    #[inline(never)]
    fn brief_keeper(&mut self, from_state: usize) {
        let queue = &mut self.queue;
        queue.submit();
        queue.bypass.from_state = None;
        self.bound.emit(&mut queue.calls, from_state);
        queue.keeper.assume(queue.calls.words());
        queue.calls.reset();
    }

    /// Queues calls on objects that the keeper does not know. They may bind a 2D texture, and a framebuffer to read.
    pub fn aside(&mut self, emit: &dyn Fn(&mut Stream)) {
        let queue = &mut self.queue;
        let has_to_forward = !queue.bypass.is_open();
        has_to_forward.then(|| queue.submit());
        emit(&mut queue.calls);
        self.bound.emit_after_aside(&mut queue.calls);
        if has_to_forward {
            queue.keeper.forward(queue.calls.words());
            queue.calls.reset();
        }
    }

    /// Before an upload that is not kept, to an object with one image. One is enough to tell the keeper that it cannot
    /// bring the content back, until it reads that content. `told` is the object's own note of that.
    pub fn before_unkept_write(&mut self, told: &std::cell::Cell<Option<u32>>) {
        let reads = Some(self.queue.bypass.reads);
        if told.replace(reads) == reads { self.bypass() } else { self.rejoin() }
    }
}
