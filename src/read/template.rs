//! What the words of a phrase say about its numbers.
//!
//! A *template* is a phrase with its numbers blanked. Programs print in loops, so each template is
//! read once, and serves every phrase that is worded so.

use std::fmt;
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::lex::{self, Kind, Token};
use super::words::Meaning::{self, *};
use super::words::Meanings;
use crate::published;

/// A number as a program printed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Natural(u64),
    /// Negative, a fraction, or not a number.
    Other(f64),
}

impl Figure {
    pub fn natural(self) -> Option<u64> {
        if let Self::Natural(value) = self { Some(value) } else { None }
    }

    /// `None` for a fraction, or for what is not a number.
    pub fn whole(self) -> Option<i128> {
        match self {
            Self::Natural(value) => Some(value.into()),
            Self::Other(value) => (value.fract() == 0.0).then_some(value as i128),
        }
    }

    pub fn size(self) -> Option<usize> {
        u32::try_from(self.natural()?).ok().filter(|&n| n > 0).map(|n| n as usize)
    }

    pub fn is(self, value: usize) -> bool {
        self == Self::Natural(value as u64)
    }

    pub fn is_count_of(self, n: usize, unique: bool) -> bool {
        published::count(n, unique).is_some_and(|count| self == Self::Natural(count))
    }

    /// The figure that starts these tokens, and how many of them it takes: `14,200` takes three.
    fn read(tokens: &[Token]) -> Option<(Self, usize)> {
        let first = tokens.first()?;
        if matches!(first.text, "NaN" | "nan" | "inf" | "Inf" | "Infinity") {
            return Some((Self::Other(first.text.parse().ok()?), 1));
        } else if !first.is_number() {
            return None;
        }
        let is_group =
            |token: &Token| token.is_number() && token.text.split('.').all(|g| g.len() == 3);
        if !first.text.contains('.') && !tokens.iter().skip(1).take(2).any(is_group) {
            return Some((Self::parse(first.text), 1));
        }
        let mut digits = first.text.to_owned();
        let mut len = 1;
        // A point or a space may group digits too, but only a published count shows that it does.
        let mut is_sure = !digits.contains('.');
        while first.text.find('.').unwrap_or(first.text.len()) <= 4 {
            let (step, group) = match &tokens[len..] {
                [mark, group, ..] if mark.is_mark(&[',', '_', '\'', '.']) && group.is_glued => {
                    (2, group)
                }
                [group, ..] if group.is_number() => (1, group),
                _ => break,
            };
            if !is_group(group) {
                break;
            }
            is_sure &= step == 2;
            digits += group.text;
            len += step;
        }
        let is_size_and_count =
            len == 3 && Self::parse(tokens[2].text).is_count_of(first.row as usize, false);
        let grouped = Self::parse(&digits.replace('.', ""));
        let is_published =
            (11..30).any(|n| grouped.is_count_of(n, false) || grouped.is_count_of(n, true));
        let has_groups =
            len > 1 || first.text.split('.').nth(1).is_some_and(|group| group.len() == 3);
        match has_groups && (is_published || is_sure && !is_size_and_count) {
            true => Some((grouped, len)),
            false => Some((Self::parse(first.text), 1)),
        }
    }

    fn parse(text: &str) -> Self {
        text.parse().map(Self::Natural).unwrap_or_else(|_| match text.parse() {
            Ok(value @ 0.0..) if f64::fract(value) == 0.0 => Self::Natural(value as u64),
            value => Self::Other(value.unwrap_or(f64::NAN)),
        })
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Natural(value) => value.fmt(f),
            Self::Other(value) => value.fmt(f),
        }
    }
}

/// What a stated count is a count of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    All,
    Unique,
    /// The words leave it open.
    Either,
}

/// What a number is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Size,
    Count(Counted),
    /// Introduced as a count might be, as in `Total: 92`. A fraction there is something else.
    Likely(Counted),
    /// An ordinal, a time, a limit, or another number that says nothing of the answer.
    Other,
    Unexplained,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Number { is_glued: bool },
    Word(Meanings),
    Mark(char),
}

impl Part {
    fn means(self, meanings: &[Meaning]) -> bool {
        matches!(self, Self::Word(word) if word.has_any(meanings))
    }

    fn is_mark(self, marks: &str) -> bool {
        matches!(self, Self::Mark(mark) if marks.contains(mark))
    }

    fn is_number(self) -> bool {
        matches!(self, Self::Number { .. })
    }

    /// Whether it only joins a name to its value.
    fn is_link(self) -> bool {
        matches!(self, Self::Mark(mark) if !",;<>≤≥%/".contains(mark))
    }
}

