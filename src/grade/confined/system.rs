//! The systems on which nothing can be confined.

use std::convert::Infallible;
use std::io;
use std::process::Command;

use super::terms::{Barrier, Terms};

pub fn check(_: Barrier) -> io::Result<()> {
    Err(io::Error::other("that takes Linux, on a 64-bit processor"))
}

pub fn exec(_: &Terms, _: &mut Command) -> io::Result<Infallible> {
    Err(io::ErrorKind::Unsupported.into())
}
