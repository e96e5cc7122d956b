//! How a pack adds, replaces, patches or removes something by id: a definition, or a row of one of its tables.

use std::str::FromStr;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    first_release::was_in_the_first_release,
    group::Group,
    merge::{check_merge, extension, merge},
    rows::{MAX_SEARCHED, RowSearch, row_ids},
    tree::{RonNode, RonValue},
};
use crate::rules::{
    fault::Fault,
    text::{Named, likeness, with_article},
};

/// What a pack's entry does to the definition or row with its id. A plain `(id: ...)` is an `Add`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
pub(super) enum ChangeKind {
    Add,
    Replace,
    Patch,
    /// A `Patch` of every definition in a group.
    PatchEach,
    Remove,
}

/// Fields that instruct the merge, and are left out of the merged definition.
const DIRECTIONS: [&str; 4] = ["rows", "before", "after", "matching"];
/// (kind, field, others): a patch that sets the field drops the others, since they would hide or alter it.
const DISPLACED: [(&str, &str, &[&str]); 3] = [
    ("sprite", "frames", &["image", "rect", "size", "states"]),
    ("sprite", "image", &["rect", "swap", "fallen", "states"]),
    ("floor", "region", &["maps"]),
];

/// One entry of a section or of a patch's `rows`, such as `Patch(id: "fountain", ...)`, read but not yet applied.
pub(super) struct PackChange<'a> {
    pub kind: &'static str,
    pub how: ChangeKind,
    pub id: &'a str,
    pub id_node: &'a RonNode,
    pub node: &'a RonNode,
}

/// The path to a part of a definition, outermost first, such as a row and then its `weight`.
pub(super) type DefinitionPath = Vec<String>;

/// Whether `entry` gives this field a value, and not a bare `Remove` or `None`.
fn gives(entry: &RonNode, field: &str) -> bool {
    entry.field(field).is_some_and(|it| !matches!(it.value, RonValue::Word))
}

/// Cuts a sprite's `states` down to those that only recolour it, which suit any frames. Returns whether any are left.
fn keep_recolourings(key: &RonNode, value: &mut RonNode) -> bool {
    let RonValue::Map(states) = &mut value.value else { return false };
    states.retain(|(_, state)| state.field("frames").or(state.field("image")).is_none());
    key.span.text() == "states" && !states.is_empty()
}

impl<'a> PackChange<'a> {
    pub(crate) fn of(kind: &'static str, node: &'a RonNode) -> Result<Self, Fault> {
        let how = match node.name() {
            None => ChangeKind::Add,
            Some(name) => ChangeKind::from_str(name.span.text()).ok().ok_or_else(|| {
                let word = name.span.text();
                let is_a_slip = ChangeKind::names().any(|known| likeness(word, known) >= 0.6);
                let help = format!("to add {}, write `(id: ...)` with no name before the bracket; to change one, `Patch(id: ...)`", with_article(kind));
                let fault = Fault::unknown("change", word, ChangeKind::names()).at(&name.span);
                if is_a_slip { fault } else { fault.help(help) }
            })?,
        };
        let id_node = match &node.value {
            RonValue::Tuple(_, items) if how == ChangeKind::Remove && items.len() == 1 => {
                items.first()
            }
            _ if how == ChangeKind::PatchEach => Some(Group::of(kind, node)?.name),
            _ => node.field("id"),
        };
        let missing = || Fault::new(format!("this {kind} needs an `id` in quotes")).at(&node.span);
        let (id_node, id) = id_node.and_then(|id| Some((id, id.text()?))).ok_or_else(missing)?;
        if id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Err(Fault::new("an id is made of letters, digits and `_`").at(&id_node.span));
        }
        let fields = node.fields().unwrap_or_default();

