//! What bends a row, as a table of odds names it.

use indexmap::IndexSet;

use crate::rules::{
    defs::{Bending, ButtonSprite, Influence, Keep, SpriteDef},
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

/// Something that bends a row. It holds its own name, since a table may outlast the rules that it was weighed by.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cause {
    pub name: String,
    pub icon: Id<SpriteDef>,
    /// The `file:line` of its definition.
    pub line: String,
    /// Which roll it keeps, if it has the whole table rolled twice.
    pub keeps: Option<Keep>,
}

impl Cause {
    pub(super) fn of(rules: &Rules, influence: Influence, nth: usize) -> Self {
        let icon = match influence {
            Influence::Role(id) => rules.roles[id].sprite,
            Influence::Form(id) => rules.monsters[id].sprite,
            Influence::Intrinsic(id) => {
                let def = &rules.intrinsics[id];
                def.emblem.or(def.icon).unwrap_or(ButtonSprite::Intrinsics.id())
            }
            Influence::Item(id) => rules.items[id].sprite,
            Influence::Floor(_) => ButtonSprite::Stairs.id(),
        };
        let does = &influence.bends(rules)[nth].does;
        let keeps = if let &Bending::RollTwice(keep) = does { Some(keep) } else { None };
        let line = ScriptId::Bend(influence, nth).line(rules).to_owned();
        Self { name: influence.name(rules).to_owned(), icon, line, keeps }
    }

    /// Each name once, in order.
    pub(crate) fn names(causes: &[Self]) -> Vec<&str> {
        IndexSet::<_>::from_iter(causes.iter().map(|it| it.name.as_str())).into_iter().collect()
    }

    pub(super) fn add_to(&self, causes: &mut Vec<Self>) {
        if !causes.contains(self) {
            causes.push(self.clone());
        }
    }
}
