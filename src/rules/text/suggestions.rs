//! Errors in what a user typed, and guesses at what they meant.

/// An error in text that a user typed, with the cause and often a suggestion.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub(crate) String);

impl BadInput {
    pub(crate) fn unknown<S: AsRef<str>>(
        what: &str,
        found: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        Self(match suggest(found, known) {
            Some(help) => format!("unknown {what} `{found}`; {help}"),
            None => format!("unknown {what} `{found}`"),
        })
    }
}

/// How alike two words are, from 0 for nothing in common to 1 for the same word.
pub(crate) fn likeness(typed: &str, word: &str) -> f64 {
    let (typed, word) = (typed.to_lowercase(), word.to_lowercase());
    let edits = strsim::normalized_damerau_levenshtein(&typed, &word);
    let abbreviates = typed.len() > 2 && word.contains(&typed);
    if abbreviates { 0.6 + 0.4 * edits } else { edits }
}

/// Help for an unknown word: the nearest of `known`, or a list of them all if none is near and they are few.
pub(crate) fn suggest<S: AsRef<str>>(
    found: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    const NEAR: f64 = 0.55;
    const FEW: usize = 80;
    let known: Vec<S> = known.into_iter().collect();
    let scored = known.iter().map(|word| (likeness(found, word.as_ref()), word.as_ref()));
    let (score, nearest) = scored.rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
    if score >= NEAR {
        return Some(format!("did you mean `{nearest}`?"));
    }
    let all: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    (all.len() <= FEW).then(|| format!("expected one of: {}", all.join(", ")))
}
