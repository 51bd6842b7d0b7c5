//! Runs another program, and holds it to the assignment's rules.
//!
//! A transcript cannot show what was asked, so here we do the asking:
//!
//! | Step | Modules |
//! |---|---|
//! | Tell whose files these are, and copy them | [`canvas`], [`submission`], [`unpack`], [`work`] |
//! | Find the main program, and compile it | [`source`], [`language`], [`build`] |
//! | Keep it from doing harm | [`sandbox`], [`confined`] |
//! | Make one run: numbers in, output and an ending out | [`program`], [`process`], [`stdin`] |
//! | Have its answers read, as `check` would | [`exam`] |
//! | Choose the runs, and hold them to the rules | [`driver`], [`rules`], [`series`], [`place`], [`solver`] |
//! | Say why it failed | [`dialogue`], [`trace`] |
//! | Record how it did | [`report`], [`parts`], [`marks`] |

mod build;
mod canvas;
mod confined;
mod dialogue;
mod driver;
mod exam;
mod language;
mod marks;
mod parts;
mod place;
mod process;
mod program;
mod report;
mod rules;
mod sandbox;
mod series;
mod solver;
mod source;
mod stdin;
mod submission;
#[cfg(test)]
mod tests;
mod trace;
mod unpack;
mod work;

pub use self::build::{Builder, NotBuilt};
pub use self::canvas::Student;
pub use self::confined::{Barrier, become_confined_program};
pub use self::marks::Scheme;
pub use self::parts::of_both;
pub use self::process::{Launch, filled, stands_for_n};
use self::program::NoRun;
pub use self::program::Program;
pub use self::report::{Breach, Outcome, Report, Rule, Task, Verdict};
pub use self::sandbox::Confinement;
pub use self::source::{neighbours, read_text};
pub use self::submission::{Attempt, LATER_ATTEMPT, Submission};
pub use self::unpack::Upload;
pub use self::work::{Checksums, Work};
use crate::error::Error;

/// It fails only if it is stopped: a program that cannot be started has a report that says so.
pub fn grade(program: &Program, task: Task) -> Result<Report, Error> {
    let graded = match task {
        Task::Driver { .. } if program.launch.takes_n_as_argument() => {
            let why = "the assignment's driver reads its sizes from stdin, and not as {n}".into();
            Ok(Report::unreadable(why, "").with_note(dialogue::TRY_SOLVER))
        }
        Task::Driver { unique, all } => driver::grade(program, unique, all),
        Task::Place => place::grade(program),
        Task::Solver => solver::grade(program),
    };
    match graded {
        Ok(report) => Ok(report),
        Err(NoRun::Stopped) => Err(Error::Stopped),
        Err(NoRun::Unreadable(why)) => Ok(Report::unreadable(why.to_string(), "")),
        Err(NoRun::CannotStart(error)) => {
            let name = program.launch.name();
            Ok(Report::unreadable(format!("cannot start {name}: {error}"), ""))
        }
    }
}
