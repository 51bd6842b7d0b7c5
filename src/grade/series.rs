//! The rule that an answer is the same after other questions as it is by itself.

use super::exam::{Exam, Reply};
use super::frame::Frame;
use super::program::{NoRun, Program, Run};
use super::report::{Outcome, quote};
use crate::check::causes;
use crate::read;

pub struct Series<'a> {
    pub program: &'a Program<'a>,
    pub frame: &'a Frame<'a>,
    /// One for each size.
    pub runs: &'a [Run],
    /// The run that was only told to quit, and the number that told it.
    pub idle: &'a Run,
    pub last: i32,
    pub loops: bool,
}

impl Series<'_> {
    pub fn judge(&self, run: &Run, alone: &[&Run]) -> Result<Outcome, NoRun> {
        let (outcome, step) = self.compare(run, alone)?;
        let (Outcome::Failed(whole), Some(step)) = (&outcome, step) else { return Ok(outcome) };
        // Two questions are usually enough to show it.
        let pair = &alone[step.max(1) - 1..][..2];
        let mut run = self.program.run_series(pair, self.last)?;
        run.excuse_last_crash(self.idle);
        let (shorter, _) = self.compare(&run, pair)?;
        Ok(if shorter.is_failure() { shorter.because(whole.suspects.clone()) } else { outcome })
    }

    /// Also gives which answer is the first to differ.
    fn compare(&self, run: &Run, alone: &[&Run]) -> Result<(Outcome, Option<usize>), NoRun> {
        let unfinished = || run.fails_to_end("the answers that it gives one at a time");
        if !run.has_ended() {
            return Ok((unfinished(), None));
        } else if !self.loops {
            let outcome =
                run.fails(format!("no answer for n = {}", alone[1].n()), "an answer for each size");
            return Ok((outcome.because([causes::ANSWERS_ONCE]), Some(1)));
        }
        // The answers by themselves are read with them, to show how the program writes.
        let in_series = alone.iter().copied().zip(self.frame.answers(run, alone));
        let texts: Vec<_> =
            self.runs.iter().map(|run| (run, self.frame.answer(run))).chain(in_series).collect();
        let sized: Vec<_> = texts.iter().map(|(run, text)| (run.n(), *text)).collect();
        let transcript = read::answers(&sized, self.program.control)?;
        let mut exam = Exam::new(texts, &transcript, None, self.program.control)?;
        let by_themselves: Vec<_> = exam.replies.drain(..self.runs.len()).collect();
        // Timings and the order of a list may change from run to run.
        let counts = |reply: &Reply| {
            reply.counts().map(|count| count.claim.count.to_string()).collect::<Vec<_>>()
        };
        let lists = |reply: &Reply| {
            (reply.n() > 1).then(|| {
                (reply.entries().count(), reply.lists().map(|list| list.found).sum::<u64>())
            })
        };
        for (step, reply) in exam.replies.iter().enumerate() {
            let Some(expected) = by_themselves.iter().find(|alone| alone.n() == reply.n()) else {
                continue;
            };
            let differing =
                reply.counts().zip(expected.counts()).find(|(a, b)| a.claim.count != b.claim.count);
            let (came, wanted) = match differing {
                _ if counts(reply) == counts(expected) && lists(reply) == lists(expected) => {
                    continue;
                }
                Some((came, wanted)) => {
                    (reply.quote_line(came.claim.line), expected.quote_line(wanted.claim.line))
                }
                None if !run.has_quit() => return Ok((unfinished(), Some(step))),
                None => (quote(reply.text), quote(expected.text)),
            };
            let outcome = run.fails(came, format!("for n = {} {wanted}", reply.n()));
            return Ok((outcome.because(exam.suspects()), Some(step)));
        }
        // It took a series to bring on this crash.
        Ok((if run.has_quit() { Outcome::Passed } else { unfinished() }, None))
    }
}
