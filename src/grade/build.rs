//! Builds a submission in its scratch folder, and tells how to start it.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{env, thread};

use super::confined::Barrier;
use super::language::{Family, Language};
use super::process::{Launch, locate};
use super::sandbox::{Confinement, Sandbox};
use super::source::{Source, main_programs, needed_by};
use super::work::Work;
use crate::read::text::clean;
use crate::solve::{Control, Stopped};

const TIME_LIMIT: Duration = Duration::from_secs(60);
const TICK: Duration = Duration::from_millis(5);

/// How much of a compiler's output is shown: the first errors tend to cause the rest.
const ERROR_LINES: usize = 9;
const ERROR_WIDTH: usize = 160;

/// How many files a message names.
const FILES_NAMED: usize = 6;

/// Confined, Java's heap is half of the memory instead.
const HEAP_MB: u64 = 1024;

/// Windows too gets UTF-8, before Java 18 and after.
const JAVA_FLAGS: [&str; 5] = [
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

/// The C library's own insists on /tmp, which is closed to a confined program.
const TMPFILE: &str = r#"#include <stdio.h>
#include <stdlib.h>
__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "tmpfileXXXXXX";
    FILE *file = fdopen(mkstemp(name), "w+");
    remove(name);
    return file;
}"#;

/// Why there is no program to run.
#[derive(Clone)]
pub enum NotBuilt {
    Failed {
        why: String,
        errors: Vec<String>,
    },
    /// No program in its language can be built here, which is no fault of the student's.
    NoToolchain {
        why: String,
        errors: Vec<String>,
    },
    Stopped,
}

pub struct Built {
    pub main: PathBuf,
    pub launch: Launch,
}

pub struct Builder<'a> {
    confinement: Option<Confinement>,
    /// Whether a submission may have a main program for each part of the assignment.
    takes_two: bool,
    control: &'a Control,
    /// For each language or command that was needed so far.
    tools: HashMap<String, Result<PathBuf, NotBuilt>>,
}

impl<'a> Builder<'a> {
    pub fn new(confinement: Option<Confinement>, takes_two: bool, control: &'a Control) -> Self {
        Self { confinement, takes_two, control, tools: HashMap::new() }
    }

    /// Gives the main program, or the two of them, to be started with these arguments.
    pub fn build(&mut self, work: &Work, arguments: &[OsString]) -> Result<Vec<Built>, NotBuilt> {
        let mut commands = Vec::new();
        // An executable beside its sources may be older than they are.
        if work.sources.is_empty() {
            let main = executable(work)?;
            commands.push((main, vec![work.folder().join(main).into()]));
        } else {
            for main in self.mains(work)? {
                let compiler = self.compiler(main.language)?;
                commands.push((&main.path, self.compile(&compiler, main, work)?));
            }
        }
        let built = |(main, words): (&Path, Vec<OsString>)| {
            let launch = self.launch([&words, arguments].concat(), work, main);
            Built { main: main.into(), launch }
        };
        Ok(commands.into_iter().map(built).collect())
    }

    /// Finds out ahead of time whether there are working compilers for it.
    pub fn prepare_for(&mut self, work: &Work) -> Result<(), NotBuilt> {
        self.mains(work)?.iter().try_for_each(|main| self.compiler(main.language).map(drop))
    }

    /// Fails if the program of a class's command cannot be loaded when it is confined.
    pub fn try_command(&mut self, program: &OsStr, work: &Work) -> Result<(), NotBuilt> {
        let name = program.display().to_string();
        let is_tool = Path::new(program).file_name() == Some(program);
        let Some(sandbox) = self.sandbox(work, Vec::new()).filter(|_| is_tool) else {
            return Ok(());
        };
        if !self.tools.contains_key(&name) {
            let launch = Launch::command(vec![program.into(), "--version".into()]);
            let tried = match self.run(&launch.confined(Some(sandbox)), work) {
                // A shell, a loader and we ourselves end so, if a program cannot be started.
                Ok((status, errors)) if matches!(status.code(), Some(126 | 127)) => {
                    let why = format!("{name} does not start here when it is confined");
                    Err(NotBuilt::NoToolchain { why, errors })
                }
                _ => Ok(program.into()),
            };
            self.tools.insert(name.clone(), tried);
        }
        self.tools[&name].clone().map(drop)
    }

