//! The mouse and the keyboard, as a player's would reach the page.

use chromiumoxide::cdp::browser_protocol::input::{
    DispatchKeyEventParams, DispatchKeyEventType, DispatchMouseEventParams, DispatchMouseEventType, MouseButton,
};
use chromiumoxide::keys::{KeyDefinition, USKEYBOARD_LAYOUT};

use super::page::Page;
use crate::error::Result;

/// A place in the window, in CSS pixels.
pub type Point = [f64; 2];

#[derive(Clone, Copy)]
pub enum Pointer {
    Move,
    Press,
    Drag,
    Release,
}

/// A key of a US keyboard, as the event of pressing it.
#[derive(Clone, Debug, PartialEq)]
pub struct Key(DispatchKeyEventParams);

impl Key {
    /// The key with this `code` or `key` name, or the one that types this single character.
    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok().map(Self::typing).or_else(|| {
            let by_code = USKEYBOARD_LAYOUT.iter().find(|known| known.code.eq_ignore_ascii_case(name));
            by_code.or_else(|| main_keys().find(|known| known.key.eq_ignore_ascii_case(name))).map(Self::of)
        })
    }

    pub fn typing(character: char) -> Self {
        let text = character.to_string();
        main_keys().find(|known| known.key == text).map_or_else(|| Self::new(&text, "", 0, Some(&text)), Self::of)
    }

    fn of(&KeyDefinition { key, code, key_code, text }: &KeyDefinition) -> Self {
        Self::new(key, code, key_code, text.or((key.len() == 1).then_some(key)))
    }

    /// Engines differ in which of these they read.
    fn new(key: &str, code: &str, key_code: i64, text: Option<&str>) -> Self {
        Self(DispatchKeyEventParams {
            key: Some(key.to_owned()),
            code: Some(code.to_owned()),
            windows_virtual_key_code: Some(key_code),
            text: text.map(str::to_owned),
            ..DispatchKeyEventParams::new(DispatchKeyEventType::KeyDown)
        })
    }
}

fn main_keys() -> impl Iterator<Item = &'static KeyDefinition> {
    USKEYBOARD_LAYOUT.iter().filter(|known| !known.code.starts_with("Numpad"))
}

impl Page {
    pub fn pointer(&mut self, action: Pointer, [x, y]: Point) -> Result<()> {
        use DispatchMouseEventType::{MouseMoved, MousePressed, MouseReleased};
        let (kind, button, buttons, clicks) = match action {
            Pointer::Move => (MouseMoved, MouseButton::None, 0, 0),
            Pointer::Press => (MousePressed, MouseButton::Left, 1, 1),
            Pointer::Drag => (MouseMoved, MouseButton::Left, 1, 0),
            Pointer::Release => (MouseReleased, MouseButton::Left, 0, 1),
        };
        let (button, buttons, click_count) = (Some(button), Some(buttons), Some(clicks));
        let event = DispatchMouseEventParams::new(kind, x, y);
        self.command(DispatchMouseEventParams { button, buttons, click_count, ..event }).map(drop)
    }

    pub fn key(&mut self, Key(press): &Key, down: bool) -> Result<()> {
        let release = DispatchKeyEventParams { r#type: DispatchKeyEventType::KeyUp, text: None, ..press.clone() };
        self.command(if down { press.clone() } else { release }).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_keys_by_any_usual_name() {
        for (name, code, text) in [
            ("enter", "Enter", Some("\r")),
            ("Space", "Space", Some(" ")),
            ("ArrowUp", "ArrowUp", None),
            ("Shift", "ShiftLeft", None),
            ("KeyW", "KeyW", Some("w")),
            ("W", "KeyW", Some("W")),
            ("-", "Minus", Some("-")),
            ("é", "", Some("é")),
        ] {
            let Key(event) = Key::named(name).unwrap();
            assert_eq!((event.code.as_deref(), event.text.as_deref()), (Some(code), text), "{name}");
        }
    }
}
