//! Derives the `Intrinsics` bitset from its sources, and announces each gain and loss.

use std::sync::Arc;

use bevy::{ecs::query::QueryData, prelude::*};

use super::{bitset::Intrinsics, sources::IntrinsicSources};
use crate::{
    game::{
        agenda::{Agenda, ChangeExtent, RuleContext, Task},
        events::{ActorEventKind, Animation, GameEvent, HeroNarrator},
        world::{Carrying, Equipped, Experience, Form, HeroRole, Map, Rulebook, Uid},
    },
    rules::{
        Id, ItemStack, Rules, Tone,
        defs::{Ability, EngineAnimation, Footing, Hook, IntrinsicDef, IntrinsicSource, RuleEvent},
        script_id::ScriptId,
    },
};

/// The hero's components that give intrinsics by themselves: role and level, polymorphed form, and inventory.
#[derive(QueryData)]
pub(crate) struct BuiltInSources {
    role: &'static HeroRole,
    experience: &'static Experience,
    form: Option<&'static Form>,
    inventory: Option<&'static Carrying>,
}

fn derive(
    rules: &Rules,
    sources: &IntrinsicSources,
    hero: BuiltInSourcesItem,
    items: &Query<(&ItemStack, Has<Equipped>)>,
) -> Intrinsics {
    let by_role = hero.role.id.iter().flat_map(|&role| &rules.roles[role].intrinsics);
    let by_role = by_role
        .filter(|(id, level)| hero.experience.level >= **level && !sources.forfeited.contains(id));
    let inventory =
        items.iter_many(hero.inventory.into_iter().flat_map(|inventory| inventory.iter()));
    let by_item = inventory.flat_map(|(item, equipped)| {
        rules.items[item.kind]
            .intrinsics_given(item, equipped)
            .map(|id| (id, IntrinsicSource::Item(item.kind)))
    });
    let form = hero.form.map(|form| &rules.monsters[form.kind]);
    let by_form = form
        .iter()
        .flat_map(|def| def.intrinsics.iter().map(|&id| (id, IntrinsicSource::Form(def.id))));
    let mut held: Vec<_> = (by_role.map(|(&id, _)| (id, IntrinsicSource::Role)))
        .chain(sources.permanent.iter().map(|&id| (id, IntrinsicSource::Permanent)))
        .chain(by_item)
        .chain(by_form)
        .chain(sources.timed.iter().map(|(&id, &turns)| (id, IntrinsicSource::Timed(turns))))
        .collect();
    held.sort();
    held.dedup_by_key(|(id, _)| *id);
    let abilities = held.iter().flat_map(|&(id, _)| &rules.intrinsics[id].abilities);
    let innate = held.iter().filter(|(_, source)| *source <= IntrinsicSource::Permanent);
    Intrinsics {
        bits: Arc::new(held.iter().map(|(id, _)| id.index()).collect()),
        innate: Arc::new(innate.map(|(id, _)| id.index()).collect()),
        abilities: abilities.chain(form.iter().flat_map(|def| &def.abilities)).copied().collect(),
        held: held.into(),
    }
}

/// Computes the bitset afresh from its sources, without storing it.
pub(crate) fn intrinsics_from_sources(
    rules: Res<Rulebook>,
    hero: Single<(&IntrinsicSources, BuiltInSources)>,
    items: Query<(&ItemStack, Has<Equipped>)>,
) -> Intrinsics {
    let (sources, origins) = hero.into_inner();
    derive(&rules, sources, origins, &items)
}

/// The one system that writes the bitset in play. It announces real gains and losses, and what has become permanent.
pub(crate) fn derive_intrinsics(
    rules: Res<Rulebook>,
    map: Res<Map>,
    hero: Single<(Entity, &Uid, &mut Intrinsics, &mut IntrinsicSources, BuiltInSources)>,
    items: Query<(&ItemStack, Has<Equipped>)>,
    mut agenda: ResMut<Agenda>,
    mut narrator: HeroNarrator,
    mut commands: Commands,
) {
    let (entity, &uid, mut before, mut sources, built_in) = hero.into_inner();
    let (now, is_watched) =
        (derive(&rules, &sources, built_in, &items), narrator.watcher.is_present);
    let gained = now.held.iter().filter(|(id, _)| !before.has(*id)).map(|&it| (it, true));
    let lost = before.held.iter().filter(|(id, _)| !now.has(*id)).map(|&it| (it, false));
    for ((id, source), is_gain) in gained.chain(lost) {
        agenda.note(ChangeExtent::Scenery);
        if is_gain {
            let context = RuleContext { quiet: !is_watched, ..default() };
            agenda.then(Task::Run(ScriptId::Intrinsic(id, Hook::Gain.into()), context));
            agenda.announce(&rules, RuleEvent::Gained(id), context);
        }
        // A change of form has an animation and a message of its own.
        if is_watched && !matches!(source, IntrinsicSource::Form(_)) {
            let def = &rules.intrinsics[id];
            let text = match source {
                _ if !is_gain => def.lost.as_ref(),
                _ if sources.silenced.contains(&id) => None,
                IntrinsicSource::Role | IntrinsicSource::Permanent => def.gained.as_ref(),
                _ => def.gained_for_now.as_ref().or(def.gained.as_ref()),
            };
            announce(&mut narrator, def, is_gain, text);
        }
        if is_watched && is_gain {
            narrator.tell_of_hero(ActorEventKind::Gained(id));
            commands.trigger(IntrinsicGained { entity, intrinsic: id });
        }
    }
    let is_newly_innate =
        |id: Id<_>| now.innate.contains(id.index()) && !before.innate.contains(id.index());
    for &(id, _) in
        now.held.iter().filter(|&&(id, _)| is_watched && before.has(id) && is_newly_innate(id))
    {
        let def = &rules.intrinsics[id];
        if let Some(text) = def.gained.clone().filter(|_| !sources.silenced.contains(&id)) {
            narrator.emit(GameEvent::Said(text, def.tone));
        }
    }
    sources.silenced.retain(|id| !now.innate.contains(id.index()));

    let footing = map.footing(&rules, narrator.hero().square);
    let has_landed = before.can(Ability::Airborne) && !now.can(Ability::Airborne);
    if has_landed
        || footing == Footing::Water
            && footing.bears(&before.abilities)
            && !footing.bears(&now.abilities)
    {
        agenda.then(Task::MeetGround(uid));
    }
    before.set_if_neq(now);
}

/// Triggered on the hero, for observers, when they gain an intrinsic from any source.
#[derive(EntityEvent, Debug, Clone, Copy)]
#[non_exhaustive]
pub struct IntrinsicGained {
    /// The hero.
    pub entity: Entity,
    /// What they gained.
    pub intrinsic: Id<IntrinsicDef>,
}

/// Plays the gain or the loss, and says `text`.
fn announce(narrator: &mut HeroNarrator, def: &IntrinsicDef, is_gain: bool, text: Option<&String>) {
    let usual = |animation: EngineAnimation| def.emblem.map(|_| animation.id());
    let (animation, tone) = match is_gain {
        true => (def.gain_effect.or(usual(EngineAnimation::IntrinsicGained)), def.tone),
        false => (usual(EngineAnimation::IntrinsicLost), Tone::Neutral),
    };
    if let Some(id) = animation {
        let animation = Animation { subject: def.emblem, ..Animation::on(id, narrator.hero()) };
        narrator.animate(animation);
    }
    text.into_iter().for_each(|text| narrator.emit(GameEvent::Said(text.clone(), tone)));
}
