//! The notations that draw a board: 0/1 matrices, and boards with any marks, frame and labels.
//!
//! Each line is split into cells. Rows with nothing but frames and blank lines between them are a
//! *block*, which falls into *stacks* of one width. A stack may hold boards one below the other,
//! side by side or a line each, and the reading that gives the most solutions is taken.

use std::ops::Range;

use super::entry::{Body, Candidate, Flaw, Notation};
use super::lex::{self, CLOSERS, Line, OPENERS};
use super::lists::is_counting;

/// Text in DOS's code page has its frames replaced by U+FFFD.
fn is_bar(letter: char) -> bool {
    "|│┃║¦\u{fffd}".contains(letter)
}

fn is_gap(letter: char) -> bool {
    is_bar(letter) || letter.is_whitespace() || ",;\"'[](){}".contains(letter)
}

/// Whether a line has only strokes, as a piece of frame does.
pub fn is_rule(line: &str) -> bool {
    line.chars()
        .all(|letter| is_gap(letter) || "-=+_~".contains(letter) || matches!(letter, '─'..='╿'))
}

/// Some text between gaps: a cell, a label, a word, or a row such as `.Q..`.
pub struct Field<'a> {
    pub text: &'a str,
    /// It has a box of its own, and so is one cell, even if it is blank.
    pub is_boxed: bool,
    /// A closing bracket follows it.
    ends_list: bool,
}

/// Splits a board's row, without deciding what any mark means.
pub fn fields(line: &str) -> Vec<Field<'_>> {
    let is_tabbed = line.contains("\t \t");
    let is_wall = |letter| is_bar(letter) || is_tabbed && letter == '\t';
    if line.matches(is_wall).count() > 2 {
        let mut boxes: Vec<_> = line.split(is_wall).collect();
        // What stands outside the frame is a label, or nothing.
        boxes.pop_if(|last| last.trim().is_empty() && (last.is_empty() || !is_tabbed));
        let skipped = usize::from(boxes[0].trim().is_empty() && !is_tabbed);
        let is_cell = |text: &&str| !text.trim().contains([' ', '\t']);
        if boxes[1..boxes.len() - 1].iter().all(is_cell) {
            let boxes = boxes[skipped..].iter();
            return boxes
                .map(|text| Field { text: text.trim(), is_boxed: true, ends_list: false })
                .collect();
        }
    }
    let mut fields: Vec<Field> = Vec::new();
    let mut at = 0;
    while let Some(letter) = line[at..].chars().next() {
        let rest = &line[at..];
        let is_blank_box =
            ["' '", "\" \"", "[ ]", "( )"].iter().any(|blank| rest.starts_with(blank))
                && !line[..at].ends_with(|before: char| !is_gap(before));
        let len = match rest.find(|letter| is_gap(letter) || letter == ':') {
            _ if is_blank_box => 2,
            Some(0) => letter.len_utf8(),
            end => end.unwrap_or(rest.len()),
        };
        if is_blank_box {
            fields.push(Field { text: &rest[1..1], is_boxed: true, ends_list: false });
            at += usize::from(!rest.starts_with(OPENERS));
        } else if !is_gap(letter) {
            fields.push(Field { text: &rest[..len], is_boxed: false, ends_list: false });
        } else if let (Some(last), true) = (fields.last_mut(), CLOSERS.contains(&letter)) {
            last.ends_list = true;
        }
        at += len;
    }
    fields
}

/// What a cell shows. Cells that look alike are equal, and labels that count differ by one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell(u32);

impl Cell {
    const QUEEN: Self = Self(u32::MAX);
    const LETTERS: u32 = 1 << 24;

    fn of(text: &str) -> Self {
        let mut letters = text.chars();
        match (text, text.trim_end_matches('.').parse::<f32>()) {
            ("true" | "True" | "TRUE", _) => Self::QUEEN,
            _ if text.contains(['Q', 'q', '♛', '♕', '👑', '👸']) => Self::QUEEN,
            (_, Ok(number @ 0.0..1e6)) => Self(number as u32),
            _ => match (letters.next(), letters.next()) {
                (Some(letter), None) => Self::letter(letter),
                _ => Self(lex::key(text) >> 2 | 1 << 31),
            },
        }
    }

