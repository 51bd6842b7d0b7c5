//! Takes each submission from its files to its row.

use std::collections::BTreeMap;
use std::env;

use super::args::GradeArgs;
use super::plan::{Entry, Plan};
use super::row::{Row, plain};
use crate::cli::failure::Failure;
use crate::cli::interrupt::CONTROL;
use crate::cli::output::progress::Progress;
use crate::cli::signals::DeferredExit;
use crate::cli::wording::{Quoted, counted};
use crate::error::Error;
use crate::grade::{self, Builder, Launch, NotBuilt, Program, Report, Scheme, Task, Work};

pub struct Grader<'a> {
    args: &'a GradeArgs,
    plan: &'a Plan,
    scheme: &'a Scheme,
    builder: Builder<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(args: &'a GradeArgs, plan: &'a Plan, scheme: &'a Scheme) -> Self {
        let takes_two = matches!(scheme.task(), Task::Driver { .. });
        let builder = Builder::new(plan.confinement.clone(), takes_two, &CONTROL);
        Self { args, plan, scheme, builder }
    }

    /// A sentence for each toolchain that a class needs, and that does not work.
    pub fn faults(&mut self) -> Result<Vec<String>, Failure> {
        let mut faults: BTreeMap<String, u64> = BTreeMap::new();
        for entry in self.plan.entries.iter().filter(|_| !self.args.each.is_empty()) {
            let _deferred_exit = DeferredExit::new();
            let mut work = scratch()?;
            let tried = match &entry.command {
                Some(command) => self.builder.try_command(&command[0], &work),
                None => match work.unpack(&entry.submission.uploads, &[]) {
                    Ok(()) => self.builder.prepare_for(&work),
                    Err(_) => continue,
                },
            };
            CONTROL.check().map_err(Error::from)?;
            if let Err(NotBuilt::NoToolchain { why, errors }) = tried {
                let said = errors.first().map_or(String::new(), |first| format!(" ({first})"));
                *faults.entry(plain(&(why + &said))).or_default() += 1;
            }
        }
        let sentence =
            |(why, count)| format!("{why}. That leaves {} ungraded.", counted(count, "submission"));
        Ok(faults.into_iter().map(sentence).collect())
    }

    pub fn grade(&mut self, entry: &Entry, nth: usize) -> Result<Row, Failure> {
        let submission = &entry.submission;
        // A signal must not end us before we have ended the program, and removed its folder.
        let _deferred_exit = DeferredExit::new();
        let _progress = Progress::start(match self.args.each.is_empty() {
            true => "grading".into(),
            false => {
                format!(
                    "grading {nth} of {}, {}",
                    self.plan.entries.len(),
                    Quoted(&submission.name)
                )
            }
        });
        let mut work = scratch()?;
        let unpacked = work.unpack(&submission.uploads, &self.plan.helpers);
        let mut row = Row {
            submission: submission.name.clone(),
            student: submission.student.clone(),
            notes: submission.notes.clone(),
            checksums: work.checksums.clone(),
            ..Row::default()
        };
        let report = match (&entry.command, unpacked) {
            (Some(command), _) => self.builder.try_command(&command[0], &work).and_then(|()| {
                // A file that the command names, such as a script, is meant to be read.
                let named = command.iter().flat_map(env::split_paths).filter(|path| path.is_file());
                let sandbox =
                    self.builder.sandbox(&work, named.chain(submission.paths()).collect());
                self.examine(&Launch::command(command.clone()).confined(sandbox))
            }),
            (None, Ok(())) => self.build_and_examine(&work, &mut row),
            (None, Err(error)) => Err(error.into()),
        };
        row.is_our_fault = matches!(report, Err(NotBuilt::NoToolchain { .. }));
        row.report = match report {
            Ok(report) => report,
            Err(NotBuilt::Failed { why, errors }) => Report::not_built(why, errors),
            Err(NotBuilt::NoToolchain { why, errors }) => {
                Report::not_built(format!("through no fault of the program, {why}"), errors)
            }
            Err(NotBuilt::Stopped) => return Err(Error::Stopped.into()),
        };
        row.mark = self.scheme.mark(&row.report);
        Ok(row)
    }

    fn build_and_examine(&mut self, work: &Work, row: &mut Row) -> Result<Report, NotBuilt> {
        let built = self.builder.build(work, &self.plan.arguments)?;
        row.mains = built.iter().map(|program| program.main.clone()).collect();
        let report = self.examine(&built[0].launch)?;
        Ok(match built.get(1) {
            Some(other) => {
                grade::of_both([(&built[0], report), (other, self.examine(&other.launch)?)])
            }
            None => report,
        })
    }

    fn examine(&self, launch: &Launch) -> Result<Report, NotBuilt> {
        let GradeArgs { input, timeout, .. } = self.args;
        let program =
            Program { launch, input: input.as_deref(), time_limit: *timeout, control: &CONTROL };
        grade::grade(&program, self.scheme.task()).map_err(|_| NotBuilt::Stopped)
    }
}

fn scratch() -> Result<Work, Failure> {
    Work::new().map_err(|error| Failure::new(format!("cannot make a scratch folder: {error}")))
}
