//! Splits text into numbers, words and signs.

/// Stands for an entry that cannot be a row: negative, far too large, or no whole number.
pub const NOT_A_ROW: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A whole number: digits, perhaps after a minus sign, or as NumPy saves it, `1.2e+01`.
    Number(&'a str),
    /// Letters, perhaps with digits; also a decimal fraction, or an ordinal such as `3rd`.
    Word(&'a str),
    Sign(char),
}

/// The tokens of a text, each with its offset. Spaces, tabs and quotes only part them.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> + Clone {
    let bytes = text.as_bytes();
    let skip = move |mut at: usize, wanted: fn(&u8) -> bool| {
        while bytes.get(at).is_some_and(wanted) {
            at += 1;
        }
        at
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = skip(end, |byte| matches!(byte, b' ' | b'\t' | b'"' | b'\''));
        let first = *bytes.get(start)?;
        let is_minus = first == b'-' && (start == 0 || !bytes[start - 1].is_ascii_alphanumeric());
        let digits = start + usize::from(is_minus);
        end = skip(digits, u8::is_ascii_digit);
        let token = if end > digits {
            let number = Token::Number(&text[start..end]);
            if bytes.get(end) == Some(&b'.') && bytes.get(end + 1).is_some_and(u8::is_ascii_digit) {
                let fraction = end + 1;
                end = skip(fraction, u8::is_ascii_digit);
                let is_whole = bytes[fraction..end].iter().all(|&digit| digit == b'0');
                if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[end..] {
                    end = skip(end + 2, u8::is_ascii_digit);
                    let word = &text[start..end];
                    if whole(word).is_some() { Token::Number(word) } else { Token::Word(word) }
                } else if is_whole {
                    number
                } else {
                    Token::Word(&text[start..end])
                }
            } else if is_among(&text[end..skip(end, u8::is_ascii_alphabetic)], "st nd rd th") {
                end += 2;
                Token::Word(&text[start..end])
            } else {
                number
            }
        } else if first.is_ascii_alphabetic() {
            // The x of 8x8 is a word by itself.
            let is_times = start > 0 && bytes[start - 1].is_ascii_digit();
            end = skip(
                start,
                if is_times { u8::is_ascii_alphabetic } else { u8::is_ascii_alphanumeric },
            );
            match &text[start..end] {
                "true" | "True" => Token::Number("1"),
                "false" | "False" => Token::Number("0"),
                word => Token::Word(word),
            }
        } else {
            let sign = text[start..].chars().next()?;
            end = start + sign.len_utf8();
            Token::Sign(sign)
        };
        Some((start, token))
    })
}

/// The value of a [`Token::Number`], or [`NOT_A_ROW`].
pub fn value(number: &str) -> u32 {
    whole(number).and_then(|number| number.try_into().ok()).unwrap_or(NOT_A_ROW)
}

/// `None` if it is negative or has a fraction. One too large to hold becomes the largest.
pub fn whole(number: &str) -> Option<u64> {
    let is_whole = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
    number.parse().ok().or_else(|| number.parse().ok().filter(is_whole).map(|number| number as u64))
}

/// Whether a word is in a list of words parted by spaces, in any letter case.
pub fn is_among(word: &str, list: &str) -> bool {
    let mut known = list.as_bytes().split(|&byte| byte == b' ');
    !word.is_empty() && known.any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// The column and row of a square such as `b4` or `Qb4`.
pub fn square(word: &str) -> Option<[u32; 2]> {
    let is_piece =
        word.starts_with('Q') && word.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic);
    let (letter, row) = word[usize::from(is_piece)..].split_at_checked(1)?;
    let column =
        letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a').filter(|&at| at < 26)?;
    Some([u32::from(column) + 1, row.parse().ok().filter(|_| !row.starts_with('+'))?])
}
