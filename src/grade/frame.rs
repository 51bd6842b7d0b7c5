//! Cuts a program's output down to its answers, by comparing it with a run that asked nothing.
//!
//! ```text
//! typed 0:     banner  prompt          farewell
//! typed 4 0:   banner  prompt  ANSWER  prompt  farewell
//! ```
//!
//! Lines are compared by their wording, so a clock or a total in them changes nothing.

use super::program::{Ending, Run};
use crate::read::{self, is_same_wording};

pub struct Frame<'a> {
    /// The lines of the run that asked nothing.
    idle: Vec<&'a str>,
    /// How many of them come before every answer.
    head: usize,
    /// What stands before the answer on its first line.
    prompt: &'a str,
    /// How it asks from the second time on, if that is different.
    later_prompt: Option<&'a str>,
    /// It asks again after an answer, and so has a farewell.
    loops: bool,
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

impl<'a> Frame<'a> {
    /// Of a program that does not loop, `idle` may be any run, and only what all runs share is cut.
    pub fn new(idle: &'a str, runs: &'a [Run], loops: bool) -> Self {
        let idle = lines(idle);
        let outputs: Vec<_> = runs
            .iter()
            .filter(|run| !run.stdout.is_empty())
            .map(|run| lines(&run.stdout))
            .collect();
        let is_head = |&(at, line): &(usize, &&str)| {
            line.ends_with('\n')
                && outputs.iter().all(|output| {
                    let is_alike = |other: Option<&&str>| {
                        other.is_some_and(|other| is_same_wording(line, other))
                    };
                    // A farewell may be worded as an answer is, and then it is also at the end.
                    let from_end =
                        (output.len() + at).checked_sub(idle.len()).and_then(|at| output.get(at));
                    output.get(at) == Some(line)
                        || loops && is_alike(output.get(at)) && !is_alike(from_end)
                })
        };
        let head = idle.iter().enumerate().take_while(is_head).count();
        let line = idle.get(head).copied().unwrap_or_default();
        let is_shared = |&(at, letter): &(usize, char)| {
            let start = &line[..at + letter.len_utf8()];
            outputs
                .iter()
                .all(|output| output.get(head).is_some_and(|other| other.starts_with(start)))
        };
        let shared = line
            .char_indices()
            .take_while(is_shared)
            .last()
            .map_or("", |(at, letter)| &line[..at + letter.len_utf8()]);
        // `n >= 1: ` is one prompt if all of it comes again.
        let marked = shared
            .rfind([':', '?'])
            .map_or("", |at| &shared[..at + prompt_len(&shared[at..]).unwrap_or(1)]);
        let is_repeated = loops
            && runs
                .iter()
                .filter(|run| run.has_quit())
                .all(|run| run.stdout.matches(marked).count() > 1);
        let prompt = match prompt_len(shared) {
            _ if loops && shared == line => shared,
            Some(len) if marked.len() > len && is_repeated => marked,
            Some(len) => &shared[..len],
            None if loops => shared.trim_end_matches(|letter| letter != ' '),
            None => "",
        };
        let mut frame = Self { idle, head, prompt, later_prompt: None, loops };
        if let Some(run) =
            runs.iter().find(|run| loops && run.has_quit() && !frame.has_asked_again(run))
        {
            let farewell = &line[prompt.len()..];
            let has_farewell = |line: &str| {
                !prompt.is_empty()
                    && prompt_len(line).is_some_and(|len| is_same_wording(&line[len..], farewell))
            };
            let line = frame
                .without_head(&run.stdout)
                .split_inclusive('\n')
                .rfind(|line| read::asks_size(line) || has_farewell(line));
            let later = line.map(|line| &line[..prompt_len(line).unwrap_or(line.len())]);
            frame.later_prompt = later.filter(|later| !is_same_wording(later, prompt));
        }
        frame
    }