fn meanings<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Meanings {
    parts.into_iter().fold(Meanings::default(), |all, part| match part {
        Part::Word(word) => all.and(*word),
        _ => all,
    })
}

#[derive(Default)]
pub struct Template {
    /// One for each number.
    pub roles: Vec<Role>,
    pub meanings: Meanings,
    /// A key of its words alone, or 0 if it has none.
    pub words: u32,
    /// It says in words how many solutions there are: none, or one.
    pub count_in_words: Option<u64>,
}

impl Template {
    pub fn speaks_of_solutions(&self) -> bool {
        self.meanings.has_any(&[Solution, Solutions, Unique, Found])
    }

    /// Whether it labels a step of a search. `Solution found at step 9` does not.
    pub fn is_step(&self) -> bool {
        let is_heading = self.meanings.say_unique()
            || self.speaks_of_solutions() && self.roles.contains(&Role::Size);
        self.meanings.has(Step) && !self.meanings.has(Found) && !is_heading
    }

    /// Whether it holds a number and no word.
    pub fn is_bare(&self) -> bool {
        self.words == 0 && self.roles.len() == 1
    }

    fn new(parts: &[Part], tokens: &[Token]) -> Self {
        let numbers = (0..parts.len()).filter(|&at| parts[at].is_number());
        let mut roles: Vec<_> = numbers.map(|at| role(parts, at)).collect();
        let meanings = meanings(parts);
        if meanings.has(Step)
            && !meanings.has_any(&[Found, Total, Size, Queens, Solution, Solutions, Symmetry])
        {
            // `Checking for 1 -> 0` has neither a size nor a count.
            roles
                .iter_mut()
                .filter(|role| **role != Role::Other)
                .for_each(|role| *role = Role::Unexplained);
        }
        let mut counts = roles.iter_mut().filter_map(|role| match role {
            Role::Count(of) | Role::Likely(of) => Some(of),
            _ => None,
        });
        let count_in_words = match (counts.next(), counts.next()) {
            (None, _) => count_in_words(parts, tokens),
            (Some(of @ Counted::All), None) if meanings.say_unique() => {
                *of = Counted::Either;
                None
            }
            _ => None,
        };
        let words = lex::wording(tokens.iter().copied().filter(Token::is_word));
        Self { roles, meanings, words, count_in_words }
    }
}

fn count_in_words(parts: &[Part], tokens: &[Token]) -> Option<u64> {
    let all = meanings(parts);
    let says = |word: &str| tokens.iter().any(|token| token.text.eq_ignore_ascii_case(word));
    let is_about_solutions = all.has_any(&[Solution, Solutions]);
    // `Solution no. 3` denies nothing.
    let is_negated = parts
        .windows(2)
        .any(|two| two[0].means(&[No]) && !two[1].is_mark(".:") && !two[1].is_number())
        || parts.len() == 1 && all.has(No);
    let is_qualified = all.has_any(&[Refusal, Step, Symmetry, Measure, Farewell])
        || says("row")
        || says("column")
        || parts.iter().any(|part| part.is_mark("<>"));
    let is_null = matches!(tokens, [only] if only.text == "null");
    let is_denial = all.has(Impossible)
        || is_null
        || is_negated && (is_about_solutions || all.has(Possible))
        || is_about_solutions && (says("none") || says("zero"));
    match () {
        _ if is_qualified => None,
        _ if is_denial => Some(0),
        _ => (is_about_solutions && all.has(Exactly) && says("one") && !says("of")).then_some(1),
    }
}

