//! Stages an outcome that the player has picked from the odds, and ends the show afterwards.

use bevy::prelude::*;

use super::{
    props::{nearest_feature, set_up},
    refill::renew_features,
};
use crate::{
    game::{
        actions::Action,
        agenda::{CallSystem, CurrentEffect},
        hero,
        intrinsics::{IntrinsicSources, Intrinsics},
        items::UniqueItemsMade,
        setup::set_town,
        summon::{Visiting, dismiss_visitors},
        turn::{attempt, query_for_action, resolve},
        world::{
            Attributes, BeforeTheShow, Health, Hero, HeroRole, Map, Mind, Monster, Rulebook, Show,
            Uid,
        },
    },
    rules::{
        Id, Item, Magic, Setting, Situation, Tone, Verb,
        defs::{EngineAnimation, Outcome, Report},
        odds::{ForcedOutcome, OddsRow},
        situation::Gamble,
    },
};

/// An outcome that cannot come up as things are is tried with fresh things, and then in its row's `example` situation.
pub(super) fn stage(
    world: &mut World,
    verb: Verb,
    mut situation: Situation,
    outcome: Id<Outcome>,
    is_real: bool,
) {
    let rules = world.resource::<Rulebook>().clone();
    if !is_real {
        world.call(begin_show, ());
    }
    let mut action = set_up(world, verb, &situation);
    if ruled_out(world, action, outcome).is_some() {
        freshen(world, Gamble::new(verb).amended(&situation), &mut situation);
        action = set_up(world, verb, &situation);
    }
    if let Some(row) = ruled_out(world, action, outcome) {
        situation.0.extend(Situation::parse(&rules, &row.example).unwrap_or_default().0);
        action = set_up(world, verb, &situation);
    }
    attempt(world, action.into(), Some(ForcedOutcome { outcome, plainly: true }));
}

/// The row of `outcome`, if it cannot come up.
fn ruled_out(world: &mut World, action: Action, outcome: Id<Outcome>) -> Option<OddsRow> {
    let (query, _) = query_for_action(world, action.into()).ok()?;
    let rules = world.resource::<Rulebook>();
    let odds = query.weighing(rules).ok()?.odds(rules);
    let row = odds.row(outcome).cloned().unwrap_or_else(|| OddsRow::unlisted(outcome));
    (!row.is_possible()).then_some(row)
}

/// Undoes what earlier tries may have used up, or done to the hero.
fn freshen(world: &mut World, gamble: Gamble, situation: &mut Situation) {
    let feature = gamble.feature.and_then(|kind| Some((world.call(nearest_feature, kind)?, kind)));
    renew_features(world, feature.as_slice(), Magic::Unknown);
    if let Some(item) = gamble.item {
        let new = Item::plain(&world.resource::<Rulebook>().items[item.kind]);
        situation.0.push(Setting::Item(item.with(|it| it.charges = new.charges)));
    }
    world.insert_resource(UniqueItemsMade::default());
    world.call(|mut sources: Single<&mut IntrinsicSources>| sources.timed.clear(), ());
    world.call(hero::revert, ());
    resolve(world);
}

fn begin_show(
    map: Res<Map>,
    hero: Single<(&Health, &Attributes, &HeroRole, &Intrinsics)>,
    minds: Query<(&Uid, &Mind)>,
    mut show: ResMut<Show>,
) {
    let (health, &attributes, role, intrinsics) = *hero;
    show.0 = Some(BeforeTheShow {
        hp: health.hp,
        attributes,
        alignment: role.alignment,
        intrinsics: intrinsics.held().iter().map(|(id, _)| *id).collect(),
        minds: minds.iter().map(|(&uid, &mind)| (uid, mind)).collect(),
        town: map.site.town,
    });
}

/// Sends a show's monsters away and undoes its harm. If it is to become real, they attack instead.
pub(crate) fn end_show(world: &mut World, becomes_real: bool) {
    let Some(before) = world.resource_mut::<Show>().0.take() else { return };
    if becomes_real {
        return world.call(rouse_visitors, ());
    }
    *world.resource_mut() = CurrentEffect::default();
    let exit = Report { show: Some(EngineAnimation::StageExit.id()), ..default() };
    world.call(dismiss_visitors, exit);
    if world.resource::<Map>().site.town != before.town {
        set_town(world, before.town);
    }
    world.call(undo_harm, before);
    resolve(world);
}

fn rouse_visitors(
    rules: Res<Rulebook>,
    mut visitors: Query<(Entity, &Monster, &mut Mind), With<Visiting>>,
    mut commands: Commands,
) {
    for (entity, monster, mut mind) in &mut visitors {
        mind.hostile = !rules.monsters[monster.kind].peaceful;
        commands.entity(entity).remove::<Visiting>();
    }
}

/// What the show gave the hero is kept.
fn undo_harm(
    In(before): In<BeforeTheShow>,
    rules: Res<Rulebook>,
    hero: Single<(&mut Health, &mut Attributes, &mut HeroRole, &mut IntrinsicSources), With<Hero>>,
    mut minds: Query<(&Uid, &mut Mind)>,
) {
    let (mut health, mut attributes, mut role, mut sources) = hero.into_inner();
    health.hp = health.hp.max(before.hp).min(health.max);
    for (score, was) in attributes.0.iter_mut().zip(before.attributes.0) {
        score.add((was.current - score.current).max(0));
    }
    role.alignment = before.alignment;
    let stays =
        |id: &Id<_>| rules.intrinsics[*id].tone != Tone::Bad || before.intrinsics.contains(id);
    sources.permanent.retain(stays);
    sources.timed.retain(|id, _| stays(id));
    for (uid, mut mind) in &mut minds {
        *mind = before.minds.iter().find(|(was, _)| was == uid).map_or(*mind, |(_, was)| *was);
    }
}
