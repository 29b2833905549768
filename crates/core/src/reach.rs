//! Which calls the keeper has to follow. The code for the rest is left out of the program.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether calls can come from any app. The renderer makes only some calls of WebGL 2, and only valid ones.
pub(crate) const ANY_APP: bool = cfg!(feature = "any-app");

static GPU_CONTENT: AtomicBool = AtomicBool::new(false);

/// Has every keeper follow framebuffers and draws, replay its journal and take checkpoints. Call it before the first
/// call that can leave kept content which only the GPU has.
///
/// In a program that never calls it, the linker sees a flag that nothing sets, and drops all of that code.
#[inline(always)]
pub fn expect_gpu_content() {
    GPU_CONTENT.store(true, Relaxed);
}

/// Some tests of it change nothing when the program runs. They are there to show the linker what is unreachable.
#[inline(always)]
pub(crate) fn has_gpu_content() -> bool {
    ANY_APP || GPU_CONTENT.load(Relaxed)
}

/// Whether WebGL takes a call that has come to this verdict. The renderer has made the same checks already.
#[inline(always)]
pub(crate) const fn is_valid(verdict: bool) -> bool {
    verdict || !ANY_APP
}
