//! Reads board sizes as people write them: `6`, `n = 6`, `6 queens`, `6x6` and `4..8`.

use super::values::{self, Integer};
use crate::cli::failure::Failure;
use crate::cli::wording::Quoted;
use crate::error::Limit;

/// Words that may stand among sizes, and add nothing.
const FILLER: [&str; 3] = ["solve", "queen", "queens"];

/// Signs that make one term of the words on both sides.
const JOINTS: [&str; 5] = ["=", "..", "x", "X", "×"];

pub struct Sizes {
    pub each: Vec<Integer>,
    /// Whether they were written as one number, and not as several or a range.
    pub is_single: bool,
}

impl Sizes {
    pub fn read(text: &str) -> Result<Self, Failure> {
        // Plain numbers are the usual line, and need nothing copied.
        if let Some(each) = text.split_whitespace().map(values::integer).collect::<Option<Vec<_>>>()
        {
            return Ok(Self { is_single: each.len() == 1, each });
        }
        let mut each = Vec::new();
        let mut has_range = false;
        for term in terms(text).iter().filter(|term| !FILLER.contains(&&*term.to_lowercase())) {
            let lower = term.to_lowercase().replace(' ', "");
            let bare = lower.strip_prefix("n=").unwrap_or(&lower);
            let bare = bare.strip_suffix("queens").map_or(bare, |size| size.trim_end_matches('-'));
            let pair = |(left, right)| Some([values::integer(left)?, values::integer(right)?]);
            if let Some(size) =
                values::integer(bare).or(values::positive(bare).ok().map(Integer::Positive))
            {
                each.push(size);
            } else if let Some([columns, rows]) = bare.split_once(['x', '×']).and_then(pair) {
                if columns != rows {
                    return Err(Failure::new(format!(
                        "a board must be square, not {}",
                        Quoted(term)
                    )));
                }
                each.push(columns);
            } else if let Some(ends) =
                bare.split_once("..=").or(bare.split_once("..")).and_then(pair)
            {
                each.extend(range(term, ends)?.map(Integer::Positive));
                has_range = true;
            } else {
                return Err(not_a_size(term));
            }
        }
        Ok(Self { is_single: each.len() == 1 && !has_range, each })
    }

    /// Whether a word may be the first of some sizes.
    pub fn may_begin_with(word: &str) -> bool {
        let word = word.to_lowercase();
        word.contains(|letter: char| letter.is_ascii_digit())
            || FILLER.contains(&&*word)
            || word.trim_end_matches('=') == "n"
    }

    /// Sizes that go with an option or a mode: there must be one, and none means "quit".
    pub fn of_boards(self) -> Result<Vec<Integer>, Failure> {
        if self.positive()?.is_empty() {
            return Err(Failure::new("N is missing; type a board size such as 8, or `help`"));
        }
        Ok(self.each)
    }

    /// For commands, where no number means "quit".
    pub fn positive(&self) -> Result<Vec<usize>, Failure> {
        let positive = |&size| match size {
            Integer::Positive(n) => Ok(n),
            Integer::NotPositive => Err(Failure::new("n must be positive: 1 or more")),
        };
        self.each.iter().map(positive).collect()
    }

    /// For commands that are about one board.
    pub fn at_most_one(&self) -> Result<Option<usize>, Failure> {
        match self.positive()?[..] {
            [] => Ok(None),
            [n] => Ok(Some(n)),
            _ => Err(Failure::new("give one board size here, such as 8")),
        }
    }
}

/// The size of an option, or of a line that can hold only one.
pub fn one(text: &str) -> Result<usize, String> {
    match Sizes::read(text).and_then(|sizes| sizes.at_most_one()) {
        Ok(Some(n)) => Ok(n),
        _ => Err("it must be one positive whole number, such as 8".into()),
    }
}

fn terms(text: &str) -> Vec<String> {
    let mut terms: Vec<String> = Vec::new();
    let mut words = text.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let mut term = word.to_owned();
        while let Some(next) = words.next_if(|next| {
            JOINTS.iter().any(|joint| term.ends_with(joint) || next.starts_with(joint))
        }) {
            term.extend([" ", next]);
        }
        terms.push(term);
    }
    terms
}

fn range(term: &str, ends: [Integer; 2]) -> Result<std::ops::RangeInclusive<usize>, Failure> {
    match ends {
        [Integer::Positive(first), Integer::Positive(last)] if first <= last => {
            Limit::Count.admit(last)?;
            Ok(first..=last)
        }
        _ => Err(Failure::new(format!(
            "{} will not do: a range starts at 1 or more and goes up, as in `4..8`",
            Quoted(term)
        ))),
    }
}

fn not_a_size(term: &str) -> Failure {
    let quoted = Quoted(term);
    if term.starts_with(['{', '[', '(']) {
        Failure::new(
            "to judge or draw a board, put `check` or `show` before it; a partial one is like {2,4,_,_}",
        )
    } else if term.starts_with(char::is_alphabetic) && values::squares(term).is_ok() {
        Failure::new(format!("unexpected {quoted}; write squares as in --queen b4,d5"))
    } else {
        Failure::new(format!(
            "{quoted} is not a whole number; give a size such as 8, or one command"
        ))
    }
}
