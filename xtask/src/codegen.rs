//! Writes the JavaScript that follows from the call table: the executor's cases and the guard's stubs.

mod executor;
mod names;
mod stubs;

use std::fmt::Write;

use rekindle_core::calls::{HEAP, Kind, NO_DATA, PIXEL_BUFFER, TABLE, WORTH_A_FLUSH};
use rekindle_core::extensions::KNOWN;
use rekindle_core::lifecycle::{FILL_BUDGET_MS, FILL_PAUSE_MS, LOST_AT_EVERY_RESTORE};
use rekindle_core::{BlobKind, Profile, RECALLED, SAMPLING_VALUES, UNPACK_COLOR_SPACE};

const BANNER: &str = "// Generated from crates/core/src/calls/table.rs by `cargo xtask codegen`.\n";

/// Each generated file: its path from the root, and its text.
pub fn files() -> Vec<(&'static str, String)> {
    vec![
        ("crates/host/js/calls.generated.js", constants() + &executor::executor()),
        ("crates/guard/js/stubs.generated.js", BANNER.to_owned() + &stubs::stubs()),
    ]
}

fn constants() -> String {
    let mut text = String::from(BANNER);
    let mut constant = |name: &str, value: u32| _ = writeln!(text, "export const {name} = {value};");
    TABLE.iter().for_each(|entry| constant(&format!("{:?}", entry.op), entry.op as u32));
    for kind in [BlobKind::Value, BlobKind::Picture, BlobKind::Encoded, BlobKind::Draft] {
        constant(&format!("{kind:?}_BLOB").to_uppercase(), kind as u32);
    }
    for (name, value) in [
        ("NO_DATA", NO_DATA),
        ("HEAP", HEAP),
        ("TEXTURE_UNITS_WORD", Profile::TEXTURE_UNITS_WORD as u32),
        ("FILL_BUDGET_MS", FILL_BUDGET_MS),
        ("FILL_PAUSE_MS", FILL_PAUSE_MS),
        ("WORTH_A_FLUSH", WORTH_A_FLUSH as u32),
        ("PIXEL_BUFFER", PIXEL_BUFFER),
        ("UNPACK_COLOR_SPACE", UNPACK_COLOR_SPACE),
    ] {
        constant(name, value);
    }
    _ = writeln!(text, "export const LOST_AT_EVERY_RESTORE = {LOST_AT_EVERY_RESTORE:?};");
    _ = writeln!(text, "export const LIMITS = {:?};", Profile::LIMITS);
    let recalled = RECALLED.map(|(form, names)| format!("{form:?}: {names:?}"));
    _ = writeln!(text, "export const RECALLED = {{ {} }};", recalled.join(", "));
    _ = writeln!(text, "export const SAMPLING_VALUES = {SAMPLING_VALUES:?};");
    let kinds = Kind::ALL.map(|kind| format!("{kind:?}"));
    text + &format!("export const KINDS = {kinds:?};\nexport const EXTENSIONS = {KNOWN:?};\n")
}
