//! The folder of `--out`, through a week of late work, regrading and marks by hand.

use std::fs;
use std::path::Path;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::{columns, folder_with, grade_in, misspelt, right, script, wait_until, zip_of};
use crate::program::{Run, command, piped, run_command};

const FLAGS: &str = "--place --trust --points matrix=0.1,ends=0.2 --out graded";
const HEADING: &str = "Student,ID,Section,N-Queens\n";

/// A course's folder, in which the gradebook is `graded`.
struct Course(TempDir);

impl Course {
    fn with_downloads() -> Self {
        let first = zip_of(&[
            ("élève01_11_901_solver", &right()),
            ("o'student 02_12_902_solver", &misspelt()),
            ("student03_13_903_essay.pdf", b"essay"),
        ]);
        let late = zip_of(&[
            ("o'student 02_LATE_12_950_solver-1", &script("# mended", "Not possible")),
            ("student04_LATE_14_951_solver", &right()),
        ]);
        Self(folder_with(&[("first.zip", &first), ("late.zip", &late)]))
    }

    fn after_the_first_day() -> Self {
        let course = Self::with_downloads();
        course.grade("--each first.zip");
        course
    }

    fn grade(&self, arguments: &str) -> Run {
        grade_in(&self.0, &format!("{FLAGS} {arguments}"))
    }

    fn refresh(&self) -> Run {
        grade_in(&self.0, "--out graded")
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join("graded").join(file)).unwrap()
    }

    fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        fs::write(self.0.path().join("graded").join(file), text).unwrap();
    }

    fn sheet(&self, names: &[&str]) -> Vec<String> {
        columns(&self.read("grades.csv"), names)
    }

    /// Each ID with the mark that Canvas would get.
    fn import(&self) -> Vec<String> {
        let import = self.read("canvas.csv");
        columns(&import, &["ID", import.lines().next().unwrap().rsplit(',').next().unwrap()])
    }

    /// The sheet with this typed into one student's row, as a spreadsheet would save it.
    fn edited(&self, student: &str, cells: &[(&str, &str)], delimiter: u8) -> String {
        let sheet = self.read("grades.csv");
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(sheet.as_bytes());
        let mut rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
        for &(column, text) in cells {
            if !rows[0].iter().any(|name| name == column) {
                rows.iter_mut().for_each(|row| row.push(String::new()));
                *rows[0].last_mut().unwrap() = column.into();
            }
            let at = rows[0].iter().position(|name| name == column).unwrap();
            rows.iter_mut().find(|row| row[0].contains(student)).unwrap()[at] = text.into();
        }
        rows[1..].reverse();
        let mut writer = csv::WriterBuilder::new();
        let mut writer =
            writer.delimiter(delimiter).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        if delimiter == b';' { text.replace(".3;", ",30;") } else { text }
    }

    fn edit(&self, student: &str, cells: &[(&str, &str)]) {
        self.write("grades.csv", self.edited(student, cells, b','));
    }

    #[track_caller]
    fn assert_refuses(&self, run: impl Fn() -> Run, words: &str) {
        let files = || [self.read("grades.csv"), self.read("canvas.csv")];
        let (before, run) = (files(), run());
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(words), "{run:#?}");
        assert_eq!(files(), before);
    }
}

#[test]
fn the_folder_has_the_sheet_the_import_and_a_report_each() {
    let course = Course::with_downloads();
    let run = course.grade("--each first.zip");
    assert!(run.stdout.contains("for a person to look at: student03_13.\n"), "{run:#?}");
    assert!(course.read("grades.csv").starts_with("\u{feff}submission,"));
    assert_eq!(course.sheet(&["id", "points"]), ["12 0.3", "13 ", "11 1.3"]);
    assert_eq!(
        course.read("canvas.csv"),
        format!("{HEADING}o'student 02,12,,0.3\nélève01,11,,1.3\n")
    );
    let report = course.read("reports/o_student_02_12.txt");
    assert!(report.contains("Impossible") && report.ends_with("Mark: 0.3 of 1.3.\n"), "{report}");
    assert!(course.read("reports/student03_13.txt").contains("No mark"));
}

#[test]
fn late_work_is_added_and_the_later_attempt_counts() {
    let course = Course::after_the_first_day();
    let run = course.grade("--each late.zip");
    let closing = "New: student04_LATE_14.\nChanged: o'student 02_LATE_12 from 0.3 to 1.3.\n";
    assert!(run.stderr.starts_with(closing), "{run:#?}");
    assert!(course.grade("--each first.zip").stderr.contains("a later attempt counts"));
    assert_eq!(course.import(), ["12 1.3", "11 1.3", "14 1.3"]);
    assert_eq!(course.sheet(&["same_as"]), ["", "", "student04_LATE_14", "élève01_11"]);
    assert!(course.sheet(&["note"])[0].contains("this later one counts"));
    assert_eq!(fs::read_dir(course.0.path().join("graded/reports")).unwrap().count(), 4);
    assert!(course.read("reports/o_student_02_12.txt").ends_with("Mark: 1.3 of 1.3.\n"));

    let at_once = Course::with_downloads();
    at_once.grade("--each late.zip first.zip");
    assert_eq!(at_once.import(), ["12 1.3", "14 1.3", "11 1.3"]);
    assert!(at_once.sheet(&["note"])[0].contains("this later one counts"));
}

