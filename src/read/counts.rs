//! Finds the counts in a text whose sizes we did not choose: rules 10 and 11.

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::SMALLEST_TELLING;
use super::lex::{self, Figure, Key, Token};
use super::limits::{MOST_LISTINGS, Unreadable};
use super::prose::Phrase;
use super::transcript::{Claim, Counted, Listing, Transcript, is_count};
use super::words;
use crate::error::Limit;
use crate::published;

/// A row of a table has no more numbers than these.
const WIDEST_ROW: usize = 6;

fn is_size(n: &usize) -> bool {
    *n > 0 && Limit::Place.admit(*n).is_ok()
}

/// Each number on a line that speaks of solutions, and each `No solution`.
pub fn statements(phrase: &Phrase) -> Vec<Claim> {
    let line = phrase.said();
    let said = words::without_prompt(&line);
    let is_call = said.contains("queens(") && said.contains('=');
    if !words::speaks_of_solutions(said) && !words::denies_solutions(said) && !is_call {
        return Vec::new();
    }
    let sizes: Vec<_> = words::sizes(said).collect();
    let size = sizes.first().copied().filter(|n| is_size(n) && sizes.iter().all(|it| it == n));
    let said = words::without_sizes(said);

    let mut claims = Vec::new();
    if words::denies_solutions(&said) {
        let is_plain =
            lex::words(&said).all(words::is_plain) && lex::figures(&said).next().is_none();
        claims.push(Claim::new(phrase, Figure::Natural(0), size, Counted::Solutions, is_plain));
    }
    for clause in words::clauses(&said) {
        let of = match (words::says_unique(clause), words::speaks_of_part_two(&said)) {
            (true, _) => Counted::Unique,
            (false, true) => Counted::Distinct,
            (false, false) => Counted::Solutions,
        };
        let is_of_solutions = words::speaks_of_solutions(clause);
        for token in lex::tokens(clause) {
            let (Token::Number(written), Some(count)) = (token, token.figure()) else { continue };
            let span = lex::span(clause, written);
            let (before, after) = (plain_end(&clause[..span.start]), &clause[span.end..]);
            let is_plain = (is_of_solutions || size.is_some() && !count.is_fraction())
                && [before, after].into_iter().all(has_only_plain_words)
                && !after.starts_with(" is a");
            if !words::is_label(&clause[..span.start]) && (is_plain || !count.is_fraction()) {
                claims.push(Claim::new(phrase, count, size, of, is_plain));
            }
        }
    }
    claims
}

fn has_only_plain_words(text: &str) -> bool {
    lex::words(text).all(words::is_plain) && lex::figures(text).next().is_none()
}

/// Leaves out a prompt in words that we do not know, but never the count's own label.
fn plain_end(mut before: &str) -> &str {
    while let Some((first, rest)) = before.split_once([':', '?', '>'])
        && !has_only_plain_words(first)
        && rest.contains(lex::is_letter)
    {
        before = rest;
    }
    before
}

/// Lines of one wording are a table if half of them pair a size with its true count.
fn tables(prose: &[Phrase]) -> Vec<Claim> {
    let mut by_wording = FxHashMap::<Key, Vec<&Phrase>>::default();
    let numbers = |phrase: &Phrase| {
        let said = phrase.said();
        // With no space in it, a line is from a spreadsheet, and its commas part the cells.
        let said = if said.trim().contains([' ', '\t']) { said } else { said.replace(',', " ") };
        let wholes = lex::figures(&said).filter(|figure| !figure.is_fraction());
        (
            lex::key(lex::words(&said).map(|word| Token::Word(word).key()).collect::<Vec<_>>()),
            wholes.collect::<Vec<_>>(),
        )
    };
    for phrase in prose {
        let (wording, numbers) = numbers(phrase);
        if (2..=WIDEST_ROW).contains(&numbers.len()) {
            by_wording.entry(wording).or_default().push(phrase);
        }
    }
    let mut claims = Vec::new();
    for phrases in by_wording.into_values().filter(|phrases| phrases.len() > 1) {
        let rows: Vec<_> = phrases.iter().map(|phrase| numbers(phrase).1).collect();
        let places = 0..rows.iter().map(Vec::len).min().unwrap_or(0);
        for (count, unique) in places.clone().flat_map(|count| [(count, false), (count, true)]) {
            let agrees = |&size: &usize| {
                let sizes = rows.iter().filter_map(|row| {
                    row[size].natural().filter(|&n| is_count(row[count], n, unique))
                });
                let telling: FxHashSet<_> = sizes
                    .clone()
                    .filter(|&n| n >= SMALLEST_TELLING)
                    .map(|n| published::count(n, unique))
                    .collect();
                telling.len() > 1 && 2 * sizes.count() >= rows.len()
            };
            let Some(size) = places.clone().find(agrees) else { continue };
            let of = if unique { Counted::Unique } else { Counted::Solutions };
            for (phrase, row) in phrases.iter().zip(&rows) {
                let size = row[size].natural().filter(is_size);
                claims.extend(size.map(|n| Claim::new(phrase, row[count], Some(n), of, true)));
            }
        }
    }
    claims
}

