//! Holds the counter to plain backtracking: whole on small boards, and by samples on large ones.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use fastrand::Rng;
use fearless_simd::{dispatch, prelude::*};

use super::colour::{BLACK, WHITE};
use super::division::{Division, Piece};
use super::lines::{EVEN, Lines, ODD, all_lines, each, outermost_first, size, subsets};
use super::piece::{Counter, Request, Worker};
use super::splits::{Setting, Weights};
use super::tail::{Member, Targets, head_of};
use super::tuning::{LARGEST, largest_group};
use super::unique::Turned;
use super::vector::{Lanes, seat};
use super::ways::Table;
use super::{Backend, Plan, Scope, Tally, plain};
use crate::board::{Board, Rows, Square, Symmetry, all_rows, each_row};
use crate::solve::control::Control;
use crate::solve::team::Team;

/// White's rows and columns, each as the even ones and the odd ones.
type Split = [[Lines; 2]; 2];

fn whole(board: &Board, backend: Backend) -> Tally {
    let team = Team { threads: None, control: &Control::new() };
    Plan::new(board).unwrap().tally(Scope { all: true, turned: true }, team, backend).unwrap()
}

fn on_board(n: usize, lines: [Lines; 2]) -> Rows {
    let of_parity =
        |parity| each(lines[parity]).map(move |bit| 1 << outermost_first(n, parity)[bit]);
    of_parity(EVEN).chain(of_parity(ODD)).sum()
}

fn plain_ways(is_white: bool, [rows, columns]: [Rows; 2]) -> u64 {
    let mut ways = HashMap::new();
    plain::tally_ways(is_white, rows, columns, &mut Vec::new(), &mut ways);
    ways.get(&0).copied().unwrap_or(0)
}

fn weight(weights: &Weights, [rows, columns]: Split) -> u64 {
    let ceiling = rows[ODD];
    let even_columns = weights.even_columns(ceiling, columns[EVEN]);
    let columns = weights.columns(ceiling, even_columns, columns[ODD]);
    weights.odd_rows(ceiling) * weights.even_rows(ceiling, rows[EVEN]) * columns
}

fn plain_piece(n: usize, weights: &Weights, piece: &Piece) -> u128 {
    let pairs = |even: &[Lines], odd: &[Lines]| -> Vec<_> {
        even.iter().flat_map(|&even| odd.iter().map(move |&odd| [even, odd])).collect()
    };
    let mut total = 0;
    for rows in pairs(piece.even_rows, piece.odd_rows) {
        for columns in pairs(piece.even_columns, piece.tags) {
            let white = [rows, columns].map(|lines| on_board(n, lines));
            let black = white.map(|lines| all_rows(n) ^ lines);
            total += weight(weights, [rows, columns])
                * plain_ways(true, white)
                * plain_ways(false, black);
        }
    }
    total.into()
}

fn count_piece(backend: Backend, setting: &Setting, piece: &Piece) -> u128 {
    let control = Control::new();
    dispatch!(backend.0, simd => Worker::new(simd, setting, &control).unwrap().count(piece).unwrap())
}

#[test]
fn every_backend_agrees_with_the_plain_method_and_the_published_counts() {
    let plain: Vec<_> = (1..=11).map(plain::count).collect();
    assert_eq!(plain, [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680]);
    for (name, backend) in Backend::available() {
        let count = |n| whole(&Board::new(n).unwrap(), backend);
        assert_eq!((1..=11).map(|n| count(n).all).collect::<Vec<_>>(), plain, "{name}");
        assert_eq!(
            [12, 13, 14, 15].map(count).map(|it| (it.all, it.half_turn, it.quarter_turn)),
            [(14_200, 80, 8), (73_712, 136, 8), (365_596, 420, 0), (2_279_184, 1240, 0)],
            "{name}"
        );
    }
}