    const fn letter(letter: char) -> Self {
        Self(Self::LETTERS + letter as u32)
    }

    fn is_number(self) -> bool {
        self.0 < Self::LETTERS
    }
}

/// A whole row in one field has few kinds of marks, and a word has more.
fn is_compact(field: &Field) -> bool {
    let mut kinds = Vec::new();
    for letter in field.text.chars() {
        if kinds.len() < 5 && !kinds.contains(&letter) {
            kinds.push(letter);
        }
    }
    let most = if field.text.chars().all(char::is_alphanumeric) { 2 } else { 4 };
    let has_letters = kinds.iter().filter(|letter| letter.is_alphanumeric()).count() > 2;
    let is_number = field.text.starts_with(|letter: char| letter.is_ascii_digit())
        && field.text.contains(|letter| matches!(letter, '.' | '2'..='9'));
    !field.is_boxed
        && field.text.chars().count() > 3
        && kinds.len() <= most
        && !has_letters
        && !is_number
}

fn is_cell(field: &Field) -> bool {
    let letters = field.text.chars().filter(|letter| letter.is_alphabetic()).count();
    let is_mark = letters < 2 && field.text.chars().count() < 6 && field.text != ":";
    let is_word =
        ["true", "false", "none", "null"].iter().any(|word| word.eq_ignore_ascii_case(field.text));
    is_mark && !field.text.contains(['?', '/'])
        || is_word
        || field.is_boxed && field.text.len() < 10 && letters < 3
        || field.text.parse::<f32>().is_ok_and(|number| number.fract() == 0.0)
        || is_compact(field)
}

struct Row {
    line: u32,
    last_line: u32,
    span: Range<u32>,
    cells: Vec<Cell>,
    /// Where each list ends, if the line has several that might each be a row.
    ends: Box<[u32]>,
}

impl Row {
    fn of(text: &str, line: Line, size: Option<usize>) -> Option<Self> {
        // Most lines of a long listing are arrays, which this spares the splitting.
        let rows = line.text.bytes().filter(|byte| matches!(byte, b'2'..=b'9')).count();
        if rows > 6 && !line.text.contains(['Q', '.', '_', '-', '♛']) {
            return None;
        }
        let all = fields(line.text);
        let weight =
            |run: &&[Field]| run.iter().map(|field| field.text.len().max(1)).sum::<usize>();
        let mut run = all.split(|field| !is_cell(field)).max_by_key(weight)?;
        // In `Q = [0, 1, 0, 0]` the row starts with the bracket.
        if let Some(bracket) =
            line.text.find(OPENERS).filter(|_| run.iter().any(|field| field.ends_list))
        {
            run = &run[run.partition_point(|field| {
                (lex::span(line.text, field.text).start as usize) < bracket
            })..];
        }
        let is_packed = run.iter().any(is_compact);
        let mut cells = Vec::new();
        let mut ends = Vec::new();
        for field in run {
            if is_compact(field) {
                cells.extend(
                    field.text.chars().map(|letter| Cell::of(letter.encode_utf8(&mut [0; 4]))),
                );
            } else if !is_packed || field.text == "Q" {
                cells.push(Cell::of(field.text));
            }
            if (is_packed || field.ends_list) && ends.last().unwrap_or(&0) < &(cells.len() as u32) {
                ends.push(cells.len() as u32);
            }
        }
        if ends.len() < 2 || ends.len() == cells.len() {
            ends.clear();
        }
        // We draw a given queen as `@`. Several in a row are the marks of squares.
        let mut given = cells.iter_mut().filter(|cell| **cell == Cell::letter('@'));
        if let (Some(queen), None) = (given.next(), given.next()) {
            *queen = Cell::QUEEN;
        }
        let has_queen = cells.contains(&Cell::QUEEN);
        let has_repeat = (1..cells.len().min(8)).any(|at| cells[..at].contains(&cells[at]));
        let is_pair = cells.len() < 4 && cells.iter().skip(1).any(|cell| cell.is_number());
        let is_row = has_queen && !is_pair
            || has_repeat && cells.len() > 3
            || size == Some(cells.len()) && cells.len() > 1 && cells.iter().all(|cell| cell.0 < 2);
        let span = lex::span(text, run.first()?.text).start..lex::span(text, run.last()?.text).end;
        is_row.then_some(Self {
            line: line.number,
            last_line: line.number + line.text.matches('\n').count() as u32,
            span,
            cells,
            ends: ends.into(),
        })
    }

