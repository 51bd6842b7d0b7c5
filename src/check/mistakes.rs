//! Mistakes as small programs, which are run to see whether they give what a program printed.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::evidence::Seen;
use crate::board::{Placement, Symmetry};
use crate::published;
use crate::solve::Solutions;

/// A mistake is run up to this size, and a search for so many squares tried. That keeps all of
/// them together under a second.
const LARGEST_RUN: usize = 10;
const MOST_TRIED: u64 = 3_000_000;

/// All that was seen of one part of a program: its search, or its removal of symmetric solutions.
pub struct Case<'a> {
    /// In the order in which they were asked.
    pub seen: &'a [Seen<'a>],
    is_unique: bool,
    images: [OnceCell<Images>; LARGEST_RUN + 1],
}

impl<'a> Case<'a> {
    pub fn new(seen: &'a [Seen<'a>], is_unique: bool) -> Self {
        Self { seen, is_unique, images: Default::default() }
    }

    /// Whether a mistake gives every answer, and a wrong one from n = 4 up among them. `gives` is
    /// `None` for a size that is out of reach. Below 4, a right answer may be a special case.
    pub fn is_given(&self, gives: impl Fn(&Seen) -> Option<bool>) -> bool {
        let mut telling: Vec<_> =
            self.seen.iter().filter(|seen| seen.n > 3 || seen.is_wrong).collect();
        telling.sort_by_key(|seen| seen.n);
        telling.dedup_by(|a, b| {
            (a.n, a.count) == (b.n, b.count)
                && a.entries
                    .iter()
                    .map(|entry| &entry.content)
                    .eq(b.entries.iter().map(|entry| &entry.content))
        });
        let mut explains = false;
        for seen in telling {
            match gives(seen) {
                Some(true) => explains |= seen.is_wrong && seen.n > 3,
                Some(false) => return false,
                None => {}
            }
        }
        explains
    }

    /// Whether each count is as predicted, and whatever is listed is so many solutions.
    pub fn is_counted(&self, predict: impl Fn(&Seen) -> Option<i128>) -> bool {
        self.is_given(|seen| {
            let are_solutions = seen.entries.iter().all(|entry| entry.content.solution().is_some());
            let predicted = predict(seen)?;
            // Where the mistake does no harm, it explains no fault.
            let is_harmless = Some(predicted)
                == published::count(seen.n, self.is_unique).map(|count| count as i128);
            Some(
                seen.number() == Some(predicted)
                    && are_solutions
                    && !(is_harmless && seen.is_wrong),
            )
        })
    }

    /// The same of a mistake in counting alone, which leaves the list right.
    pub fn is_miscounted(&self, unique: bool, predict: impl Fn(i128) -> i128) -> bool {
        self.is_given(|seen| {
            let solutions = seen
                .entries
                .iter()
                .filter_map(|entry| entry.content.solution())
                .collect::<HashSet<_>>();
            let is_whole = published::count(seen.n, unique) == Some(solutions.len() as _)
                && solutions.len() == seen.entries.len();
            Some(
                seen.count == Some(predict(seen.truth()?)) && (seen.entries.is_empty() || is_whole),
            )
        })
    }

    pub fn is_found_by(&self, search: Search) -> bool {
        self.is_given(|seen| {
            let Some(number) = seen.number() else { return Some(false) };
            if let Some(formula) = search.formula.filter(|_| seen.entries.is_empty() && seen.n < 30)
            {
                return Some(formula(seen.n) == number);
            } else if seen.n > LARGEST_RUN {
                return None;
            }
            let mut run = Rerun {
                search,
                n: seen.n,
                rows: vec![0; seen.n.saturating_add_signed(search.extra_columns)],
                found: 0,
                most: number,
                tried: 0,
                arrays: Vec::new(),
                listed: seen.entries.len(),
            };
            run.fill(0);
            (run.tried <= MOST_TRIED).then(|| {
                run.found == number && (seen.entries.is_empty() || seen.lists(&run.arrays))
            })
        })
    }

    /// Whether a way of removing symmetric solutions leaves what was seen.
    pub fn is_left_by(&self, reduce: impl Fn(&Images) -> Vec<usize>) -> bool {
        self.is_given(|seen| {
            let images = self.images.get(seen.n)?.get_or_init(|| Images::of(seen.n));
            let kept = reduce(images);
            let arrays =
                || kept.iter().map(|&at| images.solutions[at].rows().to_vec()).collect::<Vec<_>>();
            Some(
                seen.number() == Some(kept.len() as i128)
                    && (seen.entries.is_empty() || seen.lists(&arrays())),
            )
        })
    }

    /// Whether comparing with just some of the seven symmetries does, in any of the usual ways.
    pub fn is_left_by_testing(&self, is_tested: impl Fn(&[Symmetry]) -> bool) -> bool {
        let subset = |bits: u32| {
            (0..7)
                .filter(move |bit| bits >> bit & 1 == 1)
                .map(|bit| Symmetry::ALL[bit + 1])
                .collect::<Vec<_>>()
        };
        (1..127).map(subset).filter(|tested| is_tested(tested)).any(|tested| {
            let ways = [Images::first_of_each, Images::smallest_of_each, Images::one_for_each_key];
            ways.into_iter().any(|reduce| self.is_left_by(|images| reduce(images, &tested)))
        })
    }
}

