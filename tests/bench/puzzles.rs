//! How fast the other commands are.

use std::fs;

use queens::{Board, Placement, Search, Square};

use crate::Options;
use crate::timing::{medians, output, plain_backtracker, queens, seconds, task};

pub fn commands(options: &Options) {
    println!("Commands, in seconds with start-up");
    let folder = tempfile::tempdir().unwrap();
    let check = |answer: &str, flags: &str| {
        let file = folder.path().join(answer);
        fs::write(&file, output(&mut queens(answer))).unwrap();
        let mut command = queens(flags);
        command.arg(file);
        (format!("{answer} | {flags}"), command)
    };
    let alone = |arguments: &str| (arguments.to_owned(), queens(arguments));
    let place = "place 10000000 --format array";
    for (name, command) in [
        alone("8"),
        alone("12"),
        alone("12 --unique"),
        alone(place),
        check(place, "check"),
        check("list 15", "check --all"),
    ] {
        println!("  {name:38} {:.4}", medians(options.runs, vec![task(command)])[0]);
    }
    let times = medians(2 * options.runs, vec![task(queens("list 15")), plain_backtracker(15)]);
    println!(
        "  list 15 takes {:.2} times as long as the plain backtracker's count",
        times[0] / times[1]
    );
}

pub fn constraints(options: &Options) {
    println!("Constraints");
    let blocked = "--block a3 --block d11 --block h8 --block k2 --block o14";
    let tasks = vec![
        task(queens(&format!("count 16 --threads 1 {blocked}"))),
        task(queens("count 16 --threads 1")),
    ];
    let times = medians(3 * options.runs, tasks);
    println!(
        "  five blocked squares at n = 16 take {:.1} times the empty board",
        times[0] / times[1]
    );

    let mut nearly_full = Board::new(50).unwrap();
    let solution = queens::place(50).unwrap().unwrap();
    let queens = (1..).zip(solution.rows()).filter(|(column, _)| column % 5 != 0);
    queens.for_each(|(column, &row)| nearly_full.fix(Square::new(column, row)).unwrap());
    let time = seconds(|| assert!(Search::new(&nearly_full).count().unwrap() > 0));
    println!("  counting n = 50 with 40 fixed queens takes {time:.4} s");

    const SEEDS: u64 = 50;
    for n in [50, 64] {
        let boards =
            (0..n).flat_map(|fixed| (0..SEEDS).map(move |seed| random_board(n, fixed, seed)));
        let slowest = boards
            .map(|board| seconds(|| _ = Search::new(&board).place().unwrap()))
            .fold(0.0, f64::max);
        println!(
            "  the slowest of {} random completions at n = {n} takes {slowest:.5} s",
            SEEDS * u64::from(n)
        );
    }
}

/// Fixes queens that do not attack each other, at random, until there are enough or no more fit.
fn random_board(n: u32, fixed: u32, seed: u64) -> Board {
    let mut random = fastrand::Rng::with_seed(seed << 8 | u64::from(fixed));
    let mut board = Board::new(n as usize).unwrap();
    let mut free: Vec<_> =
        (1..=n).flat_map(|column| (1..=n).map(move |row| (column, row))).collect();
    for _ in 0..fixed {
        let Some(&(column, row)) = random.choice(&free) else { break };
        board.fix(Square::new(column, row)).unwrap();
        free.retain(|&(x, y)| x != column && y != row && x.abs_diff(column) != y.abs_diff(row));
    }
    board
}

pub fn blocked(options: &Options) {
    let folder = options.folder.as_ref().expect("`blocked` needs --folder");
    let verdicts = fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
    let mut times = Vec::new();
    for line in verdicts.lines() {
        let [file, verdict @ ("yes" | "no"), ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let mut answer = String::new();
        times.push(seconds(|| {
            answer = output(queens("place --format json --board").arg(folder.join(file)))
        }));
        let rows: Option<Vec<u32>> = serde_json::from_str(&answer).unwrap();
        assert_eq!(rows.is_some(), verdict == "yes", "{file}");
        if let Some(rows) = rows {
            let grid = fs::read_to_string(folder.join(file)).unwrap();
            let grid: Vec<_> = grid.lines().rev().map(str::as_bytes).collect();
            assert!(
                rows.iter()
                    .enumerate()
                    .all(|(column, &row)| grid[row as usize - 1][column] == b'.'),
                "{file}"
            );
            assert!(Placement::new(rows).unwrap().is_solution(), "{file}");
        }
    }
    let (total, slowest) = (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
    println!(
        "All {} verdicts are right, in {total:.1} s; the slowest takes {slowest:.2} s",
        times.len()
    );
}
