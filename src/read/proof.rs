//! Tells a program's entries from whatever else looks like a placement.
//!
//! A solution proves its notation and its label, and whatever is written so is then an entry,
//! however spoilt. Beside that, other candidates are debugging. If nothing is proven, the form that
//! most often gives n queens on a board of n stands in for the proof.

use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::{Body, Candidate, Flaw, Notation};
use super::lex::{self, CLOSERS, NOT_A_ROW, OPENERS, Token};
use super::lists::{Column, Piece};
use super::template::{TemplateId, Templates};
use super::words::Meaning;
use super::{Section, Unreadable, boards};
use crate::solve::Control;

/// A line with more tokens is read in pieces, each ending with a whole list.
const PIECE: usize = 4096;

/// How many candidates it takes to learn a habit.
const SAMPLE: usize = 1000;

pub fn find_candidates(
    section: &mut Section,
    size: Option<usize>,
    templates: &mut Templates,
    control: &Control,
) -> Result<(), Unreadable> {
    let text = section.text;
    section.admit(text.bytes().filter(|&byte| byte == b'\n').count() / 4)?;
    let boards =
        boards::find(text, size, |items| section.admit(items).is_err() || control.check().is_err());
    let mut found = Vec::new();
    let mut column = Column::default();
    let mut tokens: Vec<Token> = Vec::new();
    let mut drawn = boards.iter().map(|board| &board.span).peekable();
    for (index, line) in lex::lines(text).enumerate() {
        control.check()?;
        let span = lex::span(text, line.text);
        while drawn.next_if(|board| board.end <= span.start).is_some() {}
        if drawn.peek().is_some_and(|board| board.start < span.end) {
            column.finish(&mut found);
            continue;
        }
        let before = found.len();
        tokens.clear();
        for token in lex::tokens(line.text) {
            tokens.push(token);
            if tokens.len() > PIECE {
                section.admit((tokens.len() / 6).max(found.len()))?;
                if ends_list(&tokens) {
                    Piece { text, line: line.number, tokens: &tokens, size }.find(&mut found);
                    tokens.clear();
                }
            }
        }
        Piece { text, line: line.number, tokens: &tokens, size }.find(&mut found);
        if is_cut_short(line.text) && found.len() > before {
            found.extract_if(before.., |list| !list.is_solution).for_each(drop);
            section.unread.push(line.number);
        }
        let is_list = |list: &Candidate| list.body.size() > 3 && !list.notation.may_be_chance();
        if found[before..].iter().any(is_list) {
            column.finish(&mut found);
        } else {
            let mut rest = &tokens[..];
            templates.take_prompts(&mut rest);
            column.add(text, line, rest, &mut found);
        }
        section.admit((found.len() + boards.len()).max(index / 2))?;
    }
    column.finish(&mut found);
    found.extend(boards);
    found.sort_by_key(|candidate| (candidate.span.start, !candidate.span.end));

    // What lies within a solution is a part of it.
    let mut solution = (0, Notation::Arrays);
    found.retain(|candidate| {
        let is_part = candidate.span.start < solution.0 && candidate.notation != solution.1;
        if candidate.is_proof() && !is_part {
            solution = (candidate.span.end, candidate.notation);
        }
        !is_part
    });
    label(text, &mut found, templates);
    section.candidates = found;
    Ok(())
}

fn ends_list(tokens: &[Token]) -> bool {
    let [.., before, last] = tokens else { return false };
    let is_long = || !tokens.iter().rev().take(9).any(|token| token.is_mark(&OPENERS));
    last.is_mark(&CLOSERS)
        && (before.is_mark(&CLOSERS) || is_long())
        && !tokens[tokens.len() - 4].is_word()
}

/// Whether a printer left out some of a list, as in `[2, 4|...]`.
fn is_cut_short(line: &str) -> bool {
    let dots = line.contains(['.', '…']).then(|| line.find("...").or(line.find('…'))).flatten();
    dots.is_some_and(|at| line[..at].contains(OPENERS) && line[at..].contains(CLOSERS))
}

