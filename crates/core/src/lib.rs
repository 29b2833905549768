//! What rekindle decides, free of browser types.
#![forbid(unsafe_code)]

pub mod calls;
