//! Reads many fixed queens at once, in any one of these notations:
//!
//! ```text
//! b4 d5            (2,4) (4,5)                     squares or pairs, in one of the WORDINGS
//! {_,4,_,5,_,_}    6 0 4 0 5 0 0                   an array, and SPOJ's with N in front
//! letting n = 8    letting init = [[1,3],[3,4]]    CSPLib's, which counts from 0
//! ```

use regex::Regex;

use super::{COLUMN_WORDS, Puzzle, ROW_WORDS, Refusal, SEPARATORS};
use super::{is_idle, is_title, stated_size, words};
use crate::board::Square;

const ADVICE: &str = "write only squares such as b4,d5, pairs such as (2,4) (4,5), \
                      or one array such as {_,4,_,2}; a comment starts with #";

const OPENERS: [char; 3] = ['[', '{', '('];
pub const CLOSERS: [char; 3] = [']', '}', ')'];
const GAPS: [char; 11] = [' ', '\t', '\n', ',', ';', '[', ']', '{', '}', '(', ')'];

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Lettered,
    ColumnFirst,
    RowFirst,
    Unsaid,
}

const NUMBER: &str = r"([0-9]+(?:\.[0-9]+(?:e\+[0-9]+)?)?)";

/// How one queen may be written. `N` is a number, and `~` a gap.
const WORDINGS: [(&str, Order); 9] = [
    (r"(?m)^ *[,;\t]? *N *[ ,;\t] *N *[,;\t]? *$", Order::Unsaid),
    (r"N,N(?:[\s;]|$)", Order::Unsaid),
    (r"N +N *(?:[,;\n]|$)", Order::Unsaid),
    (r"(?:queen \d+:~)?[(\[{]\s*N\s*[\s,;]\s*N\s*[)\]}]", Order::Unsaid),
    (r"N/N", Order::Unsaid),
    (r"\bq?([a-z])N\b", Order::Lettered),
    (r"(?:point ?\{|queen(?: at)?)?~\b(?:column|col|c|x)~N~(?:row|r|y)~N", Order::ColumnFirst),
    (r"(?:point ?\{|queen(?: at)?)?~\b(?:row|r|y)~N~(?:column|col|c|x)~N", Order::RowFirst),
    (r"\bq[_\[]?N\]? *= *N", Order::ColumnFirst),
];

/// Reads a text that [`crate::read::text::read_all`] has cleaned. `n` is the size, if it is known.
pub fn read(text: &str, n: Option<usize>) -> Result<Puzzle, Refusal> {
    let parts = Parts::of(text)?;
    let Parts { stated, heading, is_csplib, ref data } = parts;
    let is_array = |cells: &Vec<&str>| cells.len() != 2 || data.contains(['_', '{']);
    if let Some(cells) = array(data).filter(is_array).filter(|_| heading.is_none() && !is_csplib) {
        return parts.puzzle_of(&cells, n);
    }
    let (mut pairs, order) = pairs(data)?;
    let order = heading.filter(|_| order == Order::Unsaid).unwrap_or(order);
    if order == Order::RowFirst {
        pairs.iter_mut().for_each(|pair| pair.reverse());
    }
    let is_from_0 = order != Order::Lettered && (is_csplib || pairs.as_flattened().contains(&0));
    let from_1 = |line: u32| line.saturating_add(is_from_0.into());
    let fixed = Vec::from_iter(pairs.iter().map(|&[x, y]| Square::new(from_1(x), from_1(y))));
    let taken_as = fixed.first().filter(|_| order != Order::Lettered).map(|first| {
        let order = if order == Order::RowFirst { "row then column" } else { "column then row" };
        let base = u8::from(!is_from_0);
        format!("Took each pair as {order}, counted from {base}: the first queen is on {first}.")
    });
    Ok(Puzzle { n: stated, fixed, blocked: Vec::new(), taken_as })
}

/// A text, parted into its data and what it says about them.
#[derive(Default)]
pub struct Parts {
    stated: Option<usize>,
    heading: Option<Order>,
    is_csplib: bool,
    /// In lower case, with a line for each of the text's, so that messages can name it.
    pub data: String,
}

impl Parts {
    pub fn of(text: &str) -> Result<Self, Refusal> {
        let text = text.to_lowercase().replace(['"', '\''], " ");
        let (mut parts, mut is_above) = (Self::default(), true);
        let mut lines = (1..).zip(text.lines());
        while let Some((line, content)) = lines.next() {
            // A number alone is the size, unless an array has a line for each entry.
            let mut later = lines.clone().map(|(_, next)| next).filter(|next| !is_idle(next));
            let number = content.trim_matches(SEPARATORS).parse().ok();
            let size =
                number.filter(|_| is_above && later.next().is_some_and(|next| row(next).is_none()));
            let may_be_heading = is_above && parts.heading.is_none();
            if may_be_heading && let Some(order) = heading(content) {
                parts.heading = Some(order);
            } else if !is_idle(content) {
                for statement in content.split("letting ") {
                    let (name, value) = assignment(statement);
                    parts.is_csplib |= name == "init";
                    match size.or(stated_size(statement)) {
                        Some(n) if *parts.stated.get_or_insert(n) == n => {}
                        Some(_) => return Err(Refusal(Some(line), "give one size".into())),
                        None if is_idle(value) || is_above && is_title(value) => {}
                        None => (parts.data, is_above) = (parts.data + value, false),
                    }
                }
            }
            parts.data.push('\n');
        }
        let is_empty = is_above && parts.heading.is_none();
        let is_torn = parts.data.matches(OPENERS).count() != parts.data.matches(CLOSERS).count();
        if is_empty || is_torn { Err(Refusal(None, ADVICE.into())) } else { Ok(parts) }
    }

