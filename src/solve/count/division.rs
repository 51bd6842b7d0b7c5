//! Divides a count into numbered pieces, which threads and machines can take in any order.
//!
//! A *group* is some sets of rows with the same head. A *tile* pairs a group of white's odd rows
//! with a group of black's even rows. A *piece* is a tile and a window of tags, with every set of
//! even columns.
//!
//! Pieces differ a thousandfold in cost. So they are sorted by it, and then numbered in strides of
//! the golden ratio, which spread evenly. Any run of numbers is thus a fair sample of the work:
//! the time left can be told, and parts are equal.

use std::fmt;
use std::ops::Range;

use super::lines::{EVEN, Lines, ODD, size, subsets};
use super::splits::Setting;
use super::tail::head_of;
use super::tuning::{WINDOW, largest_group};

/// Names this way of dividing the work. Any change to what a part counts needs a new name, so
/// that stored parts are never mixed with new ones. `tests/fixtures` holds parts that pin it.
#[cfg(feature = "cli")]
pub const DIVISION: &str = "colours-1";

/// One of several shares of a count, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    number: u32,
    of: u32,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the program divides a count"))]
impl Part {
    pub const MOST: u32 = 1_000_000;
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub fn new(number: u32, of: u32) -> Option<Self> {
        (1 <= number && number <= of && of <= Self::MOST).then_some(Self { number, of })
    }

    pub fn number(self) -> u32 {
        self.number
    }

    pub fn of(self) -> u32 {
        self.of
    }

    /// Its share of so many numbered things.
    pub fn share_of(self, total: u64) -> Range<u64> {
        let boundary = |number: u32| u64::from(number) * total / u64::from(self.of);
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// The splits that have one member of each list as their white lines.
#[derive(Clone, Debug)]
pub struct Piece<'a> {
    pub odd_rows: &'a [Lines],
    pub even_rows: &'a [Lines],
    pub even_columns: &'a [Lines],
    pub tags: &'a [Lines],
}

/// A group of white's odd rows, with the other lines that are under its highest ceiling.
struct Band {
    odd_rows: Vec<Lines>,
    even_rows: Vec<Lines>,
    even_columns: Vec<Lines>,
    tags: Vec<Lines>,
}

/// There are millions, so it is kept small. No list of sets is longer than [`Lines`] can count.
struct Tile {
    band: Lines,
    /// Among those of its band.
    even_rows: Range<Lines>,
    /// Its windows, and those of all the tiles before it. The product of two such fits 64 bits.
    end: u32,
}

impl Tile {
    /// With the tags of all its windows.
    fn whole<'a>(&self, bands: &'a [Band]) -> Piece<'a> {
        let Band { odd_rows, even_rows, even_columns, tags } = &bands[usize::from(self.band)];
        let even_rows = &even_rows[self.even_rows.start.into()..self.even_rows.end.into()];
        Piece { odd_rows, even_rows, even_columns, tags }
    }
}

impl Piece<'_> {
    /// Roughly, for one window. A leaf costs as much as three tails, and a queen more in a lattice
    /// doubles the work.
    fn cost(&self, all: [Lines; 2]) -> u64 {
        let odd = self.odd_rows.len() as u64;
        let even = self.even_rows.len() as u64;
        let white = size(self.even_rows[0]);
        let black = size(all[EVEN] ^ self.even_rows[0]);
        self.even_columns.len() as u64
            * (((even * (odd + 3)) << white) + ((odd * (even + 3)) << black))
    }
}

pub struct Division {
    bands: Vec<Band>,
    tiles: Vec<Tile>,
    stride: u64,
}

