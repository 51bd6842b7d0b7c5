//! Imitations of students' drivers: a style crossed with a mistake, so the truth is known.
//!
//! No right one may be called wrong, no wrong one right, a cause that is named must be the mistake
//! that was made, and `check` must not contradict `grade`.

use std::cell::Cell;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::Duration;

use fastrand::Rng;

use super::program::{Answer, Ending, NoRun, Program, Question, Run};
use super::stdin::Afterwards;
use super::{Task, Verdict, grade};
use crate::board::{Placement, Symmetry};
use crate::check::{Conclusion, Demand, Judge, Judgement};
use crate::read;
use crate::solve::Control;

const PROGRAMS: u64 = 600;

// In these, N is the size, C a count, K an ordinal, T a clock, S the sum of all counts so far, and
// A an array.
const BANNERS: [&str; 7] = [
    "",
    "Ready in T ms\n",
    "8 Queens, version 2.1\n",
    "=== Homework 5 ===\nFinds all and unique solutions, such as [2, 4, 1, 3].\n",
    "[2024-01-05 12:00:0T] start\n",
    "Damenproblem\n------------\n",
    "Seed T\n",
];
const PROMPTS: [&str; 10] = [
    "",
    "Enter n: ",
    "n? ",
    "> ",
    "Size (1-12, or 0 to quit): ",
    "How many queens?\n",
    "Anna laudan koko: ",
    "\nPlease enter the board size\n",
    "n = ",
    "n >= 1: ",
];
const FAREWELLS: [&str; 6] = [
    "",
    "Bye!\n",
    "Goodbye! S solutions found in all.\n",
    "\nThanks. It took T ms.\n",
    "Hei hei\n",
    "Exiting.",
];

/// The total and the unique count.
const COUNTS: [[&str; 2]; 12] = [
    ["Found C solutions", "C unique solutions"],
    ["Number of solutions: C", "Number of unique solutions: C"],
    ["n = N: C solutions", "After removing rotations and reflections: C"],
    ["There are C solutions for N queens:", "C of them are fundamental:"],
    ["Total = C", "Distinct = C"],
    ["Anzahl: C", "Bis auf Symmetrie: C"],
    ["Ratkaisuja: C", "Erilaisia: C"],
    ["N reinas: C soluciones en T ms", "C soluciones únicas"],
    ["C", "Unique: C"],
    ["A NxN board has C.0 solutions.", "Up to symmetry it has C solutions."],
    ["solutions(N) = C", "unique(N) = C"],
    ["共有C种解法", "本质不同C种"],
];
const NO_SOLUTION: [&str; 4] =
    ["", "No solutions.", "There is no solution for n = N", "Keine Lösung"];

/// What stands before, within and after an array.
const ARRAYS: [[&str; 3]; 7] = [
    ["{", ",", "}"],
    ["[", ", ", "]"],
    ["(", ", ", ")"],
    ["", " ", ""],
    ["[ ", " ", " ]"],
    ["", ",", ""],
    ["<", ", ", ">"],
];
const LABELS: [&str; 10] = [
    "A",
    "A",
    "Solution K: A",
    "K. A",
    "#K A",
    "(K) A",
    "solutions[K] = A",
    "A  x2",
    "  A,",
    "Solution K\nA",
];
const NOISE: [&str; 7] = [
    "",
    "",
    "Time: T ms\n",
    "Solving for n = N...\n",
    "DEBUG: trying row T, column 1\n",
    "Visited T0 nodes\n",
    "--------\n",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    CountTooHigh,
    CountTooHighBesideExpected,
    OneSolutionForTwo,
    NoneForOne,
    LosesOne,
    ListsOneTwice,
    SwapsTwoRows,
    PreviousColumnOnly,
    NotReset,
    SavedWithoutCopy,
    LastColumnUnfilled,
    UniqueCountIsTotal,
    UniqueByDivisionAboveEight,
    OnlyMirrors,
    OneSymmetryForgotten,
    NothingRemoved,
}

use Mistake::*;

/// Each with the cause that may be named for it.
const MISTAKES: [(Mistake, &str); 16] = [
    (CountTooHigh, ""),
    (CountTooHighBesideExpected, ""),
    (OneSolutionForTwo, ""),
    (NoneForOne, ""),
    (LosesOne, ""),
    (ListsOneTwice, ""),
    (SwapsTwoRows, ""),
    (PreviousColumnOnly, "previous-column-only"),
    (NotReset, "not-reset"),
    (SavedWithoutCopy, "saved-without-copy"),
    (LastColumnUnfilled, ""),
    (UniqueCountIsTotal, ""),
    (UniqueByDivisionAboveEight, ""),
    (OnlyMirrors, "only-mirrors-removed"),
    (OneSymmetryForgotten, "symmetry-not-tested"),
    (NothingRemoved, "nothing-removed"),
];

static SOLUTIONS: LazyLock<Vec<Vec<Placement>>> =
    LazyLock::new(|| (0..=10).map(|n| crate::solutions(n).unwrap_or_default()).collect());

