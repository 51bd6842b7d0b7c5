//! Gives a role to every number that is no part of an entry.
//!
//! Words decide first, and then how a number behaves: counting 1, 2, 3, or equalling the size or
//! the length of the list beside it. Agreement with the published counts comes last. It only shows
//! which place of a template holds the count, and every number in that place is then judged.

use rustc_hash::FxHashMap;

use super::Section;
use super::answer::{self, Answer};
use super::phrase::Number;
use super::template::{Counted, Figure, Role, TemplateId, Templates};
use crate::published;

/// Settles the roles that the words left open. `size` is that of an answer that gives none.
pub fn explain_numbers(sections: &mut [Section], size: Option<usize>, templates: &Templates) {
    for section in &mut *sections {
        find_ordinals(section, templates);
        if section.asked.is_none() {
            find_echoes(section, templates);
            find_sizes_beside_counts(section);
        }
    }
    let answers = answer::cut(sections, size, templates);
    let mut habits = FxHashMap::<Place, Habit>::default();
    for (section, answers) in sections.iter().zip(&answers) {
        for_each_place(section, answers, templates, |place, phrase, index, answer| {
            let number = section.phrases[phrase].numbers[index];
            habits.entry(place).or_default().add(number.figure, section, answers, answer, phrase);
        });
    }
    for (section, answers) in sections.iter_mut().zip(&answers) {
        let mut places = Vec::new();
        for_each_place(section, answers, templates, |place, phrase, index, _| {
            places.push((place, phrase, index, section.phrases[phrase].size().is_some()))
        });
        for (place, phrase, index, has_size) in places {
            let speaks_of_solutions = templates[place.template].speaks_of_solutions()
                || templates[place.template].is_bare()
                || has_size;
            habits[&place].settle(
                &mut section.phrases[phrase].numbers[index],
                section.asked.is_some(),
                speaks_of_solutions,
            );
        }
    }
}

/// Numbers that go up by one with each entry, as in `Found 3 solutions so far`.
fn find_ordinals(section: &mut Section, templates: &Templates) {
    let size = |at: usize| section.candidates.get(at).map(|entry| entry.body.size());
    let mut last = FxHashMap::<(TemplateId, usize), usize>::default();
    let mut ordinals = Vec::new();
    for (index, phrase) in section.phrases.iter().enumerate() {
        for (place, number) in phrase
            .numbers
            .iter()
            .enumerate()
            .filter(|(_, number)| !matches!(number.role, Role::Size | Role::Other))
        {
            let Some(earlier) = last.insert((phrase.template, place), index) else { continue };
            let before = &section.phrases[earlier];
            let is_next = before.numbers[place]
                .figure
                .natural()
                .is_some_and(|value| number.figure == Figure::Natural(value.saturating_add(1)));
            // An entry may be shown in two notations.
            let step = phrase.at - before.at;
            let is_one_entry = step == 1
                || step == 2
                    && section.candidates[before.at].notation
                        != section.candidates[before.at + 1].notation;
            let is_one_list = size(before.at) == size(phrase.at)
                || before.at > 0 && size(before.at - 1) == size(before.at);
            let is_one_answer = || {
                section.phrases[earlier + 1..=index].iter().all(|later| later.prompt != Some(true))
            };
            if is_next
                && is_one_entry
                && is_one_answer()
                && is_one_list
                && size(before.at) > Some(1)
            {
                ordinals.extend([(earlier, place), (index, place)]);
            }
        }
    }
    // A list of one has nothing to count up to, but is worded as the longer ones are.
    let mut places: Vec<_> =
        ordinals.iter().map(|&(index, place)| (section.phrases[index].template, place)).collect();
    places.dedup();
    for (index, place) in ordinals {
        section.phrases[index].numbers[place].role = Role::Other;
    }
    for phrase in &mut section.phrases {
        let template = &templates[phrase.template];
        let is_label = phrase.shares_line && template.is_bare() && phrase.numbers[0].figure.is(1);
        for (place, number) in
            phrase.numbers.iter_mut().enumerate().filter(|(_, number)| number.figure.is(1))
        {
            if is_label
                || !template.is_bare()
                    && places.iter().take(100).any(|&known| known == (phrase.template, place))
            {
                number.role = Role::Other;
            }
        }
    }
}

