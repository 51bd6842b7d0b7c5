//! `check`: reads an answer, has it judged, and prints the verdict.

mod json;
mod partial;
mod text;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Args, ValueEnum};

use self::partial::Prospect;
pub use self::text::blame;
use super::puzzle::{ConstraintFlags, Given};
use crate::board::{Board, Position};
use crate::check::{Conclusion, Demand, Evidence, Explanation, Judge, Judgement, LARGEST_JUDGED};
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::interrupt::{self, CONTROL};
use crate::cli::output::progress::Progress;
use crate::cli::session::Session;
use crate::cli::sizes;
use crate::cli::source::{ANSWER, Source};
use crate::cli::wording::Quoted;
use crate::error::Error;
use crate::read::{self, Unreadable};
use crate::solve::Search;

pub fn command() -> Command {
    Command::new("check", run)
        .listed("check [FILE]", "judge a placement, or the output of your own program")
        .takes_all("Demand every solution")
        .takes_unique("Demand one solution from each class under symmetry")
}

/// Judge placements and counts in any usual notation, and explain the faults.
/// Status: 0 right, 1 wrong, 2 cannot tell.
#[derive(Args)]
#[command(after_help = "Example: queens check --all output.txt")]
pub struct CheckArgs {
    /// A file if it exists; or a placement or partial board; else stdin
    #[arg(value_name = "FILE|PLACEMENT")]
    pub words: Vec<OsString>,
    /// The board size, where the answer does not say
    #[arg(long, value_parser = sizes::one)]
    pub n: Option<usize>,
    /// Also show the lines that were passed over
    #[arg(long)]
    pub passed_over: bool,
    /// text (the default), or json for autograders
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    pub format: Option<ReportFormat>,
    #[command(flatten)]
    pub constraints: ConstraintFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
}

pub fn run(session: &mut Session, args: CheckArgs, options: Options) -> Result<Status, Failure> {
    let flag = options.all.then_some(Demand::All).or(options.unique.then_some(Demand::Unique));
    let result = check(session, &args, flag);
    if let (Some(ReportFormat::Json), Err(Failure::Message(message))) = (args.format, &result) {
        // An autograder gets a document whatever happens.
        writeln!(session.console, "{}", json::unreadable(message))?;
    }
    result
}

fn check(session: &mut Session, args: &CheckArgs, flag: Option<Demand>) -> Result<Status, Failure> {
    if args.constraints.reads_of_stdin() > 0 && (args.words.is_empty() || args.words == ["-"]) {
        return Err(Failure::new("the answer and the board cannot both come from stdin"));
    }
    let given = Given::read(session, args.n, &args.constraints)?;
    let mut source = Source::of_words(session, &args.words)?;
    let text = source.text(ANSWER)?;
    if let Some(starts) = partial::read(session, &text, args.n.or(given.n()), source.is_argument)? {
        if flag.is_some() {
            return Err(Failure::new("a partial board is no list; leave out --all and --unique"));
        }
        return check_partial(session, starts, &given, args.format);
    }
    let progress = Progress::start("checking".into());
    let transcript = read::transcript(&text, args.n.or(given.n()), &CONTROL)?;

    let sizes: BTreeSet<_> = transcript.listings.iter().filter_map(|listing| listing.n).collect();
    let mut boards =
        sizes.into_iter().map(|n| given.board(session, n)).collect::<Result<Vec<_>, _>>()?;
    boards.retain(Board::is_constrained);
    let memo = &mut session.memo;
    let mut judge = Judge::new(&CONTROL)
        .counter(|board, unique| memo.count(Search::new(board).control(&CONTROL), board, unique));
    if args.constraints.any_is_given() {
        judge = judge.boards(boards);
    }
    let is_beyond = |listing: &&read::Listing| {
        flag.is_some()
            && !listing.entries.is_empty()
            && listing.n.is_some_and(|n| judge.is_beyond(n))
    };
    if let Some(listing) = transcript.listings.iter().find(is_beyond) {
        return Err(Failure::new(format!(
            "line {}: completeness is judged only up to n = {LARGEST_JUDGED}; leave out --all and --unique",
            listing.line
        )));
    }
    let judgement = Judgement::of(&transcript, flag, &mut judge)?;
    let mut why = Explanation::default();
    // The mistakes are run on plain boards, which show nothing about others.
    if !args.constraints.any_is_given() && judgement.conclusion == Conclusion::Wrong {
        why = Explanation::of(&Evidence::of(&judgement.findings));
    }
    interrupt::check()?;
    drop((judge, progress));

    if args.passed_over {
        passed_over(&text, &judgement).for_each(|line| session.console.notice(line));
    }
    let status = match judgement.conclusion {
        Conclusion::Right => Status::Success,
        Conclusion::Wrong => Status::Wrong,
        Conclusion::Incomplete => Status::Failed,
        Conclusion::NothingJudged => {
            let why = text::left_out(&judgement)
                .unwrap_or(format!("found no placement or count in {}", source.name));
            return Err(Failure::new(format!("nothing to check: {why}")));
        }
    };
    let printed = match args.format {
        Some(ReportFormat::Json) => json::print(&mut session.console, &judgement, &why),
        _ => text::print(&mut session.console, &judgement, &why),
    };
    reported(status, printed)
}

fn check_partial(
    session: &mut Session,
    starts: Vec<Position>,
    given: &Given,
    format: Option<ReportFormat>,
) -> Result<Status, Failure> {
    let prospects = starts.into_iter().map(|start| Prospect::of(session, start, given));
    let prospects = prospects.collect::<Result<Vec<_>, _>>()?;
    let printed = match format {
        Some(ReportFormat::Json) => partial::print_json(&mut session.console, &prospects),
        _ => partial::print_text(&mut session.console, &prospects),
    };
    reported(partial::status(&prospects), printed)
}

/// The verdict stands even if nobody reads the report to its end.
fn reported(status: Status, printed: io::Result<()>) -> Result<Status, Failure> {
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

/// The first lines that were not read, each with its number.
fn passed_over(text: &str, judgement: &Judgement) -> impl Iterator<Item = String> {
    let lines = judgement.transcript.passed_over().map(|phrase| phrase.line);
    let unread: BTreeSet<_> = lines.chain(judgement.doubts.iter().copied()).collect();
    let unread = text.lines().zip(1..).filter(move |(_, line)| unread.contains(line)).take(1000);
    unread.map(|(text, line)| format!("passed over line {line}: {}", Quoted(text.trim())))
}

impl From<Unreadable> for Failure {
    fn from(why: Unreadable) -> Self {
        if why == Unreadable::Stopped { Error::Stopped.into() } else { Self::new(why.to_string()) }
    }
}