#[test]
fn boards_with_constraints_agree_with_backtracking() {
    fn backtrack(board: &Board, queens: &mut Vec<Square>) -> u64 {
        if queens.len() == board.n() {
            return 1;
        }
        let mut count = 0;
        for row in each_row(board.open_rows(queens.len())) {
            let queen = Square::from_indices(queens.len(), row);
            if queens.iter().all(|other| other.line_to(queen).is_none()) {
                queens.push(queen);
                count += backtrack(board, queens);
                queens.pop();
            }
        }
        count
    }
    let mut random = Rng::with_seed(1);
    let mut solvable = 0;
    for _ in 0..300 {
        let n = random.usize(1..=12);
        let mut board = Board::new(n).unwrap();
        let fixed = random.usize(..3);
        let blocked = random.usize(1..=n * n.div_ceil(3));
        for index in 0..fixed + blocked {
            let square = Square::from_indices(random.usize(..n), random.usize(..n));
            // A square that is fixed already cannot be blocked too.
            let _ = if index < fixed { board.fix(square) } else { board.block(square) };
        }
        let expected = backtrack(&board, &mut Vec::new());
        solvable += u32::from(expected > 0);
        for (name, backend) in Backend::available() {
            assert_eq!(whole(&board, backend).all, expected, "{name}: {board:?}");
        }
    }
    assert!(solvable > 50);
}

#[test]
fn sampled_pieces_up_to_28_agree_with_backtracking() {
    assert_sampled_pieces(12..=22, 2, 64, 3);
    assert_sampled_pieces(23..=28, 1, 9, 1);
}

#[test]
#[ignore = "takes a minute or two"]
fn sampled_pieces_of_29_and_30_agree_with_backtracking() {
    assert_sampled_pieces(29..=LARGEST, 1, 9, 4);
}

/// Plain backtracking would take days over a whole piece, so it gets a `few` sets of even lines
/// and some `tags`, until `wanted` pieces have had solutions.
fn assert_sampled_pieces(sizes: RangeInclusive<usize>, few: usize, tags: usize, wanted: u32) {
    fn some<'a>(sets: &'a [Lines], most: usize, random: &mut Rng) -> &'a [Lines] {
        let len = most.min(sets.len());
        &sets[sets.len() - len - random.usize(..=(sets.len() - len) / 2)..][..len]
    }
    let mut random = Rng::with_seed(2);
    for n in sizes {
        let setting = Setting::new(&Board::new(n).unwrap());
        let division = Division::new(&setting);
        let mut with_solutions = 0;
        while with_solutions < wanted {
            let whole = division.piece(random.u64(..division.len()));
            let odd_rows = &whole.odd_rows[whole.odd_rows.len().saturating_sub(2)..];
            let piece = Piece {
                odd_rows,
                even_rows: some(whole.even_rows, few, &mut random),
                even_columns: some(whole.even_columns, few, &mut random),
                tags: some(whole.tags, tags, &mut random),
            };
            let expected = plain_piece(n, &setting.weights, &piece);
            with_solutions += u32::from(expected > 0);
            for (name, backend) in Backend::available() {
                let found = count_piece(backend, &setting, &piece);
                assert_eq!(found, expected, "{name}, n = {n}: {piece:?}");
            }
        }
    }
}

#[test]
fn the_pieces_up_to_28_stand_for_each_split_once() {
    assert_each_split_once(1..=28);
}

#[test]
#[ignore = "goes through 55 million pieces"]
fn the_pieces_of_29_and_30_stand_for_each_split_once() {
    assert_each_split_once(29..=LARGEST);
}

