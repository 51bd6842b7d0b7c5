//! What the faults have in common. Unlike a cause, a pattern is only what is so.

use std::collections::{HashMap, HashSet};

use super::finding::Finding;
use crate::board::{Line, Placement, Square, Symmetry};
use crate::read::{Content, Entry};

/// Longer lists are not searched for patterns, nor larger boards for what is missing.
const LONGEST_LIST: usize = 100_000;
const LARGEST_LISTED: usize = 10;

/// Fewer faults than this make no pattern.
const FEWEST: usize = 2;

pub fn patterns(findings: &[&Finding]) -> Vec<String> {
    let wrong: Vec<_> = findings.iter().copied().filter(|finding| finding.is_wrong()).collect();
    if wrong.iter().map(|finding| finding.listing.entries.len()).sum::<usize>() > LONGEST_LIST {
        return Vec::new();
    }
    let (unique, full): (Vec<_>, Vec<_>) = wrong.iter().partition(|finding| finding.is_unique());
    let facts = match full.iter().any(|finding: &&Finding| finding.has_wrong_list())
        || unique.is_empty()
    {
        true => {
            [nothing_found(findings), unfilled(&full).or_else(|| attacks(&full)), missing(&full)]
        }
        false => [pairs_left(&unique), missing_classes(&unique), None],
    };
    facts.into_iter().flatten().collect()
}

/// Each entry from n = 4 up, with its size.
fn entries<'a>(findings: &[&Finding<'a>]) -> impl Iterator<Item = (usize, &'a Entry)> {
    let listings =
        findings.iter().map(|finding| finding.listing).filter(|listing| listing.n > Some(3));
    listings.flat_map(|listing| listing.entries.iter().map(|entry| (listing.n.unwrap_or(0), entry)))
}

fn nothing_found(findings: &[&Finding]) -> Option<String> {
    let telling = || findings.iter().filter(|finding| finding.listing.n > Some(3));
    let counts = || telling().flat_map(|finding| &finding.counts);
    let is_so = entries(findings).next().is_none()
        && counts().count() >= FEWEST
        && counts().all(|count| count.claim.count.is(0));
    is_so.then(|| "no solution is found for any size from 4 up".into())
}

fn unfilled(findings: &[&Finding]) -> Option<String> {
    let is_unfilled = |(n, entry): (usize, &Entry)| match &entry.content {
        Content::Malformed(_, rows) => {
            let filled = rows.iter().take_while(|&&row| (1..=n).contains(&(row as usize))).count();
            filled + 1 == n && matches!(rows[filled..], [] | [0 | u32::MAX])
        }
        _ => false,
    };
    let is_so = entries(findings).count() >= FEWEST && entries(findings).all(is_unfilled);
    is_so.then(|| "the last column is never filled".into())
}

fn attacks(findings: &[&Finding]) -> Option<String> {
    let mut pairs: Vec<(u32, [Square; 2])> = Vec::new();
    let mut spoilt = 0;
    for (n, entry) in entries(findings)
        .filter(|(n, entry)| *n <= 32 && !matches!(entry.content, Content::Malformed(..)))
    {
        let queens = entry.content.queens();
        let before = pairs.len();
        for (index, &b) in queens.iter().enumerate() {
            pairs.extend(
                queens[..index]
                    .iter()
                    .filter(|a| a.line_to(b).is_some())
                    .map(|&a| (n as u32, [a, b])),
            );
        }
        spoilt += usize::from(pairs.len() > before);
    }
    let are_all =
        |is_so: &dyn Fn(u32, [Square; 2]) -> bool| pairs.iter().all(|&(n, pair)| is_so(n, pair));
    let are_along = |lines: &[Line]| {
        are_all(&|_, [a, b]| a.line_to(b).is_some_and(|line| lines.contains(&line)))
    };
    let along = match [Line::Row, Line::Column, Line::Rising, Line::Falling]
        .into_iter()
        .find(|&line| are_along(&[line]))
    {
        Some(line) => Some(format!("along a {line}")),
        None => are_along(&[Line::Rising, Line::Falling]).then(|| "along a diagonal".into()),
    };
    let is_in_corner = |way: &Symmetry| {
        are_all(&|n, pair| {
            pair.iter()
                .map(|&queen| way.move_square(queen, n as usize))
                .all(|queen| n > 4 && queen.column + queen.row <= 4)
        })
    };
    let place = match () {
        _ if Symmetry::ALL.iter().any(is_in_corner) => Some("in one corner"),
        _ if are_all(&|n, [_, b]| b.column == n) => Some("on the queen in the last column"),
        _ if are_all(&|_, [a, _]| a.column == 1) => Some("on the queen in the first column"),
        _ if are_all(&|_, [a, b]| b.column > a.column + 1) => {
            Some("between columns that are not neighbours")
        }
        _ => None,
    };
    let facts: Vec<_> = along.into_iter().chain(place.map(String::from)).collect();
    (spoilt >= FEWEST && !facts.is_empty())
        .then(|| format!("every attack is {}", facts.join(", and ")))
}

