//! The first stage: what each line holds, judged by itself.

use super::numbers::{Numbers, digit_strings, digits, joined_pairs, plain_array};
use super::prose::{Claim, Counted, Heading, Prose};
use super::table::Table;
use super::token::{NOT_A_ROW, Token, square, tokens};
use super::{Unreadable, cells, drawing};

/// A list of lists of matrices is four deep.
pub const DEEPEST: usize = 32;

/// With each run a line, more than a gigabyte of any real listing would have.
const MOST_RUNS: usize = 40_000_000;

/// Marks a line that knowingly repeats a placement, as those of `symmetries` do.
const REPEATS: &str = "same as";

const OPENERS: [char; 3] = ['[', '{', '('];
const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];

pub enum Item {
    Run(Run),
    Note(Note),
}

/// Something beside the placements, which helps to group and judge them.
pub enum Note {
    Heading(Box<Heading>),
    /// A number alone on its line: a count, a size, a solution's number or a digit string.
    Lone {
        line: u32,
        digits: Vec<u32>,
    },
}

pub struct Run {
    pub line: u32,
    pub kind: Kind,
    pub gap: Gap,
    /// Words come before it on its line.
    pub is_labelled: bool,
    pub values: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bracketed,
    Bare,
    Digits,
    /// A column and a row, both from 1.
    Square,
    /// The characters of a row of a drawn board.
    Marks {
        lane: u32,
    },
    /// The width of each rank or a queen, as [`drawing::END_OF_RANK`] says.
    Fen,
    /// An empty list within a list.
    Empty,
}

/// How far a run stands from the one before it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Gap {
    #[default]
    SameList,
    NewLine,
    /// After a blank line, a line of prose, or the end of an enclosing list.
    Apart,
}

/// The items of a text, and how many lines gave none.
pub fn scan(text: &str) -> Result<(Vec<Item>, usize), Unreadable> {
    let mut scanner = Scanner::default();
    let (mut rest, mut unread) = (text, 0);
    while !rest.is_empty() {
        let (line, lines) = logical_line(rest);
        rest = rest.get(line.len() + 1..).unwrap_or("");
        scanner.line += 1;
        if line.trim().is_empty() {
            scanner.gap = Gap::Apart;
        } else if !cells::is_rule(line) && line.trim() != "..." {
            let before = scanner.items.len();
            scanner.read(line)?;
            if scanner.items.len() == before
                && line.contains(|letter: char| !"[]{}(),; \t".contains(letter))
            {
                (scanner.gap, scanner.depth) = (Gap::Apart, 0);
                unread += 1;
            }
        }
        scanner.line += lines - 1;
    }
    Ok((scanner.items, unread))
}

/// The first line, with the following ones if an array wraps onto them, and how many that makes.
fn logical_line(text: &str) -> (&str, u32) {
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |end| from + end);
    let end = line_end(0);
    let is_numeric = |letter: char| letter.is_ascii_digit() || " \t\n,;.-".contains(letter);
    let opened = text[..end].trim_end_matches(is_numeric).ends_with(OPENERS);
    let rest = if opened { text[end..].trim_start_matches(is_numeric) } else { "" };
    if !rest.starts_with([']', '}', ')']) {
        return (&text[..end], 1);
    }
    let close = text.len() - rest.len();
    // Another array may open on the closing line, and wrap in its turn.
    let reopens = text[close..line_end(close)].trim_end_matches(is_numeric).ends_with(OPENERS);
    let line = &text[..if reopens { close + 1 } else { line_end(close) }];
    (line, line.matches('\n').count() as u32 + u32::from(!reopens))
}

#[derive(Default)]
struct Scanner<'a> {
    items: Vec<Item>,
    line: u32,
    depth: usize,
    gap: Gap,
    /// What this line has said since its last run.
    prose: Prose<'a>,
    /// The table of counts that the last line was part of.
    table: Option<Table>,
}

