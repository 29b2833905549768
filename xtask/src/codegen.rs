//! The text of each file that is generated from the call table.

/// Each generated file: its path from the repository root, and its text.
pub fn files() -> Vec<(&'static str, String)> {
    Vec::new()
}