    pub fn sandbox(&self, work: &Work, readable: Vec<PathBuf>) -> Option<Sandbox> {
        let confinement = self.confinement.clone()?;
        Some(Sandbox { confinement, scratch: work.scratch().into(), readable })
    }

    fn mains<'w>(&self, work: &'w Work) -> Result<Vec<&'w Source>, NotBuilt> {
        let sources = work.handed_in();
        let mains = main_programs(sources, self.takes_two);
        match (&mains[..], sources) {
            ([], [only]) => Ok(vec![only]),
            ([], _) => Err(no_main(sources)),
            ([_], _) => Ok(mains),
            ([_, _], _) if self.takes_two => Ok(mains),
            _ => Err(unsettled(mains.iter().map(|main| &main.path))),
        }
    }

    /// It runs beside the main file, as it would have for the student.
    fn launch(&self, words: Vec<OsString>, work: &Work, main: &Path) -> Launch {
        let folder = work.folder().join(main.parent().unwrap_or(main));
        Launch::command(words).in_folder(folder).confined(self.sandbox(work, Vec::new()))
    }

    fn compiler(&mut self, language: &'static Language) -> Result<PathBuf, NotBuilt> {
        if !self.tools.contains_key(language.name) {
            self.tools.insert(language.name.into(), self.find_compiler(language));
        }
        self.tools[language.name].clone()
    }

    /// The first that builds and runs a program of ours. macOS and Windows come with stand-ins,
    /// which only say how to install the real thing.
    fn find_compiler(&self, language: &'static Language) -> Result<PathBuf, NotBuilt> {
        let Language { name, compilers, .. } = language;
        let mut why = format!("{name} needs {}, which is not on the PATH", compilers.join(" or "));
        let mut errors = Vec::new();
        let mut found: Vec<_> = compilers.iter().flat_map(|name| locate(name.as_ref())).collect();
        // Another user may be shut out of the first of a name, and goes on to the next.
        if self.confinement.as_ref().is_some_and(|terms| terms.barrier == Barrier::OtherUser) {
            found = compilers.iter().flat_map(which::which_all).flatten().collect();
        }
        for compiler in found {
            errors = match self.try_out(language, &compiler) {
                Err(NotBuilt::Failed { why, errors }) if errors.is_empty() => vec![why],
                Err(NotBuilt::Failed { errors, .. }) => errors,
                tried => return tried,
            };
            let confined = if self.confinement.is_some() { " when it is confined" } else { "" };
            why = format!("{} does not work here{confined}", compiler.display());
        }
        Err(NotBuilt::NoToolchain { why, errors })
    }

    fn try_out(&self, language: &'static Language, compiler: &Path) -> Result<PathBuf, NotBuilt> {
        let work = Work::new()?;
        let mut compiler = compiler.to_owned();
        // A version manager's shim is slow, and wants settings that a confined one cannot read.
        if language.family == Family::Script {
            let ask = ["-I", "-X", "utf8", "-c", "import sys; print(sys.executable)"];
            let words = [compiler.clone().into()].into_iter().chain(ask.map(OsString::from));
            let (_, said) = self.run(&Launch::command(words.collect()), &work)?;
            compiler = which::which(said.concat()).unwrap_or(compiler);
        }
        let trial = language.file("Trial");
        let source = Source::new(trial.as_ref(), language, language.trial.into());
        fs::create_dir(work.folder())?;
        fs::write(work.folder().join(&trial), language.trial)?;
        let words = self.compile(&compiler, &source, &work)?;
        self.demand(
            &self.launch(words, &work, trial.as_ref()),
            &work,
            "what it builds does not run",
        )?;
        Ok(compiler)
    }

    /// Gives the command that runs what was compiled.
    fn compile(
        &self,
        compiler: &Path,
        main: &Source,
        work: &Work,
    ) -> Result<Vec<OsString>, NotBuilt> {
        let built = tempfile::TempDir::with_prefix_in("built", work.scratch())?.keep();
        let needed = needed_by(main, &work.sources);
        let inputs = needed.iter().map(|source| work.folder().join(&source.path).into());
        let mut inputs: Vec<OsString> = inputs.collect();
        let compile = |arguments: &[OsString]| {
            let flags = main.language.flags.iter().map(OsString::from);
            let words = [compiler.into()].into_iter().chain(flags).chain(arguments.to_vec());
            let failure = format!("{} does not compile", main.path.display());
            self.demand(&self.launch(words.collect(), work, &main.path), work, &failure)
        };
        Ok(match main.language.family {
            Family::Java => {
                let heap_mb =
                    self.confinement.as_ref().map_or(HEAP_MB, |terms| terms.memory_mb / 2);
                // With this class path, no old class file is ever found.
                let class_path = ["-cp".into(), built.clone().into()];
                let own = [format!("-J-Xmx{heap_mb}m").into(), "-d".into(), built.into()];
                compile(&[&class_path[..], &own, &[java_inputs(&needed, work)?]].concat())?;
                let class = main.java_main_class().ok_or_else(|| no_main(&work.sources))?;
                // Java does not read TMPDIR.
                let temporary = ["-Djava.io.tmpdir=".as_ref(), work.scratch().as_os_str()];
                let mut words = vec![java_beside(compiler), format!("-Xmx{heap_mb}m").into()];
                words.extend(JAVA_FLAGS.map(OsString::from));
                words.extend([temporary.into_iter().collect()].into_iter().chain(class_path));
                words.push(class.into());
                words
            }
            Family::Script => {
                compile(&inputs)?;
                vec![compiler.into(), inputs[0].clone()]
            }
            Family::Native => {
                let program = built.join("program").with_extension(env::consts::EXE_EXTENSION);
                if self.confinement.is_some()
                    && needed.iter().any(|source| source.text.contains("tmpfile"))
                {
                    let source = built.join(main.language.file("tmpfile"));
                    fs::write(&source, TMPFILE)?;
                    inputs.push(source.into());
                }
                let as_dialect = |dialect: &str| {
                    // Where a project's own makefile would look for headers.
                    let options = [dialect, "-I../include", "-Iinclude", "-lm", "-o"];
                    let options = options.map(OsString::from);
                    compile(&[&inputs[..], &options, &[program.clone().into()]].concat())
                };
                let [usual, newer] = main.language.dialects;
                as_dialect(usual).or_else(|errors| as_dialect(newer).map_err(|_| errors))?;
                // Confined, the linker cannot do that itself.
                make_executable(&program)?;
                vec![program.into()]
            }
        })
    }

    fn demand(&self, tool: &Launch, work: &Work, failure: &str) -> Result<(), NotBuilt> {
        let (status, errors) = self.run(tool, work)?;
        if status.success() {
            Ok(())
        } else {
            Err(NotBuilt::Failed { why: failure.into(), errors })
        }
    }

    /// Runs a tool to its end, and gives its first lines.
    fn run(&self, tool: &Launch, work: &Work) -> Result<(ExitStatus, Vec<String>), NotBuilt> {
        let mut log = tempfile::tempfile()?;
        let mut process = tool.start_into(&log)?;
        let start = Instant::now();
        let status = loop {
            self.control.check()?;
            if let Some(status) = process.status()? {
                break status;
            } else if start.elapsed() > TIME_LIMIT {
                let seconds = TIME_LIMIT.as_secs();
                return Err(failed(format!("the compiler did not end within {seconds} s")));
            }
            thread::sleep(TICK);
        };
        let mut output = Vec::new();
        log.rewind()?;
        log.take(1 << 16).read_to_end(&mut output)?;
        let output = String::from_utf8_lossy(&output);
        let output = clean(&output).replace(&work.folder().join("").display().to_string(), "");
        let lines = output.lines().filter(|line| !line.trim().is_empty()).take(ERROR_LINES);
        Ok((status, lines.map(|line| line.chars().take(ERROR_WIDTH).collect()).collect()))
    }
}

