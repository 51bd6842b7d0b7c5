//! How fast the other commands are.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::ops::ControlFlow::Break;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use queens::{Board, Control, Placement, Search, Square};

use crate::Options;
use crate::timing::{median, medians, output, plain_backtracker, queens, seconds, task};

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
    for (name, command) in
        [alone("8"), alone("12"), alone("12 --unique"), alone(place), check(place, "check")]
    {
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

    impossible_boards();
    completions();
    a_million(options);
    evenness();
}

fn blocking(n: u32, mut is_blocked: impl FnMut(u32, u32) -> bool) -> Board {
    let mut board = Board::new(n as usize).unwrap();
    for (column, row) in (1..=n).flat_map(|column| (1..=n).map(move |row| (column, row))) {
        if is_blocked(column, row) {
            board.block(Square::new(column, row)).unwrap();
        }
    }
    board
}

fn fixing(n: u32, queens: &[Square]) -> Board {
    let mut board = Board::new(n as usize).unwrap();
    queens.iter().for_each(|&queen| board.fix(queen).unwrap());
    board
}

fn impossible_boards() {
    let boards = (4..=64).step_by(2).flat_map(|n| {
        let half = n / 2;
        [
            blocking(n, |column, row| !(half + 2..=half + n).contains(&(column + row))),
            blocking(n, |column, row| column <= half && row <= half),
            blocking(n, |column, row| row <= half && column >= half),
        ]
    });
    let times = boards.map(|board| seconds(|| assert_eq!(Search::new(&board).place(), Ok(None))));
    let slowest = times.fold(0.0, f64::max);
    println!(
        "  the slowest board with too few lines, n = 4 to 64, takes {slowest:.4} s (target 0.01)"
    );

    let board = blocking(32, |column, row| (9..=24).contains(&column) && (9..=24).contains(&row));
    let time = seconds(|| Search::new(&board).for_each(|_| Break(())).unwrap());
    println!("  listing n = 32 with its centre blocked starts after {time:.3} s (target 1)");
}

/// Boards with over 64 open columns, on which local search alone would never end.
pub fn wide_boards() {
    println!("Wide boards");
    let corners = (65..=100).flat_map(|n| {
        [2, 3].map(|corner| blocking(n, |column, row| column <= corner && row > corner))
    });
    let times = corners.map(|board| seconds(|| assert_eq!(Search::new(&board).place(), Ok(None))));
    let slowest = times.fold(0.0, f64::max);
    println!("  the slowest cramped corner, n = 65 to 100, takes {slowest:.3} s (target 1)");

    const BOARDS: u64 = 20;
    println!("  of {BOARDS} sparse boards, those decided in a second (target all), and the median");
    for (is_planted, densities) in [(true, &[5.0, 6.4, 7.0, 8.0, 10.0][..]), (false, &[5.0, 6.0])] {
        for n in [64, 66, 80, 100] {
            print!("    n = {n:3}, {}", if is_planted { "planted" } else { "random " });
            for &free in densities {
                let boards = (0..BOARDS).map(|seed| sparse_board(n, free, is_planted, seed));
                let times: Vec<_> =
                    boards.map(|board| seconds_to_decide(&board, is_planted)).collect();
                let decided = times.iter().filter(|&&time| time < 1.0).count();
                print!("  {free} free: {decided} {:.2} s", median(times));
            }
            println!();
        }
    }
}

/// One square in each column and row is free, and others at random, to make so many in a column.
/// If those first squares are a solution, it is *planted*.
fn sparse_board(n: u32, free: f64, is_planted: bool, seed: u64) -> Board {
    let solution = Search::new(&fixing(n, &[])).place_at_random(1000 + seed).unwrap().unwrap();
    let mut rows = solution.rows().to_vec();
    let mut random = fastrand::Rng::with_seed(2000 + seed);
    if !is_planted {
        random.shuffle(&mut rows);
    }
    blocking(n, |column, row| {
        random.f64() * f64::from(n - 1) >= free - 1.0 && rows[column as usize - 1] != row
    })
}

/// It is infinite if the search has to be stopped after a second.
fn seconds_to_decide(board: &Board, is_planted: bool) -> f64 {
    let control = &Control::new();
    let (searching, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let _ = ended.recv_timeout(Duration::from_secs(1));
            control.stop();
        });
        let mut found = Ok(None);
        let time = seconds(|| found = Search::new(board).control(control).place());
        drop(searching);
        let Ok(found) = found else { return f64::INFINITY };
        let is_free = |queen| !board.blocked().contains(&queen);
        assert!(
            found.map_or(!is_planted, |found| found.is_solution() && found.squares().all(is_free))
        );
        time
    })
}

/// Queens that do not attack each other, added at random until no more fit.
fn random_queens(n: u32, seed: u64) -> Vec<Square> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut squares: Vec<_> =
        (1..=n).flat_map(|column| (1..=n).map(move |row| Square::new(column, row))).collect();
    random.shuffle(&mut squares);
    let mut taken = vec![[false; 4]; 2 * n as usize + 1];
    squares.retain(|&Square { column, row }| {
        let lines = [column, row, column + row, n + column - row].map(|line| line as usize);
        let is_safe = (0..4).all(|kind| !taken[lines[kind]][kind]);
        (0..4).for_each(|kind| taken[lines[kind]][kind] |= is_safe);
        is_safe
    });
    squares
}

