//! Why a command gave no answer, and what the program's exit status says.

use std::io;
use std::process::ExitCode;

use super::terminal::reader_has_gone;
use crate::error::{Error, Limit};

/// The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// `check` found a fault.
    Wrong = 1,
    Failed = 2,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Debug)]
pub enum Failure {
    /// Bad input: the cause, and what to try.
    Message(String),
    Interrupted,
    /// Nothing more can be printed.
    Output(io::Error),
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Message(message.into())
    }

    pub fn unreadable(name: &str, error: &io::Error) -> Self {
        match error.get_ref().and_then(|inner| inner.downcast_ref::<Error>()) {
            Some(&stopped) => stopped.into(),
            None => Self::new(format!("cannot read {name}: {error}")),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let advice = match error {
            Error::Stopped if reader_has_gone() => {
                return Self::Output(io::ErrorKind::BrokenPipe.into());
            }
            Error::Stopped => return Self::Interrupted,
            Error::TooLarge { limit: Limit::Count } => {
                ", or 30 in parts; `place N --format array` gives one solution, up to n = 10,000,000"
            }
            Error::TooLarge { limit: Limit::List } => {
                "; `place N --format array` gives one solution, up to n = 10,000,000"
            }
            Error::OutOfReach | Error::TooLarge { limit: Limit::OpenColumns } => {
                "; `place` finds one solution"
            }
            Error::OffBoard { .. } => "; columns and rows count from 1",
            _ => "",
        };
        Self::new(format!("{error}{advice}"))
    }
}

/// For errors in writing. Those in reading name their source, through [`Failure::unreadable`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        error.downcast::<Error>().map_or_else(Self::Output, Self::from)
    }
}
