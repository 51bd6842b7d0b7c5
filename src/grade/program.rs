//! Runs a program once, within limits of time and output.

use std::io::{self, Read};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::process::{Launch, Process, SIZE};
use super::stdin::{Afterwards, type_lines};
use crate::error::Error;
use crate::read::{SMALLEST_TELLING, Unreadable, lex, text::read_all, words};
use crate::solve::{Control, Stopped};

pub const LARGEST_ASKED: usize = 10;

/// What a run may print, in bytes, and all the sizes together. All 40,320 orders of 8 rows fit.
pub const OUTPUT_CAP: usize = 4_000_000;

/// Output is read in pieces of this size, and no more than that is kept of a flood.
const CHUNK: usize = 1 << 16;

const TICK: Duration = Duration::from_millis(2);

/// How long to wait for the last output. Only a process that got away makes us wait it out.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub struct Program<'a> {
    pub launch: &'a dyn Answer,
    /// What to type for a size, a line for each word, if not just the size.
    pub input: Option<&'a str>,
    pub time_limit: Duration,
    pub control: &'a Control,
}

/// Something to put questions to: a program, or in the tests an imitation of one.
pub trait Answer {
    fn answer(&self, question: Question, control: &Control) -> Result<Run, NoRun>;

    fn name(&self) -> String;

    fn takes_n_as_argument(&self) -> bool;
}

#[derive(Clone)]
pub struct Question {
    /// The size that is asked first.
    pub n: usize,
    pub lines: Vec<String>,
    pub afterwards: Afterwards,
    pub time_limit: Duration,
    pub cap: usize,
}

/// Why there is no run to judge.
pub enum NoRun {
    CannotStart(io::Error),
    Unreadable(Unreadable),
    Stopped,
}

pub struct Run {
    pub question: Question,
    pub stdout: String,
    pub stderr: String,
    pub ending: Ending,
    pub took: Duration,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    Crashed(ExitStatus),
    TimedOut,
    Flooded,
}

impl Program<'_> {
    fn question(&self, sizes: &[i32], afterwards: Afterwards) -> Question {
        let usual = if self.launch.takes_n_as_argument() { "" } else { SIZE };
        let words = self.input.unwrap_or(usual).split_whitespace();
        let lines = |n: &i32| {
            words.clone().map(|word| word.replace(SIZE, &n.to_string())).collect::<Vec<_>>()
        };
        Question {
            n: sizes[0].try_into().unwrap_or(0),
            lines: sizes.iter().flat_map(lines).collect(),
            afterwards,
            time_limit: self.time_limit,
            cap: OUTPUT_CAP,
        }
    }

    pub fn run(&self, sizes: &[i32], afterwards: Afterwards) -> Result<Run, NoRun> {
        self.launch.answer(self.question(sizes, afterwards), self.control)
    }

    /// One run for each size, with `last` typed after it.
    ///
    /// What hangs on one size is likely to hang on the next. So that ends the special cases, or
    /// else the boards that follow them, and costs at most two time limits.
    pub fn run_sizes(&self, last: &[i32]) -> Result<Vec<Run>, NoRun> {
        let mut runs: Vec<Run> = Vec::new();
        for n in 1..=LARGEST_ASKED {
            if n == SMALLEST_TELLING || runs.last().is_none_or(Run::has_ended) {
                let question = self.question(&[&[n as i32], last].concat(), Afterwards::Close);
                let cap = OUTPUT_CAP.saturating_sub(runs.iter().map(|run| run.stdout.len()).sum());
                runs.push(self.launch.answer(Question { cap, ..question }, self.control)?);
            }
        }
        Ok(runs)
    }

    /// Asks the sizes of earlier runs in one, which gets their time and output on top of its own.
    pub fn run_series(&self, earlier: &[&Run], last: i32) -> Result<Run, NoRun> {
        let sizes: Vec<_> = earlier.iter().map(|run| run.n() as i32).chain([last]).collect();
        let mut question = self.question(&sizes, Afterwards::Close);
        question.time_limit += earlier.iter().map(|run| run.took).sum::<Duration>();
        question.cap += earlier.iter().map(|run| run.stdout.len()).sum::<usize>();
        self.launch.answer(question, self.control)
    }

    /// Whether a run went badly only because it asked for more than was typed. Given a few more
    /// lines, such a program quits, or at least gets further.
    pub fn wanted_more(&self, run: &Run) -> Result<bool, NoRun> {
        let mut question = run.question.clone();
        question.lines.extend(["0"; 3].map(String::from));
        let again = self.launch.answer(question, self.control)?;
        let is_further =
            run.has_ended() && (!again.has_ended() || again.stdout.len() > run.stdout.len() + 5);
        Ok(again.has_quit() || is_further)
    }
}

