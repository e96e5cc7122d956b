//! Menus of what can be done to carried items.

use bevy::math::IVec2;

use super::menu::{Menu, MenuLayout, MenuRow};
use crate::{
    game::{
        Action, Aim, Control, Direction, PlayerAction, Uid, perception::Perception,
        world::InventoryEntry,
    },
    rules::{
        Rules, Verb,
        defs::{Beatitude, EngineMessage, ItemsTaken, Label, PlaceTaken, ThemeColor, VerbDef},
        harm::Harm,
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
    let counters = rules
        .counters
        .values()
        .filter(|def| entry.item.counters.iter().any(|(id, _)| id == def.id));
    let counters = counters.filter_map(|def| {
        Some(format!("{} {}", def.name.as_ref()?, def.written(entry.item.counters.get(def))))
    });
    let in_use = entry.equipped.then(|| rules.label(Label::InUse).to_owned());
    row.color(color).detail(Vec::from_iter(counters.chain(in_use)).join(", "))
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
        small_print: shown
            .inventory
            .get(cursor)
            .map(|it| shown.about_item(rules, it.item, it.equipped))
            .unwrap_or_default(),
        ..menu
    }
}

/// Does `verb` to an item, or first opens the menu that asks for its aim.
fn use_item(rules: &Rules, entry: &InventoryEntry, verb: Verb) -> Intent {
    let action = Action::on(verb, entry.uid);
    entry
        .item
        .aim_for(rules, verb)
        .map_or(action.into(), |kind| Intent::Open(Dialog::Aim(kind, action)))
}

/// Every verb that this item takes.
pub(super) fn actions(rules: &Rules, shown: &Perception, item: Uid) -> Menu {
    let Some(entry) = shown.inventory.iter().find(|entry| entry.uid == item) else {
        return Menu::new(rules.line(EngineMessage::NotCarried).sentence(), []);
    };
    let def = &rules.items[entry.item.kind];
    let is_at_a_feature = |verb| rules.takes(verb).brings_an_item_to_a_feature();
    let is_possible = |verb| shown.offers(rules, verb) || rules.fallback(verb.into()).is_some();
    let mut verbs: Vec<_> = rules.verbs.values().collect();
    verbs.retain(|it| {
        def.takes(rules, it.verb()) && (!is_at_a_feature(it.verb()) || is_possible(it.verb()))
    });
    // What any item can be put to comes after what is particular to this one, and a ring is worn before it is eaten.
    verbs.sort_by_key(|it| {
        let verb = it.verb();
        (it.takes.is_aimed() && !def.on.has(verb), is_at_a_feature(verb), verb == Verb::Eat)
    });
    let row = |verb_def: &VerbDef| {
        let (verb, name) = (verb_def.verb(), capitalised(&verb_def.name));
        let feature =
            shown.features_for(rules, verb).next().map(|it| &rules.features[it.facts.kind]);
        let label = match (verb_def.takes.items, feature.filter(|_| is_at_a_feature(verb))) {
            (ItemsTaken::Gear, _) if verb == Verb::Equip => rules
                .label(match () {
                    () if entry.equipped => Label::PutAway,
                    () if def.is_weapon() => Label::Wield,
                    () => Label::Wear,
                })
                .to_owned(),
            (_, Some(feature)) if feature.fountain => {
                rules.label_with(Label::InTheFountain, &[&name])
            }
            (_, Some(feature)) => rules.label_with(Label::AtTheFeature, &[&name, &feature.name]),
            (_, None) => name,
        };
        let selection = OddsSelection::of_action(rules, shown, Action::on(verb, item));
        MenuRow {
            selection,
            ..MenuRow::new(label).key(verb_def.key).does(use_item(rules, entry, verb))
        }
    };
    let drop = MenuRow::new(rules.label(Label::PutDown))
        .key('p')
        .does(Intent::Act(PlayerAction::Drop(item)));
    Menu::new(capitalised(&entry.item.describe(rules)), verbs.into_iter().map(row).chain([drop]))
        .note(shown.about_item(rules, entry.item, entry.equipped).join("\n"))
}

