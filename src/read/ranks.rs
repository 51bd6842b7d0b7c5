//! Cuts a text into the ranks of drawn boards, and each rank into its cells.

use super::lex::{self, Key};

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// What is in a square. All marks that are known to be queens are one cell.
pub type Cell = Key;

pub const QUEEN: Cell = b'Q' as Cell;
pub const BLANK: Cell = b' ' as Cell;

/// A rank has no more kinds of cell than these: a queen, two shades and two labels.
const KINDS: usize = 5;
const WIDEST_CELL: usize = 5;

fn is_queen(letter: char) -> bool {
    matches!(letter, 'Q' | 'q' | '@' | '♛' | '♕' | '👑' | '👸')
}

/// Whether a line only rules off others. It may also be a rank of empty squares.
pub fn is_frame(line: &str) -> bool {
    line.chars().all(|mark| {
        matches!(mark, ' ' | '\t' | '|' | '+' | '=' | '_' | '-' | '[' | ']' | ',' | '─'..='╿')
    })
}

/// The lines of a text. A list that a printer wrapped within its brackets is one line.
pub fn lines(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end_of_line = |from| rest[from..].find('\n').map_or(rest.len(), |at| from + at);
        let mut end = end_of_line(0);
        if rest[..end].rfind('[') > rest[..end].rfind(']')
            && let Some(len) = rest[end..].find(['[', ']'])
            && rest[end + len..].starts_with(']')
        {
            end = end_of_line(end + len);
        }
        let line = Some(&rest[..end]).filter(|_| !rest.is_empty());
        rest = rest.get(end + 1..).unwrap_or_default();
        line
    })
}

/// The ranks on a line: each in its quotes or brackets, or else all that follows a prompt.
pub fn on_line(line: &str) -> Vec<&str> {
    let quoted = line.split(['"', '\'']).skip(1).step_by(2);
    let quoted: Vec<_> = quoted.filter(|text| is_dense(text) && text.contains(is_queen)).collect();
    if !quoted.is_empty() {
        return quoted;
    }
    let opened = line.split(['[', '{']).skip(1);
    let bracketed = opened.filter_map(|text| Some(text.split_once([']', '}'])?.0));
    let bracketed: Vec<_> = bracketed.filter(|text| text.len() > WIDEST_CELL + 1).collect();
    if !bracketed.is_empty() {
        return bracketed;
    }
    let prompt = line.rfind([':', '?', '>', '=']).map(|at| line.split_at(at + 1));
    match prompt {
        Some((prompt, rank)) if prompt.contains(|it| lex::is_letter(it) && !is_queen(it)) => {
            vec![rank]
        }
        _ => vec![line],
    }
}

/// Whether each character is a cell, as in `..Q.`
fn is_dense(word: &str) -> bool {
    let mut marks = word.chars().filter(|&mark| !is_queen(mark));
    let first = marks.next();
    let second = marks.find(|&mark| Some(mark) != first);
    word.chars().nth(3).is_some() && marks.all(|mark| [first, second].contains(&Some(mark)))
}

/// The cells of a rank, or none if it is something else.
pub fn cells(rank: &str) -> Vec<Cell> {
    let rank = rank.trim();
    if rank.matches(BARS).nth(3).is_some() {
        let rank = rank.strip_prefix(BARS).unwrap_or(rank);
        return gather(rank.strip_suffix(BARS).unwrap_or(rank).split(BARS));
    }
    for (open, close) in [('[', ']'), ('\'', '\''), ('"', '"')] {
        if rank.starts_with(open) && rank.matches(close).nth(3).is_some() {
            return gather(rank.split([open, close]).skip(1).step_by(2));
        }
    }
    let is_gap =
        |mark: char| mark.is_whitespace() || "[]{}(),;:".contains(mark) || BARS.contains(&mark);
    let words = rank.split(is_gap).filter(|word| !word.is_empty());
    // The first word may be a label, such as 1000.
    let telling = words.clone().take(2).filter(|word| word.chars().nth(3).is_some()).last();
    let is_spaced =
        words.clone().nth(3).is_some() && words.clone().nth(1).is_some_and(|word| !is_dense(word));
    match telling.filter(|word| !is_spaced && is_dense(word)) {
        Some(dense) => {
            let len = dense.chars().count();
            let boards = words.filter(|word| word.chars().count() == len);
            gather(boards.flat_map(|word| word.split_inclusive(|_| true)))
        }
        None => gather(words),
    }
}

fn gather<'a>(written: impl Iterator<Item = &'a str>) -> Vec<Cell> {
    let (mut cells, mut kinds) = (Vec::new(), Vec::new());
    for text in written.map(str::trim) {
        let cell = match text.as_bytes() {
            [] => BLANK,
            _ if text.chars().nth(WIDEST_CELL).is_some() => return Vec::new(),
            _ if text.contains(is_queen) && text.matches(char::is_alphabetic).count() < 2 => QUEEN,
            [byte] | [byte @ b'0'..=b'9', b'.'] | [byte @ b'0'..=b'9', b'.', b'0'] => {
                Cell::from(*byte)
            }
            _ => lex::key(text) | 1 << 31,
        };
        if !kinds.contains(&cell) {
            kinds.push(cell);
        }
        if kinds.len() > KINDS {
            return Vec::new();
        }
        cells.push(cell);
    }
    // Only the smallest boards have ranks in which no cell comes twice.
    if kinds.len() == cells.len() && cells.len() > 2 { Vec::new() } else { cells }
}

/// Whether a line that is in no board looks like a rank of one.
pub fn is_stray(line: &str) -> bool {
    let cells = cells(line);
    cells.len() > 2 && cells.contains(&QUEEN)
}
