//! Finds the letters in the rules that no font can draw, for `scrywell check`.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use swash::FontRef;

use crate::rules::{Fault, Rules, Span};

/// A warning for each text in the rules with a letter that neither the game's fonts nor the system's can draw.
pub(crate) fn missing_letters(rules: &Rules) -> Vec<Fault> {
    let mut missing = rules.rare_letters.clone();
    let keep_those_lacking = |missing: &mut BTreeMap<char, Span>, bytes: &[u8], index: u32| {
        let letters = FontRef::from_index(bytes, index as usize).map(|it| it.charmap());
        missing.retain(|&letter, _| letters.is_none_or(|it| it.map(letter) == 0));
    };
    keep_those_lacking(&mut missing, dejavu::sans::regular(), 0);
    if missing.is_empty() {
        return Vec::new();
    }
    let mut system = fontique::Collection::default();
    let families: Vec<_> = system.family_names().map(str::to_owned).collect();
    for family in families.iter().filter_map(|name| system.family_by_name(name)) {
        if let Some(font) = family.default_font()
            && let Some(bytes) = font.load(None)
        {
            keep_those_lacking(&mut missing, bytes.as_ref(), font.index());
        }
    }
    let mut texts = IndexMap::<_, (&Span, String)>::new();
    missing.iter().for_each(|(&letter, at)| {
        texts.entry(at.line()).or_insert((at, String::new())).1.push(letter)
    });
    let warning = |(at, letters): (&Span, String)| {
        let fault = Fault::warning(format!(
            "no font on this machine has `{letters}`, which will show as boxes"
        ));
        fault.at(at).help(
            "install a font for this script, such as one of Noto's; other players need one too"
                .to_owned(),
        )
    };
    texts.into_values().take(Fault::MAX_REPORTED).map(warning).collect()
}
