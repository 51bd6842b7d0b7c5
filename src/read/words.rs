//! The words that tell a size from a count, and a count from a timing.
//!
//! No verdict needs a word to be here. Without it a number is known by how it behaves, or doubted.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// One solution, which a number after it names: `Solution 3`.
    Solution,
    /// What is counted.
    Solutions,
    /// Introduces a count without saying of what.
    Total,
    Found,
    All,
    Unique,
    /// People mean either "unique" or only "different" by it.
    Distinct,
    Symmetry,
    /// Makes [`Self::Symmetry`] mean [`Self::Unique`].
    Without,
    /// Undoes that: `before removing symmetries`.
    Before,
    Removed,
    /// May stand between a count and what it counts.
    Adjective,
    /// May stand between what is counted and its count.
    Filler,
    Size,
    Queens,
    Board,
    For,
    By,
    Of,
    /// `3rd`, `no. 3`.
    Ordinal,
    /// Follows a number that is no count.
    Unit,
    /// Names a number that is no count.
    Measure,
    /// Stands straight before a limit or a sample's length.
    Bound,
    /// What a search does with queens: `16 queen placements`.
    Moves,
    Row,
    Column,
    /// Asks for input.
    Ask,
    /// One of our own commands, echoed after our prompt.
    Command,
    No,
    Possible,
    Impossible,
    /// Says that there are just so many, where the number may be a word.
    Exactly,
    /// Speaks of printing, or of which sizes are taken, and so denies no solution.
    Refusal,
    /// Speaks of a search that is not over.
    Step,
    /// Ends the session, or sums it up.
    Farewell,
    Error,
}

use Meaning::*;

/// A `*` makes a stem. Chinese, Japanese and Korean are looked up a character at a time.
#[rustfmt::skip]
const VOCABULARY: [(Meaning, &str); 36] = [
    (Solution, "solution sol soln placement arrangement configuration answer result way solución \
        solucion solução solucao soluzione lösung loesung oplossing решение rozwiązanie 解 해"),
    (Solutions, "solutions sols solns placements arrangements configurations answers results ways \
        soluciones soluções solucoes soluzioni lösungen loesungen oplossingen решений решения \
        rozwiązań rozwiązania çözüm solusi 解 해"),
    (Total, "total* overall count num number amount anzahl gesamt insgesamt nombre número numero cantidad \
        aantal всего количество answer result output got ans 共"),
    (Found, "found gefunden* encontrad* trouvé* trovat* gevonden найдено there"),
    (All, "all alle todas toutes tutte все complete full including"),
    (Unique, "unique* uniq únic* unica* unico* uniche eindeutig* einzigartig* uniek* уникальн* \
        fundamental* inequivalent canonical essentially 质"),
    (Distinct, "distinct* distint* different* diferentes différentes verschieden* reduced \
        representative*"),
    (Symmetry, "symmetr* simetr* simétr* simmetr* symétr* симметр* rotation* rotacion* rotated \
        reflection* reflected mirror* isomorph* equivalen* duplicate* spiegel* drehung*"),
    (Without, "up excluding ignoring modulo mod without remov* eliminat* filter* non no under \
        apart classes auf ohne sin salvo sem sans près senza без"),
    (Before, "before prior vor antes avant"),
    (Removed, "removed eliminated discarded skipped dropped"),
    (Adjective, "are of possible valid total such all non distinct different correct legal"),
    (Filler, "a an the is are was were of for with on in to all found valid possible number count \
        total chess problem puzzle s x by distinct different have has been be exist* up non and \
        or there de des del di du la le el los las der die ist sind gefunden encontradas"),
    (Size, "n size dimension* order größe groesse grösse tamaño tamanho taille размер big large"),
    (Queens, "queen* reinas reines damen damas dames rainhas regine ферз* 皇"),
    (Board, "board* chessboard* grid brett tablero tabuleiro échiquier"),
    (For, "for für fuer para pour per voor для"),
    (By, "x by"),
    (Of, "of de des di der"),
    (Ordinal, "st nd rd th no nr number 第"),
    (Unit, "s ms ns us µs μs sec secs second* millis* milisec* micros* nanos* min minutes nodes \
        steps calls kb mb bytes threads cores times iterations moves attempts tries backtracks \
        conflicts sekunden segundos secondes more"),
    (Measure, "time* elapsed took runtime duration zeit tiempo temps tempo nodes steps calls \
        iteration* generation* attempts backtracks seed version depth tried tested checked explored \
        examined visited invalid incorrect wrong rejected partial fitness conflicts attacks \
        expected position* far running"),
    (Bound, "first last top showing than least most only out"),
    (Moves, "placements placed moves positions"),
    (Row, "row y"),
    (Column, "col column x"),
    (Ask, "enter input type choose select give please how what which insert quit gib geben bitte \
        eingabe eingeben ingres* introdu* entrez digite inserisci введите 输"),
    (Command, "count list place all unique show"),
    (No, "no not doesn don cannot kein* nicht ninguna aucune pas nessuna nenhuma não geen нет 无 没"),
    (Possible, "possible exist* solvable placed möglich"),
    (Impossible, "impossible imposible unmöglich unsolvable nonexistent"),
    (Exactly, "there only exactly just"),
    (Refusal, "print* shown listed display* more other further must least less below smaller"),
    (Step, "try* tried partial step debug* trace initial* start* check* test* candidate current* \
        backtrack* placing placed removing iteration attempt* depth visit* dbg"),
    (Farewell, "bye goodbye exiting quitting thanks thank session grand cumulative adiós \
        adios tschüss revoir ciao"),
    (Error, "error* exception* fatal overflow abort* killed crash* panic* fault"),
];

