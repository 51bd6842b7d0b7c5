//! What a program gave for each size: its lists, and the numbers that may be counts. This is rule 6
//! of [`crate::read`].

use std::collections::{BTreeMap, HashMap, HashSet};

use super::program::{NoRun, Run};
use super::report::{Outcome, quote};
use crate::check::{Demand, Evidence, Finding, Judge};
use crate::published;
use crate::read::lex::{self, Key};
use crate::read::{self, Figure, Listing, Mention, SMALLEST_TELLING, Size, Transcript, words};
use crate::solve::Control;

/// A program's runs, each read in the light of the others.
pub struct Papers<'a> {
    runs: &'a [Run],
    transcripts: Vec<Transcript>,
    /// What it printed when it was asked no size.
    banner: Transcript,
}

impl<'a> Papers<'a> {
    pub fn read(banner: &str, runs: &'a [Run], control: &Control) -> Result<Self, NoRun> {
        let mut transcripts = read_with(banner, runs, banner, control)?;
        let banner = transcripts.pop().unwrap_or_default();
        Ok(Self { runs, transcripts, banner })
    }

    /// The listings of a size, without those that only show some solutions again.
    pub fn lists(&self, n: usize) -> Vec<&Listing> {
        let listings = self.transcripts.iter().flat_map(|transcript| &transcript.listings);
        listings.filter(|listing| listing.n == Some(n) && !listing.is_illustration).collect()
    }

    /// Whether words for part 2 head the list of a size, or stand beside its length.
    pub fn calls_unique(&self, n: usize, len: usize) -> bool {
        let texts = self.runs.iter().zip(&self.transcripts).filter(|(run, _)| run.n() == n);
        let mut numbers = texts.flat_map(|(_, text)| &text.prose).flat_map(|it| it.mentions());
        self.lists(n).iter().any(|list| list.speaks_of_part_two())
            || numbers.any(|it| it.is_of_part_two && it.figure.is(len))
    }
}

/// Reads the answers to single sizes, and last another text of the same program.
pub fn read_with(
    banner: &str,
    runs: &[Run],
    other: &str,
    control: &Control,
) -> Result<Vec<Transcript>, NoRun> {
    let sized = runs.iter().map(|run| (Size::Asked(run.n()), run.stdout.as_str()));
    let texts: Vec<_> = sized.chain([(Size::Unknown, other)]).collect();
    Ok(read::answers(banner, &texts, control)?)
}

/// The line of a number, without the prompt that it follows.
pub fn line_of(number: &Mention) -> String {
    let answer = words::without_prompt(&number.phrase.text);
    quote(if lex::figures(answer).any(|it| it == number.figure) {
        answer
    } else {
        &number.phrase.text
    })
}

pub fn truth(n: usize, unique: bool) -> usize {
    published::count(n, unique).map_or(0, |count| count as usize)
}

pub struct Exam<'a> {
    /// The smallest size first.
    pub replies: Vec<Reply<'a>>,
    /// Where the count of all solutions seems to stand, and the unique count.
    places: [Option<Key>; 2],
}

/// What came for one size.
pub struct Reply<'a> {
    pub run: &'a Run,
    pub transcript: &'a Transcript,
    pub findings: Vec<Finding<'a>>,
    /// Those that may be counts.
    pub numbers: Vec<Mention<'a>>,
    /// Those too that are the same for every size, as a wrong count may be.
    not_in_banner: Vec<Mention<'a>>,
    /// Its words that the banner lacks, in lower case.
    pub words: Vec<String>,
}

