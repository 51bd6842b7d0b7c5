//! The report of `check`, for people. It fits one screen.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::check::{
    Cause, Conclusion, Explanation, Finding, Judgement, LARGEST_JUDGED, Problem, array,
};
use crate::cli::output::console::Console;
use crate::cli::output::drawing::Drawing;
use crate::cli::output::palette::Meaning;
use crate::cli::wording::{counted, plural};
use crate::read::{Content, Entry};

/// A window of 80 x 24, less the next prompt.
const SCREEN: [usize; 2] = [80, 23];

/// Of the listings that are wrong, so many are sure of a line.
const LISTED: usize = 5;

/// Counts the rows of the window that are left.
struct Page<'a> {
    out: &'a mut Console,
    room: usize,
}

fn height(line: &str) -> usize {
    // Colour codes take no room.
    let shown = line.split('\x1b').map(|part| {
        part.strip_prefix('[').and_then(|code| code.split_once('m')).map_or(part, |code| code.1)
    });
    // Breaking at words wastes a few columns.
    match shown.map(str::len).sum::<usize>() {
        len if len <= SCREEN[0] => 1,
        len => len.div_ceil(SCREEN[0] - 10),
    }
}

impl Page<'_> {
    fn say(&mut self, line: &str) -> io::Result<()> {
        self.room = self.room.saturating_sub(height(line));
        self.out.say(line)
    }

    /// Says a line only if so many rows are then still left.
    fn offer(&mut self, line: &str, kept: usize) -> io::Result<bool> {
        let fits = height(line) + kept <= self.room;
        if fits { self.say(line).map(|()| true) } else { Ok(false) }
    }

    fn paint(&self, meaning: Meaning, text: &str) -> String {
        self.out.palette().paint(meaning, text).to_string()
    }

    fn heading(&self, finding: &Finding) -> String {
        let (meaning, verdict) =
            if finding.is_wrong() { (Meaning::Bad, "wrong") } else { (Meaning::Good, "right") };
        let size = finding.listing.n.map_or(String::new(), |n| format!("n = {n}, "));
        format!(
            "{size}line {}: {}: {}",
            finding.listing.line,
            self.paint(meaning, verdict),
            summary(finding)
        )
    }

    /// Prints as many of a listing's faults as leave so many rows, and draws its first attack.
    fn faults(&mut self, finding: &Finding, kept: usize) -> io::Result<()> {
        let kinds = finding.faults();
        let mut left = kinds.iter().map(|faults| faults.total).sum::<u64>() + finding.missing.total;
        // The first of each kind come before the second of any.
        let faults = (0..10).flat_map(|index| {
            kinds.iter().filter_map(move |faults| Some((index, faults.first.get(index)?)))
        });
        let mut gaps = finding.gaps();
        let gap_rows = usize::from(finding.missing.total > 0);
        for (index, fault) in faults {
            if !self.offer(&format!("  {fault}"), kept + gap_rows + usize::from(left > 1))? {
                break;
            }
            left -= 1;
            let n = finding.listing.n.unwrap_or(0);
            if let (0, Problem::Attacks(attacks)) = (index, &fault.problem)
                && n + 1 + kept + gap_rows < self.room
            {
                Drawing::of_attack(&fault.entry.content.queens(), attacks.first[0].queens)
                    .print(self.out, "    ")?;
                self.room -= n + 1;
            }
        }
        while let Some(gap) = gaps.next()
            && self.offer(&format!("  {gap}"), kept + usize::from(left > 1))?
        {
            left -= 1;
        }
        if left > 0 {
            self.offer(&format!("  and {left} more left out"), kept)?;
        }
        Ok(())
    }
}

