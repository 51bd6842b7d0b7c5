//! How one program is to be confined, which the copy is told in its arguments.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The first argument of such a copy, which is nothing that a person would type.
const SIGN: &str = "\u{1}confined";

/// What keeps a program from the grader's files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Barrier {
    Landlock,
    /// It runs as `nobody`, and can use whatever files anybody can. Only root can arrange that.
    OtherUser,
}

pub struct Terms {
    pub barrier: Barrier,
    pub memory_mb: u64,
    pub scratch: PathBuf,
    pub readable: Vec<PathBuf>,
}

impl Terms {
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new("/proc/self/exe");
        let has_landlock = self.barrier == Barrier::Landlock;
        command.args([SIGN, &has_landlock.to_string(), &self.memory_mb.to_string()]);
        command.arg(&self.scratch).args(&self.readable).arg(SIGN).arg(program);
        command
    }

    /// Takes them from the front of the words, and leaves the program's command.
    pub fn read(words: &mut impl Iterator<Item = OsString>) -> Option<Self> {
        words.next().filter(|word| word == SIGN)?;
        Some(Self {
            barrier: if words.next()? == "true" { Barrier::Landlock } else { Barrier::OtherUser },
            memory_mb: words.next()?.to_str()?.parse().ok()?,
            scratch: words.next()?.into(),
            readable: words.take_while(|word| word != SIGN).map(PathBuf::from).collect(),
        })
    }
}
