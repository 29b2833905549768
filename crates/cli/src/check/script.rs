//! The steps that get an app past its menu, and that use it after the recovery.

use crate::browser::{Key, Point};
use crate::error::{Error, Result};

const MAX_FRAMES: u32 = 100_000;
const KEY_NAMES: &str = "a key is one character, or a name such as Enter, Space, Escape, ArrowUp, Shift or F1";

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    ClickOn(String),
    ClickAt(Point),
    Move(Point),
    Drag(Point, Point),
    Keys(Vec<Key>),
    Frames(u32),
    Wait(String),
    Until(String),
    Eval(String),
}

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    pub before_loss: Vec<Step>,
    pub after_recovery: Vec<Step>,
}

impl Script {
    pub fn from_file(bytes: &[u8]) -> Result<Self> {
        Self::parse(encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").split(['\n', '\r']))
    }

    /// One step a line. Empty lines, and lines that start with `#`, are skipped.
    pub fn parse<'a>(lines: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let (mut script, mut lost) = (Self::default(), false);
        for (index, line) in lines.into_iter().map(str::trim).enumerate() {
            let refuse = |detail: String| Error::Script { number: index + 1, line: line.to_owned(), detail };
            if line.eq_ignore_ascii_case("lose") {
                if std::mem::replace(&mut lost, true) {
                    return Err(refuse("a script has one `lose` at most".to_owned()));
                }
            } else if !line.is_empty() && !line.starts_with('#') {
                let steps = if lost { &mut script.after_recovery } else { &mut script.before_loss };
                steps.push(parse_step(line).map_err(refuse)?);
            }
        }
        Ok(script)
    }
}

fn parse_step(line: &str) -> std::result::Result<Step, String> {
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return Err("the file is not UTF-8; save it as that".to_owned());
    }
    let (verb, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
    let words = rest.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f64>> = words.map(|word| word.parse().ok().filter(|it: &f64| it.is_finite())).collect();
    let expected = |form: &str| format!("expected `{form}`");
    Ok(match (verb.to_ascii_lowercase().as_str(), numbers.as_deref()) {
        ("click", Some(&[x, y])) => Step::ClickAt([x, y]),
        ("click", None) => Step::ClickOn(rest.to_owned()),
        ("click", _) => return Err(expected("click SELECTOR` or `click X Y")),
        ("move", Some(&[x, y])) => Step::Move([x, y]),
        ("move", _) => return Err(expected("move X Y")),
        ("drag", Some(&[x, y, to_x, to_y])) => Step::Drag([x, y], [to_x, to_y]),
        ("drag", _) => return Err(expected("drag X Y X Y")),
        ("key", _) => Step::Keys(vec![Key::named(rest).ok_or(KEY_NAMES)?]),
        ("frames", _) => {
            let count = rest.parse().ok().filter(|count| *count <= MAX_FRAMES);
            Step::Frames(count.ok_or_else(|| format!("expected a whole number of frames, up to {MAX_FRAMES}"))?)
        }
        ("type" | "wait" | "until" | "eval", _) if rest.is_empty() => {
            return Err(format!("`{verb}` needs something after it"));
        }
        ("type", _) => Step::Keys(rest.chars().map(Key::typing).collect()),
        ("wait", Some(_)) => return Err("`wait` takes a selector; to let time pass, use `frames N`".to_owned()),
        ("wait", _) => Step::Wait(rest.to_owned()),
        ("until", _) => Step::Until(rest.to_owned()),
        ("eval", _) => Step::Eval(rest.to_owned()),
        _ => return Err("the steps are click, move, drag, key, type, frames, wait, until, eval and lose".to_owned()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_the_steps_at_the_loss() {
        let script = Script::from_file(b"# caf\xe9\r click #play \r\n\r\nClick 10, 20\nlose\r\neval go(1, 2)").unwrap();
        assert_eq!(script.before_loss, [Step::ClickOn("#play".into()), Step::ClickAt([10.0, 20.0])]);
        assert_eq!(script.after_recovery, [Step::Eval("go(1, 2)".into())]);
    }

    #[test]
    fn names_the_line_at_fault() {
        for (text, message) in [
            ("frames 1\r\njump", "line 2, `jump`: the steps are"),
            ("drag 1 2 3", "expected `drag X Y X Y`"),
            ("key Enterr", "a name such as Enter"),
            ("type caf\u{fffd}", "not UTF-8"),
            ("wait 500", "use `frames N`"),
            ("lose\nlose", "one `lose` at most"),
        ] {
            let error = Script::from_file(text.as_bytes()).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
