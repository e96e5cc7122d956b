//! Menus of what is round the hero: the features beside them, the pile underfoot, and the stairs.

use bevy::prelude::*;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{Action, Aim, Direction, Perception, autopilot::AutoMove, world::LyingItem},
    rules::{
        Rules, Stat, Verb,
        defs::{Ability, EngineMessage, Label, PlaceTaken, ThemeColor, VerbDef},
        text::capitalised,
    },
    view::intent::{Intent, OddsSelection},
};

/// Every verb that the feature on `square` takes.
pub(super) fn feature(rules: &Rules, shown: &Perception, square: IVec2) -> Menu {
    let beside = shown.beside.iter().find(|it| it.square == square);
    let Some((feature, way)) = beside.zip(Direction::of(square - shown.hero.square)) else {
        return Menu::new(rules.line(EngineMessage::NoFeature).sentence(), []);
    };
    let def = &rules.features[feature.facts.kind];
    let row = |verb: &VerbDef| {
        let action = Action::new(verb.verb());
        let aim = if verb.takes.place == PlaceTaken::Square {
            Aim::Square(square)
        } else {
            Aim::Direction(way)
        };
        let (object, intent) =
            match verb.takes.needs_an_item() && verb.takes.place != PlaceTaken::None {
                true => (rules.label(Label::AnItem), Intent::Verb(action.verb)),
                false if verb.takes.gold => ("", Intent::Verb(action.verb)),
                false => ("", action.aimed(aim).into()),
            };
        let row = MenuRow::new(capitalised(&verb.name) + object).key(verb.key);
        row.does(intent).previews(OddsSelection::of_action(rules, shown, action.aimed(aim)))
    };
    Menu::new(
        capitalised(&def.name),
        rules.verbs.values().filter(|it| def.on.has(it.verb())).map(row),
    )
}

/// The features beside the hero at which `action` could be done.
pub(super) fn features(rules: &Rules, shown: &Perception, action: Action) -> Menu {
    let rows = shown.features_for(rules, action.verb).zip('1'..).filter_map(|(feature, key)| {
        let (def, way) = (
            &rules.features[feature.facts.kind],
            Direction::of(feature.square - shown.hero.square)?,
        );
        let aimed = action.aimed(Aim::Direction(way));
        let row =
            MenuRow::new(capitalised(&def.name)).key(key).icon(def.sprite).detail(rules.label(way));
        Some(row.does(aimed.into()).previews(OddsSelection::of_action(rules, shown, aimed)))
    });
    Menu::new(rules.label_with(Label::VerbWhere, &[&capitalised(rules.name_of(action.verb))]), rows)
}

/// The known stairs that lead onward, or else back.
pub(super) fn stairs(rules: &Rules, shown: &Perception, onward: bool) -> Menu {
    let row = |square| {
        let def = &rules.features[shown.square(square)?.feature?.kind];
        let way = shown.way_at(square)?;
        let row = MenuRow::new(capitalised(way.name(rules))).icon(def.sprite).detail(&def.name);
        let row = row.about(&shown.about_way(rules, way));
        Some(row.does(Intent::AutoMove(AutoMove::Square(square))))
    };
    let rows = shown.stairs(onward).into_iter().filter_map(row);
    let keys = ('1'..='9').map(Some).chain(std::iter::repeat(None));
    Menu::new(
        rules.label(Label::StairsTitle),
        rows.zip(keys).map(|(row, key)| MenuRow { key, ..row }),
    )
}

/// All that lies underfoot, with a word of what could come of taking each. What is safe comes first.
pub(super) fn pile(rules: &Rules, shown: &Perception) -> Menu {
    let (hp, is_seen_truly) = (shown.stat(Stat::Hp), !shown.hero.can(Ability::Hallucinating));
    let row = |(uid, LyingItem { item, .. })| {
        let harm = shown.harm_of_taking(rules, item);
        let warning = match () {
            () if !is_seen_truly => Some(Label::TakingUnsure),
            () if harm.could_kill_at(hp) => Some(Label::TakingKills),
            () => (!harm.is_none() && item.price == 0).then_some(Label::TakingHarms),
        };
        let row = MenuRow::new(item.describe(rules)).icon(item.sprite(rules));
        let row = row.does(Action::on(Verb::Take, uid).into());
        warning
            .into_iter()
            .fold(row, |row, label| row.detail(rules.label(label)).color(ThemeColor::Bad))
    };
    let mut rows: Vec<_> = shown.items_underfoot().map(row).collect();
    rows.sort_by_key(|row| row.color.is_some());
    // The keys are digits, so that a second press of the key that opened the menu takes nothing.
    rows.iter_mut().zip('1'..='9').for_each(|(row, key)| row.key = Some(key));
    Menu::new(rules.label(Label::PileTitle), rows)
        .if_empty(&rules.line(EngineMessage::NothingHere).sentence())
}
