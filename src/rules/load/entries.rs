//! Gathers every definition by kind and id, applies each pack's changes, and resolves inheritance.
//! A definition with `like: "other"` inherits each field that it lacks from `other`.

use std::cell::Cell;

use bevy::platform::collections::HashMap;
use indexmap::IndexMap;

use super::{
    change::{ChangeKind, DefinitionPath, PackChange},
    group::Group,
    merge::builds_on_old,
    rows::{RowSearch, table},
    tree::{RonNode, RonValue},
};
use crate::rules::{
    defs::{Expr, FormulaDef, ItemDef},
    fault::{Fault, Span},
    id::Kind,
    rule_set::Rules,
};

const MAX_DEFINITIONS: usize = 20_000;
const MAX_LINEAGE: usize = 32;
/// Each counts towards how deeply formulas may be nested, and this leaves room for the formula's own.
const MAX_BENEATH: usize = 5;
/// The most RON values in total once `like` is expanded. It stops a small file from growing hugely by inheritance.
const MAX_WORK: usize = 5_000_000;

/// Every definition by kind and id, still as RON trees, which can be merged without losing source positions.
#[derive(Default)]
pub(super) struct RawDefinitions {
    by_kind: IndexMap<&'static str, IndexMap<String, RonNode>>,
    /// For each definition, the parts that a pack overwrote and where. An empty path means the whole definition.
    pub overwritten: IndexMap<(&'static str, String), Vec<(DefinitionPath, Span)>>,
    /// For each definition, what patches have added to it, which a later one may yet overwrite.
    pub additions: IndexMap<(&'static str, String), Vec<Span>>,
    /// For each formula whose patches use the value beneath them, the values that they cover, the lowest first.
    pub beneath: IndexMap<String, Vec<RonNode>>,
    /// The id of each item that has been renamed, with a name that it had.
    pub former_names: Vec<(String, String)>,
    /// Each template that has been patched, with the patch.
    pub template_patches: Vec<(&'static str, String, RonNode)>,
    removed: HashMap<(&'static str, String), Span>,
    pub warnings: Vec<Fault>,
    work: Cell<usize>,
    row_search: RowSearch,
}

impl RawDefinitions {
    /// Applies every entry of a parsed file, and returns the nodes that were skipped as malformed.
    /// `besides` names the file's top-level fields that are not sections.
    pub(crate) fn add_file<'a>(
        &mut self,
        root: &'a RonNode,
        besides: &[&str],
        faults: &mut Vec<Fault>,
    ) -> Vec<&'a RonNode> {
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
                let change = PackChange::of(kind, entry);
                skipped.extend(change.is_err().then_some(entry));
                if faults.len() < Fault::MAX_REPORTED && !self.is_spent() {
                    let applied = change.and_then(|change| match change.how {
                        ChangeKind::PatchEach => self.patch_each(kind, change, faults),
                        _ => self.apply(kind, &change, faults),
                    });
                    faults.extend(applied.err());
                }
            }
        }
        skipped
    }

    /// Patches each member of a group, of those defined so far.
    fn patch_each(
        &mut self,
        kind: &'static str,
        change: PackChange,
        faults: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        let lineages = self.ids(kind).filter_map(|id| Some((id, self.lineage(kind, id).ok()?)));
        let members = Group::of(kind, change.node)?.members(lineages);
        self.spend(self.ids(kind).count() + members.len() * change.node.weight(), change.node)?;
        if members.is_empty() {
            let fault = Fault::new(format!("no {kind} matches `{}`", change.id));
            let help = "it reaches what has been defined so far: by earlier packs, and earlier in this one".to_owned();
            return Err(fault.help(help).at(&change.id_node.span));
        }
        members.iter().try_for_each(|id| {
            self.apply(kind, &PackChange { how: ChangeKind::Patch, id, ..change }, faults)
        })
    }