/// The role of the number at `at`, by the words around it. The first rule that fits decides.
fn role(parts: &[Part], at: usize) -> Role {
    let (before, after) = (&parts[..at], &parts[at + 1..]);
    let nothing = Part::Mark('\n');
    let previous = before.last().copied().unwrap_or(nothing);
    let name = before.iter().rfind(|part| !part.is_link()).copied().unwrap_or(nothing);
    let mut words_after = after.iter().copied().skip_while(|part| part.is_mark("-"));
    let [next, second] = [(); 2].map(|()| words_after.next().unwrap_or(nothing));
    let clause_start = before.iter().rposition(|part| part.is_mark(",;|")).map_or(0, |at| at + 1);
    let clause = &before[clause_start..];
    let lead = meanings(clause.iter().rev().take_while(|part| !part.is_number()));

    let is_arrow = matches!(before, [.., Part::Mark('-' | '=' | '>'), Part::Mark('>')]);
    let is_compared = name.is_mark("<>≤≥") && !is_arrow;
    let is_bounded = matches!(before, [.., word, of] if word.means(&[Bound]) && of.means(&[Of]))
        || previous.means(&[Bound]) && !previous.means(&[Exactly]);
    let is_argument = matches!(
        (before, after),
        ([Part::Word(_), Part::Mark('(')], [Part::Mark(')'), Part::Mark('='), ..])
    );
    let is_effort = next.means(&[Queens]) && second.means(&[Moves])
        || next.means(&[Solutions]) && meanings(after.iter().take(3)).has(Step);
    let is_menu_item = before.is_empty()
        && (next.is_mark(".)") && matches!(second, Part::Word(_))
            || next.is_mark(":)") && after.len() == 1);
    let is_one_of = next.means(&[Of]) && second.is_number();
    // `0.2 CPU seconds`, `seconds=0.2`.
    let is_time = next == Part::Word(Meanings::default()) && second.means(&[Unit])
        || name.means(&[Unit])
            && !name.means(&[Filler])
            && previous.is_mark(":=")
            && !before.iter().rev().nth(2).is_some_and(|part| part.is_number());
    let is_measured = next.means(&[Unit]) || is_time || next.is_mark("%‰°℃℉") || is_effort;
    let ends_range = matches!(
        (before, parts[at]),
        ([.., Part::Number { .. }, Part::Mark('-')], Part::Number { is_glued: true })
    );
    if is_compared
        || is_one_of
        || ends_range
        || is_bounded
        || is_measured
        || is_in_clock(parts, at)
        || meanings(parts).has(Farewell)
    {
        Role::Other
    } else if is_side_of_board(parts, at) || next.means(&[Queens]) {
        Role::Size
    } else if previous.means(&[Removed]) || next.means(&[Removed, Symmetry]) {
        Role::Unexplained
    } else if let Some(counted) = counted_after(before, after) {
        let is_qualified = meanings(after.iter().take_while(|part| matches!(part, Part::Word(_))))
            .has(Measure)
            && !names_next(after);
        // After the prompt `n =`, a count looks like a size.
        let may_be_size = name.means(&[Size]) && previous.is_mark("=");
        if is_qualified || may_be_size { Role::Unexplained } else { Role::Count(counted) }
    } else if names_size(before) || is_argument {
        Role::Size
    } else if is_menu_item
        || is_ordinal(before, next)
        || lead.has_any(&[Measure])
        || name.means(&[Row, Column])
    {
        Role::Other
    } else {
        // Unknown words after it may say what it counts, unless they name the next number.
        let is_followed =
            matches!(next, Part::Word(_)) && !next.means(&[Filler]) && !names_next(after);
        counted_before(clause, is_followed)
    }
}

/// Whether it is one of three numbers joined by marks, as those of a time or a date are.
fn is_in_clock(parts: &[Part], at: usize) -> bool {
    let joined = |three: &[Part]| {
        matches!(three, [Part::Number { .. }, a, Part::Number { is_glued: true }, b, Part::Number { is_glued: true }]
            if a == b && a.is_mark(":-/"))
    };
    [0, 2, 4]
        .into_iter()
        .any(|back| at >= back && parts.get(at - back..at - back + 5).is_some_and(joined))
}

/// `8 x 8`.
fn is_side_of_board(parts: &[Part], at: usize) -> bool {
    let is_board = |three: &[Part]| {
        three[0].is_number()
            && three[2].is_number()
            && (three[1].means(&[By]) || three[1].is_mark("×*"))
    };
    [0, 2]
        .into_iter()
        .any(|back| at >= back && parts.get(at - back..at - back + 3).is_some_and(is_board))
}

/// `n = 8`, `board of 8`, `number of queens: 8`, `queens(8)`, `solving for 8`.
fn names_size(before: &[Part]) -> bool {
    let is_word = |part: &&Part| !part.is_link();
    let mut words = before.iter().rev().filter(is_word).copied().peekable();
    let is_linked =
        words.peek().is_some_and(|word| word.means(&[Filler]) && !word.means(&[For, Total]));
    let name = words.find(|word| !word.means(&[Filler]) || word.means(&[For, Total]));
    let earlier = words.next();
    // In `8 queens: 92` the size has been given.
    let is_named = earlier.is_some_and(|part| part.is_number() || part.means(&[Size, By]));
    let is_call = before.last().is_some_and(|part| part.is_mark("("));
    name.is_some_and(|name| {
        name.means(&[Size, For])
            || name.means(&[Queens])
                && (is_call || !is_named && earlier.is_some_and(|part| part.means(&[Of])))
            || name.means(&[Board])
                && is_linked
                && !is_named
                && before.last().is_some_and(|part| part.means(&[Of]))
    })
}