/// Every item that takes this verb.
pub(super) fn usable(rules: &Rules, shown: &Perception, verb: Verb) -> Menu {
    let row = |(entry, previewed): (InventoryEntry, Action)| MenuRow {
        selection: OddsSelection::of_action(rules, shown, previewed),
        ..item_row(rules, &entry).does(use_item(rules, &entry, verb))
    };
    let (items, reason) = items_that_will_do(rules, shown, verb);
    let rows = (thing_beside(rules, shown, verb).into_iter())
        .chain(spent_feature_beside(rules, shown, verb))
        .chain(features_to_go_to(rules, shown, verb))
        .chain(items.into_iter().map(row))
        .chain(items_to_pick_up(rules, shown, verb));
    Menu::new(rules.prompt_for(verb, Label::VerbWhat), rows)
        .if_empty(reason.as_deref().unwrap_or(rules.label(Label::NothingWillDo)))
}

/// The items that a verb is not sure to refuse, each with an action that uses it; and its reason for one that it is.
/// The engine's own verbs list the others last, since a refusal such as "You are blind" is no fault of the item's.
fn items_that_will_do(
    rules: &Rules,
    shown: &Perception,
    verb: Verb,
) -> (Vec<(InventoryEntry, Action)>, Option<String>) {
    let (takes, mut reason) = (rules.takes(verb), None);
    let mut will_do = |&action: &Action| {
        let is_listed_anyway = verb.is_required() || takes.is_aimed();
        is_listed_anyway
            || go_ahead(rules, shown, action).map_err(|why| reason = why.or(reason.take())).is_ok()
    };
    let with_an_action = |first: InventoryEntry| {
        let others = shown.inventory.iter().filter(|it| it.uid != first.uid);
        let action = match takes.items {
            ItemsTaken::Two => others
                .map(|it| Action::on(verb, it.uid).aimed(Aim::Item(first.uid)))
                .find(&mut will_do),
            _ => Some(Action::on(verb, first.uid)).filter(&mut will_do),
        };
        Some((first, action?))
    };
    let mut items: Vec<_> = shown.items_for(rules, verb).filter_map(with_an_action).collect();
    if takes.brings_an_item_to_a_feature() {
        items.sort_by_cached_key(|&(_, action)| go_ahead(rules, shown, action).is_err());
    }
    (items, reason)
}

/// Whether an action may go ahead, as far as the player knows. If its rule is sure to refuse it, the error is why.
pub(super) fn go_ahead(
    rules: &Rules,
    shown: &Perception,
    action: Action,
) -> Result<(), Option<String>> {
    let selection = OddsSelection::of_any_action(rules, shown, action).ok_or(None)?;
    let query = shown.query(rules, selection.gamble).ok_or(None)?;
    Harm::of(rules, query.script, query.facts).refusal.map_or(Ok(()), |why| Err(Some(why)))
}

/// A row for whatever beside the hero answers a verb that is usually done to an item, as a sign may be read.
fn thing_beside(rules: &Rules, shown: &Perception, verb: Verb) -> Option<MenuRow> {
    let action = Some(Action::new(verb)).filter(|_| rules.takes(verb).place == PlaceTaken::None)?;
    let (_, spot) = shown.target_of(rules, action)?;
    let row = MenuRow::new(spot.name(rules)?).key('.').does(action.into());
    Some(row.previews(OddsSelection::of_action(rules, shown, action)))
}

/// In a Descent, a row for a basin that has just run dry, so that one key too many at a fountain drinks no potion.
fn spent_feature_beside(rules: &Rules, shown: &Perception, verb: Verb) -> Option<MenuRow> {
    let answered = |&at: &IVec2| {
        shown.spent_feature_at(rules, at).is_some_and(|kind| rules.features[kind].on.has(verb))
    };
    let square = Direction::around(shown.hero.square)
        .find(answered)
        .filter(|_| shown.floor.is_some() && !rules.takes(verb).brings_an_item_to_a_feature())?;
    let def = &rules.features[shown.square(square)?.feature?.kind];
    let row = MenuRow::new(capitalised(&def.name)).icon(def.sprite).color(ThemeColor::Plain);
    Some(row.detail(rules.label(Label::Back)).does(Intent::Back))
}

/// A row for each item underfoot that is there for this verb and is safe to lift, as a corpse may be for eating.
fn items_to_pick_up<'a>(
    rules: &'a Rules,
    shown: &'a Perception,
    verb: Verb,
) -> impl Iterator<Item = MenuRow> + 'a {
    let items = shown.items_underfoot().filter(move |(_, it)| {
        rules.items[it.item.kind].on.has(verb)
            && shown.harm_of_taking(rules, it.item).is_safely_done()
    });
    items.map(move |(uid, it)| {
        MenuRow::new(it.item.describe(rules))
            .icon(it.item.sprite(rules))
            .detail(rules.label(Label::PickUpFirst))
            .does(Action::on(Verb::Take, uid).into())
    })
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
