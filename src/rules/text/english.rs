//! English grammar for messages: articles, plurals and numerals.

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let mut capitalised = String::with_capacity(text.len());
    capitalised.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    capitalised + letters.as_str()
}

pub(crate) fn with_article(noun: &str) -> String {
    with_own_article(None, noun)
}

/// Puts `article` before `noun`. It may be empty, for a proper name; `None` picks "a" or "an".
pub(crate) fn with_own_article(article: Option<&str>, noun: &str) -> String {
    let usual = || if in_definite::is_an(noun) == in_definite::Is::An { "an" } else { "a" };
    format!("{} {noun}", article.unwrap_or_else(|| usual())).trim_start().to_owned()
}

/// Names in a sentence, as in "a, b and c". Past the first few, the rest are counted.
pub(crate) fn listed(mut names: Vec<String>) -> String {
    const MOST_NAMED: usize = 4;
    if names.len() > MOST_NAMED + 1 {
        let rest = names.split_off(MOST_NAMED).len();
        names.push(format!("{} more", numeral(rest)));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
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
