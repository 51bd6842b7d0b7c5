//! Reads a submission's sources just well enough to find its main program, and what that needs.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use regex::Captures;

use super::language::{Family, Language, regex};

pub struct Source {
    /// Its path within the submission.
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: String,
    /// The text without its comments and strings.
    code: String,
    /// The words that may be names of other sources.
    references: HashSet<String>,
    /// What others call it: its outermost types in Java, and elsewhere its file.
    names: Vec<String>,
}

impl Source {
    pub fn new(path: &Path, language: &'static Language, text: String) -> Self {
        let code = regex(language.patterns.prose).replace_all(&text, " $kept").into_owned();
        let references = regex(language.patterns.references)
            .find_iter(&code)
            .flat_map(|part| part.as_str().split(|c: char| !c.is_alphanumeric() && c != '_'))
            .map(String::from)
            .collect();
        let names = match language.family {
            Family::Java => Outline::of(&code).types,
            _ => vec![stem(path)],
        };
        Self { path: path.into(), language, text, code, references, names }
    }

    /// The text without its comments and white space. Python's long strings are mostly comments.
    pub fn essence(&self) -> String {
        let kept = |prose: &Captures| {
            let is_string = regex(r#"^(?:"[^"]|'[^'])"#).is_match(&prose[0]);
            if is_string {
                prose[0].into()
            } else {
                prose.name("kept").map_or("", |kept| kept.as_str()).to_owned()
            }
        };
        let text = regex(self.language.patterns.prose).replace_all(&self.text, kept);
        text.split_whitespace().collect()
    }

    fn has_main(&self) -> bool {
        regex(self.language.patterns.main).is_match(&self.code)
    }

    fn reads_input(&self) -> bool {
        regex(self.language.patterns.reads_input).is_match(&self.code)
    }

    fn is_test(&self) -> bool {
        regex(r"(?:^|[\W_])[Tt]est|[a-z]Test").is_match(&self.path.to_string_lossy())
    }

    fn uses(&self, other: &Self) -> bool {
        let is_new = |name: &&String| !self.names.contains(name);
        other.names.iter().filter(is_new).any(|name| self.references.contains(name))
    }

    fn is_tied_to(&self, other: &Self) -> bool {
        self.uses(other) || other.uses(self)
    }

    /// What javac demands that the file be called, whatever Canvas or a browser made of its name.
    pub fn java_file(&self) -> PathBuf {
        let as_identifier = || regex(r"\W|^\d").replace_all(&stem(&self.path), "_").into_owned();
        let name = Outline::of(&self.code).public.unwrap_or_else(as_identifier);
        self.path.with_file_name(name + ".java")
    }

    /// The full name of the class that has `main`, if one has.
    pub fn java_main_class(&self) -> Option<String> {
        let Outline { public, mains, .. } = Outline::of(&self.code);
        let class = mains.iter().find(|&class| Some(class) == public.as_ref()).or(mains.first())?;
        Some(match regex(r"\bpackage\s+([\w.]+)\s*;").captures(&self.code) {
            // Since Java 25 `main` needs no class around it, and the file gives the name.
            _ if class.is_empty() => stem(&self.java_file()),
            Some(package) => format!("{}.{class}", &package[1]),
            None => class.clone(),
        })
    }
}

/// A file as an editor or a spreadsheet saved it, with plain line ends.
pub fn read_text(bytes: &[u8]) -> String {
    let text = match UTF_8.decode(bytes) {
        (text, _, false) => text,
        // What Eclipse and Excel save on Windows, where an accent in a name must stay a letter.
        _ => WINDOWS_1252.decode(bytes).0,
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The sources that may be the main program. With `takes_two`, a pair is left for running to settle.
pub fn main_programs(sources: &[Source], takes_two: bool) -> Vec<&Source> {
    let mut texts = HashSet::new();
    let mut mains: Vec<_> =
        sources.iter().filter(|source| source.has_main() && texts.insert(&source.text)).collect();
    let all = mains.clone();
    let on_topic = about_queens(sources);
    // An editor leaves a Hello World, and a helper may have a `main` of its own to try itself out.
    prefer(&mut mains, |source| on_topic.iter().any(|other| other.path == source.path));
    prefer(&mut mains, |source| {
        let asks_by_way_of = |other: &Source| source.uses(other) && other.reads_input();
        source.reads_input() || takes_two && !source.is_test() && sources.iter().any(asks_by_way_of)
    });
    prefer(&mut mains, |source| !source.is_test());
    if !takes_two || mains.len() > 2 {
        prefer(&mut mains, |source| {
            !all.iter().any(|other| !other.is_test() && other.uses(source))
        });
    }
    mains
}

fn prefer(mains: &mut Vec<&Source>, sign: impl Fn(&Source) -> bool) {
    if mains.iter().any(|source| sign(source)) {
        mains.retain(|source| sign(source));
    }
}

/// The sources that speak of queens, and all that are tied to them by use.
fn about_queens(sources: &[Source]) -> Vec<&Source> {
    let (mut found, mut others): (Vec<_>, Vec<_>) = sources
        .iter()
        .partition(|source| (stem(&source.path) + &source.text).to_lowercase().contains("queen"));
    while let Some(at) =
        others.iter().position(|one| found.iter().any(|other| one.is_tied_to(other)))
    {
        found.push(others.remove(at));
    }
    found
}

/// The main program and what must be compiled with it. Tests and drafts need not compile.
pub fn needed_by<'a>(main: &'a Source, sources: &'a [Source]) -> Vec<&'a Source> {
    let is_other =
        |source: &&Source| main.language.can_use(&source.path) && source.path != main.path;
    let mut others: Vec<_> = sources.iter().filter(is_other).collect();
    // Of two with one name, the nearer is meant.
    others.sort_by_key(|source| main.path.ancestors().position(|top| source.path.starts_with(top)));
    let is_needed = |source: &Source, needed: &[&Source]| {
        let is_known = |name| needed.iter().any(|other| other.names.contains(name));
        let is_included = |other: &&Source| {
            let name = source.path.file_name().unwrap_or_default().display().to_string();
            other.code.lines().any(|line| line.contains("#include") && line.contains(&name))
        };
        match main.language.family {
            _ if source.names.iter().any(is_known) => false,
            Family::Java => needed.iter().any(|other| other.uses(source)),
            Family::Script => false,
            Family::Native => {
                let is_test = source.is_test() && !main.is_test();
                !source.has_main() && !is_test && !needed.iter().any(is_included)
            }
        }
    };
    let mut needed = vec![main];
    while let Some(at) = others.iter().position(|source| is_needed(source, &needed)) {
        needed.push(others.remove(at));
    }
    needed
}

/// The files beside these sources that they refer to by name, as a compiler would find them.
pub fn neighbours(named: &[PathBuf]) -> Vec<PathBuf> {
    let mut found = named.to_vec();
    let mut searched = 0;
    while let Some(path) = found.get(searched).cloned() {
        searched += 1;
        let Some(language) = Language::of(&path).filter(|_| path.is_file()) else { continue };
        let Ok(bytes) = fs::read(&path) else { continue };
        let source = Source::new(&path, language, read_text(&bytes));
        let folder = Path::new(".").join(path.with_file_name(""));
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let other = path.with_file_name(entry.file_name());
            let is_new = found.iter().all(|known| known.file_name() != other.file_name());
            if is_new && language.can_use(&other) && source.references.contains(&stem(&other)) {
                found.push(other);
            }
        }
    }
    found.split_off(named.len())
}

/// The types that a Java source declares.
#[derive(Default)]
struct Outline {
    /// The outermost ones.
    types: Vec<String>,
    public: Option<String>,
    /// Those that have a `main`, such as `Queens` or `Queens$Driver`.
    mains: Vec<String>,
}

impl Outline {
    fn of(code: &str) -> Self {
        let landmarks = regex(
            r"(?x) [{}] | (?<main> \bvoid\s+main\s*\( )
            | (?<public> \bpublic\s+ (?:[\w@-]+\s+)*? )? \b(?:class|interface|enum|record)\s+ (?<type>\w+)",
        );
        let mut outline = Self::default();
        // For each open brace, the type whose body it starts.
        let mut open: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        for landmark in landmarks.captures_iter(code) {
            if let Some(name) = landmark.name("type").map(|name| name.as_str()) {
                declared = Some(name);
                if open.is_empty() {
                    outline.types.push(name.into());
                    outline.public =
                        outline.public.or(landmark.name("public").map(|_| name.into()));
                }
            } else if landmark.name("main").is_some() {
                outline.mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            } else if &landmark[0] == "{" {
                open.push(declared.take());
            } else {
                open.pop();
            }
        }
        outline
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}
