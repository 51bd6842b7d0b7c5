//! Building, with real compilers. `cargo test -- --ignored languages` runs these.

mod parts;

use super::{Files, folder_with, grade_in, zip_of};
use crate::program::{command, run_command, utf16};

/// The search, which is the same in Java, C and C++ but for what comes before it.
const SEARCH: &str = "int place(int n, int column) {
    if (column == n) return 1;
    for (int row = 0; row < n; row++) {
        int attacks = 0;
        for (int c = 0; c < column; c++)
            if (rows[c] == row || rows[c] - row == column - c || row - rows[c] == column - c) attacks++;
        rows[column] = row;
        if (attacks == 0 && place(n, column + 1) == 1) return 1;
    }
    return 0;
}";

const JAVA_MAIN: &str = r#"public static void main(String[] args) {
    int tamaño = new java.util.Scanner(System.in).nextInt();
    if (Solver.place(tamaño, 0) == 0) System.out.println("Not possible");
    else for (int c = 0; c < tamaño; c++) {
        for (int row = 0; row < tamaño; row++) System.out.print(Solver.rows[c] == row ? "1 " : "0 ");
        System.out.println();
    }
}"#;

const C_MAIN: &str = r#"int main(void) {
    int n;
    scanf("%d", &n);
    if (!place(n, 0)) puts("Not possible");
    else for (int c = 0; c < n; c++, puts(""))
        for (int row = 0; row < n; row++) printf("%d ", rows[c] == row);
}"#;

const PYTHON_SEARCH: &str = "def place(n, rows=()):
    if len(rows) == n:
        return rows
    for row in range(n):
        if all(abs(row - other) not in (0, len(rows) - c) for c, other in enumerate(rows)):
            if found := place(n, rows + (row,)):
                return found
";

const PYTHON_MAIN: &str = "n = int(input('♛? '))
print()
for queen in place(n) or print('Not possible') or []:
    print(*(int(row == queen) for row in range(n)))
";

#[track_caller]
fn assert_right(files: Files) {
    let run = grade_in(&folder_with(files), "--place .");
    assert_eq!(run.status, 0, "{run:#?}");
}

#[track_caller]
fn assert_not_built(files: Files, words: &[&str]) {
    let run = grade_in(&folder_with(files), "--place .");
    assert!(run.status == 2 && words.iter().all(|words| run.stdout.contains(words)), "{run:#?}");
}

