//! English grammar for messages: articles, plurals and numerals.

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

pub(crate) fn with_article(noun: &str) -> String {
    with_own_article(None, noun)
}

/// Puts `article` before `noun`. It may be empty, for a proper name; `None` picks "a" or "an".
pub(crate) fn with_own_article(article: Option<&str>, noun: &str) -> String {
    let vowel = noun.starts_with(|first: char| "aeiou".contains(first.to_ascii_lowercase()));
    format!("{} {noun}", article.unwrap_or(if vowel { "an" } else { "a" })).trim_start().to_owned()
}

pub(crate) fn plural(noun: &str) -> String {
    if let Some((head, tail)) = noun.split_once(" of ") {
        return format!("{} of {tail}", plural(head));
    }
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// Counts that read better as words, from zero up.
pub(crate) const NUMERALS: [&str; 11] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub(crate) fn numeral(count: usize) -> String {
    NUMERALS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}