fn label(text: &str, candidates: &mut [Candidate], templates: &mut Templates) {
    let mut words_of = |line: &str| {
        let tokens: Vec<_> = lex::tokens(line)
            .take(if line.contains(char::is_alphabetic) { 100 } else { 0 })
            .collect();
        let mut rest = &tokens[..];
        // What stands above a prompt labels nothing after it.
        let has_prompt = templates.take_prompts(&mut rest).is_some();
        let label = rest.iter().any(Token::is_word).then(|| templates.read(rest).0);
        label.or(has_prompt.then(TemplateId::default))
    };
    let mut end = None;
    let mut line = 0;
    let mut last = (TemplateId::default(), false);
    for candidate in candidates {
        let start = candidate.span.start as usize;
        let gap = text.get(end.unwrap_or(0)..start).unwrap_or_default();
        if std::mem::replace(&mut line, candidate.line) != candidate.line {
            // The end of the last candidate's line is a remark on that.
            let gap =
                if end.is_some() { gap.split_once('\n').map_or("", |(_, rest)| rest) } else { gap };
            let mut lines = gap.rsplit('\n');
            let before = lines
                .next()
                .and_then(&mut words_of)
                .map(|label| (label, label == TemplateId::default()));
            let mut above = || lines.find(|line| !boards::is_rule(line)).and_then(&mut words_of);
            last = before.unwrap_or_else(|| (above().unwrap_or_default(), true));
        }
        (candidate.label, candidate.is_label_above) = last;
        end = end.max(Some(candidate.span.end as usize));
    }
}

type Form = (Notation, u32);

/// How a program writes its answers.
#[derive(Default)]
struct Proof {
    forms: FxHashSet<Form>,
    /// The words of the labels, 0 for none.
    labels: FxHashSet<u32>,
    /// Some solution has no step's label, so those that have one are only steps too.
    has_results: bool,
}

/// Leaves each section only its entries, and notes the candidates that remain in doubt.
pub fn keep_entries(
    sections: &mut [Section],
    size: Option<usize>,
    templates: &mut Templates,
) -> Result<(), Unreadable> {
    drop_line_numbers(sections, size)?;
    drop_steps(sections, templates);
    let proof = Proof::of(sections, templates);
    for section in &mut *sections {
        let candidates = &section.candidates;
        let fates: Vec<_> =
            (0..candidates.len()).map(|at| proof.fate(candidates, at, templates)).collect();
        let mut fates = fates.into_iter();
        let mut taken = (0, Notation::Arrays);
        section.candidates.retain(|candidate| {
            let is_overlapped = candidate.span.start < taken.0 && candidate.notation != taken.1;
            let fate = fates.next().filter(|_| !is_overlapped);
            match fate {
                Some(Fate::Entry) => taken = (candidate.span.end, candidate.notation),
                Some(Fate::Doubt) => section.unread.push(candidate.line),
                Some(Fate::PassedOver) if candidate.body.is_whole() => {
                    section.set_aside.push(candidate.line)
                }
                _ => {}
            }
            matches!(fate, Some(Fate::Entry))
        });
        section.unread.sort_unstable();
        section.unread.dedup();
    }
    find_lone_queens(sections, templates);
    Ok(())
}

fn all<'a>(sections: &'a [Section]) -> impl Iterator<Item = &'a Candidate> + Clone {
    sections.iter().flat_map(|section| &section.candidates)
}