fn java_solver(more: &str) -> String {
    format!("class Solver {{ static int[] rows = new int[10]; static {SEARCH} {more} }}")
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_built_whatever_its_file_is_called_and_however_it_was_saved() {
    let source = format!(
        "// public class Old {{\npublic class Queens {{ {JAVA_MAIN} }}\n{}",
        java_solver("")
    );
    let windows = source.replace('\n', "\r\n");
    assert_right(&[("Queens-1.java", format!("\u{feff}{source}").as_bytes())]);
    assert_right(&[("Queens (2).JAVA", &encoding_rs::WINDOWS_1252.encode(&windows).0)]);
    assert_right(&[("queens.java", &utf16(&windows))]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_project_is_built_from_its_main_program_alone() {
    let main =
        format!("package edu.hw; public class Queens {{ static class Driver {{ {JAVA_MAIN} }} }}");
    let solver =
        format!("package edu.hw; {}", java_solver("public static void main(String[] a) {}"));
    let project = zip_of(&[
        ("src/main/java/edu/hw/Queens.java", main.as_bytes()),
        ("src/main/java/edu/hw/Helpers.java", solver.as_bytes()),
        ("src/main/java/edu/hw/Solver.class", b"old"),
        ("src/main/java/Main.java", b"class Main { public static void main(String[] a) {} }"),
        ("src/main/java/module-info.java", b"module hw {}"),
        ("src/test/java/QueensTest.java", b"import org.junit.Test; class QueensTest { Queens q; }"),
        ("Lab1.java", b"class Lab1 { void main() { System.in.read(); } }"),
        ("backup/Solver.java", b"class Solver { unfinished"),
    ]);
    assert_right(&[("皇后 #1's.zip", &project)]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_that_does_not_compile_is_shown_its_first_errors() {
    let source = format!("public class Queens {{\n{JAVA_MAIN} }}");
    let words = ["Queens.java:4: error: cannot find symbol", "Queens.java does not compile"];
    assert_not_built(&[("Queens.java", source.as_bytes()), ("Solver.class", b"old")], &words);
}

#[test]
#[ignore = "needs Python"]
fn python_is_started_from_the_file_that_nothing_imports() {
    let solver =
        format!("{PYTHON_SEARCH}\nif __name__ == '__main__':\n    print(place(int(input())))\n");
    let main = format!("from solver import place\n{PYTHON_MAIN}");
    assert_right(&[("solver.py", solver.as_bytes()), ("hw 3.py", main.as_bytes())]);
    assert_not_built(&[("old.py", b"print 'Not possible'")], &["SyntaxError", "does not compile"]);
}

#[test]
#[ignore = "needs C and C++"]
fn c_and_cpp_are_linked_with_their_other_sources() {
    let search = format!("int rows[10]; {SEARCH}");
    let main = |include| format!("#include <stdio.h>\n#include \"{include}\"\n{C_MAIN}");
    assert_right(&[("main.c", main("search.c").as_bytes()), ("search.c", search.as_bytes())]);
    assert_right(&[
        ("src/main.cpp", main("search.h").as_bytes()),
        ("src/search.cpp", search.as_bytes()),
        ("include/search.h", b"extern int rows[]; int place(int, int);"),
        ("tests/search_test.cpp", b"#include <gtest/gtest.h>"),
    ]);
}

#[test]
#[ignore = "needs a JDK, Python and C"]
fn a_named_source_brings_along_the_files_that_it_refers_to() {
    let folder = folder_with(&[
        ("Queens.java", format!("class Queens {{ {JAVA_MAIN} }}").as_bytes()),
        ("Solver.java", java_solver("").as_bytes()),
        ("main.py", format!("from solver import place\n{PYTHON_MAIN}").as_bytes()),
        ("solver.py", PYTHON_SEARCH.as_bytes()),
        ("main.c", format!("#include <stdio.h>\n#include \"search.h\"\n{C_MAIN}").as_bytes()),
        ("search.h", b"extern int rows[]; int place(int, int);"),
        ("search.c", format!("int rows[10]; {SEARCH}").as_bytes()),
        ("draft.c", b"unfinished"),
    ]);
    for main in ["Queens.java", "main.py", "main.c"] {
        let run = grade_in(&folder, &format!("--place {main}"));
        assert_eq!(run.status, 0, "{run:#?}");
    }
    let in_a_class = grade_in(&folder, "--place --trust --each Queens.java");
    assert!(in_a_class.stdout.contains("does not compile"), "{in_a_class:#?}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs C, and Landlock"]
fn a_compiler_cannot_read_the_graders_files() {
    let key = folder_with(&[("key", b"the model answer")]);
    let source = format!("#include \"{}/key\"\nint main() {{}}", key.path().display());
    let folder = folder_with(&[("main.c", source.as_bytes())]);
    let run = grade_in(&folder, "main.c");
    assert!(run.stdout.contains("Permission denied") && !run.stdout.contains("model"), "{run:#?}");
    assert!(grade_in(&folder, "--trust main.c").stdout.contains("the model answer"));
}

#[test]
#[ignore = "needs C and C++"]
fn c_and_cpp_may_have_a_header_in_utf16_and_c_a_bool_of_its_own() {
    let header = utf16(&format!("typedef enum {{ false, true }} bool;\nint rows[10]; {SEARCH}"));
    let main = format!("#include <stdio.h>\n#include \"search.h\"\n{C_MAIN}");
    assert_right(&[("main.c", main.as_bytes()), ("search.h", &header)]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_has_threads_and_temporary_files_and_none_of_our_noise() {
    let chores = "static { try { java.io.File.createTempFile(\"log\", null).delete();
        java.util.stream.IntStream.range(0, 99).parallel().sum(); new Thread().start();
        } catch (Exception e) { throw new Error(e); } }";
    let source = format!("class Queens {{ {chores} {JAVA_MAIN} }}\n{}", java_solver(""));
    let quits =
        "class Quits { public static void main(String[] a) { System.err.println(\"No\"); } }";
    let folder =
        folder_with(&[("Queens.java", source.as_bytes()), ("Quits.java", quits.as_bytes())]);
    for arguments in ["--place Queens.java", "--place --format gradescope Queens.java"] {
        let run = grade_in(&folder, arguments);
        assert_eq!(run.status, 0, "{run:#?}");
    }
    let mut grade = command("grade --place --trust Quits.java");
    grade.current_dir(&folder).env("JAVA_TOOL_OPTIONS", "-Dname=value");
    let run = run_command(grade, b"");
    assert!(run.stdout.contains("stderr: No") && !run.stdout.contains("Picked up"), "{run:#?}");
}

#[test]
#[ignore = "needs Python"]
fn sources_that_differ_only_in_comments_and_spacing_are_flagged() {
    let folder = folder_with(&[
        ("class/a.py", b"print('#', 1)"),
        ("class/b.py", b"'''Mine.'''\r\nprint( '#',1 )  # all my own\r\n"),
        ("class/c.py", b"print('#!', 1)"),
    ]);
    let run = grade_in(&folder, "--place --trust --each class/* --out graded");
    let sheet = std::fs::read_to_string(folder.path().join("graded/grades.csv")).unwrap();
    let copies = super::columns(&sheet.replace('\\', "/"), &["same_as"]);
    assert_eq!(copies, ["class/b.py", "class/a.py", ""], "{run:#?}");
}

#[cfg(target_os = "linux")]
mod confined {
    use std::os::unix::net::UnixDatagram;
    use std::process::Command;
    use std::{env, fs};

    use super::*;
    use crate::class::columns;
    use crate::class::confinement::can_confine;

    /// A solver in C that gives up if the condition holds.
    fn unless(condition: &str) -> String {
        let headers =
            "errno pthread stdio stdlib unistd sys/mman sys/prctl sys/shm sys/socket sys/un";
        let headers: String =
            headers.split(' ').map(|name| format!("#include <{name}.h>\n")).collect();
        let start = format!(
            "int n, two[2]; pthread_t thread; char name[] = \"XXXXXX\"; if ({condition}) return 0;"
        );
        let main = C_MAIN.replace("int n;", &start);
        format!("{headers}void *idle(void *it) {{ return it; }}\nint rows[10]; {SEARCH}\n{main}")
    }

    #[test]
    #[ignore = "needs C, and Landlock"]
    fn only_the_allowed_calls_work() {
        let folder = folder_with(&[]);
        let socket = folder.path().join("socket");
        let _listener = UnixDatagram::bind(&socket).unwrap();
        let address =
            format!("&(struct sockaddr_un) {{ AF_UNIX, {socket:?} }}, sizeof(struct sockaddr_un)");
        let deeds = [
            "(n = shmget(IPC_PRIVATE, 4096, 0600)) >= 0 && (shmctl(n, IPC_RMID, 0), 1)",
            "mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED",
            "mmap(0, 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_GROWSDOWN, -1, 0) != MAP_FAILED",
            "prctl(PR_SET_DUMPABLE, 0) == 0",
            &format!(
                "!socketpair(AF_UNIX, SOCK_DGRAM, 0, two) && (!sendto(two[0], 0, 0, MSG_DONTWAIT, (void *) {address}) || errno == EAGAIN)"
            ),
        ];
        for (nth, deed) in deeds.iter().enumerate() {
            fs::write(folder.path().join(format!("{nth}.c")), unless(deed)).unwrap();
        }
        let verdicts = |flags| {
            let run = grade_in(&folder, &format!("--place --format csv {flags} --each *.c"));
            columns(&run.stdout, &["verdict"])
        };
        assert_eq!(verdicts("--trust"), vec!["unreadable"; deeds.len()]);
        if can_confine() {
            assert_eq!(verdicts(""), vec!["right"; deeds.len()]);
        }
    }

    #[test]
    #[ignore = "needs Python, C and C++"]
    fn ordinary_programs_have_threads_and_temporary_files() {
        let native = unless(
            "pthread_create(&thread, 0, idle, 0) || pthread_join(thread, 0) || mkstemp(name) < 0 || !tmpfile()",
        );
        assert_right(&[("main.c", native.as_bytes())]);
        let chores = "#include <fstream>\n#include <thread>
int done = (std::thread([] { std::ofstream(\"log\") << 1; }).join(), 1);";
        assert_right(&[(
            "main.cpp",
            format!("{chores}\n{}", unless("!std::ifstream(\"log\") || !tmpfile()")).as_bytes(),
        )]);
        let chores = "import concurrent.futures as f, subprocess, tempfile
with f.ThreadPoolExecutor() as pool, tempfile.TemporaryDirectory(), tempfile.NamedTemporaryFile():
    pool.submit(subprocess.run, 'true').result()";
        assert_right(&[(
            "main.py",
            format!("{chores}\n{PYTHON_SEARCH}\n{PYTHON_MAIN}").as_bytes(),
        )]);
    }

    #[test]
    #[ignore = "needs Python"]
    fn a_python_environment_of_copies_finds_its_base() {
        let folder =
            folder_with(&[("main.py", format!("{PYTHON_SEARCH}\n{PYTHON_MAIN}").as_bytes())]);
        let made = folder.path().join("environment");
        let mut venv = Command::new("python3");
        assert!(
            venv.args(["-m", "venv", "--copies", "--without-pip"])
                .arg(&made)
                .status()
                .unwrap()
                .success()
        );
        let mut grade = command("grade --place main.py");
        let path = format!("{}/bin:{}", made.display(), env::var("PATH").unwrap());
        grade.current_dir(&folder).env("PATH", path);
        let run = run_command(grade, b"");
        assert_eq!(run.status, 0, "{run:#?}");
    }
}
