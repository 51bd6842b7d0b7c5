//! Stands in for a student's program. It is right, but for the quirks that its arguments name.
//!
//! An argument that is a file gives its words as quirks. The tests build this with `rustc` alone.

use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, BufReader, Read, stdin};
use std::process::{Command, abort, exit};
use std::time::Duration;
use std::{env, fs, thread};

struct Student {
    quirks: Vec<String>,
    solutions: Vec<Vec<usize>>,
    is_at_end: bool,
}

fn main() {
    let words = |word: String| fs::read_to_string(&word).unwrap_or(word);
    let words: Vec<_> = env::args().skip(1).map(words).collect();
    let quirks = words.join(" ").split_whitespace().map(String::from).collect();
    Student { quirks, solutions: Vec::new(), is_at_end: false }.run();
}

impl Student {
    fn has(&self, quirk: &str) -> bool {
        self.quirks.iter().any(|known| known == quirk)
    }

    fn run(&mut self) {
        if self.has("does-not-compile") {
            eprintln!(
                "\x1b[31m=HYPERLINK(\"x\")\x1b]0;title\x07\x08: syntax error\n{}",
                "long ".repeat(999)
            );
            exit(1);
        }
        if self.has("helper") {
            hang();
        }
        if self.has("starts-helper") {
            // The helper shares our stdout, and outlives us. It holds a lock while it lives.
            let mut helper = Command::new(env::current_exe().unwrap());
            let name = std::process::id().to_string();
            let lock = fs::File::create(&name).unwrap();
            lock.lock().unwrap();
            drop(helper.arg("helper").stdin(lock).spawn().unwrap());
            fs::rename(&name, format!("{name}.locked")).unwrap();
        }
        if self.has("banner") {
            println!("8 Queens, version 2.1, process {}", std::process::id());
        }
        if self.has("dated") {
            println!("Run on 2024-01-05 at 12:00:{:02}", std::process::id() % 60);
        }
        if self.has("fixed") {
            return self.answer(6);
        }
        for asked in 0.. {
            if !self.has("bare") {
                print!("Size (1-12, or 0 to quit): ");
            }
            match self.next_number() {
                Some(1..4) if self.has("declines") => println!("n must be at least 4"),
                Some(n @ 5..) if self.has("then-crashes") => {
                    self.answer(n as usize);
                    panic!("a freed board");
                }
                Some(n @ 1..) => self.answer(n as usize),
                None if self.has("reads-past-the-end") => panic!("EOFError"),
                Some(..=-1) if self.has("only-zero-quits") => panic!("a negative size"),
                Some(..=-1) if self.has("loops-until-zero") && asked > 0 => panic!("too small"),
                Some(0) if self.has("solves-zero") => panic!("an empty board"),
                Some(_) if self.has("corrupts-heap") && asked > 5 => abort(),
                Some(_) if self.has("never-quits") => continue,
                None if self.is_at_end && self.has("asks-again") => panic!("no more input"),
                _ if self.has("quits-with-1") => exit(1),
                _ => return,
            }
            if self.has("asks-again") {
                print!("Show the time? (y/n) ");
                self.next_number();
                println!();
            }
            if self.has("once") || self.has("place") {
                return;
            }
        }
    }

    fn next_number(&mut self) -> Option<i32> {
        let mut line = String::new();
        // As a new Scanner does, it takes all that there is, and keeps one line.
        let most = if self.has("new-scanner") { 8192 } else { 1 };
        BufReader::with_capacity(most, stdin().by_ref()).read_line(&mut line).unwrap();
        self.is_at_end = line.is_empty();
        line.trim().parse().ok()
    }

    fn answer(&mut self, n: usize) {
        match n {
            _ if self.has("aborts") => abort(),
            8 if self.has("hangs") => hang(),
            9 if self.has("crashes") => panic!("index out of bounds"),
            5 if self.has("floods") => loop {
                println!("{}", "still trying ".repeat(99));
            },
            5.. if self.has("chatters") => {
                self.solutions.clear();
                println!("{}", "searching".repeat(170_000));
            }
            _ if self.has("not-cleared") => {}
            _ => self.solutions.clear(),
        }
        self.search(n, &mut Vec::new());
        if self.has("place") {
            return self.place(n);
        }
        if self.has("unique-instead") {
            self.solutions = self.unique();
        }
        let last_listed = 8 + usize::from(self.has("lists-9")) - usize::from(self.has("skips-8"));
        if n <= last_listed {
            let is_lost = n == 7 && self.has("loses-one") || n == 1 && self.has("skips-1");
            self.list(&self.solutions[usize::from(is_lost)..]);
            if self.has("lists-twice") {
                self.list(&self.solutions);
            }
            if n == 2 && self.has("lists-for-2") {
                self.list(&[vec![2, 1]]);
            }
        }
        self.count(n, self.solutions.len() + usize::from(n == 6 && self.has("miscounts")));
        if self.has("unique-count") {
            println!("{} of them are unique.", self.unique().len());
        }
        if n <= 8 && self.has("unique-too") {
            println!("Bis auf Symmetrie:");
            self.list(&self.unique());
        }
    }