impl Answer for Launch {
    fn name(&self) -> String {
        self.name()
    }

    fn takes_n_as_argument(&self) -> bool {
        self.takes_n_as_argument()
    }

    fn answer(&self, question: Question, control: &Control) -> Result<Run, NoRun> {
        let Question { time_limit, cap, .. } = question;
        let (_typing, stdin) = type_lines(&question.lines, question.afterwards)?;
        let mut process = self.start(Some(question.n), stdin)?;
        let mut output = Output::of(&mut process)?;
        let start = Instant::now();
        let mut ending = loop {
            control.check()?;
            if !output.gather(TICK) {
                thread::sleep(TICK);
            }
            if output.len() > cap {
                break Ending::Flooded;
            } else if let Some(status) = process.status()? {
                break Ending::Exited(status);
            } else if start.elapsed() > time_limit {
                break Ending::TimedOut;
            }
        };
        let took = start.elapsed();
        drop(process);
        while output.len() <= cap && start.elapsed() < took + LAST_WORDS && output.gather(TICK) {
            control.check()?;
        }

        if output.len() > cap {
            ending = Ending::Flooded;
            output.streams.iter_mut().for_each(|bytes| bytes.truncate(CHUNK));
        }
        let [stdout, stderr] = output.streams.map(|bytes| read_all(&bytes[..], u64::MAX - 1));
        let (stdout, stderr) = (stdout?.unwrap_or_default(), stderr?.unwrap_or_default());
        if let Ending::Exited(status) = ending
            && is_crash(status, &stderr)
        {
            ending = Ending::Crashed(status);
        }
        Ok(Run { question, stdout, stderr, ending, took })
    }
}

/// A status alone does not tell: many programs quit with `exit(1)` and a line of complaint.
fn is_crash(status: ExitStatus, stderr: &str) -> bool {
    // A signal leaves no code, and on Windows a fault leaves one of these.
    let is_fault = status.code().is_none_or(|code| code.cast_unsigned() >> 24 == 0xC0);
    is_fault
        || stderr.lines().any(words::is_crash)
        || !status.success() && stderr.trim().contains('\n')
}

impl Run {
    /// The size that it was asked first.
    pub fn n(&self) -> usize {
        self.question.n
    }

    /// Whether it ended by itself, well or badly.
    pub fn has_ended(&self) -> bool {
        matches!(self.ending, Ending::Exited(_) | Ending::Crashed(_))
    }

    pub fn has_quit(&self) -> bool {
        matches!(self.ending, Ending::Exited(_))
    }

    /// A program that crashes on being told to quit, as it did in `idle`, still answered before that.
    pub fn excuse_last_crash(&mut self, idle: &Self) {
        if let (Ending::Crashed(status), Ending::Crashed(_)) = (self.ending, idle.ending)
            && self.stdout != idle.stdout
            && self
                .stderr
                .lines()
                .zip(idle.stderr.lines())
                .all(|(a, b)| lex::wording(a) == lex::wording(b))
        {
            self.ending = Ending::Exited(status);
        }
    }
}

/// What has come so far on stdout and stderr.
struct Output {
    streams: [Vec<u8>; 2],
    chunks: Receiver<(usize, Vec<u8>)>,
}

impl Output {
    fn of(process: &mut Process) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        let (stdout, stderr) = process.take_output();
        forward(0, stdout, sender.clone())?;
        forward(1, stderr, sender)?;
        Ok(Self { streams: Default::default(), chunks })
    }

    /// Waits a while for more, and tells whether any can still come.
    fn gather(&mut self, patience: Duration) -> bool {
        let received = self.chunks.recv_timeout(patience);
        received.map(|(stream, chunk)| self.streams[stream].extend(chunk))
            != Err(RecvTimeoutError::Disconnected)
    }

    fn len(&self) -> usize {
        self.streams.iter().map(Vec::len).sum()
    }
}

fn forward(
    stream: usize,
    mut pipe: impl Read + Send + 'static,
    sender: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let work = move || {
        let mut buffer = vec![0; CHUNK];
        while let Ok(len @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..len].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(work).map(drop)
}

impl From<io::Error> for NoRun {
    fn from(error: io::Error) -> Self {
        Self::CannotStart(error)
    }
}

impl From<Stopped> for NoRun {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Unreadable> for NoRun {
    fn from(why: Unreadable) -> Self {
        if why == Unreadable::Stopped { Self::Stopped } else { Self::Unreadable(why) }
    }
}

/// No board that we ask about is past a limit, so a search can only have been stopped.
impl From<Error> for NoRun {
    fn from(_: Error) -> Self {
        Self::Stopped
    }
}
