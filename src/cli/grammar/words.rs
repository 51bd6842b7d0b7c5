//! Splits a typed line into words. Unlike a shell, it leaves braces and Windows paths alone.

/// Each opening quote with its closing one, a word processor's too.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

pub struct Word {
    pub text: String,
    /// Where it starts and ends in the line, with its quotes.
    pub span: std::ops::Range<usize>,
}

/// Quotes around a whole word, or a backslash before a space, keep a file name together. A quote
/// that is left open runs to the end of the line.
pub fn locate(line: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let quoted =
            QUOTES.iter().find_map(|&(open, close)| Some((rest.strip_prefix(open)?, close)));
        let (text, after) = match quoted {
            Some((inside, close)) => {
                let ends = inside.match_indices(close);
                let mut cuts = ends.map(|(at, quote)| (&inside[..at], &inside[at + quote.len()..]));
                let cut =
                    cuts.find(|(_, after)| after.chars().next().is_none_or(char::is_whitespace));
                let (text, after) = cut.unwrap_or((inside, ""));
                (text.into(), after)
            }
            None => {
                let mut spaces = rest.match_indices(char::is_whitespace).map(|(at, _)| at);
                let end = spaces.find(|&at| !rest[..at].ends_with('\\')).unwrap_or(rest.len());
                (rest[..end].replace("\\ ", " "), &rest[end..])
            }
        };
        words.push(Word { text, span: line.len() - rest.len()..line.len() - after.len() });
        rest = after.trim_start();
    }
    words
}

pub fn split(line: &str) -> Vec<String> {
    locate(line.trim()).into_iter().map(|word| word.text).collect()
}

/// The words before an unquoted `> FILE` or `| PROGRAM`, and the rest of the line. Placements may
/// hold these signs too, but not before a name.
pub fn split_at_redirection(line: &str) -> Option<(Vec<String>, &str)> {
    if !line.contains(['>', '|']) || line.trim().contains('\n') {
        return None;
    }
    let words = locate(line);
    let rest = |word: &Word| line[word.span.start..].trim_end();
    let is_name =
        |text: &str| text.chars().take(2).filter(|letter| letter.is_alphabetic()).count() == 2;
    let redirects = |word: &Word| match rest(word).split_at_checked(1) {
        Some((">", file)) => file.contains(|letter: char| letter.is_alphabetic()),
        Some(("|", program)) => is_name(program.trim_start()),
        _ => false,
    };
    let at = words.iter().position(redirects).filter(|&at| at > 0)?;
    Some((words[..at].iter().map(|word| word.text.clone()).collect(), rest(&words[at])))
}
