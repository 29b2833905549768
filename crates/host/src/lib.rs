//! What touches the browser for the `rekindle` crate: bindings to the JavaScript in `js/`, which wasm-bindgen
//! copies into an app as snippets. Nothing here decides anything, and none of it is a stable API.

mod files;
mod link;
mod message;
mod program;
mod snippets;
mod surface;

pub use files::{Loaded, blob_of, read};
pub use link::{Page, query, start_worker, worker_selector};
pub use message::Message;
pub use program::{Link, Reflection, Role, Variable};
pub use surface::{Listeners, Surface};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds on this thread's clock.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    /// The browser's sine.
    #[wasm_bindgen(js_namespace = Math)]
    pub fn sin(radians: f32) -> f32;

    /// The browser's cosine.
    #[wasm_bindgen(js_namespace = Math)]
    pub fn cos(radians: f32) -> f32;

    /// Writes to the console.
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    pub fn log_error(text: &str);
}
