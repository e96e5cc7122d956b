//! Menus that choose what the odds panel shows: the table, its item, the symbol sought, and a pack to compare with.

use super::{
    aim,
    items::item_row,
    menu::{Menu, MenuRow},
};
use crate::{
    game::perception::Perception,
    rules::{
        Item, Rules,
        defs::{ButtonSprite, Label, ThemeColor},
        situation::Gamble,
        text::capitalised,
    },
    view::{
        intent::{Intent, OddsSelection},
        state::PackSelection,
    },
};

fn selects(row: MenuRow, selection: OddsSelection) -> MenuRow {
    row.does(Intent::from(selection)).previews(Some(selection))
}

/// Whatever at hand has odds, and then the Hall's tables that have no tab.
pub(super) fn tables(rules: &Rules, shown: &Perception) -> Menu {
    let row = |name: String, selection: OddsSelection| {
        let Gamble { item, tool, feature, .. } = selection.gamble;
        let icon = tool
            .or(item)
            .map(|it| it.sprite(rules))
            .or(feature.map(|it| rules.features[it].sprite));
        selects(MenuRow::new(name).icon(icon.unwrap_or(ButtonSprite::Powers.id())), selection)
    };
    let listed = || rules.tables.values().map(|def| (def, Gamble::of_table(rules, def)));
    let own = listed()
        .filter(|(def, _)| !def.tab)
        .map(|(def, gamble)| row(def.name.clone(), gamble.into()));
    let mut at_hand = OddsSelection::at_hand(rules, shown);
    // Two verbs may do the same with one item.
    at_hand.dedup_by_key(|it| (it.gamble.item, it.gamble.verb_name(rules).to_owned()));
    let at_hand = at_hand.into_iter().filter_map(|selection| {
        let gamble = selection.gamble;
        let is_listed = listed()
            .any(|(_, it)| it.is_like(gamble, rules) && it.script(rules) == gamble.script(rules));
        let thing = match gamble.feature {
            _ if is_listed => return None,
            Some(kind) => rules.features[kind].name.clone(),
            None => gamble.item?.describe(rules),
        };
        Some(row(format!("{}: {thing}", capitalised(gamble.verb_name(rules))), selection))
    });
    Menu::new(rules.label(Label::TablesTitle), at_hand.chain(own))
}

/// The carried items that the table can be for, and in the Hall every other kind that has a table of its own.
pub(super) fn items(rules: &Rules, shown: &Perception, now: OddsSelection) -> Menu {
    let suits =
        |it: &OddsSelection| it.gamble.has_outcomes(rules) && it.gamble.is_like(now.gamble, rules);
    let carried = shown.inventory.iter().map(|entry| (entry, now.using(entry)));
    let carried =
        carried.filter(|(_, it)| suits(it)).map(|(entry, it)| selects(item_row(rules, entry), it));
    let is_supplied =
        shown.floor.is_none() && !now.gamble.is_at_a_feature(rules) && now.gamble.tool.is_none();
    let kinds = rules.items.values().filter(|def| is_supplied && !shown.facts.hero.carries(def.id));
    let kinds = kinds.filter_map(|def| {
        let selection =
            Some(Gamble { item: Some(Item::plain(def)), ..now.gamble }.into()).filter(suits)?;
        Some(selects(MenuRow::new(&def.name).icon(def.sprite).color(ThemeColor::Plain), selection))
    });
    let title = rules.label_with(Label::OddsWithWhat, &[&now.gamble.verb_name(rules)]);
    Menu::new(title, carried.chain(kinds)).if_empty(rules.label(Label::NothingWillDo))
}

pub(super) fn symbols(
    rules: &Rules,
    shown: &Perception,
    now: OddsSelection,
    cursor: usize,
) -> Menu {
    aim::symbols(rules, shown, cursor, move |symbol| {
        Intent::from(OddsSelection { gamble: Gamble { sought: Some(symbol), ..now.gamble }, ..now })
    })
}

/// The packs that are not in force.
pub(super) fn packs(rules: &Rules, packs: &PackSelection, cursor: usize) -> Menu {
    let others = packs.offers.iter().filter(|offer| offer.place.is_none());
    let others: Vec<_> =
        others.filter_map(|offer| Some((&offer.key, offer.manifest.as_ref().ok()?))).collect();
    let rows = others.iter().map(|&(key, manifest)| {
        MenuRow::new(manifest.name.as_ref().unwrap_or(key)).does(Intent::Compare(Some(key.clone())))
    });
    Menu {
        footer: others
            .get(cursor)
            .map(|(_, manifest)| manifest.about.clone())
            .into_iter()
            .collect(),
        ..Menu::new(rules.label(Label::CompareTitle), rows).note(rules.label(Label::CompareNote))
    }
}