    fn count(&self, n: usize, count: usize) {
        match count {
            _ if self.has("no-count") => {}
            0 if self.has("nan") => println!("Found NaN solutions."),
            _ if self.has("bare") || self.has("bare-count") => println!("{count}"),
            0 if self.has("spanish") => println!("No hay soluciones para {n} reinas"),
            // Its time is the true count for n = 6, and changes from run to run elsewhere.
            _ if self.has("spanish") => {
                let time = if n == 6 { 4 } else { std::process::id() };
                println!("{n} reinas: {count} soluciones en {time} ms");
            }
            _ => println!("Found {count} solution{}.", if count == 1 { "" } else { "s" }),
        }
    }

    fn list(&self, solutions: &[Vec<usize>]) {
        let from_zero = usize::from(self.has("from-zero"));
        let join = |rows: &Vec<usize>, gap| {
            rows.iter().map(|row| (row - from_zero).to_string()).collect::<Vec<_>>().join(gap)
        };
        let show = |rows: &Vec<usize>| match rows.len() {
            _ if self.has("addresses") => {
                format!("[I@{:x}", RandomState::new().hash_one(rows) >> 33)
            }
            _ if self.has("bare") => join(rows, " "),
            _ if self.has("slot-zero") => format!("[0, {}]", join(rows, ", ")),
            n if self.has("boards") => rows
                .iter()
                .map(|row| format!("{}Q{}\n", ". ".repeat(row - 1), " .".repeat(n - row)))
                .collect(),
            _ if self.has("cipher") => rows.iter().map(|row| "ab".repeat(*row) + "c").collect(),
            _ => format!("{{{}}}", join(rows, ",")),
        };
        let mut shown: Vec<_> = solutions.iter().map(show).collect();
        let turn = if self.has("any-order") { std::process::id() as usize } else { 0 };
        shown.rotate_left(turn % solutions.len().max(1));
        match self.has("one-line") {
            true => println!("[{}]", shown.join(", ")),
            false if self.has("numbered") => {
                (1..).zip(shown).for_each(|(nth, one)| println!("{nth}. {one}"));
            }
            false => shown.iter().for_each(|one| println!("{one}")),
        }
    }

    fn place(&self, n: usize) {
        if self.solutions.is_empty() {
            println!("{}", if self.has("says-no") { "NO" } else { "Not possible" });
        }
        for rows in self.solutions.iter().take(if self.has("two-matrices") { 2 } else { 1 }) {
            let cells = |row: &usize| (1..=n).map(|cell| u8::from(cell == *row)).collect();
            let matrix: Vec<Vec<_>> = rows.iter().map(cells).collect();
            if self.has("one-line") {
                return println!("The queens {matrix:?}");
            }
            for cells in matrix {
                let line = format!("{cells:?}");
                let unwanted: &[_] = if self.has("brackets") { &[] } else { &['[', ',', ']'] };
                println!("{}", line.replace(unwanted, ""));
            }
            println!();
        }
    }

    fn search(&mut self, n: usize, rows: &mut Vec<usize>) {
        if rows.len() == n {
            return self.solutions.push(rows.clone());
        }
        let reach = if self.has("previous-column-only") { 1 } else { n };
        for row in 1..=n {
            let mut near = (1..=reach).zip(rows.iter().rev());
            if !rows.contains(&row) && near.all(|(distance, other)| other.abs_diff(row) != distance)
            {
                rows.push(row);
                if n < 8 && self.has("debugs") {
                    println!("trying {{{}}}", format!("{rows:?}").replace(['[', ']'], ""));
                }
                self.search(n, rows);
                rows.pop();
            }
        }
    }

    fn unique(&self) -> Vec<Vec<usize>> {
        let is_greatest = |rows: &&Vec<usize>| {
            let mut image = rows.to_vec();
            // A mirror and a transposition, in turn, pass through all eight images.
            (0..if self.has("only-mirrors") { 1 } else { 7 }).all(|step| {
                let column = |row| 1 + image.iter().position(|&other| other == row).unwrap();
                image = match step % 2 {
                    0 => image.iter().rev().copied().collect(),
                    _ => (1..=image.len()).map(column).collect(),
                };
                image <= **rows
            })
        };
        self.solutions.iter().filter(is_greatest).cloned().collect()
    }
}

/// For long enough, but not for ever, in case a test fails to end it.
fn hang() {
    thread::sleep(Duration::from_secs(300));
    exit(0);
}