/// `Solution 3`, `Board no. 3`, `#3`, `3rd`.
fn is_ordinal(before: &[Part], next: Part) -> bool {
    let mut names = before.iter().rev().filter(|part| !part.is_mark("-._"));
    let (name, earlier) = (names.next(), names.next());
    let is_numbered = matches!(before, [.., a, b, Part::Mark(':')] if a.means(&[Solution, Board]) && b.means(&[Ordinal]));
    let is_total = earlier.is_some_and(|part| part.means(&[Of]) || part.means(&[Total]));
    is_numbered
        || next.means(&[Ordinal]) && !next.means(&[No, Total])
        || name.is_some_and(|name| {
            name.is_mark("#")
                || name.means(&[Ordinal]) && !name.means(&[Total])
                || name.means(&[Solution, Board, Ordinal]) && !is_total
        })
}

/// Whether the words after a number are the name of the next, as in `Total: 92 Unique: 12`.
fn names_next(after: &[Part]) -> bool {
    let words = after.iter().take_while(|part| matches!(part, Part::Word(_))).count();
    words < 3 && matches!(after[words..], [Part::Mark(':' | '='), Part::Number { .. }, ..])
}

/// `92 solutions`, `12 are unique`, `92 up to symmetry`, `724 total`.
fn counted_after(before: &[Part], after: &[Part]) -> Option<Counted> {
    let len =
        after.iter().take_while(|part| matches!(part, Part::Word(_) | Part::Mark('-'))).count();
    let words = &after[..len];
    let is_skipped = |part: &&Part| part.means(&[Adjective, Distinct]) || part.is_mark("-");
    let noun = words.iter().find(|part| !is_skipped(part));
    let is_counted = match noun {
        Some(noun) => {
            noun.means(&[Solution, Solutions, Unique])
                || meanings(words.iter().take(4)).say_unique()
        }
        None => meanings(words).has_any(&[Total, Distinct]),
    };
    let is_label = names_next(after) && before.last().is_some_and(|part| part.is_mark(":="));
    (is_counted && !is_label).then(|| kind_of_count(words))
}

/// `Number of solutions: 92`, `Total: 92`, `queens(8) = 92`.
fn counted_before(clause: &[Part], is_followed: bool) -> Role {
    let mut is_likely = false;
    for (at, &part) in clause.iter().enumerate().rev() {
        let is_total = part.means(&[Solution]) && meanings(&clause[..at]).has(Total);
        if part.means(&[Solutions, Unique, Symmetry]) || is_total {
            let start =
                clause[..at].iter().rposition(|part| part.is_number()).map_or(0, |at| at + 1);
            let words = meanings(&clause[start..]);
            // `Duplicate solutions: 0` and `Symmetries removed: 80` count something else.
            let is_removal = clause
                .iter()
                .rfind(|part| !part.is_link())
                .is_some_and(|last| last.means(&[Removed]));
            return match is_removal || words.has(Symmetry) && !words.say_unique() && !words.has(All)
            {
                true => Role::Unexplained,
                false => Role::Count(kind_of_count(&clause[start..])),
            };
        }
        let is_size = part.is_number() && role(clause, at) == Role::Size;
        is_likely |= is_size || part.means(&[Total, Found, Distinct]);
        if !(is_size
            || part.is_link()
            || part.is_mark(">")
            || part.means(&[Filler, Size, Queens, Board, Total, Found, For, Removed]))
        {
            // What is totalled may be named by a word that we do not know.
            is_likely &=
                !matches!(part, Part::Word(_)) || clause[at..].iter().any(|part| part.is_number());
            break;
        }
    }
    if is_likely && !is_followed { Role::Likely(kind_of_count(clause)) } else { Role::Unexplained }
}

fn kind_of_count(words: &[Part]) -> Counted {
    let is_negated = |three: &[Part]| {
        three[0].means(&[Without]) && three[1].is_mark("-") && three[2].means(&[Unique])
    };
    let all = meanings(words);
    match () {
        _ if words.windows(3).any(is_negated) => Counted::All,
        _ if all.say_unique() => Counted::Unique,
        _ if all.has(Distinct) => Counted::Either,
        _ => Counted::All,
    }
}

/// In tokens.
const LONGEST_PROMPT: usize = 100;

/// A question to the user, with which a line may start.
#[derive(Clone, Copy)]
pub struct Prompt {
    /// In tokens.
    pub len: usize,
    /// What follows is a new answer. Other questions, such as `Go on?`, may come within one.
    pub asks_size: bool,
}

