//! The report on one program, for people.

use super::row::{plain, typed};
use crate::cli::output::palette::{Meaning, Palette};
use crate::cli::wording::counted;
use crate::grade::{Outcome, Sheet, Verdict};

const INDENT: &str = "        ";

/// With more causes than this, their remedies would not fit the screen.
const REMEDIES: usize = 2;

pub fn lines(sheet: &Sheet, palette: Palette) -> Vec<String> {
    let mut out = Vec::new();
    // One mistake tends to leave the same words on stderr in many runs.
    let mut has_shown_stderr = false;
    for (rule, outcome) in sheet.outcomes() {
        let (meaning, mark) = match outcome {
            Outcome::Passed => (Meaning::Good, "pass"),
            Outcome::NotJudged(_) => (Meaning::Quiet, " -- "),
            Outcome::Failed(_) => (Meaning::Bad, "FAIL"),
        };
        out.push(format!("{}  {}", palette.paint(meaning, mark), rule.code_and_text().1));
        out.extend(details(outcome).iter().map(|line| format!("{INDENT}{line}")));
        if let (Outcome::Failed(failure), false) = (outcome, has_shown_stderr) {
            out.extend(stderr_lines(palette, INDENT, &failure.stderr));
            has_shown_stderr = !failure.stderr.is_empty();
        }
    }
    if let Sheet::Unreadable { stderr, .. } = sheet {
        out.extend(stderr_lines(palette, "", stderr));
    }
    let causes = sheet.causes();
    for cause in &causes {
        let label = palette.paint(Meaning::Prompt, "Likely cause:");
        out.push(format!("{label} {}.", cause.mistake));
        if causes.len() <= REMEDIES {
            out.push(format!("To fix: {}.", cause.remedy));
        }
    }
    let rules = counted(sheet.outcomes().count() as u64, "rule");
    let (meaning, verdict, rest) = match sheet.verdict() {
        Verdict::Right => (Meaning::Good, "Right:", format!("all {rules} hold")),
        Verdict::Wrong => {
            (Meaning::Bad, "Wrong:", format!("it breaks {} of {rules}", sheet.failures().count()))
        }
        Verdict::Unreadable => {
            (Meaning::Bad, "Not graded:", plain(sheet.gap().unwrap_or_default()))
        }
    };
    out.push(format!("{} {rest}.", palette.paint(meaning, verdict)));
    out
}

/// What is said under a rule.
pub fn details(outcome: &Outcome) -> Vec<String> {
    let lines = match outcome {
        Outcome::Passed => vec![],
        Outcome::NotJudged(why) => vec![format!("not judged: {why}")],
        Outcome::Failed(failure) => {
            let asked = format!("typed {}, expected {}", typed(failure), failure.expected);
            vec![asked, format!("got: {}", failure.came)]
        }
    };
    lines.iter().map(|line| plain(line)).collect()
}

fn stderr_lines(palette: Palette, indent: &str, lines: &[String]) -> Vec<String> {
    let label = palette.paint(Meaning::Quiet, "stderr:");
    lines.iter().map(|line| format!("{indent}{label} {}", plain(line))).collect()
}
