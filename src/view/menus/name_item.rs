//! Naming an item, with completion and a preview of exactly what will come.

use super::menu::{Menu, MenuRow};
use crate::{
    game::{Answer, Control, PlayerAction, perception::Perception},
    rules::{
        Item, Rules, Setting,
        defs::{Label, ThemeColor},
        item_name::Completion,
    },
    view::intent::Intent,
};

fn naming(rules: &Rules, title: &str, rows: impl Iterator<Item = MenuRow>) -> Menu {
    Menu::new(title, rows)
        .note(rules.label(Label::NamingNote))
        .if_empty(rules.label(Label::NoSuchName))
        .wide()
}

fn preview(rules: &Rules, item: Item) -> MenuRow {
    MenuRow::new(item.describe(rules)).icon(item.sprite(rules))
}

pub(super) fn wish(rules: &Rules, shown: &Perception, typed: &str) -> Menu {
    let row = |Completion { item, exact }| {
        let Some(granted) = rules.wished(item, &shown.facts.hero.made) else {
            return preview(rules, item)
                .color(ThemeColor::Faint)
                .detail(rules.label(Label::BeyondAWish));
        };
        // A guess is first written out, so that no wish is lost to a slip.
        match (exact, granted == item) {
            (false, _) => preview(rules, granted).does(Intent::Retype(granted.describe(rules))),
            (true, whole) => preview(rules, granted)
                .color(ThemeColor::Gold)
                .detail(if whole {
                    rules.label(Label::WishForThis)
                } else {
                    rules.label(Label::WishForTheMost)
                })
                .does(Intent::Act(PlayerAction::Answer(Answer::Wish(granted)))),
        }
    };
    let completions = rules.complete_item(typed);
    let is_ambiguous =
        !typed.trim().is_empty() && matches!(&completions[..], [first, _, ..] if !first.exact);
    let menu = naming(rules, rules.label(Label::WishTitle), completions.into_iter().map(row));
    if is_ambiguous { menu.note(rules.label(Label::SeveralNames)) } else { menu }
}

pub(super) fn decline(rules: &Rules) -> Menu {
    let keep = MenuRow::new(rules.label(Label::KeepTheWish)).key('n').does(Intent::Back);
    let decline = MenuRow::new(rules.label(Label::DeclineTheWish))
        .key('y')
        .does(Intent::Act(PlayerAction::Answer(Answer::No)));
    Menu::new(rules.label(Label::DeclineTitle), [keep, decline])
}

pub(super) fn gift(rules: &Rules, typed: &str) -> Menu {
    let give = |item| Intent::Act(PlayerAction::Control(Control::Set(Setting::Carry(item))));
    let rows = rules
        .complete_item(typed)
        .into_iter()
        .map(|Completion { item, .. }| preview(rules, item).does(give(item)));
    naming(rules, rules.label(Label::GiveTitle), rows)
}
