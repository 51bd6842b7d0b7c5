//! Which programs the arguments name, and how each is started and confined.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::GradeArgs;
use super::folder::Folder;
use super::row::plain;
use crate::cli::failure::Failure;
use crate::cli::interrupt::CONTROL;
use crate::cli::paths;
use crate::grade::{
    Builder, Launch, NotBuilt, Sandbox, Student, Submission, Upload, filled, neighbours,
    stands_for_n,
};

/// In the command, this stands for each path.
const HOLE: &str = "{}";

pub struct Plan {
    pub entries: Vec<Entry>,
    /// What a program that we build is given, such as `{n}`.
    arguments: Vec<OsString>,
    /// The grader's own places, if the programs are to be confined.
    private: Option<Vec<PathBuf>>,
}

pub enum Entry {
    Build { submission: Submission, helpers: Vec<Upload> },
    Run { submission: Submission, command: Vec<OsString> },
}

impl Plan {
    pub(super) fn new(args: &GradeArgs) -> Result<Self, Failure> {
        let is_class = !args.each.is_empty();
        let (arguments, paths): (Vec<_>, Vec<_>) =
            args.each.iter().chain(&args.paths).partition(|word| stands_for_n(word.as_ref()));
        let paths: Vec<_> = paths.into_iter().flat_map(|path| paths::expand(path)).collect();
        let entries = match (&args.command[..], is_class) {
            ([], _) => to_build(&paths, is_class)?,
            _ if !args.paths.is_empty() => {
                return Err(Failure::new("`grade` takes a program's files or a command, not both"));
            }
            (command, true) => to_run(&paths, command)?,
            (command, false) => {
                let name = command.join(" ".as_ref()).display().to_string();
                let submission = Submission { name, student: None, uploads: Vec::new() };
                vec![Entry::Run { submission, command: command.into() }]
            }
        };
        let is_own_command = !is_class && !args.command.is_empty();
        let is_confined = !args.trust && !is_own_command && can_confine(is_class)?;
        let places =
            [env::current_dir().ok(), dirs::home_dir(), Some(env::temp_dir()), args.out.clone()];
        Ok(Self {
            entries,
            arguments: arguments.into_iter().map(Into::into).collect(),
            private: is_confined.then(|| places.into_iter().flatten().chain(paths).collect()),
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| &*entry.submission().name)
    }

    /// Also gives the main file, if there was one to find.
    pub fn launch(
        &self,
        entry: &Entry,
        scratch: &Path,
    ) -> Result<(Option<PathBuf>, Launch), NotBuilt> {
        let sandbox = |readable| {
            let private = self.private.clone()?;
            Some(Sandbox { scratch: scratch.into(), readable, private })
        };
        match entry {
            Entry::Build { submission, helpers } => {
                let sandbox = sandbox(Vec::new());
                let builder = Builder { scratch, sandbox: sandbox.as_ref(), control: &CONTROL };
                let (main, launch) =
                    builder.build(&submission.uploads, helpers, &self.arguments)?;
                Ok((Some(main), launch))
            }
            Entry::Run { submission, command } => {
                // A file that the command names, such as a script, is meant to be read.
                let named = command.iter().flat_map(env::split_paths).filter(|path| path.is_file());
                let sandbox = sandbox(named.chain(submission.paths()).collect());
                Ok((None, Launch::command(command.clone()).confined(sandbox)))
            }
        }
    }
}

impl Entry {
    pub fn submission(&self) -> &Submission {
        let (Self::Build { submission, .. } | Self::Run { submission, .. }) = self;
        submission
    }
}

fn to_build(paths: &[PathBuf], is_class: bool) -> Result<Vec<Entry>, Failure> {
    if paths.is_empty() {
        return Err(Failure::new(
            "`grade` needs the program's files, as in `grade Queens.java`, or the command that starts it, after --",
        ));
    }
    for path in paths {
        if let Err(error) = path.metadata() {
            let hint = if paths.len() > 1 { "; a command goes after --" } else { "" };
            let path = plain(&path.display().to_string());
            return Err(Failure::new(format!("cannot read {path}: {error}{hint}")));
        }
    }
    let mut class = Submission::class(paths);
    if is_class {
        // A wildcard takes in what an earlier run wrote.
        class.retain(|submission| !submission.paths().any(|path| Folder::is_one(&path)));
        let entry = |submission| Entry::Build { submission, helpers: Vec::new() };
        return Ok(class.into_iter().map(entry).collect());
    }
    let students: HashSet<&Student> = class.iter().flat_map(|one| &one.student).collect();
    let helpers = match students.len() {
        0 => neighbours(paths).iter().map(|path| Upload::at(path)).collect(),
        // Beside a file from Canvas lie those of other students.
        1 => Vec::new(),
        many => {
            return Err(Failure::new(format!(
                "this is the work of {many} students: put --each before it"
            )));
        }
    };
    Ok(vec![Entry::Build { submission: Submission::of(paths), helpers }])
}

fn to_run(paths: &[PathBuf], command: &[OsString]) -> Result<Vec<Entry>, Failure> {
    if !command.iter().any(|word| word.to_string_lossy().contains(HOLE)) {
        return Err(Failure::new(
            "with --each, the command needs a \"{}\" to stand for each path, as in `-- node \"{}\"`",
        ));
    }
    let entry = |path: &PathBuf| Entry::Run {
        submission: Submission::of(std::slice::from_ref(path)),
        command: command.iter().map(|word| filled(word, HOLE, path.as_ref())).collect(),
    };
    Ok(paths.iter().map(entry).collect())
}

/// One's own program just runs where it cannot be confined, but other people's do not.
fn can_confine(is_class: bool) -> Result<bool, Failure> {
    match Sandbox::try_out() {
        Err(error) if is_class => Err(Failure::new(format!(
            "the submissions cannot be confined here: {error}. With --trust they run with your rights, and can read or delete whatever you can"
        ))),
        tried => Ok(tried.is_ok()),
    }
}
