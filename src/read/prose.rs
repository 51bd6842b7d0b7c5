//! What is left of a text between its placements, and the numbers in it.

use super::candidate::is_ruler;
use super::lex::{self, Figure, Key, Token};
use super::{ranks, words};

/// Of a longer line, no more is taken for a sentence.
const LONGEST_SENTENCE: usize = 1000;

/// A line, or the part of one that is in no placement.
pub struct Phrase {
    pub line: u32,
    pub text: Box<str>,
    /// No placement is on its line.
    pub is_alone: bool,
    /// Where it starts in the text.
    pub(super) start: u32,
}

/// A number in a phrase, and what can be told from beside it.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub phrase: &'a Phrase,
    pub figure: Figure,
    /// A key of the words on either side.
    pub place: Key,
    /// What its clause speaks of.
    pub is_of_solutions: bool,
    pub is_of_part_two: bool,
    pub is_denied: bool,
}

/// Whether there is more to a line than a frame, or the labels of a board's columns.
pub(super) fn says_something(line: &str) -> bool {
    let labels = || line.split(|mark: char| !mark.is_alphanumeric()).filter(|it| !it.is_empty());
    let value = |label: &str| match label.as_bytes() {
        [letter @ b'A'..=b'z'] => Some(u32::from(*letter)),
        _ => label.parse().ok(),
    };
    let values: Option<Vec<_>> = labels().map(value).collect();
    values.is_none_or(|values| matches!(values.len(), 1 | 2) || !is_ruler(&values))
        || ranks::is_stray(line)
}

impl Phrase {
    /// In lower case, and without its measures. A long one loses its middle.
    pub fn said(&self) -> String {
        let mut text = self.text.to_lowercase();
        if text.len() > LONGEST_SENTENCE {
            let cut = |from| (from..).find(|&at| text.is_char_boundary(at)).unwrap_or(from);
            let middle = cut(LONGEST_SENTENCE / 2)..cut(text.len() - LONGEST_SENTENCE / 2);
            text.replace_range(middle, " ");
        }
        words::without_measures(&text).into_owned()
    }

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        let (mut mentions, mut before) = (Vec::new(), [0; 2]);
        for clause in words::clauses(&self.said()) {
            let tokens: Vec<_> = lex::tokens(clause).collect();
            let numbers = tokens.iter().filter(|token| token.figure().is_some()).count();

            let is_of_solutions = words::speaks_of_solutions(clause);
            let is_of_part_two = words::speaks_of_part_two(clause);
            let is_denied = words::says_none(clause);
            // A fraction is a measure, unless nothing else can be the count.
            let is_count = numbers == 1 && (is_of_solutions || is_of_part_two);

            for (at, &token) in tokens.iter().enumerate() {
                if let Some(figure) = token.figure().filter(|it| is_count || !it.is_fraction()) {
                    let place = lex::key((before, tokens.get(at + 1).map(|next| next.key())));
                    mentions.push(Mention {
                        phrase: self,
                        figure,
                        place,
                        is_of_solutions,
                        is_of_part_two,
                        is_denied,
                    });
                }
                match (token, tokens.get(at + 1)) {
                    // What follows a prompt has the same place as on a line of its own.
                    (Token::Mark(':' | '?' | '>'), Some(Token::Word(_))) => before = [0; 2],
                    (Token::Mark(_), _) => {}
                    _ => before = [before[1], token.key()],
                }
            }
        }
        mentions
    }

    /// Whether it could be a placement, or a part of one, that no notation took.
    pub(super) fn may_be_entry(&self) -> bool {
        let has_numbers = || {
            let said = self.said();
            let wholes = lex::figures(&said).filter(|figure| !figure.is_fraction());
            wholes.count() > 2 && lex::words(&said).count() < 2
        };
        has_numbers() || ranks::is_stray(&self.text)
    }
}
