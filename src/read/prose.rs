//! Picks sizes and counts out of the words around an answer.

use super::numbers::UNITS;
use super::token::{Token, is_among, tokens, whole};

const SOLUTIONS: &str = "solutions solution ways placements arrangements configurations results";
const TOTALS: &str = "solutions ways placements arrangements configurations results total count";
const ONE_SOLUTION: &str =
    "solution sol placement arrangement configuration answer result output board";
const UNIQUE: &str = "unique fundamental nonisomorphic isomorphic inequivalent canonical";
/// Words that make a line about something other than the number of solutions.
const OFF_TOPIC: &str = "duplicate duplicates invalid incorrect wrong rejected time elapsed";
const ADJECTIVES: &str = "distinct different possible valid total all such non";
const CALLS: &str = "queens nqueens totalnqueens solve";
const FILLERS: &str = "found is are was for of with on a the in board boards queens size problem s";

/// More terms than this make a paragraph, not a heading.
const LONGEST: usize = 40;

/// What a stated count is a count of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    All,
    Unique,
    /// "Distinct", which people use for both.
    Either,
}

/// A stated number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub line: u32,
    pub count: u64,
    pub of: Counted,
}

/// What some words say about the answers near them.
#[derive(Debug, Default)]
pub struct Heading {
    pub line: u32,
    pub size: Option<usize>,
    pub claims: Vec<Claim>,
    pub unique: bool,
    /// It asks for input or names the program, so any size in it does not bind what follows.
    pub is_prompt: bool,
    /// It labels one solution of a listing that may have begun already.
    pub continues: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Term<'a> {
    Number(u64),
    Word(&'a str),
    /// A number that already has a meaning.
    Used,
}

/// The words and numbers of part of a line.
#[derive(Default)]
pub struct Prose<'a> {
    terms: Vec<Term<'a>>,
    is_prompt: bool,
    has_asked: bool,
    last_sign: Option<char>,
}

impl<'a> Prose<'a> {
    pub fn add(&mut self, text: &'a str) {
        let mut group_end = None;
        for (at, token) in tokens(text).take(4 * LONGEST) {
            let (starts_with_n, is_asking) = (self.is(0, "n"), self.is_asking());
            // The space in `n = 10 724 solutions` parts no thousands.
            let follows_size = self.is(self.terms.len().wrapping_sub(2), "n size q x by");
            match (token, self.terms.last_mut()) {
                // The thousands of 14,200.
                (Token::Number(digits), Some(Term::Number(number)))
                    if digits.len() == 3
                        && group_end == at.checked_sub(1)
                        && (text[..at].ends_with([',', '_', '\''])
                            || text[..at].ends_with(' ') && !follows_size) =>
                {
                    *number =
                        number.saturating_mul(1000).saturating_add(digits.parse().unwrap_or(0));
                }
                (Token::Number(digits), _) if digits.starts_with('-') => {
                    self.terms.push(Term::Used)
                }
                (Token::Number(digits), _) => {
                    // `#3` numbers a solution.
                    self.terms.extend((self.last_sign == Some('#')).then_some(Term::Word("sol")));
                    self.terms.push(Term::Number(whole(digits).unwrap_or(u64::MAX)))
                }
                (Token::Word(word), _) => self.add_word(word),
                // The numbers in `Enter n (4 to 12):` are only limits.
                (Token::Sign(':'), _) if is_asking => {
                    self.terms.retain(|term| matches!(term, Term::Word(_)));
                    self.has_asked = true;
                }
                (Token::Sign('×'), _) => self.terms.push(Term::Word("x")),
                (Token::Sign('>'), _) if starts_with_n && !text[..at].ends_with(['-', '=']) => {
                    // Our own prompt. The mode that it shows does not bind the answer.
                    self.terms.truncate(1);
                    self.is_prompt = true;
                }
                (Token::Sign(_), _) => {}
            }
            if let Token::Number(digits) = token {
                group_end = Some(at + digits.len());
            }
            self.last_sign = if let Token::Sign(sign) = token { Some(sign) } else { None };
        }
        self.terms.truncate(LONGEST + 1);
    }