    fn is_binary(&self) -> bool {
        self.cells.iter().filter(|cell| cell.0 > 1).count() * 3 < self.cells.len()
    }

    fn is_uniform(&self) -> bool {
        self.cells.iter().skip(1).all(|&cell| cell == self.cells[self.cells.len() - 1])
    }
}

/// Whether a line only numbers or letters the columns, or frames them.
fn is_margin(line: &str) -> bool {
    let labels: Vec<_> = fields(line).iter().map(|field| Cell::of(field.text).0).collect();
    let len = labels
        .iter()
        .skip(1)
        .position(|&label| label == labels[0])
        .map_or(labels.len(), |at| at + 1);
    is_rule(line) || len > 3 && labels.chunks(len).all(|labels| is_counting(labels.iter().copied()))
}

/// Finds the boards of a text, in order. Stops when `is_done` says so.
pub fn find(
    text: &str,
    size: Option<usize>,
    mut is_done: impl FnMut(usize) -> bool,
) -> Vec<Candidate> {
    let mut found = Vec::new();
    let mut block: Vec<Row> = Vec::new();
    let mut lone_marks: Vec<Line> = Vec::new();
    for line in lex::lines(text).chain([Line { number: 0, text: &text[text.len()..] }]) {
        let mark = line.text.trim();
        if lone_marks.last().is_some_and(|last| last.text.trim() != mark)
            && let Some(board) = unframed(text, &std::mem::take(&mut lone_marks))
        {
            block.retain(|row| row.span.start < board.span.start);
            read_block(std::mem::take(&mut block), &mut found);
            found.push(board);
        }
        if mark.chars().count() == 1
            && !mark.starts_with(|letter: char| is_gap(letter) || letter.is_ascii_digit())
        {
            lone_marks.push(line);
        }
        // Rows of `-` and `_` are taken, since those mark empty squares too.
        let is_frame = is_rule(line.text)
            && !line.text.chars().all(|letter| is_gap(letter) || "-_=".contains(letter));
        let is_spaced = line.text.contains("+ ") && !line.text.contains("--");
        let row = Row::of(text, line, size).filter(|_| !is_frame || is_spaced);
        let is_end = match (&row, block.last()) {
            (Some(row), Some(last)) => {
                let is_labelled = text[last.span.end as usize..row.span.start as usize]
                    .contains(['?', ':'])
                    && row.cells.len() != last.cells.len();
                is_labelled || row.is_binary() != last.is_binary() && !is_rule(line.text)
            }
            _ => row.is_none() && !is_rule(line.text),
        };
        if is_end {
            read_block(std::mem::take(&mut block), &mut found);
        }
        block.extend(row);
        if is_done(found.len() + block.len()) {
            return found;
        }
    }
    read_block(block, &mut found);
    found.iter_mut().for_each(|board| take_margins(text, &mut board.span));
    found
}

/// A board whose empty squares are spaces, so that only its indent gives a queen's column.
fn unframed(text: &str, rows: &[Line]) -> Option<Candidate> {
    let indent = |row: &Line| (row.text.len() - row.text.trim_start().len()) as u32;
    let mut indents: Vec<_> = rows.iter().map(indent).collect();
    indents.sort_unstable();
    indents.dedup();
    let left = indents[0];
    let pitch = indents.windows(2).map(|two| two[1] - two[0]).min()?;
    let size = rows.len() as u32;
    let is_board = size > 3
        && indents
            .iter()
            .all(|indent| (indent - left) % pitch == 0 && (indent - left) / pitch < size);
    let queens = rows
        .iter()
        .zip((1..=size).rev())
        .map(|(line, row)| [(indent(line) - left) / pitch + 1, row]);
    let span = lex::span(text, rows[0].text).start..lex::span(text, rows[rows.len() - 1].text).end;
    is_board.then(|| {
        Candidate::new(
            rows[0].number,
            span,
            Notation::Boards,
            0,
            Body::Board { size, queens: queens.collect() },
        )
    })
}