/// Whatever the split, its images must be counted as often as there are images.
fn assert_each_split_once(sizes: RangeInclusive<usize>) {
    fn images(n: usize, split: Split) -> BTreeSet<Split> {
        let [rows, columns] = split.map(|lines| on_board(n, lines));
        let in_bits = |lines: Rows| {
            [EVEN, ODD].map(|parity| {
                let lines =
                    outermost_first(n, parity).into_iter().map(|line| (lines >> line & 1) as Lines);
                lines.rfold(0, |set, bit| set << 1 | bit)
            })
        };
        let flip = |lines| each_row(lines).map(|line| 1 << (n - 1 - line)).sum::<Rows>();
        // A mirror swaps the colours of an even board.
        let swap = if n.is_multiple_of(2) { all_rows(n) } else { 0 };
        let mirrors = [
            [rows, columns],
            [flip(rows) ^ swap, columns ^ swap],
            [rows ^ swap, flip(columns) ^ swap],
            [flip(rows), flip(columns)],
        ];
        mirrors.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).map(|it| it.map(in_bits)).collect()
    }
    let mut random = Rng::with_seed(3);
    for n in sizes {
        let setting = Setting::new(&Board::new(n).unwrap());
        let division = Division::new(&setting);
        let sets = all_lines(n).map(subsets);
        let mut splits = BTreeSet::new();
        for sample in 0..6 {
            let white = size(random.u16(..) & all_lines(n)[EVEN]);
            let mut lines =
                || [EVEN, ODD].map(|parity| *random.choice(&sets[parity][white]).unwrap());
            let rows = lines();
            let columns = lines();
            // Ties take most of the care, and would hardly ever come up by chance.
            let columns = [columns, rows, [columns[EVEN], rows[ODD]]][sample % 3];
            splits.extend(images(n, [rows, columns]));
        }
        let mut by_odd_rows = vec![Vec::new(); 1 << n.div_ceil(2)];
        splits.iter().for_each(|&split| by_odd_rows[usize::from(split[0][ODD])].push(split));
        let mut counted = 0;
        for piece in (0..division.len()).map(|number| division.piece(number)) {
            for &[rows, columns] in
                piece.odd_rows.iter().flat_map(|&odd| &by_odd_rows[usize::from(odd)])
            {
                let is_in_piece = piece.even_rows.contains(&rows[EVEN])
                    && piece.tags.contains(&columns[ODD])
                    && piece.even_columns.contains(&columns[EVEN]);
                counted += u64::from(is_in_piece) * weight(&setting.weights, [rows, columns]);
            }
        }
        assert_eq!(counted, splits.len() as u64, "n = {n}");
    }
}

/// These have the most ways that hill climbing found, or the most bases.
#[test]
fn the_heaviest_splits_are_exact() {
    for (n, colour, [rows, base_rows, columns, tag]) in [
        (27, WHITE, [0x223f, 0x0f0f, 0x126f, 0x00ff]),
        (27, BLACK, [0x094f, 0x0e2f, 0x04af, 0x207f]),
        (27, BLACK, [0x19db, 0x1e7d, 0x03ef, 0x29ef]),
        (28, WHITE, [0x321f, 0x19a7, 0x02df, 0x027f]),
        (28, WHITE, [0x09bf, 0x0e3f, 0x193f, 0x0c7f]),
    ] {
        let setting = Setting::new(&Board::new(n).unwrap());
        let tails = &setting.tails[colour];
        let colour = &setting.colours[colour];
        let ways = colour.ways([rows, base_rows], [columns, tag]);
        assert!(ways > 0);
        let targets = &mut Targets::default();
        targets.prepare(colour, tails, &[Member { rows, column_sets: 1 }], &[columns]).unwrap();
        let request = Request { colour, base_rows, tags: &[tag], targets };
        for (name, backend) in Backend::available() {
            let found = dispatch!(backend.0, simd => all_ways(simd, &request, 1))[0][0];
            assert_eq!(u64::from(found), ways, "{name}, n = {n}");
        }
    }
}

/// By entry and tag.
fn all_ways<S: Simd>(simd: S, request: &Request, entries: usize) -> Vec<Vec<u16>> {
    let mut table = Table::new(1, entries).unwrap();
    table.reshape(simd, 1, entries);
    let ways = &mut table.ways(0, entries);
    Counter::new(simd, &Control::new()).unwrap().count(simd, request, ways).unwrap();
    let lane = |tag| (0..Lanes::<S>::LEN).find(|&lane| seat::<S>(lane) == tag).unwrap();
    let lanes: Vec<_> = (0..request.tags.len()).map(lane).collect();
    (0..entries).map(|entry| lanes.iter().map(|&lane| ways.get(entry, lane)).collect()).collect()
}

