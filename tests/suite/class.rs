//! `grade` on what students hand in: files, zips and Canvas's download, and the marks for them.

#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod gradebook;
mod languages;

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::program::{Run, assert_refused, command, run_command};

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn folder_with(files: Files) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn zip_of(files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn grade_in(folder: &TempDir, arguments: &str) -> Run {
    let mut grade = command(&format!("grade {arguments}"));
    grade.current_dir(folder);
    run_command(grade, b"")
}

/// These columns of each row, joined by spaces.
fn columns(sheet: &str, names: &[&str]) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(sheet.as_bytes());
    let heading = reader.headers().unwrap().clone();
    let cells = |row: csv::StringRecord| {
        let cell = |name: &&str| &row[heading.iter().position(|known| known == *name).unwrap()];
        names.iter().map(cell).collect::<Vec<_>>().join(" ")
    };
    reader.records().map(|row| cells(row.unwrap())).collect()
}

/// A script that solves the judge's problem, after `first`, and says `otherwise` for 2 and 3.
#[cfg(unix)]
fn script(first: &str, otherwise: &str) -> Vec<u8> {
    let answer = |n: usize| crate::program::answer(&format!("place {n}"), "");
    let cases = [1].into_iter().chain(4..=10).map(|n| format!("{n}) echo '{}';;\n", answer(n)));
    let cases: String = cases.collect();
    format!("#!/bin/sh\n{first}\nread n\ncase $n in\n{cases}*) echo '{otherwise}';;\nesac\n").into()
}

#[cfg(unix)]
fn right() -> Vec<u8> {
    script("", "Not possible")
}

#[cfg(unix)]
fn misspelt() -> Vec<u8> {
    script("", "Impossible")
}

#[test]
fn an_executable_is_found_in_a_folder_or_a_zip() {
    let name = format!("bin/solver{}", std::env::consts::EXE_SUFFIX);
    let program = fs::read(env!("CARGO_BIN_EXE_queens")).unwrap();
    let zip = zip_of(&[(&name, &program), ("__MACOSX/bin/._solver.py", b"\0"), ("README", b"")]);
    let folder = folder_with(&[("work.zip", &zip), (&format!("work/{name}"), &program)]);
    for path in ["work.zip", "work", &format!("work/{name}")] {
        let run = grade_in(&folder, path);
        assert_eq!(run.status, 0, "{run:#?}");
    }
}

#[test]
fn our_own_program_is_never_taken_for_the_students() {
    let ours = Path::new(env!("CARGO_BIN_EXE_queens"));
    let folder = folder_with(&[("a.exe", &fs::read(ours).unwrap())]);
    let grade = |arguments: &str| {
        let mut grade = command(&format!("grade --place {arguments} place"));
        grade.current_dir(&folder).env("PATH", ours.parent().unwrap());
        run_command(grade, b"")
    };
    assert!(grade("queens").stderr.contains("cannot read queens"));
    if cfg!(windows) {
        assert_eq!(grade("-- a.exe").status, 0);
        assert!(grade("-- queens.exe").stdout.contains("cannot start queens.exe"));
        fs::rename(folder.path().join("a.exe"), folder.path().join("queens.exe")).unwrap();
        assert_eq!(grade("-- queens.exe").status, 0);
    }
}

#[test]
fn canvas_names_give_one_row_for_each_student() {
    let files: Files = &[
        ("student01_11_901_notes.txt", b""),
        ("student01_11_902_hw_3_4_notes-1.txt", b""),
        ("élève02_LATE_12_903_a.pdf", b""),
        ("student03_13_text.html", b""),
        ("LATE_anon_Xy12z_904_a.pdf", b""),
        ("stray.txt", b""),
        (".DS_Store", b""),
    ];
    let unzipped = folder_with(files);
    let zipped = folder_with(&[("submissions.zip", &zip_of(files))]);
    for (folder, path) in [(&zipped, "submissions.zip"), (&unzipped, "*")] {
        let run = grade_in(folder, &format!("--trust --format csv --each {path}"));
        assert_eq!(
            columns(&run.stdout, &["submission", "student", "id", "late", "points"]),
            [
                "anon_Xy12z_LATE anon_Xy12z  yes ",
                "student01_11 student01 11 no ",
                "student03_13 student03 13 no ",
                "élève02_LATE_12 élève02 12 yes ",
                "stray.txt    ",
            ]
        );
        assert!(run.stdout.contains("only hw_3_4_notes.txt, notes.txt"), "{run:#?}");
        assert!(grade_in(folder, path).stderr.contains("4 students: put --each"));
    }
}

