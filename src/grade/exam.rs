//! A program's answer to each size, as the reader and the judge of `check` see it.

use super::frame::Frame;
use super::program::{NoRun, Run};
use super::report::{Outcome, quote};
use crate::check::{self, Cause, Demand, Finding, Judge, JudgedCount, Judgement};
use crate::read::{self, Entry, Leftovers, Transcript};
use crate::solve::Control;

/// Reads what the runs printed between their prompts.
pub fn read(runs: &[Run], frame: &Frame, control: &Control) -> Result<Transcript, NoRun> {
    let texts: Vec<_> = runs.iter().map(|run| (run.n(), frame.answer(run))).collect();
    Ok(read::answers(&texts, control)?)
}

pub struct Exam<'a> {
    /// The smallest size first.
    pub replies: Vec<Reply<'a>>,
    control: &'a Control,
}

/// What came for one size.
pub struct Reply<'a> {
    pub run: &'a Run,
    pub text: &'a str,
    pub findings: Vec<Finding<'a>>,
    pub leftovers: &'a Leftovers,
}

impl<'a> Exam<'a> {
    /// `texts` are those that the transcript was read from, each with its run.
    pub fn new(
        texts: impl IntoIterator<Item = (&'a Run, &'a str)>,
        transcript: &'a Transcript,
        demand: Option<Demand>,
        control: &'a Control,
    ) -> Result<Self, NoRun> {
        let reply = |((run, text), leftovers)| Reply { run, text, findings: Vec::new(), leftovers };
        let mut replies: Vec<_> = texts.into_iter().zip(&transcript.leftovers).map(reply).collect();
        for finding in Judgement::of(transcript, &mut Judge::new(demand, control))?.findings {
            replies[finding.listing.text].findings.push(finding);
        }
        Ok(Self { replies, control })
    }

    /// The outcome of a rule for these sizes.
    pub fn judge(
        &self,
        sizes: impl IntoIterator<Item = usize>,
        rule: impl Fn(&Reply) -> Outcome,
    ) -> Outcome {
        let reply = |n| self.replies.iter().find(|reply| reply.run.n() == n);
        Outcome::of_all(
            sizes.into_iter().map(|n| reply(n).map_or_else(|| Outcome::unreached(n), &rule)),
        )
    }

    /// Without those that a crash may have cut short, which is no mistake of the search.
    pub fn findings<'s>(&'s self) -> Vec<&'s Finding<'a>> {
        let whole = |reply: &'s Reply<'a>| {
            let is_whole = |finding: &&Finding| {
                reply.run.has_quit() || finding.has_wrong_entry() && !finding.is_unique()
            };
            reply.findings.iter().filter(is_whole)
        };
        self.replies.iter().flat_map(whole).collect()
    }

    pub fn suspects(&self) -> Vec<Cause> {
        check::suspects(&self.findings(), self.control)
    }

    pub fn patterns(&self) -> Vec<String> {
        check::patterns(&self.findings())
    }

    /// Whether any solution or count could be read.
    pub fn has_answers(&self) -> bool {
        self.replies
            .iter()
            .any(|reply| reply.entries().next().is_some() || reply.counts().next().is_some())
    }
}

impl<'a> Reply<'a> {
    pub fn n(&self) -> usize {
        self.run.n()
    }

    pub fn counts(&self) -> impl Iterator<Item = &JudgedCount> {
        self.findings.iter().flat_map(|finding| &finding.counts)
    }

    /// Its lists, without those that only show some solutions again.
    pub fn lists(&self) -> impl Iterator<Item = &Finding<'a>> {
        self.findings.iter().filter(|finding| {
            !finding.listing.entries.is_empty() && !finding.listing.is_illustration
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.lists().flat_map(|list| &list.listing.entries)
    }

    pub fn is_partial(&self) -> bool {
        self.findings.iter().any(|finding| finding.listing.is_partial)
    }

    pub fn quote_line(&self, line: u32) -> String {
        quote(self.text.lines().nth(line as usize - 1).unwrap_or_default())
    }

    /// The failure, if one of these counts is wrong.
    pub fn wrong_count<'c>(
        &self,
        mut counts: impl Iterator<Item = &'c JudgedCount>,
    ) -> Option<Outcome> {
        let count = counts.find(|count| count.is_wrong)?;
        let kind = if count.is_unique() { "a unique count" } else { "a count" };
        let expected =
            count.truth.map_or("a whole number".into(), |truth| format!("{kind} of {truth}"));
        Some(self.run.fails(self.quote_line(count.claim.line), expected))
    }

    /// The outcome of a rule that something in the answer may have a bearing on, but was not read.
    pub fn doubt(&self) -> Option<Outcome> {
        let unjudged = self.counts().find(|count| !count.is_judged()).map(|count| count.claim.line);
        let line = self.leftovers.doubts.first().copied().or(unjudged);
        let shown = line
            .map(|line| self.quote_line(line))
            .or(self.is_partial().then(|| quote(self.text)))?;
        Some(Outcome::NotJudged(format!("for n = {}, {shown} could not be read", self.n())))
    }
}
