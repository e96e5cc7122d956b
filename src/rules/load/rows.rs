//! Finds the rows that a patch names, in any table (a `Roll` or a `First`) of a definition, at any depth.

use std::{cell::Cell, sync::Arc};

use super::tree::{RonNode, RonValue};
use crate::rules::origin::SourceLines;

/// The most RON values that row searches may visit in one load. Each row change searches its definition afresh.
pub(super) const MAX_SEARCHED: usize = 500_000_000;

/// Searches definitions for tables and rows, and counts the values visited towards `MAX_SEARCHED`.
#[derive(Default)]
pub(super) struct RowSearch(Cell<usize>);

impl RowSearch {
    pub(crate) fn is_spent(&self) -> bool {
        self.0.get() > MAX_SEARCHED
    }

    /// The rows of the first table under `node`, outermost first, that `wanted` accepts.
    pub(crate) fn table<'a>(
        &self,
        node: &'a mut RonNode,
        wanted: &dyn Fn(&[RonNode]) -> bool,
    ) -> Option<&'a mut Vec<RonNode>> {
        self.0.set(self.0.get() + 1 + table(node).map_or(0, <[_]>::len));
        let is_it = table(node).is_some_and(wanted);
        node.children_mut().find_map(|child| match &mut child.value {
            RonValue::Text(_) | RonValue::Integer(_) | RonValue::Word => None,
            _ if !is_it => self.table(child, wanted),
            _ => {
                if let RonValue::List(rows) = &mut child.value {
                    Some(Arc::make_mut(rows))
                } else {
                    None
                }
            }
        })
    }

    pub(crate) fn row<'a>(
        &self,
        owner: &'a mut RonNode,
        id: &str,
    ) -> Option<(&'a mut Vec<RonNode>, usize)> {
        let is_called = |row: &RonNode| row.field("id").and_then(RonNode::text) == Some(id);
        let rows = self.table(owner, &|rows| rows.iter().any(is_called))?;
        let at = rows.iter().position(is_called)?;
        Some((rows, at))
    }
}

/// The rows of a `Roll([...])` or a `First([...])`.
pub(super) fn table(node: &RonNode) -> Option<&[RonNode]> {
    let RonValue::Tuple(Some(name), inner) = &node.value else { return None };
    inner.first()?.items().filter(|_| matches!(name.span.text(), "Roll" | "First"))
}

pub(super) fn row_ids(owner: &RonNode) -> Vec<String> {
    let rows = owner.descendants().filter_map(table).flatten();
    rows.filter_map(|row| Some(row.field("id")?.text()?.to_owned())).collect()
}

/// Where a definition and its labelled rows were written, if it has any steps.
pub(super) fn source_lines(owner: &RonNode) -> Option<SourceLines> {
    ["then", "on", "attacks", "bends", "reactions"].iter().find_map(|it| owner.field(it))?;
    let rows = owner.descendants().filter_map(table).flatten();
    let rows = rows.filter(|row| row.field("label").is_some()).filter_map(|row| {
        let id = row.field("id")?;
        Some((id.text()?.to_owned(), row.field("weight").unwrap_or(id).span.line()))
    });
    Some(SourceLines { own: owner.field("id").unwrap_or(owner).span.line(), rows: rows.collect() })
}