#[test]
fn ordinary_names_make_no_student() {
    let folder = folder_with(&[
        ("class/one/hw_3_1_queens.txt", b""),
        ("class/two/hw_3_1_main.txt", b""),
        ("work/Screenshot_20261001_101500_Chrome.jpg", b""),
        ("work/Screenshot_20261002_101700_Chrome.jpg", b""),
        ("work/essay.pdf", b""),
    ]);
    let run = grade_in(&folder, "--trust --format csv --each class/*");
    assert_eq!(columns(&run.stdout, &["student", "id"]), [" ", " "]);
    assert!(grade_in(&folder, "work").stdout.contains("it holds no source"));
}

#[test]
fn no_file_is_dropped_in_silence() {
    let cases: [(&[&str], &str, &str); 5] = [
        (&["part-1.txt", "part-2.txt"], "only part-1.txt, part-2.txt", ""),
        (&["part-1-1.txt", "part-2-1.txt"], "only part-1.txt, part-2.txt", ""),
        (&["a.txt", "a-2.txt"], "only a-2.txt, a.txt", ""),
        (&["a-0f8fad5b-d9cb-469f-a165-70867728950e.txt"], "only a.txt", ""),
        (&["a.txt", "a-1.txt"], "only a.txt", "a.txt is passed over for the later a-1.txt"),
    ];
    for (files, kept, note) in cases {
        let names: Vec<_> =
            (901..).zip(files).map(|(id, file)| format!("s_11_{id}_{file}")).collect();
        let files: Vec<_> = names.iter().map(|name| (&**name, &b""[..])).collect();
        let run = grade_in(&folder_with(&files), "--trust --format csv --each .");
        assert!(columns(&run.stdout, &["cause"])[0].ends_with(kept), "{run:#?}");
        assert!(run.stderr.contains(note) && run.stderr.is_empty() == note.is_empty(), "{run:#?}");
    }
}

#[test]
fn the_names_in_a_zip_from_windows_are_decoded() {
    let names: [(&[u8], &str); 4] = [
        (b"l\x94ser", "löser"),
        (b"\xe4\xa5\xe0\xa7\xa8", "ферзи"),
        (b"\xb0\xcb\xbb\xca\xba\xf3", "八皇后"),
        (b"\xbb\xd8\xcb\xdd", "回溯"),
    ];
    for (bytes, name) in names {
        let stand_in = "#".repeat(bytes.len()) + ".txt";
        let zip = zip_of(&[(&stand_in, b"")]);
        let zip = regex::bytes::Regex::new(&stand_in)
            .unwrap()
            .replace_all(&zip, [bytes, b".txt"].concat());
        let run = grade_in(&folder_with(&[("work.zip", &zip)]), "work.zip");
        assert!(run.stdout.contains(&format!("{name}.txt")), "{run:#?}");
    }
}

#[test]
fn a_missing_toolchain_is_named_once_before_the_class() {
    let folder = folder_with(&[("class/a.py", b"input()"), ("class/b.py", b"print()")]);
    let mut grade = command("grade --trust --each class/*");
    grade.current_dir(&folder).env("PATH", folder.path());
    let run = run_command(grade, b"");
    let said = "Python needs python3 or python or py, which is not on the PATH. That leaves 2";
    assert!(run.stderr.starts_with(said) && run.stderr.lines().count() == 1, "{run:#?}");
    assert!(run.stdout.contains("through no fault of the program"), "{run:#?}");
}

#[test]
fn a_command_comes_only_after_two_dashes() {
    assert_refused("grade test", "", "as in `grade -- test`");
    assert_refused("grade java Queens", "", "as in `grade -- java Queens`");
}

#[test]
fn gradescope_gets_an_object_even_if_nothing_can_be_graded() {
    let run = grade_in(&folder_with(&[]), "missing --format gradescope");
    let results: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert!(results["output"].as_str().unwrap().starts_with("No mark: cannot read missing"));
    assert!(run.status == 2 && results["score"] == 0 && results["output_format"] == "text");
}