#[test]
fn one_file_is_regraded_in_its_own_row() {
    let course = Course::after_the_first_day();
    for (path, program) in [("o'_12_902_solver", right()), ("extra", misspelt())] {
        fs::write(course.0.path().join(path), program).unwrap();
        course.grade(path);
        course.grade(&format!("./{path}"));
    }
    assert_eq!(course.sheet(&["id", "points"]), ["12 1.3", "13 ", "11 1.3", " 0.3"]);
}

#[test]
fn without_canvas_a_student_is_known_by_the_folder() {
    let course = Course(folder_with(&[
        ("a/work/draft", &misspelt()),
        ("a/work/final", &right()),
        ("b/work/final", &misspelt()),
    ]));
    course.grade("--each a/work");
    assert!(course.grade("a/work/final").stderr.contains("a/work from no mark to 1.3"));
    // The same name, typed in another folder, is another student.
    for folder in ["a", "b"] {
        let mut grade =
            command(&format!("grade {} work/final", FLAGS.replace("graded", "../graded")));
        grade.current_dir(course.0.path().join(folder));
        run_command(grade, b"");
    }
    assert_eq!(course.sheet(&["submission", "points"]), ["a/work 1.3", "work/final 0.3"]);
}

#[test]
fn a_command_exports_no_mark_for_one_of_a_students_files() {
    let files: super::Files =
        &[("s_11_901_a", &right()), ("s_11_902_b", &misspelt()), ("t_12_903_a", &right())];
    let course = Course(folder_with(files));
    assert!(course.grade("--each ?_* -- sh {}").stderr.contains("for want of an ID: s_11_901_a"));
    assert_eq!(course.import(), ["12 1.3"]);
    course.edit("901", &[("id", "11")]);
    course.refresh();
    assert_eq!(course.import(), ["11 1.3", "12 1.3"]);
}

#[test]
fn marks_on_another_scale_are_refused() {
    let course = Course::after_the_first_day();
    for flags in ["--place", "--unique", "--place --points matrix=0.2,ends=0.1"] {
        let grade =
            || grade_in(&course.0, &format!("{flags} --trust --out graded --each late.zip"));
        course.assert_refuses(grade, "`--place --points matrix=0.1,not_possible=1,ends=0.2`");
    }
}

#[test]
fn a_mark_by_hand_reaches_canvas_and_the_report_and_survives() {
    let course = Course::after_the_first_day();
    course.edit("03", &[("by_hand", "0.5"), ("reason", "Seen in the lab"), ("room", "B 12")]);
    assert!(course.refresh().stderr.contains("Changed: student03_13 from no mark to 0.5."));
    course.edit("02", &[("by_hand", "1")]);
    course.grade("--each first.zip");
    assert_eq!(course.import(), ["12 1", "13 0.5", "11 1.3"]);
    assert!(course.read("reports/student03_13.txt").ends_with(": 0.5.\nSeen in the lab\n"));
    assert!(!course.read("grades.csv").contains("has changed"));

    assert!(course.grade("--each late.zip").stderr.contains("submission: o'student 02_LATE_12."));
    assert!(course.sheet(&["note"])[0].contains("The submission has changed since"));
    assert_eq!(course.sheet(&["points", "room"]), ["1 ", "0.5 B 12", "1.3 ", "1.3 "]);
    course.edit("02", &[("by_hand", "")]);
    course.refresh();
    assert_eq!(course.import()[0], "12 1.3");
}

#[test]
fn a_sheet_may_be_saved_with_semicolons_and_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        crate::program::utf16,
    ];
    for encode in encodings {
        let course = Course::after_the_first_day();
        let cells = [("by_hand", "0,75"), ("reason", "Geprüft; gut")];
        course.write("grades.csv", encode(&course.edited("01", &cells, b';')));
        assert_eq!(course.refresh().status, 0);
        assert_eq!(course.import(), ["12 0.3", "11 0.75"]);
        assert!(course.read("grades.csv").contains(";0,75;0,75;\"Geprüft; gut\";"));
    }
}

#[test]
fn yesterdays_sheet_saved_over_todays_loses_no_mark() {
    let course = Course::after_the_first_day();
    let stale = course.edited("03", &[("by_hand", "1")], b',');
    course.grade("--each late.zip");
    course.write("grades.csv", stale);
    course.refresh();
    assert_eq!(course.import(), ["12 1.3", "13 1", "11 1.3", "14 1.3"]);
}

#[test]
fn a_person_may_add_a_student_and_remove_one() {
    let course = Course::after_the_first_day();
    course.write("grades.csv", "id,student,submission,by_hand\n15,student05,,1\n");
    fs::remove_file(course.0.path().join("graded/reports/élève01_11.txt")).unwrap();
    course.refresh();
    course.grade("--each late.zip");
    assert_eq!(course.import(), ["12 1.3", "15 1", "14 1.3"]);
}

