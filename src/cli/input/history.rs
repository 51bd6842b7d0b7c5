//! The lines typed in earlier runs: a UTF-8 file with one on each line, oldest first.
//!
//! History is a convenience, so every failure here is ignored. The editor's own file format is not
//! used, because one bad byte would lock it for good.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

/// How many of the latest lines are offered.
pub const REMEMBERED: usize = 10_000;

/// Longer lines are pasted data, and are remembered only until exit.
const LONGEST_LINE: usize = 4096;

/// Only this much of the file's end is read, so that start-up stays quick however it grows.
const TAIL: u64 = 1 << 20;

pub struct History {
    path: Option<PathBuf>,
}

impl History {
    pub fn of_user() -> Self {
        Self { path: dirs::data_dir().map(|folder| folder.join("queens").join("history")) }
    }

    /// The stored lines, less any that are damaged.
    pub fn load(&self) -> Vec<String> {
        let tail = self.tail().unwrap_or_default();
        let lines = tail.split(|&byte| byte == b'\n').filter_map(|line| str::from_utf8(line).ok());
        lines.map(str::trim).filter(|line| is_storable(line)).map(String::from).collect()
    }

    fn tail(&self) -> io::Result<Vec<u8>> {
        // Opening anything but a plain file might block.
        let path =
            self.path.as_ref().filter(|path| path.is_file()).ok_or(io::ErrorKind::NotFound)?;
        let mut file = File::open(path)?;
        let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL)))?;
        let mut tail = Vec::new();
        file.read_to_end(&mut tail)?;
        let first_break = tail.iter().position(|&byte| byte == b'\n').unwrap_or(tail.len());
        Ok(if start > 0 { tail.split_off(first_break) } else { tail })
    }

    pub fn append(&self, line: &str) {
        let line = line.replace('\t', " ");
        if is_storable(&line) {
            let _ = self.try_append(&line);
        }
    }

    fn try_append(&self, line: &str) -> io::Result<()> {
        let path = self
            .path
            .as_ref()
            .filter(|path| path.is_file() || !path.exists())
            .ok_or(io::ErrorKind::NotFound)?;
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.read(true).append(true).create(true).open(path)?;
        // A file may have been made with wider rights. Windows keeps the folder private.
        #[cfg(unix)]
        let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
        let mut last = [b'\n'];
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        // One appending write, so that two running prompts cannot overwrite each other.
        file.write_all(format!("{}{line}\n", if last == [b'\n'] { "" } else { "\n" }).as_bytes())
    }
}

fn is_storable(line: &str) -> bool {
    (1..=LONGEST_LINE).contains(&line.len()) && !line.contains(char::is_control)
}
