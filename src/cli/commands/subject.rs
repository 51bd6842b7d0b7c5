//! Finds the placements and partial boards that `show` and `symmetries` are about.

use std::collections::HashSet;
use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};

use clap::Args;

use super::count;
use crate::board::{Board, Placement, Position, Symmetry};
use crate::check::LARGEST_JUDGED;
use crate::cli::command::Options;
use crate::cli::failure::Failure;
use crate::cli::interrupt::CONTROL;
use crate::cli::output::progress::Progress;
use crate::cli::positions::{self, Sign};
use crate::cli::session::Session;
use crate::cli::source::{ANSWER, Source};
use crate::cli::values::{self, Integer};
use crate::cli::wording::{counted, solution};
use crate::cli::{paths, sizes};
use crate::error::Limit;
use crate::read::{self, Content, Entry};

/// A solution's number from here up may be a mistake, such as the digit string `2413`.
const FAR_DOWN: usize = 1000;

#[derive(Args)]
pub struct Subject {
    /// A file if it exists; else boards, or a number
    #[arg(value_name = "PLACEMENT|K")]
    pub words: Vec<OsString>,
    /// The board size, in place of the last one
    #[arg(long, value_parser = sizes::one)]
    pub n: Option<usize>,
}

impl Subject {
    /// What the arguments give, and for solutions' numbers the board that they solve. Up to
    /// `most_numbers` lone numbers are such numbers, and more are a placement.
    pub fn find(
        &self,
        session: &mut Session,
        most_numbers: usize,
        options: Options,
    ) -> Result<(Vec<Position>, Option<Board>), Failure> {
        let number = |word: &OsString| {
            values::integer(word.to_str()?).filter(|_| !paths::exists(word.as_ref()))
        };
        let numbers: Option<Vec<_>> = self.words.iter().map(number).collect();
        let Some(numbers) = numbers.filter(|all| (1..=most_numbers).contains(&all.len())) else {
            return Ok((self.read(session)?, None));
        };
        let (board, unique) = match (self.n, &session.last) {
            (Some(n), _) => (Board::new(n)?, options.unique_or(session.unique)),
            (None, Some((board, _))) => (board.clone(), options.unique_or(session.numbers_unique)),
            (None, None) => {
                return Err(Failure::new(
                    "a lone number means solution K of the last size, and there is none yet; add --n N",
                ));
            }
        };
        let solutions = numbers.into_iter().map(|number| match number {
            Integer::Positive(k) => Ok((&kth_solution(session, &board, unique, k)?).into()),
            Integer::NotPositive => Err(Failure::new("solutions are numbered from 1")),
        });
        Ok((solutions.collect::<Result<_, _>>()?, Some(board)))
    }

    fn read(&self, session: &mut Session) -> Result<Vec<Position>, Failure> {
        let mut source = Source::of_words(session, &self.words)?;
        let text = source.text(ANSWER)?;
        if let Some(boards) = positions::read(&text, self.n, Sign::AnyGap, &session.console)? {
            return Ok(boards);
        }
        let placements = placements(session, &text, self.n)?;
        if placements.is_empty() {
            return Err(Failure::new(format!("found no placement in {}", source.name)));
        }
        if text.contains(",_") || text.contains("_,") {
            session
                .console
                .notice("A partial board is drawn only from a text of nothing but arrays.");
        }
        Ok(placements.into_iter().map(|placement| (&placement).into()).collect())
    }
}

/// What the reader of answers finds in a text.
fn placements(session: &Session, text: &str, n: Option<usize>) -> Result<Vec<Placement>, Failure> {
    let transcript = read::transcript(text, n, &CONTROL)?;
    if let lines @ [first, ..] = transcript.set_aside() {
        session.console.notice(format_args!(
            "Left out {} not written as the others are, from line {first} on.",
            counted(lines.len() as u64, "placement")
        ));
    }
    let mut placements = Vec::new();
    if let lines @ [first, ..] = transcript.set_aside() {
        session.console.notice(format_args!(
            "Left out {} not written as the others are, from line {first} on.",
            counted(lines.len() as u64, "placement")
        ));
    }
    for listing in transcript.listings {
        let mut more = listing.entries.into_iter().map(placement).collect::<Result<Vec<_>, _>>()?;
        if listing.is_illustration {
            let known: HashSet<_> =
                placements.iter().flat_map(Symmetry::images).map(|(_, image)| image).collect();
            more.retain(|placement| !known.contains(placement));
        }
        placements.append(&mut more);
    }
    Ok(placements)
}

fn placement(Entry { line, content }: Entry) -> Result<Placement, Failure> {
    match content {
        Content::Placement(placement) => Ok(placement),
        Content::Crowded(_) => {
            Err(Failure::new(format!("line {line}: two queens share a column; try `check`")))
        }
        Content::Malformed(flaw, _) => Err(Failure::new(format!("line {line}: {flaw}"))),
    }
}

fn kth_solution(
    session: &mut Session,
    board: &Board,
    unique: bool,
    k: usize,
) -> Result<Placement, Failure> {
    if board.admit_listing().is_err() {
        return Err(Failure::new(format!(
            "solutions are numbered only up to n = {}; bare `show` draws what `place` found",
            Limit::List.largest()
        )));
    }
    let too_few = |count: u64| {
        let only = if count > 0 { "only " } else { "" };
        let count = counted(count, solution(unique));
        let constraints = if board.is_constrained() { " with these constraints" } else { "" };
        let advice = if k >= FAR_DOWN { "; a placement needs commas or spaces" } else { "" };
        Failure::new(format!("n = {} has {only}{count}{constraints}{advice}", board.n()))
    };
    if k >= FAR_DOWN && board.n() <= LARGEST_JUDGED && !board.is_constrained() {
        // Counting is a hundred times faster than listing to the end in vain.
        count::with_progress(session, board, unique, None)?;
    }
    if let Some(count) = session.memo.known(board, unique).filter(|&count| count < k as u64) {
        return Err(too_few(count));
    }
    let (mut seen, mut found) = (0, None);
    let _progress = Progress::of_search("searching", board.n());
    CONTROL.begin(k as u64);
    session.search(board).unique(unique).for_each(|solution| {
        seen += 1;
        CONTROL.advance(1);
        found = (seen == k).then(|| solution.clone());
        if found.is_some() { Break(()) } else { Continue(()) }
    })?;
    found.ok_or_else(|| too_few(seen as u64))
}
