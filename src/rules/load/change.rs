//! The one merge rule: add, replace, patch or remove, by id. It serves definitions and rows alike.

use super::tree::{Node, Value};
use crate::rules::{Fault, named::named_enum};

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

/// One entry of a section, or of a patch's `rows`.
pub(super) struct Change<'a> {
    pub how: How,
    pub id: &'a str,
    pub id_node: &'a Node,
    pub node: &'a Node,
}

/// A part of a definition, from the outside in, such as a row and then its `weight`.
pub(super) type Part = Vec<String>;

impl<'a> Change<'a> {
    pub fn of(kind: &str, node: &'a Node) -> Result<Self, Fault> {
        let how = match node.name() {
            None => How::Add,
            Some(name) => How::from_name(name.span.text()).ok_or_else(|| {
                Fault::unknown("change", name.span.text(), How::NAMES).at(&name.span)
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
        for (nth, (key, _)) in fields.iter().enumerate() {
            let name = key.span.text();
            let complaint = match name {
                _ if fields[..nth].iter().any(|(earlier, _)| earlier.span.text() == name) => {
                    "is given twice"
                }
                "id" => continue,
                _ if how == How::Remove => "means nothing in a `Remove`",
                "rows" if how != How::Patch => "belongs in a `Patch`",
                "before" | "after" if how != How::Add || kind != "row" => {
                    "is for a row that is being added"
                }
                _ => continue,
            };
            return Err(Fault::new(format!("`{name}` {complaint}")).at(&key.span));
        }
        Ok(Self { how, id, id_node, node })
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
    pub fn patch(&self, target: &mut Node, faults: &mut Vec<Fault>) -> Vec<(Part, &'a Node)> {
        let mut touched = Vec::new();
        target.span = self.node.span.clone();
        let Value::Struct(_, fields) = &mut target.value else { return touched };
        for (key, value) in self.own_fields() {
            let name = key.span.text();
            let at = fields.iter().position(|(key, _)| key.span.text() == name);
            match merge(at.map(|at| fields[at].1.clone()), value) {
                Ok(merged) => {
                    at.map(|at| fields.remove(at));
                    fields.extend(merged.map(|merged| (key.clone(), merged)));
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
            match Change::of("row", row).and_then(|change| change.apply_to_rows(target, faults)) {
                Ok(parts) => touched.extend(parts),
                Err(fault) => faults.push(fault),
            }
        }
        touched
    }

    fn apply_to_rows(
        &self,
        owner: &mut Node,
        faults: &mut Vec<Fault>,
    ) -> Result<Vec<(Part, &'a Node)>, Fault> {
        let row = format!("row `{}`", self.id);
        if self.how == How::Add {
            return self.add_row(owner).map(|()| Vec::new());
        }
        let Some((rows, at)) = find_row(owner, self.id) else {
            return Err(self.matches_nothing("row", row_ids(owner)));
        };
        match self.how {
            How::Remove => drop(rows.remove(at)),
            How::Patch => {
                let touched = self.patch(&mut rows[at], faults).into_iter();
                return Ok(touched
                    .map(|(part, node)| ([vec![row.clone()], part].concat(), node))
                    .collect());
            }
            _ => rows[at] = self.whole(),
        }
        Ok(vec![(vec![row], self.id_node)])
    }

    /// Beside the row that it names, or else at the end of the first table.
    fn add_row(&self, owner: &mut Node) -> Result<(), Fault> {
        if let Some((rows, at)) = find_row(owner, self.id) {
            return Err(self.duplicates("row", &rows[at]));
        }
        let ids = row_ids(owner);
        let beside = [("before", 0), ("after", 1)].into_iter();
        let (rows, at) = match beside
            .filter_map(|(side, by)| Some((self.node.field(side)?, by)))
            .next()
        {
            Some((anchor, by)) => {
                let found = find_row(owner, anchor.key()).map(|(rows, at)| (rows, at + by));
                found.ok_or_else(|| Fault::unknown("row", anchor.key(), ids).at(&anchor.span))?
            }
            None => {
                let none =
                    || Fault::new("there is no table here to add a row to").at(&self.id_node.span);
                let rows = find_table(owner, &|_| true).ok_or_else(none)?;
                let end = rows.len();
                (rows, end)
            }
        };
        rows.insert(at, self.whole());
        Ok(())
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

/// Maps merge key by key, lists can be extended, `Remove` unsets, and anything else overwrites.
fn merge(old: Option<Node>, new: &Node) -> Result<Option<Node>, Fault> {
    let value = match (old.map(|old| old.value), &new.value, extension(new)) {
        (None, Value::Word, _) if new.span.text() == "Remove" => {
            return Err(Fault::new("there is nothing here to remove").at(&new.span));
        }
        (_, Value::Word, _) if new.span.text() == "Remove" => return Ok(None),
        (None, _, Some((more, _))) => Value::List(more.to_vec()),
        (Some(Value::List(old)), _, Some((more, true))) => Value::List([&old, more].concat()),
        (Some(Value::List(old)), _, Some((more, false))) => Value::List([more, &old].concat()),
        (_, _, Some(_)) => return Err(Fault::new("only a list can be extended").at(&new.span)),
        (old, Value::Map(changes), _) => {
            let mut pairs = if let Some(Value::Map(pairs)) = old { pairs } else { Vec::new() };
            for (key, value) in changes {
                let old = pairs
                    .iter()
                    .position(|(own, _)| own.same_key(key))
                    .map(|at| pairs.remove(at).1);
                pairs.extend(merge(old, value)?.map(|merged| (key.clone(), merged)));
            }
            Value::Map(pairs)
        }
        _ => new.value.clone(),
    };
    Ok(Some(Node { span: new.span.clone(), value }))
}

fn is_called(row: &Node, id: &str) -> bool {
    row.field("id").and_then(Node::text) == Some(id)
}

/// The rows of a `Roll([...])` or a `First([...])`.
pub(super) fn table(node: &Node) -> Option<&[Node]> {
    let Value::Tuple(Some(name), inner) = &node.value else { return None };
    inner.first()?.items().filter(|_| matches!(name.span.text(), "Roll" | "First"))
}

fn row_ids(owner: &Node) -> Vec<String> {
    let rows = owner.descendants().filter_map(table).flatten();
    rows.filter_map(|row| Some(row.field("id")?.text()?.to_owned())).collect()
}

/// The first table, from the outside in, that is `wanted`.
fn find_table<'a>(
    node: &'a mut Node,
    wanted: &dyn Fn(&[Node]) -> bool,
) -> Option<&'a mut Vec<Node>> {
    let is_it = table(node).is_some_and(wanted);
    node.children_mut().find_map(|child| match is_it {
        true => {
            if let Value::List(rows) = &mut child.value {
                Some(rows)
            } else {
                None
            }
        }
        false => find_table(child, wanted),
    })
}

fn find_row<'a>(owner: &'a mut Node, id: &str) -> Option<(&'a mut Vec<Node>, usize)> {
    let rows = find_table(owner, &|rows| rows.iter().any(|row| is_called(row, id)))?;
    let at = rows.iter().position(|row| is_called(row, id))?;
    Some((rows, at))
}
