//! Whether a step has to run again.

use std::{fs, path::Path, time::SystemTime};

use anyhow::Result;

/// Whether `output` exists and was written no earlier than `input`.
pub fn is_fresh(output: &Path, input: &Path) -> bool {
    let modified = |path: &Path| -> Option<SystemTime> { path.metadata().ok()?.modified().ok() };
    modified(output).is_some() && modified(output) >= modified(input)
}

/// Runs `make` unless `output` was made from these very bytes. A module's time says nothing: after a change of
/// settings and back, cargo hands out the older one again.
pub fn make_from(module: &Path, output: &Path, make: impl FnOnce() -> Result<()>) -> Result<()> {
    let (stamp, hash) =
        (output.with_extension("source"), sha1_smol::Sha1::from(fs::read(module)?).digest().to_string());
    if !output.exists() || fs::read_to_string(&stamp).unwrap_or_default() != hash {
        fs::remove_file(&stamp).ok();
        make()?;
        fs::write(stamp, hash)?;
    }
    Ok(())
}