impl<'a> Scanner<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), Unreadable> {
        if self.depth == 0 && self.gap == Gap::SameList {
            self.gap = Gap::NewLine;
        }
        if let (None, Some((values, is_bracketed))) = (&self.table, plain_array(line)) {
            self.push(if is_bracketed { Kind::Bracketed } else { Kind::Bare }, values);
        } else if !self.read_table(line) && !self.read_drawing(line) && !line.contains(REPEATS) {
            self.read_brackets(line)?;
        }
        self.end_prose(false);
        if self.items.len() > MOST_RUNS { Err(Unreadable::TooManyLines) } else { Ok(()) }
    }

    /// Takes the line if it is the head or a row of a table of counts.
    fn read_table(&mut self, line: &str) -> bool {
        match self.table.as_ref().and_then(|table| table.row(line, self.line)) {
            Some(heading) => self.push_heading(heading),
            None => self.table = Table::under(line),
        }
        self.table.is_some()
    }

    /// Takes the line if it is FEN, or rows of a board, perhaps after a prompt.
    fn read_drawing(&mut self, line: &'a str) -> bool {
        let (prompt, drawing) = line.split_at(line.rfind([':', '>']).map_or(0, |at| at + 1));
        let runs = drawing::runs(drawing);
        let found = !runs.is_empty();
        if found {
            self.prose.add(prompt);
        }
        runs.into_iter().for_each(|(kind, values)| self.push(kind, values));
        found
    }

    fn read_brackets(&mut self, line: &'a str) -> Result<(), Unreadable> {
        let (mut rest, mut just_opened) = (line, false);
        while let Some(at) = rest.find(BRACKETS) {
            let (text, opens) = (&rest[..at], rest[at..].starts_with(OPENERS));
            rest = &rest[at + 1..];
            if opens {
                self.read_bare(text, false);
                self.depth += 1;
            } else if just_opened {
                self.read_bracketed(text, line, rest);
            } else {
                self.read_bare(text, self.depth > 0);
                self.gap = if self.depth > 0 { Gap::Apart } else { self.gap };
            }
            if self.depth > DEEPEST {
                return Err(Unreadable::TooDeep { line: self.line });
            }
            self.depth = self.depth.saturating_sub(usize::from(!opens));
            just_opened = opens;
        }
        self.read_bare(rest, true);
        Ok(())
    }

    /// Reads what stands between a bracket and its partner.
    fn read_bracketed(&mut self, text: &'a str, line: &str, after: &str) {
        let is_limits = self.prose.is_asking() && after.contains(':');
        if is_limits || self.read_squares(text) || self.read_digit_strings(text) {
            return;
        }
        if let Some(pairs) = joined_pairs(text) {
            return pairs.into_iter().for_each(|pair| self.push(Kind::Bracketed, pair));
        }
        let is_word =
            |text: &str| text.contains(|letter: char| letter.is_alphabetic() || letter == '?');
        let Some(mut numbers) = Numbers::find(text) else {
            if line.trim() == "[]" {
                let claims = vec![Claim { line: self.line, count: 0, of: Counted::All }];
                self.push_heading(Heading { line: self.line, claims, ..Heading::default() });
            } else if text.is_empty() && self.depth > 1 && line.contains("[]") {
                return self.push(Kind::Empty, Vec::new());
            }
            self.prose.add(text);
            return self.read_square_in_words();
        };
        let stray_ends = [numbers.before, numbers.after].map(is_word);
        let is_array = match numbers.values[..] {
            // Only the one-queen board has so short an array. Otherwise it is `[1]` as a label.
            [only] => {
                let is_label = text.starts_with(',')
                    || after.trim_start_matches(|sign| " \t:.".contains(sign)).starts_with(
                        |next: char| next.is_alphanumeric() || OPENERS.contains(&next),
                    );
                !is_label && stray_ends == [false; 2] && (only <= 1 || !self.prose.has_words())
            }
            [_, _] => stray_ends == [false; 2],
            _ => stray_ends == [false; 2] || numbers.could_be_rows(1),
        };
        if !is_array {
            return self.prose.add(text);
        }
        if stray_ends != [false; 2] {
            numbers.values.insert(if stray_ends[0] { 0 } else { numbers.values.len() }, NOT_A_ROW);
            return self.push(Kind::Bracketed, numbers.values);
        }
        numbers.into_runs().into_iter().for_each(|values| self.push(Kind::Bracketed, values));
    }

    /// Reads text outside brackets, where only what follows the last label can be an answer.
    fn read_bare(&mut self, text: &'a str, ends_line: bool) {
        if text.trim_matches([' ', ',']).is_empty() {
            return;
        }
        for part in text.split_inclusive([':', '=', '>', '#']) {
            let part = self.skip_numbering(part);
            if !self.read_bare_part(part, ends_line && !part.ends_with([':', '=', '>', '#'])) {
                self.prose.add(part);
            }
        }
        self.read_square_in_words();
    }

    /// Drops the `3.` of `3. 2 4 1 3`.
    fn skip_numbering(&self, text: &'a str) -> &'a str {
        let rest = text.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
        let is_numbered = rest.len() < text.trim_start().len() && !self.prose.has_words();
        rest.strip_prefix(". ").or(rest.strip_prefix(" - ")).filter(|_| is_numbered).unwrap_or(text)
    }

    fn read_bare_part(&mut self, text: &'a str, is_last: bool) -> bool {
        let is_announced = !self.prose.has_words() || self.prose.is_label();
        let may_be_digits = is_last && (is_announced || self.prose.has_asked());
        if self.read_squares(text) || may_be_digits && self.read_digit_strings(text) {
            return true;
        }
        let Some(numbers) = Numbers::find(text) else { return false };
        let (before, after, len) = (numbers.before, numbers.after, numbers.values.len());
        let has_words = |text: &str| text.contains(char::is_alphabetic);
        let is_certain =
            is_announced && !has_words(before) && !has_words(after) && !after.contains('%');
        if len == 1 {
            let is_lone = is_certain && is_last;
            let digits = digits(text.trim().trim_end_matches(['.', ',', ';'])).filter(|_| is_lone);
            let line = self.line;
            return digits
                .map(|digits| self.items.push(Item::Note(Note::Lone { line, digits })))
                .is_some();
        }
        // Among other words, numbers are a placement only if they look very like one.
        let is_labelled = || {
            let mut label = Prose::default();
            label.add(before);
            label.is_label() || is_announced && !has_words(before)
        };
        if !(is_certain && (is_last || len > 2)
            || len >= 4 && (numbers.could_be_rows(0) || is_labelled()))
        {
            return false;
        }
        self.prose.add(before);
        numbers.into_runs().into_iter().for_each(|values| self.push(Kind::Bare, values));
        self.prose.add(after);
        true
    }

    fn read_digit_strings(&mut self, text: &str) -> bool {
        let runs = digit_strings(text);
        runs.map(|runs| runs.into_iter().for_each(|values| self.push(Kind::Digits, values)))
            .is_some()
    }

    /// Takes a text that is squares, such as `a1 b5`, perhaps after a word or two.
    fn read_squares(&mut self, text: &str) -> bool {
        let mut words = tokens(text)
            .filter_map(|(_, token)| match token {
                Token::Word(word) => Some(square(word)),
                Token::Number(_) => Some(None),
                Token::Sign(_) => None,
            })
            .peekable();
        let leading = (0..3).take_while(|_| words.next_if_eq(&None).is_some()).count();
        let Some(squares) = words.collect::<Option<Vec<_>>>() else { return false };
        let is_bare = leading == 0
            && (!self.prose.has_words() || self.prose.is_label())
            && !text.ends_with(':');
        // `q1,q2,q3,q4` heads the columns of a CSV file.
        let is_header = squares.len() > 1
            && squares.windows(2).all(|two| two[0][0] == two[1][0] && two[0][1] < two[1][1]);
        let found = !is_header && squares.len() >= if is_bare { 1 } else { 3 };
        if found {
            squares.into_iter().for_each(|square| self.push(Kind::Square, square.into()));
        }
        found
    }

    fn read_square_in_words(&mut self) {
        if let Some(square) = self.prose.square() {
            self.prose = Prose::default();
            self.push(Kind::Bracketed, square.into());
        }
    }

    fn push(&mut self, kind: Kind, values: Vec<u32>) {
        let is_labelled = self.prose.has_words();
        self.end_prose(true);
        let gap = std::mem::take(&mut self.gap);
        self.items.push(Item::Run(Run { line: self.line, kind, gap, is_labelled, values }));
    }

    fn end_prose(&mut self, run_follows: bool) {
        if let Some(mut heading) = std::mem::take(&mut self.prose).heading(self.line) {
            heading.continues |= run_follows && heading.claims.is_empty() && !heading.is_prompt;
            self.push_heading(heading);
        }
    }

    fn push_heading(&mut self, heading: Heading) {
        self.items.push(Item::Note(Note::Heading(Box::new(heading))));
        self.gap = Gap::Apart;
    }
}
