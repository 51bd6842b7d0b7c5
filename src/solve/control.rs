//! How a caller stops a search and watches its progress.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::error::Error;

/// Lets another thread stop a [`Search`](crate::Search), and see how far it has come.
///
/// ```
/// use queens::{Board, Control, Error, Search};
///
/// let control = Control::new();
/// let board = Board::new(26)?;
/// std::thread::scope(|scope| {
///     let counting = scope.spawn(|| Search::new(&board).control(&control).count());
///     control.stop();
///     assert_eq!(counting.join().unwrap(), Err(Error::Stopped));
/// });
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    progress: Progress,
}

/// On cache lines of its own, so that writing it does not slow the threads that poll `stopped`.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    /// The seconds that the count should take in all, or 0.
    forecast: AtomicU64,
}

/// The search was told to stop.
#[derive(Debug)]
pub struct Stopped;

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl Control {
    /// A control that has not been told to stop.
    pub const fn new() -> Self {
        let progress = Progress {
            done: AtomicU64::new(0),
            total: AtomicU64::new(0),
            forecast: AtomicU64::new(0),
        };
        Self { stopped: AtomicBool::new(false), progress }
    }

    /// Makes every search under this control end soon with [`Error::Stopped`].
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// The share of a count that is done, from 0 to 1, once there is enough to judge by.
    pub fn progress(&self) -> Option<f64> {
        /// Tasks differ widely in size, so the first few say little about the rest.
        const FAIR_SAMPLE: u64 = 32;
        let done = self.progress.done.load(Relaxed);
        let total = self.progress.total.load(Relaxed);
        let enough = total > 0 && done >= FAIR_SAMPLE.min(total.div_ceil(100));
        enough.then(|| (done as f64 / total as f64).min(1.0))
    }

    /// Makes it ready for another search, once those that it stopped have ended.
    ///
    /// ```
    /// use queens::{Board, Control, Error, Search};
    ///
    /// let board = Board::new(8)?;
    /// let control = Control::new();
    /// let search = Search::new(&board).control(&control);
    /// control.stop();
    /// assert_eq!(search.count(), Err(Error::Stopped));
    /// control.reset();
    /// assert_eq!(search.count(), Ok(92));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reset(&self) {
        self.stopped.store(false, Relaxed);
        self.forget_progress();
    }

    pub(crate) fn forget_progress(&self) {
        self.begin(0);
        self.progress.forecast.store(0, Relaxed);
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    pub(crate) fn begin(&self, tasks: u64) {
        self.progress.done.store(0, Relaxed);
        self.progress.total.store(tasks, Relaxed);
    }

    pub(crate) fn advance(&self, tasks: u64) {
        self.progress.done.fetch_add(tasks, Relaxed);
    }
}

/// What only the program's progress line needs.
#[cfg(feature = "cli")]
impl Control {
    /// Whether the search has a known number of tasks, and so is sure to end.
    pub(crate) fn has_tasks(&self) -> bool {
        self.progress.total.load(Relaxed) > 0
    }

    /// The seconds that a long count should take in all.
    pub(crate) fn forecast(&self) -> Option<f64> {
        let seconds = self.progress.forecast.load(Relaxed);
        (seconds > 0).then_some(seconds as f64)
    }

    pub(crate) fn set_forecast(&self, seconds: f64) {
        self.progress.forecast.store(seconds as u64, Relaxed);
    }
}
