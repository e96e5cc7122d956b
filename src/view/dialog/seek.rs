//! Picking what to look for in a crystal ball.

use super::menu::{Menu, Row};
use crate::{
    game::{Action, Aim, PlayerAction, Uid},
    rules::{
        Id, Rules, Verb,
        defs::{ClassDef, EngineSprite, SpriteDef},
        text::capitalised,
    },
    view::{input::Intent, ui::Bet},
};

/// Any symbol that stands for no class gives a hint. These are NetHack's stairs and wall.
const ELSEWHERE: [char; 2] = ['>', '|'];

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

pub(super) fn seek(rules: &Rules, verb: Verb, ball: Uid) -> Menu {
    let gaze = move |symbol| {
        Intent::Act(PlayerAction::Do(Action::on(verb, ball).aimed(Aim::Symbol(symbol))))
    };
    let row = |symbol, name: &str, icon| Row {
        stake: Some(Bet::Gaze.on(ball)),
        ..Row::new(capitalised(name)).key(symbol).icon(icon).does(gaze(symbol))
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