impl<'a> Exam<'a> {
    pub fn new(
        papers: &'a Papers,
        demand: impl Fn(&Listing) -> Option<Demand>,
        control: &Control,
    ) -> Result<Self, NoRun> {
        let mentions = |text: &'a Transcript| {
            text.prose.iter().flat_map(|it| it.mentions()).collect::<Vec<_>>()
        };
        let words = |text: &Transcript| {
            let said: Vec<_> = text.prose.iter().map(|phrase| phrase.said()).collect();
            said.iter().flat_map(|said| lex::words(said)).map(String::from).collect::<Vec<_>>()
        };
        let (in_banner, banner_words) = (mentions(&papers.banner), words(&papers.banner));
        let banner_words: HashSet<_> = banner_words.into_iter().collect();
        let mut judge = Judge::new(control);
        let mut replies = Vec::new();
        for (run, transcript) in papers.runs.iter().zip(&papers.transcripts) {
            let judged = |listing: &'a Listing| {
                judge.judge(listing, demand(listing).filter(|_| !listing.is_illustration), true)
            };
            let findings = transcript.listings.iter().map(judged).collect::<Result<_, _>>()?;
            let mut words = words(transcript);
            words.retain(|word| !banner_words.contains(word));
            let numbers = mentions(transcript);
            replies.push(Reply {
                run,
                transcript,
                findings,
                not_in_banner: numbers.clone(),
                numbers,
                words,
            });
        }

        let idle = idle_places(&replies, &in_banner);
        let banner_places: HashSet<_> = in_banner.iter().map(|it| it.place).collect();
        for reply in &mut replies {
            // A program that solves n = 0 before it quits has a count in its banner.
            for printed in in_banner.iter().take(100) {
                let is_it = |it: &Mention| (it.place, it.figure) == (printed.place, printed.figure);
                reply.numbers.iter().rposition(is_it).map(|at| reply.numbers.remove(at));
            }
            reply.numbers.retain(|it| !idle.contains(&it.place));
            reply
                .not_in_banner
                .retain(|it| !(idle.contains(&it.place) && banner_places.contains(&it.place)));
        }
        let places = [false, true].map(|unique| place_of_count(&replies, unique));
        Ok(Self { replies, places })
    }

    pub fn reply(&self, n: usize) -> Option<&Reply<'a>> {
        self.replies.iter().find(|reply| reply.n() == n)
    }

    pub fn telling(&self) -> impl Iterator<Item = &Reply<'a>> + Clone {
        self.replies.iter().filter(|reply| reply.n() >= SMALLEST_TELLING)
    }

    /// The outcome of a rule for these sizes.
    pub fn judge(
        &self,
        sizes: impl IntoIterator<Item = usize>,
        rule: impl Fn(&Reply) -> Outcome,
    ) -> Outcome {
        Outcome::of_all(
            sizes.into_iter().map(|n| self.reply(n).map_or_else(|| Outcome::unreached(n), &rule)),
        )
    }

    pub fn is_in_place(&self, number: &Mention, unique: bool) -> bool {
        self.places[usize::from(unique)] == Some(number.place)
    }

    /// What seems to be meant as a count, where the true one is absent. It is only ever quoted, and
    /// tried against mistakes.
    pub fn stated<'r>(&self, reply: &Reply<'r>, unique: bool) -> Option<Mention<'r>> {
        let placed = reply.not_in_banner.iter().rev().filter(|it| self.is_in_place(it, unique));
        let is_said = |it: &&Mention| {
            it.is_of_solutions && it.is_of_part_two == unique && !it.figure.is(reply.n())
        };
        placed
            .min_by_key(|it| it.is_of_part_two != unique)
            .or(reply.numbers.iter().rfind(is_said).filter(|_| reply.n() < SMALLEST_TELLING))
            .copied()
    }

    /// The failure of a count that is not there.
    pub fn fails_to_count(&self, reply: &Reply, unique: bool) -> Outcome {
        let kind = if unique { "a unique count" } else { "a count" };
        let expected = format!("{kind} of {}", truth(reply.n(), unique));
        match self.stated(reply, unique) {
            Some(stated) => reply.run.fails(line_of(&stated), expected),
            None if !reply.run.has_quit() => reply.run.fails_to_answer(expected),
            None => reply.run.fails(format!("no such count in {}", reply.quote()), expected),
        }
    }

    /// `counts` says whether the program gives the count of all solutions, and the unique count.
    pub fn evidence(&self, counts: [bool; 2]) -> Evidence<'a> {
        let mut evidence = Evidence::default();
        for reply in &self.replies {
            for unique in [false, true] {
                let true_count = Figure::Natural(truth(reply.n(), unique) as u128);
                let is_denied = || {
                    (!unique && reply.says(words::says_none) && reply.lists().count() == 0)
                        .then_some(Figure::Natural(0))
                };
                let count = match reply.has_count(unique) {
                    true => Some(true_count),
                    false => self.stated(reply, unique).map(|it| it.figure).or_else(is_denied),
                };
                let count =
                    count.filter(|_| counts[usize::from(unique)]).map(|it| (it, it != true_count));
                // That a crash cut a list short is no mistake of the search.
                let is_whole = |list: &&Finding| {
                    reply.run.has_quit() || list.has_wrong_entry() || !list.has_wrong_list()
                };
                let list = reply.lists().find(|list| list.is_unique() == unique).filter(is_whole);
                evidence.add(Some(reply.n()), unique, count, list);
            }
        }
        evidence
    }
}

