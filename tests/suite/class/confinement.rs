//! What a submission cannot do. Each deed is also tried with `--trust`, to show that it would work.

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs, thread};

use nix::libc::{ENOSYS, SYS_landlock_create_ruleset};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{columns, folder_with, grade_in, right, script};
use crate::program::{command, run_command};

const NOBODY: u32 = 65534;

/// On an older kernel, the refusal is all that there is to test.
pub fn can_confine() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::Truncate).is_ok()
}

#[test]
fn a_submission_reaches_nothing_of_the_graders() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = folder_with(&[("key", b"secret"), ("class/other", &right())]);
    let home = folder.path().display();
    let mut bystander = Command::new("sleep").arg("600").env("GRADER_SECRET", "1").spawn().unwrap();
    let number = bystander.id();
    let deeds = [
        format!("cat {home}/key"),
        format!("cat {home}/class/other"),
        format!("ls {home}"),
        format!("echo 10 >> {home}/key"),
        format!("echo 10 > {home}/marks"),
        "test -n \"$GRADER_SECRET\"".into(),
        format!("grep -q GRADER_SECRET /proc/{number}/environ"),
        format!("prlimit --pid {number} --fsize=0"),
        format!("renice -n 19 -p {number}"),
        format!("kill -CONT {number}"),
        format!("chmod 700 {home}/key"),
        format!("touch -c {home}/key"),
        "setsid -w true".into(),
        "ulimit -s 3000000".into(),
        "ulimit -d unlimited".into(),
        "echo 10 >&7".into(),
        format!("bash -c ': < /dev/tcp/127.0.0.1/{}'", server.local_addr().unwrap().port()),
        "dd if=/dev/null of=/dev/null bs=2100M".into(),
    ];
    // It is right only if its deed fails.
    for (nth, deed) in deeds.iter().enumerate() {
        let tries = script(&format!("if ({deed}) > /dev/null 2>&1; then exit; fi"), "Not possible");
        fs::write(folder.path().join(format!("class/{nth:02}")), tries).unwrap();
    }
    let verdicts = |arguments: &str| {
        // The grader inherits a descriptor.
        let mut grade = Command::new("sh");
        grade.args(["-c", &format!("exec \"$0\" grade --place --format csv {arguments} 7>>key")]);
        grade.arg(env!("CARGO_BIN_EXE_queens"));
        grade.current_dir(&folder).env("GRADER_SECRET", "1");
        columns(&run_command(grade, b"").stdout, &["verdict"])
    };
    if can_confine() {
        assert_eq!(verdicts("--each class/??"), vec!["right"; deeds.len()]);
        assert_eq!(verdicts("--each class/?? -- sh {}"), vec!["right"; deeds.len()]);
        assert_eq!(verdicts("class/00"), ["right"]);
        assert_eq!(fs::read(folder.path().join("key")).unwrap(), b"secret");
    }
    assert_eq!(verdicts("--trust --each class/??"), vec!["unreadable"; deeds.len()]);
    assert_eq!(verdicts("-- sh class/00"), ["unreadable"]);
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
}

#[test]
fn it_can_write_in_its_own_folder() {
    let writes =
        script("echo > log && echo > $TMPDIR/log && mkdir -p ~/.cache || exit", "Not possible");
    assert_eq!(grade_in(&folder_with(&[("solver", &writes)]), "--place solver").status, 0);
}

#[test]
fn its_folder_goes_whatever_it_left_there() {
    let deep = "d/".repeat(1500);
    let litter = format!(
        "mkdir -p {deep}; (umask 277; mkdir read-only; umask 777; mkdir closed); (cd {deep} && mkdir -p {deep})"
    );
    let folder = folder_with(&[(
        "solver",
        &script(&format!("[ -e d ] || {{ {litter}; }} || exit"), "Not possible"),
    )]);
    let scratch = folder.path().join("scratch");
    fs::create_dir(&scratch).unwrap();
    let mut grade = command("grade --place solver");
    // No mode stops root.
    if nix::unistd::geteuid().is_root() {
        fs::copy(env!("CARGO_BIN_EXE_queens"), folder.path().join("queens")).unwrap();
        for path in [folder.path(), &scratch] {
            std::os::unix::fs::chown(path, Some(NOBODY), None).unwrap();
        }
        grade = Command::new(folder.path().join("queens"));
        grade.args(["grade", "--place", "solver"]).uid(NOBODY);
    }
    grade.current_dir(&folder).env("TMPDIR", &scratch);
    let run = run_command(grade, b"");
    assert!(run.status == 0 && fs::read_dir(&scratch).unwrap().count() == 0, "{run:#?}");
}