/// A bare number after a question for the size is its echo, unless it is the count itself.
fn find_echoes(section: &mut Section, templates: &Templates) {
    for index in 0..section.phrases.len() {
        let phrase = &section.phrases[index];
        let ([Number { figure, role: Role::Unexplained, .. }], Some(true)) =
            (&phrase.numbers[..], phrase.reply_to)
        else {
            continue;
        };
        let later =
            section.phrases[index + 1..].iter().take(20).take_while(|later| later.at == phrase.at);
        let is_open = later.clone().all(|later| later.prompt != Some(true));
        let listed =
            section.candidates.get(phrase.at).filter(|_| is_open).map(|entry| entry.body.size());
        let is_answered = later.take_while(|later| later.prompt != Some(true)).any(|later| {
            templates[later.template].count_in_words.is_some()
                || later.numbers.iter().any(|number| number.role != Role::Other)
        });
        let is_count = listed.is_some_and(|n| figure.is_count_of(n, false));
        let is_last = index + 3 > section.phrases.len() && phrase.at == section.candidates.len();
        let role = match figure.size() {
            _ if !templates[phrase.template].is_bare() => continue,
            Some(n) if listed == Some(n) || is_answered && !is_count => Role::Size,
            None if is_last && !is_answered => Role::Other,
            _ => continue,
        };
        section.phrases[index].numbers[0].role = role;
    }
}

/// In a table with no header, the size is the number whose published count stands beside it.
fn find_sizes_beside_counts(section: &mut Section) {
    let mut lines = FxHashMap::<TemplateId, usize>::default();
    let mut agreements = FxHashMap::<(TemplateId, usize), (usize, bool)>::default();
    let is_open = |number: &Number| {
        matches!(number.role, Role::Unexplained | Role::Count(_) | Role::Likely(_))
    };
    for phrase in
        section.phrases.iter().filter(|phrase| phrase.size().is_none() && phrase.numbers.len() < 9)
    {
        *lines.entry(phrase.template).or_default() += 1;
        for (place, size) in
            phrase.numbers.iter().enumerate().filter(|(_, size)| size.role == Role::Unexplained)
        {
            let Some(n) = size.figure.size() else { continue };
            let others = phrase
                .numbers
                .iter()
                .enumerate()
                .filter(|&(other, count)| other != place && is_open(count));
            let mut others = others.map(|(_, count)| count.figure);
            if let Some(count) = others
                .find(|count| count.is_count_of(n, false) || n > 7 && count.is_count_of(n, true))
            {
                let (agreed, is_telling) = agreements.entry((phrase.template, place)).or_default();
                *agreed += 1;
                *is_telling |= count.natural() > Some(9) || n > 3 && *agreed > 1;
            }
        }
    }
    for phrase in section.phrases.iter_mut().filter(|phrase| phrase.size().is_none()) {
        let is_size = |&place: &usize| {
            let agreement = agreements.get(&(phrase.template, place));
            agreement.is_some_and(|&(agreed, is_telling)| {
                is_telling && 2 * agreed >= lines[&phrase.template]
            })
        };
        if let Some(place) = (0..phrase.numbers.len()).find(is_size) {
            phrase.numbers[place].role = Role::Size;
        }
    }
}

/// A number's place in a program's output, which has one role wherever it recurs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    template: TemplateId,
    index: usize,
    /// One wording may give the total first, and then the unique count.
    turn: u8,
    is_reply: bool,
}

/// Visits the place, phrase, index and answer of each number that may be a size or a count.
fn for_each_place(
    section: &Section,
    answers: &[Answer],
    templates: &Templates,
    mut visit: impl FnMut(Place, usize, usize, usize),
) {
    for (nth, answer) in answers.iter().enumerate() {
        let mut turns = FxHashMap::<_, u8>::default();
        for at in answer.phrases.clone() {
            let phrase = &section.phrases[at];
            let is_bare = templates[phrase.template].is_bare();
            let is_reply = is_bare && phrase.reply_to.is_some() && section.asked.is_none();
            let open =
                phrase.numbers.iter().enumerate().filter(|(_, number)| number.role != Role::Other);
            for (index, number) in open {
                let seen = turns.entry((phrase.template, index, is_reply)).or_default();
                let takes_turns =
                    is_bare || section.asked.is_some() || number.role != Role::Unexplained;
                let turn = if takes_turns { *seen } else { 0 };
                *seen = (*seen + 1).min(3);
                visit(Place { template: phrase.template, index, turn, is_reply }, at, index, nth);
            }
        }
    }
}

