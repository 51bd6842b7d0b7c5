//! The text between the entries, a line at a time, with the roles that its words give its numbers.

use super::lex::{self, Token};
use super::template::{Counted, Figure, Role, TemplateId, Templates};
use super::words::{Meaning, Meanings};
use super::{Section, Unreadable, boards, lists};
use crate::solve::Control;

/// More bytes than this make a paragraph, and no heading.
const LONGEST: usize = 400;

/// A line, or what an entry leaves of one.
#[derive(Default)]
pub struct Phrase {
    pub line: u32,
    /// How many entries come before it.
    pub at: usize,
    pub len: u32,
    pub shares_line: bool,
    /// It ends the line of an entry, and speaks only of that.
    pub is_remark: bool,
    /// If it starts with a prompt, whether that asks for a size.
    pub prompt: Option<bool>,
    /// The same of a prompt that it may be the answer to, on its own line or the one above.
    pub reply_to: Option<bool>,
    pub template: TemplateId,
    pub numbers: Vec<Number>,
}

#[derive(Clone, Copy)]
pub struct Number {
    pub figure: Figure,
    pub role: Role,
    /// Which of the two counts its place mostly agrees with.
    pub leaning: Option<Counted>,
}

impl Phrase {
    /// The size that it states, if it states just one.
    pub fn size(&self) -> Option<usize> {
        let mut sizes = self.numbers.iter().filter(|number| number.role == Role::Size);
        let first = sizes.next()?.figure;
        sizes.all(|other| other.figure == first).then(|| first.size())?
    }

    pub fn counts(&self) -> impl Iterator<Item = (Number, Counted)> {
        self.numbers.iter().filter_map(|&number| match number.role {
            Role::Count(of) => Some((number, of)),
            Role::Likely(of) if number.figure.whole().is_some() => Some((number, of)),
            _ => None,
        })
    }

    pub fn has_count(&self) -> bool {
        self.counts().next().is_some()
    }
}

fn number(figure: Figure, role: Role) -> Number {
    Number { figure, role, leaning: None }
}

/// Reads the text between a section's entries.
pub fn find_phrases(
    section: &mut Section,
    templates: &mut Templates,
    control: &Control,
) -> Result<(), Unreadable> {
    let text = section.text;
    let mut phrases: Vec<Phrase> = Vec::new();
    let mut table: Option<Table> = None;
    let mut tokens = Vec::new();
    let mut line = 1;
    let mut start = 0;
    let spans =
        section.candidates.iter().map(|entry| entry.span.start as usize..entry.span.end as usize);
    for (at, entry) in spans.chain(std::iter::once(text.len()..text.len())).enumerate() {
        let gap = text.get(start..entry.start).unwrap_or_default();
        for piece in gap.split_inclusive('\n') {
            control.check()?;
            let is_first = piece.as_ptr() == gap.as_ptr();
            let shares_line =
                is_first && at > 0 || !piece.ends_with('\n') && at < section.candidates.len();
            let is_remark = is_first && at > 0 && piece.ends_with('\n');
            let blank = Phrase {
                line,
                at,
                len: piece.len() as u32,
                shares_line,
                is_remark,
                ..Phrase::default()
            };
            line += u32::from(piece.ends_with('\n'));
            let may_be_prompt = !(is_first && at > 0) && piece.contains(['?', '>']);
            let is_punctuation =
                shares_line && !may_be_prompt && !piece.contains(char::is_alphanumeric);
            if piece.trim().is_empty()
                || is_punctuation
                || section.unread.binary_search(&blank.line).is_ok()
            {
                continue;
            }
            tokens.clear();
            tokens.extend(lex::tokens(piece).take(if piece.len() > LONGEST { 0 } else { LONGEST }));
            if let Some(row) = table.as_ref().and_then(|table| table.row(piece, templates)) {
                phrases.push(Phrase { numbers: row, ..blank });
                continue;
            } else if !boards::is_rule(piece) {
                table = Table::with_header(piece, &tokens).filter(|_| !shares_line);
            }
            // The `>` that closes an entry is no prompt.
            let closes_entry = is_first && at > 0 && piece.starts_with('>') && !tokens.is_empty();
            let mut rest = &tokens[usize::from(closes_entry)..];
            let prompt = templates.take_prompts(&mut rest);
            let above = phrases.last().filter(|last| {
                last.at == at && last.template == TemplateId::default() && last.numbers.is_empty()
            });
            let reply_to = prompt.max(above.and_then(|last| last.reply_to));
            let mut phrase = Phrase { prompt, reply_to, ..blank };
            for clause in clauses(rest) {
                let (template, figures) = templates.read(clause);
                let roles = &templates[template].roles;
                let numbers =
                    figures.into_iter().zip(roles).map(|(figure, &role)| number(figure, role));
                // Millions of entries may each have a label that says nothing.
                let says_nothing = prompt.is_none()
                    && !templates[template].meanings.say_unique()
                    && roles.iter().all(|&role| role == Role::Other);
                if !(shares_line && says_nothing) {
                    phrases.push(Phrase { template, numbers: numbers.collect(), ..phrase });
                }
                phrase = Phrase { prompt: None, reply_to: None, numbers: Vec::new(), ..phrase };
            }
            section.admit(phrases.len())?;
        }
        let skipped = text.get(start.max(entry.start)..entry.end).unwrap_or_default();
        line += skipped.bytes().filter(|&byte| byte == b'\n').count() as u32;
        start = start.max(entry.end);
    }
    section.phrases = phrases;
    Ok(())
}

