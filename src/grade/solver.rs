//! Judges only a program's answers, whatever it gives and however it is asked.

use std::collections::BTreeSet;

use super::exam::{self, Exam, Reply};
use super::frame::Frame;
use super::program::{Ending, NoRun, Program, Run, SMALLEST_TELLING};
use super::report::{Outcome, Report, Rule, quote};
use super::stdin::Afterwards;
use crate::assignment::LISTED_BY_DRIVER;
use crate::check::{Demand, Finding};
use crate::published;
use crate::read::{self, Counted, Listing, Transcript};

const HOW_TO_ASK: &str = "If it asks for more than n, say what to type, as in --input \"1 {n}\". If it takes n as \
    an argument, put {n} in the command.";

/// What a program gives for a size.
#[derive(Clone, Copy, PartialEq)]
enum Gives {
    Count,
    One,
    /// The first few solutions.
    Sample,
    All,
    Unique,
}

pub fn grade(program: &Program) -> Result<Report, NoRun> {
    let [small, large] = [SMALLEST_TELLING as i32, LISTED_BY_DRIVER as i32 - 2];
    let probe = program.run(&[small], Afterwards::Close)?;
    if probe.has_ended()
        && let Some(transcript) =
            fixed_answer(program, &probe, &program.run(&[large], Afterwards::Close)?)?
    {
        return judge(program, vec![(&probe, &probe.stdout)], transcript, true);
    }
    // A program that loops is ended as the assignment's driver is.
    let mut last = None;
    for number in [0, -1]
        .into_iter()
        .filter(|_| !probe.has_quit() && !matches!(probe.ending, Ending::TimedOut))
    {
        if last.is_none() && program.run(&[small, number], Afterwards::Close)?.has_quit() {
            last = Some(number);
        }
    }
    let runs = program.run_sizes(last.as_slice())?;
    if let Some(report) = Report::of_silence(&runs) {
        return Ok(report.with_note(HOW_TO_ASK));
    }
    // The end of the input may be what a program that never quits crashes on.
    let idle = last.map(|last| program.run(&[last], Afterwards::Close)).transpose()?;
    let breaks = |run: &Run| run.stdout.matches('\n').count();
    let loops = idle
        .as_ref()
        .is_some_and(|idle| idle.has_quit() && runs.iter().any(|run| breaks(run) > breaks(idle)));
    let frame =
        Frame::new(&idle.as_ref().filter(|_| loops).unwrap_or(&runs[0]).stdout, &runs, loops);
    let transcript = exam::read(&runs, &frame, program.control)?;
    judge(program, runs.iter().map(|run| (run, frame.answer(run))).collect(), transcript, false)
}

/// What a program answers whatever is typed, if it asks for no size and has one of its own.
fn fixed_answer(program: &Program, small: &Run, large: &Run) -> Result<Option<Transcript>, NoRun> {
    let read = |run: &Run| read::transcript(&run.stdout, None, program.control);
    let sizes = |transcript: &Transcript| {
        let answers = transcript
            .listings
            .iter()
            .filter(|listing| !listing.entries.is_empty() || !listing.claims.is_empty());
        answers.map(|listing| listing.n).collect::<BTreeSet<_>>()
    };
    let (Ok(first), Ok(second)) = (read(small), read(large)) else { return Ok(None) };
    let has_size = sizes(&first).iter().any(Option::is_some) || small.stdout == large.stdout;
    let is_fixed = has_size
        && !sizes(&first).is_empty()
        && sizes(&first) == sizes(&second)
        && !first.leftovers[0].asks_size;
    Ok(is_fixed.then_some(first))
}

