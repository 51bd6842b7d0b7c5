//! Runs a program once, within limits of time and output.

use std::io::{self, Read};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::process::{Launch, Process};
use super::sizes::{LARGEST_ASKED, SMALLEST_TELLING};
use super::stdin::{Afterwards, type_lines};
use crate::error::Error;
use crate::read::{self, text::read_all};
use crate::solve::{Control, Stopped};

/// What a run may print, in bytes, and all the sizes together. All 40,320 orders of 8 rows fit, with labels.
pub const OUTPUT_CAP: usize = 4_000_000;

/// Output is read in pieces of this size, and no more than that is kept of a flood.
const CHUNK: usize = 1 << 16;

const TICK: Duration = Duration::from_millis(2);

/// How long to wait for the last output. Only a process that got away makes us wait it out.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub struct Program<'a> {
    pub launch: &'a Launch,
    pub time_limit: Duration,
    pub control: &'a Control,
}

/// Why there is no run to judge.
pub enum NoRun {
    CannotStart(io::Error),
    Stopped,
}

pub struct Run {
    /// The numbers that were typed, one a line.
    pub input: Vec<i32>,
    pub stdout: String,
    pub stderr: String,
    pub ending: Ending,
    took: Duration,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    Crashed(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

impl Program<'_> {
    pub fn run(&self, input: &[i32], afterwards: Afterwards) -> Result<Run, NoRun> {
        self.run_within(input, afterwards, self.time_limit, OUTPUT_CAP)
    }

    /// One run for each size, with `last` typed after it.
    ///
    /// What hangs on one size is likely to hang on the next. So that ends the special cases, or
    /// else the boards that follow them, and costs at most two time limits.
    pub fn run_sizes(&self, last: &[i32]) -> Result<Vec<Run>, NoRun> {
        let mut runs: Vec<Run> = Vec::new();
        for n in 1..=LARGEST_ASKED {
            if n == SMALLEST_TELLING || runs.last().is_none_or(Run::has_ended) {
                let input = [&[n as i32], last].concat();
                let cap = OUTPUT_CAP.saturating_sub(runs.iter().map(|run| run.stdout.len()).sum());
                runs.push(self.run_within(&input, Afterwards::Close, self.time_limit, cap)?);
            }
        }
        Ok(runs)
    }

    /// A run that does the work of earlier ones gets their time and output on top of its own.
    pub fn run_again(&self, input: &[i32], earlier: &[&Run]) -> Result<Run, NoRun> {
        let time_limit = self.time_limit + earlier.iter().map(|run| run.took).sum::<Duration>();
        let cap = OUTPUT_CAP + earlier.iter().map(|run| run.stdout.len()).sum::<usize>();
        self.run_within(input, Afterwards::Close, time_limit, cap)
    }

    fn run_within(
        &self,
        input: &[i32],
        afterwards: Afterwards,
        time_limit: Duration,
        cap: usize,
    ) -> Result<Run, NoRun> {
        let lines: Vec<_> = input.iter().map(i32::to_string).collect();
        let (_typing, stdin) = type_lines(&lines, afterwards)?;
        let n = input.first().and_then(|&n| usize::try_from(n).ok());
        let n = n.filter(|_| self.launch.takes_n_as_argument());
        let mut process = self.launch.start(n, stdin)?;
        let mut output = Output::of(&mut process)?;
        let start = Instant::now();
        let mut ending = loop {
            self.control.check()?;
            if !output.gather(TICK) {
                thread::sleep(TICK);
            }
            if output.len() > cap {
                break Ending::Flooded;
            } else if let Some(status) = process.status()? {
                break Ending::Exited(status);
            } else if start.elapsed() > time_limit {
                break Ending::TimedOut(self.time_limit);
            }
        };
        let took = start.elapsed();
        drop(process);
        while output.len() <= cap && start.elapsed() < took + LAST_WORDS && output.gather(TICK) {
            self.control.check()?;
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
        Ok(Run { input: input.to_vec(), stdout, stderr, ending, took })
    }
}

/// A status alone does not tell: many programs quit with `exit(1)` and a line of complaint.
fn is_crash(status: ExitStatus, stderr: &str) -> bool {
    // A signal leaves no code, and on Windows a fault leaves one of these.
    let is_fault = status.code().is_none_or(|code| code.cast_unsigned() >> 24 == 0xC0);
    is_fault || read::crash(stderr).is_some() || !status.success() && stderr.trim().contains('\n')
}

impl Run {
    /// The size that it was asked first.
    pub fn n(&self) -> usize {
        self.input[0] as usize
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

/// No board that we ask about is past a limit, so a search can only have been stopped.
impl From<Error> for NoRun {
    fn from(_: Error) -> Self {
        Self::Stopped
    }
}
