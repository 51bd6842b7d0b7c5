//! What a program's stderr says of how it ended.

use crate::read::words;

/// The frames of these belong to a language, and not to the student.
const LIBRARIES: [&str; 9] = [
    "at java.",
    "at jdk.",
    "at sun.",
    "node:",
    "/lib/python",
    "\\Lib\\",
    "\\lib\\",
    "<frozen",
    "/rustc/",
];

pub fn is_end_of_input(stderr: &str) -> bool {
    let is_java = stderr.contains("NoSuchElementException") && stderr.contains("Scanner");
    is_java || stderr.contains("EOFError")
}

/// The few lines that a student needs: what went wrong, and where in their own code.
pub fn gist(stderr: &str) -> Vec<&str> {
    let lines: Vec<_> = stderr.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_frame = |line: &&str| line.starts_with("at ") || line.starts_with("File \"");
    let is_own = |line: &&str| is_frame(line) && !LIBRARIES.iter().any(|name| line.contains(name));
    let all = || lines.iter().copied();
    // Python says last what the others say first.
    let (error, frame) = if stderr.contains("Traceback (most") {
        (lines.last().copied(), all().rfind(is_own))
    } else {
        let above = all().take_while(|line| !is_frame(line));
        (above.filter(|line| words::is_error(line)).last(), all().find(is_own))
    };
    match (error, frame, &lines[..]) {
        (Some(error), Some(frame), _) => vec![error, frame],
        (_, _, &[first, second, _, .., last]) => vec![first, second, last],
        _ => lines,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_gives_its_error_and_the_students_own_frame() {
        let java = "Exception in thread \"main\" java.util.ConcurrentModificationException
            at java.base/java.util.ArrayList$Itr.next(ArrayList.java:967)
            at Queens.reduce(Queens.java:41)
            at Queens.main(Queens.java:9)";
        assert_eq!(gist(java)[1], "at Queens.reduce(Queens.java:41)");
        let python = "Traceback (most recent call last):
            File \"queens.py\", line 30, in <module>
            File \"queens.py\", line 12, in pick
            File \"/usr/lib/python3.11/random.py\", line 373, in choice
            IndexError: Cannot choose from an empty sequence";
        let error = "IndexError: Cannot choose from an empty sequence";
        assert_eq!(gist(python), [error, "File \"queens.py\", line 12, in pick"]);
    }
}
