//! The stored parts of a count, and their sum. `docs/cluster.md` has the format.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::board::Board;
use crate::solve::{DIVISION, Part};

/// Starts a part line, wherever it stands in a line.
const MARKER: &str = "queens-part";

/// The format of an empty board's lines, and of those that name a board. A reader of the first
/// passes over fields that it does not know, and would add up the parts of different boards.
const FORMATS: [&str; 2] = ["1", "2"];

/// Beyond this many, spoilt lines are only counted.
const SPOILT_KEPT: usize = 10;

/// What was counted, and how the work was divided. Parts add up only if all of this agrees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub n: usize,
    pub unique: bool,
    /// The digest of a board with constraints.
    pub board: Option<u64>,
    pub division: String,
}

/// What one part prints. People store these, so every format must stay readable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartLine {
    pub question: Question,
    pub part: Part,
    /// For a unique count, a share of eight times the answer.
    pub subtotal: u64,
    pub cpu: Duration,
}

#[derive(Debug, PartialEq, Eq)]
enum Defect {
    CutShort,
    Damaged,
    /// It is intact, but a later release wrote it.
    UnknownFormat,
}

impl PartLine {
    /// The part lines in a line, which may hold a scheduler's words as well.
    fn all_in(line: &str) -> impl Iterator<Item = Result<Self, Defect>> {
        line.split(MARKER).skip(1).filter(|rest| rest.starts_with([' ', '\t'])).map(Self::parse)
    }

    fn parse(rest: &str) -> Result<Self, Defect> {
        let (fields, rest) = rest.split_once("crc=").ok_or(Defect::CutShort)?;
        let stated = rest.get(..8).ok_or(Defect::CutShort)?;
        let fields: Vec<_> = fields.split_whitespace().collect();
        if !stated.eq_ignore_ascii_case(&checksum(&format!("{MARKER} {}", fields.join(" ")))) {
            return Err(Defect::Damaged);
        }
        let field = |name: &str| {
            fields.iter().find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
        };
        let format = FORMATS.iter().position(|&format| field("format") == Some(format));
        let has_board = format.ok_or(Defect::UnknownFormat)? == 1;
        let read = || {
            let unique =
                ["all", "unique"].iter().position(|&kind| field("count") == Some(kind))? == 1;
            let (number, of) = field("part")?.split_once('/')?;
            let digest = || u64::from_str_radix(field("board")?, 16).ok();
            Some(Self {
                question: Question {
                    n: field("n")?.parse().ok()?,
                    unique,
                    board: if has_board { Some(digest()?) } else { None },
                    division: field("division").filter(|name| is_plain(name))?.into(),
                },
                part: Part::new(number.parse().ok()?, of.parse().ok()?)?,
                subtotal: field("subtotal")?.parse().ok()?,
                cpu: Duration::try_from_secs_f64(field("cpu")?.parse().ok()?).ok()?,
            })
        };
        read().ok_or(Defect::Damaged)
    }
}

/// Whether a name can be shown in a message as it is.
fn is_plain(name: &str) -> bool {
    name.len() <= 40 && name.bytes().all(|byte| byte.is_ascii_graphic())
}

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// The 64-bit FNV-1a hash of the squares that may have a queen, a byte of 0 or 1 for each, column by
/// column. They are all that the counter sees, so it does not matter how the constraints were given.
fn digest(board: &Board) -> u64 {
    let n = board.n();
    let columns = (0..n).map(|column| board.open_rows(column));
    let squares = columns.flat_map(|open| (0..n).map(move |row| open >> row & 1));
    squares.fold(0xcbf2_9ce4_8422_2325, |hash, open| (hash ^ open).wrapping_mul(0x100_0000_01b3))
}

impl Question {
    pub fn new(board: &Board, unique: bool) -> Self {
        let digest = board.is_constrained().then(|| digest(board));
        Self { n: board.n(), unique, board: digest, division: DIVISION.into() }
    }

    /// Whether both ask the same, however they divide the work.
    pub fn asks_as(&self, other: &Self) -> bool {
        (self.n, self.unique, self.board) == (other.n, other.unique, other.board)
    }

    /// Why this release cannot count more parts of it, if so. It can still add them up.
    pub fn foreign_division(&self) -> Option<String> {
        (self.division != DIVISION).then(|| {
            format!(
                "division {} is not this release's; only the release that began that set can finish it",
                self.division
            )
        })
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = if self.unique { "unique" } else { "all" };
        let board = self.board.map_or(String::new(), |digest| format!(" board={digest:016x}"));
        write!(f, "n={}{board} count={count} division={}", self.n, self.division)
    }
}

impl fmt::Display for PartLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { question, part, subtotal, cpu } = self;
        let cpu = cpu.as_secs_f64();
        let format = FORMATS[usize::from(question.board.is_some())];
        let text = format!(
            "{MARKER} format={format} {question} part={part} subtotal={subtotal} cpu={cpu:.3}"
        );
        write!(f, "{text} crc={}", checksum(&text))
    }
}

/// Where a part line was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub source: Arc<str>,
    pub line: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, line {}", self.source, self.line)
    }
}

