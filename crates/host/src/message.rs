//! What the page and the context tell an app.

use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type File;

    #[wasm_bindgen(method, getter)]
    fn name(this: &File) -> Option<String>;
}

/// One message, in the order of the kinds in `js/renderer/messages.js`.
#[allow(missing_docs)]
pub enum Message {
    /// The CSS width and height, the pixel ratio, and 1 if the page is visible.
    View([f32; 4]),
    /// `action` counts down, move, up and cancel. The position is in CSS pixels.
    Pointer {
        action: u32,
        id: i32,
        position: [f32; 2],
        buttons: u32,
        pressure: f32,
    },
    Wheel([f32; 2]),
    Key {
        code: String,
        key: String,
        pressed: bool,
        repeat: bool,
    },
    /// The name and `Blob` of each.
    Files(Vec<(String, JsValue)>),
    Custom {
        name: String,
        value: JsValue,
    },
    Report,
    Stop,
    Lost,
    Returned,
}

impl Message {
    pub(crate) fn decode(kind: u32, numbers: &[f64], text: String, value: JsValue) -> Message {
        let number = |index: usize| numbers.get(index).copied().unwrap_or(0.0);
        let float = |index| number(index) as f32;
        match kind {
            0 => Message::View([float(0), float(1), float(2), float(3)]),
            1 => Message::Pointer {
                action: number(0) as u32,
                id: number(1) as i32,
                position: [float(2), float(3)],
                buttons: number(4) as u32,
                pressure: float(5),
            },
            2 => Message::Wheel([float(0), float(1)]),
            3 => {
                let key = value.as_string().unwrap_or_default();
                Message::Key { code: text, key, pressed: number(0) != 0.0, repeat: number(1) != 0.0 }
            }
            4 => {
                let named = |blob: JsValue| (blob.unchecked_ref::<File>().name().unwrap_or_default(), blob);
                Message::Files(value.unchecked_into::<Array>().iter().map(named).collect())
            }
            5 => Message::Custom { name: text, value },
            6 => Message::Report,
            7 => Message::Stop,
            8 => Message::Lost,
            _ => Message::Returned,
        }
    }
}
