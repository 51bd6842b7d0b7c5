//! The copy of ourselves that gives up its rights, and then becomes a student's program.

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod calls;
#[cfg_attr(all(target_os = "linux", target_pointer_width = "64"), path = "linux.rs")]
mod system;
mod terms;

use std::process::{self, Command};
use std::{env, io};

pub use self::terms::{Barrier, Terms};

impl Barrier {
    /// Fails, and says why, where it is not to be had.
    pub fn check(self) -> io::Result<Self> {
        system::check(self).map(|()| self)
    }
}

/// If this process is such a copy, it never returns.
pub fn become_confined_program() {
    let mut words = env::args_os().skip(1);
    if let Some(terms) = Terms::read(&mut words)
        && let Some(program) = words.next()
    {
        let Err(error) = system::exec(&terms, Command::new(&program).args(words));
        eprintln!("cannot start {}: {error}", program.display());
        process::exit(126);
    }
}
