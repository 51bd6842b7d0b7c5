//! The size and constraints of a board, and the arguments of `list` and `place`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::values;
use crate::board::Square;
use crate::cli::output::format::Format;

#[derive(Args)]
pub struct Puzzle {
    /// The board size
    #[arg(value_parser = values::positive)]
    pub n: Option<usize>,
    #[command(flatten)]
    pub constraints: ConstraintFlags,
}

#[derive(Args)]
pub struct ConstraintFlags {
    /// Fix a queen on b4, or on 2,4; may be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = square)]
    pub queen: Vec<Square>,
    /// Keep a square empty; may be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = square)]
    pub block: Vec<Square>,
    /// A grid of . (free), * (blocked) and Q (fixed)
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Fix many: squares, pairs, or an array like 0,4,0,0
    #[arg(long, value_name = "FILE|TEXT")]
    pub partial: Vec<OsString>,
}

impl ConstraintFlags {
    /// How many of the files are `-`.
    pub fn reads_of_stdin(&self) -> usize {
        let files = self.board.iter().map(|path| path.as_os_str());
        files
            .chain(self.partial.iter().map(OsString::as_os_str))
            .filter(|&file| file == "-")
            .count()
    }
}

/// Print the solutions alone, up to n = 32, or with constraints up to 64 open columns
#[derive(Args)]
#[command(after_help = "Example: list 8 --queen b4 --queen d5")]
pub struct ListArgs {
    #[command(flatten)]
    pub puzzle: Puzzle,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = values::limit)]
    pub limit: Option<usize>,
    /// array (the default), plain, matrix, json or board
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    pub format: Option<Format>,
}

/// Print one solution or `Not possible`. From the shell, N may come on stdin.
/// Up to n = 10,000,000; as a matrix, 10,000; at random or with constraints, 1,000,000.
#[derive(Args)]
#[command(after_help = "Example: place 1000 --random --queen a1 --format array")]
pub struct PlaceArgs {
    #[command(flatten)]
    pub puzzle: Puzzle,
    /// Draw a solution at random
    #[arg(long)]
    pub random: bool,
    /// Make the same draw each time
    #[arg(long, value_name = "S", value_parser = seed)]
    pub seed: Option<u64>,
    /// matrix (the default), array, plain, json or board
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    pub format: Option<Format>,
}

fn seed(word: &str) -> Result<u64, String> {
    word.trim().parse().map_err(|_| format!("it must be a whole number from 0 to {}", u64::MAX))
}

/// `b4`, `Qb4` or `2,4`.
pub fn square(word: &str) -> Result<Square, String> {
    let as_move = || word.trim().strip_prefix('Q')?.parse().ok();
    word.parse()
        .ok()
        .or_else(as_move)
        .ok_or("write a square as b4, or as COLUMN,ROW such as 2,4".into())
}