fn judge(
    program: &Program,
    texts: Vec<(&Run, &str)>,
    mut transcript: Transcript,
    is_fixed: bool,
) -> Result<Report, NoRun> {
    let gives = what_it_gives(&transcript);
    let demand = match gives {
        Gives::All => Some(Demand::All),
        Gives::Unique => Some(Demand::Unique),
        _ => None,
    };
    for listing in &mut transcript.listings {
        if gives == Gives::One && listing.is_lone_find() {
            listing.claims.clear();
        }
        // Where to stop listing is the program's own affair.
        listing.is_illustration |= listing.entries.is_empty() && !listing.claims.is_empty();
        listing.is_illustration |= matches!(gives, Gives::One | Gives::Sample);
    }
    name_counts(&mut transcript, gives);
    let exam = Exam::new(texts, &transcript, demand, program.control)?;
    let Some(last) = exam.replies.last() else { return Ok(Report::default()) };
    if !exam
        .replies
        .iter()
        .any(|reply| is_answered(reply) && (is_fixed || reply.n() >= SMALLEST_TELLING))
    {
        let shown = exam.replies.iter().find(|reply| reply.n() == SMALLEST_TELLING).unwrap_or(last);
        let why = format!(
            "no solution or count could be read; for n = {} it printed {}",
            shown.n(),
            quote(&shown.run.stdout)
        );
        return Ok(Report::unreadable(why, &shown.run.stderr).with_note(HOW_TO_ASK));
    }

    if is_fixed && last.findings.iter().all(|finding| finding.listing.n.is_none()) {
        let why = format!(
            "it prints {} whatever is typed, and does not say for which n",
            quote(last.text)
        );
        return Ok(Report::unreadable(why, &last.run.stderr).with_note(HOW_TO_ASK));
    }

    let mut outcomes = Vec::new();
    for reply in &exam.replies {
        outcomes.push(answer(program, reply, is_fixed)?);
    }
    let is_uncounted = exam.replies.iter().all(|reply| reply.counts().next().is_none());
    if is_fixed && gives == Gives::Sample && is_uncounted {
        outcomes.push(Outcome::NotJudged(
            "it lists some solutions but not all, and does not say how many it means to".into(),
        ));
    }
    let mut outcome = Outcome::of_all(outcomes);
    if let Outcome::Failed(breach) = &mut outcome
        && breach.suspects.is_empty()
        && exam.replies.iter().all(|reply| reply.run.has_quit() || reply.n() != breach.n)
    {
        breach.suspects = exam.suspects();
    }
    let mut report =
        Report::of([(Rule::Answers, outcome)]).with_note(describe(&exam, gives, is_fixed));
    report.patterns = exam.patterns();
    Ok(report)
}

fn what_it_gives(transcript: &Transcript) -> Gives {
    let is_list = |listing: &&Listing| {
        !listing.entries.is_empty()
            && !listing.is_illustration
            && listing.n >= Some(SMALLEST_TELLING)
    };
    let lists = || transcript.listings.iter().filter(is_list);
    let truth = |list: &Listing, unique| {
        published::count(list.n.unwrap_or(0), unique).map_or(usize::MAX, |count| count as usize)
    };
    let Some(longest) = lists().map(|list| list.entries.len()).max() else { return Gives::Count };
    let are_all =
        |length: &dyn Fn(&Listing) -> usize| lists().all(|list| list.entries.len() == length(list));
    let distance = |unique| {
        lists()
            .map(|list| list.entries.len().abs_diff(truth(list, unique)))
            .fold(0, usize::saturating_add)
    };
    let is_capped = lists().filter(|list| truth(list, false) > longest).count()
        > usize::from(lists().count() > 1);
    let is_much = |list: &Listing| 4 * list.entries.len() > truth(list, false);
    match () {
        _ if longest == 1 => Gives::One,
        _ if lists().any(|list| list.unique) && lists().any(|list| !list.unique)
            || distance(false) == 0 =>
        {
            Gives::All
        }
        _ if distance(true) == 0 || lists().all(|list| list.unique) => Gives::Unique,
        _ if is_capped
            && are_all(&|list| truth(list, false).min(longest))
            && !lists().all(is_much) =>
        {
            Gives::Sample
        }
        _ => Gives::All,
    }
}

