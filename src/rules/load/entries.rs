//! Gathers every definition by kind and id, applies each pack's changes, and resolves `like`.

use std::cell::Cell;

use bevy::platform::collections::HashMap;
use indexmap::IndexMap;

use super::{
    change::{Change, How, Part, builds_on_old, table},
    tree::{Node, Value},
};
use crate::rules::{
    Rules,
    fault::{Fault, Span},
};

const MAX_DEFINITIONS: usize = 20_000;
const MAX_LINEAGE: usize = 32;
/// Values looked at or copied, in all. It stops patches and `like` from multiplying a small file.
const MAX_WORK: usize = 5_000_000;

/// Definitions still in tree form, which is where they can be combined without losing positions.
#[derive(Default)]
pub(super) struct Entries {
    by_kind: IndexMap<&'static str, IndexMap<String, Node>>,
    /// For each definition, the parts that a pack overwrote and where. An empty part is all of it.
    pub overwritten: IndexMap<(&'static str, String), Vec<(Part, Span)>>,
    removed: HashMap<(&'static str, String), Span>,
    work: Cell<usize>,
}

impl Entries {
    /// `besides` are the fields of this file that are not sections. Returns what made no sense.
    pub fn add_file<'a>(
        &mut self,
        root: &'a Node,
        besides: &[&str],
        faults: &mut Vec<Fault>,
    ) -> Vec<&'a Node> {
        let Some(sections) = root.fields() else {
            faults.push(
                Fault::new("a rules file holds sections, as in `(items: [...])`").at(&root.span),
            );
            return vec![root];
        };
        let mut skipped = Vec::new();
        for (name, section) in
            sections.iter().filter(|(name, _)| !besides.contains(&name.span.text()))
        {
            let (found, known) = (name.span.text(), Rules::SECTIONS.iter());
            let kind = known.clone().find(|(section, _)| *section == found).map(|(_, kind)| *kind);
            let Some((kind, entries)) = kind.zip(section.items()) else {
                let names = known.map(|(section, _)| section).chain(besides);
                faults.push(match kind {
                    Some(_) => Fault::new("a section is a list").at(&section.span),
                    None => Fault::unknown("section", found, names).at(&name.span),
                });
                skipped.push(section);
                continue;
            };
            for entry in entries {
                let change = Change::of(kind, entry);
                skipped.extend(change.is_err().then_some(entry));
                if faults.len() < Fault::MAX_REPORTED && !self.is_spent() {
                    let applied = change.and_then(|change| self.apply(kind, &change, faults));
                    faults.extend(applied.err());
                }
            }
        }
        skipped
    }

    fn apply(
        &mut self,
        kind: &'static str,
        change: &Change,
        faults: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        let (id, key) = (change.id.to_owned(), (kind, change.id.to_owned()));
        let whole = vec![(Part::new(), change.id_node)];
        let (entry, touched) = match (change.how, self.get(kind, change.id)) {
            (How::Add, Some(first)) => return Err(change.duplicates(kind, first)),
            (How::Add, None)
                if self.by_kind.values().map(IndexMap::len).sum::<usize>() >= MAX_DEFINITIONS =>
            {
                return Err(Fault::new(format!(
                    "the rules hold at most {MAX_DEFINITIONS} definitions"
                )));
            }
            (How::Add, None) => (Some(change.whole()), Vec::new()),
            (_, None) => {
                let known = self.by_kind.get(kind).into_iter().flat_map(IndexMap::keys);
                return Err(self.explain_removal(kind, &id, change.matches_nothing(kind, known)));
            }
            (How::Replace, Some(_)) => (Some(change.whole()), whole),
            (How::Remove, Some(_)) => (None, whole),
            (How::Patch, Some(_)) => {
                let mut entry = self.ready_to_patch(kind, change)?;
                let mut touched = change.patch(&mut entry, faults);
                // Marks that the definition was changed, which clashes only with losing all of it.
                touched.push((vec![String::new()], change.id_node));
                (Some(entry), touched)
            }
        };
        let touched = touched.into_iter().map(|(part, node)| (part, node.span.clone()));
        self.overwritten.entry(key.clone()).or_default().extend(touched);
        let entries = self.by_kind.entry(kind).or_default();
        if let Some(entry) = entry {
            entries.insert(id, entry);
        } else {
            entries.shift_remove(&id);
            self.removed.insert(key, change.id_node.span.clone());
        }
        Ok(())
    }

