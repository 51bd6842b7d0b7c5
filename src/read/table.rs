//! Reads a table of counts, with one row for each size.
//!
//! ```text
//!  n | solutions | unique | time
//!  8 |        92 |     12 | 0.1 ms
//! ```

use super::numbers::UNITS;
use super::prose::{Claim, Counted, Heading};
use super::token::is_among;

/// Longer lines are not looked at.
const WIDEST: usize = 200;

pub struct Table {
    separator: char,
    /// What each column after the sizes counts, if it counts solutions.
    columns: Vec<Option<Counted>>,
}

impl Table {
    /// The table that this line would be the head of.
    pub fn under(line: &str) -> Option<Self> {
        if line.len() > WIDEST || line.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let separator = "|│\t;,".chars().find(|&sign| line.contains(sign)).unwrap_or(' ');
        let titles = match separator {
            // Titles that are set wide apart may have several words.
            ' ' if line.trim().contains("  ") => cells(&line.replace("  ", "|"), '|'),
            _ => cells(line, separator),
        };
        let (first, others) = titles.split_first()?;
        let columns: Vec<_> = others.iter().map(|title| counted(title)).collect();
        let has_sizes = is_among(first.rsplit(' ').next()?, "n size queens");
        (has_sizes && columns.iter().any(Option::is_some)).then_some(Self { separator, columns })
    }

    pub fn row(&self, text: &str, line: u32) -> Option<Heading> {
        let mut cells = cells(Some(text).filter(|text| text.len() <= WIDEST)?, self.separator);
        cells.retain(|cell| !is_among(cell, UNITS));
        let (size, rest) =
            cells.split_first().filter(|(_, rest)| rest.len() == self.columns.len())?;
        let number =
            |cell: &str| cell.trim_end_matches(".0").replace([',', '_', ' '], "").parse().ok();
        let claim = |(of, cell): (&Option<Counted>, &String)| {
            of.map(|of| Some(Claim { line, count: number(cell)?, of }))
        };
        let claims = self.columns.iter().zip(rest).filter_map(claim).collect::<Option<_>>()?;
        let size = number(size).filter(|&n| n > 0)?.try_into().ok()?;
        Some(Heading { line, size: Some(size), claims, ..Heading::default() })
    }
}

/// A separator between double quotes parts nothing.
fn cells(text: &str, separator: char) -> Vec<String> {
    let mut is_quoted = false;
    let cells = text.split(|letter| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    });
    let cells = cells.map(|cell| cell.trim_matches([' ', '"', ':']));
    cells.filter(|cell| !cell.is_empty()).map(String::from).collect()
}

fn counted(title: &str) -> Option<Counted> {
    let says = |list| title.split([' ', '_', '#']).any(|word| is_among(word, list));
    match () {
        () if says("time nodes steps calls first") => None,
        () if says("unique fundamental") => Some(Counted::Unique),
        () if says("distinct") => Some(Counted::Either),
        () => says("solutions total count all").then_some(Counted::All),
    }
}