/// The places that echo n, never change, count 1, 2, 3, or are only those of the banner.
fn idle_places(replies: &[Reply], in_banner: &[Mention]) -> HashSet<Key> {
    let mut by_place = HashMap::<Key, BTreeMap<usize, Vec<Mention>>>::new();
    let sized = replies.iter().map(|reply| (reply.n(), &reply.numbers[..]));
    for (n, numbers) in sized.chain([(0, in_banner)]) {
        for &number in numbers {
            by_place.entry(number.place).or_default().entry(n).or_default().push(number);
        }
    }
    let figures =
        |numbers: &Vec<Mention>| numbers.iter().map(|it| it.figure.whole()).collect::<Vec<_>>();
    let counts_up = |four: &[Option<i128>]| {
        four.windows(2).all(|two| two[0].is_some_and(|it| Some(it + 1) == two[1]))
    };
    by_place.retain(|_, by_size| {
        let large: Vec<_> =
            by_size.range(SMALLEST_TELLING..).map(|(&n, it)| (n, figures(it))).collect();
        let is_ordinal = large.iter().any(|(_, figures)| figures.windows(4).take(2).any(counts_up));
        let is_banner =
            by_size.get(&0).is_some_and(|first| by_size.values().all(|it| it.len() == first.len()));
        let is_echo =
            large.iter().all(|(n, figures)| figures.iter().all(|&it| it == Some(*n as i128)));
        // To say of every size that it has 0 solutions is to say something.
        let is_nought = !by_size.contains_key(&0)
            && by_size.values().flatten().all(|it| it.figure.is(0) && it.is_of_solutions);
        let is_constant = !is_nought && large.iter().all(|(_, figures)| *figures == large[0].1);
        is_ordinal || is_banner || large.len() > 2 && (is_echo || is_constant)
    });
    by_place.into_keys().collect()
}

/// The place that most often holds the true count, or else one whose words say that it should.
fn place_of_count(replies: &[Reply], unique: bool) -> Option<Key> {
    let mut agreeing = BTreeMap::<Key, HashSet<usize>>::new();
    for reply in replies.iter().filter(|reply| reply.n() >= SMALLEST_TELLING) {
        for number in reply.numbers.iter().filter(|it| it.figure.is(truth(reply.n(), unique))) {
            agreeing.entry(number.place).or_default().insert(reply.n());
        }
    }
    let proven = agreeing
        .into_iter()
        .filter(|(_, sizes)| sizes.len() > 2)
        .max_by_key(|(_, sizes)| sizes.len());
    let by_words = |reply: &Reply| {
        let mut others = reply.not_in_banner.iter().filter(|it| !it.figure.is(reply.n()));
        let is_said = |it: &&Mention| {
            if unique { it.is_of_part_two } else { it.is_of_solutions && !it.is_of_part_two }
        };
        let first = reply.numbers.iter().find(|it| !unique && !it.figure.is(reply.n()));
        reply.numbers.iter().find(is_said).or(others.find(is_said)).or(first).map(|it| it.place)
    };
    proven.map(|(place, _)| place).or_else(|| replies.iter().rev().find_map(by_words))
}

impl<'a> Reply<'a> {
    pub fn n(&self) -> usize {
        self.run.n()
    }

    /// Its lists, without those that only show some solutions again.
    pub fn lists(&self) -> impl Iterator<Item = &Finding<'a>> + Clone {
        self.findings.iter().filter(|finding| !finding.listing.is_illustration)
    }

    pub fn has_count(&self, unique: bool) -> bool {
        self.numbers.iter().any(|number| number.figure.is(truth(self.n(), unique)))
    }

    pub fn has_numbers(&self) -> bool {
        !self.not_in_banner.is_empty()
    }

    pub fn has_one_number(&self) -> bool {
        self.not_in_banner.iter().filter(|it| !it.figure.is(self.n())).count() == 1
    }

    pub fn says(&self, is_so: fn(&str) -> bool) -> bool {
        is_so(&self.words.join(" "))
    }

    /// Whether so much is left that it may be solutions, in a notation that we do not know.
    pub fn has_unread(&self) -> bool {
        let (n, all) = (self.n(), truth(self.n(), false));
        !self.transcript.set_aside().is_empty()
            || self.not_in_banner.len() > n * all.min(4) + 4
            || self.transcript.prose.len() >= all.max(truth(7, false))
    }

    /// Some of its output, from its first word that the banner lacks.
    pub fn quote(&self) -> String {
        let is_banner = |line: &&str| {
            let line = line.to_lowercase();
            !self.words.is_empty() && !lex::words(&line).any(|word| self.words[0] == word)
        };
        let lines = self.run.stdout.lines().skip_while(is_banner).take(20);
        let answer = |line| if self.words.is_empty() { line } else { words::without_prompt(line) };
        quote(&lines.map(answer).collect::<Vec<_>>().join("\n"))
    }

    pub fn doubt(&self, what: String) -> Outcome {
        Outcome::NotJudged(format!("for n = {}, {what}", self.n()))
    }
}
