//! `count --part` and `merge`.

use std::fs;
use std::path::Path;
use std::process::Child;

use crate::program::{Run, answer, assert_refused, command, piped, run, run_command, utf16};
use crate::published;

/// Stored by releases. Every later one must merge them.
const STORED: &str = concat!(
    include_str!("../fixtures/parts-format-1.txt"),
    include_str!("../fixtures/parts-format-2.txt")
);

fn parts(question: &str, of: u32) -> Vec<String> {
    answer(&format!("count {question} --part 1-{of}/{of}"), "")
        .lines()
        .map(|line| format!("{line}\n"))
        .collect()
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

#[test]
fn a_total_is_compared_with_the_published_one_and_never_replaced() {
    let line = &parts("8", 1)[0];
    let unpublished = forge(&forge(line, "n=8 count=all", "n=28 count=unique"), "=92", "=96");
    for (input, total, words) in [
        (line.clone(), "92\n", "agrees with the published count"),
        (forge(line, "=92", "=96"), "96\n", "differs from the published count, which is 92"),
        (unpublished, "12\n", "no published count"),
    ] {
        let merged = run("merge", input);
        assert!(merged.stdout == total && merged.stderr.contains(words), "{merged:?}");
    }
}

fn timeless(line: &str) -> &str {
    line.split(" cpu=").next().unwrap()
}

fn stored(question: &str) -> Vec<&str> {
    STORED.lines().filter(|line| line.contains(question)).collect()
}

#[test]
fn stored_parts_still_merge() {
    assert_eq!(
        answer("merge", stored("n=16 count=all division=halves-1").join("\n")),
        format!("{}\n", published::ALL[15])
    );
    assert_eq!(
        answer("merge", stored("n=15 count=unique division=halves-1").join("\n")),
        format!("{}\n", published::UNIQUE[14])
    );
}

/// If this fails, the work is divided differently, and the division needs a new name.
#[test]
fn a_part_keeps_its_subtotal_while_the_division_keeps_its_name() {
    let lines = stored("division=colours-1");
    assert!(lines.iter().any(|line| line.contains("board=")));
    lines.into_iter().filter(|line| !is_past_28(line)).for_each(assert_counts_again);
}

#[test]
#[ignore = "takes a quarter of an hour of one core"]
fn a_part_of_29_and_of_30_keeps_its_subtotal() {
    let lines: Vec<_> = STORED.lines().filter(|line| is_past_28(line)).collect();
    assert_eq!(lines.len(), 2);
    lines.into_iter().for_each(assert_counts_again);
}

fn is_past_28(line: &str) -> bool {
    line.contains(" n=29 ") || line.contains(" n=30 ")
}

fn assert_counts_again(line: &str) {
    let field = |name| line.split(' ').find_map(|field| field.strip_prefix(name));
    let [n, mode, part] = ["n=", "count=", "part="].map(|name| field(name).unwrap());
    let board = if field("board=").is_some() { " --queen c5 --block a1" } else { "" };
    let again = answer(&format!("count {n} --{mode} --part {part} --threads 3{board}"), "");
    assert_eq!(timeless(&again), timeless(line));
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
    fs::write(&file, format!("{one}{two}")).unwrap();
    fs::write(folder.path().join("last.out"), three).unwrap();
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
        (with(&forge(first, "format=1", "format=3")), "newer format"),
        (answer("count 12 --part 1500/2500", ""), "with offset 1000: 1-499,501-1000\n"),
        ("just a log\n".into(), "no intact part line"),
        ("queens-part x\n".repeat(5000), "line 10: a part line is cut short\n  and 4990 more"),
        (with(&"x".repeat((1 << 20) + 1)), "line 10: the line is longer than the limit of 1 MB"),
    ] {
        assert_refused("merge", input, words);
    }
    assert_refused("merge", answer("count 12 --part 1/20000", ""), "with offset 19000: 1-1000\n");
    assert_refused("merge --unique", answer("count 12 --part 1/1", ""), "takes no --all");
}

#[test]
fn a_bad_part_is_refused() {
    for part in ["0/5", "6/5", "1/1000001", "3", "3-2/5", "1,,2/5", "1-6/5", "/5", "1-2-3/5"] {
        assert_refused(&format!("count 8 --part {part}"), "", "write I/K");
    }
}

#[test]
fn a_list_of_parts_gives_the_lines_that_each_gives_alone() {
    let alone = [6, 8, 9].map(|part| answer(&format!("count 15 --part {part}/40"), ""));
    for list in ["6,8-9", "9,6,8-9,8"] {
        let together = answer(&format!("count 15 --part {list}/40"), "");
        assert!(together.lines().map(timeless).eq(alone.iter().map(|line| timeless(line))));
    }
    assert_eq!(answer("count 8 --part 1,500/2000", "").lines().count(), 2);
    assert!(answer("count 8 --part 1,500/2,000", "").contains(" part=1500/2000 "));
    assert!(answer("count 8 --part 1,000/2000", "").contains(" part=1000/2000 "));
}

