//! The report of `grade`, for autograders. `docs/grade.md` lists the fields.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::row::{Row, plain, result};
use crate::cli::output::console::Console;
use crate::grade::{Outcome, Rule};

/// An object for one program, and an array of them for a class.
pub fn print(out: &mut Console, rows: &[Row], is_class: bool) -> io::Result<()> {
    let document = if is_class { rows.iter().map(object).collect() } else { object(&rows[0]) };
    writeln!(out, "{document}")
}

fn object(row: &Row) -> Value {
    let mut object = json!({
        "submission": plain(&row.submission),
        "verdict": row.verdict(),
        "student": row.student.as_ref().map(|student| &student.name),
        "id": row.student.as_ref().map(|student| &student.id),
        "late": row.student.as_ref().map(|student| student.is_late),
        "points": row.mark,
        "patterns": row.report.patterns,
        "notes": lines(&[&row.notes[..], &row.report.notes].concat()),
        "rules": row.report.outcomes().map(rule).collect::<Value>(),
    });
    if let Some((why, stderr)) = &row.report.error {
        object["error"] = plain(why).into();
        object["stderr"] = lines(stderr);
    }
    object
}

fn rule((rule, outcome): (Rule, &Outcome)) -> Value {
    let mut object = match outcome {
        Outcome::Passed => json!({}),
        Outcome::NotJudged(why) => json!({ "why": plain(why) }),
        Outcome::Failed(breach) => json!({
            "n": breach.n,
        "input": breach.input.iter().map(|line| line.parse::<i64>().map_or(json!(line), Value::from)).collect::<Value>(),
            "came": plain(&breach.came),
            "expected": plain(&breach.expected),
            "cause": breach.cause().map(|cause| cause.code),
        "suspects": breach.suspects.iter().map(|cause| cause.code).collect::<Value>(),
            "stderr": lines(&breach.stderr),
        }),
    };
    object["rule"] = rule.code_and_text().0.into();
    object["result"] = result(outcome).into();
    object
}

fn lines(texts: &[String]) -> Value {
    texts.iter().map(|line| plain(line)).collect()
}
