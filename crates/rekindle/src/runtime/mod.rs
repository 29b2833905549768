//! The loop: frames, input, and the way through a loss.

mod app;
mod driver;
mod frame;
mod open;
mod picture;
mod recovery;

pub use app::App;
pub use open::{run, spawn};
