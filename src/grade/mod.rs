//! Runs another program, and holds it to the assignment's rules.
//!
//! A transcript cannot show what was asked, so here we do the asking:
//!
//! | Step | Modules |
//! |---|---|
//! | Tell whose files these are, and copy them | [`submission`], [`unpack`] |
//! | Find the main program, and compile it | [`source`], [`language`], [`build`] |
//! | Keep it from doing harm | [`sandbox`] |
//! | Make one run: numbers in, output and an ending out | [`program`], [`process`], [`stdin`] |
//! | Tell its answer from prompts and banners | [`frame`], [`token`] |
//! | Read and judge its lists, by the code of `check` | [`answer`] |
//! | Compare the answers, to learn how the program writes | [`exam`], [`style`], [`habit`], [`count`], [`slot`] |
//! | Choose the runs, and hold them to each [`rule`] | [`driver`], [`lists`], [`series`], [`place`] |
//! | Record how it did | [`sheet`], [`outcome`], [`diagnosis`], [`excerpt`], [`marks`] |

mod answer;
mod build;
mod count;
mod diagnosis;
mod driver;
mod exam;
mod excerpt;
mod frame;
mod habit;
mod language;
mod lists;
mod marks;
mod outcome;
mod place;
mod process;
mod program;
mod rule;
mod sandbox;
mod series;
mod sheet;
mod sizes;
mod slot;
mod source;
mod stdin;
mod style;
mod submission;
mod token;
mod unpack;

pub use self::build::{Builder, NotBuilt};
pub use self::marks::Scheme;
pub use self::outcome::{Failure, Outcome};
pub use self::process::{Launch, filled, is_another_program, stands_for_n};
use self::program::NoRun;
pub use self::program::Program;
pub use self::rule::{Rule, Task};
pub use self::sandbox::Sandbox;
pub use self::sheet::{Sheet, Verdict};
pub use self::source::neighbours;
pub use self::submission::{Student, Submission};
pub use self::unpack::Upload;
use crate::error::Error;

/// It fails only if it is stopped: a program that cannot be started has a sheet that says so.
pub fn grade(program: &Program, task: Task) -> Result<Sheet, Error> {
    let graded = match task {
        Task::Driver { unique } => driver::grade(program, unique),
        Task::Place => place::grade(program),
    };
    match graded {
        Ok(sheet) => Ok(sheet),
        Err(NoRun::Stopped) => Err(Error::Stopped),
        Err(NoRun::CannotStart(error)) => {
            let name = program.launch.name();
            Ok(Sheet::unreadable(format!("cannot start {name}: {error}"), ""))
        }
    }
}
