//! Says on stderr that long work is alive, and how long it has to go.
//!
//! A terminal gets a line that is redrawn. A search that will be long also gets one *warning*,
//! which is all that a pipe or a log gets.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use console::Term;

use super::wrap::fitted;
use crate::cli::interrupt::CONTROL;
use crate::cli::terminal::reader_has_gone;
use crate::cli::wording::{duration, in_best_unit};
use crate::memory;
use crate::solve::Control;

/// How long the screen stays still before the line appears.
const PATIENCE: Duration = Duration::from_millis(500);

const TICK: Duration = Duration::from_millis(100);

/// Boards up to this size are done before anybody would look.
const INSTANT: usize = 12;

/// A count with so many seconds left gets a warning. It is under a minute, as estimates are rough.
const LONG_WAIT: f64 = 40.0;

/// With so many seconds left, advice comes with the warning.
const VERY_LONG_WAIT: f64 = 3600.0;

/// A search of unknown length gets a warning after so many seconds.
const UNKNOWN_WAIT: f64 = 5.0;

/// The stack of a new thread.
const THREAD_BYTES: usize = 2 << 20;

/// The most characters in the bar.
const BAR: usize = 24;

pub struct Screen {
    /// The length of the line that is showing.
    drawn: usize,
    last_output: Option<Instant>,
}

static SCREEN: Mutex<Screen> = Mutex::new(Screen { drawn: 0, last_output: None });

impl Screen {
    /// Spaces rub out the old line, since even a dumb terminal knows them.
    fn show(&mut self, line: &str, end: &str) {
        let old = std::mem::replace(&mut self.drawn, line.chars().count());
        if old + self.drawn > 0 {
            let _ = io::stderr().write_all(format!("\r{line:old$}{end}").as_bytes());
        }
    }

    fn clear(&mut self) {
        self.show("", "\r");
        self.last_output = Some(Instant::now());
    }
}

/// Takes the line off the screen, and keeps it off for as long as the result lives.
pub fn make_way() -> MutexGuard<'static, Screen> {
    let mut screen = lock();
    screen.clear();
    screen
}

/// Like [`make_way`], for a signal, which must not wait behind a write that is stuck.
pub fn try_make_way() -> Option<MutexGuard<'static, Screen>> {
    let mut screen = SCREEN.try_lock().ok()?;
    screen.clear();
    Some(screen)
}

fn lock() -> MutexGuard<'static, Screen> {
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows the progress of whatever runs under [`CONTROL`], for as long as it lives.
pub struct Progress(Option<Watcher>);

struct Watcher {
    /// A message says that no warning is needed, and dropping it ends the thread.
    alive: Sender<()>,
    /// It ends with a last word, if it drew anything.
    thread: JoinHandle<Option<String>>,
}

impl Progress {
    /// For work whose exit status matters even if nobody reads its output.
    pub fn start(label: String) -> Self {
        Self::watch(label, false, None)
    }

    /// For a search on a board of n, which is stopped if nobody is left to read its answer.
    pub fn of_search(verb: &str, n: usize) -> Self {
        Self::advising(verb, n, None)
    }

    /// Like [`Self::of_search`], with advice for a wait of over an hour.
    pub fn advising(verb: &str, n: usize, advice: Option<String>) -> Self {
        if n <= INSTANT { Self(None) } else { Self::watch(format!("{verb} n = {n}"), true, advice) }
    }

    /// The search is giving answers, which show that it is alive.
    pub fn needs_no_warning(&self) {
        if let Some(watcher) = &self.0 {
            let _ = watcher.alive.send(());
        }
    }

    /// Ends work that succeeded. If the line was shown, the time that it took stays in its place.
    pub fn finish(mut self) {
        if let Some(last_word) = self.end() {
            let _ = writeln!(io::stderr(), "{last_word}");
        }
    }

    fn watch(label: String, is_search: bool, advice: Option<String>) -> Self {
        let is_seen = io::stderr().is_terminal();
        drop(make_way());
        // The share that an earlier search reached says nothing of this one.
        CONTROL.forget_progress();
        // A thread that gets its stack and nothing more aborts the program.
        if memory::ensure(THREAD_BYTES).is_err() {
            return Self(None);
        }
        let (alive, ended) = mpsc::channel();
        let start = Instant::now();
        let thread = thread::Builder::new().spawn(move || {
            let seconds = || start.elapsed().as_secs_f64();
            let mut may_warn = is_search;
            let mut was_drawn = false;
            loop {
                match ended.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    Ok(()) => may_warn = false,
                    Err(RecvTimeoutError::Timeout) => {}
                }
                if is_search && reader_has_gone() {
                    CONTROL.stop();
                    continue;
                }
                let outlook = Outlook::of(&CONTROL);
                if may_warn && let Some(warning) = outlook.warning(seconds(), advice.as_deref()) {
                    may_warn = false;
                    let _hidden = make_way();
                    let _ = writeln!(io::stderr(), "{}", fitted(warning, &Term::stderr()));
                }
                was_drawn |= is_seen && draw(&label, seconds(), outlook);
            }
            was_drawn.then(|| format!("{label} took {}", duration(seconds())))
        });
        Self(thread.ok().map(|thread| Watcher { alive, thread }))
    }

    fn end(&mut self) -> Option<String> {
        let Watcher { alive, thread } = self.0.take()?;
        drop(alive);
        let last_word = thread.join().ok().flatten();
        drop(make_way());
        last_word
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.end();
    }
}