fn claims(transcript: &Transcript, likely: Option<usize>) -> Result<Vec<Claim>, Unreadable> {
    let prose = &transcript.prose;
    let mut claims = tables(prose);
    let in_tables: FxHashSet<_> = claims.iter().map(|claim| claim.start).collect();
    for phrase in prose.iter().filter(|phrase| !in_tables.contains(&(phrase.start as usize))) {
        claims.extend(statements(phrase));
        if claims.len() > 30 * MOST_LISTINGS {
            return Err(Unreadable::TooManyListings);
        }
    }
    if let ([], [phrase]) = (&transcript.listings[..], &prose[..])
        && let [Token::Number(_)] = lex::tokens(&phrase.text).take(2).collect::<Vec<_>>()[..]
    {
        let counts = lex::figures(&phrase.text);
        claims.extend(
            counts.map(|it| Claim::new(phrase, it, None, Counted::Solutions, likely.is_some())),
        );
    }
    claims.sort_by_key(|claim| claim.start);

    if let [only] = &mut claims[..] {
        only.size = only.size.or(likely);
        // `Found 1 solution` is true of a search that stops there.
        only.is_plain &= !only.count.is(1) || only.size < Some(SMALLEST_TELLING);
    }
    // A count that runs up, as in `3 solutions so far`, is not yet the count.
    let stated: FxHashSet<_> = claims.iter().filter_map(|claim| claim.count.whole()).collect();
    for claim in claims.iter_mut().filter(|claim| claim.size.is_none()) {
        let neighbours = claim.count.whole().into_iter().flat_map(|count| [count - 1, count + 1]);
        claim.is_plain &= !neighbours.into_iter().any(|count| stated.contains(&count));
    }
    Ok(claims)
}

/// Puts each count into the listing that it is about, or into one of its own.
pub fn attach(transcript: &mut Transcript, likely: Option<usize>) -> Result<(), Unreadable> {
    let claims = claims(transcript, likely)?;
    let Transcript { listings, prose, .. } = transcript;
    let mut bare: Vec<Listing> = Vec::new();
    let (mut unread, mut named) = (prose.iter().peekable(), None);
    for claim in claims {
        while let Some(phrase) = unread.next_if(|phrase| phrase.start as usize <= claim.start) {
            named = named_size(phrase).or(named);
        }
        let below = listings.partition_point(|listing| listing.span.start <= claim.start);
        let mut neighbours: Vec<_> = (below.saturating_sub(2)..listings.len().min(below + 2))
            .filter(|&at| !listings[at].is_illustration)
            .collect();
        neighbours.sort_by_key(|&at| {
            let listing = &listings[at];
            (
                !claim.count.is(listing.entries.len()),
                (2 * at + 1).abs_diff(2 * below),
                !listing.claims.is_empty(),
            )
        });
        let is_about = |&at: &usize| match (claim.size, &listings[at]) {
            (Some(_), listing) => listing.n == claim.size,
            (None, listing) => {
                claim.count.is(listing.entries.len())
                    || listing.n.is_some_and(|n| claim.is_count_of(n))
            }
        };
        let n =
            claim.size.or([named, likely].into_iter().flatten().find(|&n| claim.is_count_of(n)));
        let listing = match neighbours.into_iter().find(is_about) {
            Some(at) => &mut listings[at],
            None => {
                if bare.last().is_none_or(|last| n.is_none() || last.n != n) {
                    bare.push(Listing::of_counts(claim.line, n));
                }
                bare.last_mut().expect("there is one")
            }
        };
        listing.line = listing.line.min(claim.line);
        listing.claims.push(claim);
    }
    for listing in &mut bare {
        listing.is_unique = listing.claims.iter().all(|claim| claim.of == Counted::Unique);
    }
    listings.append(&mut bare);
    listings.sort_by_key(|listing| listing.line);
    if listings.len() > MOST_LISTINGS { Err(Unreadable::TooManyListings) } else { Ok(()) }
}

/// The size that a phrase names, or that was typed at its prompt.
fn named_size(phrase: &Phrase) -> Option<usize> {
    let said = phrase.said();
    let typed = words::asks(&said)
        .then(|| words::without_prompt(&said).trim_matches([' ', ':', '=', '>']).parse().ok());
    typed.flatten().or(words::sizes(&said).last()).filter(is_size)
}
