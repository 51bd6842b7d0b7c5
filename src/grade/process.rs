//! Starts a program in such a way that none of its processes is left behind.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::{env, io};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::sandbox::Sandbox;

/// In a command, this stands for the size.
pub const SIZE: &str = "{n}";

/// How to start a program, as often as it is needed.
pub struct Launch {
    /// Its name, and then its arguments.
    words: Vec<OsString>,
    /// Where it runs, if not where we do.
    folder: Option<PathBuf>,
    sandbox: Option<Sandbox>,
}

impl Launch {
    pub fn command(words: Vec<OsString>) -> Self {
        Self { words, folder: None, sandbox: None }
    }

    pub fn in_folder(self, folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..self }
    }

    pub fn confined(self, sandbox: Option<Sandbox>) -> Self {
        Self { sandbox, ..self }
    }

    /// What to call the program in a message.
    pub fn name(&self) -> String {
        self.words[0].display().to_string()
    }

    pub fn takes_n_as_argument(&self) -> bool {
        self.words.iter().any(|word| stands_for_n(word))
    }

    /// Starts one run, with `n` wherever `{n}` stands in the command.
    pub fn start(&self, n: Option<usize>, stdin: Stdio) -> io::Result<Process> {
        let size = n.map_or(SIZE.into(), |n| n.to_string());
        let words: Vec<_> =
            self.words.iter().map(|word| filled(word, SIZE, size.as_ref())).collect();
        self.spawn(&words, [stdin, Stdio::piped(), Stdio::piped()])
    }

    /// Starts it with no input, and with all its output going to one file.
    pub fn start_into(&self, log: &File) -> io::Result<Process> {
        self.spawn(&self.words, [Stdio::null(), log.try_clone()?.into(), log.try_clone()?.into()])
    }

    fn spawn(
        &self,
        words: &[OsString],
        [stdin, stdout, stderr]: [Stdio; 3],
    ) -> io::Result<Process> {
        let program = locate(&words[0])?;
        let mut command = match &self.sandbox {
            Some(sandbox) => sandbox.command(&program),
            None => Command::new(&program),
        };
        command.args(&words[1..]).stdin(stdin).stdout(stdout).stderr(stderr);
        // On Windows, Python would die of any character that the local code page lacks.
        command.env("PYTHONUTF8", "1");
        // Java announces each of these on stderr, where it would pass for the program's words.
        for name in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"] {
            command.env_remove(name);
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Process::start(command)
    }
}

/// The file that a command's first word means.
///
/// Left to itself, Rust on Windows looks beside our own program and never in the current folder,
/// so `queens.exe` would be ours. A prompt there looks in the current folder first, and so do we.
pub fn locate(name: &OsStr) -> io::Result<PathBuf> {
    let here = Path::new(".").join(name);
    let here = which::which(here).ok().filter(|_| cfg!(windows));
    let is_bare = Path::new(name).file_name() == Some(name);
    let is_mistaken = |path: &PathBuf| cfg!(windows) && is_bare && is_ours(path);
    let mut found = here.into_iter().chain(which::which_all(name).into_iter().flatten());
    found.find(|path| !is_mistaken(path)).ok_or_else(|| {
        let why =
            if is_bare { "no such program was found" } else { "it is not an executable file" };
        io::Error::new(io::ErrorKind::NotFound, why)
    })
}

fn is_ours(program: &Path) -> bool {
    program.canonicalize().ok() == env::current_exe().and_then(fs::canonicalize).ok()
}

pub fn stands_for_n(word: &OsStr) -> bool {
    word.to_str().is_some_and(|word| word.contains(SIZE))
}

/// A word of a command, with `value` in each `hole`. A path need not be Unicode, so it is never
/// made a string.
pub fn filled(word: &OsStr, hole: &str, value: &OsStr) -> OsString {
    match word.to_str() {
        Some(word) => word.split(hole).map(OsStr::new).collect::<Vec<_>>().join(value),
        None => word.into(),
    }
}

/// A process and its group or job, which end when this is dropped. A confined one cannot leave.
pub struct Process {
    first: Box<dyn ChildWrapper>,
}

impl Process {
    fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        // A session of its own also keeps it off our terminal.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession).wrap(process_wrap::std::ResetSigmask);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self { first: command.spawn()? })
    }

    pub fn take_output(&mut self) -> (ChildStdout, ChildStderr) {
        self.first.stdout().take().zip(self.first.stderr().take()).expect("both are piped")
    }

    /// How the first process ended, if it has. The others are not waited for.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.first.inner_mut().try_wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // This fails if nobody is left.
        let _ = self.first.kill();
    }
}
