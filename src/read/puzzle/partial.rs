//! Reads many fixed queens at once, in any of these notations:
//!
//! ```text
//! b4 d5            (2,4) (4,5)             any pairs or squares that `check` reads
//! 0,4,0,5,0,0,0,0  8 0 4 0 5 0 0 0 0       an array, and SPOJ's with N in front
//! letting n = 8    letting init = [[1,3],[3,4]]    CSPLib's, which counts from 0
//! ```

use crate::board::Square;
use crate::memory;
use crate::read::lex::{self, CLOSERS, NOT_A_ROW, Token};
use crate::read::lists::{has_row_first, square_at};

pub struct Partial {
    /// The size, if the text gives it.
    pub n: Option<usize>,
    pub queens: Vec<Square>,
    /// How a text that could have meant something else was taken.
    pub choice: Option<Choice>,
}

#[derive(Clone, Copy)]
pub enum Choice {
    /// What pairs count from, and whether each has its row first.
    Pairs { base: u32, rows_first: bool },
    /// The first number is the size, and not a row.
    SizeFirst,
}

pub enum Flaw {
    Empty,
    /// Lines of numbers that are neither pairs nor one array.
    SeveralArrays,
    /// A cell among numbers.
    NotANumber(String),
    /// The array's length, and the size.
    Length(usize, usize),
    /// A number on this line belongs to no pair.
    Unpaired(u32),
    NoMemory,
}

/// Reads a text that [`crate::read::text::read_all`] has cleaned. `n` is the size, if it is known.
pub fn read(text: &str, n: Option<usize>) -> Result<Partial, Flaw> {
    memory::ensure(16 * text.len()).map_err(|_| Flaw::NoMemory)?;
    let Statements { stated, is_csplib, body } = Statements::of(text);
    if let Some(rows) = array(&body)? {
        let partial = from_array(rows, stated.or(n), body.contains(BRACKETS))?;
        return Ok(Partial { n: stated.or(partial.n), ..partial });
    }
    let found = pairs(&body)?;
    let is_empty_list = body.split_whitespace().collect::<String>() == "[]";
    if found.pairs.is_empty() && !is_empty_list {
        return Err(Flaw::Empty);
    }
    let base = u32::from(found.named || !is_csplib && !found.pairs.as_flattened().contains(&0));
    let rows_first = !found.named && has_rows_first(&body);
    let queens = found.pairs.iter().map(|pair| {
        let [first, second] = pair.map(|line| line.saturating_add(1 - base));
        if rows_first { Square::new(second, first) } else { Square::new(first, second) }
    });
    let choice = (!found.named).then_some(Choice::Pairs { base, rows_first });
    Ok(Partial { n: stated, queens: queens.collect(), choice })
}

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

fn has_digit(line: &&str) -> bool {
    line.contains(|letter: char| letter.is_ascii_digit())
}

/// A text, parted into what it says about the size and what about the queens.
#[derive(Default)]
struct Statements {
    stated: Option<usize>,
    is_csplib: bool,
    /// With a line for each of the text's, so that messages can name it.
    body: String,
}

impl Statements {
    fn of(text: &str) -> Self {
        let mut statements = Self::default();
        let mut heading = heading(text);
        for line in text.lines() {
            // CSPLib's language starts a comment with `$`.
            let line = line.split('$').next().unwrap_or(line).trim();
            if let Some(size) = heading.take_if(|&mut heading| heading == line) {
                statements.stated = size.parse().ok();
            } else if !["language ", "# ", "//"].iter().any(|remark| line.starts_with(remark)) {
                line.split("letting ").for_each(|statement| statements.add(statement));
            }
            statements.body.push('\n');
        }
        statements
    }

    fn add(&mut self, statement: &str) {
        let statement = statement.trim().trim_end_matches([',', ';']);
        if let Some(size) = value_of("n", statement).and_then(|size| size.parse().ok()) {
            self.stated = Some(size);
        } else {
            let init = value_of("init", statement);
            self.is_csplib |= init.is_some();
            self.body.push_str(init.unwrap_or(statement));
        }
    }
}

/// A number on a line of its own, above lines that hold more.
fn heading(text: &str) -> Option<&str> {
    let mut lines = text.lines().filter(has_digit).map(str::trim);
    let is_lone = |line: &str| line.parse::<usize>().is_ok();
    let (first, second) = (lines.next()?, lines.next()?);
    (is_lone(first) && !is_lone(second) && !text.trim_start().starts_with(BRACKETS))
        .then_some(first)
}

/// What follows `NAME =` or `NAME be`.
fn value_of<'a>(name: &str, statement: &'a str) -> Option<&'a str> {
    let (word, rest) = statement.split_at_checked(name.len())?;
    let value = ["=", ":", "be"].iter().find_map(|sign| rest.trim_start().strip_prefix(sign))?;
    word.eq_ignore_ascii_case(name).then(|| value.trim())
}

/// Whether a heading such as `row,column` says that pairs have the row first.
fn has_rows_first(text: &str) -> bool {
    let mut titles = text.lines().take_while(|line| !has_digit(line)).map(str::to_lowercase);
    titles.any(|title| title.find("row").is_some_and(|row| title[row..].contains("col")))
}

