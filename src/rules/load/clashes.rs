//! Warns where two packs change the same thing, and the later one does not require the earlier.

use bevy::platform::collections::HashSet;

use super::{entries::RawDefinitions, packs::PackLayer, rows::row_ids, tree::RonNode};
use crate::rules::fault::{Fault, Span};

/// How many of a definition's latest changes each new one is compared with.
const MAX_COMPARED: usize = 1000;

pub(super) fn clashes(entries: &RawDefinitions, layers: &[PackLayer]) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for ((kind, id), changes) in &entries.overwritten {
        for (nth, (part, span)) in changes.iter().enumerate() {
            let later = &layers[span.file.layer];
            let clash = changes[..nth].iter().rev().take(MAX_COMPARED).find(|(other, at)| {
                let strangers = ![0, span.file.layer].contains(&at.file.layer)
                    && !later.builds_on.contains(&at.file.layer);
                let whole_is_lost = part.is_empty() || other.is_empty();
                let overlap = part.iter().zip(other).all(|(a, b)| a == b && !a.is_empty());
                strangers && (whole_is_lost || overlap)
            });
            let Some((_, earlier)) = clash.filter(|_| warnings.len() < Fault::MAX_REPORTED) else {
                continue;
            };
            let within: String = part
                .iter()
                .rev()
                .filter(|it| !it.is_empty())
                .map(|it| format!("{it} of "))
                .collect();
            let (first, second) = (layers[earlier.file.layer].folder.name(), later.folder.name());
            let warning = Fault::warning(format!(
                "`{first}` and `{second}` both change {within}the {kind} `{id}`"
            ));
            warnings.push(
                warning.help(format!("`{second}` comes later, so it wins over {earlier}")).at(span),
            );
        }
    }
    let room = Fault::MAX_REPORTED - warnings.len();
    let wiped = Vec::from_iter(
        wiped_additions(entries, layers)
            .filter(|it| !warnings.iter().any(|old| old.span() == it.span()))
            .take(room),
    );
    [warnings, wiped].concat()
}

/// A warning for each definition in which one pack has overwritten the steps or rows that another added or changed.
fn wiped_additions<'a>(
    entries: &'a RawDefinitions,
    layers: &'a [PackLayer],
) -> impl Iterator<Item = Fault> + 'a {
    entries.additions.iter().filter(|(_, added)| !added.is_empty()).filter_map(
        |(key @ (kind, id), added)| {
            let place = |span: &Span| (span.file.layer, span.file.path.clone(), span.range.start);
            let overwrites = || {
                entries.overwritten[key]
                    .iter()
                    .rev()
                    .filter(|(part, _)| !part.contains(&String::new()))
            };
            let is_a_stranger = |earlier: &Span, later: &Span| {
                earlier.file.layer < later.file.layer
                    && !layers[later.file.layer].builds_on.contains(&earlier.file.layer)
            };
            let (_, later) = overwrites()
                .find(|(part, _)| part.first().is_none_or(|it| !it.starts_with("row ")))?;
            let mut at_risk =
                added.iter().filter(|it| it.file.layer > 0 && is_a_stranger(it, later)).peekable();
            at_risk.peek()?;
            let nodes = entries.get(kind, id).into_iter().flat_map(RonNode::descendants);
            let kept: HashSet<_> = nodes.map(|it| place(&it.span)).collect();
            let rows = entries.get(kind, id).map(row_ids).unwrap_or_default();
            let lost = at_risk.find(|it| {
                !kept.contains(&place(it))
                    && !rows.iter().any(|row| it.text().trim_matches('"') == row)
            })?;
            let (first, second) =
                (layers[lost.file.layer].folder.name(), layers[later.file.layer].folder.name());
            let warning = Fault::warning(format!(
                "`{second}` overwrites what `{first}` added to the {kind} `{id}`"
            ));
            Some(
                warning
                    .help(format!(
                        "what is at {lost} is lost; put `{first}` later, or use `Append` here"
                    ))
                    .at(later),
            )
        },
    )
}