/// What is known of how long the work takes.
#[derive(Clone, Copy)]
enum Outlook {
    /// It may not end.
    Unknown,
    /// It is sure to end, but it is too soon to say when.
    Finite,
    /// So many seconds in all, by an estimate that was made beforehand.
    Forecast(f64),
    /// This share is done.
    Measured(f64),
}

impl Outlook {
    fn of(control: &Control) -> Self {
        match (control.progress(), control.forecast()) {
            // If a search is over and we are still here, it was only one step of the work.
            (Some(1.0..), _) => Self::Finite,
            (Some(done), _) => Self::Measured(done),
            (None, Some(seconds)) => Self::Forecast(seconds),
            (None, None) if control.has_tasks() => Self::Finite,
            (None, None) => Self::Unknown,
        }
    }

    /// After so many seconds.
    fn seconds_left(self, seconds: f64) -> Option<f64> {
        match self {
            Self::Unknown | Self::Finite => None,
            Self::Forecast(in_all) => (in_all > seconds).then_some(in_all - seconds),
            // Every stretch of a count is a fair sample of it, so its pace is the best guess.
            Self::Measured(done) => Some(seconds * (1.0 - done) / done),
        }
    }

    /// The warning that is due after so many seconds, if any.
    fn warning(self, seconds: f64, advice: Option<&str>) -> Option<String> {
        if matches!(self, Self::Unknown) && seconds > UNKNOWN_WAIT {
            return Some("This search is still going, and may not end. Ctrl-C stops it.".into());
        }
        let left = self.seconds_left(seconds).filter(|&left| left > LONG_WAIT)?;
        let warning = format!("This will take roughly {}. Ctrl-C stops it.", rough_duration(left));
        Some(match advice {
            Some(advice) if left > VERY_LONG_WAIT => format!("{warning}\n{advice}"),
            _ => warning,
        })
    }
}

/// Without the decimal, which an estimate does not deserve.
fn rough_duration(seconds: f64) -> String {
    let (amount, unit) = in_best_unit(seconds);
    format!("{amount:.0} {unit}")
}

/// Says whether the screen has been still for long enough to draw on.
fn draw(label: &str, seconds: f64, outlook: Outlook) -> bool {
    let mut screen = lock();
    let is_still = screen.last_output.is_none_or(|last| last.elapsed() >= PATIENCE);
    if is_still {
        // A line that reached the last column would wrap, and could not be rubbed out.
        let width = Term::stderr().size_checked().map_or(80, |(_, columns)| columns.into()) - 1;
        screen.show(&line(label, seconds, outlook, width), "");
    }
    is_still
}

fn line(label: &str, seconds: f64, outlook: Outlook, width: usize) -> String {
    let so_far = format!("{label}: {} so far", duration(seconds));
    let line = match (outlook, outlook.seconds_left(seconds)) {
        (Outlook::Measured(done), Some(left)) => {
            let left = duration(left);
            let figures = format!("{:.1}%, {left} left", 100.0 * done);
            let filled = "=".repeat((done * BAR as f64) as usize);
            Some(format!("{label} [{filled:BAR$}] {figures}"))
                .filter(|line| line.len() <= width)
                .unwrap_or_else(|| format!("{label}: {figures}"))
        }
        (_, Some(left)) => format!("{so_far}, roughly {} left", rough_duration(left)),
        (_, None) => so_far,
    };
    line.chars().take(width).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_count_is_announced_at_once_and_a_very_long_one_gets_advice() {
        let warning = |outlook: Outlook| outlook.warning(1.0, Some("Rest."));
        assert_eq!(warning(Outlook::Forecast(20.0)), None);
        assert_eq!(warning(Outlook::Measured(0.05)), None);
        for minutes in [Outlook::Forecast(500.0), Outlook::Measured(0.002)] {
            assert_eq!(warning(minutes).unwrap(), "This will take roughly 8 min. Ctrl-C stops it.");
        }
        let hours = warning(Outlook::Forecast(40_000.0)).unwrap();
        assert_eq!(hours, "This will take roughly 11 h. Ctrl-C stops it.\nRest.");
    }

    #[test]
    fn only_a_search_of_unknown_length_may_not_end() {
        let control = Control::new();
        assert_eq!(Outlook::of(&control).warning(1.0, None), None);
        assert!(Outlook::of(&control).warning(6.0, None).unwrap().contains("may not end"));
        control.begin(1000);
        assert_eq!(Outlook::of(&control).warning(6.0, None), None);
    }

    #[test]
    fn the_line_goes_by_the_forecast_until_there_is_progress() {
        let control = Control::new();
        let after = |seconds| line("counting", seconds, Outlook::of(&control), 44);
        control.set_forecast(600.0);
        control.begin(1000);
        assert_eq!(after(60.0), "counting: 60 s so far, roughly 9 min left");
        assert_eq!(after(660.0), "counting: 11 min so far");
        control.advance(500);
        assert_eq!(after(60.0), "counting: 50.0%, 60 s left");
        // Work that goes on after its search is not shown as done.
        control.advance(500);
        assert_eq!(after(60.0), "counting: 60 s so far");
    }

    #[test]
    fn a_narrow_window_loses_the_bar_and_keeps_the_figures() {
        let at = |width| line("counting n = 20", 10.0, Outlook::Measured(0.25), width);
        assert_eq!(at(79), "counting n = 20 [======                  ] 25.0%, 30 s left");
        assert_eq!(at(39), "counting n = 20: 25.0%, 30 s left");
    }
}