/// Some meanings.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Meanings(u64);

impl Meanings {
    pub fn of(word: &str) -> Self {
        static BY_WORD: LazyLock<FxHashMap<&str, Meanings>> = LazyLock::new(|| {
            let mut by_word = FxHashMap::<_, Meanings>::default();
            for (meaning, words) in VOCABULARY {
                for word in words.split_whitespace() {
                    by_word.entry(word).or_default().0 |= 1 << meaning as u8;
                }
            }
            by_word
        });
        let look_up = |word: &str| BY_WORD.get(word).copied().unwrap_or_default();
        let word = word.to_lowercase();
        let mut meanings = look_up(&word);
        let mut stem = String::new();
        for letter in word.chars().take(40) {
            stem.extend([letter, '*']);
            meanings = meanings.and(look_up(&stem));
            stem.pop();
            if letter >= '\u{3000}' {
                meanings = meanings.and(look_up(letter.encode_utf8(&mut [0; 4])));
            }
        }
        meanings
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, meaning: Meaning) -> bool {
        self.0 >> meaning as u8 & 1 == 1
    }

    pub fn has_any(self, meanings: &[Meaning]) -> bool {
        meanings.iter().any(|&meaning| self.has(meaning))
    }

    pub fn say_unique(self) -> bool {
        self.has(Unique) || self.has(Symmetry) && self.has(Without) && !self.has(Before)
    }
}

/// Whether a line is from a stack trace of Java, Python, C, C++, Go, Rust or Node.
pub fn is_crash(line: &str) -> bool {
    const SIGNS: [&str; 13] = [
        "Exception in thread",
        "Traceback (most recent",
        "Segmentation fault",
        "(core dumped)",
        "stack smashing",
        "AddressSanitizer",
        "double free",
        "Bus error",
        "Floating point exception",
        "Unhandled exception",
        "terminate called",
        "panicked at",
        "has overflowed its stack",
    ];
    let place = line.trim_end_matches(')').rsplit_once(':');
    let is_frame = line.starts_with([' ', '\t'])
        && line.trim_start().starts_with("at ")
        && place.is_some_and(|(file, row)| file.contains(['.', '/']) && row.parse::<u32>().is_ok());
    let is_assertion = line.contains("Assertion ") && line.contains(" failed");
    is_frame
        || is_assertion
        || line.starts_with("panic: ")
        || SIGNS.iter().any(|sign| line.contains(sign))
}