/// An entry of an array, also as NumPy saves it: `4.0`, `4e+00`. A blank stands for 0.
fn whole(word: &str) -> Option<u32> {
    match lex::tokens(word).take(2).collect::<Vec<_>>()[..] {
        [blank] if blank.is_mark(&['.', '_']) => Some(0),
        [number] if number.is_number() => Some(number.row).filter(|&row| row != NOT_A_ROW),
        _ => None,
    }
}

/// The numbers of one flat list, under any titles, unless they come in twos.
fn array(text: &str) -> Result<Option<Vec<u32>>, Flaw> {
    let between_digits = text.trim_matches(|letter: char| !letter.is_ascii_digit());
    if between_digits.contains(BRACKETS) {
        return Ok(None);
    }
    let lines = text.lines().filter(|line| has_digit(line) || whole(line).is_some());
    let lines = lines.collect::<Vec<_>>().join("\n");
    let label = lines.split_once(['=', ':']).filter(|(label, _)| !has_digit(label));
    let list = label.map_or(&*lines, |(_, list)| list).trim().trim_matches(BRACKETS);

    // A spoilt array must not pass for pairs, nor an empty cell shift those after it.
    let cells = || list.split([',', ';', '\n']).map(|cell| cell.trim_matches([' ', '\t', '"']));
    if let Some(stray) = cells().find(|cell| whole(cell).is_none())
        && 3 * cells().filter_map(whole).count() > 2 * cells().count()
    {
        return Err(Flaw::NotANumber(stray.into()));
    }

    let words = |text| str::split(text, [' ', '\t', '\n', ',', ';', '"']).filter(|w| !w.is_empty());
    let lengths = |gap| list.split(gap).map(|group| words(group).count()).filter(|&len| len > 0);
    if ['\n', ';', ' ', ','].into_iter().any(|gap| lengths(gap).all(|len| len == 2)) {
        return Ok(None);
    }
    let numbers: Option<Vec<_>> = words(list).map(whole).collect();
    // A long array may be wrapped within its brackets, or have a line for each entry.
    let is_table =
        !text.contains(BRACKETS) && lengths('\n').count() > 1 && lengths('\n').any(|len| len > 1);
    if numbers.is_some() && is_table { Err(Flaw::SeveralArrays) } else { Ok(numbers) }
}

fn from_array(numbers: Vec<u32>, n: Option<usize>, in_brackets: bool) -> Result<Partial, Flaw> {
    let len = numbers.len();
    let could_start_with_size = numbers[0] as usize == len - 1 && !numbers.contains(&(len as u32));
    let size = n.unwrap_or(len - usize::from(could_start_with_size && !in_brackets && len > 1));
    let rows = match &numbers[..] {
        rows if len == size => rows,
        [first, rows @ ..] if *first as usize == size && rows.len() == size => rows,
        _ => return Err(Flaw::Length(len, size)),
    };
    let queens = (1..).zip(rows).filter(|&(_, &row)| row != 0);
    Ok(Partial {
        n: Some(size),
        queens: queens.map(|(column, &row)| Square::new(column, row)).collect(),
        choice: (n.is_none() && size < len).then_some(Choice::SizeFirst),
    })
}

#[derive(Default)]
struct Pairs {
    /// As written, but for the column coming first where letters or words say which it is.
    pairs: Vec<[u32; 2]>,
    /// They are squares such as `b4`, and so count from 1.
    named: bool,
}

/// Every pair of a text. They need not make a placement, so every number must be in one.
fn pairs(text: &str) -> Result<Pairs, Flaw> {
    let mut found = Pairs::default();
    for line in lex::lines(text) {
        let tokens: Vec<_> = lex::tokens(line.text).collect();
        let mut numbers: Vec<_> = (0..tokens.len()).filter(|&at| tokens[at].is_number()).collect();
        let Some(&last) = numbers.last() else { continue };
        // `Queen 1: (2,4)` has a label, and `(2,4) (4,` half a pair.
        if let [_, first, second] = numbers[..]
            && !tokens[first..second].iter().any(|token| token.is_mark(&CLOSERS))
            && tokens[first - 1].text != tokens[second - 1].text
        {
            numbers.remove(0);
        }
        let is_file_name =
            matches!(tokens[last + 1..], [dot, word, ..] if dot.text == "." && word.is_glued);
        let is_stray = |token: &Token| token.is_number() && token.row == NOT_A_ROW;
        let squares: Option<Vec<_>> = numbers.iter().map(|&at| square_at(&tokens, at)).collect();
        let is_row_and_column = numbers.len() > 1 && tokens[0].text.eq_ignore_ascii_case("r");
        match (squares.filter(|_| !is_row_and_column), numbers.as_chunks()) {
            _ if is_file_name || tokens.iter().any(is_stray) => {
                return Err(Flaw::Unpaired(line.number));
            }
            (Some(squares), _) => {
                found.named = true;
                found.pairs.extend(squares);
            }
            (None, (pairs, [])) => {
                let has_row_first = has_row_first(&tokens);
                let pair = |&[a, b]: &[usize; 2]| if has_row_first { [b, a] } else { [a, b] };
                found.pairs.extend(pairs.iter().map(|at| pair(at).map(|at| tokens[at].row)));
            }
            _ => return Err(Flaw::Unpaired(line.number)),
        }
    }
    Ok(found)
}
