//! The report of `grade`, for autograders. `docs/grade.md` lists the fields.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::row::{Row, plain, result};
use crate::cli::output::console::Console;
use crate::grade::{Outcome, Rule, Sheet};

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
        "rules": row.sheet.outcomes().map(rule).collect::<Value>(),
    });
    if let Sheet::Unreadable { why, stderr } = &row.sheet {
        object["error"] = plain(why).into();
        object["stderr"] = lines(stderr);
    }
    object
}

fn rule((rule, outcome): (Rule, &Outcome)) -> Value {
    let mut object = match outcome {
        Outcome::Passed => json!({}),
        Outcome::NotJudged(why) => json!({ "why": why }),
        Outcome::Failed(failure) => json!({
            "input": failure.input,
            "came": plain(&failure.came),
            "expected": plain(&failure.expected),
            "cause": failure.cause.as_ref().map(|cause| cause.code),
            "stderr": lines(&failure.stderr),
        }),
    };
    object["rule"] = rule.code_and_text().0.into();
    object["result"] = result(outcome).into();
    object
}

fn lines(stderr: &[String]) -> Value {
    stderr.iter().map(|line| plain(line)).collect()
}