#[test]
fn what_merge_lists_as_missing_completes_the_set() {
    let some = answer("count 13 --part 2-5,7,10-40/40", "");
    let complaint = run("merge", &some).stderr;
    let missing = complaint.lines().find_map(|line| line.trim().strip_prefix("missing: ")).unwrap();
    let rest = answer(&format!("count 13 --part {missing}/40"), "");
    assert_eq!(answer("merge", some + &rest), "73712\n");
}

#[test]
fn merge_compares_parts_that_were_counted_twice() {
    let mut again = command("count 14 --part 2,5/7");
    again.env("QUEENS_SIMD", "portable");
    let merged = run("merge", parts("14", 7).concat() + &run_command(again, b"").stdout);
    assert_eq!(merged.stdout, "365596\n");
    assert!(merged.stderr.contains("2 parts came more than once"), "{merged:?}");
}

#[test]
fn an_unfinished_or_mixed_set_of_another_division_says_so() {
    let old = stored("n=16 count=all division=halves-1");
    assert_refused("merge", old[1..].join("\n"), "division halves-1 is not this release's");
    let mixed = answer("count 16 --part 1/6", "") + &old[1..].join("\n");
    assert_refused("merge", mixed, "division halves-1 is not this release's");
}

fn resume(question: &str, file: &Path) -> Run {
    let mut count = command(&format!("count {question} --resume"));
    count.arg(file);
    run_command(count, b"")
}

#[test]
fn a_count_resumes_from_wherever_its_file_was_cut() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("parts.txt");
    assert_eq!(resume("13 --unique", &file).stdout, "9233\n");
    let whole = fs::read_to_string(&file).unwrap();
    let line = whole.find('\n').unwrap() + 1;
    for cut in [0, 4, 30, line - 2, line - 1, line, 7 * line + 50, whole.len()] {
        for debris in ["", "\0\0\0"] {
            let kept = format!("{}{debris}", &whole[..cut]);
            fs::write(&file, &kept).unwrap();
            assert_eq!(resume("13 --unique", &file).stdout, "9233\n", "cut at {cut}");
            let after = fs::read_to_string(&file).unwrap();
            assert!(after.starts_with(&kept));
            // No part was done twice.
            let merged = run("merge", &after);
            assert_eq!(merged.stdout, "9233\n", "cut at {cut}");
            assert!(!merged.stderr.contains("more than once"), "cut at {cut}");
            // The torn line is no longer the last.
            assert_eq!(resume("13 --unique", &file).stdout, "9233\n", "cut at {cut}");
        }
    }
}

#[test]
fn resuming_keeps_the_files_number_of_parts_and_can_do_a_share() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("parts.txt");
    for list in ["2-3", "1-4"] {
        let share = resume(&format!("12 --part {list}/7"), &file);
        assert_eq!((share.status, &*share.stdout), (0, ""));
    }
    assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 4);
    assert_eq!(resume("12", &file).stdout, "14200\n");
    assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 7);
    fs::write(&file, stored("n=16 count=all division=halves-1").join("\r\n")).unwrap();
    assert_eq!(resume("16", &file).stdout, "14772512\n");
}

#[test]
fn resuming_reads_a_file_as_merge_does() {
    let folder = tempfile::tempdir().unwrap();
    let (file, lines) = (folder.path().join("parts.txt"), answer("count 12 --part 1-2/3", ""));
    for saved in [
        lines.replace(' ', "\u{a0}"),
        lines.replace('\n', "\r"),
        format!("\u{feff}\n{}", lines.replace('\n', "\r\n")),
    ] {
        fs::write(&file, &saved).unwrap();
        assert_eq!(resume("12", &file).stdout, "14200\n");
        let after = fs::read_to_string(&file).unwrap();
        assert!(after.starts_with(&saved) && after.matches("crc=").count() == 3, "{after}");
        assert_eq!(answer("merge", after), "14200\n");
    }
}

#[test]
fn a_file_that_holds_something_else_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (file, line) = (folder.path().join("parts.txt"), answer("count 12 --part 1/3", ""));
    let old = stored("n=16 count=all division=halves-1")[0];
    for (question, content, words) in [
        ("13", line.clone().into_bytes(), "another question"),
        ("12 --unique", line.clone().into(), "another question"),
        ("12 --part 1/4", line.clone().into(), "in 3 parts"),
        ("16", old.into(), "division halves-1 is not this release's"),
        ("12", "fn main() {}\n".into(), "line 1 is not an intact part line"),
        ("12", format!("{line}my notes\n").into(), "line 2 is not an intact part line"),
        ("12", line.replace("1/3", "2/3").into(), "line 1 is not an intact part line"),
        ("12", line.replace(' ', ",").into(), "line 1 is not an intact part line"),
        ("12", vec![0; 2 << 20], "limit of 1 MB"),
        ("12", utf16(&line), "save it as UTF-8"),
    ] {
        fs::write(&file, &content).unwrap();
        let refused = resume(question, &file);
        assert!(refused.status == 2 && refused.stderr.contains(words), "{refused:?}");
        assert_eq!(fs::read(&file).unwrap(), content);
    }
    assert!(resume("12", folder.path()).stderr.contains("an ordinary file"));
    let unmade = folder.path().join("unmade.txt");
    assert!(resume("31", &unmade).status == 2 && !unmade.exists());
}