    /// Phrases that mean all or unique become that word.
    fn add_word(&mut self, word: &'a str) {
        let last = self.terms.len().wrapping_sub(1);
        let is_symmetry = is_among(word, "symmetry symmetries rotation rotations reflections");
        let (replaced, word) = match () {
            () if self.is(last, "non") && is_among(word, "unique") => (1, "all"),
            () if is_symmetry && self.is(last, "excluding ignoring modulo") => (1, "unique"),
            () if is_symmetry && self.is(last.wrapping_sub(1), "up") => (2, "unique"),
            () => (0, word),
        };
        self.terms.truncate(self.terms.len() - replaced);
        self.terms.push(Term::Word(word));
    }

    /// Whether it is a prompt that has not yet reached its colon.
    pub fn is_asking(&self) -> bool {
        !self.has_asked && self.has("enter")
    }

    /// Whether it is a prompt up to its colon, which a piped program's answer follows at once.
    pub fn has_asked(&self) -> bool {
        self.has_asked && self.last_sign == Some(':')
    }

    pub fn has_words(&self) -> bool {
        self.terms.iter().any(|term| matches!(term, Term::Word(_)))
    }

    /// Whether it announces one solution, as `Solution 3:` does.
    pub fn is_label(&self) -> bool {
        let last_word = self.terms.iter().rposition(|term| matches!(term, Term::Word(_)));
        last_word.is_some_and(|at| self.is(at, ONE_SOLUTION)) && !self.has("solutions time")
    }

    /// The square in words such as `row 2, column 1`.
    pub fn square(&self) -> Option<[u32; 2]> {
        let after = |names| {
            (0..self.terms.len()).find_map(|at| self.number(at + 1).filter(|_| self.is(at, names)))
        };
        Some([after("column col")?.try_into().ok()?, after("row")?.try_into().ok()?])
    }

    /// `None` if it says nothing about any listing.
    pub fn heading(mut self, line: u32) -> Option<Heading> {
        if self.terms.is_empty() || self.terms.len() > LONGEST {
            return None;
        }
        if self.is_prompt && self.is(1, "count") {
            // The echo of our own command.
            self.terms.truncate(1);
        }
        let is_prompt = self.is_prompt
            || self.has("enter input") && !self.has("press next continue")
            || self.has("queens") && self.has("solver program");
        let size = self.take(Self::is_size).filter(|&n| n > 0).and_then(|n| n.try_into().ok());
        let ordinal = self.take(Self::is_ordinal);
        let claims = if ordinal.is_some() { Vec::new() } else { self.claims(line, size.is_some()) };
        let is_title =
            self.has("solutions") && (self.last_sign == Some(':') || self.terms.len() <= 3);
        let unique = match &claims[..] {
            [] => self.has(UNIQUE) && (is_title || size.is_some() || ordinal.is_some()),
            claims => claims.iter().all(|claim| claim.of == Counted::Unique),
        };
        let continues = ordinal.is_some() && !is_prompt;
        let is_prompt = is_prompt && claims.is_empty() && !is_title;
        (size.is_some() || !claims.is_empty() || is_title || is_prompt || unique)
            .then_some(Heading { line, size, claims, unique, is_prompt, continues })
    }

