//! The one merge rule: add, replace, patch or remove, by id. It serves definitions and rows alike.

use super::{
    rows::RowSearch,
    tree::{Node, Value},
};
use crate::rules::{
    Fault,
    named::named_enum,
    words::{likeness, with_article},
};

named_enum! {
    pub(super) enum How {
        Add = "Add",
        Replace = "Replace",
        Patch = "Patch",
        Remove = "Remove",
    }
}

/// Fields that tell the merge what to do, and are no part of what it makes.
const DIRECTIONS: [&str; 3] = ["rows", "before", "after"];

/// When a patch gives the first field, the others are dropped, since they would hide or alter it.
const DISPLACED: [(&str, &str, &[&str]); 3] = [
    ("sprite", "frames", &["image", "size"]),
    ("sprite", "image", &["swap", "fallen"]),
    ("floor", "region", &["maps"]),
];

/// One entry of a section, or of a patch's `rows`.
pub(super) struct Change<'a> {
    kind: &'static str,
    pub how: How,
    pub id: &'a str,
    pub id_node: &'a Node,
    pub node: &'a Node,
}

/// A part of a definition, from the outside in, such as a row and then its `weight`.
pub(super) type Part = Vec<String>;

impl<'a> Change<'a> {
    pub fn of(kind: &'static str, node: &'a Node) -> Result<Self, Fault> {
        let how = match node.name() {
            None => How::Add,
            Some(name) => How::from_name(name.span.text()).ok_or_else(|| {
                let word = name.span.text();
                let is_a_slip = How::NAMES.iter().any(|known| likeness(word, known) >= 0.6);
                let help = format!("to add {}, write `(id: ...)` with no name before the bracket; to change one, `Patch(id: ...)`", with_article(kind));
                let fault = Fault::unknown("change", word, How::NAMES).at(&name.span);
                if is_a_slip { fault } else { fault.help(help) }
            })?,
        };
        let id_node = match &node.value {
            Value::Tuple(_, items) if how == How::Remove && items.len() == 1 => items.first(),
            _ => node.field("id"),
        };
        let missing = || Fault::new(format!("this {kind} needs an `id` in quotes")).at(&node.span);
        let (id_node, id) = id_node.and_then(|id| Some((id, id.text()?))).ok_or_else(missing)?;
        if id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Err(Fault::new("an id is made of letters, digits and `_`").at(&id_node.span));
        }
        let fields = node.fields().unwrap_or_default();
        let gives = |name| node.field(name).is_some_and(|it| !matches!(it.value, Value::Word));
        for (key, value) in fields {
            let name = key.span.text();
            let complaint = match name {
                "id" => continue,
                _ if how == How::Remove => "means nothing in a `Remove`",
                "rows" if how != How::Patch => "belongs in a `Patch`",
                "before" | "after" if how != How::Add || kind != "row" => {
                    "is for a row that is being added"
                }
                "after" if gives("before") => "cannot go with `before`; keep one",
                "image" if gives("image") && gives("frames") => "cannot go with `frames`; keep one",
                "template"
                    if !matches!(value.value, Value::Bool(_)) && !value.is_word("Remove") =>
                {
                    "is `true` or `false`, with no quotes"
                }
                _ => continue,
            };
            return Err(Fault::new(format!("`{name}` {complaint}")).at(&key.span));
        }
        Ok(Self { kind, how, id, id_node, node })
    }

    fn own_fields(&self) -> impl Iterator<Item = &'a (Node, Node)> {
        let fields = self.node.fields().unwrap_or_default().iter();
        fields.filter(|(key, _)| !DIRECTIONS.contains(&key.span.text()))
    }

    /// What it adds, or puts in another's place.
    pub fn whole(&self) -> Node {
        Node {
            span: self.node.span.clone(),
            value: Value::Struct(None, self.own_fields().cloned().collect()),
        }
    }

    pub fn rows(&self) -> &'a [Node] {
        self.node.field("rows").and_then(Node::items).unwrap_or_default()
    }

    pub fn matches_nothing<S: AsRef<str>>(
        &self,
        kind: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Fault {
        let message =
            format!("there is no {kind} `{}` to {}", self.id, self.how.name().to_lowercase());
        Fault::new(message).missing(self.id, known).at(&self.id_node.span)
    }

    pub fn duplicates(&self, kind: &str, first: &Node) -> Fault {
        let help = format!(
            "the first is at {}; to change it, write `Patch(...)` or `Replace(...)`",
            first.span
        );
        Fault::new(format!("the {kind} `{}` is defined twice", self.id))
            .help(help)
            .at(&self.id_node.span)
    }

    /// Sets the fields that it gives, and then changes rows. Returns the parts that it overwrote.
    pub fn patch(
        &self,
        target: &mut Node,
        search: &RowSearch,
        faults: &mut Vec<Fault>,
    ) -> Vec<(Part, &'a Node)> {
        let mut touched = Vec::new();
        target.span = self.node.span.clone();
        let Value::Struct(_, fields) = &mut target.value else { return touched };
        for (kind, given, displaced) in DISPLACED {
            if kind == self.kind
                && self.node.field(given).is_some_and(|it| !matches!(it.value, Value::Word))
            {
                let is_displaced =
                    |name: &str| displaced.contains(&name) && self.node.field(name).is_none();
                fields.retain(|(key, _)| !is_displaced(key.span.text()));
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
                Value::Map(pairs) => touched.extend(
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
            match Change::of("row", row)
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
}

/// The list in an `Append([...])` or a `Prepend([...])`, and whether it goes at the end.
fn extension(node: &Node) -> Option<(&[Node], bool)> {
    let Value::Tuple(Some(name), inner) = &node.value else { return None };
    let at_end = ["Prepend", "Append"].iter().position(|it| *it == name.span.text())? == 1;
    let [list] = &inner[..] else { return None };
    Some((list.items()?, at_end))
}

/// Whether patching with `value` depends on what was there.
pub(super) fn builds_on_old(value: &Node) -> bool {
    matches!(value.value, Value::Map(_)) || extension(value).is_some()
}

/// Refuses what [`merge`] would take as other than was meant.
fn check_merge(old: Option<&Node>, new: &Node) -> Result<(), Fault> {
    let fault = match (old.map(|old| &old.value), &new.value) {
        (None, _) if new.is_word("Remove") => Fault::new("there is nothing here to remove"),
        (None | Some(Value::List(_) | Value::Tuple(None, _)), _) if extension(new).is_some() => {
            return Ok(());
        }
        _ if extension(new).is_some() => Fault::new("only a list can be extended"),
        (Some(Value::Map(_)), Value::Struct(..) | Value::Tuple(None, _)) => {
            Fault::new("this would replace the whole map, and not change it key by key")
                .help("a map goes in curly brackets: `{key: value}`".to_owned())
        }
        (old, Value::Map(changes)) => {
            let pairs = if let Some(Value::Map(pairs) | Value::Struct(_, pairs)) = old {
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
fn merge(old: Option<Node>, new: &Node) -> Option<Node> {
    let value = match (old.map(|old| old.value), &new.value, extension(new)) {
        _ if new.is_word("Remove") => return None,
        (old, _, Some((more, at_end))) => {
            let mut items = if let Some(Value::List(old) | Value::Tuple(_, old)) = old {
                old
            } else {
                Vec::new()
            };
            let at = if at_end { items.len() } else { 0 };
            items.splice(at..at, more.iter().cloned());
            Value::List(items)
        }
        (old, Value::Map(changes), _) => {
            let mut pairs = if let Some(Value::Map(pairs) | Value::Struct(_, pairs)) = old {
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
            Value::Map(pairs)
        }
        _ => new.value.clone(),
    };
    Some(Node { span: new.span.clone(), value })
}
