//! Runs another program, and holds it to the assignment's rules.
//!
//! A transcript cannot show what was asked, so here we do the asking:
//!
//! | Step | Modules |
//! |---|---|
//! | Make one run: numbers in, output and an ending out | [`program`], [`process`], [`stdin`] |
//! | Tell its answer from prompts and banners | [`frame`], [`token`] |
//! | Read and judge its lists, by the code of `check` | [`answer`] |
//! | Compare the answers, to learn how the program writes | [`exam`], [`style`], [`habit`], [`count`], [`slot`] |
//! | Choose the runs, and hold them to each [`rule`] | [`driver`], [`lists`], [`series`], [`place`] |
//! | Record how it did | [`sheet`], [`outcome`], [`diagnosis`], [`excerpt`] |

mod answer;
mod count;
mod diagnosis;
mod driver;
mod exam;
mod excerpt;
mod frame;
mod habit;
mod lists;
mod outcome;
mod place;
mod process;
mod program;
mod rule;
mod series;
mod sheet;
mod sizes;
mod slot;
mod stdin;
mod style;
mod token;

pub use self::outcome::{Failure, Outcome};
pub use self::process::{Launch, filled};
use self::program::NoRun;
pub use self::program::Program;
pub use self::rule::{Rule, Task};
pub use self::sheet::{Sheet, Verdict};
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
