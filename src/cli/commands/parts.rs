//! `count --part` and `count --resume`, which store a count part by part.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use clap::Args;
use encoding_rs::{Encoding, UTF_8};

use super::merge::{print_total, read_parts};
use crate::board::Board;
use crate::cli::failure::Failure;
use crate::cli::interrupt::Stoppable;
use crate::cli::os;
use crate::cli::output::progress::Progress;
use crate::cli::paths;
use crate::cli::session::Session;
use crate::cli::values;
use crate::cli::wording::{Quoted, counted};
use crate::parts::{Origin, PartLine, PartSet, Question};
use crate::solve::{LARGEST_IN_PARTS, Part, Plan, Search, Tally};

#[derive(Args, Default, PartialEq)]
pub struct PartFlags {
    /// Do part I of K, or a list such as 6,8-9/40, and print a line of each for `merge`
    #[arg(long, value_name = "I/K", allow_hyphen_values = true, value_parser = parts)]
    pub part: Option<Parts>,
    /// Store each part in FILE as it ends, and skip those that are there
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
}

/// Some parts of one count, in increasing order. There is at least one.
#[derive(Clone, PartialEq)]
pub struct Parts(pub Vec<Part>);

impl Parts {
    pub fn all(of: u32) -> Self {
        Self((1..=of).filter_map(|number| Part::new(number, of)).collect())
    }

    fn of(&self) -> u32 {
        self.0[0].of()
    }
}

impl PartFlags {
    pub fn any_is_given(&self) -> bool {
        *self != Self::default()
    }
}

fn parts(word: &str) -> Result<Parts, String> {
    let number = |word: &str| u32::try_from(values::positive(word).ok()?).ok();
    let read = || {
        let (list, of_word) = word.trim().split_once('/')?;
        let of = number(of_word)?;
        let single = number(list).and_then(|number| Some(Parts(vec![Part::new(number, of)?])));
        let listed = || {
            let range = |range: &str| {
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let [first, last] = [first, last].map(|end| Part::new(number(end)?, of));
                Some([first?.number(), last?.number()]).filter(|[first, last]| first <= last)
            };
            let mut ranges = list.split(',').map(range).collect::<Option<Vec<_>>>()?;
            ranges.sort_unstable();
            let mut next = 1;
            let numbers = ranges.into_iter().flat_map(|[first, last]| {
                let fresh = first.max(next)..=last;
                next = next.max(last + 1);
                fresh
            });
            numbers.map(|number| Part::new(number, of)).collect::<Option<_>>().map(Parts)
        };
        // 1,500 is one number for whoever writes K that way too.
        if of_word.contains(',') { single.or_else(listed) } else { listed().or(single) }
    };
    read().ok_or(
        "write I/K or a list such as 6,8-9/40, with parts from 1 to K and K at most 1,000,000"
            .into(),
    )
}

/// Why a count cannot be divided, if so.
pub fn obstacle(board: &Board, unique: bool) -> Option<String> {
    if board.n() > LARGEST_IN_PARTS {
        return Some(format!("n is too large to count in parts: the limit is {LARGEST_IN_PARTS}"));
    }
    (unique && board.is_constrained() && board.might_allow_images()).then(|| {
        "this --unique count cannot be divided: two images of one solution might both meet the \
         constraints, and parts never see a solution to tell; leave out --unique, or --part and \
         --resume"
            .into()
    })
}

