//! `count --part` and `merge`.

use crate::program::{answer, assert_refused, utf16};
use crate::published;

/// Stored by the first release. Every later one must merge them.
const STORED: &str = include_str!("../fixtures/parts-format-1.txt");

fn parts(question: &str, of: u32) -> Vec<String> {
    let commands: String =
        (1..=of).map(|part| format!("count {question} --part {part}/{of}\n")).collect();
    answer("", commands).lines().map(|line| format!("{line}\n")).collect()
}

/// The line with one field changed, and a checksum to match.
fn forge(line: &str, from: &str, to: &str) -> String {
    let text = line.split(" crc=").next().unwrap().replace(from, to);
    format!("{text} crc={:08x}\n", crc32fast::hash(text.as_bytes()))
}

#[test]
fn parts_add_up_to_the_published_counts() {
    for (n, of) in [(1, 3), (2, 1), (5, 100), (12, 7), (13, 40), (15, 2)] {
        assert_eq!(
            answer("merge", parts(&format!("{n}"), of).concat()),
            format!("{}\n", published::ALL[n - 1])
        );
        assert_eq!(
            answer("merge", parts(&format!("{n} --unique"), of).concat()),
            format!("{}\n", published::UNIQUE[n - 1])
        );
    }
}

fn stored(question: &str) -> Vec<&str> {
    STORED.lines().filter(|line| line.contains(question)).collect()
}

#[test]
fn stored_parts_still_merge() {
    assert_eq!(
        answer("merge", stored("n=16 count=all").join("\n")),
        format!("{}\n", published::ALL[15])
    );
    assert_eq!(
        answer("merge", stored("n=15 count=unique").join("\n")),
        format!("{}\n", published::UNIQUE[14])
    );
}

/// If this fails, the work is divided differently, and the division needs a new name.
#[test]
fn a_part_keeps_its_subtotal_while_the_division_keeps_its_name() {
    let timeless = |line: &str| line.split(" cpu=").next().unwrap().to_owned();
    for line in STORED.lines() {
        let field = |name| line.split(' ').find_map(|field| field.strip_prefix(name)).unwrap();
        let again = answer(
            &format!(
                "count {} --{} --part {} --threads 3",
                field("n="),
                field("count="),
                field("part=")
            ),
            "",
        );
        assert_eq!(timeless(&again), timeless(line));
    }
}

#[test]
fn logs_repeats_and_damage_beside_a_good_copy_do_no_harm() {
    let [one, two, three] = &parts("12", 3)[..] else { panic!() };
    let damaged = two.replace("subtotal=", "subtotal=1");
    let log = format!(
        "srun: job 7 queued\n0: {three}{damaged}{}{one}\n{two}{one}slurmstepd: done\n",
        &two[..40]
    );
    assert_eq!(answer("merge", &log), "14200\n");
    assert_eq!(answer("merge", utf16(&log.replace('\n', "\r\n"))), "14200\n");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("first two.out");
    std::fs::write(&file, format!("{one}{two}")).unwrap();
    std::fs::write(folder.path().join("last.out"), three).unwrap();
    assert_eq!(
        answer(
            "",
            format!(
                "merge \"{}\" \"{}\"",
                file.display(),
                folder.path().join("last.out").display()
            )
        ),
        "14200\n"
    );
}

#[test]
fn a_bad_set_gives_no_total_and_names_the_cause() {
    let lines = parts("12", 9);
    let (first, rest) = (&lines[0], lines[1..].concat());
    let with = |other: &str| format!("{first}{rest}{other}");
    for (input, words) in [
        ([0, 1, 3, 7].map(|at| &*lines[at]).concat(), "missing: 3,5-7,9\n"),
        (rest.clone(), "of CPU time"),
        (first.replace("n=12", "n=13") + &rest, "line 1: a part line is damaged"),
        (format!("{rest}{}", &first[..first.len() - 3]), "line 9: a part line is cut short"),
        (with(&forge(first, "subtotal=", "subtotal=1")), "part 1/9 are in conflict"),
        (with(&parts("11", 9)[0]), "different questions"),
        (with(&parts("12 --unique", 9)[0]), "different questions"),
        (with(&parts("12", 2)[0]), "different divisions"),
        (with(&forge(first, "division=", "division=new-")), "different divisions"),
        (with(&forge(first, "format=1", "format=2")), "newer format"),
        (answer("count 12 --part 1500/2500", ""), "with offset 1000: 1-499,501-1000\n"),
        ("just a log\n".into(), "no intact part line"),
    ] {
        assert_refused("merge", input, words);
    }
    assert_refused("merge", answer("count 12 --part 1/20000", ""), "with offset 19000: 1-1000\n");
    assert_refused("merge --unique", answer("count 12 --part 1/1", ""), "takes no --all");
}

#[test]
fn a_bad_part_is_refused() {
    for part in ["0/5", "6/5", "1/1000001", "3"] {
        assert_refused(&format!("count 8 --part {part}"), "", "write I/K");
    }
    assert_refused("count 8 --part 1/2 --queen a1", "", "empty board");
}