/// Gives each source the name that `javac` demands, and the argument that makes it read their
/// paths from a file. On Windows, its command line loses every letter that the code page lacks.
fn java_inputs(sources: &[&Source], work: &Work) -> io::Result<OsString> {
    let escapes = [('\\', r"\\"), ('"', r#"\""#), ('\n', r"\n"), ('\r', r"\r")];
    let mut lines = String::new();
    for source in sources {
        let path = work.folder().join(source.java_file());
        fs::write(&path, &source.text)?;
        let path = path.to_string_lossy().into_owned();
        let escaped = escapes.iter().fold(path, |path, &(from, to)| path.replace(from, to));
        lines += &format!("\"{escaped}\"\n");
    }
    let file = work.scratch().join("arguments");
    fs::write(&file, lines)?;
    Ok(OsString::from_iter(["@".as_ref(), file.as_os_str()]))
}

/// The `java` on the PATH may be too old for the classes that this compiler makes.
fn java_beside(javac: &Path) -> OsString {
    // On Windows the true path is of a form from which Java cannot start.
    let javac = javac.canonicalize().ok().filter(|_| cfg!(unix)).unwrap_or(javac.into());
    which::which(javac.with_file_name("java")).map_or("java".into(), Into::into)
}

fn executable(work: &Work) -> Result<&Path, NotBuilt> {
    let Work { files, .. } = work;
    let executables: Vec<_> =
        files.iter().filter(|path| is_executable(&work.folder().join(path))).collect();
    match executables[..] {
        [] if files.is_empty() => Err(failed("it holds no files".into())),
        [] => {
            let languages = Language::names().collect::<Vec<_>>().join(", ");
            Err(failed(format!(
                "it holds no source ({languages}) and no executable for this system, only {}",
                named(files.iter())
            )))
        }
        [main] => Ok(make_executable(&work.folder().join(main)).map(|()| &**main)?),
        _ => Err(unsettled(executables.into_iter())),
    }
}

fn make_executable(path: &Path) -> io::Result<()> {
    let permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        fs::Permissions::from_mode(permissions.mode() | 0o700)
    };
    fs::set_permissions(path, permissions)
}

fn is_executable(path: &Path) -> bool {
    let starts: &[&[u8]] = match env::consts::OS {
        "windows" => &[b"MZ"],
        "macos" => &[b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"],
        _ => &[b"#!", b"\x7fELF"],
    };
    let mut start = [0; 8];
    let is_library = path.extension().is_some_and(|ending| {
        ["o", "so", "dylib", "dll"].iter().any(|library| ending.eq_ignore_ascii_case(library))
    });
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && starts.iter().any(|known| start.starts_with(known))
        && !is_library
}

fn failed(why: String) -> NotBuilt {
    NotBuilt::Failed { why, errors: Vec::new() }
}

fn no_main(sources: &[Source]) -> NotBuilt {
    let paths = sources.iter().map(|source| &source.path);
    failed(format!("there is no main program in {}", named(paths)))
}

fn unsettled<'a>(mains: impl ExactSizeIterator<Item = &'a PathBuf>) -> NotBuilt {
    failed(format!("any of {} may be the main program; grade the one that is meant", named(mains)))
}

fn named<'a>(paths: impl ExactSizeIterator<Item = &'a PathBuf>) -> String {
    let rest = paths.len().saturating_sub(FILES_NAMED);
    let names: Vec<_> = paths.take(FILES_NAMED).map(|path| path.display().to_string()).collect();
    names.join(", ") + &if rest > 0 { format!(" and {rest} more") } else { String::new() }
}

impl From<io::Error> for NotBuilt {
    fn from(error: io::Error) -> Self {
        failed(error.to_string())
    }
}

impl From<Stopped> for NotBuilt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