    /// Keeps what `change` is about to cover, where it will still be needed. Returns whether the change builds on that.
    fn keep_what_is_covered(
        &mut self,
        kind: &'static str,
        change: &PackChange,
    ) -> Result<bool, Fault> {
        let old = |field| {
            self.get(kind, change.id)?;
            self.lineage(kind, change.id).ok()?.into_iter().find_map(|it| it.field(field)).cloned()
        };
        if kind == ItemDef::KIND && change.node.field("name").is_some() {
            let names = Vec::from_iter([old("name"), old("plural")].into_iter().flatten());
            self.former_names
                .extend(names.iter().map(|it| (change.id.to_owned(), it.key().to_owned())));
            return Ok(false);
        }
        let value = change.node.field("value");
        if kind != FormulaDef::KIND || value.is_none() && change.how == ChangeKind::Patch {
            return Ok(false);
        }
        let names_itself = |text: &str| {
            let mut named = Expr::mentions(text).unwrap_or_default().into_iter();
            named.any(|(kind, range)| kind == FormulaDef::KIND && text[range] == *change.id)
        };
        let builds_on_it = change.how == ChangeKind::Patch
            && value.and_then(RonNode::text).is_some_and(names_itself);
        let Some(old) = old("value").filter(|_| builds_on_it) else {
            self.beneath.shift_remove(change.id);
            return Ok(false);
        };
        let covered = self.beneath.entry(change.id.to_owned()).or_default();
        if covered.len() == MAX_BENEATH {
            let message = format!(
                "at most {MAX_BENEATH} patches of a formula can each use the value beneath"
            );
            return Err(Fault::new(message).at(&change.id_node.span));
        }
        covered.push(old);
        Ok(true)
    }

