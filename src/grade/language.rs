//! The languages that a submission may be written in: a row for each.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use regex::Regex;

pub struct Language {
    pub name: &'static str,
    pub family: Family,
    endings: &'static [&'static str],
    /// The first of these that works is taken.
    pub compilers: &'static [&'static str],
    pub flags: &'static [&'static str],
    /// The second is tried on what does not compile as the first. Only C and C++ have them.
    pub dialects: [&'static str; 2],
    /// A program that does nothing, which shows whether a compiler works.
    pub trial: &'static str,
    pub patterns: Patterns,
}

/// How sources become a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// They are compiled to classes.
    Java,
    /// The compiler checks the main file, and then runs it.
    Script,
    /// They are compiled to an executable.
    Native,
}

/// Regular expressions that tell enough about a source to find the main program.
pub struct Patterns {
    /// Comments and strings, which the others do not see, except for a group called `kept`.
    pub prose: &'static str,
    pub main: &'static str,
    pub reads_input: &'static str,
    /// Where a word may be the name of another source.
    pub references: &'static str,
}

const C_PATTERNS: Patterns = Patterns {
    prose: r#"(?<kept>#include.*)|//.*|(?s:/\*.*?\*/|""".*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    main: r"\bmain\s*\(",
    reads_input: r"scanf|getchar|\b(?:stdin|cin)\b",
    references: r"#include.*",
};

static LANGUAGES: [Language; 4] = [
    Language {
        name: "Java",
        family: Family::Java,
        endings: &["java"],
        compilers: &["javac"],
        // It would run any annotation processor that it found. The last three make it start faster.
        flags: &[
            "-proc:none",
            "-nowarn",
            "-encoding",
            "UTF-8",
            "-J-Dfile.encoding=UTF-8",
            "-J-Dstderr.encoding=UTF-8",
            "-J-XX:-UsePerfData",
            "-J-XX:+UseSerialGC",
            "-J-XX:TieredStopAtLevel=1",
        ],
        dialects: [""; 2],
        trial: "class Trial { public static void main(String[] arguments) {} }",
        patterns: Patterns {
            main: r"\bvoid\s+main\s*\(",
            reads_input: r"\bSystem\s*\.\s*(?:in|console)\b|\breadln\b",
            references: r".+",
            ..C_PATTERNS
        },
    },
    Language {
        name: "Python",
        family: Family::Script,
        endings: &["py"],
        compilers: &["python3", "python", "py"],
        // Without -I, a student's file could stand in for the module.
        flags: &["-I", "-X", "utf8", "-m", "py_compile"],
        dialects: [""; 2],
        trial: "pass",
        patterns: Patterns {
            prose: r#"#.*|(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
            // A file that does more than define things.
            main: r"(?m)^(?:(?:if|while|for|try|with)\b|[\w.]+\s*\()",
            reads_input: r"\binput\s*\(|\b(?:stdin|fileinput)\b",
            references: r"(?m)^\s*(?:from|import)\b.*",
        },
    },
    // Neither is optimised: undefined behaviour should do here what it did for the student.
    Language {
        name: "C",
        family: Family::Native,
        endings: &["c"],
        compilers: &["cc", "gcc", "clang"],
        flags: &["-w"],
        // C23 forbids a `bool` of one's own, and only C23 has one without a header.
        dialects: ["-std=gnu17", "-std=gnu2x"],
        trial: "#include <stdio.h>\nint main() { return 0; }",
        patterns: C_PATTERNS,
    },
    Language {
        name: "C++",
        family: Family::Native,
        endings: &["cpp", "cc", "cxx", "c++"],
        compilers: &["c++", "g++", "clang++"],
        flags: &["-w"],
        dialects: ["-std=gnu++17", "-std=gnu++2a"],
        trial: "#include <cstdio>\nint main() {}",
        patterns: C_PATTERNS,
    },
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let ending = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.endings.contains(&&*ending))
    }

    /// Whether a file is one of its sources or headers.
    pub fn can_use(&self, path: &Path) -> bool {
        Self::of(path).is_some_and(|other| other.name == self.name)
            || is_header(path) && self.family == Family::Native
    }

    pub fn file(&self, stem: &str) -> String {
        format!("{stem}.{}", self.endings[0])
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().map(|language| language.name)
    }
}

pub fn is_header(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["h", "hh", "hpp", "hxx"].iter().any(|&known| ending == known))
}

/// Each pattern is compiled once, since a class has hundreds of sources.
pub fn regex(pattern: &'static str) -> Regex {
    static COMPILED: Mutex<BTreeMap<&str, Regex>> = Mutex::new(BTreeMap::new());
    let mut compiled = COMPILED.lock().expect("every pattern is valid");
    let known = compiled.entry(pattern);
    known.or_insert_with(|| Regex::new(pattern).expect("every pattern is valid")).clone()
}
