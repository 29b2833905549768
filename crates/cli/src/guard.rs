//! The guard, as this command carries it.

/// The text of `rekindle.js`.
pub const SCRIPT: &str = include_str!("../../guard/bundle/rekindle.js");

/// The name that the guard has in a build.
pub const FILE_NAME: &str = "rekindle.js";

/// Whether these bytes are the guard, of any version.
pub fn is_guard(bytes: &[u8]) -> bool {
    bytes.starts_with(b"/*! rekindle ")
}
