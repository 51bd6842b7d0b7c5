//! Cuts a text into *answers*, one for each time that a size was asked.
//!
//! A prompt or a new size begins one, and so do a solution of another size and a second count of
//! one kind.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Section;
use super::entry::Candidate;
use super::phrase::Phrase;
use super::template::{Figure, Role, TemplateId, Templates};
use super::words::Meaning;
use crate::assignment::LISTED_BY_DRIVER;
use crate::published;

/// What a program printed for one size.
#[derive(Default)]
pub struct Answer {
    pub phrases: Range<usize>,
    pub entries: Range<usize>,
    /// It begins with a prompt or a size.
    pub is_announced: bool,
    pub stated: Option<usize>,
    /// Its size was stated before any entry, so entries of another size are faults.
    pub is_bound: bool,
    /// The size of its last entry that was a whole placement.
    listed: Option<usize>,
    /// The first few phrases that state its counts, and the last.
    pub counted: Vec<usize>,
    /// It has a count that no list can follow.
    is_closed: bool,
}

impl Answer {
    pub fn size(&self, section: &Section) -> Option<usize> {
        let sizes =
            || section.candidates[self.entries.clone()].iter().map(|entry| entry.body.size());
        self.stated.or(self.listed).or_else(|| sizes().take(100).max().filter(|&n| n > 0))
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.counted.is_empty()
    }
}

/// For each phrase, whether entries follow it with no new question or size between.
fn lead_to_entries(section: &Section) -> Vec<bool> {
    let mut leads = vec![false; section.phrases.len()];
    let mut nearest = FxHashMap::default();
    for (index, phrase) in section.phrases.iter().enumerate().rev() {
        let Some(entry) = section.candidates.get(phrase.at) else { continue };
        // Of two counts in one wording, only the later can be that of the list.
        let is_repeat =
            phrase.has_count() && nearest.insert(phrase.template, phrase.at) == Some(phrase.at);
        leads[index] =
            section.phrases.get(index + 1).filter(|next| next.at == phrase.at).is_none_or(|next| {
                // A count may stand above the line that gives its size.
                let is_other_size = next.size().is_some_and(|n| {
                    n != entry.body.size()
                        || !phrase.has_count()
                        || phrase.size().is_some_and(|size| size != n)
                });

                leads[index + 1] && next.prompt != Some(true) && !is_other_size && !is_repeat
            });
    }
    leads
}

/// For each wording of a count, whether it stands above its list. What agrees with the list
/// decides, and else whether the last such count has a list below it.
pub fn headings(sections: &[Section]) -> FxHashMap<TemplateId, bool> {
    let mut votes = FxHashMap::<TemplateId, (i64, bool)>::default();
    for section in sections {
        let leads = lead_to_entries(section);
        let counts: Vec<_> =
            section.phrases.iter().zip(leads).filter(|(phrase, _)| phrase.has_count()).collect();
        for (index, &(phrase, leads)) in counts.iter().enumerate() {
            let start = index.checked_sub(1).map_or(0, |before| counts[before].0.at);
            let end = counts.get(index + 1).map_or(section.candidates.len(), |after| after.0.at);
            let agrees = |list: &[Candidate], near: Option<&Candidate>| {
                let n = near.map(|entry| entry.body.size());
                let vote = |figure: Figure| {
                    i64::from(!list.is_empty() && figure.is(list.len()))
                        + i64::from(n.is_some_and(|n| figure.is_count_of(n, false)))
                };
                phrase.counts().map(|(number, _)| vote(number.figure)).max().unwrap_or(0)
            };
            let (above, below) =
                (&section.candidates[start..phrase.at], &section.candidates[phrase.at..end]);
            let is_apart = phrase.prompt == Some(true) || phrase.reply_to == Some(true);
            let (vote, last_leads) = votes.entry(phrase.template).or_default();
            *vote += i64::from(leads) * agrees(below, below.first())
                - i64::from(!is_apart) * agrees(above, above.last());
            *last_leads =
                if section.candidates.is_empty() { *last_leads } else { leads || is_apart };
        }
    }
    votes
        .into_iter()
        .map(|(template, (vote, leads))| (template, vote > 0 || vote == 0 && leads))
        .collect()
}

