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
            "name": row.report.text_of(rule),
            "score": scheme.earned(rule, outcome)?,
            "max_score": scheme.worth(rule),
            "status": if matches!(outcome, Outcome::Passed) { "passed" } else { "failed" },
            "output": text::details(outcome).join("\n"),
            "output_format": "text",
        }))
    });
    let mut output = [row.preface(), text::lines(&row.report, palette)].concat();
    output.push(row.mark_line(scheme.full_mark()));
    object(tests.collect(), output.join("\n"))
}

/// Without an object, Gradescope would tell the student only that the autograder failed.
pub fn failure(why: &str) -> Value {
    object(Vec::new(), format!("No mark: {why}."))
}

/// Output is taken for HTML unless it says otherwise, and there must be tests or a score.
fn object(tests: Vec<Value>, output: String) -> Value {
    let mut object = json!({ "tests": tests, "output": output, "output_format": "text" });
    if tests.is_empty() {
        object["score"] = 0.into();
    }
    object
}