    /// The queens of an array among its data.
    pub fn puzzle_of(&self, cells: &[&str], n: Option<usize>) -> Result<Puzzle, Refusal> {
        let rows: Vec<_> = cells.iter().filter_map(|cell| row(cell)).collect();
        let (n, len) = (self.stated.or(n), rows.len());
        let empty = cells.iter().filter(|cell| cell.is_empty()).count();
        let is_usual = empty > 1 && empty == rows.iter().filter(|&&row| row == 0).count();
        if n.is_none() && [cells[0], cells[len - 1]].contains(&"") && !is_usual {
            return Err(Refusal(None, "the empty cell at its end may be no column; give N".into()));
        }
        let starts_with_size = len > 1 && rows[0] as usize == len - 1 && empty == 0;
        let is_bare = n.is_none() && !self.data.contains(OPENERS);
        let is_spoj = is_bare && starts_with_size && !rows.contains(&(len as u32));
        let n = n.unwrap_or(len - usize::from(is_spoj));
        if len != n && !(starts_with_size && len == n + 1) {
            let why = format!("the array is {len} long, but N is {n}; write _ for an open column");
            return Err(Refusal(None, why));
        }
        let squares = (1..).zip(&rows[len - n..]).map(|(column, &row)| Square::new(column, row));
        let fixed = squares.filter(|queen| queen.row > 0).collect();
        let choice = format!("Took the first number, {n}, as N. If it is a row, give N as {len}.");
        Ok(Puzzle { n: Some(n), fixed, blocked: Vec::new(), taken_as: is_spoj.then_some(choice) })
    }
}

/// NumPy writes its heading as a comment, and that counts too.
fn heading(line: &str) -> Option<Order> {
    let [first, second] = words(line)[..] else { return None };
    let are = |column, row| COLUMN_WORDS.contains(column) && ROW_WORDS.contains(row);
    let rows_first = are(&second, &first).then_some(Order::RowFirst);
    are(&first, &second).then_some(Order::ColumnFirst).or(rows_first)
}

/// The name in front of `init = [...]`, if there is one, and the rest.
fn assignment(statement: &str) -> (&str, &str) {
    let parts = statement.split_once(['=', ':']).or_else(|| statement.split_once(" be "));
    let parts = parts.map(|(name, value)| (name.trim(), value.trim_end_matches([' ', ';'])));
    parts.filter(|(name, _)| ["q", "queens", "init"].contains(name)).unwrap_or(("", statement))
}

/// The number in a cell, also as NumPy saves it: `4.0`, `4e+00`. An open column is 0.
pub fn row(cell: &str) -> Option<u32> {
    let is_open = ["", "_", "."].contains(&cell.trim());
    let number: f64 = if is_open { 0.0 } else { cell.trim().parse().ok()? };
    (number == f64::from(number as u32)).then_some(number as u32)
}

/// The cells of one flat list: on one line, wrapped within its brackets, or one to a line.
pub fn array(data: &str) -> Option<Vec<&str>> {
    let data = data.trim_matches([' ', '\n']);
    let list = data.trim_start_matches(OPENERS).trim_end_matches(CLOSERS);
    let cells: Vec<_> = match [',', ';', '\t'].into_iter().find(|&wall| list.contains(wall)) {
        _ if list == data && list.contains('\n') => {
            list.lines().filter(|line| !line.is_empty()).collect()
        }
        Some(wall) => list.split(wall).map(str::trim).collect(),
        None => list.split_whitespace().collect(),
    };
    (!cells.is_empty() && cells.iter().all(|cell| row(cell).is_some())).then_some(cells)
}

/// The pairs of the wording that leaves only gaps. The line to blame is as far as any gets.
fn pairs(data: &str) -> Result<(Vec<[u32; 2]>, Order), Refusal> {
    let letter = |text: &str| Some(u32::from(text.parse::<char>().ok()?) - u32::from('a') + 1);
    let past_gaps = |at: usize| data.len() - data[at..].trim_start_matches(GAPS).len();
    let mut furthest = 0;
    let has_gap = data.contains(",,") || data.contains(";;");
    for &(wording, order) in WORDINGS.iter().filter(|way| way.1 != Order::Unsaid || !has_gap) {
        let pattern = wording.replace('N', NUMBER).replace('~', r"[\s,;:=]*");
        let (mut pairs, mut end) = (Vec::new(), past_gaps(0));
        for found in Regex::new(&pattern).expect("it is a constant").captures_iter(data) {
            let (span, cells) = (found.get_match().range(), found.extract().1);
            match cells.map(|cell| row(cell).or_else(|| letter(cell))) {
                [Some(first), Some(second)] if span.start <= end => pairs.push([first, second]),
                _ => break,
            }
            end = past_gaps(span.end);
        }
        if end == data.len() {
            return Ok((pairs, order));
        }
        furthest = end.max(furthest);
    }
    Err(Refusal(Some(data[..furthest].matches('\n').count() + 1), ADVICE.into()))
}
