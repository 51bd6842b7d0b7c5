//! Types a program's input a line at a time, as a person would.
//!
//! Many Java programs make a new `Scanner` for each question. That works at a keyboard, but given
//! all lines at once the first `Scanner` swallows them. So a line waits until the last was read.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::process::Stdio;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

/// A program that has read a line looks for more straight away. By now it has stopped looking.
const PAUSE: Duration = Duration::from_millis(20);

/// What becomes of the input after its last line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Afterwards {
    Close,
    StayOpen,
}

/// Our hold on a program's stdin. Keep it for as long as the program runs.
pub struct Typing {
    _reader: Arc<PipeReader>,
    _kept_open: Option<PipeWriter>,
}

/// Starts to type the lines in the background, and gives the stdin on which they arrive.
pub fn type_lines(lines: &[String], afterwards: Afterwards) -> io::Result<(Typing, Stdio)> {
    let (stdin, writer) = io::pipe()?;
    let reader = Arc::new(stdin.try_clone()?);
    let kept_open = (afterwards == Afterwards::StayOpen).then(|| writer.try_clone()).transpose()?;

    // The thread keeps no reading end alive, so that it ends on a broken pipe once the run is over.
    let weak_reader = Arc::downgrade(&reader);
    let lines = lines.to_vec();
    thread::Builder::new().spawn(move || write_lines(&lines, writer, &weak_reader))?;
    Ok((Typing { _reader: reader, _kept_open: kept_open }, stdin.into()))
}

fn write_lines(
    lines: &[String],
    mut writer: PipeWriter,
    reader: &Weak<PipeReader>,
) -> io::Result<()> {
    for (index, line) in lines.iter().enumerate() {
        if index > 0 {
            wait_until_read(&writer, reader)?;
            thread::sleep(PAUSE);
        }
        writer.write_all(format!("{line}\n").as_bytes())?;
    }
    Ok(())
}

#[cfg(unix)]
fn wait_until_read(_: &PipeWriter, reader: &Weak<PipeReader>) -> io::Result<()> {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

    while let Some(reader) = reader.upgrade()
        && poll(&mut [PollFd::new(reader.as_fd(), PollFlags::POLLIN)], PollTimeout::ZERO) != Ok(0)
    {
        thread::sleep(Duration::from_millis(2));
    }
    Ok(())
}

/// Syncing is `FlushFileBuffers`, which on a pipe returns when the other end has read everything.
#[cfg(windows)]
fn wait_until_read(writer: &PipeWriter, _: &Weak<PipeReader>) -> io::Result<()> {
    let handle = std::os::windows::io::OwnedHandle::from(writer.try_clone()?);
    std::fs::File::from(handle).sync_all()
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_slow_reader_gets_one_line_at_a_time() {
        let (reader, writer) = io::pipe().unwrap();
        let reader = Arc::new(reader);
        let weak_reader = Arc::downgrade(&reader);
        let lines = ["4", "five", "0"].map(String::from);
        thread::spawn(move || write_lines(&lines, writer, &weak_reader));
        for expected in ["4\n", "five\n", "0\n", ""] {
            thread::sleep(5 * PAUSE);
            let mut buffer = [0; 99];
            let len = (&*reader).read(&mut buffer).unwrap();
            assert_eq!(&buffer[..len], expected.as_bytes());
        }
    }

    #[test]
    fn typing_ends_with_a_run_that_never_read() {
        let (reader, writer) = io::pipe().unwrap();
        let reader = Arc::new(reader);
        let weak_reader = Arc::downgrade(&reader);
        let lines = ["4", "0"].map(String::from);
        let typing = thread::spawn(move || write_lines(&lines, writer, &weak_reader));
        thread::sleep(5 * PAUSE);
        assert!(!typing.is_finished());
        drop(reader);
        assert!(typing.join().unwrap().is_err());
    }
}
