//! What the faults have in common, where that tells a student where to look. Unlike a cause, a
//! pattern is only what is so.

use std::collections::{HashMap, HashSet};

use super::evidence::{Evidence, Seen};
use crate::board::{Line, Placement, Square, Symmetry};
use crate::read::{Content, Entry, SMALLEST_TELLING};
use crate::solve::Solutions;

/// Larger boards are not searched for patterns.
const LARGEST: usize = 10;

/// Fewer faults than this make no pattern.
const FEWEST: usize = 2;

pub fn patterns(evidence: &Evidence) -> Vec<String> {
    let is_telling = |seen: &&Seen| (SMALLEST_TELLING..=LARGEST).contains(&seen.n);
    let facts = if evidence.is_search_wrong() {
        let all: Vec<_> = evidence.all.iter().filter(is_telling).collect();
        vec![nothing_found(&all), unfilled(&all).or_else(|| attacks(&all)), missing(&all)]
    } else {
        let unique: Vec<_> = evidence.unique.iter().filter(is_telling).collect();
        vec![pairs_left(&unique), missing_classes(&unique)]
    };
    facts.into_iter().flatten().collect()
}

/// Each entry, with its size.
fn entries<'a>(answers: &[&'a Seen]) -> impl Iterator<Item = (usize, &'a Entry)> {
    answers.iter().flat_map(|seen| seen.entries.iter().map(|entry| (seen.n, entry)))
}

fn nothing_found(answers: &[&Seen]) -> Option<String> {
    let is_so = answers.len() >= FEWEST && answers.iter().all(|seen| seen.number() == Some(0));
    is_so.then(|| "no solution is found for any size from 4 up".into())
}

fn unfilled(answers: &[&Seen]) -> Option<String> {
    let is_unfilled = |(n, entry): (usize, &Entry)| match &entry.content {
        Content::Malformed(_, rows) => {
            let filled = rows.iter().take_while(|&&row| (1..=n).contains(&(row as usize))).count();
            filled + 1 == n && matches!(rows[filled..], [] | [0 | u32::MAX])
        }
        _ => false,
    };
    let is_so = entries(answers).count() >= FEWEST && entries(answers).all(is_unfilled);
    is_so.then(|| "the last column is never filled".into())
}

fn attacks(answers: &[&Seen]) -> Option<String> {
    let mut pairs: Vec<(usize, Line, [Square; 2])> = Vec::new();
    let mut spoilt = 0;
    for (n, entry) in
        entries(answers).filter(|(_, it)| !matches!(it.content, Content::Malformed(..)))
    {
        let (queens, before) = (entry.content.queens(), pairs.len());
        for (index, &b) in queens.iter().enumerate() {
            pairs.extend(queens[..index].iter().filter_map(|&a| Some((n, a.line_to(b)?, [a, b]))));
        }
        spoilt += usize::from(pairs.len() > before);
    }
    let lines: HashSet<_> = pairs.iter().map(|(_, line, _)| line.to_string()).collect();
    let along = match lines.iter().next() {
        Some(line) if lines.len() == 1 => Some(format!("along a {line}")),
        _ => lines.iter().all(|line| line.ends_with("diagonal")).then(|| "along a diagonal".into()),
    };
    type Place = (&'static str, fn(u32, [Square; 2]) -> bool);
    let places: [Place; 3] = [
        ("on the queen in the last column", |n, [_, b]| b.column == n),
        ("on the queen in the first column", |_, [a, _]| a.column == 1),
        ("between columns that are not neighbours", |_, [a, b]| b.column > a.column + 1),
    ];
    let holds = |(_, is_so): &Place| pairs.iter().all(|&(n, _, pair)| is_so(n as u32, pair));
    let place = places.into_iter().find(holds).map(|(place, _)| place.to_string());
    let facts: Vec<_> = along.into_iter().chain(place).collect();
    (spoilt >= FEWEST && !facts.is_empty())
        .then(|| format!("every attack is {}", facts.join(", and ")))
}

fn missing(answers: &[&Seen]) -> Option<String> {
    let mut missing: Vec<Placement> = Vec::new();
    for seen in answers.iter().filter(|seen| seen.missing > 0) {
        let listed: HashSet<_> =
            seen.entries.iter().filter_map(|it| it.content.solution()).collect();
        let mut absent: Vec<_> = Solutions::new(seen.n).filter(|it| !listed.contains(it)).collect();
        // On a board with constraints, fewer are missing than are absent.
        if absent.len() as u64 != seen.missing {
            return None;
        }
        missing.append(&mut absent);
    }
    type Row = (&'static str, fn(usize) -> usize);
    let rows: [Row; 3] = [("first", |_| 1), ("last", |n| n), ("middle", |n| n % 2 * n.div_ceil(2))];
    let holds = |(_, row): &Row| missing.iter().all(|it| it.rows()[0] as usize == row(it.n()));
    let (row, _) = rows.into_iter().find(holds).filter(|_| missing.len() >= FEWEST)?;
    Some(format!("every missing solution starts in the {row} row"))
}

/// The one symmetry, if there is one, that relates all solutions that a unique list has of a class.
fn pairs_left(answers: &[&Seen]) -> Option<String> {
    // A pair has no order, so the two quarter turns are one kind.
    let kind = |way| match way {
        Symmetry::QuarterTurn | Symmetry::ThreeQuarterTurn => "quarter turn".into(),
        _ => way.to_string(),
    };
    // A symmetric solution is related to its image in two ways, and either explains the pair.
    let mut pairs: Vec<Vec<String>> = Vec::new();
    for seen in answers {
        let mut classes = HashMap::<_, Vec<&Placement>>::new();
        for solution in seen.entries.iter().filter_map(|entry| entry.content.solution()) {
            let class = classes.entry(Symmetry::smallest_image(solution)).or_default();
            if !class.contains(&solution) {
                let ways = |other: &&Placement| {
                    let links = Symmetry::images(other).filter(|(_, image)| image == solution);
                    links.map(|(way, _)| kind(way)).collect()
                };
                pairs.extend(class.iter().map(ways));
                class.push(solution);
            }
        }
    }
    let shared = pairs.first()?.iter().find(|kind| pairs.iter().all(|ways| ways.contains(kind)));
    shared
        .filter(|_| pairs.len() >= FEWEST)
        .map(|kind| format!("every pair that is left is a {kind}"))
}

fn missing_classes(answers: &[&Seen]) -> Option<String> {
    answers
        .iter()
        .any(|seen| seen.missing > 0)
        .then(|| "whole classes are missing from the unique list".into())
}