    fn apply(
        &mut self,
        kind: &'static str,
        change: &PackChange,
        faults: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        let (id, key) = (change.id.to_owned(), (kind, change.id.to_owned()));
        let composes = self.keep_what_is_covered(kind, change)?;
        let whole = vec![(DefinitionPath::new(), change.id_node)];
        let (entry, touched) = match (change.how, self.get(kind, change.id)) {
            (ChangeKind::Add, Some(first)) if change.meets_a_newer_namesake(first) => {
                self.warnings.push(change.displaces());
                (Some(change.whole()), whole)
            }
            (ChangeKind::Add, Some(first)) => return Err(change.duplicates(kind, first)),
            (ChangeKind::Add, None)
                if self.by_kind.values().map(IndexMap::len).sum::<usize>() >= MAX_DEFINITIONS =>
            {
                return Err(Fault::new(format!(
                    "the rules hold at most {MAX_DEFINITIONS} definitions"
                )));
            }
            (ChangeKind::Add, None) => (Some(change.whole()), Vec::new()),
            (_, None) => {
                let known = self.by_kind.get(kind).into_iter().flat_map(IndexMap::keys);
                return Err(self.explain_removal(kind, &id, change.matches_nothing(kind, known)));
            }
            (ChangeKind::Replace, Some(_)) => (Some(change.whole()), whole),
            (ChangeKind::Remove, Some(_)) => (None, whole),
            (ChangeKind::Patch | ChangeKind::PatchEach, Some(old)) => {
                if is_template(old) {
                    self.template_patches.push((kind, id.clone(), change.node.clone()));
                }
                let additions = change.additions().into_iter().map(|it| it.span.clone());
                self.additions.entry(key.clone()).or_default().extend(additions);
                let inherited = self.inherited_and_altered(kind, change)?;
                let blank = RonNode { span: change.node.span.clone(), value: RonValue::Word };
                let mut entry = std::mem::replace(&mut self.by_kind[kind][change.id], blank);
                if let RonValue::Struct(_, fields) = &mut entry.value {
                    fields.extend(inherited);
                }
                let mut touched = change.patch(&mut entry, &self.row_search, faults);
                touched.retain(|_| !composes);
                // Marks the definition as patched, which clashes only with another pack replacing or removing it.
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

    /// Copies of the inherited fields that `change` edits in part, so that the patched entry has its own to edit.
    fn inherited_and_altered(
        &self,
        kind: &str,
        change: &PackChange,
    ) -> Result<Vec<(RonNode, RonNode)>, Fault> {
        let own = &self.by_kind[kind][change.id];
        let builds_on = |name: &str| change.node.field(name).is_some_and(builds_on_old);
        let lineage = match self.lineage(kind, change.id) {
            Ok(lineage) => lineage,
            // The `like` parent may be defined later, which is a fault only if the patch builds on its fields.
            Err(fault) => {
                let mut names =
                    change.node.fields().unwrap_or_default().iter().map(|(key, _)| key.span.text());
                let needs_it = names.any(|name| builds_on(name) && own.field(name).is_none());
                let help = "define what it is `like` before this patch".to_owned();
                return if needs_it { Err(fault.or_help(Some(help))) } else { Ok(Vec::new()) };
            }
        };
        let mut altered = inherited_fields(&lineage);
        altered.retain(|name, (_, value)| {
            let has_rows = || value.descendants().any(|node| table(node).is_some());
            own.field(name).is_none()
                && (builds_on(name) || !change.rows().is_empty() && has_rows())
        });
        self.spend(altered.values().map(|(_, value)| value.weight()).sum(), change.node)?;
        Ok(altered.into_values().cloned().collect())
    }

    /// Counts `work` values towards `MAX_WORK`, and gives a fault at the node `on` once that limit is passed.
    pub(crate) fn spend(&self, work: usize, on: &RonNode) -> Result<(), Fault> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() > MAX_WORK {
            let message = format!(
                "with every `like` and `Patch` worked out, the rules pass {MAX_WORK} values"
            );
            return Err(Fault::new(message).at(&on.span));
        }
        Ok(())
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.work.get() > MAX_WORK || self.row_search.is_spent()
    }

    /// If a pack removed the definition that `fault` reports as missing, adds help that says where.
    pub(crate) fn explain_removal(&self, kind: &'static str, id: &str, fault: Fault) -> Fault {
        match self.removed.get(&(kind, id.to_owned())) {
            Some(span) => fault.help(format!("it is removed at {span}")),
            None => fault,
        }
    }

    pub(super) fn insert(&mut self, kind: &'static str, id: &str, entry: RonNode) {
        self.by_kind.entry(kind).or_default().insert(id.to_owned(), entry);
    }

    pub(crate) fn get(&self, kind: &str, id: &str) -> Option<&RonNode> {
        self.by_kind.get(kind)?.get(id)
    }

    pub(crate) fn defines(&self, kind: &str, id: &str) -> bool {
        self.get(kind, id).is_some_and(|entry| !is_template(entry))
    }

    /// The ids of one kind, without templates, which exist only to be named by `like`.
    pub(crate) fn ids(&self, kind: &str) -> impl Iterator<Item = &str> {
        let entries = self.by_kind.get(kind).into_iter().flatten();
        entries.filter(|(_, entry)| !is_template(entry)).map(|(id, _)| id.as_str())
    }

    pub(crate) fn templates(&self, kind: &str) -> impl Iterator<Item = &str> {
        let entries = self.by_kind.get(kind).into_iter().flatten();
        entries.filter(|(_, entry)| is_template(entry)).map(|(id, _)| id.as_str())
    }

    /// An entry, then the one that it is `like`, and so on.
    pub(crate) fn lineage(&self, kind: &str, id: &str) -> Result<Vec<&RonNode>, Fault> {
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
    pub(crate) fn resolved(&self, kind: &str, id: &str) -> Result<RonNode, Fault> {
        let lineage = self.lineage(kind, id)?;
        let fields = inherited_fields(&lineage);
        self.spend(fields.values().map(|(_, value)| value.weight()).sum(), lineage[0])?;
        let value = RonValue::Struct(None, fields.into_values().cloned().collect());
        Ok(RonNode { span: lineage[0].span.clone(), value })
    }
}

/// Each field of a `like` chain by name, taken from the nearest entry that has it.
fn inherited_fields<'a>(lineage: &[&'a RonNode]) -> IndexMap<&'a str, &'a (RonNode, RonNode)> {
    let mut fields = IndexMap::new();
    for field in lineage.iter().flat_map(|entry| entry.fields().unwrap_or_default()) {
        fields.entry(field.0.span.text()).or_insert(field);
    }
    fields.retain(|name, _| !matches!(*name, "like" | "template"));
    fields
}

fn is_template(entry: &RonNode) -> bool {
    entry.field("template").is_some_and(|flag| matches!(flag.value, RonValue::Bool(true)))
}
