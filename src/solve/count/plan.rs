//! Runs a count, or some of its parts, on a team of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use fearless_simd::{Simd, dispatch};

use super::division::{Division, Part};
use super::piece::Worker;
use super::splits::Setting;
use super::tuning::{TOO_SMALL_FOR_THREADS, plan_bytes};
use super::unique::{Tally, Turned};
use super::vector::Backend;
use crate::board::Board;
use crate::error::Error;
use crate::memory;
use crate::solve::control::Control;
use crate::solve::team::{Queue, Team};

/// Which numbers of a [`Tally`] to find. The others stay 0.
#[derive(Clone, Copy)]
pub struct Scope {
    pub all: bool,
    /// Takes no notice of constraints.
    pub turned: bool,
}

/// Is given each part as it ends, in order, and may stop the count.
pub type Finished<'a> = &'a mut (dyn FnMut(Part, Tally) -> ControlFlow<()> + Send);

/// How to count one board, of 1 to 30. All threads share it, and none writes to it.
pub struct Plan {
    setting: Setting,
    division: Division,
    turned: Turned,
}

impl Plan {
    pub fn new(board: &Board) -> Result<Self, Error> {
        memory::ensure(plan_bytes(board.n()))?;
        let setting = Setting::new(board);
        Ok(Self { division: Division::new(&setting), setting, turned: Turned::new(board.n()) })
    }

    /// The splits that are worked out, with the empty lanes beside them.
    pub fn splits(&self) -> u64 {
        self.division.splits()
    }

    #[cfg(feature = "cli")]
    pub fn pieces(&self) -> u64 {
        self.division.len()
    }

    pub fn tally(&self, scope: Scope, team: Team, backend: Backend) -> Result<Tally, Error> {
        let mut found = Tally::default();
        self.tally_parts(scope, &[Part::WHOLE], team, backend, &mut |_, tally| {
            found = tally;
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    /// Threads draw pieces, not parts, so that none waits for another at the end of a part.
    pub fn tally_parts(
        &self,
        scope: Scope,
        parts: &[Part],
        team: Team,
        backend: Backend,
        finished: Finished,
    ) -> Result<(), Error> {
        let team = if self.setting.n <= TOO_SMALL_FOR_THREADS { team.alone() } else { team };
        // Even a part with no piece has a task, which reports it.
        let tasks = |part: &Part| part.share_of(self.division.len()).count().max(1) as u64;
        let starts =
            parts.iter().scan(0, |next, part| Some(std::mem::replace(next, *next + tasks(part))));
        let ledger = Mutex::new(Ledger { begun: BTreeMap::new(), reported: 0, finished });
        let run = Run { plan: self, scope, parts, starts: starts.collect(), ledger };
        let work =
            |queue: &Queue| dispatch!(backend.0, simd => run.work(simd, queue, team.control));
        team.share(parts.iter().map(tasks).sum(), work)?;
        Ok(())
    }
}

/// Some parts that are being counted. Their pieces are numbered anew, as *tasks*.
struct Run<'a, 'b> {
    plan: &'a Plan,
    scope: Scope,
    parts: &'a [Part],
    /// The first task of each part.
    starts: Vec<u64>,
    ledger: Mutex<Ledger<'b>>,
}

struct Ledger<'a> {
    /// For each part that has begun and is not yet reported: its sum, and the tasks that it lacks.
    begun: BTreeMap<usize, (Tally, usize)>,
    reported: usize,
    finished: Finished<'a>,
}

impl Run<'_, '_> {
    fn work<S: Simd>(&self, simd: S, queue: &Queue, control: &Control) -> Result<(), Error> {
        let Plan { setting, division, turned, .. } = self.plan;
        let mut worker = Worker::new(simd, setting, control)?;
        for task in queue.drain() {
            let index = self.starts.partition_point(|&start| start <= task) - 1;
            let mut pieces = self.parts[index].share_of(division.len());
            let tasks = pieces.clone().count().max(1);
            let mut tally = Tally::default();
            if let Some(piece) = pieces.nth((task - self.starts[index]) as usize) {
                if self.scope.all {
                    tally.all = worker
                        .count(&division.piece(piece))?
                        .try_into()
                        .map_err(|_| Error::Overflow)?;
                }
                if self.scope.turned {
                    turned.run_share(piece, division.len(), &mut tally);
                }
            }
            self.record(index, tasks, tally)?;
        }
        Ok(())
    }

    fn record(&self, index: usize, tasks: usize, tally: Tally) -> Result<(), Error> {
        let ledger = &mut *self.ledger.lock().expect("no thread has panicked");
        let (sum, lacking) = ledger.begun.entry(index).or_insert((Tally::default(), tasks));
        (*sum, *lacking) = (sum.checked_add(tally).ok_or(Error::Overflow)?, *lacking - 1);
        while let Some(&(sum, 0)) = ledger.begun.get(&ledger.reported) {
            ledger.begun.remove(&ledger.reported);
            if (ledger.finished)(self.parts[ledger.reported], sum).is_break() {
                return Err(Error::Stopped);
            }
            ledger.reported += 1;
        }
        Ok(())
    }
}
