//! Reads what people and their programs write: answers in any usual notation, and puzzles.
//!
//! Answers are read and judged by twelve rules, which understand almost no prose.
//!
//! **Placements are found by structure, with no words.**
//!
//! 1. Each notation offers candidates. Numbers whose separators repeat give arrays and pairs in any
//!    wording ([`lists`], [`boards`], [`spelled`]).
//! 2. A solution from n = 4 up proves its shape. Whatever has that shape and the same two words
//!    before it is an entry, and can be a fault. Other lookalikes are doubts. If nothing is proven,
//!    only plain attempts are entries ([`proof`]).
//! 3. A manner in which an unfinished placement is printed belongs to the steps of a search, and
//!    shows no fault.
//! 4. Entries of one size and notation are one listing, until unusual words stand between and an entry
//!    comes again ([`listing`]).
//! 5. Whether a listing holds all solutions or the unique ones is decided by its entries, in one
//!    place.
//!
//! **Where we chose n, the count is not looked for: it must be there** (`grade`).
//!
//! 6. Nothing is cut from a run. A number's *place* is the words beside it, and a place that echoes
//!    n, never changes or counts 1, 2, 3 is ignored. So prompts and banners need no code.
//! 7. The true count must be among the numbers that are left. Another number beside a word for
//!    part 2 is a wrong unique count if the true one is absent, and beside a word for solutions it
//!    is a doubt.
//! 8. The series must hold the counts and solutions that its sizes gave by themselves.
//! 9. An absent list is a fault only if nothing is left unread that might be one.
//!
//! **Where we did not choose n, only a plain sentence can be wrong** ([`counts`]).
//!
//! 10. A count is *plain* if every word of its clause is on a short list. It is wrong for a size on
//!     its own line. Without one, it is right if it fits a neighbouring size, wrong if no board has
//!     so many solutions, and else not judged.
//! 11. Lines of one wording are a table if half of them pair a size with its true count. Then every
//!     row is judged.
//! 12. The report says what was judged, and shows any number after the last entry that was not.
//!
//! The rules are closed. When a text is misjudged: leave it, if it is odd and no right program is
//! called wrong; or narrow a rule, so that the text is left open; or replace a rule by one that is
//! as short. A word may be added to a list in [`words`].

mod boards;
mod candidate;
mod counts;
mod entry;
pub mod lex;
mod limits;
mod listing;
mod lists;
mod offers;
mod proof;
mod prose;
pub mod puzzle;
mod ranks;
mod spelled;
pub mod text;
mod transcript;
pub mod words;

use self::candidate::{Body, Candidate, Shape};
pub use self::candidate::{Notation, SMALLEST_TELLING};
pub use self::counts::statements;
pub use self::entry::{Content, Entry, Flaw};
pub use self::lex::Figure;
pub use self::limits::Unreadable;
use self::offers::Offers;
pub use self::offers::Size;
pub use self::prose::Mention;
pub use self::transcript::{Claim, Counted, Listing, Transcript};
use crate::memory;
use crate::solve::Control;

/// No more than this between two solutions is looked into for other notations.
const LONGEST_LABEL: usize = 24;

/// Reads a text that may answer for several sizes. `n` is the size of an answer that gives none.
pub fn transcript(
    text: &str,
    n: Option<usize>,
    control: &Control,
) -> Result<Transcript, Unreadable> {
    let mut transcript =
        answers("", &[(n.map_or(Size::Unknown, Size::Likely), text)], control)?.remove(0);
    counts::attach(&mut transcript, n)?;
    control.check()?;
    Ok(transcript)
}

/// Finds the listings in one program's answers, each in the light of the others. A placement that
/// it also prints when it is asked nothing, in `banner`, is an example and no answer.
pub fn answers(
    banner: &str,
    texts: &[(Size, &str)],
    control: &Control,
) -> Result<Vec<Transcript>, Unreadable> {
    let len: usize = texts.iter().map(|(_, text)| text.len()).sum();
    memory::ensure(9 * len + (200 * len).min(100 << 20)).map_err(|_| Unreadable::NoMemory)?;
    let examples = offers(banner, Size::Unknown, control)?.candidates;
    let mut offered = Vec::new();
    for &(size, text) in texts {
        let mut offers = offers(text, size, control)?;
        for example in
            examples.iter().filter(|example| example.is_plain || example.is_proof()).take(10)
        {
            let is_it = |it: &Candidate| it.shape == example.shape && it.body == example.body;
            offers.candidates.iter().position(is_it).map(|at| offers.candidates.remove(at));
        }
        offered.push(offers);
    }
    let chosen = texts.iter().zip(proof::choose(offered));
    control.check()?;
    listing::gather(chosen.map(|(&(size, text), chosen)| (text, size, chosen)).collect())
}

/// Asks each notation for its candidates.
fn offers<'a>(text: &'a str, size: Size, control: &'a Control) -> Result<Offers<'a>, Unreadable> {
    let mut offers = Offers::new(text, size, control);
    // A lone 1 can only be the whole answer for the smallest board.
    if text.trim() == "1" && !matches!(size, Size::Asked(_)) && size.n() <= Some(1) {
        let shape = Shape::new(Notation::Arrays, 0);
        offers.add(Candidate::new(0..text.len(), shape, Body::Rows(vec![1]), true))?;
    }
    lists::offer(&mut offers)?;
    // A long listing is then read only once.
    let proofs = offers.candidates.iter().filter(|it| it.is_proof());
    let mut solved: Vec<_> = proofs.map(Candidate::span).collect();
    solved.sort_by_key(|span| span.start);
    let mut end = 0;
    for span in solved.into_iter().chain(std::iter::once(text.len()..text.len())) {
        let is_label = |it: &str| end > 0 && !span.is_empty() && it.len() <= LONGEST_LABEL;
        if let Some(stretch) = text.get(end..span.start).filter(|it| !is_label(it)) {
            boards::offer(&mut offers, stretch)?;
            spelled::offer(&mut offers, stretch)?;
        }
        end = end.max(span.end);
    }
    Ok(offers)
}