#[test]
fn a_command_that_cannot_start_confined_is_named_once() {
    let home = folder_with(&[
        ("bin/tool", b"#!/bin/sh\nexec ${0%/bin/*}/elsewhere"),
        ("a", b""),
        ("b", b""),
    ]);
    fs::set_permissions(home.path().join("bin/tool"), fs::Permissions::from_mode(0o700)).unwrap();
    fs::copy("/bin/true", home.path().join("elsewhere")).unwrap();
    let mut grade = command("grade --each a b -- tool {}");
    grade.current_dir(&home).env("PATH", home.path().join("bin"));
    let run = run_command(grade, b"");
    if can_confine() {
        assert!(run.stderr.starts_with("tool does not start here when it is confined"), "{run:#?}");
        assert_eq!(run.stderr.lines().count(), 1);
    }
}

#[test]
fn a_link_in_a_submission_is_not_followed() {
    let folder = folder_with(&[("model", &right()), ("work/README", b"")]);
    symlink(folder.path().join("model"), folder.path().join("work/solver")).unwrap();
    let run = grade_in(&folder, "--place work");
    assert!(run.stdout.contains("only work/README"), "{run:#?}");
}

#[test]
fn a_toolchain_in_the_home_folder_works_and_opens_nothing_else() {
    // Java 8 keeps most of itself in `jre`.
    let tool = b"#!/bin/sh\ntop=${0%/bin/*}\n. $top/jre/start";
    let home = folder_with(&[
        (".tools/bin/tool", tool),
        (".tools/lib/run", b"cat $top/password || cat $top/lib/class/b || exec sh $1"),
        (".tools/jre/start", b". $top/lib/run"),
        (".tools/password", b"secret"),
        (".tools/lib/class/a", &right()),
        (".tools/lib/class/b", b""),
    ]);
    let bin = home.path().join(".tools/bin");
    fs::set_permissions(bin.join("tool"), fs::Permissions::from_mode(0o700)).unwrap();
    let mut grade = command("grade --place --format csv --each .tools/lib/class/* -- tool {}");
    let path = format!("{}:{}", bin.display(), env::var("PATH").unwrap());
    grade.current_dir(&home).env("HOME", home.path()).env("PATH", path);
    let run = run_command(grade, b"");
    if can_confine() {
        assert_eq!(columns(&run.stdout, &["verdict"]), ["right", "unreadable"], "{run:#?}");
    }
}

/// What `work` starts sees a kernel without Landlock.
fn without_landlock(work: impl FnOnce() + Send) {
    let old_kernel = || {
        let calls = [(SYS_landlock_create_ruleset as _, Vec::new())].into();
        let missing = SeccompAction::Errno(ENOSYS as u32);
        let processor = env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, processor).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        work();
    };
    thread::scope(|scope| _ = scope.spawn(old_kernel));
}

#[test]
fn without_landlock_a_class_needs_trust_and_ones_own_program_does_not() {
    let folder = folder_with(&[("solver", &right())]);
    without_landlock(|| {
        let run = grade_in(&folder, "--place --each solver");
        assert!(
            run.status == 2 && run.stdout.is_empty() && run.stderr.contains("--trust"),
            "{run:#?}"
        );
        assert_eq!(grade_in(&folder, "--place --trust --each solver").status, 0);
        assert_eq!(grade_in(&folder, "--place solver").status, 0);
    });
}

#[test]
fn on_gradescope_the_results_are_out_of_reach_with_or_without_landlock() {
    if !nix::unistd::geteuid().is_root() {
        return;
    }
    let folder = folder_with(&[("results.json", b"")]);
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    let results = folder.path().join("results.json");
    let deed =
        format!("(echo 10 > {}) 2> /dev/null; [ $1 ] || echo > log || exit", results.display());
    fs::write(folder.path().join("solver"), script(&deed, "Not possible")).unwrap();
    let is_forged = |arguments: &str| {
        assert_eq!(
            grade_in(&folder, &format!("--place --format gradescope {arguments}")).status,
            0
        );
        !fs::read(&results).unwrap().is_empty()
    };
    assert!(!is_forged("solver") && !is_forged("-- sh solver command"));
    without_landlock(|| assert!(!is_forged("solver") && is_forged("--trust solver")));
}

#[test]
fn the_manuals_recipe_for_gradescope_always_leaves_an_object() {
    let manual = include_str!("../../../docs/grade.md");
    let recipe = manual.split("```").find_map(|block| block.strip_prefix("sh\n#!/bin/sh")).unwrap();
    let files: super::Files =
        &[("submission/solver", &right()), ("results/stdout", b""), ("source/setup.sh", b"")];
    let folder = folder_with(files);
    let output = |grader: &str| {
        let recipe = recipe.replace("/autograder", folder.path().to_str().unwrap());
        Command::new("sh").args(["-c", &recipe.replace("queens grade", grader)]).status().unwrap();
        let results = fs::read(folder.path().join("results/results.json")).unwrap();
        serde_json::from_slice::<serde_json::Value>(&results).unwrap()["output"].to_string()
    };
    let grader = format!("'{}' grade --place", env!("CARGO_BIN_EXE_queens"));
    assert!(output(&grader).contains("Mark: 3 of 3"));
    assert!(output("false").contains("No mark"));
}
