//! Turns bytes, as editors and shells save them, into plain text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_8};

/// The most that is decoded at a time.
const PIECE: usize = 64 * 1024;

/// The bytes as valid UTF-8, whether they are that or UTF-16 with a byte order mark.
///
/// It never waits for more than it needs, since the other end of a pipe may be waiting too.
pub fn decode(bytes: impl BufRead) -> impl BufRead {
    BufReader::with_capacity(PIECE, Decoded { bytes, decoder: UTF_8.new_decoder(), is_over: false })
}

struct Decoded<R> {
    bytes: R,
    decoder: Decoder,
    is_over: bool,
}

impl<R: BufRead> Read for Decoded<R> {
    /// The `BufReader` around it offers ample room for a character.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while !self.is_over {
            let bytes = self.bytes.fill_buf()?;
            self.is_over = bytes.is_empty();
            let (_, read, written, _) = self.decoder.decode_to_utf8(bytes, out, self.is_over);
            self.bytes.consume(read);
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}

/// All of the input, cleaned, or `None` if it is longer than `limit` bytes.
pub fn read_all(bytes: impl BufRead, limit: u64) -> io::Result<Option<String>> {
    let mut saved = Vec::new();
    bytes.take(limit + 1).read_to_end(&mut saved)?;
    Ok((saved.len() as u64 <= limit).then(|| clean(&UTF_8.decode(&saved).0).into_owned()))
}

/// Whether a character has no shape of its own: Unicode's default ignorable code points, which
/// include those that reorder the text around them.
pub fn is_invisible(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f
            | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a
            | 0xe0000..=0xe0fff
    )
}

/// Drops colour codes and invisible characters, ends every line with `\n`, and replaces the
/// typographic spaces, quotes, dashes and digits of word processors with plain ones.
pub fn clean(text: &str) -> Cow<'_, str> {
    // Without an early exit, this loop takes a vector of bytes at a time.
    if text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return Cow::Borrowed(text);
    }
    // Line by line, so that an escape code that is never closed takes no more with it.
    let plain: Cow<str> = match text.contains('\x1b') {
        true => {
            text.split_inclusive('\n').flat_map(without_escape_codes).collect::<String>().into()
        }
        false => text.into(),
    };
    let mut cleaned = String::with_capacity(plain.len());
    let mut letters = plain.chars().peekable();
    while let Some(letter) = letters.next() {
        cleaned.push(match letter {
            ' '..='~' | '\n' | '\t' => letter,
            '\r' if matches!(letters.peek(), Some('\n' | '\r')) => continue,
            '\r' => '\n',
            // NUL is what is left of UTF-16 without a mark, and Ctrl-Z ends a file on DOS.
            '\0' | '\x1a' | '\x1b' => continue,
            '\u{2212}' | '\u{2013}' => '-',
            '\u{201c}' | '\u{201d}' => '"',
            '\u{2018}' | '\u{2019}' => '\'',
            '\u{ff01}'..='\u{ff5e}' => char::from((letter as u32 - 0xfee0) as u8),
            _ if is_invisible(letter) => continue,
            _ if letter.is_whitespace() => ' ',
            _ => letter,
        });
    }
    Cow::Owned(cleaned)
}

fn without_escape_codes(line: &str) -> [Cow<'_, str>; 2] {
    let (text, end) = line.split_at(line.trim_end_matches('\n').len());
    [console::strip_ansi_codes(text), end.into()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_go_but_never_take_a_line_break() {
        let text =
            "\x1b[38;2;255;0;0m2\x1b(B\x1b[m \x1b]0;title\x074\x1b[?25h\n\x1b]0;open\n1\x1b\n";
        assert_eq!(clean(text), "2 4\n\n1\n");
    }

    #[test]
    fn the_text_is_the_same_wherever_the_pieces_are_cut() {
        let saved = "\u{feff}\x1b[1m♛\x1b[0m 2,4\r\n\r\n\u{2060}é";
        for size in 1..saved.len() {
            let read = |limit| read_all(BufReader::with_capacity(size, saved.as_bytes()), limit);
            assert_eq!(read(saved.len() as u64).unwrap().as_deref(), Some("♛ 2,4\n\né"));
            assert_eq!(read(17).unwrap(), None);
        }
    }
}
