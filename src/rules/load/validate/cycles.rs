//! Finds a definition that leads back to itself.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::topological_sort_into_groups;

use crate::rules::id::Id;

/// An id on a cycle of `next` links, if there is one. It does not recurse, so a long chain is safe.
pub(super) fn in_a_cycle<T>(ids: &[Id<T>], next: impl Fn(&Id<T>) -> Vec<Id<T>>) -> Option<Id<T>> {
    let (known, mut earlier): (BTreeSet<_>, BTreeMap<_, Vec<_>>) =
        (ids.iter().collect(), BTreeMap::new());
    let onward =
        |id: &Id<T>| next(id).into_iter().filter(|it| known.contains(it)).collect::<Vec<_>>();
    let left: BTreeSet<_> =
        topological_sort_into_groups(ids, onward).err()?.1.into_iter().collect();
    for id in &left {
        onward(id).into_iter().for_each(|later| earlier.entry(later).or_default().push(*id));
    }
    // Every id left unsorted is on a cycle or after one, so walking backwards reaches a cycle.
    let (mut id, mut passed) = (*left.first()?, BTreeSet::new());
    while passed.insert(id) {
        id = *earlier.get(&id)?.first()?;
    }
    Some(id)
}
