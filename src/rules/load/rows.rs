//! A patch's `rows`: changes to the rows of any table in a definition, at any depth.

use std::cell::Cell;

use super::{
    change::{Change, How, Part},
    tree::{Node, Value},
};
use crate::rules::Fault;

/// Values looked through to find rows, in all. Each change searches its definition afresh.
const MAX_SEARCHED: usize = 500_000_000;

/// Counts the values that have been looked through.
#[derive(Default)]
pub(super) struct RowSearch(Cell<usize>);

impl RowSearch {
    pub fn is_spent(&self) -> bool {
        self.0.get() > MAX_SEARCHED
    }

    /// The first table, from the outside in, that is `wanted`.
    fn table<'a>(
        &self,
        node: &'a mut Node,
        wanted: &dyn Fn(&[Node]) -> bool,
    ) -> Option<&'a mut Vec<Node>> {
        self.0.set(self.0.get() + 1 + table(node).map_or(0, <[_]>::len));
        let is_it = table(node).is_some_and(wanted);
        node.children_mut().find_map(|child| match &mut child.value {
            Value::Text(_) | Value::Integer(_) | Value::Word => None,
            _ if !is_it => self.table(child, wanted),
            _ => {
                if let Value::List(rows) = &mut child.value {
                    Some(rows)
                } else {
                    None
                }
            }
        })
    }

    fn row<'a>(&self, owner: &'a mut Node, id: &str) -> Option<(&'a mut Vec<Node>, usize)> {
        let is_called = |row: &Node| row.field("id").and_then(Node::text) == Some(id);
        let rows = self.table(owner, &|rows| rows.iter().any(is_called))?;
        let at = rows.iter().position(is_called)?;
        Some((rows, at))
    }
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

impl<'a> Change<'a> {
    /// Returns the parts that it overwrote.
    pub(super) fn apply_to_rows(
        &self,
        owner: &mut Node,
        search: &RowSearch,
        faults: &mut Vec<Fault>,
    ) -> Result<Vec<(Part, &'a Node)>, Fault> {
        if search.is_spent() {
            let message = format!(
                "finding the rows that patches name looks through more than {MAX_SEARCHED} values"
            );
            return Err(Fault::new(message).at(&self.id_node.span));
        }
        let row = format!("row `{}`", self.id);
        if self.how == How::Add {
            return self.add_row(owner, search).map(|()| Vec::new());
        }
        let Some((rows, at)) = search.row(owner, self.id) else {
            return Err(self.matches_nothing("row", row_ids(owner)));
        };
        match self.how {
            How::Remove => drop(rows.remove(at)),
            How::Patch => {
                let touched = self.patch(&mut rows[at], search, faults).into_iter();
                return Ok(touched
                    .map(|(part, node)| ([vec![row.clone()], part].concat(), node))
                    .collect());
            }
            _ => rows[at] = self.whole(),
        }
        Ok(vec![(vec![row], self.id_node)])
    }

    /// Beside the row that it names, or else at the end of the first table.
    fn add_row(&self, owner: &mut Node, search: &RowSearch) -> Result<(), Fault> {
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