pub fn print(out: &mut Console, judgement: &Judgement, why: &Explanation) -> io::Result<()> {
    let mut page = Page { out, room: SCREEN[1] };
    let judged = judgement.findings.iter().filter(|finding| finding.is_judged());
    let (mut wrong, right): (Vec<_>, Vec<_>) = judged.partition(|finding| finding.is_wrong());
    wrong.sort_by_key(|finding| finding.listing.n.unwrap_or(usize::MAX));

    let mut closing = Vec::new();
    let sizes = |findings: &[&Finding]| -> BTreeSet<_> {
        findings.iter().filter_map(|finding| finding.listing.n).collect()
    };
    let faultless = &sizes(&right) - &sizes(&wrong);
    if !wrong.is_empty() && !faultless.is_empty() {
        let sizes = few(faultless, 12);
        closing.push(format!("{} for n = {sizes}.", page.paint(Meaning::Good, "No fault")));
    }
    closing.push(page.paint(Meaning::Quiet, &reading(judgement)));
    closing.push(match (judgement.conclusion, left_out(judgement)) {
        (Conclusion::Wrong, _) if wrong.is_empty() || judgement.findings.len() == 1 => {
            page.paint(Meaning::Bad, "Wrong.")
        }
        (Conclusion::Wrong, _) => format!(
            "{} {} of {} listings.",
            page.paint(Meaning::Bad, "Wrong:"),
            wrong.len(),
            judgement.findings.len()
        ),
        (_, None) => page.paint(Meaning::Good, "Right."),
        (Conclusion::Right, Some(what)) => format!("No fault found, but {what}."),
        (_, Some(what)) => format!("Cannot tell: {what}."),
    });
    page.room -= closing.iter().map(|line| height(line)).sum::<usize>();

    let patterns = why.patterns.iter().map(|pattern| ("Pattern:", pattern.clone()));
    for (label, sentence) in patterns.chain(blame(&why.suspects)) {
        page.say(&format!("{} {sentence}.", page.paint(Meaning::Prompt, label)))?;
    }
    if let Some(line) = judgement.crash {
        let before = judgement
            .findings
            .iter()
            .map(|finding| finding.listing)
            .rfind(|listing| listing.line < line);
        let after = before
            .and_then(|listing| listing.n)
            .map_or(String::new(), |n| format!(" after n = {n}"));
        page.say(&format!(
            "line {line}: {}: the program crashed{after}",
            page.paint(Meaning::Bad, "wrong")
        ))?;
    }
    let listed = if wrong.is_empty() { &right } else { &wrong };
    for (index, finding) in listed.iter().enumerate() {
        let later = listed.len() - index - 1;
        if !page.offer(&page.heading(finding), usize::from(later > 0))? {
            page.say(&format!("and {} left out", counted(later as u64 + 1, "more listing")))?;
            break;
        }
        page.faults(finding, (2 * later).min(LISTED))?;
    }
    closing.iter().try_for_each(|line| page.out.say(line))?;
    page.out.flush()
}

/// A list in a sentence is cut after so many.
const NAMED: usize = 6;

fn few(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut names: Vec<_> = items.into_iter().take(most + 1).map(|item| item.to_string()).collect();
    if let Some(last) = names.get_mut(most) {
        *last = "...".into();
    }
    names.join(", ")
}

/// Labelled sentences on the cause and its remedy, or on the suspects if there are several.
pub fn blame(suspects: &[Cause]) -> Vec<(&'static str, String)> {
    let mistakes: Vec<_> = suspects.iter().map(|cause| cause.mistake).collect();
    match suspects {
        [] => Vec::new(),
        [cause] => vec![("Cause:", cause.mistake.into()), ("To fix:", cause.remedy.into())],
        _ => vec![("Each of these gives just that:", mistakes.join("; or "))],
    }
}

/// `line 3`, or `lines 3, 5`.
fn lines(lines: &[u32]) -> String {
    format!("{} {}", plural(lines.len() as u64, "line"), few(lines, NAMED))
}

/// How the text was read.
fn reading(judgement: &Judgement) -> String {
    let mut kinds: Vec<String> = Vec::new();
    for listing in judgement.findings.iter().map(|finding| finding.listing) {
        let name = match listing.notation {
            Some(notation) if notation.has_base() => {
                format!("{notation} counted from {}", listing.base)
            }
            Some(notation) => notation.to_string(),
            None => "counts".into(),
        };
        kinds.extend((!kinds.contains(&name)).then_some(name));
    }
    let kinds = if kinds.is_empty() { "text".into() } else { kinds.join(", ") };
    let mut sentence = format!("Read as {kinds}");
    let passed_over: Vec<_> = judgement.transcript.passed_over().map(|it| it.line).collect();
    if !passed_over.is_empty() {
        let lines = counted(passed_over.len() as u64, "line");
        sentence += &format!("; passed over {lines} ({})", few(passed_over, NAMED));
    }
    if judgement.findings.iter().flat_map(|finding| &finding.counts).any(|count| count.is_published)
    {
        sentence +=
            &format!(". Above n = {LARGEST_JUDGED}, counts were compared with the published ones");
    }
    sentence + "."
}

