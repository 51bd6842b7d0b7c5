//! What a command is made of, and the request that a line becomes.

use clap::{ArgMatches, Args};

use super::failure::{Failure, Status};
use super::output::palette::ColorChoice;
use super::session::Session;
use super::values::Integer;

/// A line or a shell command that has been understood.
pub struct Request {
    pub options: Options,
    pub action: Action,
}

impl Request {
    pub fn quits(&self) -> bool {
        match &self.action {
            Action::Sizes(sizes) => sizes.contains(&Integer::NotPositive),
            action => matches!(action, Action::Quit),
        }
    }
}

pub enum Action {
    /// There were options at most.
    Nothing,
    /// Sizes to answer in turn.
    Sizes(Vec<Integer>),
    /// Unique mode goes on or off, or with `None` to the other state.
    SetMode(Option<bool>),
    Run(Box<Run>),
    /// For a command, or else the overview.
    Help(Option<String>),
    Quit,
}

type Run = dyn FnOnce(&mut Session) -> Result<Status, Failure>;

const ALL_HELP: &str = "All solutions, whatever the prompt's mode";
const UNIQUE_HELP: &str = "One solution from each class under symmetry";

/// The options that may stand anywhere on a line.
#[derive(Args, Clone, Copy, Default)]
pub struct Options {
    #[arg(long, global = true)]
    pub unique: bool,
    #[arg(long, global = true)]
    pub all: bool,
    #[arg(
        long,
        global = true,
        hide = true,
        ignore_case = true,
        alias = "colour",
        value_name = "WHEN"
    )]
    pub color: Option<ColorChoice>,
    #[arg(long)]
    pub prompt: bool,
}

impl Options {
    /// Whether they ask for unique solutions, or `otherwise` if they do not say.
    pub fn unique_or(self, otherwise: bool) -> bool {
        self.unique || otherwise && !self.all
    }
}

pub struct Command {
    /// Its name and arguments. The comments on its `Args` type are its help.
    pub syntax: clap::Command,
    /// Its line in `help`: how it is typed, and what it does.
    pub overview: Option<(&'static str, &'static str)>,
    /// Whether only the shell's `help` has that line.
    pub is_for_scripts: bool,
    /// What `--all` does here. Help and Tab leave it out where it does nothing.
    pub all_help: Option<&'static str>,
    /// The same for `--unique`.
    pub unique_help: Option<&'static str>,
    /// Whether it is about unique solutions when the prompt is in that mode.
    pub follows_mode: bool,
    pub interpret: Box<Interpret>,
}

/// Makes a request of a command's arguments, the sizes that stood before its name, and the options.
type Interpret = dyn Fn(&ArgMatches, Vec<String>, Options) -> Result<Request, Failure>;

impl Command {
    pub fn new<A: Args + 'static>(
        name: &'static str,
        run: fn(&mut Session, A, Options) -> Result<Status, Failure>,
    ) -> Self {
        Self::shorthand(name, move |args, sizes, options| {
            refuse_sizes(&sizes)?;
            let action = Action::Run(Box::new(move |session| run(session, args, options)));
            Ok(Request { options, action })
        })
    }

    /// A command that is another way to write some request, as `unique 6` is for `6 --unique`.
    pub fn shorthand<A: Args>(
        name: &'static str,
        request: impl Fn(A, Vec<String>, Options) -> Result<Request, Failure> + 'static,
    ) -> Self {
        let syntax = clap::Command::new(name)
            .bin_name(format!("queens {name}"))
            .allow_negative_numbers(true)
            .args_override_self(true);
        Self {
            syntax: A::augment_args(syntax),
            overview: None,
            all_help: None,
            unique_help: None,
            follows_mode: false,
            is_for_scripts: false,
            interpret: Box::new(move |matches, sizes, options| {
                let args = A::from_arg_matches(matches).expect("they were matched to this type");
                request(args, sizes, options)
            }),
        }
    }

    pub fn name(&self) -> &str {
        self.syntax.get_name()
    }

    /// Gives it a line in `help`.
    pub fn listed(self, usage: &'static str, summary: &'static str) -> Self {
        Self { overview: Some((usage, summary)), ..self }
    }

    /// Keeps that line out of the prompt's `help`.
    pub fn for_scripts(self) -> Self {
        Self { is_for_scripts: true, ..self }
    }

    pub fn takes_all(self, help: &'static str) -> Self {
        Self { all_help: Some(help), ..self }
    }

    pub fn takes_unique(self, help: &'static str) -> Self {
        Self { unique_help: Some(help), ..self }
    }

    /// It follows the prompt's mode, unless `--all` or `--unique` says otherwise.
    pub fn takes_mode(self) -> Self {
        Self { follows_mode: true, ..self }.takes_all(ALL_HELP).takes_unique(UNIQUE_HELP)
    }

    /// Its syntax as help and Tab show it, with those of the [`Options`] that it heeds.
    pub fn described(&self) -> clap::Command {
        let mut syntax = self.syntax.clone();
        for (name, help) in [("unique", self.unique_help), ("all", self.all_help)] {
            let flag = clap::Arg::new(name).long(name).action(clap::ArgAction::SetTrue);
            syntax = syntax.args(help.map(|help| flag.help(help).display_order(100)));
        }
        syntax.build();
        syntax
    }
}

/// For a command that has no use for sizes before its name.
pub fn refuse_sizes(sizes: &[String]) -> Result<(), Failure> {
    match sizes {
        [] => Ok(()),
        _ => Err(Failure::new("give either sizes or one command, as in `4 5` or `count 8`")),
    }
}

/// How the options that are not hidden are typed.
pub fn flags(syntax: &clap::Command) -> Vec<String> {
    let shown = syntax.get_arguments().filter(|option| !option.is_hide_set());
    shown.filter_map(clap::Arg::get_long).map(|name| format!("--{name}")).collect()
}
