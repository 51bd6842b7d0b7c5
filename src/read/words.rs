//! Every word that is understood. Those who call these pass text in lower case, unless it says so.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::lex;

/// A pattern that is compiled when it is first used. Its spaces and comments are for the reader.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(concat!("(?x)", $text)).expect("it is valid"));
        &*PATTERN
    }};
}

/// A count whose clause has any other word is never called wrong.
const PLAIN: &str = "a an the there are is was were has have of for in on to all found we i number \
    no not null exist exists num total count solution solutions sols possible valid different distinct \
    unique fundamental problem puzzle board chess chessboard queen queens n s size ways";

pub fn is_plain(word: &str) -> bool {
    PLAIN.split(' ').any(|plain| plain == word)
}

pub fn is_and(word: &str) -> bool {
    matches!(word, "and" | "y" | "und" | "et")
}

/// In any case.
pub fn names_column(label: &str) -> bool {
    pattern!(r"(?i-u: \b(col|spalte)[a-z]*[\x20:=\#]*$)").is_match(label)
}

pub fn speaks_of_solutions(text: &str) -> bool {
    pattern!(
        r"solu | solns?(?-u:\b) | sols(?-u:\b) | l[öo]e?sung | total | count(?-u:\b) | (?-u:\b)ways
        | arrangement | placements | configurations | combinations | answer | anzahl | решени | 解"
    )
    .is_match(text)
}

/// Part 2 of the assignment, or what many call so though they mean only "different".
pub fn speaks_of_part_two(text: &str) -> bool {
    says_unique(text)
        || pattern!(r"distin | sym | sim[eé]tr | reduc | rotat | reflect | mirror | equival | isomorph | part\s*2")
            .is_match(text)
}

pub fn says_unique(text: &str) -> bool {
    pattern!(r"uni[qck] | únic | fundament | canonic | essential | eindeut | non.?sym")
        .is_match(text)
}

pub fn says_none(text: &str) -> bool {
    pattern!(
        r"\b(no|none|not|zero|impossible|unsolvable|cannot|keine|sin|aucune|pas|nenhuma|n[ãa]o|nessuna|нет)\b
        | n't | 无 | 没有"
    )
    .is_match(text)
}

pub fn says_one(text: &str) -> bool {
    pattern!(r"\b(one|single|only|eine|una|une|uma)\b").is_match(text)
}

pub fn denies_solutions(text: &str) -> bool {
    text.contains("no solution") || text.contains("not possible") || text.trim() == "null"
}

/// Whether the number after this text only numbers an entry.
pub fn is_label(before: &str) -> bool {
    pattern!(r"(solution|\#|no\.|number)\W*$").is_match(before)
        && !pattern!(r"(of|total)\W+(\w+\W+)?\w+\W*$").is_match(before)
}

/// What follows a question for a size, in any case.
pub fn without_prompt(line: &str) -> &str {
    let prompt = pattern!(
        r"(?i-u: \b(enter|input|type|please|quit|exit|gib|geben|eingabe|ingres|introdu|digite|inserisci|entrez)
        | \bhow\x20(many\x20q|big|large) | \bsize\x20*[(:?] | ^\x20*n\x20*(\(\w+\))?[?>] ) | 输入"
    );
    let Some(found) = prompt.find(line) else { return line };
    let rest = &line[found.end() - usize::from(line[..found.end()].ends_with([':', '?', '>']))..];
    rest.split_once([':', '?', '>', '=']).map_or("", |(_, answer)| answer)
}

pub fn asks(line: &str) -> bool {
    without_prompt(line).len() < line.len()
}

/// Takes out dates, times, shares and other numbers that measure something.
pub fn without_measures(text: &str) -> Cow<'_, str> {
    pattern!(
        r"(?-u: \d+(:\d\d)+([.,]\d+)? | \d{4}-\d\d-\d\d | \d\d?[./]\d\d?[./]\d{4}
        | [\d.,]*\d(e-?\d+)?\x20?
          (% | ((?u:[mnuµμ])?s | secs? | (milli|micro|nano)?se[ckg]\w* | millis | min\w* | [kmg]b
               | nodes | steps | calls | iterations | backtracks | attempts | threads)\b)
        | \b(time|elapsed|duration|nodes|steps|calls|iterations|backtracks|attempts)\b
          [a-z\x20()]{0,30}[:=]\x20*\d[\d.,]*(e-?\d+)? )"
    )
    .replace_all(text, " ")
}

fn size_pattern() -> &'static Regex {
    pattern!(
        r"(?-u: \bn\x20?=\x20?\d+ | \d+[-\x20]?queens?\b | \d+\x20?(x|by|\*|(?u:×))\x20?\d+
        | \bsize[\x20:=]{1,3}\d+ | queens\(\d+\) )"
    )
}

/// The board sizes that a text names.
pub fn sizes(text: &str) -> impl Iterator<Item = usize> {
    size_pattern()
        .find_iter(text)
        .filter_map(|found| lex::figures(found.as_str()).next()?.natural())
}

pub fn without_sizes(text: &str) -> Cow<'_, str> {
    size_pattern().replace_all(text, " queens ")
}

pub fn clauses(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[;(] | [,.]\x20").split(text)
}

/// Whether a line, in any case, is from a stack trace of Java, Python, C, C++, Go, Rust or Node.
pub fn is_crash(line: &str) -> bool {
    pattern!(
        r"Exception\x20in\x20thread | Traceback\x20\(most | Segmentation\x20fault | core\x20dumped
        | stack\x20smashing | AddressSanitizer | double\x20free | Bus\x20error
        | Floating\x20point\x20exception | Unhandled\x20exception | terminate\x20called
        | panicked\x20at | overflowed\x20its\x20stack | Assertion\x20.*\x20failed | ^panic:\x20
        | ^[\x20\t]+at\x20.*[./].*:[0-9]+\)?$"
    )
    .is_match(line)
}

/// In any case.
pub fn is_error(line: &str) -> bool {
    pattern!(r"(?i-u: error | exception | fatal | abort | overflow | panic | killed)")
        .is_match(line)
}
