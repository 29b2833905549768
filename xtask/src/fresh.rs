//! Whether a step has to run again.

use std::{path::Path, time::SystemTime};

/// Whether `output` exists and was written no earlier than `input`.
pub fn is_fresh(output: &Path, input: &Path) -> bool {
    let modified = |path: &Path| -> Option<SystemTime> { path.metadata().ok()?.modified().ok() };
    modified(output).is_some() && modified(output) >= modified(input)
}