fn random_solution(n: u32) -> Vec<Square> {
    let drawn = Search::new(&fixing(n, &[])).place_at_random(1).unwrap().unwrap();
    (1..).zip(drawn.rows()).map(|(column, &row)| Square::new(column, row)).collect()
}

/// The seconds that `place` takes, and whether it finds a solution, which is then verified.
fn complete(n: u32, queens: &[Square]) -> (f64, bool) {
    let mut found = None;
    let time = seconds(|| found = Search::new(&fixing(n, queens)).place().unwrap());
    (time, found.inspect(|found| assert_completes(found, queens)).is_some())
}

fn assert_completes(found: &Placement, queens: &[Square]) {
    let is_kept = |queen: &Square| found.rows()[queen.column as usize - 1] == queen.row;
    assert!(found.is_solution() && queens.iter().all(is_kept));
}

fn completions() {
    let report = |what: String, results: Vec<(f64, bool)>| {
        let slowest = results.iter().map(|result| result.0).fold(0.0, f64::max);
        let refuted = results.iter().filter(|result| !result.1).count();
        let all = results.len();
        println!("  the slowest of {all} {what} takes {slowest:.4} s; {refuted} are impossible");
    };
    for n in [64, 100, 200, 400] {
        // Random queens jam short of n - 1, so parts of a solution stand in for the fullest boards.
        let orders = (0..20).map(|seed| random_queens(n, seed)).chain([random_solution(n)]);
        let results = orders.flat_map(|queens| {
            (0..n as usize).map_while(move |fixed| Some(complete(n, queens.get(..fixed)?)))
        });
        report(format!("completions at n = {n} (target 1)"), results.collect());
    }
    let mut queens = random_solution(5000);
    let results = (0..20).map(|seed| {
        fastrand::Rng::with_seed(seed).shuffle(&mut queens);
        complete(5000, &queens[20..])
    });
    report("boards of 5,000 with 20 queens left (target 0.1)".into(), results.collect());
}

fn a_million(options: &Options) {
    let folder = tempfile::tempdir().unwrap();
    for fixed in [0, 1000] {
        let [large, small] = [1_000_000, 100_000].map(|n| {
            let mut queens = random_solution(n);
            fastrand::Rng::with_seed(0).shuffle(&mut queens);
            queens.truncate(fixed);
            let file = folder.path().join(n.to_string());
            let pairs = queens.iter().map(|queen| format!("{} {}\n", queen.column, queen.row));
            fs::write(&file, pairs.collect::<String>()).unwrap();
            let command = move || {
                let how = if fixed == 0 { "--seed 2" } else { "--partial" };
                let mut command = crate::timing::queens(&format!("place {n} --format json {how}"));
                command.args((fixed > 0).then_some(&file)).stderr(Stdio::null());
                command
            };
            let rows = serde_json::from_str(&output(&mut command())).unwrap();
            assert_completes(&Placement::new(rows).unwrap(), &queens);
            command
        });
        let times = medians(2 * options.runs, vec![task(large()), task(small())]);
        println!(
            "  a million {} take {:.2} s (target 2) and {} MB (200), {:.1} times as long as 100,000 (15)",
            if fixed == 0 { "random queens" } else { "with 1,000 fixed" },
            times[0],
            peak_megabytes(large()).map_or("unknown".into(), |peak| peak.to_string()),
            times[0] / times[1]
        );
    }
}

/// Of a command that has done its work once it starts on an answer too long for the pipe.
fn peak_megabytes(mut command: Command) -> Option<u64> {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
    child.wait_with_output().unwrap();
    let peak = status.ok()?.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>();
    Some(peak.ok()? / 1024)
}

/// Two draws from k solutions are the same one time in k if the draw is even, and else more often.
fn evenness() {
    let queens = random_solution(66);
    let known = fixing(66, &queens[15..]);
    // The same solutions, with so many open columns that local search draws them.
    let local = blocking(66, |column, row| column > 15 && queens[column as usize - 1].row != row);
    let empty = [10, 11, 12, 13].map(|n| (format!("n = {n}"), fixing(n, &[]), fixing(n, &[])));
    for (name, board, same) in empty.into_iter().chain([("by local search".into(), local, known)]) {
        let solutions = Search::new(&same).count().unwrap();
        // An even draw would then coincide about 200 times.
        let draws = 20 * solutions.isqrt();
        let (mut times, mut alike) = (HashMap::new(), 0);
        for seed in 0..draws {
            let times =
                times.entry(Search::new(&board).place_at_random(seed).unwrap()).or_insert(0);
            alike += *times;
            *times += 1;
        }
        let ratio = (alike * solutions) as f64 / (draws * (draws - 1) / 2) as f64;
        println!(
            "  draws from {solutions} solutions, {name}, coincide {ratio:.2} times as often as even ones"
        );
    }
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
