//! The `rekindle` command, run as a user runs it, on small pages in a real Chromium.

mod bad_input;
mod check;
mod manual;
mod protect;
mod support;