/// Reads `1 2 4 1 3` as a numbered array, if most such lines are solutions only so.
fn drop_line_numbers(sections: &mut [Section], size: Option<usize>) -> Result<(), Unreadable> {
    let is_bare = |list: &Candidate| list.notation == Notation::Arrays && !list.is_enclosed;
    let rest = |list: &Candidate| Body::Rows(list.body.rows().skip(1).collect());
    let mut votes = FxHashMap::<u32, (usize, usize)>::default();
    for section in &*sections {
        for list in section.candidates.iter().filter(|list| is_bare(list)).take(SAMPLE) {
            let len = list.body.size();
            let is_numbered = len > 4 && !list.is_solution && section.asked.or(size) != Some(len);
            let (numbered, lists) = votes.entry(list.style).or_default();
            *numbered += usize::from(is_numbered && rest(list).is_solution());
            *lists += 1;
        }
    }
    for section in sections {
        for list in section.candidates.iter_mut().filter(|list| is_bare(list)) {
            match votes.get(&list.style) {
                Some((1, 1)) if section.asked.or(size).is_none() => {
                    return Err(Unreadable::Ambiguous { line: list.line, len: list.body.size() });
                }
                Some((numbered, lists)) if 2 * numbered > *lists => {
                    // What numbers the columns has one number less than the lines below it.
                    let is_header = list.body.size() < 5 && section.asked.is_none();
                    list.body = if is_header { Body::Rows(Vec::new()) } else { rest(list) };
                    list.is_solution = list.body.is_solution();
                    list.notation = Notation::NumberedArrays;
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// Drops the steps of a search that are written as its solutions are.
fn drop_steps(sections: &mut [Section], templates: &Templates) {
    let class = |candidate: &Candidate| {
        let words = if candidate.is_label_above { 0 } else { templates[candidate.label].words };
        (candidate.form(), words)
    };
    let mut steps = FxHashSet::default();
    for section in &*sections {
        let mut classes = FxHashMap::<_, Vec<_>>::default();
        for candidate in section.candidates.iter().take(100 * SAMPLE) {
            classes.entry(class(candidate)).or_default().push(candidate);
        }
        let is_search = |members: &[&Candidate]| {
            is_backtracking(members, section.asked) || is_local_search(members)
        };
        steps.extend(
            classes.into_iter().filter(|(_, members)| is_search(members)).map(|(class, _)| class),
        );
    }
    if steps.is_empty() {
        return;
    }
    let has_results =
        all(sections).any(|candidate| candidate.is_proof() && !steps.contains(&class(candidate)));
    for section in sections {
        let mut shown = FxHashSet::default();
        let largest = section
            .candidates
            .iter()
            .filter(|step| step.is_solution)
            .map(|step| step.body.size())
            .max();
        let n = section.asked.or(largest);
        section.candidates.retain(|step| {
            if !steps.contains(&class(step)) {
                return true;
            }
            // A wrong answer would pass for a step, so the steps leave a doubt.
            let is_answer = !has_results && step.is_solution && Some(step.body.size()) == n;
            let lines = if has_results { &mut section.set_aside } else { &mut section.unread };
            lines.extend((!is_answer).then_some(step.line));
            is_answer
                && shown.insert(
                    step.body
                        .rows()
                        .collect::<Vec<_>>()
                        .into_iter()
                        .chain(columns(step))
                        .collect::<Vec<_>>(),
                )
        });
    }
}

fn columns(candidate: &Candidate) -> Vec<u32> {
    match &candidate.body {
        Body::Pairs(queens) => queens.iter().map(|queen| queen[0]).collect(),
        Body::Board { queens, .. } => queens.iter().map(|queen| queen[0]).collect(),
        _ => Vec::new(),
    }
}

/// Whether most are unfinished, and not all by as much. A mistake leaves them all alike.
fn is_backtracking(members: &[&Candidate], asked: Option<usize>) -> bool {
    let mut n = asked
        .unwrap_or_else(|| members.iter().map(|step| step.body.size()).next_back().unwrap_or(0));
    let mut lacks = Vec::new();
    for (at, step) in members.iter().enumerate().rev() {
        if step.is_solution {
            n = if asked.is_none() && step.is_proof() {
                step.body.size().max(n * usize::from(!lacks.is_empty()))
            } else {
                n
            };
            continue;
        }
        let zeros = step.body.rows().fold(0, |zeros, row| if row == 0 { zeros + 1 } else { 0 });
        // One 0 may be a row, but several at the end are columns that are not filled yet.
        let holes = step.body.rows().filter(|&row| row == NOT_A_ROW).count()
            + if zeros > 1 { zeros } else { 0 };
        let is_drawn = matches!(step.body, Body::Board { .. });
        // A short list may be the answer for a smaller board, unless it grows or shrinks.
        let is_stem = |other: &&Candidate| {
            other.body.size() != step.body.size()
                && other.body.rows().zip(step.body.rows()).all(|(a, b)| a == b)
        };
        let is_growing =
            asked.is_some() || members[at.saturating_sub(1)..].iter().take(3).any(is_stem);
        let is_short = !is_drawn && is_growing && step.body.size() < n;
        let size = if is_short { n } else { step.body.size() };
        lacks.extend(size.checked_sub(step.body.rows().count() - holes).filter(|&lack| lack > 0));
    }
    2 * lacks.len() > members.len() && lacks.len() > 2 && lacks.iter().any(|&lack| lack != lacks[0])
}

/// Whether many boards in no order end at the only solution among them, as hill climbing's do.
/// A faulty backtracker lists in order, and finds real solutions on the way.
fn is_local_search(members: &[&Candidate]) -> bool {
    let Some(last) = members.last().filter(|last| last.is_proof()) else { return false };
    let steps = || members.iter().filter(|step| step.body != last.body);
    let order = |step: &&Candidate| (columns(step), step.body.rows().collect::<Vec<_>>());
    steps().all(|step| !step.is_solution && step.body.size() == last.body.size())
        && steps().count() > 4
        && !steps().map(order).is_sorted()
        && !steps().rev().map(order).is_sorted()
}

#[derive(Clone, Copy)]
enum Fate {
    Entry,
    Doubt,
    PassedOver,
}

impl Proof {
    fn of(sections: &[Section], templates: &Templates) -> Self {
        let label = |candidate: &Candidate| &templates[candidate.label];
        let is_result = |candidate: &&Candidate| !label(candidate).is_step();
        let is_digits = |candidate: &Candidate| candidate.notation.may_be_chance();
        // A time or a count may be a solution's digits by chance.
        let is_measure = |candidate: &Candidate| {
            is_digits(candidate)
                && !candidate.is_label_above
                && label(candidate).meanings.has_any(&[Meaning::Measure, Meaning::Total])
        };
        let proofs =
            all(sections).filter(|candidate| candidate.is_proof() && !is_measure(candidate));
        // Among thousands of ordinals, too.
        let digits = all(sections).filter(|candidate| is_digits(candidate)).take(100 * SAMPLE);
        let is_chance =
            2 * digits.clone().filter(|string| string.body.is_whole()).count() < digits.count();
        let has_others = is_chance || proofs.clone().any(|proof| !is_digits(proof));
        let proofs = proofs.filter(|proof| !has_others || !is_digits(proof));
        let has_results = proofs.clone().any(|proof| is_result(&proof));
        let mut proof = Self { has_results, ..Self::default() };
        proofs
            .filter(|candidate| !has_results || is_result(candidate))
            .for_each(|candidate| proof.add(candidate, templates));
        if proof.forms.is_empty() {
            let mut votes = FxHashMap::<Form, (i64, u32)>::default();
            for candidate in all(sections)
                .filter(is_result)
                .filter(|candidate| !is_measure(candidate))
                .take(100 * SAMPLE)
            {
                let (vote, _) = votes.entry(candidate.form()).or_insert((0, candidate.line));
                *vote += if is_nearly_whole(candidate, templates) {
                    2
                } else {
                    -i64::from(candidate.body.size() > 3)
                };
            }
            let best =
                votes.into_iter().filter(|(_, (vote, _))| *vote > 0).max_by_key(|&(_, vote)| vote);
            let members = all(sections)
                .filter(|candidate| best.is_some_and(|(form, _)| form == candidate.form()));
            members.filter(is_result).for_each(|candidate| proof.add(candidate, templates));
        }
        proof
    }

    fn add(&mut self, candidate: &Candidate, templates: &Templates) {
        self.forms.insert(candidate.form());
        self.labels.insert(templates[candidate.label].words);
    }

    /// Whether a candidate is an entry, may be one, or is something else.
    fn fate(&self, candidates: &[Candidate], at: usize, templates: &Templates) -> Fate {
        let candidate = &candidates[at];
        let label = &templates[candidate.label];
        let size = candidate.body.size();
        let neighbours =
            || [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| candidates.get(at));
        let is_alike =
            |other: &Candidate| other.notation == candidate.notation && other.body.size() == size;
        let is_drawn = candidate.notation.is_drawn();
        // A heading speaks of all that stand below it, and a step has its own.
        let heads_list = candidate.is_label_above
            && candidates
                .get(at + 1)
                .is_some_and(|next| is_alike(next) && templates[next.label].words == 0);
        let is_step = label.is_step()
            && !heads_list
            && (!candidate.is_solution
                || self.has_results && (is_drawn || !candidate.is_label_above));
        let is_known_label = self.labels.contains(&label.words)
            || label.words == 0
            || candidate.is_label_above && self.labels.contains(&0)
            || heads_list
            || label.speaks_of_solutions();
        let is_known_form = self.forms.contains(&candidate.form());
        let is_known_notation =
            self.forms.is_empty() || self.forms.iter().any(|form| form.0 == candidate.notation);
        let is_entry = match &candidate.body {
            Body::Flawed { flaw: Flaw::Address | Flaw::Empty, .. } => {
                self.forms.is_empty() || is_known_form
            }
            _ if is_step => return Fate::PassedOver,
            // An empty board is where a search starts, unless it is all that there is.
            Body::Board { queens, .. } if queens.is_empty() => {
                return if self.labels.contains(&label.words)
                    && !neighbours().any(|other| other.is_solution)
                    && size > 3
                {
                    Fate::Entry
                } else {
                    Fate::PassedOver
                };
            }
            // The smallest board has no separator to show its form.
            _ if size == 1 && candidate.is_solution => {
                self.forms.is_empty() || is_known_notation && is_known_label
            }
            // Short lists are everywhere, so they need brackets, or must fill a board.
            _ if size < 4 && candidate.is_enclosed => is_known_form && is_known_label && size > 1,
            _ if size < 4 => is_known_form && is_known_label && candidate.body.is_whole(),
            // A solution needs no label, which may be a prompt in any language.
            _ if candidate.is_solution => is_known_form,
            // A count may have as many digits as an entry has.
            _ if candidate.notation.may_be_chance() => {
                let is_beside_entry =
                    neighbours().any(|other| is_alike(other) && other.body.is_whole());
                is_known_form
                    && is_known_label
                    && (is_beside_entry || is_nearly_whole(candidate, templates))
            }
            _ => is_known_form && is_known_label,
        };

        // What is not written as the entries are may still be one, by where it stands.
        let is_among_entries =
            at > 0 && candidates[at - 1].is_solution && is_alike(&candidates[at - 1]);
        let is_next_to = |other: &Candidate| {
            other.is_proof() && is_alike(other) && other.line.abs_diff(candidate.line) == 1
        };
        let is_between_solutions =
            label.words == 0 && neighbours().filter(|other| is_next_to(other)).count() == 2;
        let looks_like_answer = size > 3
            && !candidate.notation.may_be_chance()
            && (is_among_entries && candidate.line == candidates[at - 1].line + 1
                || is_known_form && candidate.body.is_whole()
                || label.speaks_of_solutions() && !candidate.is_label_above)
            || is_drawn && self.forms.is_empty()
            || is_known_form && candidate.notation == Notation::Pairs;
        match () {
            _ if is_entry || is_between_solutions => Fate::Entry,
            _ if looks_like_answer
                && label.speaks_of_solutions()
                && !candidate.is_label_above
                && candidate.body.is_whole() =>
            {
                Fate::Entry
            }
            _ if looks_like_answer => Fate::Doubt,
            _ => Fate::PassedOver,
        }
    }
}

/// Whether a candidate can hardly be anything but an attempt at a placement.
fn is_nearly_whole(candidate: &Candidate, templates: &Templates) -> bool {
    let n = candidate.body.size();
    let rows = || candidate.body.rows();
    let on_board = rows().filter(|&row| row as usize <= n).count();
    let is_unlabelled =
        candidate.is_label_above || templates[candidate.label].speaks_of_solutions();
    match &candidate.body {
        Body::Flawed { flaw, .. } => {
            matches!(flaw, Flaw::Ragged { line, .. } if n > 3 && *line > 0)
        }
        _ if n < 4 => n > 1 && candidate.is_enclosed && is_unlabelled && candidate.body.is_whole(),
        Body::Board { .. } => true,
        Body::Pairs(pairs) => {
            let are_distinct = |side: usize| {
                pairs.iter().map(|pair| pair[side]).collect::<FxHashSet<_>>().len() == n
            };
            candidate.body.is_whole() && (are_distinct(0) || are_distinct(1))
        }
        Body::Rows(_) if candidate.notation.may_be_chance() => {
            is_unlabelled
                && candidate.body.is_whole()
                && rows().collect::<FxHashSet<_>>().len() == n
        }
        Body::Rows(_) => {
            on_board + 1 >= n || candidate.is_enclosed && rows().all(|row| row == NOT_A_ROW)
        }
    }
}

/// The one solution for n = 1 may be a bare `1`, as its count is. So it is known by the characters
/// of the longer entries, and by being a line more than the other answers have besides theirs.
fn find_lone_queens(sections: &mut [Section], templates: &mut Templates) {
    let model =
        sections.iter().find(|section| section.asked > Some(3) && !section.candidates.is_empty());
    let mut letters = FxHashSet::default();
    let mut others = FxHashMap::<u32, usize>::default();
    let mut wording = |line: &str| {
        let tokens: Vec<_> = lex::tokens(line).collect();
        let mut rest = &tokens[..];
        templates.take_prompts(&mut rest);
        let start =
            rest.first().map_or(line.len(), |token| lex::span(line, token.text).start as usize);
        (lex::wording(rest.iter().copied()), start)
    };
    for line in model.iter().flat_map(|model| lex::lines(model.text)).take(SAMPLE) {
        let Some(model) = model else { break };
        let span = lex::span(model.text, line.text);
        let (wording, start) = wording(line.text);
        match model
            .candidates
            .iter()
            .any(|entry| entry.span.start < span.end && span.start < entry.span.end)
        {
            true => letters.extend(line.text[start..].chars()),
            false => *others.entry(wording).or_default() += 1,
        }
    }
    let notation = model.map_or(Notation::Arrays, |model| model.candidates[0].notation);
    let base = model.map_or(1, |model| {
        let votes =
            model.candidates.iter().map(|entry| entry.body.vote_for_zero(entry.body.size()));
        u32::from(votes.sum::<i64>() <= 0)
    });
    let is_alone = sections.len() == 1;
    if model.is_none() && !is_alone {
        return;
    }
    for section in sections
        .iter_mut()
        .filter(|section| section.asked == Some(1) && section.candidates.is_empty())
    {
        let lines: Vec<_> =
            lex::lines(section.text).take(SAMPLE).map(|line| (line, wording(line.text))).collect();
        let queen = lines.iter().find(|&&(line, (wording, start))| {
            let text = &line.text[start..];

            let alike = lines.iter().filter(|(_, (other, _))| *other == wording).count();
            let is_queen = match notation {
                Notation::Boards | Notation::Fen => !boards::is_rule(text) && text.trim() != "a",
                _ => lex::tokens(text).any(|token| token.row == base),
            };
            is_queen
                && (is_alone
                    || text.chars().all(|letter| letter == '1' || letters.contains(&letter)))
                && alike > others.get(&wording).copied().unwrap_or(0)
        });
        section.candidates.extend(queen.map(|&(line, (_, start))| {
            let span = lex::span(section.text, &line.text[start..]);
            Candidate::new(line.number, span, notation, 0, Body::Rows(vec![base]))
        }));
    }
}
