//! What a stored count needs of the operating system: a file of its own, the disk, and a clock.

pub use self::system::*;

#[cfg(unix)]
mod system {
    use std::fs::{File, OpenOptions, TryLockError};
    use std::io;
    use std::path::Path;
    use std::time::Duration;

    use nix::time::ClockId;

    /// Opens a file that others may read meanwhile, but not open in this way.
    pub fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
        let file = options.open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::ResourceBusy.into()),
            // A file system that has no locks is no reason not to count.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
        }
    }

    /// Not `sync_data`, which on macOS asks for more than a network share will do.
    pub fn sync(file: &File) -> io::Result<()> {
        Ok(nix::unistd::fsync(file)?)
    }

    /// What all the program's threads have used so far.
    pub fn cpu_time() -> Duration {
        ClockId::CLOCK_PROCESS_CPUTIME_ID.now().expect("a process has a clock").into()
    }
}

#[cfg(windows)]
mod system {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;
    use std::time::Duration;

    use winsafe::HPROCESS;
    use winsafe::co::{ERROR, FILE_SHARE};

    /// Opens a file that others may only read meanwhile. A lock would keep readers out too.
    pub fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
        options.share_mode(FILE_SHARE::READ.raw()).open(path).map_err(|error| {
            let is_busy = error.raw_os_error() == Some(ERROR::SHARING_VIOLATION.raw() as i32);
            if is_busy { io::ErrorKind::ResourceBusy.into() } else { error }
        })
    }

    pub fn sync(file: &File) -> io::Result<()> {
        file.sync_data()
    }

    /// What all the program's threads have used so far.
    pub fn cpu_time() -> Duration {
        let (_, _, kernel, user) =
            HPROCESS::GetCurrentProcess().GetProcessTimes().expect("a process has a clock");
        Duration::from_nanos(100 * (u64::from(kernel) + u64::from(user)))
    }
}