/// Two queens as a program sees them: `a` stands, and `b` is tried. Columns and rows count from 1.
#[derive(Clone, Copy)]
pub struct Pair {
    pub a: [i64; 2],
    pub b: [i64; 2],
}

impl Pair {
    pub fn across(self) -> i64 {
        self.b[0] - self.a[0]
    }

    pub fn up(self) -> i64 {
        self.b[1] - self.a[1]
    }

    pub fn shares_row(self) -> bool {
        self.up() == 0
    }

    pub fn shares_diagonal(self) -> bool {
        self.up().abs() == self.across().abs()
    }
}

/// Which queens a search compares a new one with.
#[derive(Clone, Copy, PartialEq)]
pub enum Compared {
    EarlierColumns,
    /// Also the column that is being filled, which holds what was last tried there.
    OwnColumnToo,
    /// The whole array, whose later entries are 0, or if `is_stale` left from earlier tries.
    AllColumns {
        is_stale: bool,
    },
}

/// A backtracker, any part of which may be mistaken.
#[derive(Clone, Copy)]
pub struct Search {
    pub attacks: fn(Pair) -> bool,
    pub compared: Compared,
    /// The rows that it tries in a column, on a board of n.
    pub rows: fn(i64, i64) -> RangeInclusive<i64>,
    /// How many columns it fills beyond n, and what it prints after them.
    pub extra_columns: isize,
    pub unfilled: &'static [u32],
    /// Spares running it for a count.
    pub formula: Option<fn(usize) -> i128>,
}

impl Search {
    pub const RIGHT: Self = Self {
        attacks: |pair| pair.shares_row() || pair.shares_diagonal(),
        compared: Compared::EarlierColumns,
        rows: |_, n| 1..=n,
        extra_columns: 0,
        unfilled: &[],
        formula: None,
    };

    pub const fn testing(attacks: fn(Pair) -> bool) -> Self {
        Self { attacks, ..Self::RIGHT }
    }
}

/// A search that is under way.
struct Rerun {
    search: Search,
    n: usize,
    rows: Vec<i64>,
    found: i128,
    /// It stops once it has found more.
    most: i128,
    tried: u64,
    /// The first `listed` that it found.
    arrays: Vec<Vec<u32>>,
    listed: usize,
}

