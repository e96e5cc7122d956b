//! Lets an action wait for odds that are slow to weigh, as a pack's can be, while the window goes on drawing.

use bevy::{
    ecs::world::CommandQueue,
    prelude::*,
    tasks::{AsyncComputeTaskPool, futures::check_ready},
};

use crate::{
    game::world::{MayWaitForOdds, OddsUnderWay, Rulebook},
    rules::{Rules, odds::OddsQuery},
};

/// Calls `then` with the result of `weigh`: at once if that is quick, and otherwise in a later frame.
pub(crate) fn weigh_then<T: Send + 'static>(
    world: &mut World,
    query: OddsQuery,
    weigh: impl FnOnce(&Rules, &OddsQuery) -> T + Send + 'static,
    then: impl FnOnce(&mut World, T) + Send + 'static,
) {
    let rules = world.resource::<Rulebook>().clone();
    if !world.contains_resource::<MayWaitForOdds>() || query.is_quick_to_weigh(&rules) {
        return then(world, weigh(&rules, &query));
    }
    let task = AsyncComputeTaskPool::get().spawn(async move {
        let (weighed, mut rest) = (weigh(&rules, &query), CommandQueue::default());
        rest.push(move |world: &mut World| then(world, weighed));
        rest
    });
    world.insert_resource(OddsUnderWay { task, afterwards: default() });
}

/// Does `work` now, or if an action is waiting for its odds, after that and all else that waits.
pub(crate) fn after_any_weighing(
    world: &mut World,
    work: impl FnOnce(&mut World) + Send + 'static,
) {
    match world.get_resource_mut::<OddsUnderWay>() {
        Some(mut it) => it.afterwards.push(|world: &mut World| after_any_weighing(world, work)),
        None => work(world),
    }
}

/// Takes up the action that was waiting, if its odds are ready.
pub(crate) fn resume_if_weighed(world: &mut World) {
    let ready =
        world.get_resource_mut::<OddsUnderWay>().and_then(|mut it| check_ready(&mut it.task));
    if let Some(mut rest) = ready
        && let Some(mut waiting) = world.remove_resource::<OddsUnderWay>()
    {
        rest.apply(world);
        waiting.afterwards.apply(world);
    }
}