/// Widens a board's span to its frame and the labels of its columns.
fn take_margins(text: &str, span: &mut Range<u32>) {
    let above = text[..span.start as usize].rsplit('\n');
    let is_label = |line: &&str| {
        line.len() < 200
            && !line.contains(|letter: char| letter.is_alphabetic() || ":?".contains(letter))
    };
    if above.clone().next().as_ref().is_some_and(is_label) {
        let margins =
            above.enumerate().take(4).take_while(|(at, line)| *at == 0 || is_margin(line));
        span.start = margins.last().map_or(span.start, |(_, line)| lex::span(text, line).start);
    }
    let below = text[span.end as usize..].split('\n');
    if below.clone().next().is_some_and(is_rule) {
        let margins =
            below.take(4).take_while(|line| is_margin(line)).filter(|line| !line.is_empty());
        span.end = margins.last().map_or(span.end, |line| lex::span(text, line).end);
    }
}

/// The value that most items have.
fn commonest<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.chunk_by(|a, b| a == b).max_by_key(|equal| equal.len()).map(|equal| equal[0])
}

fn read_block(mut rows: Vec<Row>, found: &mut Vec<Candidate>) {
    drop_decoration(&mut rows);
    let gap = |two: &[Row]| two[1].line - two[0].last_line;
    let usual_gap = commonest(rows.windows(2).map(gap)).unwrap_or(1);
    let width = |at: usize| rows.get(at).map(|row| row.cells.len());
    // One row of another width is ragged, and two begin a new size.
    let starts_stack = |&at: &usize| {
        let is_new_size = width(at) != width(at - 1)
            && width(at) == width(at + 1)
            && at > 1
            && width(at - 2) == width(at - 1);
        gap(&rows[at - 1..]) > usual_gap
            || is_new_size
            || !rows[at].ends.is_empty() && width(at) != width(at - 1)
    };
    let starts: Vec<_> = (1..rows.len()).filter(starts_stack).chain([rows.len()]).collect();
    let mut start = 0;
    for end in starts.into_iter().filter(|&end| end > 0) {
        read_stack(&mut rows[start..end], found);
        start = end;
    }
}

/// Drops the rows that are drawn with other marks than the queens' own rows: rules, and the lower
/// halves of tall squares.
fn drop_decoration(rows: &mut Vec<Row>) {
    let has_queens = rows.iter().any(|row| row.cells.contains(&Cell::QUEEN));
    let is_sure =
        |row: &Row| if has_queens { row.cells.contains(&Cell::QUEEN) } else { !row.is_uniform() };
    let mut marks: Vec<_> =
        rows.iter().filter(|row| is_sure(row)).take(64).flat_map(|row| row.cells.clone()).collect();
    marks.sort_unstable();
    marks.dedup();
    let Some(mut width) = rows.iter().find(|row| is_sure(row)).map(|row| row.cells.len()) else {
        return;
    };
    rows.retain(|row| {
        let inner = || row.cells.iter().skip(1).take(row.cells.len().saturating_sub(2));
        width = if is_sure(row) { row.cells.len() } else { width };
        is_sure(row)
            || row.cells.len() == width && inner().all(|cell| marks.binary_search(cell).is_ok())
    });
}