    fn claims(&self, line: u32, has_size: bool) -> Vec<Claim> {
        let mut claims = Vec::new();
        let mut clause_start = 0;
        for at in 0..self.terms.len() {
            let Some(count) = self.number(at) else { continue };
            let before = |back: usize| at.wrapping_sub(back);
            let noun = (at + 1..)
                .find(|&next| !self.is(next, ADJECTIVES) && !self.is(next, UNIQUE))
                .unwrap_or(at);
            let is_filler = |at: usize| {
                self.terms[at] == Term::Used
                    || [FILLERS, ADJECTIVES, "n x"].iter().any(|list| self.is(at, list))
            };
            let subject = (clause_start..at).rfind(|&at| !is_filler(at) || self.is(at, "total"));
            let is_last = at + 1 == self.terms.len();
            let mut own_words =
                (clause_start..at).rev().take_while(|&at| self.number(at).is_none());
            let follows_size = self.terms[..at].ends_with(&[Term::Used])
                || self.is(before(1), "queens") && self.terms.get(before(2)) == Some(&Term::Used);
            let clause = if self.is(before(1), "first showing only top last")
                || self.is(at + 1, UNITS)
                || own_words.any(|at| self.is(at, OFF_TOPIC))
            {
                continue;
            } else if subject.is_some_and(|at| self.is(at, TOTALS) || self.is(at, UNIQUE)) {
                clause_start..at + 1
            } else if self.is(noun, SOLUTIONS)
                || self.is(at + 1, UNIQUE)
                || self.is(at + 1, "total") && !self.is(noun, UNITS)
            {
                at..noun + usize::from(self.is(noun, SOLUTIONS))
            } else if has_size && is_last && follows_size {
                clause_start..at + 1
            } else {
                continue;
            };
            clause_start = clause.end;
            let says = |list| clause.clone().any(|at| self.is(at, list));
            let of = match () {
                () if says(UNIQUE) => Counted::Unique,
                () if says("distinct different") => Counted::Either,
                () => Counted::All,
            };
            claims.push(Claim { line, count, of });
        }
        let denies = |at| {
            self.is(at, "no") && self.is(at + 1, SOLUTIONS) && !self.is(at + 2, "is number")
                || self.is(at, "not t") && self.is(at + 1, "possible exist solvable")
                || self.is(at, "impossible unsolvable")
                || self.is(at, "null") && self.terms.len() == 1
        };
        match &mut claims[..] {
            [] if (0..self.terms.len()).any(denies) => {
                claims.push(Claim { line, count: 0, of: Counted::All })
            }
            [only] if self.has(UNIQUE) => only.of = Counted::Unique,
            _ => {}
        }
        claims
    }

    /// `n = 8`, `size 8`, `8 queens`, `8 x 8`, `number of queens: 8`, `Q(8)`, `queens(8) = 92`.
    fn is_size(&self, at: usize) -> bool {
        let before = |back: usize| at.wrapping_sub(back);
        self.is(before(1), "n size q")
            || self.is(at + 1, "queens")
            || at == 1 && self.terms.len() == 3 && self.is(0, CALLS) && self.number(2).is_some()
            || self.is(before(1), "queens") && self.is(before(2), "of") && !self.has("solutions")
            || self.is(at + 1, "x by") && self.number(at + 2) == self.number(at)
            || self.is(before(1), "x by") && self.number(before(2)) == self.number(at)
    }

    /// `Solution 3`, `solution no. 3`.
    fn is_ordinal(&self, at: usize) -> bool {
        let noun = at.wrapping_sub(1 + usize::from(self.is(at.wrapping_sub(1), "no number")));
        self.is(noun, ONE_SOLUTION) && !self.has("solutions")
    }

    /// Marks the numbers that pass a test as used, and gives the last.
    fn take(&mut self, test: fn(&Self, usize) -> bool) -> Option<u64> {
        let found: Vec<_> = (0..self.terms.len())
            .filter(|&at| self.number(at).is_some() && test(self, at))
            .collect();
        let number = found.last().and_then(|&at| self.number(at));
        found.into_iter().for_each(|at| self.terms[at] = Term::Used);
        number
    }

    fn number(&self, at: usize) -> Option<u64> {
        if let Some(&Term::Number(number)) = self.terms.get(at) { Some(number) } else { None }
    }

    fn is(&self, at: usize, list: &str) -> bool {
        matches!(self.terms.get(at), Some(Term::Word(word)) if is_among(word, list))
    }

    fn has(&self, list: &str) -> bool {
        (0..self.terms.len()).any(|at| self.is(at, list))
    }
}