    /// What a run printed for its size. Of a flood, too little is kept to judge.
    pub fn answer<'t>(&self, run: &'t Run) -> &'t str {
        let text = self.without_head(&run.stdout);
        match run.ending {
            Ending::Flooded => "",
            _ if !self.loops => text,
            Ending::Exited(_) => self.without_farewell(text),
            _ => text.strip_suffix(self.question()).unwrap_or(text),
        }
    }

    /// Whether a run got as far as asking for the next size.
    pub fn has_asked_again(&self, run: &Run) -> bool {
        self.questions_in(self.without_head(&run.stdout)).next().is_some()
    }

    /// The answers of a run that was asked what these were, one after another.
    pub fn answers<'t>(&self, run: &'t Run, alone: &[&Run]) -> Vec<&'t str> {
        let mut rest = self.answer(run);
        let has_questions = self.questions_in(rest).count() + 1 == alone.len();
        let mut answers = Vec::new();
        for alone in &alone[..alone.len() - 1] {
            // With no prompt to go by, an answer is as long as it was by itself.
            let breaks = |text: &str| text.matches('\n').count();
            let after = |count| rest.split_inclusive('\n').take(count).map(str::len).sum();
            let (end, next) = match self.questions_in(rest).next().filter(|_| has_questions) {
                Some(at) => (at, at + self.question().len()),
                None => (
                    after(breaks(self.answer(alone))),
                    after(breaks(&alone.stdout).saturating_sub(breaks(&self.idle.concat()))),
                ),
            };
            answers.push(self.without_menu(&rest[..end]));
            rest = &rest[next..];
            rest = rest.strip_prefix(self.prompt).filter(|_| !has_questions).unwrap_or(rest);
        }
        answers.push(rest);
        answers
    }

    /// The prompt, or the line above the answer if the prompt has one to itself.
    fn question(&self) -> &str {
        let above = self.idle[..self.head].last().copied().unwrap_or_default();
        self.later_prompt.unwrap_or(if self.prompt.trim().is_empty() { above } else { self.prompt })
    }

    fn questions_in(&self, text: &str) -> impl Iterator<Item = usize> {
        let question = self.question();
        let starts = text
            .match_indices(question)
            .map(|(at, _)| at)
            .take_while(|_| !question.trim().is_empty());
        starts.filter(move |&at| at == 0 || text[..at].ends_with('\n') || question.len() > 5)
    }

    fn without_head<'t>(&self, text: &'t str) -> &'t str {
        let text = &text[text.split_inclusive('\n').take(self.head).map(str::len).sum()..];
        text.strip_prefix(self.prompt).unwrap_or(text)
    }

    fn without_farewell<'t>(&self, text: &'t str) -> &'t str {
        let farewell = &self.idle[self.head..];
        let all = lines(text);
        let last = &all[all.len().saturating_sub(farewell.len())..];
        let is_as_idle = last.len() == farewell.len()
            && last.iter().zip(farewell).all(|(a, b)| is_same_wording(a, b));
        let end = match is_as_idle && self.later_prompt.is_none() {
            true => text.len() - last.concat().len(),
            false => self.questions_in(text).last().unwrap_or(text.len()),
        };
        self.without_menu(&text[..end])
    }

    /// Drops the lines that come before each prompt.
    fn without_menu<'t>(&self, mut text: &'t str) -> &'t str {
        let mut menu = self.idle[..self.head].iter().rev().peekable();
        menu.next_if(|line| self.prompt.trim().is_empty() && !text.ends_with(**line));
        for line in menu {
            match text.strip_suffix(line) {
                Some(rest) if rest.is_empty() || rest.ends_with('\n') => text = rest,
                _ => break,
            }
        }
        text
    }
}

/// Up to the first mark that ends a question, with the spaces after it.
fn prompt_len(line: &str) -> Option<usize> {
    let mut depth = 0;
    let is_end = |letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth <= 0 && ":?>=".contains(letter)
    };
    let rest = line[line.find(is_end)?..].trim_start_matches([':', '?', '>', '=', ' ']);
    Some(line.len() - rest.len())
}
