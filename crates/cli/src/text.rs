//! Numbers and foreign text, as they go into a message or a report.

const MAX_CHARACTERS: usize = 600;

/// Text from a page or a file name, cut to length, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for (index, character) in text.chars().enumerate() {
        if index == MAX_CHARACTERS {
            printable.push('…');
            break;
        }
        // The second kind reverses the text around it.
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}

/// A share from 0 to 1, with the digits that matter near the tolerance.
pub fn percent(share: f64) -> String {
    let decimals = if share > 0.0 && share < 0.01 { 2 } else { 0 };
    format!("{:.decimals$}%", share * 100.0)
}

/// "1 context", "2 contexts".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
