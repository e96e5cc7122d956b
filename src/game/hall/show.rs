//! Stages an outcome that the player has picked from the odds, and ends the show afterwards.

use bevy::prelude::*;

use super::{
    props::{nearest_feature, set_up},
    refill::renew_features,
    tidy::come_to_earth,
};
use crate::{
    game::{
        agenda::{CallSystem, CurrentEffect},
        hero,
        intrinsics::{IntrinsicSources, Intrinsics},
        items::unmake,
        setup::set_town,
        summon::{Visiting, dismiss_visitors},
        turn::{attempt, query_for_action, resolve, weigh_then},
        world::{
            Attributes, BeforeTheShow, Health, Hero, HeroRole, Luck, Map, Mind, Monster, Rulebook,
            Show, Uid,
        },
    },
    rules::{
        Id, Item, Magic, Rules, Setting, Situation, Tone, Verb,
        defs::{EngineAnimation, Outcome, Report, Step, Visit},
        odds::{ForcedOutcome, OddsQuery, OddsRow},
        situation::Gamble,
    },
};

/// What to do about an outcome that cannot come up as things are.
#[derive(Clone, Copy)]
enum Remedy {
    FreshThings,
    /// The `example` situation of its row.
    Example,
}

pub(super) fn stage(
    world: &mut World,
    verb: Verb,
    situation: Situation,
    outcome: Id<Outcome>,
    is_real: bool,
) {
    if !is_real {
        world.call(begin_show, ());
    }
    arrange_and_force(world, verb, situation, outcome, &[Remedy::FreshThings, Remedy::Example]);
}

/// Tries each of the `remedies` in turn, until the outcome can come up.
fn arrange_and_force(
    world: &mut World,
    verb: Verb,
    mut situation: Situation,
    outcome: Id<Outcome>,
    remedies: &'static [Remedy],
) {
    let action = set_up(world, verb, &situation).into();
    let reply = situation.replies().last();
    let force = move |world: &mut World| {
        attempt(world, action, Some(ForcedOutcome { outcome, plainly: true, reply }))
    };
    let (Ok((query, _)), [remedy, others @ ..]) = (query_for_action(world, action), remedies)
    else {
        return force(world);
    };
    let weigh = move |rules: &Rules, query: &OddsQuery| {
        ruled_out(rules, &query.answered_to_reach(rules, outcome, reply), outcome)
    };
    weigh_then(world, query, weigh, move |world, row| {
        let Some(row) = row else { return force(world) };
        match remedy {
            Remedy::FreshThings => {
                freshen(world, Gamble::new(verb).amended(&situation), &mut situation)
            }
            Remedy::Example => {
                let example = Situation::parse(world.resource::<Rulebook>(), &row.example);
                situation.0.extend(example.unwrap_or_default().0);
            }
        }
        arrange_and_force(world, verb, situation, outcome, others);
    });
}

/// The row of `outcome`, if it cannot come up.
fn ruled_out(rules: &Rules, query: &OddsQuery, outcome: Id<Outcome>) -> Option<OddsRow> {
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
    // What the outcome would make, such as Excalibur, must not exist yet.
    let rules = world.resource::<Rulebook>().clone();
    for visit in gamble.script(&rules).into_iter().flat_map(|script| script.visits(&rules)) {
        if let Visit::Step(Step::Give(kind) | Step::Transform(kind)) = visit {
            world.call(unmake, *kind);
        }
    }
    world.call(come_to_earth, ());
    world.call(hero::revert, ());
    resolve(world);
}

fn begin_show(
    map: Res<Map>,
    hero: Single<(&Health, &Attributes, &HeroRole, &Luck, &Intrinsics)>,
    minds: Query<(&Uid, &Mind)>,
    mut show: ResMut<Show>,
) {
    let (health, &attributes, role, luck, intrinsics) = *hero;
    show.0 = Some(BeforeTheShow {
        hp: health.hp,
        luck: luck.0,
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
    mut luck: Single<&mut Luck>,
    mut minds: Query<(&Uid, &mut Mind)>,
) {
    let (mut health, mut attributes, mut role, mut sources) = hero.into_inner();
    health.hp = health.hp.max(before.hp).min(health.max);
    for (score, was) in attributes.0.iter_mut().zip(before.attributes.0) {
        score.add((was.current - score.current).max(0));
    }
    luck.0 = luck.0.max(before.luck);
    role.alignment = before.alignment;
    let stays =
        |id: &Id<_>| rules.intrinsics[*id].tone != Tone::Bad || before.intrinsics.contains(id);
    sources.permanent.retain(stays);
    sources.timed.retain(|id, _| stays(id));
    for (uid, mut mind) in &mut minds {
        *mind = before.minds.iter().find(|(was, _)| was == uid).map_or(*mind, |(_, was)| *was);
    }
}