/// The answers of each section. `size` is that of an answer that gives none.
pub fn cut(sections: &[Section], size: Option<usize>, templates: &Templates) -> Vec<Vec<Answer>> {
    let headings = headings(sections);
    let answers = |section: &Section| {
        let mut answers = cut_section(section, &headings, templates);
        if let Some(n) = size {
            offer_size(&mut answers, section, n);
        }
        answers
    };
    sections.iter().map(answers).collect()
}

fn cut_section(
    section: &Section,
    headings: &FxHashMap<TemplateId, bool>,
    templates: &Templates,
) -> Vec<Answer> {
    let entries = &section.candidates;
    let leads = lead_to_entries(section);
    let mut repeats = FxHashMap::<TemplateId, usize>::default();
    section
        .phrases
        .iter()
        .filter(|phrase| phrase.size().is_some())
        .for_each(|phrase| *repeats.entry(phrase.template).or_default() += 1);
    let mut answers = Vec::new();
    let mut open =
        Answer { stated: section.asked, is_bound: section.asked.is_some(), ..Answer::default() };
    let mut begin = |open: &mut Answer| {
        let (phrase, entry) = (open.phrases.end, open.entries.end);
        answers.push(std::mem::replace(
            open,
            Answer { phrases: phrase..phrase, entries: entry..entry, ..Answer::default() },
        ));
    };
    for (index, phrase) in section.phrases.iter().map(Some).chain([None]).enumerate() {
        for at in open.entries.end..phrase.map_or(entries.len(), |phrase| phrase.at) {
            let n = entries[at].body.size();
            let is_other_size = open.stated.or(open.listed).is_some_and(|size| size != n);
            // Where no list is due, or none follows, a count is a whole answer.
            let is_far = open.counted.last().is_some_and(|&last| last + 3 < index);
            let is_answered = section.asked.is_none()
                && !open.counted.is_empty()
                && open.entries.is_empty()
                && (is_far || open.stated.is_some_and(|n| !(4..=LISTED_BY_DRIVER).contains(&n)))
                && is_other_size
                && entries[at].is_proof();
            if is_answered
                || !open.is_bound && (open.is_closed || is_other_size && begins_size(entries, at))
            {
                begin(&mut open);
            }
            if open.listed.is_none_or(|_| !is_other_size)
                && (entries[at].is_solution || begins_size(entries, at))
            {
                open.listed = Some(n);
            }
            open.entries.end = at + 1;
        }
        let Some(phrase) = phrase else { break };
        let template = &templates[phrase.template];
        let below = entries.get(phrase.at).filter(|_| leads[index]).map(|entry| entry.body.size());
        let is_denial = template.count_in_words.is_some();

        // `> ` may stand before each entry.
        let is_bullet = phrase.shares_line
            && phrase.len < 4
            && (section.asked.is_some() || below == open.listed);
        if phrase.prompt == Some(true)
            && !is_bullet
            && !(section.asked.is_some() && open.is_empty())
        {
            begin(&mut open);
            open.is_announced = true;
        }
        // `8 queens` may be a banner or a remark, unless what follows bears it out.
        let is_passing =
            template.meanings.has(Meaning::Queens) && !phrase.has_count() && !is_denial;
        let is_borne_out = |&n: &usize| match section.asked {
            _ if below == Some(n) || phrase.has_count() => true,
            // After the prompt `n =`, a count looks like a size.
            _ if below.is_some_and(|size| published::count(size, false) == Some(n as u64)) => false,
            Some(_) => repeats[&phrase.template] > 1 && below.is_none() && !template.is_step(),
            None => {
                !is_passing
                    || below.is_none() && !template.is_step() && !(open.is_bound && open.is_empty())
            }
        };
        if let Some(n) = phrase.size().filter(is_borne_out) {
            let known = open.size(section);
            let is_new = known.map_or(!open.is_empty() && below != Some(n), |known| known != n);
            let is_asked_again = template.meanings.has(Meaning::Solutions)
                && below.is_some()
                && !phrase.has_count()
                && !phrase.shares_line
                && open.is_bound
                && !open.entries.is_empty()
                && section.asked.is_none()
                && !template.meanings.say_unique();
            if is_new || is_asked_again || open.is_closed && !open.is_bound {
                begin(&mut open);
                open.is_announced = true;
            }
            open.is_bound |= open.entries.is_empty() && !is_passing;
            open.stated = Some(n);
        }
        if phrase.has_count() || is_denial {
            let is_heading = headings.get(&phrase.template) == Some(&true);
            let earlier = || open.counted.iter().map(|&index| &section.phrases[index]);
            let has_list = if is_heading {
                below.is_some()
            } else {
                phrase.at > earlier().next_back().map_or(open.entries.start, |last| last.at)
            };
            let is_counted_again = earlier()
                .any(|earlier| earlier.template == phrase.template || contradicts(earlier, phrase));
            let is_second_part = section.phrases[open.phrases.clone()]
                .iter()
                .rev()
                .take(5)
                .any(|last| is_unique_heading(last, templates));
            let is_new = match () {
                _ if phrase.size().is_some() || open.is_bound && section.asked.is_some() => false,
                _ if is_denial => {
                    !open.is_bound && !open.is_empty()
                        || is_counted_again
                        || earlier().flat_map(Phrase::counts).any(|(count, _)| !count.figure.is(0))
                }
                _ if has_list => {
                    is_heading
                        && (open.is_closed
                            || (!open.is_bound || !open.counted.is_empty())
                                && open.size(section).is_some_and(|n| Some(n) != below))
                }
                _ => is_counted_again && !is_second_part,
            };
            if is_new {
                begin(&mut open);
            }
            open.is_closed |= open.entries.is_empty()
                && phrase.size().is_none()
                && (is_denial || !is_heading || below.is_none());
            open.counted.truncate(9);
            open.counted.push(index);
        }
        open.phrases.end = index + 1;
    }
    begin(&mut open);
    answers
}