impl Division {
    pub fn new(&Setting { n, all, ref weights, ref spreads, .. }: &Setting) -> Self {
        let [even_sets, odd_sets] = all.map(subsets);
        let mut bands = Vec::new();
        let mut tiles = Vec::new();
        // White has as many queens in even lines as in odd ones.
        for (even_sets, odd_sets) in even_sets.iter().zip(&odd_sets) {
            // Tags of like spread have lists of like length, which fill a leaf best.
            let mut alike = odd_sets.clone();
            alike.sort_by_key(|&tag| spreads.of(ODD, tag));
            let odd_rows = those(odd_sets, |rows| weights.odd_rows(rows) > 0);
            for odd_rows in groups(n, &odd_rows, head_of) {
                let ceiling = odd_rows[odd_rows.len() - 1];
                let band = Band {
                    odd_rows: odd_rows.to_vec(),
                    even_rows: those(even_sets, |rows| weights.even_rows(ceiling, rows) > 0),
                    even_columns: those(even_sets, |it| weights.even_columns(ceiling, it) > 0),
                    tags: those(&alike, |tag| weights.columns(ceiling, 1, tag) > 0),
                };
                // With constraints, no set of columns may be left.
                if band.even_columns.is_empty() {
                    continue;
                }
                let mut start = 0;
                for group in groups(n, &band.even_rows, |rows| head_of(all[EVEN] ^ rows)) {
                    let even_rows = start..start + group.len() as Lines;
                    start = even_rows.end;
                    tiles.push(Tile { band: bands.len() as Lines, even_rows, end: 0 });
                }
                bands.push(band);
            }
        }
        tiles.sort_by_cached_key(|tile| tile.whole(&bands).cost(all));
        let mut pieces = 0;
        for tile in &mut tiles {
            pieces += tile.whole(&bands).tags.len().div_ceil(WINDOW) as u64;
            tile.end = pieces.try_into().expect("the largest board has under 2^29 pieces");
        }
        Self { bands, tiles, stride: golden_stride(pieces) }
    }

    pub fn len(&self) -> u64 {
        self.tiles.last().map_or(0, |tile| tile.end.into())
    }

    /// The splits in all pieces, as if every window were full.
    pub fn splits(&self) -> u64 {
        let splits = |Piece { odd_rows, even_rows, even_columns, tags }| {
            let rows = (odd_rows.len() * even_rows.len()) as u64;
            rows * (even_columns.len() * tags.len().next_multiple_of(WINDOW)) as u64
        };
        self.tiles.iter().map(|tile| splits(tile.whole(&self.bands))).sum()
    }

    pub fn piece(&self, number: u64) -> Piece<'_> {
        let place = number * self.stride % self.len();
        let tile = &self.tiles[self.tiles.partition_point(|tile| u64::from(tile.end) <= place)];
        let whole = tile.whole(&self.bands);
        let tags = whole.tags.chunks(WINDOW).nth((u64::from(tile.end) - 1 - place) as usize);
        Piece { tags: tags.expect("a tile has a piece for each window"), ..whole }
    }
}

fn those(sets: &[Lines], keep: impl Fn(Lines) -> bool) -> Vec<Lines> {
    let mut kept: Vec<_> = sets.iter().copied().filter(|&lines| keep(lines)).collect();
    kept.shrink_to_fit();
    kept
}

/// Cuts increasing sets of rows, where those with the same head are neighbours, into groups.
fn groups(
    n: usize,
    sets: &[Lines],
    head: impl Fn(Lines) -> Lines,
) -> impl Iterator<Item = &[Lines]> {
    let runs = sets.chunk_by(move |&one, &other| head(one) == head(other));
    runs.flat_map(move |run| run.chunks(run.len().div_ceil(run.len().div_ceil(largest_group(n)))))
}

/// A step of about 0.618 times `len` that reaches every place below `len` once.
fn golden_stride(len: u64) -> u64 {
    let gcd = |mut pair: (u64, u64)| {
        while pair.1 != 0 {
            pair = (pair.1, pair.0 % pair.1);
        }
        pair.0
    };
    (len * 618_033_989 / 1_000_000_000..)
        .find(|&stride| gcd((stride, len)) == 1)
        .expect("len + 1 will do")
}