/// Drops the columns that number the rows, and what a prompt left before the first row.
fn drop_labels(rows: &mut [Row]) {
    let Some(width) = commonest(rows.iter().map(|row| row.cells.len())) else { return };
    if let [first, second, ..] = rows
        && first.ends.is_empty()
    {
        let extra = first.cells.len().saturating_sub(width);
        if !first.cells[..extra].iter().any(|cell| second.cells.contains(cell)) {
            first.cells.drain(..extra);
        }
    }
    let counts = |&column: &usize| {
        let step = |two: &[Row]| {
            Some(i64::from(two[1].cells.get(column)?.0) - i64::from(two[0].cells.get(column)?.0))
        };
        let steps = |by| rows.windows(2).filter(|two| step(two) == Some(by)).count();
        let is_lone_queen =
            matches!(&*rows, [only] if column == 0 && only.cells == [Cell(1), Cell::QUEEN]);
        is_lone_queen || rows.len() > 2 && 3 * steps(1).max(steps(-1)) > 2 * (rows.len() - 1)
    };
    let labels: Vec<_> = (0..width).rev().filter(counts).collect();
    for row in rows.iter_mut().filter(|row| row.ends.is_empty()) {
        for &column in labels.iter().filter(|&&column| column < width) {
            row.cells.drain(column.min(row.cells.len())..(column + 1).min(row.cells.len()));
        }
    }
}

/// The rows of one board, each with the line that it is on.
type Drawn<'a> = Vec<(&'a Row, &'a [Cell])>;

fn read_stack(rows: &mut [Row], found: &mut Vec<Candidate>) {
    drop_labels(rows);
    let rows = &*rows;
    let cells = || rows.iter().flat_map(|row| &row.cells).copied();
    let sample = || cells().take(1 << 16);
    let Some(empty) = commonest(sample().filter(|&cell| cell != Cell::QUEEN)).or(sample().next())
    else {
        return;
    };
    let is_binary = cells().all(|cell| cell.0 < 2);
    let has_queens = cells().any(|cell| cell == Cell::QUEEN);
    // Queens take at most a quarter of a board, and the marks of light and dark squares more.
    let shade = commonest(sample().filter(|&cell| cell != empty)).filter(|&shade| {
        10 * sample().filter(|&cell| cell == shade).count() > 3 * sample().count()
    });
    let is_queen = |cell: Cell| match () {
        _ if has_queens => cell == Cell::QUEEN,
        _ if is_binary => cell == Cell(1),
        _ => cell != empty && Some(cell) != shade,
    };
    let queens = cells().filter(|&cell| is_queen(cell)).count();
    let width = commonest(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
    if width == 0 {
        return;
    }

    let notation = if is_binary { Notation::Matrices } else { Notation::Boards };
    let read = |boards: Vec<Drawn>| -> Vec<_> {
        boards.iter().map(|board| candidate(board, notation, is_queen)).collect()
    };
    let solutions = |boards: &[Candidate]| boards.iter().filter(|board| board.is_solution).count();
    let all: Drawn = rows.iter().map(|row| (row, &row.cells[..])).collect();
    let per_row = (queens + rows.len() / 2) / rows.len();
    let side = width.isqrt();
    let has_lists = rows[0].ends.len() > 3 && rows[0].ends.len() as u32 >= rows[0].ends[0];
    let is_flat = side > 3 && side * side == width && per_row > 1 && rows.len() != width;
    let mut best = match has_lists || is_flat {
        true => read(rows.iter().flat_map(|row| across(row, side)).collect()),
        false => read(downwards(&all, width)),
    };
    if solutions(&best) < best.len() {
        // A row with no queen may be a rule or padding, if empty squares are strokes or blank.
        let may_be_rule = is_rule_mark(empty) || empty == Cell::of("");
        let filled = all
            .iter()
            .copied()
            .filter(|(_, cells)| !may_be_rule || cells.iter().any(|&cell| is_queen(cell)));
        let n = width / per_row.max(1);
        let beside =
            if per_row > 1 && n > 3 { side_by_side(&all, per_row, width) } else { Vec::new() };
        for other in [read(downwards(&filled.collect::<Drawn>(), width)), read(beside)] {
            let is_square =
                !other.is_empty() && rows.len() == n && n < width && !has_lists && !is_flat;
            if solutions(&other) > solutions(&best) || is_square && other.len() == per_row {
                best = other;
            }
        }
    }

    let is_full = |board: &Candidate| matches!(&board.body, Body::Board { size, queens } if queens.len() == *size as usize);
    let is_square = rows.len() == width || has_lists;
    let proofs = best.iter().filter(|board| board.is_proof()).count();
    let marks = sample().filter(|&cell| cell == empty || Some(cell) == shade || is_queen(cell));
    let is_plain = 4 * marks.count() > 3 * sample().count();
    let is_credible = match () {
        _ if proofs > 0 && (2 * proofs >= best.len() || is_binary || !empty.is_number()) => true,
        _ if has_queens && width < 4 => rows.len() == width || width == 1,
        _ if has_queens => is_plain && (2 * rows.len() > width || has_lists || is_flat),
        // Arrays that are all 0 or all 1 are a common mistake, and no matrix.
        _ if queens == 0 => {
            is_square
                || !empty.is_number() && rows.len().is_multiple_of(width) && !is_rule_mark(empty)
        }
        _ if is_binary => {
            2 * queens <= cells().count() && (2 * rows.len() > width || has_lists || is_flat)
        }
        _ => best.iter().all(is_full) && width > 3,
    };
    if is_credible {
        found.append(&mut best);
    }
}

fn is_rule_mark(cell: Cell) -> bool {
    "-=_*#".chars().any(|mark| cell == Cell::letter(mark))
}

/// Boards of n rows. Rows that are left over belong to the last, which they spoil.
fn downwards<'a>(rows: &[(&'a Row, &'a [Cell])], n: usize) -> Vec<Drawn<'a>> {
    let whole = if n > 1 { (rows.len() / n).max(1) } else { 1 };
    let (first, last) = rows.split_at((whole - 1) * n);
    first.chunks(n).chain([last]).filter(|rows| !rows.is_empty()).map(<[_]>::to_vec).collect()
}

/// The boards of one line: from its lists, or else from one flat list of `side` rows.
fn across(row: &Row, side: usize) -> Vec<Drawn<'_>> {
    if row.ends.is_empty() {
        return vec![row.cells.chunks(side).map(|cells| (row, cells)).collect()];
    }
    let starts = [0].into_iter().chain(row.ends.iter().copied());
    let lists: Drawn = starts
        .zip(&row.ends)
        .map(|(start, &end)| (row, &row.cells[start as usize..end as usize]))
        .collect();
    let mut boards = Vec::new();
    let mut rest = &lists[..];
    while let [(_, first), ..] = rest {
        let (board, later) = rest.split_at(first.len().min(rest.len()));
        boards.push(board.to_vec());
        rest = later;
    }
    boards
}

