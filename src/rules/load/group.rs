//! `PatchEach`: one patch for every definition of a class, with a tag, or `like` another.

use std::{cmp::Reverse, str::FromStr};

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::tree::{RonNode, RonValue};
use crate::rules::{fault::Fault, text::Named};

/// How the members of a group are picked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
enum GroupBy {
    Class,
    Tag,
    Like,
}

/// The `matching` of a `PatchEach`, such as `Class("potion")`.
pub(super) struct Group<'a> {
    by: GroupBy,
    pub name: &'a RonNode,
}

impl<'a> Group<'a> {
    pub(super) fn of(kind: &str, patch: &'a RonNode) -> Result<Self, Fault> {
        let help = "write `matching: Class(\"potion\")`, `Tag(\"iron\")` or `Like(\"potion\")`";
        let lacking = |at: &RonNode| {
            Fault::new("a `PatchEach` needs to know what to patch")
                .help(help.to_owned())
                .at(&at.span)
        };
        if kind == "row" {
            return Err(Fault::new("`PatchEach` goes directly in a section").at(&patch.span));
        }
        let matching = patch.field("matching").ok_or_else(|| lacking(patch))?;
        let RonValue::Tuple(Some(by), names) = &matching.value else {
            return Err(lacking(matching));
        };
        let [name] = &names[..] else { return Err(lacking(matching)) };
        let unknown = || Fault::unknown("name", by.span.text(), GroupBy::names()).at(&by.span);
        name.text().ok_or_else(|| lacking(name))?;
        Ok(Self { by: GroupBy::from_str(by.span.text()).map_err(|_| unknown())?, name })
    }

    /// The ids of its members, from each definition's id and lineage. One comes before any that it is `like`,
    /// so that it does not inherit the patch as well as being given it.
    pub(super) fn members<'e>(
        &self,
        lineages: impl Iterator<Item = (&'e str, Vec<&'e RonNode>)>,
    ) -> Vec<String> {
        let is_named = |node: &RonNode| node.key() == self.name.key();
        let mut members: Vec<_> = lineages
            .filter(|(_, lineage)| {
                let field = |name| lineage.iter().find_map(|it| it.field(name));
                match self.by {
                    GroupBy::Class => field("class").is_some_and(is_named),
                    GroupBy::Tag => {
                        field("tags").is_some_and(|tags| tags.descendants().any(is_named))
                    }
                    GroupBy::Like => lineage.iter().filter_map(|it| it.field("id")).any(is_named),
                }
            })
            .collect();
        members.sort_by_key(|(_, lineage)| Reverse(lineage.len()));
        members.into_iter().map(|(id, _)| id.to_owned()).collect()
    }
}