/// What was not judged and why, unless everything was.
pub fn left_out(judgement: &Judgement) -> Option<String> {
    let unjudged: Vec<_> = judgement.unjudged().collect();
    let counts = unjudged.first().map(|(listing, first)| {
        let why = match listing.n {
            Some(n) if first.claim.is_plain && n > LARGEST_JUDGED => {
                format!("n = {n} is above {LARGEST_JUDGED}, and none is published")
            }

            // The option gives only one size.
            None if judgement.findings.len() == 1 => {
                "it belongs to no size; give one with --n".into()
            }
            _ if first.claim.is_plain => {
                "it fits no size near it; print n beside it, or use `grade`".into()
            }
            _ => "it may count something else".into(),
        };
        let (line, count) = (first.claim.line, first.claim.count);
        let others: BTreeSet<_> = unjudged.iter().map(|(_, count)| count.claim.line).collect();
        let others: Vec<_> = others.into_iter().filter(|&other| other != line).collect();
        let noun = if first.claim.is_plain { "count" } else { "number" };
        format!("line {line}: the {noun} {count} is not judged{}, since {why}", nor_on(&others))
    });
    let numbers = judgement.unexplained.split_first().map(|((line, number), others)| {
        let others: Vec<_> = others.iter().map(|&(line, _)| line).collect();
        format!("line {line}: the number {number} is not judged{}", nor_on(&others))
    });
    let unread = (!judgement.doubts.is_empty()).then(|| {
        format!(
            "what looks like an answer or an error on {} could not be read",
            lines(&judgement.doubts)
        )
    });
    [counts, numbers, unread].into_iter().flatten().reduce(|all, next| format!("{all}; {next}"))
}

fn nor_on(others: &[u32]) -> String {
    if others.is_empty() { String::new() } else { format!(" (nor on {})", lines(others)) }
}

/// What a listing holds, in a few phrases.
fn summary(finding: &Finding) -> String {
    let (entries, base) = (finding.entries, finding.listing.base);
    let noun = |unique: bool| if unique { "unique solution" } else { "solution" };
    let (kind, found, missing) = (noun(finding.is_unique()), finding.found, finding.missing.total);
    let mut parts = Vec::new();
    if found != entries.len() as u64 {
        parts.push(counted(entries.len() as u64, "entry"));
    }
    let flaws = [
        "malformed",
        "with attacking queens",
        "against the given board",
        "repeated",
        "symmetric to an earlier one",
    ];
    let faults = finding.faults().into_iter().zip(flaws).filter(|(faults, _)| faults.total > 0);
    parts.extend(faults.map(|(faults, flaw)| format!("{} {flaw}", faults.total)));
    parts.extend(match (finding.expected, entries) {
        (Some(all), []) if all > 0 => {
            Some(format!("the list of {} is absent, {all} missing", plural(all, kind)))
        }
        (Some(all), _) if missing > 0 => {
            Some(format!("{found} of {all} {}, {missing} missing", plural(all, kind)))
        }
        (Some(all), _) => {
            Some(format!("{}{}", if all > 1 { "all " } else { "" }, counted(all, kind)))
        }
        _ if found == 0 => None,
        (None, [Entry { content: Content::Placement(placement), .. }]) => {
            Some(format!("one solution, {}", array(placement, base)))
        }
        (None, _) => Some(counted(found, kind)),
    });
    let right_counts = finding.counts.iter().filter(|count| !count.is_wrong && parts.is_empty());
    let right_counts = right_counts.filter_map(|count| {
        let truth = count.truth?;
        Some(format!("a count of {truth} {}", plural(truth.min(2) as u64, noun(count.is_unique))))
    });
    let right_counts: Vec<_> = right_counts.collect();
    let wrong_counts =
        finding.counts.iter().filter(|count| count.is_wrong).take(2).map(ToString::to_string);
    let rest = Some([right_counts, parts].concat().join(", ")).filter(|rest| !rest.is_empty());
    wrong_counts.chain(rest).collect::<Vec<_>>().join("; ")
}
