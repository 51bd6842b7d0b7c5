//! Small helpers for messages.

use std::fmt;

use crate::read::text::is_invisible;

/// Whether a character could steer a terminal, or hide or reorder the text around it.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control() || is_invisible(letter) || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// Shows a user's text in a message: in quotes, short, and with no control character left.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const ENDS: usize = 30;
        let len = self.0.chars().count();
        f.write_str("'")?;
        for (index, letter) in self.0.chars().enumerate() {
            match index {
                ENDS if len > 2 * ENDS => f.write_str("...")?,
                _ if index > ENDS && index + ENDS < len => {}
                _ if is_unprintable(letter) => write!(f, "{}", letter.escape_default())?,
                _ => write!(f, "{letter}")?,
            }
        }
        f.write_str("'")
    }
}

/// A number with its noun: `1 solution`, `2 solutions`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {}", plural(count, noun))
}

/// The noun for what a mode counts.
pub fn solution(unique: bool) -> &'static str {
    if unique { "unique solution" } else { "solution" }
}

pub fn plural(count: u64, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => noun.into(),
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with('s') => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// A length of time, to about two figures.
pub fn duration(seconds: f64) -> String {
    let (amount, unit) = in_best_unit(seconds);
    format!("{amount:.*} {unit}", usize::from(amount < 10.0))
}

/// In the longest unit of which it has at least two.
pub fn in_best_unit(seconds: f64) -> (f64, &'static str) {
    const DAY: f64 = 86_400.0;
    let units = [(365.25 * DAY, "years"), (DAY, "days"), (3600.0, "h"), (60.0, "min")];
    let (length, name) =
        units.into_iter().find(|unit| seconds >= 2.0 * unit.0).unwrap_or((1.0, "s"));
    (seconds / length, name)
}
