//! All that was seen of one program, and ways to ask whether a mistake would have given it.

use std::collections::{HashMap, HashSet};

use super::faulty::{self, Test};
use super::judge::LARGEST_JUDGED;
use crate::board::{Board, Placement, Square, Symmetry};
use crate::read::{Content, Entry, Flaw, published};
use crate::solve::{Control, Scope, Search};

/// What a program gave for one size.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub n: usize,
    /// It is meant to be the unique solutions.
    pub unique: bool,
    pub count: Option<i128>,
    /// Empty if none were listed.
    pub entries: &'a [Entry],
}

impl Observation<'_> {
    /// How many solutions the program thinks that there are.
    pub fn number(&self) -> Option<i128> {
        self.count.or((!self.entries.is_empty()).then_some(self.entries.len() as i128))
    }

    fn truth(&self) -> Option<i128> {
        if self.unique { published::unique(self.n) } else { published::all(self.n) }.map(i128::from)
    }
}

pub struct Case<'a> {
    pub seen: &'a [Observation<'a>],
    pub control: &'a Control,
}

impl Case<'_> {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.seen.iter().flat_map(|seen| seen.entries)
    }

    /// The answers of one kind that can tell mistakes apart. Below 4, too many give the same.
    pub fn telling(&self, unique: bool) -> impl Iterator<Item = &Observation<'_>> {
        self.seen.iter().filter(move |seen| {
            seen.unique == unique && seen.n > 3 && seen.truth().is_some() && seen.number().is_some()
        })
    }

    /// Whether every number is as predicted, and a wrong one among them. A prediction of `None`
    /// leaves that size open.
    pub fn predicts(&self, unique: bool, predict: impl Fn(&Observation) -> Option<i128>) -> bool {
        let (mut tried, mut explains) = (HashSet::new(), false);
        for seen in self.telling(unique).filter(|seen| tried.insert((seen.n, seen.number()))) {
            match predict(seen) {
                None => {}
                number if number == seen.number() => explains |= number != seen.truth(),
                _ => return false,
            }
        }
        explains
    }

    /// Whether every search ends with so many solutions, and lists no more.
    pub fn always_finds(&self, number: u8) -> bool {
        self.predicts(false, |_| Some(number.into()))
            && self.telling(false).all(|seen| seen.entries.len() <= number.into())
    }

    /// Whether a search with a mistaken test finds these entries, and as many. A formula may spare
    /// running it.
    pub fn search(&self, test: Test, formula: Option<fn(usize) -> i128>) -> bool {
        let run = |seen: &Observation| {
            let most = seen.number()?.try_into().unwrap_or(0);
            faulty::count(seen.n, test, most, self.control).map(i128::from)
        };
        self.telling(false).all(|seen| faulty::passes(seen.entries, seen.n, test))
            && self.predicts(false, |seen| {
                formula.map(|formula| formula(seen.n)).or_else(|| run(seen))
            })
    }

    /// Whether each number is the right one added to the one before.
    pub fn is_running_total(&self) -> bool {
        let seen: Vec<_> = self
            .seen
            .iter()
            .filter(|seen| !seen.unique)
            .filter_map(|seen| Some((seen.n, seen.number()?, seen.truth()?)))
            .collect();
        seen.windows(2).all(|two| two[1].1 == two[0].1 + two[1].2)
            && seen.first().is_some_and(|&(_, number, truth)| number == truth)
            && seen.iter().any(|&(n, number, truth)| n > 3 && number != truth)
    }

    /// The count if solutions that start in the middle row are added so many more times.
    pub fn with_middle(&self, n: usize, times: i128) -> Option<i128> {
        let mut board = Board::new(n).ok().filter(|_| n < 16)?;
        board.fix(Square::new(1, n as u32 / 2 + 1)).ok()?;
        let middle =
            if n % 2 == 1 { Search::new(&board).control(self.control).count().ok()? } else { 0 };
        Some(i128::from(published::all(n)?) + times * i128::from(middle))
    }

    pub fn removes_mirrors(&self) -> bool {
        use Symmetry::{FallingDiagonal, HalfTurn, LeftRight, RisingDiagonal, TopBottom};
        let groups: [&[_]; 4] = [
            &[LeftRight],
            &[TopBottom],
            &[LeftRight, TopBottom, HalfTurn],
            &[RisingDiagonal, FallingDiagonal, HalfTurn],
        ];
        groups.into_iter().any(|group| self.reduces_by(group))
    }

    /// Whether the unique lists have one of each set of solutions that these symmetries link.
    pub fn reduces_by(&self, group: &[Symmetry]) -> bool {
        let is_reduced = |seen: &Observation| {
            let placements = || seen.entries.iter().take(10_000).filter_map(placement);
            let all: HashSet<_> = placements().collect();
            let is_linked = |own: &Placement| {
                group
                    .iter()
                    .filter_map(|way| way.apply(own))
                    .any(|image| image != *own && all.contains(&image))
            };
            placements().all(|own| own.is_solution() && !is_linked(own))
        };
        // Burnside's lemma: the sets number as many as a symmetry leaves unchanged, on average.
        let sets = |seen: &Observation| {
            let board = Board::new(seen.n).ok().filter(|_| seen.n <= LARGEST_JUDGED)?;
            let scope = Scope { all: false, turned: true };
            let turned = Search::new(&board).control(self.control).tally(scope).ok()?;
            let unchanged = |way: &Symmetry| match way {
                Symmetry::HalfTurn => turned.half_turn,
                Symmetry::QuarterTurn | Symmetry::ThreeQuarterTurn => turned.quarter_turn,
                _ => 0,
            };
            let sum = published::all(seen.n)? + group.iter().map(unchanged).sum::<u64>();
            Some(i128::from(sum) / (group.len() as i128 + 1))
        };
        self.predicts(true, sets) && self.telling(true).all(is_reduced)
    }
}

fn placement(entry: &Entry) -> Option<&Placement> {
    if let Content::Placement(placement) = &entry.content { Some(placement) } else { None }
}

pub fn is_solution(entry: &Entry) -> bool {
    placement(entry).is_some_and(Placement::is_solution)
}

/// Whether the entries are all the same, and full or else cleared, as a search leaves its array.
pub fn is_one_array(entries: &[Entry]) -> bool {
    let is_left_over = match entries[0].content {
        // Different arrays may have the same number out of range.
        Content::Malformed(Flaw::OutOfRange { .. }) => {
            entries.iter().rev().skip(1).all(|entry| entry.is_repeated)
        }
        Content::Malformed(flaw) => matches!(flaw, Flaw::Queens { queens: 0, .. } | Flaw::Empty),
        _ => true,
    };
    is_left_over && entries.iter().all(|entry| entry.content == entries[0].content)
}

/// Whether a list is as long as the full lists of several sizes, one after another.
pub fn holds_other_sizes(seen: &Observation) -> bool {
    let mut lengths = HashMap::new();
    for entry in seen.entries {
        let size = match entry.content {
            Content::Malformed(Flaw::Length { len: size, .. } | Flaw::BoardSize { size, .. }) => {
                size as usize
            }
            _ => seen.n,
        };
        *lengths.entry(size).or_insert(0) += 1;
    }
    lengths.len() > 1 && lengths.into_iter().all(|(size, len)| published::all(size) == Some(len))
}
