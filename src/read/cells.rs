//! Splits a line of a drawn board into cells, without deciding what any mark means.

/// One row of one board.
pub struct Row {
    pub marks: Vec<char>,
    /// Which of the boards that stand side by side it belongs to.
    pub lane: u32,
}

fn is_bar(letter: char) -> bool {
    matches!(letter, '|' | '\u{2500}'..='\u{257f}')
}

fn is_gap(letter: char) -> bool {
    is_bar(letter) || " \t,;:\"'[](){}".contains(letter)
}

/// Whether a line is only a ruler or a piece of frame.
pub fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let is_stroke = |letter| is_bar(letter) || "-=+_~ ".contains(letter);
    let is_spaced_row =
        line.contains(' ') && line.split(' ').all(|cell| matches!(cell, "-" | "_" | ""));
    line.chars().all(is_stroke) && !is_spaced_row
}

/// The rows on a line: usually one, but a list of strings or boards side by side give more.
pub fn rows(line: &str) -> Vec<Row> {
    if let Some(marks) = boxed(line) {
        return vec![Row { marks, lane: 0 }];
    }
    let words = || line.split(is_gap).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    // Beside one other kind of mark, 0 and 1 are marks too. Beside two, they are labels.
    let mut marks = words().filter(|word| !is_number(word)).flat_map(str::chars);
    let first = marks.next();
    let digits_are_marks = marks.all(|mark| Some(mark) == first) && words().nth(2).is_some();
    let mut rows = Vec::new();
    let (mut row, mut lane) = (Vec::new(), 0);
    for list in line.split([']', '}']) {
        for word in list.split(is_gap).filter(|word| !word.is_empty()) {
            let is_label = is_number(word) && !(digits_are_marks && matches!(word, "0" | "1"));
            let is_whole_row = !is_label && word.chars().nth(2).is_some();
            if (is_label || is_whole_row) && !row.is_empty() {
                rows.push(Row { marks: std::mem::take(&mut row), lane });
                lane += u32::from(is_label);
            }
            if is_whole_row {
                rows.push(Row { marks: word.chars().collect(), lane });
            } else if !is_label {
                row.extend(word.chars());
            }
        }
        if row.len() > 1 {
            rows.push(Row { marks: std::mem::take(&mut row), lane });
        }
    }
    rows.extend((!row.is_empty()).then_some(Row { marks: row, lane }));
    rows
}

/// A row whose cells each have a box, and so may be blank: `|   | Q |` or `[ ][Q]`.
fn boxed(line: &str) -> Option<Vec<char>> {
    let line = line.trim_matches(|letter: char| letter.is_ascii_digit() || letter.is_whitespace());
    let cells: Vec<_> = match line.strip_prefix(is_bar) {
        Some(inside) => inside.strip_suffix(is_bar)?.split(is_bar).collect(),
        None => {
            let boxes = line.strip_suffix(']')?.split(']');
            boxes.map(|cell| cell.trim_start().strip_prefix('[')).collect::<Option<_>>()?
        }
    };
    let mark = |cell: &str| {
        let mut marks = cell.trim_matches([' ', '_']).chars();
        let mark = marks.next().unwrap_or('.');
        // Dark squares are often shaded with a mark that repeats.
        marks.all(|next| next == mark && mark != '.').then_some(mark)
    };
    cells.into_iter().map(mark).collect()
}
