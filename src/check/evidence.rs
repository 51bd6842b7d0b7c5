//! What a program gave for each size, as far as it bears on why the program is wrong.

use super::finding::Finding;
use crate::board::{Square, Symmetry};
use crate::published;
use crate::read::{Entry, Figure};

/// A longer list is not looked into.
const LONGEST_LIST: usize = 100_000;

/// The answers of one program in the order in which they came, the right ones too.
#[derive(Default)]
pub struct Evidence<'a> {
    pub all: Vec<Seen<'a>>,
    pub unique: Vec<Seen<'a>>,
}

/// What came for one size: of all solutions, or of the unique ones.
pub struct Seen<'a> {
    pub n: usize,
    pub count: Option<i128>,
    /// Empty if none were listed.
    pub entries: &'a [Entry],
    /// How many that were demanded are not among them.
    pub missing: u64,
    pub is_wrong: bool,
}

impl<'a> Evidence<'a> {
    pub fn of(findings: &[Finding<'a>]) -> Self {
        let mut evidence = Self::default();
        for finding in findings {
            for unique in [false, true] {
                let counts =
                    finding.counts.iter().filter(|it| it.is_unique == unique && it.is_judged());
                let count = counts.max_by_key(|count| count.is_wrong);
                let list = Some(finding)
                    .filter(|it| it.is_unique() == unique && !it.listing.is_illustration);
                let count = count.map(|count| (count.claim.count, count.is_wrong));
                evidence.add(finding.listing.n, unique, count, list);
            }
        }
        evidence
    }

    /// Takes a count with whether it is wrong, and a list. A right sample shows nothing.
    pub fn add(
        &mut self,
        n: Option<usize>,
        unique: bool,
        count: Option<(Figure, bool)>,
        list: Option<&Finding<'a>>,
    ) {
        let list = list.filter(|list| !list.entries.is_empty());
        let is_wrong = list.is_some_and(Finding::has_wrong_list) || count.is_some_and(|it| it.1);
        let list = list.filter(|list| is_wrong || list.expected.is_some());
        let entries = list.map_or(&[][..], |list| list.entries);
        // A fraction is matched by no mistake.
        let count = count.map(|(count, _)| count.whole().unwrap_or(i128::MIN));
        if let Some(n) =
            n.filter(|_| (count.is_some() || !entries.is_empty()) && entries.len() <= LONGEST_LIST)
        {
            let missing = list.map_or(0, |list| list.missing.total);
            let part = if unique { &mut self.unique } else { &mut self.all };
            part.push(Seen { n, count, entries, missing, is_wrong });
        }
    }

    /// If the search is wrong, what is made of its solutions shows nothing.
    pub fn is_search_wrong(&self) -> bool {
        self.all.iter().any(|seen| seen.is_wrong)
    }
}

impl Seen<'_> {
    /// How many solutions the program thinks that there are, if its count and its list agree.
    pub fn number(&self) -> Option<i128> {
        let listed = Some(self.entries.len() as i128).filter(|&len| len > 0);
        self.count.or(listed).filter(|&number| listed.is_none_or(|len| len == number))
    }

    pub fn truth(&self) -> Option<i128> {
        published::count(self.n, false).map(|count| count as i128)
    }

    /// Whether it lists just these arrays, with the board turned in any one way.
    pub fn lists(&self, arrays: &[Vec<u32>]) -> bool {
        let squares = |rows: &Vec<u32>| {
            (1..).zip(rows).map(|(column, &row)| Square::new(column, row)).collect()
        };
        let mut given: Vec<Vec<Square>> = arrays.iter().map(squares).collect();
        given.sort_unstable();
        let listed: Vec<_> = self.entries.iter().map(|entry| entry.content.queens()).collect();
        let is_on_board = |queen: &Square| {
            [queen.column, queen.row].iter().all(|&line| (1..=self.n).contains(&(line as usize)))
        };
        let ways = if listed.iter().flatten().all(is_on_board) {
            &Symmetry::ALL[..]
        } else {
            &[Symmetry::Identity]
        };
        ways.iter().any(|way| {
            let mut turned = listed.clone();
            for queens in &mut turned {
                queens.iter_mut().for_each(|queen| *queen = way.move_square(*queen, self.n));
                queens.sort_unstable();
            }
            turned.sort_unstable();
            turned == given
        })
    }
}
