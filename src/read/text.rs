//! Turns bytes, as editors and shells save them, into plain text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

/// The bytes as UTF-8: converted if they start with a UTF-16 byte order mark, else unchanged.
///
/// It never waits for more than it needs, since the other end of a pipe may be waiting too.
pub fn decode<'a>(mut bytes: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    // Neither byte occurs in UTF-8.
    let unit: fn([u8; 2]) -> u16 = match bytes.fill_buf()?.first() {
        Some(0xFF) => u16::from_le_bytes,
        Some(0xFE) => u16::from_be_bytes,
        _ => return Ok(Box::new(bytes)),
    };
    Ok(Box::new(BufReader::new(Utf16 { bytes, unit })))
}

struct Utf16<R> {
    bytes: R,
    unit: fn([u8; 2]) -> u16,
}

impl<R: BufRead> Read for Utf16<R> {
    /// Reads up to the end of a line. The `BufReader` around it always offers ample room.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let units = std::iter::from_fn(|| {
            let mut pair = [0; 2];
            self.bytes.read_exact(&mut pair).ok().map(|()| (self.unit)(pair))
        });
        let mut len = 0;
        for decoded in char::decode_utf16(units) {
            let letter = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            len += letter.encode_utf8(&mut out[len..]).len();
            if matches!(letter, '\n' | '\r') || out.len() - len < 4 {
                break;
            }
        }
        Ok(len)
    }
}

/// All of the input, cleaned, or `None` if it is longer than `limit` bytes.
pub fn read_all(bytes: impl BufRead, limit: u64) -> io::Result<Option<String>> {
    let mut all = Vec::new();
    decode(bytes)?.take(limit + 1).read_to_end(&mut all)?;
    if all.len() as u64 > limit {
        return Ok(None);
    }
    let text = String::from_utf8(all)
        .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned());
    Ok(Some(match clean(&text) {
        Cow::Borrowed(_) => text,
        Cow::Owned(cleaned) => cleaned,
    }))
}

/// Drops colour codes and invisible characters, ends every line with `\n`, and replaces the
/// typographic spaces, quotes, dashes and digits of word processors with plain ones.
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return Cow::Borrowed(text);
    }
    let mut cleaned = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        cleaned.push(match letter {
            ' '..='~' | '\n' | '\t' => letter,
            '\x1b' => {
                skip_escape(&mut letters);
                continue;
            }
            '\r' if matches!(letters.peek(), Some('\n' | '\r')) => continue,
            '\r' => '\n',
            // NUL is what is left of UTF-16 without a mark, and Ctrl-Z ends a file on DOS.
            '\0' | '\x1a' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' => {
                continue;
            }
            '\u{2212}' | '\u{2013}' => '-',
            '\u{201c}' | '\u{201d}' => '"',
            '\u{2018}' | '\u{2019}' => '\'',
            '\u{ff01}'..='\u{ff5e}' => char::from((letter as u32 - 0xfee0) as u8),
            _ if letter.is_whitespace() => ' ',
            _ => letter,
        });
    }
    Cow::Owned(cleaned)
}

/// Skips what follows an escape character, but never the end of the line.
fn skip_escape(letters: &mut std::iter::Peekable<std::str::Chars>) {
    let mut next = || letters.next_if(|&letter| letter != '\n');
    match next() {
        Some('[') => while next().is_some_and(|letter| !('@'..='~').contains(&letter)) {},
        // A window title, which ends with a bell or with another escape.
        Some(']') => {
            while let Some(letter) = next().filter(|&letter| letter != '\x07') {
                if letter == '\x1b' {
                    next();
                    break;
                }
            }
        }
        Some('(' | ')') => _ = next(),
        _ => {}
    }
}