impl Rerun {
    fn fill(&mut self, filled: usize) {
        let Search { attacks, compared, rows, unfilled, .. } = self.search;
        if filled == self.rows.len() {
            self.found += 1;
            if self.arrays.len() < self.listed {
                let rows = self.rows.iter().map(|&row| row as u32);
                self.arrays.push(rows.chain(unfilled.iter().copied()).collect());
            }
            return;
        }
        let columns = match compared {
            Compared::EarlierColumns => filled,
            Compared::OwnColumnToo => filled + 1,
            Compared::AllColumns { .. } => self.rows.len(),
        };
        for row in rows(filled as i64 + 1, self.n as i64) {
            self.tried += 1;
            if self.found > self.most || self.tried > MOST_TRIED {
                return;
            }
            let b = [filled as i64 + 1, row];
            let mut standing = (1..).zip(&self.rows[..columns]);
            if !standing.any(|(column, &row)| attacks(Pair { a: [column, row], b })) {
                self.rows[filled] = row;
                self.fill(filled + 1);
                if compared == (Compared::AllColumns { is_stale: false }) {
                    self.rows[filled] = 0;
                }
            }
        }
    }
}

/// Orders of the rows in which no two neighbours differ by 1 (Hertzsprung's problem).
pub fn without_close_diagonals(n: usize) -> i128 {
    let mut last_four = [1, 1, 0, 0];
    for n in 4..=n as i128 {
        let [d, c, b, a] = last_four;
        last_four = [c, b, a, (n + 1) * a - (n - 2) * b - (n - 5) * c + (n - 3) * d];
    }
    last_four[n.min(3)]
}

/// A board's solutions in order, and which of them each symmetry makes of each.
pub struct Images {
    pub solutions: Vec<Placement>,
    images: Vec<[usize; 8]>,
}

impl Images {
    fn of(n: usize) -> Self {
        let solutions: Vec<_> = Solutions::new(n).collect();
        let index: HashMap<_, _> = solutions.iter().zip(0..).collect();
        let images = |solution| {
            Symmetry::ALL.map(|way| way.apply(solution).map_or(0, |image| index[&image]))
        };
        let images = solutions.iter().map(images).collect();
        Self { solutions, images }
    }

    pub fn all(&self) -> Vec<usize> {
        (0..self.solutions.len()).collect()
    }

    fn tested(&self, solution: usize, tested: &[Symmetry]) -> impl Iterator<Item = usize> {
        tested.iter().map(move |&way| self.images[solution][way as usize])
    }

    /// Whether one of the seven symmetries makes `b` of `a`.
    pub fn are_related(&self, a: usize, b: usize) -> bool {
        self.images[a][1..].contains(&b)
    }

    fn first_of_each(&self, tested: &[Symmetry]) -> Vec<usize> {
        let mut is_covered = vec![false; self.solutions.len()];
        let mut kept = self.all();
        kept.retain(|&solution| {
            let is_new = !is_covered[solution];
            self.tested(solution, tested).for_each(|image| is_covered[image] |= is_new);
            is_new
        });
        kept
    }

    fn smallest_of_each(&self, tested: &[Symmetry]) -> Vec<usize> {
        let mut kept = self.all();
        kept.retain(|&solution| self.tested(solution, tested).all(|image| image >= solution));
        kept
    }

    fn one_for_each_key(&self, tested: &[Symmetry]) -> Vec<usize> {
        let mut keys = HashSet::new();
        let mut kept = self.all();
        kept.retain(|&solution| {
            keys.insert(self.tested(solution, tested).fold(solution, usize::min))
        });
        kept
    }

    /// Counts through the list while it removes from it, so that what moves up is skipped.
    pub fn skipping(&self) -> Vec<usize> {
        let mut kept = self.all();
        let mut at = 0;
        while at < kept.len() {
            let mut other = at + 1;
            while other < kept.len() {
                if self.are_related(kept[at], kept[other]) {
                    kept.remove(other);
                }
                other += 1;
            }
            at += 1;
        }
        kept
    }

    /// Removes the images of each solution in turn, among which it may be itself.
    pub fn removing_itself(&self, is_own_image: bool) -> Vec<usize> {
        let mut kept = self.all();
        let mut at = 0;
        while let Some(&solution) = kept.get(at) {
            kept.retain(|&other| {
                !(self.are_related(solution, other) || is_own_image && other == solution)
            });
            at += 1;
        }
        kept
    }

    pub fn without_symmetric_classes(&self) -> Vec<usize> {
        let mut kept = self.smallest_of_each(&Symmetry::ALL);
        kept.retain(|&solution| !self.are_related(solution, solution));
        kept
    }
}
