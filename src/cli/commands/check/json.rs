//! The report of `check`, for autograders. `docs/check.md` lists the fields.

use std::io::{self, Write};

use serde_json::{Number, Value, json};

use super::text::left_out;
use crate::check::{
    Conclusion, Demand, Explanation, Fault, Finding, JudgedCount, Judgement, Problem,
};
use crate::read::Figure;

/// Lists of lines are cut after so many.
const LINES: usize = 1000;

/// The listings are written one at a time, so that many of them take no more memory than one.
pub fn print(out: &mut impl Write, judgement: &Judgement, why: &Explanation) -> io::Result<()> {
    let passed_over: Vec<_> = judgement.transcript.passed_over().map(|it| it.line).collect();
    let first = |lines: &[u32]| lines.iter().take(LINES).copied().collect::<Vec<_>>();
    let unexplained = judgement.unexplained.iter().take(LINES);
    let unexplained = unexplained.map(|&(line, it)| json!({ "line": line, "stated": number(it) }));
    let mut document = json!({
        "verdict": if judgement.conclusion == Conclusion::Wrong { "wrong" } else { "right" },
        "cause": why.cause().map(|cause| cause.code),
        "remedy": why.cause().map(|cause| cause.remedy),
        "suspects": why.suspects.iter().map(|cause| cause.code).collect::<Vec<_>>(),
        "patterns": why.patterns,
        "crash_line": judgement.crash,
        "lines_passed_over": passed_over.len(),
        "passed_over": first(&passed_over),
        "unread": first(&judgement.doubts),
        "unjudged": unexplained.collect::<Vec<_>>(),
    });
    if judgement.conclusion == Conclusion::Incomplete {
        document["verdict"] = "unreadable".into();
        document["error"] = left_out(judgement).into();
    }
    let fields = document.to_string();
    write!(out, "{},\"listings\":[", &fields[..fields.len() - 1])?;
    for (index, finding) in judgement.findings.iter().enumerate() {
        write!(out, "{}{}", if index > 0 { "," } else { "" }, listing(finding, why))?;
    }
    writeln!(out, "]}}")
}

pub fn unreadable(message: &str) -> Value {
    json!({ "verdict": "unreadable", "error": message })
}

fn listing(finding: &Finding, why: &Explanation) -> Value {
    let listing = finding.listing;
    let faults = finding.faults().into_iter().flat_map(|faults| &faults.first);
    json!({
        "verdict": match finding.is_wrong() {
            true => "wrong",
            false if finding.is_judged() => "right",
            false => "not-judged",
        },
        "line": listing.line,
        "n": listing.n,
        "notation": listing.notation.map(|notation| notation.code()),
        "counted_from": listing.base,
        "demand": finding.demand.map(|demand| if demand == Demand::All { "all" } else { "unique" }),
        "entries": listing.entries.len(),
        "found": finding.found,
        "expected": finding.expected,
        "totals": {
            "malformed": finding.malformed.total,
            "attack": finding.attacks.total,
            "constraint": finding.constraints.total,
            "duplicate": finding.duplicates.total,
            "symmetric": finding.symmetric.total,
            "missing": finding.missing.total,
        },
        "faults": faults.map(fault).collect::<Vec<_>>(),
        "missing": finding.missing.first.iter().map(|solution| solution.rows()).collect::<Vec<_>>(),
        "counts": finding.counts.iter().map(count).collect::<Vec<_>>(),
        "cause": why.cause().filter(|_| finding.is_wrong()).map(|cause| cause.code),
    })
}

fn fault(fault: &Fault) -> Value {
    let line = fault.entry.line;
    match &fault.problem {
        Problem::Malformed(flaw) => {
            json!({ "kind": "malformed", "line": line, "why": flaw.to_string() })
        }
        Problem::Constraint { square, is_blocked } => {
            json!({ "kind": "constraint", "line": line, "square": [square.column, square.row], "blocked": is_blocked })
        }
        Problem::Duplicate { first } => {
            json!({ "kind": "duplicate", "line": line, "first_line": first })
        }
        Problem::Symmetric { first, by, .. } => {
            json!({ "kind": "symmetric", "line": line, "first_line": first, "symmetry": by.to_string() })
        }
        Problem::Attacks(attacks) => {
            let pairs = attacks.first.iter().map(|attack| {
                json!({ "queens": attack.queens.map(|queen| [queen.column, queen.row]), "along": attack.line.to_string() })
            });
            json!({ "kind": "attack", "line": line, "pairs": pairs.collect::<Vec<_>>() })
        }
    }
}

fn count(count: &JudgedCount) -> Value {
    json!({
        "line": count.claim.line,
        "stated": number(count.claim.count),
        "expected": count.truth.map(|truth| number(Figure::Natural(truth))),
        "unique": count.is_unique,
        "wrong": count.is_wrong,
        "published": count.is_published,
    })
}

/// Past 64 bits, it is rounded.
fn number(figure: Figure) -> Value {
    let exact = figure.whole().and_then(Number::from_i128).map(Value::Number);
    exact.unwrap_or(match figure {
        Figure::Natural(natural) => json!(natural as f64),
        Figure::Other(real) => json!(real),
    })
}
