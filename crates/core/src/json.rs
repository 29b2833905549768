//! Writes reports, without the weight that `core::fmt` adds to a wasm module.

/// JSON text under construction.
#[derive(Default)]
pub struct Json(String);

impl Json {
    /// Appends text as it is.
    #[inline(never)]
    pub fn raw(&mut self, text: &str) -> &mut Json {
        self.0.push_str(text);
        self
    }

    /// Appends a comma, unless this is the first item of its array or object.
    pub fn item(&mut self) -> &mut Json {
        if matches!(self.0.as_bytes().last(), None | Some(b'{' | b'[')) { self } else { self.raw(",") }
    }

    /// Starts a field.
    #[inline(never)]
    pub fn key(&mut self, name: &'static str) -> &mut Json {
        self.item().text(name).raw(":")
    }

    /// Appends a string of ours, which needs no escapes.
    pub fn text(&mut self, text: &'static str) -> &mut Json {
        self.raw("\"").raw(text).raw("\"")
    }

    /// Appends a number.
    #[inline(never)]
    pub fn number(&mut self, number: u64) -> &mut Json {
        if number >= 10 {
            self.number(number / 10);
        }
        self.0.push(char::from(b'0' + (number % 10) as u8));
        self
    }

    /// The text.
    pub fn finish(self) -> String {
        self.0
    }
}
