//! Menus that ask for the second target of an action: a symbol, a direction, an item or an answer.

use super::{
    items::item_row,
    menu::{Menu, MenuRow},
};
use crate::{
    game::{Action, Aim, Direction, perception::Perception},
    rules::{
        Id, Rules, Verb,
        defs::{AimKind, Choice, ClassDef, EngineMessage, EngineSprite, SpriteDef},
        text::capitalised,
    },
    view::intent::{Intent, OddsSelection},
};

/// Any symbol that stands for no class gives a hint. These are NetHack's stairs and wall.
const ELSEWHERE: [char; 2] = ['>', '|'];

pub(super) fn aim(rules: &Rules, shown: &Perception, kind: AimKind, action: Action) -> Menu {
    match kind {
        AimKind::Choice => answers(rules, shown, action),
        AimKind::Direction => directions(action),
        AimKind::Symbol => symbols(rules, action),
        AimKind::Item => targets(rules, shown, action),
    }
}

/// The first thing of a class, to stand for it.
fn example(rules: &Rules, class: Id<ClassDef>) -> Option<Id<SpriteDef>> {
    let feature = || rules.features.values().find(|def| def.class == Some(class));
    let monster = || rules.monsters.values().find(|def| def.class == class);
    let item = || rules.items.values().find(|def| def.class == class);
    (feature().map(|def| def.sprite))
        .or_else(|| Some(monster()?.sprite))
        .or_else(|| Some(item()?.sprite))
        .or_else(|| {
            rules.terrains.values().find(|def| def.class == Some(class))?.art.sprites().pop()
        })
}

fn symbols(rules: &Rules, action: Action) -> Menu {
    let gaze = move |symbol| Intent::from(action.aimed(Aim::Symbol(symbol)));
    let row = |symbol, name: &str, icon| MenuRow {
        selection: Some(OddsSelection { verb: Verb::Apply, item: action.item }),
        ..MenuRow::new(capitalised(name)).key(symbol).icon(icon).does(gaze(symbol))
    };
    let classes = rules.classes.values();
    let classes =
        classes.filter_map(|def| Some(row(def.symbol, &def.name, example(rules, def.id)?)));
    let elsewhere = ELSEWHERE.into_iter().find(|&symbol| rules.class_of(symbol).is_none());
    let rows = elsewhere
        .map(|symbol| row(symbol, "far-off places", EngineSprite::Unknown.id()))
        .into_iter()
        .chain(classes);
    let menu = Menu::new("Seek what?", rows).note("Choose, or type any NetHack symbol.");
    Menu { on_symbol: Some(Box::new(gaze)), ..menu }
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

fn directions(action: Action) -> Menu {
    let zap = move |direction| Intent::from(action.aimed(Aim::Direction(direction)));
    let row = |(direction, arrow): (Direction, char)| {
        MenuRow::new(format!("{arrow} {}", capitalised(direction.name()))).does(zap(direction))
    };
    let rows = Direction::ALL.into_iter().zip("↑→↓←↗↘↙↖".chars()).map(row);
    let yourself = MenuRow::new("Yourself").key('.').does(action.into());
    let menu =
        Menu::new("Zap which way?", rows.chain([yourself])).note("Press a direction, or choose.");
    Menu { on_direction: Some(Box::new(zap)), ..menu }
}

fn targets(rules: &Rules, shown: &Perception, action: Action) -> Menu {
    let others = shown.inventory.iter().filter(|entry| Some(entry.uid) != action.item);
    let rows =
        others.map(|entry| item_row(rules, entry).does(action.aimed(Aim::Item(entry.uid)).into()));
    Menu::new("Use it on what?", rows).if_empty("You have nothing else.")
}