#[test]
fn a_bad_zip_is_refused_for_its_student_alone() {
    let outside = TempDir::with_prefix("outside").unwrap();
    let target = outside.path().join("escaped").display().to_string();
    let nested = (0..4).fold(Vec::new(), |inner, _| zip_of(&[("inner.zip", &inner)]));
    let download = zip_of(&[
        ("a_11_901_work.zip", &zip_of(&[("..\\..\\escaped", b"x")])),
        ("b_12_902_work.zip", &zip_of(&[(&target, b"x")])),
        ("c_13_903_work.zip", &zip_of(&[("large", &vec![0; 100_000_001])])),
        ("d_14_904_work.zip", &nested),
        ("e_15_905_work.zip", b"cut short"),
        ("f_16_906_work.zip", &zip_of(&[])),
    ]);
    let run =
        grade_in(&folder_with(&[("all.zip", &download)]), "--trust --format csv --each all.zip");
    let causes = columns(&run.stdout, &["cause"]);
    let expected =
        ["leads out", "leads out", "100 MB", "3 deep", "cannot read work.zip", "no files"];
    assert_eq!(causes.len(), expected.len());
    assert!(causes.iter().zip(expected).all(|(cause, words)| cause.contains(words)), "{run:#?}");
    assert!(!Path::new(&target).exists());
}

#[test]
fn what_stands_in_the_way_of_a_build_is_named() {
    let reads = |class: &str| format!("class {class} {{ void main() {{ System.in.read(); }} }}");
    let folder = folder_with(&[
        ("two/A.java", reads("A").as_bytes()),
        ("two/B.java", reads("B").as_bytes()),
        ("two/C.java", reads("C").as_bytes()),
        ("none/a.c", b"/* int main() */"),
        ("none/b.c", b"char *text = \"main()\";"),
    ]);
    for (path, words) in [
        ("two", "A.java, two"),
        ("none", "there is no main program"),
        ("two/A.java", "javac, which is not on the PATH"),
    ] {
        let mut grade = command(&format!("grade {path}"));
        grade.current_dir(&folder).env("PATH", folder.path());
        let run = run_command(grade, b"");
        assert!(run.status == 2 && run.stdout.contains(words), "{run:#?}");
    }
}

#[test]
fn a_request_for_marks_that_makes_no_sense_is_refused() {
    assert_refused("grade Missing.java", "", "cannot read Missing.java");
    assert_refused("grade --points count=4 -- java Queens", "", "the rules are series, counts");
    assert_refused("grade --points unique=4 -- java Queens", "", "--unique adds");
    assert_refused("grade --points counts=-1 -- java Queens", "", "from 0 to 1000");
    assert_refused("grade --format gradescope --each a b", "", "one submission");
}

#[cfg(unix)]
#[test]
fn gradescope_gets_a_test_for_each_rule_that_was_judged() {
    use serde_json::{Value, json};

    let folder = folder_with(&[("solver", &misspelt()), ("essay.pdf", b"")]);
    let results = |path| {
        let run =
            grade_in(&folder, &format!("{path} --place --points matrix=4 --format gradescope"));
        serde_json::from_str::<Value>(&run.stdout).unwrap()
    };
    let graded = results("solver");
    let tests = graded["tests"].as_array().unwrap();
    let scores = tests.iter().map(|test| json!([test["score"], test["max_score"], test["status"]]));
    assert_eq!(
        scores.collect::<Value>(),
        json!([[4.0, 4.0, "passed"], [0.0, 1.0, "failed"], [1.0, 1.0, "passed"]])
    );
    assert!(tests[1]["output"].as_str().unwrap().contains("Impossible"));
    assert!(tests.iter().chain([&graded]).all(|part| part["output_format"] == "text"));

    let unread = results("essay.pdf");
    assert_eq!(unread["tests"], json!([]));
    assert!(unread["output"].as_str().unwrap().contains("No mark"));
}

#[cfg(unix)]
#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    let mut tries = (0..1200).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(50)));
    assert!(tries.any(|_| is_so()));
}