#[test]
fn nothing_that_a_person_wrote_is_overwritten() {
    let course = Course::after_the_first_day();
    let sheet = course.read("grades.csv");
    for (cell, words) in [
        (("points", "1"), "move it to by_hand"),
        (("cause", "Ask the lecturer"), "move it to a column of your own"),
        (("by_hand", "full"), "must be a mark"),
    ] {
        course.edit("02", &[cell]);
        course.assert_refuses(|| course.grade("--each late.zip"), words);
        course.write("grades.csv", &sheet);
    }
    course.write("grades.csv", sheet.replace('\n', ";\n"));
    course.assert_refuses(|| course.refresh(), "Text to Columns");
    course.write("grades.csv", &sheet);

    let import = course.read("canvas.csv");
    course.write("canvas.csv", import.replace("0.3", "1"));
    course.assert_refuses(|| course.grade("--each late.zip"), "canvas.csv");
    course.write("canvas.csv", import.replace("N-Queens", "Homework 3").replace('\n', "\r\n"));

    course.write("reports/élève01_11.txt", "Well done");
    course.assert_refuses(|| course.grade("--each first.zip"), "élève01_11.txt");
    assert_eq!(course.grade("--each late.zip").status, 0);
    assert_eq!(course.read("reports/élève01_11.txt"), "Well done");
    assert!(course.read("canvas.csv").starts_with("Student,ID,Section,Homework 3\n"));

    let strangers = Course(folder_with(&[
        ("graded/grades.csv", b"mine"),
        ("graded/canvas.csv", b""),
        ("a", b""),
    ]));
    strangers.assert_refuses(|| strangers.grade("a"), "did not write");
}

#[test]
fn a_run_that_is_killed_loses_no_mark_and_shuts_out_another_while_it_lasts() {
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        let course = Course::after_the_first_day();
        let (started, scratch) = (course.0.path().join("started"), tempfile::tempdir().unwrap());
        let waits =
            script(&format!("echo > {}; read n; read n; exec sleep 20", started.display()), "");
        fs::write(course.0.path().join("élève01_11_901_solver"), waits).unwrap();
        let mut grade = command(&format!("grade {FLAGS} --each late.zip élève01_11_901_solver"));
        grade.current_dir(&course.0).env("TMPDIR", scratch.path());
        let mut grade = piped(grade);
        wait_until(|| started.exists());
        course.assert_refuses(|| course.grade("--each late.zip"), "another `grade` is using it");
        kill(Pid::from_raw(grade.id() as i32), signal).unwrap();
        assert_eq!(grade.wait().unwrap().code(), None);
        assert_eq!(course.import(), ["12 1.3", "11 1.3", "14 1.3"]);
        assert!(signal == Signal::SIGKILL || fs::read_dir(&scratch).unwrap().count() == 0);
        assert_eq!(course.refresh().status, 0);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_mark_outlasts_a_machine_that_lacks_its_languages() {
    let course = Course(folder_with(&[("s_11_901_a.py", b"print('Not possible')")]));
    course.grade("--each .");
    let mut grade = command(&format!("grade {FLAGS} --each ."));
    grade.current_dir(&course.0).env("PATH", course.0.path());
    assert!(run_command(grade, b"").stdout.contains("earlier run stands"));
    assert_eq!(course.import(), ["11 0.2"]);
}

/// A fixture holds the text of each file, by its name.
fn course_from(fixture: &str) -> Course {
    let course = Course::with_downloads();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture);
    let files: serde_json::Value = serde_json::from_slice(&fs::read(fixture).unwrap()).unwrap();
    fs::create_dir_all(course.0.path().join("graded/reports")).unwrap();
    for (file, text) in files.as_object().unwrap() {
        course.write(file, text.as_str().unwrap());
    }
    course
}

#[test]
fn a_folder_of_version_0_2_opens_whole() {
    let course = course_from("graded-0.2.json");
    let report = course.read("reports/élève01_11.txt");
    let grade = || grade_in(&course.0, "--place --trust --out graded --each late.zip");
    course.assert_refuses(grade, "another scale");
    course.edit("03", &[("points", "0.5"), ("room", "B 12")]);
    course.refresh();
    assert_eq!(course.import(), ["11 1.3", "13 0.5", "12 1.3"]);
    course.assert_refuses(grade, "another scale");
    course.grade("--each late.zip");
    assert_eq!(
        course.sheet(&["id", "points", "room"]),
        ["11 1.3 ", "13 0.5 B 12", "12 1.3 ", "14 1.3 "]
    );
    assert_eq!(course.read("reports/élève01_11.txt"), report);
}

#[test]
fn the_first_form_of_the_book_opens_whole() {
    let course = course_from("graded-book-1.json");
    let sheet = course.read("grades.csv");
    fs::remove_file(course.0.path().join("graded/grades.csv")).unwrap();
    assert!(!course.refresh().stderr.contains("Changed"));
    assert_eq!(course.read("grades.csv"), sheet);
    course.grade("--each late.zip");
    assert_eq!(course.import(), ["12 1.3", "13 0.5", "11 1.3", "14 1.3"]);
}
