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

/// What each column after the sizes counts, if it counts solutions.
pub struct Table(Vec<Option<Counted>>);

impl Table {
    /// The table that this line would be the head of.
    pub fn under(line: &str) -> Option<Self> {
        if line.len() > WIDEST || line.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let mut titles = parts(&line.replace("  ", "|"), &['|', '│', ',', ';', '\t']);
        if titles.len() == 1 {
            titles = parts(line, &[' ']);
        }
        let (first, others) = titles.split_first()?;
        let columns: Vec<_> = others.iter().map(|title| counted(title)).collect();
        let has_sizes = is_among(first.rsplit(' ').next()?, "n size queens");
        (has_sizes && columns.iter().any(Option::is_some)).then_some(Self(columns))
    }

    pub fn row(&self, text: &str, line: u32) -> Option<Heading> {
        let text = Some(text).filter(|text| text.len() <= WIDEST)?;
        let is_csv = !text.trim().contains([' ', '\t', '|']);
        let mut cells = parts(text, &['|', '│', ';', '\t', if is_csv { ',' } else { ' ' }]);
        cells.retain(|cell| !is_among(cell, UNITS));
        let (size, counts) = cells.split_first().filter(|(_, rest)| rest.len() == self.0.len())?;
        let claim = |(of, count): (&Option<Counted>, &String)| {
            of.map(|of| {
                Some(Claim { line, count: count.replace([',', '_'], "").parse().ok()?, of })
            })
        };
        let claims = self.0.iter().zip(counts).filter_map(claim).collect::<Option<_>>()?;
        let size = size.trim_end_matches(':').parse().ok().filter(|&n| n > 0)?;
        Some(Heading { line, size: Some(size), claims, ..Heading::default() })
    }
}

fn parts(text: &str, separators: &[char]) -> Vec<String> {
    let parts = text.split(separators).map(|part| part.trim_matches([' ', '"', ':']));
    parts.filter(|part| !part.is_empty()).map(String::from).collect()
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