/// Whether two phrases give different numbers for one kind of count.
fn contradicts(earlier: &Phrase, later: &Phrase) -> bool {
    earlier.counts().any(|(old, old_kind)| {
        later.counts().any(|(new, kind)| kind == old_kind && new.figure != old.figure)
    })
}

/// Whether an entry is the first for a new size, and not a spoilt one among those of the old.
fn begins_size(entries: &[Candidate], at: usize) -> bool {
    let entry = &entries[at];
    let before = at.checked_sub(1).map(|at| &entries[at]);
    let after = entries.get(at + 1);
    let size = |other: Option<&Candidate>| other.map(|other| other.body.size());
    let is_in_list = before.is_some_and(|before| before.line == entry.line)
        || before.is_some_and(|before| before.line + 1 == entry.line)
            && size(before) == size(after)
            && size(after) != Some(entry.body.size());
    !is_in_list
        && (entry.is_solution
            || size(after).is_none_or(|n| n == entry.body.size())
                && (after.is_some() || before.is_none())
                && entry.body.is_whole())
}

/// Gives the user's size to the answers that it can be meant for. If the text answers for several
/// sizes and that is one of them, the others keep their own.
fn offer_size(answers: &mut [Answer], section: &Section, n: usize) {
    let has_numbers = |answer: &Answer| {
        let mut numbers =
            section.phrases[answer.phrases.clone()].iter().flat_map(|phrase| &phrase.numbers);
        !answer.is_empty() || numbers.any(|number| number.role == Role::Unexplained)
    };
    let mut answers: Vec<_> = answers.iter_mut().filter(|answer| has_numbers(answer)).collect();
    let counts = answers.iter().filter(|answer| answer.size(section).is_none()).count();
    let is_met = answers.iter().any(|answer| answer.size(section) == Some(n));
    let is_one_question = answers.iter().skip(1).all(|answer| !answer.is_announced);
    for answer in &mut answers {
        let fits = match answer.size(section) {
            None => counts == 1 && (!is_met || is_one_question),
            Some(size) => size == n || !is_met && counts != 1,
        };
        answer.stated = answer.stated.or(fits.then_some(n));
    }
}

pub fn is_unique_heading(phrase: &Phrase, templates: &Templates) -> bool {
    let meanings = templates[phrase.template].meanings;
    let is_aside = meanings.has_any(&[Meaning::All, Meaning::Farewell, Meaning::Measure])
        && !meanings.has(Meaning::Solutions)
        || phrase.numbers.iter().any(|number| number.role != Role::Size && !phrase.shares_line);
    meanings.say_unique() && !is_aside && !phrase.is_remark && !phrase.has_count()
}