/// How often the numbers in one place are this or that. Only sizes from 4 up tell.
#[derive(Default)]
struct Habit {
    seen: usize,
    size: usize,
    all: usize,
    unique: usize,
    /// It is the length of the list beside it, or one off the total.
    nearly: usize,
    removed: usize,
    /// One agreement is with a number that is unlikely to come by chance.
    is_telling: bool,
    first: Option<Figure>,
    varies: bool,
}

impl Habit {
    fn add(
        &mut self,
        figure: Figure,
        section: &Section,
        answers: &[Answer],
        nth: usize,
        phrase: usize,
    ) {
        let at = section.phrases[phrase].at;
        let answer = &answers[nth];
        // A count that no word marks was not known to begin an answer.
        let next = answers.get(nth + 1).filter(|next| {
            at == answer.entries.end && next.phrases.start > phrase && !next.is_announced
        });
        let beside = || [Some(answer), next].into_iter().flatten();
        let sizes = || beside().filter_map(|answer| answer.size(section)).filter(|&n| n > 3);
        if sizes().next().is_none() {
            return;
        }
        let total = |n| published::count(n, false).map(i128::from);
        let is_all = sizes().any(|n| figure.is_count_of(n, false));
        let is_unique = sizes().any(|n| figure.is_count_of(n, true));
        let is_length = beside().any(|answer| {
            let parts = [
                answer.entries.len(),
                at.saturating_sub(answer.entries.start),
                answer.entries.end.saturating_sub(at),
            ];
            parts.into_iter().any(|len| len > 1 && figure.is(len))
        });
        let is_near = sizes().any(|n| {
            total(n).zip(figure.whole()).is_some_and(|(total, count)| total.abs_diff(count) == 1)
        });
        let is_removed = sizes().any(|n| {
            published::count(n, false)
                .zip(published::count(n, true))
                .is_some_and(|(all, unique)| figure == Figure::Natural(all - unique))
        });
        self.seen += 1;
        self.size += usize::from(sizes().any(|n| figure.is(n)));
        self.all += usize::from(is_all);
        self.unique += usize::from(is_unique);
        self.nearly += usize::from(
            is_length || is_near && figure.natural() > Some(1) && section.asked.is_some(),
        );
        self.removed += usize::from(is_removed);
        self.is_telling |=
            (is_all || is_unique || is_length || is_near) && figure.natural() > Some(9);
        self.varies |= *self.first.get_or_insert(figure) != figure;
    }

    fn settle(&self, number: &mut Number, is_asked: bool, speaks_of_solutions: bool) {
        let is_usual = |times: usize| match times {
            0 => false,
            1 => {
                self.seen == 1 && (speaks_of_solutions || self.is_telling)
                    || self.seen == 2 && self.is_telling
            }
            _ if !(speaks_of_solutions || self.varies || self.is_telling) => false,
            _ => 2 * times >= self.seen || times > 2 && self.is_telling,
        };
        let is_always = |times: usize| times == self.seen && times > 0;
        number.leaning = match self.unique > self.all {
            true => is_usual(self.unique).then_some(Counted::Unique),
            false => is_usual(self.all).then_some(Counted::All),
        };
        let is_open = match number.role {
            // `Size: 92` is the size of a list.
            Role::Size => is_asked && self.size == 0 && self.seen > 1,
            Role::Likely(_) if is_always(self.size) && self.seen > 1 => true,
            role => role == Role::Unexplained,
        };
        if !is_open {
            return;
        }
        number.role = match number.leaning {
            _ if is_always(self.size) && number.leaning.is_none() => Role::Size,
            Some(of)
                if of == Counted::All
                    || self.seen > 1
                    || speaks_of_solutions
                    || self.is_telling =>
            {
                Role::Count(of)
            }
            _ if is_always(self.removed) && !is_always(self.nearly)
                || !self.varies && self.seen > 2 && is_asked =>
            {
                Role::Other
            }
            _ if is_usual(self.nearly) && (self.seen > 1 || speaks_of_solutions) => {
                Role::Count(Counted::Either)
            }
            _ => Role::Unexplained,
        };
    }
}
