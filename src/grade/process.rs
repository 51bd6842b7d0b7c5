//! Starts a program in such a way that none of its processes is left behind.

use std::ffi::{OsStr, OsString};
use std::io;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// In a command, this stands for the size.
const SIZE: &str = "{n}";

/// How to start a program, as often as it is needed.
pub struct Launch {
    /// Its name, and then its arguments.
    words: Vec<OsString>,
}

impl Launch {
    /// A command as the user typed it.
    pub fn command(words: Vec<OsString>) -> Self {
        Self { words }
    }

    /// What to call the program in a message.
    pub fn name(&self) -> String {
        self.words[0].display().to_string()
    }

    pub fn takes_n_as_argument(&self) -> bool {
        self.words.iter().any(|word| word.to_str().is_some_and(|word| word.contains(SIZE)))
    }

    /// Starts one run, with `n` wherever `{n}` stands in the command.
    pub fn start(&self, n: Option<usize>, stdin: Stdio) -> io::Result<Process> {
        let size = n.map_or(SIZE.into(), |n| n.to_string());
        let words: Vec<_> =
            self.words.iter().map(|word| filled(word, SIZE, size.as_ref())).collect();
        Process::start(&words, stdin)
    }
}

/// A word of a command, with `value` in each `hole`. A path need not be Unicode, so it is never
/// made a string.
pub fn filled(word: &OsStr, hole: &str, value: &OsStr) -> OsString {
    match word.to_str() {
        Some(word) => word.split(hole).map(OsStr::new).collect::<Vec<_>>().join(value),
        None => word.into(),
    }
}

/// A process and all that it starts, which end when this is dropped.
pub struct Process {
    first: Box<dyn ChildWrapper>,
    /// The name of an environment variable that they all inherit, and nobody else has.
    tag: String,
}

impl Process {
    fn start(words: &[OsString], stdin: Stdio) -> io::Result<Self> {
        let tag = format!("QUEENS_RUN_{:016X}", fastrand::u64(..));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env(&tag, "1");
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        // A session of its own also keeps it off our terminal.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession).wrap(process_wrap::std::ResetSigmask);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self { first: command.spawn()?, tag })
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
        kill_strays(&self.tag);
    }
}

/// A process may leave its group, as a daemon or `timeout` does, but it keeps its environment.
#[cfg(target_os = "linux")]
fn kill_strays(tag: &str) {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    for process in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        if let Ok(id) = process.file_name().to_string_lossy().parse()
            && let Ok(environment) = std::fs::read(process.path().join("environ"))
            && environment.split(|&byte| byte == 0).any(|entry| entry.starts_with(tag.as_bytes()))
        {
            let _ = kill(Pid::from_raw(id), Signal::SIGKILL);
        }
    }
}

/// Nothing leaves a job on Windows, and other systems give no way to look.
#[cfg(not(target_os = "linux"))]
fn kill_strays(_: &str) {}
