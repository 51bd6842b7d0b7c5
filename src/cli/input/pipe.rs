//! Reads lines from a pipe or a file, however they were saved, in bounded memory.

use std::io::{self, BufRead, Read};

use crate::cli::failure::Failure;
use crate::read::text;

/// The most bytes in a line.
pub const LONGEST_LINE: usize = 1 << 20;

pub fn line_too_long() -> Failure {
    Failure::new("the line is longer than the limit of 1 MB; put a long answer in a file")
}

#[derive(Debug, PartialEq, Eq)]
pub enum InputLine {
    Text(String),
    TooLong,
}

pub struct Lines<'a> {
    bytes: Box<dyn BufRead + 'a>,
    /// The last line ended with a CR, so an LF may follow that ends nothing.
    after_cr: bool,
    /// The rest of a line that was too long has yet to be skipped.
    overflowed: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: impl BufRead + 'a) -> Self {
        Self { bytes: Box::new(text::decode(bytes)), after_cr: false, overflowed: false }
    }

    /// The next line, as soon as it is known. It never reads ahead, since the writer may be
    /// waiting for an answer.
    pub fn next(&mut self) -> io::Result<Option<InputLine>> {
        let mut line = Vec::new();
        for byte in self.bytes.by_ref().bytes() {
            let byte = byte?;
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b'\n' if after_cr => {}
                b'\n' | b'\r' if self.overflowed => self.overflowed = false,
                b'\n' | b'\r' => return Ok(Some(cleaned(&line))),
                _ if self.overflowed => {}
                _ if line.len() == LONGEST_LINE => {
                    self.overflowed = true;
                    return Ok(Some(InputLine::TooLong));
                }
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then(|| cleaned(&line)))
    }
}

fn cleaned(line: &[u8]) -> InputLine {
    InputLine::Text(text::clean(&String::from_utf8_lossy(line)).into_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(bytes: &[u8], buffer: usize) -> Vec<InputLine> {
        let mut lines = Lines::new(io::BufReader::with_capacity(buffer, bytes));
        std::iter::from_fn(|| lines.next().unwrap()).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn lines_survive_any_way_of_saving(
            lines in prop::collection::vec("[ -~♛👑é]{1,12}", 0..8),
            ending in prop::sample::select(&["\n", "\r\n", "\r"][..]),
            ends_last_line: bool,
            encoding in 0..4,
            buffer in 1..9usize,
        ) {
            let text = lines.join(ending) + if ends_last_line && !lines.is_empty() { ending } else { "" };
            let marked = format!("\u{feff}{text}");
            let bytes: Vec<u8> = match encoding {
                _ if lines.is_empty() => Vec::new(),
                0 => text.into(),
                1 => marked.into(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            prop_assert_eq!(read(&bytes, buffer), lines.into_iter().map(InputLine::Text).collect::<Vec<_>>());
        }

        #[test]
        fn no_line_holds_a_break_or_an_escape(bytes: Vec<u8>) {
            for line in read(&bytes, 4) {
                prop_assert!(matches!(line, InputLine::Text(text) if !text.contains(['\n', '\r', '\x1b'])));
            }
        }
    }

    #[test]
    fn only_the_long_line_is_lost() {
        let longest = "7".repeat(LONGEST_LINE);
        let lines = read(format!("{longest}\r\n{longest}77\r\n5").as_bytes(), 4096);
        assert_eq!(
            lines,
            [InputLine::Text(longest), InputLine::TooLong, InputLine::Text("5".into())]
        );
    }
}
