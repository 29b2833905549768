//! What rekindle decides, free of browser types.
//!
//! It recovers as a database does, from a checkpoint and the log since then. A [`Keeper`] folds the
//! [`calls`] of one context into a model and a journal, and turns those back into calls after a loss.
//! A [`lifecycle::Lifecycle`] says when.
#![forbid(unsafe_code)]

mod blobs;
mod budget;
pub mod calls;
mod checkpoint;
mod content;
pub mod extensions;
pub mod formats;
pub mod gl;
mod journal;
pub mod json;
mod keeper;
pub mod lifecycle;
mod loss;
mod model;
pub mod parking;
mod profile;
mod reach;
mod restore;
mod tidy;

pub use blobs::BlobKind;
pub use content::{Fidelity, Layout, UNPACK_COLOR_SPACE};
pub use keeper::{Keeper, Ledger, Options, Outcome};
pub use model::bindings::TEXTURE_TARGETS;
pub use model::recall::{Form, RECALLED};
pub use model::sampling::SAMPLING_VALUES;
pub use model::uniforms::describe_type;
pub use profile::Profile;
pub use reach::expect_gpu_content;
