//! Fetches a command's data: from its arguments, a file, stdin or a paste.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use regex::Regex;

use super::failure::Failure;
use super::interrupt::Stoppable;
use super::paths;
use super::session::{Input, Session};
use super::terminal;
use super::wording::Quoted;
use crate::read::text;

/// The most bytes that a command takes, and how to say so.
#[derive(Clone, Copy)]
pub struct Capacity(pub u64, pub &'static str);

pub const ANSWER: Capacity = Capacity(1_000_000_000, "1 GB");

/// Something to read, with its name as messages give it.
pub struct Source {
    pub name: String,
    pub bytes: Box<dyn BufRead>,
    /// Whether the arguments themselves are the text.
    pub is_argument: bool,
    /// The size of a file, or else 0.
    len: u64,
}

impl Source {
    /// Opens a file, or stdin for `-`.
    pub fn open(session: &mut Session, path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Self::stdin(session);
        }
        let path = paths::expand_to_one(path)?;
        let name = Quoted(&path.to_string_lossy()).to_string();
        let file = Stoppable::open(&path).map_err(|error| Failure::unreadable(&name, &error))?;
        let len = file.0.metadata().map_or(0, |metadata| metadata.len());
        Ok(Self {
            name,
            bytes: Box::new(BufReader::with_capacity(1 << 16, file)),
            is_argument: false,
            len,
        })
    }

    /// The shell's stdin, or a paste at the prompt. Never the loop's own stream of commands.
    pub fn stdin(session: &mut Session) -> Result<Self, Failure> {
        let bytes: Box<dyn BufRead> = match &mut session.input {
            Input::Pipe => {
                return Err(Failure::new(
                    "stdin holds the commands here, so name a file or give the data on the same line",
                ));
            }
            Input::Terminal(editor) => {
                session
                    .console
                    .notice("Paste or type it, then finish with Ctrl-D or a line that says `end`.");
                Box::new(io::Cursor::new(editor.paste()?))
            }
            Input::Shell => {
                if io::stdin().is_terminal() {
                    let is_console = cfg!(windows) && terminal::has_keyboard();
                    let key = if is_console { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    session.console.notice(format_args!(
                        "Paste or type it, then finish with {key} on a new line."
                    ));
                }
                Box::new(io::stdin().lock())
            }
        };
        Ok(Self { name: "the input".into(), bytes, is_argument: false, len: 0 })
    }

    /// What a command's arguments stand for: stdin if there are none, a file if there is one of
    /// that name, and otherwise themselves.
    pub fn file_or_text(session: &mut Session, words: &[OsString]) -> Result<Self, Failure> {
        let joined = PathBuf::from(words.join(OsStr::new(" ")));
        let is_file = |path: &Path| path == Path::new("-") || paths::exists(path);
        if words.is_empty() {
            Self::stdin(session)
        } else if is_file(&joined) {
            Self::open(session, &joined)
        } else if words.len() > 1 && words.iter().all(|word| Path::new(word).is_file()) {
            Err(Failure::new("give one file at a time"))
        } else {
            let text = joined.to_string_lossy().into_owned();
            let name = format!("{} (there is no such file)", Quoted(text.trim()));
            Ok(Self { name, bytes: Box::new(io::Cursor::new(text)), is_argument: true, len: 0 })
        }
    }

    /// The same for an answer. Its reader passes over prose, and so would find one in the name of
    /// a missing file: an argument must be wholly in a notation.
    pub fn of_words(session: &mut Session, words: &[OsString]) -> Result<Self, Failure> {
        let source = Self::file_or_text(session, words)?;
        let text = words.join(OsStr::new(" ")).to_string_lossy().into_owned();
        if source.is_argument && !is_notation(&text::clean(&text)) {
            return Err(Failure::new(format!(
                "there is no such file as {}, nor is that a placement such as {{2,4,1,3}}",
                Quoted(text.trim())
            )));
        }
        Ok(source)
    }

    /// All of it, as clean text.
    pub fn text(&mut self, Capacity(most, limit): Capacity) -> Result<String, Failure> {
        let text = match self.len {
            len if len > most => None,
            _ => text::read_all(&mut self.bytes, most)
                .map_err(|error| Failure::unreadable(&self.name, &error))?,
        };
        text.ok_or_else(|| {
            Failure::new(format!("{} is larger than the limit of {limit}", self.name))
        })
    }
}

/// What may stand between the separators of an argument that is an answer.
const TERMS: [&str; 6] = [
    r"-?\d+(\.0+)?(-\d+)*",
    r"q?([a-z]\d+)+|q_\d+",
    // FEN, and then the rows of a board.
    r"(\d{0,2}(q\d{0,2})*/){2,}\d{0,2}(q\d{0,2})*",
    r"[-._*#xq·♛♕]+(/[-._*#xq·♛♕]+)*",
    r"row|col|column|x|y|w|point|queens?",
    r"n|unique|solutions?",
];

/// Whether every word belongs to a notation. Several lines are a paste, and no file's name.
fn is_notation(text: &str) -> bool {
    let term = Regex::new(&format!("^({}|)$", TERMS.join("|"))).expect("it is a constant");
    // Only within a list can a slash part the numbers of a pair.
    let is_list = text.contains(['[', '{', '(']);
    let is_separator =
        |letter: char| " \t,;:=|<>[]{}()\"'".contains(letter) || is_list && letter == '/';
    text.contains('\n')
        || text
            .to_lowercase()
            .replace("->", " ")
            .split(is_separator)
            .all(|word| term.is_match(word))
}