/// The parts seen so far. It knows nothing of how they were counted, so it outlives any division.
///
/// Its errors are messages, which say why the parts do not add up and what to do about it.
#[derive(Default)]
pub struct PartSet {
    /// All other lines agree with it on the question and on the number of parts.
    first: Option<(Origin, PartLine)>,
    /// The subtotal of each part. There may be a million, so no more of their lines is kept.
    parts: BTreeMap<u32, (Origin, u64)>,
    cpu_seconds: f64,
    /// The parts that came more than once.
    repeated: BTreeSet<u32>,
    /// How many part lines could not be used. They matter only if a part is missing.
    spoilt: usize,
    /// A message for each of the first few of those.
    complaints: Vec<String>,
    /// The first line that is neither intact parts, nor blank, nor what a crash leaves of a part.
    pub first_stray: Option<Origin>,
}

pub enum Total<'a> {
    Complete(u128),
    Missing { question: &'a Question, numbers: Vec<u32>, of: u32, cpu_seconds_left: f64 },
}

impl PartSet {
    pub fn read_line(&mut self, origin: &Origin, text: &str) -> Result<(), String> {
        let text = text.trim();
        let found: Vec<_> = PartLine::all_in(text).collect();
        let is_ours = match found[..] {
            [] => MARKER.starts_with(text),
            [Err(Defect::CutShort)] => text.starts_with(MARKER),
            _ => found.iter().all(Result::is_ok),
        };
        if !is_ours {
            self.first_stray.get_or_insert_with(|| origin.clone());
        }
        for found in found {
            match found {
                Ok(line) => self.add(origin.clone(), line)?,
                Err(Defect::CutShort) => self.spoil(origin, "cut short"),
                Err(Defect::Damaged) => self.spoil(origin, "damaged"),
                Err(Defect::UnknownFormat) => {
                    return Err(format!(
                        "{origin}: this part is in a newer format; merge it with a newer queens"
                    ));
                }
            }
        }
        Ok(())
    }

    fn spoil(&mut self, origin: &Origin, how: &str) {
        self.spoilt += 1;
        if self.spoilt <= SPOILT_KEPT {
            self.complaints.push(format!("{origin}: a part line is {how}"));
        }
    }

    /// Lines for a message, which name the part lines that could not be used.
    pub fn spoilt(&self) -> impl Iterator<Item = String> {
        let more = self.spoilt - self.complaints.len();
        self.complaints.iter().cloned().chain((more > 0).then(|| format!("and {more} more")))
    }

    pub fn add(&mut self, origin: Origin, line: PartLine) -> Result<(), String> {
        let (first_origin, first) =
            self.first.get_or_insert_with(|| (origin.clone(), line.clone()));
        if first.question != line.question || first.part.of() != line.part.of() {
            return Err(mixed([(first_origin, first), (&origin, &line)]));
        }
        let number = line.part.number();
        match self.parts.get(&number) {
            None => {
                self.parts.insert(number, (origin, line.subtotal));
                self.cpu_seconds += line.cpu.as_secs_f64();
            }
            Some(&(_, earlier)) if earlier == line.subtotal => {
                self.repeated.insert(number);
            }
            Some((earlier_origin, earlier)) => {
                return Err(format!(
                    "two runs of part {} are in conflict; run it again and delete the wrong line\n  \
                     {earlier_origin}: subtotal {earlier}\n  {origin}: subtotal {}",
                    line.part, line.subtotal
                ));
            }
        }
        Ok(())
    }

    pub fn first(&self) -> Option<&PartLine> {
        self.first.as_ref().map(|(_, line)| line)
    }

    pub fn has(&self, part: Part) -> bool {
        self.parts.contains_key(&part.number())
    }

    pub fn repeated(&self) -> usize {
        self.repeated.len()
    }

    pub fn total(&self) -> Result<Total<'_>, String> {
        let PartLine { question, part, .. } =
            self.first().ok_or("found no intact part line; `count N --part I/K` prints them")?;
        let of = part.of();
        let numbers: Vec<_> = (1..=of).filter(|number| !self.parts.contains_key(number)).collect();
        if !numbers.is_empty() {
            let cpu_seconds_left =
                self.cpu_seconds / self.parts.len() as f64 * numbers.len() as f64;
            return Ok(Total::Missing { question, numbers, of, cpu_seconds_left });
        }
        match self.parts.values().map(|&(_, subtotal)| u128::from(subtotal)).sum() {
            sum if !question.unique => Ok(Total::Complete(sum)),
            sum if sum % 8 == 0 => Ok(Total::Complete(sum / 8)),
            _ => Err(
                "the parts of this unique count do not add up to a multiple of 8, so one is wrong"
                    .into(),
            ),
        }
    }
}

/// The message for two lines that belong to different sets.
fn mixed(lines: [(&Origin, &PartLine); 2]) -> String {
    let [first, second] = lines.map(|(_, line)| &line.question);
    let what = if first.asks_as(second) { "divisions of the work" } else { "questions" };
    let mut message = format!("the parts come from different {what}; merge each set by itself");
    for (origin, line) in lines {
        message += &format!("\n  {origin}: '{}' in {} parts", line.question, line.part.of());
    }
    if let Some(why) = first.foreign_division().or(second.foreign_division()) {
        message += &format!("\n  {why}");
    }
    message
}