fn missing(findings: &[&Finding]) -> Option<String> {
    // Each solution that is missing, and whether it comes after all that are listed.
    let mut missing: Vec<(Placement, bool)> = Vec::new();
    for finding in findings.iter().filter(|finding| finding.missing.total > 0) {
        let listed: HashSet<_> =
            finding.listing.entries.iter().filter_map(|entry| entry.content.solution()).collect();
        let last = *listed.iter().max()?;
        let all = crate::solutions(finding.listing.n.filter(|&n| n <= LARGEST_LISTED)?).ok()?;
        let absent: Vec<_> =
            all.into_iter().filter(|solution| !listed.contains(solution)).collect();
        // On a board with constraints, fewer are missing than are absent.
        if absent.len() as u64 != finding.missing.total {
            return None;
        }
        missing.extend(absent.into_iter().map(|solution| (solution.clone(), solution > *last)));
    }
    let are_all = |is_so: fn(&[u32], u32) -> bool| {
        missing.iter().all(|(solution, _)| is_so(solution.rows(), solution.n() as u32))
    };
    let fact = match () {
        _ if missing.len() < FEWEST => return None,
        _ if are_all(|rows, _| rows[0] == 1) => "starts in the first row",
        _ if are_all(|rows, n| rows[0] == n) => "starts in the last row",
        _ if are_all(|rows, n| 2 * rows[0] == n + 1) => "starts in the middle row",
        _ if missing.iter().all(|&(_, is_later)| is_later) => {
            "comes after the last that is listed, in the order of arrays"
        }
        _ if are_all(|rows, n| {
            [rows[0], rows[n as usize - 1]].iter().any(|&row| row == 1 || row == n)
        }) =>
        {
            "has a queen in a corner"
        }
        _ => return None,
    };
    Some(format!("every missing solution {fact}"))
}

/// Which symmetries relate the solutions that a unique list has of one class.
fn pairs_left(findings: &[&Finding]) -> Option<String> {
    // A pair has no order, so the two quarter turns are one kind.
    let kind = |way| match way {
        Symmetry::QuarterTurn | Symmetry::ThreeQuarterTurn => "quarter turn".into(),
        _ => way.to_string(),
    };
    let mut pairs: Vec<Vec<String>> = Vec::new();
    for finding in findings {
        let mut classes = HashMap::<_, Vec<&Placement>>::new();
        for solution in finding.listing.entries.iter().filter_map(|entry| entry.content.solution())
        {
            let class = classes.entry(Symmetry::smallest_image(solution)).or_default();
            if !class.contains(&solution) {
                let ways = |other: &&Placement| {
                    Symmetry::images(other)
                        .filter(|(_, image)| image == solution)
                        .map(|(way, _)| kind(way))
                        .collect()
                };
                pairs.extend(class.iter().map(ways));
                class.push(solution);
            }
        }
    }
    // A symmetric solution is related to its image in two ways, and either explains the pair.
    pairs.sort_by_key(Vec::len);
    let mut kinds: Vec<&String> = Vec::new();
    for ways in &pairs {
        kinds.extend(ways.first().filter(|_| !ways.iter().any(|way| kinds.contains(&way))));
    }
    kinds.sort();
    match &kinds[..] {
        [] => None,
        [kind] => Some(format!("every pair that is left is a {kind}")),
        [_, _, _, _, _, ..] => {
            Some(format!("pairs of several kinds are left: {} of the 6", kinds.len()))
        }
        _ => Some(format!(
            "pairs of several kinds are left: {}",
            kinds.iter().map(|kind| kind.as_str()).collect::<Vec<_>>().join(", ")
        )),
    }
}

fn missing_classes(findings: &[&Finding]) -> Option<String> {
    let missing: u64 = findings.iter().map(|finding| finding.missing.total).sum();
    let has_pairs =
        findings.iter().any(|finding| finding.symmetric.total > 0 && finding.expected.is_some());
    match missing {
        0 => has_pairs.then(|| "no class is missing".into()),
        1 => Some("one class is missing".into()),
        _ => Some(format!("{missing} classes are missing")),
    }
}
