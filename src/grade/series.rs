//! The rule that an answer is the same after other questions as it is by itself: rule 8 of
//! [`crate::read`].

use std::collections::HashMap;

use super::dialogue::ANSWERS_ONCE;
use super::exam::{self, Exam, Reply, line_of, truth};
use super::program::{NoRun, Program, Run};
use super::report::Outcome;
use crate::board::Placement;
use crate::check::NOT_RESET;
use crate::read::lex::Key;
use crate::read::{Mention, SMALLEST_TELLING, Transcript};

pub struct Series<'a> {
    pub program: &'a Program<'a>,
    pub exam: &'a Exam<'a>,
    /// One for each size.
    pub runs: &'a [Run],
    /// The run that was only told to quit, and the number that told it.
    pub idle: &'a Run,
    pub last: i32,
}

/// Whether a series printed any more than its first size did alone, where later ones print more.
pub fn goes_on(series: &Run, alone: &[&Run], idle: &Run) -> bool {
    let lines = |run: &Run| run.stdout.matches('\n').count();
    let is_silent_later = alone[1..].iter().all(|run| run.stdout == idle.stdout);
    !series.has_quit() || lines(series) != lines(alone[0]) || is_silent_later
}

impl Series<'_> {
    pub fn judge(&self, run: &Run, alone: &[&Run]) -> Result<Outcome, NoRun> {
        let outcome = self.compare(run, alone)?;
        let first = alone.iter().position(|run| run.n() >= SMALLEST_TELLING);
        let Some(pair) = first.and_then(|first| alone.get(first..first + 2)) else {
            let too_few = Outcome::NotJudged("it answers too few sizes".into());
            return Ok(if outcome.is_failure() { outcome } else { too_few });
        };
        if !outcome.is_failure() {
            return Ok(outcome);
        }
        // Two questions are usually enough to show it.
        let mut run = self.program.run_series(pair, self.last)?;
        run.excuse_last_crash(self.idle);
        Ok(Some(self.compare(&run, pair)?).filter(Outcome::is_failure).unwrap_or(outcome))
    }

    fn compare(&self, run: &Run, alone: &[&Run]) -> Result<Outcome, NoRun> {
        if !run.has_quit() {
            return Ok(run.fails_to_end("the answers that it gives one at a time"));
        } else if !goes_on(run, alone, self.idle) {
            let came = format!("no answer for n = {}", alone[1].n());
            return Ok(run.fails(came, "an answer for each size").because([ANSWERS_ONCE]));
        }
        let mut transcripts =
            exam::read_with(&self.idle.stdout, self.runs, &run.stdout, self.program.control)?;
        let together = transcripts.pop().unwrap_or_default();
        let replies: Vec<_> = alone.iter().filter_map(|run| self.exam.reply(run.n())).collect();
        let outcome = self.counts(run, &together, &replies);
        Ok(Outcome::of_all([outcome, solutions(run, &together, &replies)]))
    }

    fn counts(&self, run: &Run, together: &Transcript, replies: &[&Reply]) -> Outcome {
        let mut numbers: Vec<_> = together.prose.iter().flat_map(|it| it.mentions()).collect();
        let mut sums = HashMap::<Key, usize>::new();
        for reply in replies {
            for (due, count) in self.counts_of(reply) {
                let sum = *sums.entry(due.place).and_modify(|sum| *sum += count).or_insert(count);
                match numbers.iter().position(|it| it.figure == due.figure) {
                    Some(at) => _ = numbers.remove(at),
                    // It may be in words.
                    None if count < 2 => {}
                    None => {
                        let mut in_its_place = numbers.iter().filter(|it| it.place == due.place);
                        let running = in_its_place.clone().find(|it| it.figure.is(sum));
                        let came = running.or(in_its_place.next_back()).map(line_of);
                        let expected = format!("for n = {} {}", reply.n(), line_of(&due));
                        let outcome = run.fails(came.unwrap_or("no such count".into()), expected);
                        return outcome.because(running.map(|_| NOT_RESET));
                    }
                }
            }
        }
        Outcome::Passed
    }

    /// The counts that a size gave by itself: the true ones, or else what it says are counts.
    fn counts_of<'r>(&self, reply: &Reply<'r>) -> Vec<(Mention<'r>, usize)> {
        let count = |unique| {
            let mut equal =
                reply.numbers.iter().filter(|it| it.figure.is(truth(reply.n(), unique)));
            let right = equal.find(|it| it.is_of_solutions || self.exam.is_in_place(it, unique));
            let stated = self.exam.stated(reply, unique).filter(|it| it.is_of_solutions);
            right.copied().or(stated).and_then(|it| Some((it, it.figure.natural()?)))
        };
        let mut counts: Vec<_> = [false, true].into_iter().filter_map(count).collect();
        counts.dedup_by_key(|&mut (_, count)| count);
        counts
    }
}

fn solutions(run: &Run, together: &Transcript, replies: &[&Reply]) -> Outcome {
    let shown = |transcript: &Transcript| {
        let entries = transcript.listings.iter().flat_map(|listing| &listing.entries);
        let solutions = entries.filter_map(|entry| entry.content.solution());
        solutions.filter(|it| it.n() >= SMALLEST_TELLING).cloned().collect::<Vec<Placement>>()
    };
    let sorted = |mut solutions: Vec<Placement>| {
        solutions.sort_unstable();
        solutions
    };
    let came = sorted(shown(together));
    let due = sorted(replies.iter().flat_map(|reply| shown(reply.transcript)).collect());
    // Wrong entries of one size may be solutions of another.
    let has_flaws = replies
        .iter()
        .flat_map(|reply| &reply.findings)
        .any(|it| it.malformed.total + it.attacks.total > 0);
    if has_flaws || came == due {
        return Outcome::Passed;
    }
    let is_kept = came.len() > due.len() && came.iter().all(|it| due.binary_search(it).is_ok());
    let expected = format!("the {} solutions that it lists one size at a time", due.len());
    let came = if came.len() == due.len() {
        "other ones".into()
    } else {
        format!("{} solutions", came.len())
    };
    run.fails(came, expected).because(is_kept.then_some(NOT_RESET))
}
