//! The mistakes that show only to whoever asks the questions, and the options for other dialogues.

use crate::check::Cause;

pub const TRY_SOLVER: &str = "To judge only its answers, use --solver.";
pub const TRY_INPUT: &str = "Say what to type for each size, as in --input \"{n} y\".";
pub const TRY_PLACE: &str =
    "It prints one matrix, as the judge's problem asks. To grade it for that, use --place.";

pub const ANSWERS_ONCE: Cause = Cause::of_dialogue(
    "answers-once",
    "it answers only once, or asks something else next",
    "read each size in a loop, and ask nothing else",
);
pub const ONLY_ZERO_QUITS: Cause = Cause::of_dialogue(
    "only-zero-quits",
    "a negative number is taken for a size",
    "test n <= 0, not n == 0, before anything uses n",
);
pub const DOES_NOT_QUIT: Cause = Cause::of_dialogue(
    "does-not-quit",
    "it goes on after 0, or waits for more input",
    "read one number at a time, and exit as soon as n <= 0",
);
pub const CRASHES_ON_ZERO: Cause = Cause::of_dialogue(
    "crashes-on-zero",
    "it crashes on the 0 that should end it",
    "test n <= 0 before anything uses n, and look at what runs after the loop",
);
pub const NO_ANSWER_IN_TIME: Cause = Cause::of_dialogue(
    "no-answer-in-time",
    "a loop never ends, or the search is too slow",
    "test each queen as it is placed, and see that every loop advances",
);
pub const ROWS_FROM_ZERO: Cause = Cause::of_dialogue(
    "rows-from-zero",
    "rows are counted from 0",
    "add 1 to each row as it is printed",
);
pub const WRONG_THRESHOLD: Cause = Cause::of_dialogue(
    "wrong-threshold",
    "the lists stop at the wrong size, or never",
    "print the solutions if n <= 8, and only then",
);
pub const UNIQUE_ONLY: Cause = Cause::of_dialogue(
    "unique-only",
    "it prints only the unique solutions",
    "print them all, or grade it without --all",
);
