//! Warns where two packs change the same thing, and the later one does not require the earlier.

use super::{entries::RawDefinitions, packs::PackLayer};
use crate::rules::fault::Fault;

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
    warnings
}
