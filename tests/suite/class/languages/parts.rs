//! A main program for each part of the assignment.

use serde_json::Value;

use crate::class::{folder_with, grade_in};

const SEARCH: &str = "def queens(n, rows=()):
    if len(rows) == n:
        return [list(rows)]
    free = [r for r in range(1, n + 1) if all(abs(r - o) not in (0, len(rows) - c) for c, o in enumerate(rows))]
    return [found for r in free for found in queens(n, rows + (r,))]

def is_smallest(s):
    images = [s, [s.index(r + 1) + 1 for r in range(len(s))]]
    images += [image[::-1] for image in images]
    return s == min(images + [[len(s) + 1 - r for r in image] for image in images])

def show(name, n, found):
    print(f'Number of {name}: {len(found)}')
    for s in found * (n <= 8):
        print(s)
";

const ALL: &str = "show('solutions', n, queens(n))";
const ALL_BUT_ONE: &str = "show('solutions', n, queens(n)[1:])";
const UNIQUE: &str = "show('unique solutions', n, list(filter(is_smallest, queens(n))))";

fn driver(start: &str, answer: &str) -> String {
    format!(
        "{start}\nif __name__ == '__main__':\n    while (n := int(input('n? '))) > 0:\n        {answer}\n"
    )
}

/// The verdict, the rules that fail, and the notes or the error.
fn graded(first: &str, second: &str) -> String {
    let folder = folder_with(&[
        ("s_11_901_part-1.py", first.as_bytes()),
        ("s_11_902_b.py", second.as_bytes()),
    ]);
    let run = grade_in(&folder, "--unique --format json .");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let failed = report["rules"].as_array().unwrap().iter().filter(|rule| rule["result"] == "fail");
    let failed: Value = failed.map(|rule| rule["rule"].clone()).collect();
    format!("{} {failed} {} {}", report["verdict"], report["notes"], report["error"])
        .replace('"', "")
}

#[test]
#[ignore = "needs Python"]
fn each_is_judged_for_the_part_that_it_shows() {
    let both = format!("{ALL}; {UNIQUE}");
    let calls_the_first = driver("from part import *", &both);
    let note = "part.py was judged for part 1, and b.py for part 2.";
    for (first, second, start) in [
        (ALL, &driver(SEARCH, UNIQUE), "right []"),
        (
            ALL,
            &driver(SEARCH, &format!("{UNIQUE}; print([1] * n) if n == 6 else 0")),
            "wrong [unique]",
        ),
        (ALL_BUT_ONE, &calls_the_first, "wrong [counts,lists]"),
    ] {
        let graded = graded(&driver(SEARCH, first), second);
        assert!(graded.starts_with(start) && graded.contains(note), "{graded}");
    }
}

#[test]
#[ignore = "needs Python"]
fn where_it_stays_unclear_there_is_no_mark() {
    let calls_the_first = driver("from part import *", &format!("{ALL}; {UNIQUE}"));
    for (first, second, why) in [
        (ALL_BUT_ONE, &driver(SEARCH, ALL), "the same parts with different results"),
        ("raise SystemExit", &calls_the_first, "part.py shows neither part"),
        (&format!("{ALL}; break"), &calls_the_first, "either a helper or a first part"),
    ] {
        let graded = graded(&driver(SEARCH, first), second);
        assert!(graded.starts_with("unreadable []") && graded.contains(why), "{graded}");
    }
}
