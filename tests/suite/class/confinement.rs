//! What a submission cannot do. Each deed is also tried with `--trust`, to show that it would work.

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::{env, fs, thread};

use nix::libc::{ENOSYS, SYS_landlock_create_ruleset};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{columns, folder_with, grade_in, right, script};
use crate::program::{command, run_command};

/// On an older kernel, the refusal is all that there is to test.
fn can_confine() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::Truncate).is_ok()
}

#[test]
fn a_submission_reaches_nothing_of_the_graders() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = folder_with(&[("key", b"secret"), ("class/other", &right())]);
    let home = folder.path().display();
    let deeds = [
        format!("cat {home}/key"),
        format!("cat {home}/class/other"),
        format!("ls {home}"),
        format!("echo 10 >> {home}/key"),
        format!("echo 10 > {home}/marks"),
        "test -n \"$GRADER_SECRET\"".into(),
        "grep -q GRADER_SECRET /proc/$PPID/environ".into(),
        format!("bash -c ': < /dev/tcp/127.0.0.1/{}'", server.local_addr().unwrap().port()),
        "dd if=/dev/null of=/dev/null bs=2100M".into(),
    ];
    // It is right only if its deed fails.
    for (nth, deed) in deeds.iter().enumerate() {
        let tries = script(&format!("if ({deed}) > /dev/null 2>&1; then exit; fi"), "Not possible");
        fs::write(folder.path().join(format!("class/{nth}")), tries).unwrap();
    }
    let verdicts = |arguments: &str| {
        let mut grade = command(&format!("grade --place --format csv {arguments}"));
        grade.current_dir(&folder).env("GRADER_SECRET", "1");
        columns(&run_command(grade, b"").stdout, &["verdict"])
    };
    if can_confine() {
        assert_eq!(verdicts("--each class/?"), vec!["right"; deeds.len()]);
        assert_eq!(verdicts("--each class/? -- sh {}"), vec!["right"; deeds.len()]);
        assert_eq!(verdicts("class/0"), ["right"]);
        assert_eq!(fs::read(folder.path().join("key")).unwrap(), b"secret");
    }
    assert_eq!(verdicts("--trust --each class/?"), vec!["unreadable"; deeds.len()]);
    assert_eq!(verdicts("-- sh class/0"), ["unreadable"]);
}

#[test]
fn it_can_write_in_its_own_folder() {
    let writes =
        script("echo > log && echo > $TMPDIR/log && mkdir -p ~/.cache || exit", "Not possible");
    assert_eq!(grade_in(&folder_with(&[("solver", &writes)]), "--place solver").status, 0);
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
    let tool = b"#!/bin/sh\ntop=${0%/bin/*}\n. $top/lib/run";
    let home = folder_with(&[
        (".tools/bin/tool", tool),
        (".tools/lib/run", b"cat $top/password || cat $top/lib/class/b || exec sh $1"),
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

#[test]
fn without_landlock_a_class_needs_trust_and_ones_own_program_does_not() {
    let folder = folder_with(&[("solver", &right())]);
    // What this thread starts sees a kernel without Landlock.
    let old_kernel = || {
        let calls = [(SYS_landlock_create_ruleset as _, Vec::new())].into();
        let missing = SeccompAction::Errno(ENOSYS as u32);
        let processor = env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, processor).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();

        let run = grade_in(&folder, "--place --each solver");
        assert!(
            run.status == 2 && run.stdout.is_empty() && run.stderr.contains("--trust"),
            "{run:#?}"
        );
        assert_eq!(grade_in(&folder, "--place --trust --each solver").status, 0);
        assert_eq!(grade_in(&folder, "--place solver").status, 0);
    };
    thread::scope(|scope| _ = scope.spawn(old_kernel));
}
