//! The report on one program, for people.

use super::row::{asked, plain};
use crate::cli::commands::check::blame;
use crate::cli::output::palette::{Meaning, Palette};
use crate::cli::wording::counted;
use crate::grade::{Outcome, Report, Verdict};

const INDENT: &str = "        ";

/// With more causes than this, their remedies would not fit the screen.
const REMEDIES: usize = 2;

pub fn lines(report: &Report, palette: Palette) -> Vec<String> {
    // A note may say that the rules are not those that the program was written for.
    let mut out: Vec<_> = report.notes.iter().map(|note| plain(note)).collect();
    // One mistake tends to leave the same words on stderr in many runs.
    let mut has_shown_stderr = false;
    for (rule, outcome) in report.outcomes() {
        let (meaning, mark) = match outcome {
            Outcome::Passed => (Meaning::Good, "pass"),
            Outcome::NotJudged(_) => (Meaning::Quiet, " -- "),
            Outcome::Failed(_) => (Meaning::Bad, "FAIL"),
        };
        out.push(format!("{}  {}", palette.paint(meaning, mark), report.text_of(rule)));
        out.extend(details(outcome).iter().map(|line| format!("{INDENT}{line}")));
        if let (Outcome::Failed(breach), false) = (outcome, has_shown_stderr) {
            out.extend(stderr_lines(palette, INDENT, &breach.stderr));
            has_shown_stderr = !breach.stderr.is_empty();
        }
    }
    if let Some((_, stderr)) = &report.error {
        out.extend(stderr_lines(palette, "", stderr));
    }
    let suspects = report.suspects();
    let sentences = if suspects.len() <= REMEDIES { 2 } else { 1 };
    let patterns = report.patterns.iter().map(|pattern| ("Pattern:", pattern.clone()));
    let causes = suspects.iter().flat_map(|suspects| blame(suspects).into_iter().take(sentences));
    for (label, sentence) in patterns.chain(causes) {
        out.push(format!("{} {sentence}.", palette.paint(Meaning::Prompt, label)));
    }
    let rules = counted(report.outcomes().count() as u64, "rule");
    let (meaning, verdict, rest) = match report.verdict() {
        Verdict::Right => (
            Meaning::Good,
            "Right:",
            if report.outcomes().count() == 1 {
                "no answer is wrong".into()
            } else {
                format!("all {rules} hold")
            },
        ),
        Verdict::Wrong if report.outcomes().count() == 1 => {
            (Meaning::Bad, "Wrong:", "an answer is not right".into())
        }
        Verdict::Wrong => {
            (Meaning::Bad, "Wrong:", format!("it breaks {} of {rules}", report.breaches().count()))
        }
        Verdict::Unreadable => {
            (Meaning::Bad, "Not graded:", plain(report.gap().unwrap_or_default()))
        }
    };
    let part_two =
        if report.lacks_part_two() { " Part 2, the unique solutions, was not seen." } else { "" };
    out.push(format!("{} {rest}.{part_two}", palette.paint(meaning, verdict)));
    out
}

/// What is said under a rule.
pub fn details(outcome: &Outcome) -> Vec<String> {
    let lines = match outcome {
        Outcome::Passed => vec![],
        Outcome::NotJudged(why) => vec![format!("not judged: {why}")],
        Outcome::Failed(breach) => {
            let question = format!("{}, expected {}", asked(breach), breach.expected);
            vec![question, format!("got: {}", breach.came)]
        }
    };
    lines.iter().map(|line| plain(line)).collect()
}

fn stderr_lines(palette: Palette, indent: &str, lines: &[String]) -> Vec<String> {
    let label = palette.paint(Meaning::Quiet, "stderr:");
    lines.iter().map(|line| format!("{indent}{label} {}", plain(line))).collect()
}