pub fn count(
    session: &mut Session,
    board: &Board,
    unique: bool,
    threads: Option<usize>,
    flags: PartFlags,
) -> Result<(), Failure> {
    if let Some(why) = obstacle(board, unique) {
        return Err(Failure::new(why));
    }
    let fewest = fewest_parts(board);
    if flags.part.as_ref().is_some_and(|parts| parts.of() < fewest) {
        return Err(Failure::new(format!(
            "K must be at least {fewest} for this board, so that no subtotal can overflow"
        )));
    }
    // These constraints allow no two images of a solution, so every solution is unique.
    let unique = unique && !board.is_constrained();
    let search = session.search(board).threads(threads.unwrap_or(0)).unique(unique);
    let plan = search.plan_parts()?.ok_or_else(|| {
        Failure::new(
            "this board is counted far quicker one solution at a time, which cannot be divided; \
             leave out --part and --resume",
        )
    })?;
    let job = Job { board, search, plan, question: Question::new(board, unique) };
    if let Some(path) = flags.resume {
        return resume(session, &job, flags.part, &path);
    }
    let Parts(parts) = flags.part.unwrap_or_else(|| Parts::all(1));
    let out = &mut session.console;
    run(&job, &parts, |line| {
        writeln!(out, "{line}")?;
        Ok(out.flush()?)
    })
}

/// A count that can be divided.
struct Job<'a> {
    board: &'a Board,
    search: Search<'a>,
    plan: Plan,
    question: Question,
}

/// A subtotal must stay under 2^63. Q(29) is 3.1 times that, and Q(30) should be 37 times. A fixed
/// queen leaves fewer solutions than the next smaller board has.
fn fewest_parts(board: &Board) -> u32 {
    match board.open_columns() {
        ..=28 => 1,
        29 => 4,
        _ => 50,
    }
}

/// How many parts `--resume` makes. One of an empty board takes a core a few seconds at n = 24, a
/// minute or two at 28 and 29, and about twenty minutes at 30.
fn parts_to_resume(Job { board, plan, .. }: &Job) -> u32 {
    const FROM_20: [u32; 9] = [20, 50, 200, 1000, 5000, 20_000, 50_000, 100_000, 200_000];
    let usual = *FROM_20.get(board.open_columns().saturating_sub(20)).unwrap_or(&Part::MOST);
    // Constraints may leave so few pieces that most parts would be empty.
    let pieces = if board.is_constrained() { plan.pieces() } else { u64::MAX };
    (pieces.min(usual.into()) as u32).max(fewest_parts(board))
}

/// Does those of the wanted parts that the file lacks. If all are wanted, it prints the total.
fn resume(
    session: &mut Session,
    job: &Job,
    wanted: Option<Parts>,
    path: &Path,
) -> Result<(), Failure> {
    let mut file = ResumeFile::open(path)?;
    let stored = file.set.first().map(|line| (line.question.clone(), line.part.of()));
    let asked_of = wanted.as_ref().map(Parts::of);
    let of = asked_of.or(stored.as_ref().map(|&(_, of)| of)).unwrap_or(parts_to_resume(job));
    let is_whole = wanted.is_none();
    let Parts(mut parts) = wanted.unwrap_or_else(|| Parts::all(of));
    let asked = parts.len();
    parts.retain(|&part| !file.set.has(part));

    if let Some((stored, stored_of)) = stored {
        let refuse = |why| Failure::new(format!("{} is left as it is: {why}", file.name()));
        if !stored.asks_as(&job.question) || stored_of != of {
            return Err(refuse(format!(
                "it holds another question, '{stored}' in {stored_of} parts"
            )));
        }
        // A finished count needs no division.
        if let Some(why) = stored.foreign_division().filter(|_| !parts.is_empty()) {
            return Err(refuse(why));
        }
        let done = asked - parts.len();
        session.console.notice(format_args!(
            "{} has {done} of {}.",
            file.name(),
            counted(asked as u64, "part")
        ));
    }
    run(job, &parts, |line| file.append(line))?;
    if is_whole {
        print_total(session, &file.set)?;
    }
    Ok(())
}

