//! Decides which candidates are entries: rules 2 and 3.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Body, Candidate, Notation, SMALLEST_TELLING, Shape, is_ruler};
use super::lex::{self, Key};
use super::offers::Offers;
use super::words;

/// A candidate that has its stretch of the text to itself.
pub struct Chosen {
    pub candidate: Candidate,
    /// If not, it only looks like one.
    pub is_entry: bool,
}

/// How something is printed: its shape, and the two words before it.
type Manner = (Shape, Key);

/// Takes the texts of one program, each in the light of the others.
pub fn choose(texts: Vec<Offers>) -> Vec<Vec<Chosen>> {
    let mut proofs = FxHashMap::<Shape, usize>::default();
    for offers in &texts {
        for proof in offers.candidates.iter().filter(|it| it.is_proof()) {
            let is_sure = !proof.shape.notation.may_be_chance()
                || offers.size.n() == Some(proof.size())
                || is_whole_text(offers.text, proof);
            *proofs.entry(proof.shape).or_default() += 1 + usize::from(is_sure);
        }
    }
    proofs.retain(|_, weight| *weight > 1);

    let with_manners = |offers: Offers| {
        let text = offers.text;
        let candidates = apart(offers, &proofs);
        (manners(text, &candidates), candidates)
    };
    let texts: Vec<_> = texts.into_iter().map(with_manners).collect();
    let (mut of_solutions, mut of_steps) = (FxHashSet::default(), FxHashSet::default());
    for (manners, candidates) in &texts {
        for (at, candidate) in candidates.iter().enumerate() {
            if candidate.is_proof() && proofs.contains_key(&candidate.shape) {
                of_solutions.insert(manners[at]);
            } else if is_step(candidate, candidates.get(at + 1)) {
                of_steps.insert(manners[at]);
            }
        }
    }

    let has_only_steps = of_solutions.is_subset(&of_steps);
    let is_entry = |candidate: &Candidate, manner: &Manner| {
        if of_solutions.is_empty() {
            candidate.is_plain || candidate.size() == 1
        } else if of_steps.contains(manner) {
            candidate.is_proof() && has_only_steps
        } else {
            of_solutions.contains(manner) || candidate.size() == 1 && candidate.is_solution
        }
    };
    let sort_out = |(manners, candidates): (Vec<Manner>, Vec<Candidate>)| {
        let chosen = candidates.into_iter().zip(manners).map(|(candidate, manner)| Chosen {
            is_entry: is_entry(&candidate, &manner),
            candidate,
        });
        chosen
            .filter(|it| it.is_entry || !(1..SMALLEST_TELLING).contains(&it.candidate.size()))
            .collect()
    };
    texts.into_iter().map(sort_out).collect()
}

fn is_whole_text(text: &str, candidate: &Candidate) -> bool {
    let is_empty =
        |part: &str| part.trim_start_matches(|mark| " \t\n[]\"'.".contains(mark)).is_empty();
    is_empty(&text[candidate.span().end..]) && is_empty(&text[..candidate.span().start])
}

/// Of those that overlap: a solution, or else what has a solution's shape, or else a plain attempt.
/// They are given in the order of the text.
fn apart(offers: Offers, proofs: &FxHashMap<Shape, usize>) -> Vec<Candidate> {
    let Offers { text, size, mut candidates, .. } = offers;
    let has_boards = candidates.iter().any(|it| {
        matches!(it.shape.notation, Notation::Boards | Notation::Matrices) && it.size() > 1
    });
    candidates.retain_mut(|it| {
        let is_labels = has_boards
            && !it.shape.is_bracketed
            && matches!(&it.body, Body::Rows(rows) if is_ruler(rows));
        it.is_plain |= proofs.is_empty() && is_whole_text(text, it) && is_attempt(text, it);
        let is_lone_queen =
            it.size() == 1 && (size.n() == Some(1) && proofs.is_empty() || has_its_line(text, it));
        !is_labels
            && (it.is_plain || it.is_proof() || is_lone_queen || proofs.contains_key(&it.shape))
    });
    candidates.sort_by_cached_key(|it| {
        let weight = proofs.get(&it.shape).copied().unwrap_or(0);
        Reverse((
            it.is_proof(),
            if it.is_proof() { weight } else { weight.min(1) },
            it.span().len(),
        ))
    });
    let mut is_taken = vec![false; text.len()];
    candidates.retain(|candidate| {
        let bytes = &mut is_taken[candidate.span()];
        !bytes.contains(&true) && {
            bytes.fill(true);
            true
        }
    });
    candidates.sort_by_key(|candidate| (candidate.span().start, candidate.span().end));
    candidates
}

/// Whether it could be meant as a placement, were it all that someone typed.
fn is_attempt(text: &str, candidate: &Candidate) -> bool {
    candidate.shape.is_bracketed
        || matches!(candidate.body, Body::Board { .. })
        || candidate.body.is_whole() && !text[candidate.span()].contains('\n')
}

fn has_its_line(text: &str, candidate: &Candidate) -> bool {
    let before = text[..candidate.span().start].trim_end_matches([' ', '\t', '[']);
    let after = text[candidate.span().end..].trim_start_matches([' ', '\t', ']', ',', '.']);
    (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n'))
}

fn is_step(candidate: &Candidate, next: Option<&Candidate>) -> bool {
    let is_extended = || next.is_some_and(|next| next.body.extends(&candidate.body));
    candidate.size() >= SMALLEST_TELLING && candidate.body.is_unfinished()
        || !candidate.is_solution && is_extended()
}

fn manners(text: &str, candidates: &[Candidate]) -> Vec<Manner> {
    let (mut end, mut lead, mut last) = (0, 0, None);
    let manner = |candidate: &Candidate| {
        let gap = &text[end..candidate.span().start];
        end = candidate.span().end;
        if last.replace((gap, candidate.shape)).is_some_and(|last| {
            last.1 == candidate.shape && lex::differ_only_in_digits(last.0, gap)
        }) {
            return (candidate.shape, lead);
        }
        let is_drawn = matches!(candidate.shape.notation, Notation::Boards | Notation::Matrices);
        // A board's words are on a line above it. Boards, and a list on one line, may share theirs.
        let mut lines = gap.rsplit('\n').take(if is_drawn { usize::MAX } else { 1 });
        match lines.find(|line| long_words(line).next().is_some()) {
            Some(line) => {
                let has_ended = line.contains([':', '?', '>', '=']);
                let words = long_words(if has_ended { words::without_prompt(line) } else { line });
                lead = lex::key(words.fold(["", ""], |[_, last], word| [last, word]));
            }
            None if !is_drawn && gap.contains('\n') || lead == 0 => lead = lex::key(["", ""]),
            None => {}
        }
        (candidate.shape, lead)
    };
    candidates.iter().map(manner).collect()
}

fn long_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter| !lex::is_letter(letter)).filter(|word| word.len() > 1)
}
