//! Builds a submission in its scratch folder, and tells how to start it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::language::{Family, Language};
use super::process::{Launch, locate};
use super::sandbox::Sandbox;
use super::source::{Source, main_programs, needed_by};
use super::unpack::{Upload, unpack};
use crate::read::text::clean;
use crate::solve::{Control, Stopped};

const TIME_LIMIT: Duration = Duration::from_secs(60);
const TICK: Duration = Duration::from_millis(5);

/// How much of a compiler's output is shown: the first errors tend to cause the rest.
const ERROR_LINES: usize = 9;
const ERROR_WIDTH: usize = 160;

/// How many files a message names.
const FILES_NAMED: usize = 6;

/// The heap fits the sandbox's memory, and Windows too gets UTF-8, before Java 18 and after.
const JAVA_FLAGS: [&str; 6] = [
    "-Xmx1g",
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

/// Why there is no program to run.
pub enum NotBuilt {
    Failed { why: String, errors: Vec<String> },
    Stopped,
}

pub struct Builder<'a> {
    /// An empty folder, which must outlive the program's runs.
    pub scratch: &'a Path,
    pub sandbox: Option<&'a Sandbox>,
    pub control: &'a Control,
}

impl Builder<'_> {
    /// Gives the main file, and how to start the program with these arguments. The `helpers` may be
    /// built with it, but none of them is the main program.
    pub fn build(
        &self,
        uploads: &[Upload],
        helpers: &[Upload],
        arguments: &[OsString],
    ) -> Result<(PathBuf, Launch), NotBuilt> {
        let files = unpack(uploads, &self.sources())?;
        let mut sources = self.read(&files)?;
        let handed_in = sources.len();
        sources.extend(self.read(&unpack(helpers, &self.sources())?)?);
        // An executable beside its sources may be older than they are.
        let (main, mut words) = if sources.is_empty() {
            let main = self.executable(&files)?;
            (main, vec![self.sources().join(main).into()])
        } else {
            let main = main_program(&sources[..handed_in])?;
            (&*main.path, self.compile(main, &sources)?)
        };
        words.extend_from_slice(arguments);
        Ok((main.into(), self.launch(words, main)))
    }

    fn sources(&self) -> PathBuf {
        self.scratch.join("sources")
    }

    fn read(&self, files: &[PathBuf]) -> io::Result<Vec<Source>> {
        let read = |path: &PathBuf| Some(Source::read(&self.sources(), path, Language::of(path)?));
        files.iter().filter_map(read).collect()
    }

    /// It runs beside the main file, as it would have for the student.
    fn launch(&self, words: Vec<OsString>, main: &Path) -> Launch {
        let folder = self.sources().join(main.parent().unwrap_or(main));
        Launch::command(words).in_folder(folder).confined(self.sandbox.cloned())
    }

    fn executable<'a>(&self, files: &'a [PathBuf]) -> Result<&'a Path, NotBuilt> {
        let executables: Vec<_> =
            files.iter().filter(|path| is_executable(&self.sources().join(path))).collect();
        let main = match executables[..] {
            [] if files.is_empty() => return Err(failed("it holds no files".into())),
            [] => {
                let languages = Language::names().collect::<Vec<_>>().join(", ");
                return Err(failed(format!(
                    "it holds no source ({languages}) and no executable for this system, only {}",
                    named(files.iter())
                )));
            }
            [main] => main,
            _ => return Err(unsettled(executables.into_iter())),
        };
        #[cfg(unix)]
        fs::set_permissions(
            self.sources().join(main),
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        )?;
        Ok(main)
    }

    /// Gives the command that runs what was compiled.
    fn compile(&self, main: &Source, sources: &[Source]) -> Result<Vec<OsString>, NotBuilt> {
        let language = main.language;
        let mut inputs = Vec::new();
        for source in needed_by(main, sources) {
            let is_java = language.family == Family::Java;
            let path =
                self.sources().join(if is_java { source.java_file() } else { source.path.clone() });
            // A script names its own encoding, but a compiler is given UTF-8.
            if language.family != Family::Script {
                fs::write(&path, &source.text)?;
            }
            inputs.push(path.into_os_string());
        }
        if language.family == Family::Java {
            inputs = vec![self.argument_file(&inputs)?];
        }
        let built = self.scratch.join("built");
        fs::create_dir(&built)?;
        let compile = |options: &[OsString]| {
            let flags = language.flags.iter().map(OsString::from);
            self.run_compiler(main, flags.chain(inputs.clone()).chain(options.to_vec()).collect())
        };
        Ok(match language.family {
            Family::Java => {
                // With this class path, no old class file is ever found.
                let class_path = ["-cp".into(), built.clone().into()];
                let javac = compile(&[&class_path[..], &["-d".into(), built.into()]].concat())?;
                let class = main.java_main_class().ok_or_else(|| no_main(sources))?;
                let flags = JAVA_FLAGS.map(OsString::from);
                [&[java_beside(&javac)], &flags[..], &class_path, &[class.into()]].concat()
            }
            Family::Script => vec![compile(&[])?.into(), inputs[0].clone()],
            Family::Native => {
                let program = built.join("program").with_extension(env::consts::EXE_EXTENSION);
                let mut options = vec!["-lm".into(), "-o".into(), program.clone().into()];
                // Where a project's own makefile would look for headers.
                options.extend(["-I../include", "-Iinclude"].map(OsString::from));
                compile(&options)?;
                vec![program.into()]
            }
        })
    }

    /// Writes paths to a file, and gives the argument that makes `javac` read them there. On
    /// Windows, its command line loses every letter that the local code page lacks.
    fn argument_file(&self, paths: &[OsString]) -> io::Result<OsString> {
        let escapes = [('\\', r"\\"), ('"', r#"\""#), ('\n', r"\n"), ('\r', r"\r")];
        let mut lines = String::new();
        for path in paths {
            let path = path.to_string_lossy().into_owned();
            let escaped = escapes.iter().fold(path, |path, &(from, to)| path.replace(from, to));
            lines += &format!("\"{escaped}\"\n");
        }
        let file = self.scratch.join("arguments");
        fs::write(&file, lines)?;
        Ok(OsString::from_iter(["@".as_ref(), file.as_os_str()]))
    }

    /// Gives the compiler that did it.
    fn run_compiler(&self, main: &Source, arguments: Vec<OsString>) -> Result<PathBuf, NotBuilt> {
        let Language { name, compilers, .. } = main.language;
        let mut why = format!("{name} needs {}, which is not on the PATH", compilers.join(" or "));
        let mut errors = Vec::new();
        for compiler in compilers.iter().filter_map(|compiler| locate(compiler.as_ref()).ok()) {
            let run = |arguments: &[OsString]| {
                let words = [&[compiler.clone().into()], arguments].concat();
                self.complaints(&self.launch(words, &main.path))
            };
            let Some(complaints) = run(&arguments)? else { return Ok(compiler) };
            // macOS and Windows come with stand-ins, which only say how to install the real thing.
            let version =
                if main.language.family == Family::Java { "-version" } else { "--version" };
            if run(&[version.into()])?.is_none() {
                let why = format!("{} does not compile", main.path.display());
                return Err(NotBuilt::Failed { why, errors: complaints });
            }
            let confined = if self.sandbox.is_some() { " when it is confined" } else { "" };
            why = format!("{} does not work{confined}", compiler.display());
            errors = complaints;
        }
        Err(NotBuilt::Failed { why, errors })
    }

    /// Runs a compiler to its end, and gives its first words if it fails.
    fn complaints(&self, compiler: &Launch) -> Result<Option<Vec<String>>, NotBuilt> {
        let log = tempfile::NamedTempFile::new_in(self.scratch)?;
        let mut process = compiler.start_into(log.as_file())?;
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
        if status.success() {
            return Ok(None);
        }
        let mut output = Vec::new();
        log.reopen()?.take(1 << 16).read_to_end(&mut output)?;
        let prefix = self.sources().join("").display().to_string();
        let output = clean(&String::from_utf8_lossy(&output)).replace(&prefix, "");
        let lines = output.lines().filter(|line| !line.trim().is_empty()).take(ERROR_LINES);
        Ok(Some(lines.map(|line| line.chars().take(ERROR_WIDTH).collect()).collect()))
    }
}

fn main_program(sources: &[Source]) -> Result<&Source, NotBuilt> {
    match (&main_programs(sources)[..], sources) {
        (&[main], _) | ([], [main]) => Ok(main),
        ([], _) => Err(no_main(sources)),
        (mains, _) => Err(unsettled(mains.iter().map(|main| &main.path))),
    }
}

/// The `java` on the PATH may be too old for the classes that this compiler makes.
fn java_beside(javac: &Path) -> OsString {
    // On Windows the true path is of a form from which Java cannot start.
    let javac = javac.canonicalize().ok().filter(|_| cfg!(unix)).unwrap_or(javac.into());
    which::which(javac.with_file_name("java")).map_or("java".into(), Into::into)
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
