//! Offers what is spelled in letters and digits: `2413`, `a2 b4 c1 d3`, FEN, and Java's addresses.

use std::sync::LazyLock;

use regex::Regex;

use super::candidate::{Body, Candidate, Notation, Shape};
use super::lex;
use super::limits::Unreadable;
use super::offers::Offers;

static SPELLED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x-u)
          \[I@[0-9a-f]+                                                 # an address
        | \b[0-9]*[Qq][0-9Qq]*(/[0-9Qq]+){3,}(\x20[wb](\x20-)+[\x200-9]*)?     # FEN
        | \b[A-Za-z][0-9]{1,2}([\x20,;"'-]+[A-Za-z][0-9]{1,2}){3,}\b    # squares
        | \b[0-9]{4,10}\b                                               # digits
    "#;
    Regex::new(pattern).expect("it is valid")
});

/// Offers those in one stretch of the text.
pub fn offer(offers: &mut Offers, stretch: &str) -> Result<(), Unreadable> {
    for found in SPELLED.find_iter(stretch) {
        let written = found.as_str();
        let (shape, body, is_plain) = if written.starts_with('[') {
            (Shape::new(Notation::Arrays, 1), Body::Address, true)
        } else if written.contains('/') {
            (Shape::new(Notation::Fen, 0), fen(written), true)
        } else if written.starts_with(char::is_alphabetic) {
            let pairs = squares(written);
            let is_plain = pairs.iter().all(|pair| pair[0] as usize <= pairs.len());
            (
                Shape::new(Notation::Squares, 0),
                Body::Board { size: pairs.len() as u32, queens: pairs },
                is_plain,
            )
        } else if stands_alone(&stretch[..found.start()], &stretch[found.end()..]) {
            let rows = written.bytes().map(|digit| u32::from(digit - b'0')).collect();
            (Shape::new(Notation::DigitStrings, written.len() as u32), Body::Rows(rows), false)
        } else {
            continue;
        };
        offers.add(Candidate::new(lex::span(offers.text, written), shape, body, is_plain))?;
    }
    Ok(())
}

/// Digits that a word follows, or that are a part of a time or a fraction, are a number.
fn stands_alone(before: &str, after: &str) -> bool {
    let next = after.trim_start_matches([' ', '\t']).bytes().next();
    !before.ends_with(['.', ':', '-'])
        && next.is_none_or(|next| b"\n\"',]0123456789".contains(&next))
}

fn squares(written: &str) -> Box<[[u32; 2]]> {
    let names = written.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let square = |name: &str| {
        let column = name.as_bytes()[0].to_ascii_lowercase() - b'a' + 1;
        [column.into(), name[1..].parse().unwrap_or(0)]
    };
    names.map(square).collect()
}

fn fen(written: &str) -> Body {
    let ranks = written.split(' ').next().unwrap_or(written).rsplit('/');
    let mut queens = Vec::new();
    let mut size = 0;
    for (row, rank) in (1..).zip(ranks) {
        let mut column: u32 = 0;
        for empty in rank.split(['Q', 'q']) {
            column = column.saturating_add(empty.parse().unwrap_or(0)).saturating_add(1);
            queens.push([column, row]);
        }
        // No queen follows the last stretch of empty squares.
        queens.pop();
        size = row;
    }
    Body::Board { size, queens: queens.into() }
}
