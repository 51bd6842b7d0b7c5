//! The results object that Gradescope reads.

use serde_json::{Value, json};

use super::row::Row;
use super::text;
use crate::cli::output::palette::Palette;
use crate::grade::{Outcome, Scheme};

/// Gradescope demands a score of every test, so a rule that was not judged is left out.
pub fn results(row: &Row, scheme: &Scheme) -> Value {
    let palette = Palette { is_coloured: false };
    let tests = row.report.outcomes().filter_map(|(rule, outcome)| {
        Some(json!({
            "name": rule.code_and_text().1,
            "score": scheme.earned(rule, outcome)?,
            "max_score": scheme.worth(rule),
            "status": if matches!(outcome, Outcome::Passed) { "passed" } else { "failed" },
            "output": text::details(outcome).join("\n"),
        }))
    });
    let mut output = text::lines(&row.report, palette);
    output.push(row.mark_line(scheme.full_mark()));
    json!({ "tests": tests.collect::<Value>(), "output": output.join("\n") })
}