/// It takes minutes, in parts that take milliseconds.
const LONG_COUNT: &str = "23 --part 1-100000/100000 --threads 1";

/// Starts the long count, and waits until it has stored a part.
fn start_long_count(file: &Path) -> Child {
    let mut count = command(&format!("count {LONG_COUNT} --resume"));
    count.arg(file);
    let mut count = piped(count);
    while !fs::read(file).is_ok_and(|lines| lines.contains(&b'\n')) {
        assert_eq!(count.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    count
}

#[test]
fn a_running_counts_file_can_be_merged_but_not_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("parts.txt");
    let mut count = start_long_count(&file);
    let mut merge = command("merge");
    merge.arg(&file);
    let merged = run_command(merge, b"");
    let second = resume(LONG_COUNT, &file);
    count.kill().unwrap();
    count.wait().unwrap();
    assert!(merged.stderr.contains("of 100000 parts are missing"), "{merged:?}");
    assert!(second.status == 2 && second.stderr.contains("is writing to it"), "{second:?}");
}

/// Windows lets no other writer in.
#[cfg(unix)]
#[test]
fn a_count_stops_for_a_writer_that_no_lock_kept_out() {
    use std::io::Write;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("parts.txt");
    let count = start_long_count(&file);
    fs::File::options().append(true).open(&file).unwrap().write_all(b"\n").unwrap();
    let ended = count.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("is writing to it"), "{ended:?}");
}

#[test]
fn what_cannot_be_counted_so_is_refused_with_the_way_to_do_it() {
    for (arguments, words) in [
        ("29", "core-hours: `count 29 --resume FILE`"),
        ("30 --unique", "core-hours: `count 30 --unique --resume FILE`"),
        ("28 --block a1", "years of one core; add `--resume FILE`"),
        ("29 --part 1/3", "K must be at least 4"),
        ("30 --part 1/49", "K must be at least 50"),
        ("30 --block a1 --part 1/49", "K must be at least 50"),
        ("31 --part 1/1000", "the limit is 30"),
        ("31 --queen a1 --part 1/1000", "the limit is 30"),
        ("12 --queen a1 --unique --part 1/2", "two images of one solution"),
    ] {
        assert_refused(&format!("count {arguments}"), "", words);
    }
}

#[test]
fn a_sparse_board_is_not_divided() {
    let row = |y: usize| (0..26).map(move |x| if (x + 5 * y) % 26 < 5 { '.' } else { '*' });
    let grid: String = (0..26).flat_map(|y| row(y).chain(['\n'])).collect();
    assert_refused("count --board - --part 1/2", grid, "far quicker one solution at a time");
}

#[test]
fn totals_past_64_bits_are_added_up_and_compared_if_they_can_be() {
    let line = &parts("8", 1)[0];
    let set = |n: &str| -> String {
        let line = forge(&forge(line, "n=8", n), "=92", "=7224729985957039582");
        (1..=4).map(|part| forge(&line, "1/1", &format!("{part}/4"))).collect()
    };
    for (n, words) in [("n=29", "agrees with the published count"), ("n=30", "no published count")]
    {
        let merged = run("merge", set(n));
        assert_eq!(merged.stdout, "28898919943828158328\n");
        assert!(merged.stderr.contains(words), "{merged:?}");
    }
}

#[test]
fn the_parts_of_a_board_with_constraints_add_up_to_its_count() {
    let folder = tempfile::tempdir().unwrap();
    for (index, question) in [
        "1 --queen a1",
        "8 --queen a1 --queen b2",
        "12 --queen a1",
        "13 --block a1 --block g7",
        "14 --queen a1 --queen b3 --unique",
    ]
    .into_iter()
    .enumerate()
    {
        let whole = answer(&format!("count {question}"), "");
        let lines = parts(question, 7).concat();
        assert!(lines.lines().all(|line| line.contains(" format=2 ")), "{lines}");
        let merged = run("merge", lines);
        assert_eq!(merged.stdout, whole, "{question}");
        assert!(merged.stderr.contains("no published count"), "{merged:?}");
        let file = folder.path().join(index.to_string());
        resume(&format!("{question} --part 2-3/5"), &file);
        assert_eq!(resume(question, &file).stdout, whole, "{question}");
    }
}

#[test]
fn two_boards_are_never_mixed_but_two_ways_to_give_one_are() {
    let [corner, _] = &parts("12 --queen a1", 2)[..] else { panic!() };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("parts.txt");
    fs::write(&file, corner).unwrap();
    for other in ["12", "12 --queen a2", "12 --block a1", "12 --queen a1 --block c5"] {
        assert_refused("merge", format!("{corner}{}", parts(other, 2)[1]), "different questions");
        assert!(resume(other, &file).stderr.contains("another question"));
    }
    assert_refused("merge", corner, "with the same constraints");
    assert_eq!(resume("12 --partial a1 --block b2", &file).stdout, "500\n");
}
