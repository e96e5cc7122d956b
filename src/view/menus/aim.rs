//! Menus that ask for the second target of an action: a symbol, a direction, an item or an answer.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{
    items::{go_ahead, item_row},
    menu::{Menu, MenuLayout, MenuRow, OpenMenu},
    powers::donations,
};
use crate::{
    game::{
        Action, Aim, Direction, PlayerAction, Rulebook, perception::Perception,
        world::InventoryEntry,
    },
    rules::{
        Id, Rules,
        defs::{AimKind, ButtonSprite, Choice, EngineMessage, Footing, ItemRole, Label},
        harm::Harm,
        script_id::ScriptId,
        text::capitalised,
    },
    view::{
        intent::{Intent, OddsSelection},
        playback::Shown,
        state::{AimedPath, DialogStack},
    },
};

/// Any symbol that stands for no class gives a hint. These are NetHack's stairs and wall.
const ELSEWHERE: [char; 2] = ['>', '|'];

pub(super) fn aim(rules: &Rules, shown: &Perception, kind: AimKind, action: Action) -> Menu {
    let mut menu = match kind {
        AimKind::Choice => answers(rules, shown, action),
        AimKind::Direction => directions(rules, action),
        AimKind::Item => targets(rules, shown, action),
        AimKind::SecondItem => second_items(rules, shown, action),
        AimKind::Gold => donations(rules, shown, action),
    };
    for row in &mut menu.rows {
        if let Some(Intent::Act(PlayerAction::Do(aimed))) = row.choose {
            row.selection = OddsSelection::of_action(rules, shown, aimed);
        }
    }
    menu
}

/// One screen of pictures: a class of things for each symbol that a crystal ball can seek.
/// The class that rumour says is hidden on the floor comes first, until it is found.
pub(super) fn symbols(
    rules: &Rules,
    shown: &Perception,
    cursor: usize,
    seek: impl Fn(char) -> Intent + Send + Sync + 'static,
) -> Menu {
    let row = |symbol, name: &str, icon| {
        MenuRow::new(capitalised(name)).key(symbol).icon(icon).does(seek(symbol))
    };
    let secret = shown.unfound_secret(rules);
    let rumoured = secret.and(shown.rumoured_class(rules));
    let (rumoured, others): (Vec<_>, Vec<_>) =
        rules.classes.values().partition(|def| Some(def.id) == rumoured);
    let [rumoured, others] = [rumoured, others].map(|classes| {
        classes
            .into_iter()
            .filter_map(|def| Some(row(def.symbol, &def.name, rules.picture_of(def.id)?)))
    });
    let rumour = secret.and_then(|lot| lot.rumour.clone());
    let elsewhere = ELSEWHERE.into_iter().find(|&symbol| rules.class_of(symbol).is_none());
    let elsewhere = elsewhere
        .map(|symbol| row(symbol, rules.label(Label::FarOffPlaces), ButtonSprite::Map.id()));
    let menu = Menu::new(rules.label(Label::SeekTitle), rumoured.chain(elsewhere).chain(others));
    Menu {
        layout: MenuLayout::Symbols,
        footer: menu.rows.get(cursor).map(|row| row.label.clone()).into_iter().collect(),
        small_print: Vec::from_iter(rumour),
        on_symbol: Some(Box::new(seek)),
        ..menu.note(rules.label(Label::SeekNote))
    }
}

fn answers(rules: &Rules, shown: &Perception, action: Action) -> Menu {
    let entry = shown.inventory.iter().find(|entry| Some(entry.uid) == action.item);
    let Some(asks) = entry.and_then(|entry| rules.items[entry.item.kind].asks.as_ref()) else {
        return Menu::new(rules.line(EngineMessage::NotCarried).sentence(), []);
    };
    let row = |&choice: &Id<Choice>| {
        MenuRow::new(capitalised(choice.as_str())).does(action.aimed(Aim::Choice(choice)).into())
    };
    Menu::new(&asks.text, asks.options.iter().map(row))
}

fn directions(rules: &Rules, action: Action) -> Menu {
    let zap = move |direction| Intent::from(action.aimed(Aim::Direction(direction)));
    let row = |(direction, arrow): (Direction, char)| {
        let row = MenuRow::new(format!("{arrow} {}", capitalised(rules.label(direction))));
        MenuRow { aims: Some(direction), ..row.does(zap(direction)) }
    };
    let rows = Direction::ALL.into_iter().zip("↑→↓←↗↘↙↖".chars()).map(row);
    let yourself = MenuRow::new(rules.label(Label::Yourself)).key('.').does(action.into());
    let yourself = Some(yourself).filter(|_| !rules.takes(action.verb).is_aimed());
    let title = match action.item {
        Some(_) => rules.label_with(Label::WhichWay, &[&capitalised(rules.name_of(action.verb))]),
        None => rules.prompt_for(action.verb, Label::WhichWay),
    };
    let menu = Menu::new(title, rows.chain(yourself)).note(rules.label(Label::ZapNote));
    Menu { on_direction: Some(Box::new(zap)), ..menu }
}

/// The items that a tool can be used on. If it would refuse them all, the menu says why.
fn targets(rules: &Rules, shown: &Perception, action: Action) -> Menu {
    let (tool, others): (Vec<&InventoryEntry>, Vec<_>) =
        shown.inventory.iter().partition(|entry| Some(entry.uid) == action.item);
    let refusal = |target: &InventoryEntry| {
        let tool = tool.first()?;
        let facts = (shown.facts.clone())
            .holding(ItemRole::Item, Some(target.facts()))
            .holding(ItemRole::With, Some(tool.facts()));
        Harm::of(rules, ScriptId::Item(tool.item.kind, action.verb.into()), facts).refusal
    };
    let rows = (others.iter().filter(|entry| refusal(entry).is_none()))
        .map(|entry| item_row(rules, entry).does(action.aimed(Aim::Item(entry.uid)).into()));
    let reasons: BTreeSet<_> = others.iter().filter_map(|entry| refusal(entry)).collect();
    let common_reason = reasons.first().filter(|_| reasons.len() == 1);
    Menu::new(rules.label(Label::UseOnTitle), rows)
        .if_empty(common_reason.map_or(rules.label(Label::NothingElse), String::as_str))
}

/// The items that can go with `action`'s, which is the first of two.
fn second_items(rules: &Rules, shown: &Perception, action: Action) -> Menu {
    let row = |entry: &InventoryEntry| {
        let both = Action::on(action.verb, entry.uid)
            .aimed(Aim::Item(action.item.filter(|&it| it != entry.uid)?));
        go_ahead(rules, shown, both).ok()?;
        Some(item_row(rules, entry).does(both.into()))
    };
    Menu::new(rules.label(Label::WithWhat), shown.inventory.iter().filter_map(row))
        .if_empty(rules.label(Label::NothingElse))
}

/// Marks on the map the way that the row under the cursor points, as far as the first known wall.
pub(super) fn show_aim(
    (rules, shown): (Res<Rulebook>, Res<Shown>),
    (open, dialogs): (Res<OpenMenu>, Res<DialogStack>),
    mut path: ResMut<AimedPath>,
) {
    let is_open = |square: &IVec2| {
        shown.terrain_at(*square).is_some_and(|id| rules.terrains[id].footing != Footing::Solid)
    };
    let direction = open.row(dialogs.cursor()).and_then(|row| row.aims);
    let line = direction.into_iter().flat_map(|it| (1..).map(move |steps| it.offset() * steps));
    path.set_if_neq(AimedPath(
        line.map(|offset| shown.hero.square + offset).take_while(is_open).collect(),
    ));
}