/// Counts some parts, and hands each one's line to `keep` as it ends.
fn run(
    Job { search, plan, question, .. }: &Job,
    parts: &[Part],
    mut keep: impl FnMut(PartLine) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let verb = match parts {
        [] => return Ok(()),
        [part] => format!("counting part {part} of"),
        _ => format!("counting {} parts of", parts.len()),
    };
    let progress = Progress::of_search(&verb, question.n);
    let mut clock = os::cpu_time();
    let mut kept = Ok(());
    let counted = search.tally_parts(plan, parts, &mut |part, tally: Tally| {
        let subtotal = if question.unique { tally.unchanged(question.n) } else { tally.all };
        let start = std::mem::replace(&mut clock, os::cpu_time());
        let cpu = clock.saturating_sub(start);
        kept = keep(PartLine { question: question.clone(), part, subtotal, cpu });
        if kept.is_ok() { Continue(()) } else { Break(()) }
    });
    kept?;
    counted?;
    progress.finish();
    Ok(())
}

/// Several times what a million part lines take.
const LARGEST_FILE: u64 = 1_000_000_000;

const IN_USE: &str = "another count or program is writing to it";

/// The file of `--resume`, which gains a part line as each part ends.
struct ResumeFile {
    file: File,
    /// The bytes that we have read or written.
    len: u64,
    /// Its last line so far.
    end: Origin,
    /// The last line has no line break, as after a crash.
    is_torn: bool,
    set: PartSet,
}

impl ResumeFile {
    /// Reads the file, or makes an empty one. Nothing that it holds is ever changed.
    fn open(path: &Path) -> Result<Self, Failure> {
        let name = Quoted(&path.to_string_lossy()).to_string();
        let refuse = |why: &str| Failure::new(format!("cannot resume from {name}: {why}"));
        let path = paths::expand_to_one(path)?;
        let is_unfit = |file: std::fs::Metadata| !file.is_file() || file.len() > LARGEST_FILE;
        if path == Path::new("-") || path.metadata().is_ok_and(is_unfit) {
            return Err(refuse("it must be an ordinary file of at most 1 GB"));
        }
        let file =
            os::open_as_only_writer(OpenOptions::new().read(true).append(true).create(true), &path);
        let file = file.map_err(|error| match error.kind() {
            io::ErrorKind::ResourceBusy => refuse(IN_USE),
            _ => refuse(&error.to_string()),
        })?;

        let unreadable = |error| Failure::unreadable(&name, &error);
        let mut bytes = BufReader::new(Stoppable(file));
        let start = bytes.fill_buf().map_err(unreadable)?;
        if Encoding::for_bom(start).is_some_and(|(encoding, _)| encoding != UTF_8) {
            return Err(refuse("it is in UTF-16, and new lines would not be; save it as UTF-8"));
        }
        let mut set = PartSet::default();
        let end = read_parts(&mut set, &name, &mut bytes)?;
        // What cannot be read might be parts of another division, which ours would spoil.
        if let Some(Origin { line, .. }) = set.first_stray {
            return Err(refuse(&format!(
                "line {line} is not an intact part line; delete that line, or name a new file"
            )));
        }
        let mut file = bytes.into_inner().0;
        let len = file.stream_position().map_err(unreadable)?;
        let mut last = [b'\n'];
        if len > 0 {
            file.seek(SeekFrom::Start(len - 1))
                .and_then(|_| file.read_exact(&mut last))
                .map_err(unreadable)?;
        }
        Ok(Self { file, len, end, is_torn: last != [b'\n'], set })
    }

    fn name(&self) -> &str {
        &self.end.source
    }

    /// Returns once the line is on the disk.
    fn append(&mut self, line: PartLine) -> Result<(), Failure> {
        let line_break = if std::mem::take(&mut self.is_torn) { "\n" } else { "" };
        self.write(&format!("{line_break}{line}\n"))
            .map_err(|error| Failure::new(format!("cannot write to {}: {error}", self.name())))?;
        self.end.line += 1;
        self.set.add(self.end.clone(), line).map_err(Failure::new)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        // Where the file system has no locks, this is how two counts find out about each other.
        if self.file.metadata()?.len() > self.len {
            return Err(io::Error::other(IN_USE));
        }
        self.file.write_all(text.as_bytes())?;
        self.len += text.len() as u64;
        os::sync(&self.file)
    }
}
