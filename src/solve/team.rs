//! Shares numbered tasks among threads, which draw them from one counter.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::control::{Control, Stopped};

/// How many threads to use, and who they answer to.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    /// `None` for one on each core.
    pub threads: Option<NonZero<usize>>,
    pub control: &'a Control,
}

/// The tasks that no thread has drawn yet.
pub struct Queue<'a> {
    next: AtomicU64,
    end: u64,
    control: &'a Control,
}

pub fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

impl Team<'_> {
    pub fn size(self) -> usize {
        self.threads.unwrap_or_else(cores).get()
    }

    pub fn alone(self) -> Self {
        Self { threads: Some(NonZero::<usize>::MIN), ..self }
    }

    /// Runs `work` on each thread, this one included, and returns what each found.
    pub fn share<T: Send, E: From<Stopped> + Send>(
        self,
        tasks: u64,
        work: impl Fn(&Queue) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let control = self.control;
        control.begin(tasks);
        let queue = Queue { next: AtomicU64::new(0), end: tasks, control };
        let threads = self.size();
        // One thread's failure ends the work for all.
        let work =
            |queue: &Queue| work(queue).inspect_err(|_| queue.next.store(queue.end, Relaxed));
        let results = thread::scope(|scope| {
            // If the system grants fewer threads, those that started do all the work.
            let helpers: Vec<_> = (1..threads)
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, || work(&queue)).ok())
                .collect();
            let others = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            std::iter::once(work(&queue)).chain(others).collect()
        });
        // A stopped queue runs dry early, and a partial sum must never pass for an answer.
        control.check()?;
        results
    }
}

impl Queue<'_> {
    /// Draws tasks until there are none, and reports each as done when it asks for the next.
    pub fn drain(&self) -> impl Iterator<Item = u64> {
        let mut drawn = None;
        std::iter::from_fn(move || {
            self.control.advance(drawn.take().is_some().into());
            self.control.check().ok()?;
            drawn = Some(self.next.fetch_add(1, Relaxed)).filter(|&task| task < self.end);
            drawn
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::board::{Board, Square};
    use crate::solve::count::Backend;
    use crate::solve::method;

    #[test]
    fn seven_threads_run_at_once_and_draw_each_task_once() {
        let team = Team { threads: NonZero::new(7), control: &Control::new() };
        let all_have_started = Barrier::new(team.size());
        let drawn = team.share(1000, |queue| {
            all_have_started.wait();
            Ok::<Vec<_>, Stopped>(queue.drain().collect())
        });
        let drawn = drawn.unwrap();
        assert_eq!(drawn.len(), 7);
        let mut tasks = drawn.concat();
        tasks.sort_unstable();
        assert_eq!(tasks, (0..1000).collect::<Vec<_>>());
    }

    /// [`Search`](crate::Search) would allow no more threads than this machine has cores.
    #[test]
    fn any_number_of_threads_gives_the_same_count() {
        let empty = Board::new(15).unwrap();
        let mut cornerless = Board::new(13).unwrap();
        cornerless.block(Square::new(1, 1)).unwrap();
        for threads in [1, 3, 16] {
            let team = Team { threads: NonZero::new(threads), control: &Control::new() };
            assert_eq!(method::count(&empty, false, team, Backend::best()), Ok(2_279_184));
            // Counted one by one. Every class has a member that keeps off any one corner.
            assert_eq!(method::count(&cornerless, true, team, Backend::best()), Ok(9233));
        }
    }
}