        for (key, value) in fields {
            let name = key.span.text();
            let complaint = match name {
                "id" if how == ChangeKind::PatchEach => "means nothing in a `PatchEach`",
                "id" => continue,
                "matching" if how != ChangeKind::PatchEach => "belongs in a `PatchEach`",
                _ if how == ChangeKind::Remove => "means nothing in a `Remove`",
                "rows" if !matches!(how, ChangeKind::Patch | ChangeKind::PatchEach) => {
                    "belongs in a `Patch`"
                }
                "before" | "after" if how != ChangeKind::Add || kind != "row" => {
                    "is for a row that is being added"
                }
                "after" if gives(node, "before") => "cannot go with `before`; keep one",
                "image" if gives(node, "image") && gives(node, "frames") => {
                    "cannot go with `frames`; keep one"
                }
                "template"
                    if !matches!(value.value, RonValue::Bool(_)) && !value.is_word("Remove") =>
                {
                    "is `true` or `false`, with no quotes"
                }
                _ => continue,
            };
            return Err(Fault::new(format!("`{name}` {complaint}")).at(&key.span));
        }
        Ok(Self { kind, how, id, id_node, node })
    }

    fn own_fields(&self) -> impl Iterator<Item = &'a (RonNode, RonNode)> {
        let fields = self.node.fields().unwrap_or_default().iter();
        fields.filter(|(key, _)| !DIRECTIONS.contains(&key.span.text()))
    }

    /// The parts of this patch that add to a definition, and that a later pack could wipe out unawares.
    pub(super) fn additions(&self) -> Vec<&'a RonNode> {
        let values = self.own_fields().flat_map(|(_, value)| match &value.value {
            RonValue::Map(pairs) => pairs.iter().map(|(_, it)| it).collect(),
            _ => vec![value],
        });
        let extensions = values.filter_map(|it| extension(it)?.0.first());
        let rows =
            self.rows().iter().filter(|row| row.name().is_none_or(|it| !it.is_word("Remove")));
        extensions.chain(rows.filter_map(|row| row.field("id"))).collect()
    }

    /// The definition or row that an `Add` or a `Replace` supplies, without the `DIRECTIONS` fields.
    pub(crate) fn whole(&self) -> RonNode {
        RonNode {
            span: self.node.span.clone(),
            value: RonValue::Struct(None, self.own_fields().cloned().collect()),
        }
    }

    pub(crate) fn rows(&self) -> &'a [RonNode] {
        self.node.field("rows").and_then(RonNode::items).unwrap_or_default()
    }

    pub(crate) fn matches_nothing<S: AsRef<str>>(
        &self,
        kind: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Fault {
        let message =
            format!("there is no {kind} `{}` to {}", self.id, self.how.name().to_lowercase());
        Fault::new(message).missing(self.id, known).at(&self.id_node.span)
    }

    pub(crate) fn duplicates(&self, kind: &str, first: &RonNode) -> Fault {
        let help = format!(
            "the first is at {}; to change it, write `Patch(...)` or `Replace(...)`",
            first.span
        );
        Fault::new(format!("the {kind} `{}` is defined twice", self.id))
            .help(help)
            .at(&self.id_node.span)
    }

    /// Whether a pack adds an id that the base has taken for its `first` only since version 0.1.0.
    pub(super) fn meets_a_newer_namesake(&self, first: &RonNode) -> bool {
        first.span.file.layer == 0
            && self.node.span.file.layer > 0
            && !was_in_the_first_release(self.kind, self.id)
    }

    pub(super) fn displaces(&self) -> Fault {
        Fault::warning(format!(
            "the base rules now have {} `{}` too, and this one takes its place",
            with_article(self.kind),
            self.id
        ))
        .help("rename it to keep both, or write `Replace(...)`".to_owned())
        .at(&self.id_node.span)
    }

    /// Sets this patch's fields on `target`, then applies its `rows`. Returns the parts that were overwritten.
    pub(crate) fn patch(
        &self,
        target: &mut RonNode,
        search: &RowSearch,
        faults: &mut Vec<Fault>,
    ) -> Vec<(DefinitionPath, &'a RonNode)> {
        let mut touched = Vec::new();
        target.span = self.node.span.clone();
        let RonValue::Struct(_, fields) = &mut target.value else { return touched };
        for (kind, given, displaced) in DISPLACED {
            if kind == self.kind && gives(self.node, given) {
                let is_displaced =
                    |name: &str| displaced.contains(&name) && self.node.field(name).is_none();
                fields.retain_mut(|(key, value)| {
                    !is_displaced(key.span.text()) || keep_recolourings(key, value)
                });
            }
        }
        for (key, value) in self.own_fields() {
            let name = key.span.text();
            let at = fields.iter().position(|(key, _)| key.span.text() == name);
            match check_merge(at.map(|at| &fields[at].1), value) {
                Ok(()) => {
                    let old = at.map(|at| fields.remove(at).1);
                    fields.extend(merge(old, value).map(|merged| (key.clone(), merged)));
                }
                Err(fault) => faults.push(fault),
            }
            match &value.value {
                RonValue::Map(pairs) => touched.extend(
                    pairs.iter().filter(|(_, it)| extension(it).is_none()).map(|(inner, _)| {
                        (vec![format!("`{name}`"), format!("`{}`", inner.key())], inner)
                    }),
                ),
                _ if name == "id" || extension(value).is_some() => {}
                _ => touched.push((vec![format!("`{name}`")], key)),
            }
        }
        if let Some(rows) = self.node.field("rows").filter(|rows| rows.items().is_none()) {
            faults.push(Fault::new("`rows` is a list in square brackets").at(&rows.span));
        }
        for row in self.rows() {
            match PackChange::of("row", row)
                .and_then(|change| change.apply_to_rows(target, search, faults))
            {
                Ok(parts) => touched.extend(parts),
                Err(fault) if search.is_spent() || faults.len() >= Fault::MAX_REPORTED => {
                    faults.push(fault);
                    break;
                }
                Err(fault) => faults.push(fault),
            }
        }
        touched
    }

    /// Applies this row change to the tables in `owner`. Returns the parts that were overwritten.
    fn apply_to_rows(
        &self,
        owner: &mut RonNode,
        search: &RowSearch,
        faults: &mut Vec<Fault>,
    ) -> Result<Vec<(DefinitionPath, &'a RonNode)>, Fault> {
        if search.is_spent() {
            let message = format!(
                "finding the rows that patches name looks through more than {MAX_SEARCHED} values"
            );
            return Err(Fault::new(message).at(&self.id_node.span));
        }
        let row = format!("row `{}`", self.id);
        if self.how == ChangeKind::Add {
            return self.add_row(owner, search).map(|()| Vec::new());
        }
        let Some((rows, at)) = search.row(owner, self.id) else {
            return Err(self.matches_nothing("row", row_ids(owner)));
        };
        match self.how {
            ChangeKind::Remove => drop(rows.remove(at)),
            ChangeKind::Patch => {
                let touched = self.patch(&mut rows[at], search, faults).into_iter();
                return Ok(touched
                    .map(|(part, node)| ([vec![row.clone()], part].concat(), node))
                    .collect());
            }
            _ => rows[at] = self.whole(),
        }
        Ok(vec![(vec![row], self.id_node)])
    }

    /// Inserts the row beside the one named by `before` or `after`, or else at the end of the first table.
    fn add_row(&self, owner: &mut RonNode, search: &RowSearch) -> Result<(), Fault> {
        if let Some((rows, at)) = search.row(owner, self.id) {
            return Err(self.duplicates("row", &rows[at]));
        }
        let mut beside = [("before", 0), ("after", 1)].into_iter();
        let Some((anchor, by)) = beside.find_map(|(side, by)| Some((self.node.field(side)?, by)))
        else {
            let none =
                || Fault::new("there is no table here to add a row to").at(&self.id_node.span);
            search.table(owner, &|_| true).ok_or_else(none)?.push(self.whole());
            return Ok(());
        };
        let Some((rows, at)) = search.row(owner, anchor.key()) else {
            return Err(Fault::unknown("row", anchor.key(), row_ids(owner)).at(&anchor.span));
        };
        rows.insert(at + by, self.whole());
        Ok(())
    }
}