/// A phrase, or each pair of a list such as `{7: 40, 8: 92, 9: 352}`.
fn clauses<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let runs = if tokens.len() > 10 { lists::split_runs(tokens).0 } else { Vec::new() };
    let is_count = |run: &lists::Run| matches!(run.values[..], [n, count] if Figure::Natural(count.into()).is_count_of(n as usize, false));
    match runs.len() > 2
        && runs.iter().all(|run| run.values.len() == 2)
        && runs.iter().any(is_count)
    {
        true => runs.into_iter().map(|run| &tokens[run.tokens]).collect(),
        false => vec![tokens],
    }
}

/// A table whose header names its columns.
struct Table {
    separator: Option<char>,
    roles: Vec<Role>,
}

impl Table {
    fn with_header(line: &str, tokens: &[Token]) -> Option<Self> {
        if tokens.len() > 30 || tokens.iter().any(Token::is_number) {
            return None;
        }
        let separator = ['|', ';', ',', '\t'].into_iter().find(|&mark| line.contains(mark));
        let titles = match separator {
            None if line.trim().contains("  ") => {
                line.split("  ").filter(|title| !title.trim().is_empty()).collect()
            }
            _ => cells(line, separator),
        };
        let role = |title: &&str| {
            let words = lex::tokens(title)
                .fold(Meanings::default(), |all, word| all.and(Meanings::of(word.text)));
            match () {
                _ if words.has_any(&[Meaning::Measure, Meaning::Bound, Meaning::Ask]) => {
                    Role::Other
                }
                _ if words.say_unique() => Role::Count(Counted::Unique),
                _ if words.has(Meaning::Distinct) => Role::Count(Counted::Either),
                _ if words.has_any(&[Meaning::Size, Meaning::Queens, Meaning::Board]) => Role::Size,
                _ if words.has_any(&[Meaning::Solutions, Meaning::Total, Meaning::All]) => {
                    Role::Count(Counted::All)
                }
                _ => Role::Other,
            }
        };
        let roles: Vec<_> = titles.iter().map(role).collect();
        let size = roles.iter().take(2).position(|&role| role == Role::Size)?;
        let is_table = roles.iter().filter(|&&role| role == Role::Size).count() == 1
            && roles[size..].iter().any(|role| matches!(role, Role::Count(_)));
        is_table.then_some(Self { separator, roles })
    }

    fn row(&self, line: &str, templates: &mut Templates) -> Option<Vec<Number>> {
        let cells = cells(line, self.separator);
        let mut row = Vec::new();
        for (cell, &role) in cells.iter().zip(&self.roles).filter(|(_, role)| **role != Role::Other)
        {
            let tokens: Vec<_> = lex::tokens(cell).take(LONGEST).collect();
            let (template, figures) = templates.read(&tokens);
            row.extend(
                figures
                    .first()
                    .filter(|_| templates[template].is_bare())
                    .map(|&figure| number(figure, role)),
            );
        }
        (cells.len() > 1 && row.first()?.role == Role::Size).then_some(row)
    }
}

fn cells(line: &str, separator: Option<char>) -> Vec<&str> {
    let mut is_quoted = false;
    let is_separator = |letter| {
        is_quoted ^= letter == '"';
        Some(letter) == separator && !is_quoted
    };
    match separator {
        Some(_) => line.trim().trim_matches('|').split(is_separator).collect(),
        None => line.split_whitespace().collect(),
    }
}
