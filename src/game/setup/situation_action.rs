//! Builds an action from a situation's settings, which name its item, tool and symbol.

use bevy::prelude::*;

use crate::{
    game::{
        actions::{Action, Aim},
        agenda::CallSystem,
        inventory::Inventory,
        items::SituationItem,
        world::{Purse, Rulebook, Uid},
    },
    rules::{
        Item, Situation,
        defs::{Takes, Trigger},
    },
};

/// `trigger`, done to what `situation` names with `item=`, `with=`, `seek=` and `choose=`.
pub(crate) fn action_in_situation(
    world: &mut World,
    trigger: Trigger,
    situation: &Situation,
) -> Action<Trigger> {
    let (bare, item) = (Action::new(trigger), world.call(find_item, situation.item()));
    match (trigger.spec().takes, item) {
        (Takes::Gold, _) => bare.aimed(Aim::Gold(world.call(|purse: Single<&Purse>| purse.0, ()))),
        (Takes::ItemUnderfoot, _) => {
            let newest = |marked: Query<&Uid, With<SituationItem>>| marked.iter().max().copied();
            Action { item: world.call(newest, ()), ..bare }
        }
        (Takes::Nothing, _) | (_, None) => bare,
        (Takes::Gear | Takes::ItemAndFeature, Some(item)) => Action::on(trigger, item),
        (Takes::Item | Takes::FeatureOrItem, Some(item)) => {
            match world.call(find_tool, (situation.tool(), item)) {
                Some(tool) => Action::on(trigger, tool).aimed(Aim::Item(item)),
                None => {
                    let aim =
                        situation.choice().map(Aim::Choice).or(situation.sought().map(Aim::Symbol));
                    Action { aim, ..Action::on(trigger, item) }
                }
            }
        }
    }
}

fn find_tool(In((named, subject)): In<(Option<Item>, Uid)>, inventory: Inventory) -> Option<Uid> {
    let like_it =
        |item: &Item| named.is_some_and(|named| *item == named.with(|it| it.count = item.count));
    inventory
        .contents()
        .iter()
        .find(|held| held.uid != subject && like_it(&held.item))
        .map(|held| held.uid)
}

/// The item that the situation named, or else the stack that it joined.
fn find_item(
    In(named): In<Option<Item>>,
    rules: Res<Rulebook>,
    inventory: Inventory,
    marked: Query<(), With<SituationItem>>,
) -> Option<Uid> {
    let (named, contents) = (named?, inventory.contents());
    let own = contents.iter().rev().find(|held| marked.contains(held.entity));
    own.or_else(|| contents.iter().find(|held| held.item.stacks_with(&named, &rules)))
        .map(|held| held.uid)
}
