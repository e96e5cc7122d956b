//! How a value in a `Patch` combines with the value that it patches.

use std::sync::Arc;

use super::tree::{RonNode, RonValue};
use crate::rules::fault::Fault;

/// The list in an `Append([...])` or a `Prepend([...])`, and whether it goes at the end.
pub(super) fn extension(node: &RonNode) -> Option<(&[RonNode], bool)> {
    let RonValue::Tuple(Some(name), inner) = &node.value else { return None };
    let at_end = ["Prepend", "Append"].iter().position(|it| *it == name.span.text())? == 1;
    let [list] = &inner[..] else { return None };
    Some((list.items()?, at_end))
}

/// Whether patching with `value` edits the old value, as a map, `Append` or `Prepend` does, instead of replacing it.
pub(super) fn builds_on_old(value: &RonNode) -> bool {
    matches!(value.value, RonValue::Map(_)) || extension(value).is_some()
}

/// Refuses a patch that [`merge`] would misread, such as an `Append` to something that is not a list.
pub(super) fn check_merge(old: Option<&RonNode>, new: &RonNode) -> Result<(), Fault> {
    let fault = match (old.map(|old| &old.value), &new.value) {
        (None, _) if new.is_word("Remove") => Fault::new("there is nothing here to remove"),
        (None | Some(RonValue::List(_) | RonValue::Tuple(None, _)), _)
            if extension(new).is_some() =>
        {
            return Ok(());
        }
        _ if extension(new).is_some() => Fault::new("only a list can be extended"),
        (Some(RonValue::Map(_)), RonValue::Struct(..) | RonValue::Tuple(None, _)) => {
            Fault::new("this would replace the whole map, and not change it key by key")
                .help("a map goes in curly brackets: `{key: value}`".to_owned())
        }
        (old, RonValue::Map(changes)) => {
            let pairs = if let Some(RonValue::Map(pairs) | RonValue::Struct(_, pairs)) = old {
                &pairs[..]
            } else {
                &[]
            };
            let old = |key| pairs.iter().find(|(own, _)| own.same_key(key)).map(|(_, old)| old);
            return changes.iter().try_for_each(|(key, value)| check_merge(old(key), value));
        }
        _ => return Ok(()),
    };
    Err(fault.at(&new.span))
}

/// Maps merge key by key, lists can be extended, `Remove` unsets, and anything else overwrites.
pub(super) fn merge(old: Option<RonNode>, new: &RonNode) -> Option<RonNode> {
    let value = match (old.map(|old| old.value), &new.value, extension(new)) {
        _ if new.is_word("Remove") => return None,
        (old, _, Some((more, at_end))) => {
            let mut items = match old {
                Some(RonValue::List(old)) => Arc::unwrap_or_clone(old),
                Some(RonValue::Tuple(_, old)) => old,
                _ => Vec::new(),
            };
            let at = if at_end { items.len() } else { 0 };
            items.splice(at..at, more.iter().cloned());
            RonValue::List(items.into())
        }
        (old, RonValue::Map(changes), _) => {
            let mut pairs = if let Some(RonValue::Map(pairs) | RonValue::Struct(_, pairs)) = old {
                pairs
            } else {
                Vec::new()
            };
            for (key, value) in changes {
                let old = pairs
                    .iter()
                    .position(|(own, _)| own.same_key(key))
                    .map(|at| pairs.remove(at).1);
                pairs.extend(merge(old, value).map(|merged| (key.clone(), merged)));
            }
            RonValue::Map(pairs)
        }
        _ => new.value.clone(),
    };
    Some(RonNode { span: new.span.clone(), value })
}
