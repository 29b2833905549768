//! What reaches an app from the page, on either thread.

use wasm_bindgen::JsValue;

use crate::file::File;

/// Something that happened to the canvas or the page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The canvas has a new size or pixel ratio, which the device has too. A redraw follows.
    Resized,
    /// The page was shown or hidden.
    Visible(bool),
    /// A mouse, finger or pen.
    Pointer(Pointer),
    /// A wheel or a touchpad scrolled by this many CSS pixels, right and down.
    Wheel([f32; 2]),
    /// A key went down or up while the canvas had the focus. Losing the focus releases those held.
    Key {
        /// Where it is, such as `"KeyW"`.
        code: String,
        /// What it means, such as `"w"`.
        key: String,
        /// Whether it went down.
        pressed: bool,
        /// Whether it is being held.
        repeat: bool,
    },
    /// Files were dropped on the canvas, or given to the element's `rekindle.drop(files)`.
    Files(Vec<File>),
    /// The page called the element's `rekindle.send(name, value)`.
    Message {
        /// Its first argument.
        name: String,
        /// Its second.
        value: JsValue,
    },
    /// The context is lost, and the clock has stopped. No response is needed.
    Lost,
    /// It is back. No response is needed.
    Restored,
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerAction {
    /// It touched, or its first button went down.
    Down,
    /// It moved.
    Move,
    /// It lifted, or was cancelled.
    Up,
}

/// One event of a pointer. While it is down, its events keep coming from beyond the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// What it did.
    pub action: PointerAction,
    /// Tells fingers apart.
    pub id: i32,
    /// In canvas pixels from the top left.
    pub position: [f32; 2],
    /// The buttons that are down, as in the DOM: 1 is the first, 2 the second and 4 the middle.
    pub buttons: u32,
    /// From 0 to 1.
    pub pressure: f32,
}