fn side_by_side<'a>(rows: &[(&'a Row, &'a [Cell])], boards: usize, width: usize) -> Vec<Drawn<'a>> {
    let n = width / boards;
    // A blank box may part one board from the next.
    let stride = (width - n) / (boards - 1);
    let board = |tier: &[(&'a Row, &'a [Cell])], at: usize| {
        tier.iter()
            .map(|&(row, cells)| (row, cells.get(at * stride..at * stride + n).unwrap_or(cells)))
            .collect()
    };
    rows.chunks(n).flat_map(|tier| (0..boards).map(move |at| board(tier, at))).collect()
}

fn candidate(board: &Drawn, notation: Notation, is_queen: impl Fn(Cell) -> bool) -> Candidate {
    let rows = board.len() as u32;
    let size = commonest(board.iter().map(|(_, cells)| cells.len())).unwrap_or(0) as u32;
    let body =
        if let Some((row, cells)) = board.iter().find(|(_, cells)| cells.len() != size as usize) {
            Body::Flawed {
                size,
                flaw: Flaw::Ragged { line: row.line, cells: cells.len() as u32, n: size },
            }
        } else if rows != size {
            Body::Flawed { size, flaw: Flaw::Height { rows, n: size } }
        } else {
            let mut queens = Vec::new();
            for ((_, cells), row) in board.iter().zip((1..=size).rev()) {
                let columns = (1..).zip(*cells).filter(|&(_, &cell)| is_queen(cell));
                queens.extend(columns.map(|(column, _)| [column, row]));
            }
            Body::Board { size, queens: queens.into() }
        };
    let (top, bottom) = (board[0].0, board[board.len() - 1].0);
    Candidate::new(top.line, top.span.start..bottom.span.end, notation, 0, body)
}