/// The sampled pieces have too few sets to strain a narrow integer. Here a whole group meets every
/// set of columns: with seven queens that makes the most entries, and with three the tails reach
/// from the first square of a leaf to its last.
#[test]
fn the_widest_requests_are_exact() {
    let mut random = Rng::with_seed(4);
    for (n, colour, queens) in
        [(29, WHITE, 3), (29, WHITE, 7), (30, BLACK, 3), (30, WHITE, 3), (30, WHITE, 7)]
    {
        let setting = Setting::new(&Board::new(n).unwrap());
        let [rows, base_rows] = [colour, 1 - colour].map(|it| subsets(setting.all[it]));
        let tags = random.choose_multiple(subsets(setting.all[ODD]).swap_remove(queens), 2);
        let base_rows = base_rows[queens][base_rows[queens].len() / 4];
        let tails = &setting.tails[colour];
        let colour = &setting.colours[colour];
        let columns = &colour.column_sets[queens];
        let innermost = head_of(*rows[queens].last().unwrap());
        let rows = rows[queens].iter().filter(|&&rows| head_of(rows) == innermost);
        let member = |&rows| Member { rows, column_sets: columns.len() };
        let group = random.choose_multiple(rows.map(member), largest_group(n));
        assert_eq!(group.len(), largest_group(n));

        let targets = &mut Targets::default();
        targets.prepare(colour, tails, &group, columns).unwrap();
        let request = Request { colour, base_rows, tags: &tags, targets };
        let entries = columns.len() * group.len();
        let step = if queens == 3 { 1 } else { 4001 };
        let ways = |entry: usize| {
            let (member, columns) = (group[entry % group.len()], columns[entry / group.len()]);
            let ways = |&tag| colour.ways([member.rows, base_rows], [columns, tag]) as u16;
            (entry, tags.iter().map(ways).collect::<Vec<_>>())
        };
        let expected: Vec<_> = (0..entries).rev().step_by(step).map(ways).collect();
        assert!(expected.iter().filter(|(_, ways)| ways[0] > 0).count() > expected.len() / 2);
        for (name, backend) in Backend::available() {
            let found = dispatch!(backend.0, simd => all_ways(simd, &request, entries));
            for (entry, ways) in &expected {
                assert_eq!(&found[*entry], ways, "{name}, n = {n}, entry {entry}");
            }
        }
    }
}

/// Their parts take too long to count again, as the stored ones of other sizes are. If this fails,
/// the division needs a new name.
#[test]
fn the_division_of_29_and_30_stays_as_it_is() {
    let summary = [29, 30].map(|n| {
        let division = Division::new(&Setting::new(&Board::new(n).unwrap()));
        let sets = (0..1000).map(|number| division.piece(number)).flat_map(|piece| {
            [piece.odd_rows, piece.even_rows, piece.even_columns, piece.tags].concat()
        });
        (division.len(), sets.fold(0u32, |sum, set| sum.wrapping_mul(31) ^ u32::from(set)))
    });
    assert_eq!(summary, [(13_966_548, 3_421_403_456), (41_317_576, 2_347_925_347)]);
}

#[test]
fn a_sum_that_might_not_fit_is_no_sum() {
    let half = Tally { all: 1 << 62, ..Tally::default() };
    assert_eq!(half.checked_add(half), None);
    assert_eq!(half.checked_add(Tally::default()), Some(half));
}

#[test]
fn sampled_turned_tasks_agree_with_a_naive_search() {
    fn naive(n: usize, queens: &mut Vec<Square>, forced: &[usize]) -> u64 {
        let step = queens.len() / 2;
        if step == n / 2 {
            return 2;
        }
        let rows = forced.get(step).map_or(all_rows(n), |&row| 1 << row);
        let pair = |row| {
            let queen = Square::from_indices(n / 2 - 1 - step, row);
            let opposite = Symmetry::HalfTurn.move_square(queen, n);
            if queens.iter().chain([&opposite]).any(|other| other.line_to(queen).is_some()) {
                return 0;
            }
            queens.extend([queen, opposite]);
            let count = naive(n, queens, forced);
            queens.truncate(queens.len() - 2);
            count
        };
        each_row(rows).map(pair).sum()
    }
    let mut random = Rng::with_seed(3);
    for n in 16..=LARGEST {
        let turned = Turned::new(n);
        let mut total = 0;
        while total < 2 {
            let mut forced: Vec<_> = (0..turned.settled).map(|_| random.usize(..n)).collect();
            forced[0] %= n / 2;
            let mut found = Tally::default();
            turned.run_share(
                forced.iter().rfold(0, |task, &row| task * n + row) as u64,
                turned.tasks,
                &mut found,
            );
            assert_eq!(
                found.half_turn,
                naive(n, &mut Vec::new(), &forced),
                "n = {n}, rows {forced:?}"
            );
            total += found.half_turn;
        }
    }
}
