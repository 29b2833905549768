//! The mouse and the keyboard, as a player's would reach the page.

use serde_json::json;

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

/// A key of a US keyboard. Engines differ in which of these fields they read.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    key: String,
    code: String,
    key_code: u32,
    text: String,
}

/// Name, legacy key code, and the text that the key types.
const NAMED_KEYS: &[(&str, u32, &str)] = &[
    ("Backspace", 8, ""),
    ("Tab", 9, ""),
    ("Enter", 13, "\r"),
    ("Escape", 27, ""),
    ("Space", 32, " "),
    ("ArrowLeft", 37, ""),
    ("ArrowUp", 38, ""),
    ("ArrowRight", 39, ""),
    ("ArrowDown", 40, ""),
    ("Delete", 46, ""),
];

impl Key {
    /// The key with this name, or the one that types this single character.
    pub fn named(name: &str) -> std::result::Result<Self, String> {
        if let Some(&(code, key_code, text)) = NAMED_KEYS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name)) {
            let key = if text == " " { text } else { code };
            return Ok(Self { key: key.to_owned(), code: code.to_owned(), key_code, text: text.to_owned() });
        }
        name.parse().map(Self::typing).map_err(|_| {
            let names: Vec<_> = NAMED_KEYS.iter().map(|(name, ..)| *name).collect();
            format!("a key is one character, or one of {}", names.join(", "))
        })
    }

    pub fn typing(character: char) -> Self {
        let capital = character.to_ascii_uppercase();
        let (code, key_code) = match capital {
            'A'..='Z' => (format!("Key{capital}"), capital.into()),
            '0'..='9' => (format!("Digit{capital}"), capital.into()),
            ' ' => ("Space".to_owned(), capital.into()),
            _ => (String::new(), 0),
        };
        Self { key: character.to_string(), code, key_code, text: character.to_string() }
    }
}

impl Page {
    pub fn pointer(&mut self, action: Pointer, [x, y]: Point) -> Result<()> {
        let (kind, button, buttons, clicks) = match action {
            Pointer::Move => ("mouseMoved", "none", 0, 0),
            Pointer::Press => ("mousePressed", "left", 1, 1),
            Pointer::Drag => ("mouseMoved", "left", 1, 0),
            Pointer::Release => ("mouseReleased", "left", 0, 1),
        };
        let event = json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": buttons, "clickCount": clicks });
        self.command("Input.dispatchMouseEvent", event).map(drop)
    }

    pub fn key(&mut self, key: &Key, down: bool) -> Result<()> {
        let (kind, text) = if down { ("keyDown", key.text.as_str()) } else { ("keyUp", "") };
        let event = json!({ "type": kind, "key": key.key, "code": key.code, "windowsVirtualKeyCode": key.key_code, "text": text });
        self.command("Input.dispatchKeyEvent", event).map(drop)
    }
}