/// A program's only count is of all solutions or of the unique ones, whichever it keeps to.
fn name_counts(transcript: &mut Transcript, gives: Gives) {
    let is_only = transcript.listings.iter().all(|listing| listing.claims.len() < 2)
        && transcript.listings.iter().filter(|listing| listing.n > Some(4)).count() > 1;
    let claims = || transcript.listings.iter().flat_map(|listing| &listing.claims);
    let leaning = claims()
        .find_map(|claim| claim.leaning)
        .filter(|&of| claims().all(|claim| claim.leaning.is_none_or(|other| other == of)));
    if let Some(of) = leaning.filter(|&of| is_only && (gives != Gives::All || of == Counted::All)) {
        transcript
            .listings
            .iter_mut()
            .flat_map(|listing| &mut listing.claims)
            .for_each(|claim| claim.of = of);
    }
}

fn is_answered(reply: &Reply) -> bool {
    reply
        .findings
        .iter()
        .any(|finding| !finding.listing.entries.is_empty() || !finding.counts.is_empty())
}

fn answer(program: &Program, reply: &Reply, is_fixed: bool) -> Result<Outcome, NoRun> {
    let run = reply.run;
    let n = reply.n();
    let is_listed = |finding: &&Finding| !finding.listing.entries.is_empty();
    let has_flaws = |finding: &&Finding| run.has_quit() || finding.has_wrong_entry();
    if let Some(fault) =
        reply.findings.iter().filter(is_listed).filter(has_flaws).find_map(Finding::first_fault)
    {
        return Ok(run.fails(fault, "right solutions"));
    } else if let Some(failure) = reply.wrong_count(reply.counts()) {
        return Ok(failure);
    }
    Ok(match run.ending {
        // It may decline the smallest sizes in any way, and be too slow for the largest.
        _ if n < SMALLEST_TELLING && !is_fixed => Outcome::Passed,
        Ending::TimedOut | Ending::Flooded if n > LISTED_BY_DRIVER => Outcome::Passed,
        Ending::TimedOut | Ending::Flooded => {
            Outcome::NotJudged(format!("it does not end for n = {n}"))
        }
        Ending::Crashed(_) if !program.wanted_more(run)? => run.fails_to_answer("an answer"),
        Ending::Crashed(_) if reply.findings.iter().any(Finding::is_wrong) => Outcome::unreached(n),
        _ => match reply.doubt() {
            Some(doubt) => doubt,
            None if is_answered(reply) || n > LISTED_BY_DRIVER => Outcome::Passed,
            None => Outcome::NotJudged(format!(
                "for n = {n} there is no answer in {}",
                quote(reply.text)
            )),
        },
    })
}

/// Says what the program was taken to give, and for which sizes.
fn describe(exam: &Exam, gives: Gives, is_fixed: bool) -> String {
    let replies =
        || exam.replies.iter().filter(|reply| reply.run.has_ended() && is_answered(reply));
    let findings = || replies().flat_map(|reply| &reply.findings);
    let what = match gives {
        Gives::Count if replies().flat_map(Reply::counts).all(|count| count.is_unique()) => {
            "only the number of unique solutions"
        }
        Gives::Count => "only a count",
        Gives::One => "one solution",
        Gives::Sample => "some of the solutions",
        Gives::All => "all solutions",
        Gives::Unique => "the unique solutions",
    };
    let notation = findings()
        .rev()
        .find_map(|finding| finding.listing.notation)
        .map_or(String::new(), |notation| format!(", as {notation}"));
    let sizes: BTreeSet<_> = findings().filter_map(|finding| finding.listing.n).collect();
    let sizes: Vec<_> = sizes.into_iter().collect();
    let spans = sizes.chunk_by(|a, b| a + 1 == *b).map(|span| match span {
        [first, .., last] => format!("{first} to {last}"),
        _ => span[0].to_string(),
    });
    let asked = if is_fixed { ", whatever is typed" } else { "" };
    format!(
        "Taken to give {what}{notation}, and judged for n = {}{asked}.",
        spans.collect::<Vec<_>>().join(", ")
    )
}