    /// The entry, with its own copy of each inherited field that `change` alters within.
    fn ready_to_patch(&self, kind: &str, change: &Change) -> Result<Node, Fault> {
        let own = &self.by_kind[kind][change.id];
        // What it is like may be defined further on.
        let resolved = self.resolved(kind, change.id).unwrap_or_else(|_| own.clone());
        let size = resolved.descendants().count() + change.node.descendants().count();
        self.spend(size * (1 + change.rows().len()), change.node)?;
        let altered = |(key, value): &&(Node, Node)| {
            let has_rows = || value.descendants().any(|node| table(node).is_some());
            own.field(key.span.text()).is_none()
                && (change.node.field(key.span.text()).is_some_and(builds_on_old)
                    || !change.rows().is_empty() && has_rows())
        };
        let inherited = resolved.fields().unwrap_or_default().iter().filter(altered);
        let fields = own.fields().unwrap_or_default().iter().chain(inherited).cloned().collect();
        Ok(Node { span: own.span.clone(), value: Value::Struct(None, fields) })
    }

    pub fn spend(&self, work: usize, on: &Node) -> Result<(), Fault> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() > MAX_WORK {
            let message = format!(
                "with every `like` and `Patch` worked out, the rules pass {MAX_WORK} values"
            );
            return Err(Fault::new(message).at(&on.span));
        }
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.work.get() > MAX_WORK
    }

    /// If a pack removed the thing that `fault` misses, says so.
    pub fn explain_removal(&self, kind: &'static str, id: &str, fault: Fault) -> Fault {
        match self.removed.get(&(kind, id.to_owned())) {
            Some(span) => fault.help(format!("it is removed at {span}")),
            None => fault,
        }
    }

    pub fn get(&self, kind: &str, id: &str) -> Option<&Node> {
        self.by_kind.get(kind)?.get(id)
    }

    pub fn defines(&self, kind: &str, id: &str) -> bool {
        self.get(kind, id).is_some_and(|entry| !is_template(entry))
    }

    /// The ids of one kind, without templates, which exist only to be named by `like`.
    pub fn ids(&self, kind: &str) -> impl Iterator<Item = &str> {
        let entries = self.by_kind.get(kind).into_iter().flatten();
        entries.filter(|(_, entry)| !is_template(entry)).map(|(id, _)| id.as_str())
    }

    /// An entry, then the one that it is `like`, and so on.
    pub fn lineage(&self, kind: &str, id: &str) -> Result<Vec<&Node>, Fault> {
        let entries = &self.by_kind[kind];
        let mut lineage = vec![&entries[id]];
        while let Some(like) = lineage[lineage.len() - 1].field("like") {
            let name = like.key();
            let unknown = || Fault::unknown(kind, name, entries.keys()).at(&like.span);
            let parent = entries.get(name).ok_or_else(unknown)?;
            if lineage.iter().any(|&entry| std::ptr::eq(entry, parent)) {
                return Err(
                    Fault::new(format!("`{name}` is, in the end, like itself")).at(&like.span)
                );
            }
            if lineage.len() == MAX_LINEAGE {
                return Err(Fault::new(format!("a chain of `like` is at most {MAX_LINEAGE} long"))
                    .at(&like.span));
            }
            lineage.push(parent);
        }
        Ok(lineage)
    }

    /// An entry, with the fields that it lacks filled in from those that it is `like`.
    pub fn resolved(&self, kind: &str, id: &str) -> Result<Node, Fault> {
        let lineage = self.lineage(kind, id)?;
        let mut fields: IndexMap<&str, &(Node, Node)> = IndexMap::new();
        for field in lineage.iter().flat_map(|entry| entry.fields().unwrap_or_default()) {
            fields.entry(field.0.span.text()).or_insert(field);
        }
        fields.retain(|name, _| !matches!(*name, "like" | "template"));
        self.spend(fields.values().map(|(_, value)| value.weight()).sum(), lineage[0])?;
        let value = Value::Struct(None, fields.into_values().cloned().collect());
        Ok(Node { span: lineage[0].span.clone(), value })
    }
}

fn is_template(entry: &Node) -> bool {
    entry.field("template").is_some_and(|flag| matches!(flag.value, Value::Bool(true)))
}