fn prompt(tokens: &[Token]) -> Option<Prompt> {
    let mut said = Meanings::default();
    let mut depth = 0;
    let mut numbers = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(token.is_mark(&lex::OPENERS)) - i32::from(token.is_mark(&lex::CLOSERS));
        numbers += usize::from(token.is_number() && depth == 0);
        if token.is_word() {
            said = said.and(Meanings::of(token.text));
        }
        let is_short = numbers == 0
            && tokens[..at].iter().skip(1).all(|token| !token.is_word() || token.text == "unique");
        let is_end = match token.text {
            _ if depth > 0 => false,
            "?" => true,
            "=" if at == 1 && tokens[0].text == "n" => {
                tokens.get(2).is_none_or(|next| !next.is_number())
            }
            // `n >= 1:` asks for a size.
            ">" if tokens.get(at + 1).is_some_and(|next| next.text == "=") => false,
            ":" if tokens[0].text == "n" && tokens[1].is_mark(&['<', '>']) => true,
            ":" | "=" => {
                said.has(Ask) || tokens[0].text == "n" && at > 1 && tokens[at - 1].text == ")"
            }
            ">" => {
                said.has(Ask) || is_short && !tokens[..at].iter().any(|token| token.is_mark(&['-']))
            }
            _ => false,
        };
        if is_end {
            let is_command =
                |token: &Token| token.is_word() && Meanings::of(token.text).has(Command);
            let marks = tokens[at..]
                .iter()
                .take_while(|token| token.is_mark(&[':', '?', '>', '=']))
                .count();
            let has_command = token.text == ">"
                && matches!(&tokens[at + marks..], [word, n] if is_command(word) && n.is_number());
            let asks_size = said.has_any(&[Size, Queens]) || tokens[0].text == ">";
            return Some(Prompt { len: at + marks + usize::from(has_command), asks_size });
        }
    }
    // A request may end with its line.
    let asks_size = said.has_any(&[Size, Queens]);
    let is_request =
        said.has(Ask) && !said.has_any(&[Solution, Solutions]) && !tokens.last()?.is_number();
    is_request.then_some(Prompt { len: tokens.len(), asks_size })
}

/// Names a template.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct TemplateId(u32);

/// The templates of one program's output. The first is that of an empty phrase.
pub struct Templates {
    list: Vec<Template>,
    by_wording: FxHashMap<(u32, usize), TemplateId>,
    prompts: FxHashMap<(u32, usize), Option<Prompt>>,
}

impl Templates {
    pub fn new() -> Self {
        let by_wording = FxHashMap::from_iter([((0, 0), TemplateId(0))]);
        Self { list: vec![Template::default()], by_wording, prompts: FxHashMap::default() }
    }

    /// Takes the prompts off the start of a phrase. Gives whether one of them asks for a size.
    pub fn take_prompts(&mut self, tokens: &mut &[Token]) -> Option<bool> {
        let mut asks_size = None;
        loop {
            let start = &tokens[..tokens.len().min(LONGEST_PROMPT)];
            let key = (lex::wording(start.iter().copied()), start.len());
            let Some(found) = *self.prompts.entry(key).or_insert_with(|| prompt(start)) else {
                return asks_size;
            };
            *tokens = &tokens[found.len..];
            asks_size = asks_size.max(Some(found.asks_size));
        }
    }

    /// A phrase's template, and its numbers.
    pub fn read(&mut self, tokens: &[Token]) -> (TemplateId, Vec<Figure>) {
        let mut figures = Vec::new();
        let mut kept = Vec::with_capacity(tokens.len());
        let mut rest = tokens;
        while let [first, ..] = rest {
            let figure = Figure::read(rest);
            figures.extend(figure.map(|(figure, _)| figure));
            kept.push(Token { kind: figure.map_or(first.kind, |_| Kind::Number), ..*first });
            rest = &rest[figure.map_or(1, |(_, len)| len)..];
        }
        let key = (lex::wording(kept.iter().copied()), figures.len());
        let id = *self.by_wording.entry(key).or_insert_with(|| {
            let part = |token: &Token| match token.kind {
                Kind::Number => Part::Number { is_glued: token.is_glued },
                Kind::Word | Kind::Address => Part::Word(Meanings::of(token.text)),
                Kind::Mark => Part::Mark(token.text.chars().next().unwrap_or(' ')),
            };
            self.list.push(Template::new(&kept.iter().map(part).collect::<Vec<_>>(), &kept));
            TemplateId(self.list.len() as u32 - 1)
        });
        (id, figures)
    }
}

impl Index<TemplateId> for Templates {
    type Output = Template;

    fn index(&self, id: TemplateId) -> &Template {
        &self.list[id.0 as usize]
    }
}
