//! Which programs the arguments name, and how they are confined.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::args::{GradeArgs, SheetFormat};
use super::folder::Folder;
use super::row::plain;
use crate::cli::failure::Failure;
use crate::cli::paths;
use crate::grade::{Barrier, Confinement, Submission, Upload, filled, neighbours, stands_for_n};

/// In the command, this stands for each path.
const HOLE: &str = "{}";

/// For each process. Gradescope gives 768 MB in all, unless it is asked for more.
const MEMORY_MB: u64 = 2048;
const GRADESCOPE_MEMORY_MB: u64 = 700;

pub struct Plan {
    pub entries: Vec<Entry>,
    /// The files beside a single program that it refers to.
    pub helpers: Vec<Upload>,
    /// What a program that we build is given, such as `{n}`.
    pub arguments: Vec<OsString>,
    pub confinement: Option<Confinement>,
}

pub struct Entry {
    pub submission: Submission,
    /// What starts it, if we do not build it.
    pub command: Option<Vec<OsString>>,
}

impl Plan {
    pub fn new(args: &GradeArgs) -> Result<Self, Failure> {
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
                let submission = Submission { name, ..Submission::default() };
                vec![Entry { submission, command: Some(command.into()) }]
            }
        };
        if entries.is_empty() {
            return Err(Failure::new("that is a folder of marks, and holds nothing to grade"));
        }
        // Beside a file from Canvas lie those of other students.
        let has_helpers = !is_class && entries[0].submission.student.is_none();
        let helpers = if has_helpers { neighbours(&paths) } else { Vec::new() };
        let places =
            [env::current_dir().ok(), dirs::home_dir(), Some(env::temp_dir()), args.out.clone()];
        let is_gradescope = args.format == SheetFormat::Gradescope;
        Ok(Self {
            entries,
            helpers: helpers.iter().map(|path| Upload::at(path)).collect(),
            arguments: arguments.into_iter().map(Into::into).collect(),
            confinement: barrier(args)?.map(|barrier| Confinement {
                barrier,
                memory_mb: if is_gradescope { GRADESCOPE_MEMORY_MB } else { MEMORY_MB },
                private: places.into_iter().flatten().chain(paths).collect(),
            }),
        })
    }
}

fn to_build(paths: &[PathBuf], is_class: bool) -> Result<Vec<Entry>, Failure> {
    if paths.is_empty() {
        return Err(Failure::new(
            "`grade` needs the program's files, as in `grade Queens.java`, or the command that starts it, after --",
        ));
    }
    let shown = |path: &PathBuf| plain(&path.display().to_string());
    for path in paths {
        if let Err(error) = path.metadata() {
            let words: Vec<_> = paths.iter().map(shown).collect();
            let example = match is_class {
                true => "--each submissions/* -- node \"{}\"".into(),
                false => format!("-- {}", words.join(" ")),
            };
            return Err(Failure::new(format!(
                "cannot read {}: {error}; a command goes after --, as in `grade {example}`",
                shown(path)
            )));
        }
    }
    let mut class = Submission::class(paths);
    // A wildcard takes in what an earlier run wrote.
    class.retain(|submission| !submission.paths().any(|path| Folder::is_one(&path)));
    let students = class.iter().filter(|one| one.student.is_some()).count();
    if !is_class && students > 1 {
        let why = format!("this is the work of {students} students: put --each before it");
        return Err(Failure::new(why));
    } else if !is_class {
        class = vec![Submission::of(paths)];
    }
    Ok(class.into_iter().map(|submission| Entry { submission, command: None }).collect())
}

fn to_run(paths: &[PathBuf], command: &[OsString]) -> Result<Vec<Entry>, Failure> {
    if !command.iter().any(|word| word.to_string_lossy().contains(HOLE)) {
        return Err(Failure::new(
            "with --each, the command needs a \"{}\" to stand for each path, as in `-- node \"{}\"`",
        ));
    }
    let entry = |submission: Submission, path: &PathBuf| Entry {
        submission,
        command: Some(command.iter().map(|word| filled(word, HOLE, path.as_ref())).collect()),
    };
    let entries = Submission::each(paths).into_iter().zip(paths);
    Ok(entries
        .filter(|(_, path)| !Folder::is_one(path))
        .map(|(one, path)| entry(one, path))
        .collect())
}

/// One's own program just runs where it cannot be confined, but other people's do not.
fn barrier(args: &GradeArgs) -> Result<Option<Barrier>, Failure> {
    if args.trust {
        return Ok(None);
    }
    let landlock = Barrier::Landlock.check();
    if !args.each.is_empty() {
        return landlock.map(Some).map_err(|error| Failure::new(format!(
            "the submissions cannot be confined here: {error}. With --trust they run with your rights, and can read or delete whatever you can"
        )));
    }
    // A command may need any file. Gradescope starts us as root, whatever its kernel has.
    let other_user =
        Barrier::OtherUser.check().ok().filter(|_| args.format == SheetFormat::Gradescope);
    Ok(landlock.ok().filter(|_| args.command.is_empty()).or(other_user))
}
