//! Menus of what can be done to carried items.

use strum::VariantArray;

use super::menu::{Menu, MenuLayout, MenuRow};
use crate::{
    game::{Action, Control, PlayerAction, Uid, perception::Perception, world::InventoryEntry},
    rules::{
        Rules, Verb,
        defs::{Beatitude, EngineMessage, Label, Takes, ThemeColor},
        situation::Gamble,
        text::capitalised,
    },
    view::intent::{Dialog, Intent, OddsSelection},
};

pub(super) fn item_row(rules: &Rules, entry: &InventoryEntry) -> MenuRow {
    let color = match entry.item.beatitude {
        Beatitude::Blessed => ThemeColor::Gold,
        Beatitude::Uncursed => ThemeColor::Bright,
        Beatitude::Cursed => ThemeColor::Warm,
    };
    let row =
        MenuRow::new(entry.item.describe(rules)).key(entry.letter).icon(entry.item.sprite(rules));
    row.color(color).detail(if entry.equipped { rules.label(Label::InUse) } else { "" })
}

/// A grid of icons, with the name of the one under the cursor below it.
pub(super) fn inventory(rules: &Rules, shown: &Perception, cursor: usize) -> Menu {
    let slot = |entry: &InventoryEntry| {
        let count = if entry.item.count > 1 { entry.item.count.to_string() } else { String::new() };
        let beatitude = match entry.item.beatitude {
            Beatitude::Blessed => "★",
            Beatitude::Uncursed => "",
            Beatitude::Cursed => "▼",
        };
        let corner = format!(
            "{}{beatitude}{count}",
            if entry.equipped { rules.label(Label::InUseMark) } else { "" }
        );
        MenuRow { corner, ..item_row(rules, entry).does(Intent::Open(Dialog::Item(entry.uid))) }
    };
    let menu = Menu::new(rules.label(Label::InventoryTitle), shown.inventory.iter().map(slot))
        .if_empty(rules.label(Label::InventoryEmpty));
    let name = |row: &MenuRow| {
        capitalised(&row.label)
            + &if row.detail.is_empty() { String::new() } else { format!(" ({})", row.detail) }
    };
    Menu {
        layout: MenuLayout::Grid,
        footer: menu.rows.get(cursor).map(name).into_iter().collect(),
        ..menu
    }
}

/// Does `verb` to an item, or first opens the menu that asks for its aim.
fn use_item(rules: &Rules, entry: &InventoryEntry, verb: Verb) -> Intent {
    let aim = entry.item.aim_for(rules, verb).filter(|_| verb.spec().takes.runs_the_items_steps());
    aim.map_or(Action::on(verb, entry.uid).into(), |kind| {
        Intent::Open(Dialog::Aim(kind, verb, entry.uid))
    })
}

/// Every verb that this item takes.
pub(super) fn actions(rules: &Rules, shown: &Perception, item: Uid) -> Menu {
    let Some(entry) = shown.inventory.iter().find(|entry| entry.uid == item) else {
        return Menu::new(rules.line(EngineMessage::NotCarried).sentence(), []);
    };
    let def = &rules.items[entry.item.kind];
    let is_at_a_feature = |verb: Verb| verb.spec().takes == Takes::ItemAndFeature;
    let mut verbs = Verb::VARIANTS.to_vec();
    verbs.retain(|&verb| def.takes(verb) && (!is_at_a_feature(verb) || shown.offers(rules, verb)));
    verbs.sort_by_key(|&verb| is_at_a_feature(verb));
    let row = |verb: Verb| {
        let label = match verb.spec().takes {
            Takes::Gear if entry.equipped => rules.label(Label::PutAway).to_owned(),
            Takes::Gear => {
                if def.is_weapon() { rules.label(Label::Wield) } else { rules.label(Label::Wear) }
                    .to_owned()
            }
            Takes::ItemAndFeature => {
                rules.label_with(Label::InTheFountain, &[&capitalised(rules.label(verb))])
            }
            _ => capitalised(rules.label(verb)),
        };
        let selection = OddsSelection::of_action(rules, shown, Action::on(verb, item));
        MenuRow {
            selection,
            ..MenuRow::new(label).key(verb.spec().key).does(use_item(rules, entry, verb))
        }
    };
    let drop = MenuRow::new(rules.label(Label::PutDown))
        .key('p')
        .does(Intent::Act(PlayerAction::Drop(item)));
    Menu::new(capitalised(&entry.item.describe(rules)), verbs.into_iter().map(row).chain([drop]))
}

/// Every item that takes this verb.
pub(super) fn usable(rules: &Rules, shown: &Perception, verb: Verb) -> Menu {
    let row = |entry: InventoryEntry| MenuRow {
        selection: OddsSelection::of_action(rules, shown, Action::on(verb, entry.uid)),
        ..item_row(rules, &entry).does(use_item(rules, &entry, verb))
    };
    let title = rules.label_with(Label::VerbWhat, &[&capitalised(rules.label(verb))]);
    let rows = features_to_go_to(rules, shown, verb).chain(shown.items_for(rules, verb).map(row));
    Menu::new(title, rows).if_empty(rules.label(Label::NothingWillDo))
}

/// In the Hall, a row for each feature that has a table for this verb. It takes the hero there, and rolls honestly.
fn features_to_go_to<'a>(
    rules: &'a Rules,
    shown: &'a Perception,
    verb: Verb,
) -> impl Iterator<Item = MenuRow> + 'a {
    let tables = rules.tables.values().filter(move |def| def.verb == verb && shown.floor.is_none());
    tables.filter_map(move |def| {
        let gamble = Gamble::of_table(rules, def);
        let feature = &rules.features[gamble.feature.filter(|_| gamble.item.is_none())?];
        let row = MenuRow::new(rules.label_with(Label::FromTheNearest, &[&feature.name]));
        let attempt = PlayerAction::Control(Control::Try(Some(verb), gamble.situation()));
        Some(row.icon(feature.sprite).does(Intent::Act(attempt)).previews(Some(gamble.into())))
    })
}
