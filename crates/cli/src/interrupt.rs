//! Ctrl-C as an error, so that browsers and temporary files are cleaned up on the way out.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Starts listening for Ctrl-C and for requests to terminate.
pub fn watch() {
    // Without a handler the command still works; it only cannot tidy up.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
}

/// Fails once the command has been interrupted. Every wait and long loop calls it.
pub fn check() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