#[derive(Debug)]
struct Student {
    banner: &'static str,
    prompt: &'static str,
    farewell: &'static str,
    counts: [&'static str; 2],
    no_solution: &'static str,
    array: [&'static str; 3],
    label: &'static str,
    noise: &'static str,
    is_on_one_line: bool,
    has_count_first: bool,
    has_part_two: bool,
    has_part_two_first: bool,
    mistake: Option<(Mistake, &'static str)>,
    clock: Cell<u32>,
}

impl Student {
    fn new(seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let mistake = random.bool().then(|| random.choice(MISTAKES)).flatten();
        let is_in_part_two =
            mistake.is_some_and(|(mistake, _)| mistake as u8 >= UniqueCountIsTotal as u8);
        let array = random.choice(ARRAYS).unwrap();
        // A wrong number beside the right one shows only in words that we know.
        let needs_words =
            matches!(mistake, Some((CountTooHighBesideExpected | UniqueCountIsTotal, _)));
        let counts = if needs_words { &COUNTS[..5] } else { &COUNTS };
        Self {
            banner: random.choice(BANNERS).unwrap(),
            prompt: random.choice(PROMPTS).unwrap(),
            farewell: random.choice(FAREWELLS).unwrap(),
            counts: *random.choice(counts).unwrap(),
            no_solution: random.choice(NO_SOLUTION).unwrap(),
            array,
            label: random.choice(LABELS).unwrap(),
            noise: random.choice(NOISE).unwrap(),
            is_on_one_line: random.u8(..5) == 0 && array[0].starts_with(['[', '{', '(']),
            has_count_first: random.bool(),
            has_part_two: random.bool() || is_in_part_two,
            has_part_two_first: random.u8(..5) == 0,
            mistake,
            clock: Cell::new(random.u32(..3)),
        }
    }

    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake.is_some_and(|(made, _)| made == mistake)
    }

    fn say(&self, wording: &str, values: &[(char, &dyn ToString)]) -> String {
        self.clock.set((self.clock.get() * 5 + 1) % 7);
        let letters: Vec<_> = wording.chars().collect();
        let word = |(at, &letter): (usize, &char)| {
            let is_in_word =
                letters.get(at + 1).is_some_and(|next| next.is_ascii_alphabetic() && *next != 'x');
            match values.iter().find(|&&(name, _)| name == letter) {
                _ if is_in_word || letter == 'A' && wording.starts_with("A N") => {
                    letter.to_string()
                }
                Some((_, value)) => value.to_string(),
                None if letter == 'T' => self.clock.get().to_string(),
                None => letter.to_string(),
            }
        };
        letters.iter().enumerate().map(word).collect()
    }

    fn part(&self, n: usize, wording: &str, count: usize, list: &[Vec<u32>]) -> String {
        let [opener, separator, closer] = self.array;
        let array = |rows: &Vec<u32>| {
            format!(
                "{opener}{}{closer}",
                rows.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
            )
        };
        let arrays = list.iter().map(array);
        let list = match self.is_on_one_line {
            _ if n > 8 => String::new(),
            true => format!("[{}]\n", arrays.collect::<Vec<_>>().join(", ")),
            false => (1..)
                .zip(arrays)
                .map(|(k, array)| self.say(self.label, &[('K', &k), ('A', &array)]) + "\n")
                .collect(),
        };
        let wording =
            if count == 0 && !self.no_solution.is_empty() { self.no_solution } else { wording };
        let count = self.say(wording, &[('N', &n), ('C', &count)]) + "\n";
        if self.has_count_first { count + &list } else { list + &count }
    }

    fn answer_for(&self, n: usize, sum: &mut usize) -> String {
        let solutions = &SOLUTIONS[n];
        let mut all: Vec<_> = solutions.iter().map(|solution| solution.rows().to_vec()).collect();
        let mut count = all.len();
        match self.mistake.map(|(mistake, _)| mistake) {
            Some(CountTooHigh | CountTooHighBesideExpected) => count += 1,
            Some(OneSolutionForTwo) if n == 2 => count = 1,
            Some(NoneForOne) if n == 1 => count = 0,
            Some(LosesOne) if n == 7 => drop(all.remove(17)),
            Some(ListsOneTwice) if n == 6 => all.push(all[1].clone()),
            Some(SwapsTwoRows) if n == 8 => all[40].swap(0, 1),
            Some(PreviousColumnOnly) => {
                all = if n <= 8 { without_close_diagonals(n as u32, &[]) } else { Vec::new() };
                count = [all.len(), 47_622, 479_306][n.saturating_sub(8)];
            }
            Some(NotReset) => count += *sum,
            Some(SavedWithoutCopy) => all = vec![all.last().cloned().unwrap_or_default(); count],
            Some(LastColumnUnfilled) => all.iter_mut().for_each(|rows| rows[n - 1] = 0),
            _ => {}
        }
        *sum += solutions.len();
        let mut first = self.part(n, self.counts[0], count, &all);
        if self.makes(CountTooHighBesideExpected) {
            first += &format!("Expected: {}\n", solutions.len());
        }

        let tested = match self.mistake.map(|(mistake, _)| mistake) {
            Some(OnlyMirrors) => &Symmetry::ALL[4..],
            Some(OneSymmetryForgotten) => &Symmetry::ALL[..7],
            Some(NothingRemoved) => &[],
            _ => &Symmetry::ALL[..],
        };
        let mut covered = std::collections::HashSet::new();
        let mut unique = Vec::new();
        for solution in solutions.iter().filter(|_| self.has_part_two) {
            if !covered.contains(solution) {
                covered.extend(tested.iter().filter_map(|way| way.apply(solution)));
                unique.push(solution.rows().to_vec());
            }
        }
        let count = match () {
            _ if self.makes(UniqueCountIsTotal) => solutions.len(),
            _ if self.makes(UniqueByDivisionAboveEight) && n > 8 => solutions.len() / 8,
            _ => unique.len(),
        };
        let second = if self.has_part_two {
            self.part(n, self.counts[1], count, &unique)
        } else {
            String::new()
        };
        let noise = self.say(self.noise, &[('N', &n)]);
        if self.has_part_two_first { noise + &second + &first } else { noise + &first + &second }
    }

    fn session(&self, sizes: impl IntoIterator<Item = i32>) -> String {
        let mut sum = 0;
        let mut text = self.say(self.banner, &[]) + self.prompt;
        for n in sizes.into_iter().take_while(|&n| n > 0) {
            text += &(self.answer_for(n as usize, &mut sum) + self.prompt);
        }
        text + &self.say(self.farewell, &[('S', &sum)])
    }
}

fn without_close_diagonals(n: u32, rows: &[u32]) -> Vec<Vec<u32>> {
    if rows.len() == n as usize {
        return vec![rows.into()];
    }
    let safe = (1..=n).filter(|row| {
        !rows.contains(row) && rows.last().is_none_or(|last| last.abs_diff(*row) != 1)
    });
    safe.flat_map(|row| without_close_diagonals(n, &[rows, &[row]].concat())).collect()
}

impl Answer for Student {
    fn answer(&self, question: Question, _: &Control) -> Result<Run, NoRun> {
        let sizes = question.lines.iter().map(|line| line.parse().unwrap());
        let is_waiting =
            question.afterwards == Afterwards::StayOpen && sizes.clone().all(|n| n > 0);
        let ending =
            if is_waiting { Ending::TimedOut } else { Ending::Exited(ExitStatus::default()) };
        Ok(Run {
            stdout: self.session(sizes),
            stderr: String::new(),
            ending,
            took: Duration::ZERO,
            question,
        })
    }

    fn name(&self) -> String {
        "an imitation".into()
    }

    fn takes_n_as_argument(&self) -> bool {
        false
    }
}

/// What is amiss with the verdicts on one program, if anything.
fn complaint(student: &Student) -> Option<String> {
    let control = &Control::new();
    let program = Program { launch: student, input: None, time_limit: Duration::MAX / 2, control };
    let report =
        grade(&program, Task::Driver { unique: student.has_part_two, all: false }).unwrap();
    let truth = if student.mistake.is_some() { Verdict::Wrong } else { Verdict::Right };
    let causes: Vec<_> =
        report.breaches().filter_map(|breach| breach.cause()).map(|cause| cause.code).collect();
    let cause = student.mistake.map_or("", |(_, cause)| cause);
    // Of two counts, we cannot tell which is meant.
    let is_open =
        student.makes(CountTooHighBesideExpected) && report.verdict() == Verdict::Unreadable;
    if report.verdict() != truth && !is_open || causes.iter().any(|&named| named != cause) {
        return Some(format!("grade: {report:?}"));
    }

    // A transcript does not show what was asked, so `check` may be unable to tell.
    let text = student.session(1..=10);
    let text = text.strip_prefix(student.banner).unwrap_or(&text);
    let transcript = read::transcript(text, None, control).unwrap();
    let judgement =
        Judgement::of(&transcript, Some(Demand::All), &mut Judge::new(control)).unwrap();
    let is_sure = judgement.unjudged().next().is_none();
    match (truth, judgement.conclusion) {
        (Verdict::Right, Conclusion::Wrong) => {
            let wrong = judgement.findings.iter().find(|finding| finding.is_wrong());
            Some(format!(
                "check: wrong, at {:?}",
                wrong.map(|finding| (
                    finding.listing.n,
                    &finding.listing.claims,
                    finding.first_fault()
                ))
            ))
        }
        (Verdict::Wrong, Conclusion::Right)
            if is_sure && transcript.passed_over().next().is_none() =>
        {
            Some("check: right".into())
        }
        _ => None,
    }
}

#[test]
fn every_style_with_every_mistake_gets_its_verdict() {
    let complaints: Vec<_> = (0..PROGRAMS)
        .filter_map(|seed| {
            let student = Student::new(seed);
            let complaint = complaint(&student)?;
            Some(format!(
                "seed {seed}: {:?}\n{}\n{complaint}\n",
                student.mistake,
                student.session([2, 4])
            ))
        })
        .collect();
    assert!(complaints.is_empty(), "{} complaints:\n{}", complaints.len(), complaints.join("\n"));
}
