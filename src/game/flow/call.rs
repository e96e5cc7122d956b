//! Runs a system at once, so that the next one sees all that it did.

use bevy::{
    ecs::system::{CachedSystemId, SystemId},
    prelude::*,
};

pub(in crate::game) trait Call {
    fn call<I: SystemInput + 'static, O: 'static, M, S: IntoSystem<I, O, M> + 'static>(
        &mut self,
        system: S,
        input: I::Inner<'_>,
    ) -> O;
}

impl Call for World {
    fn call<I: SystemInput + 'static, O: 'static, M, S: IntoSystem<I, O, M> + 'static>(
        &mut self,
        system: S,
        input: I::Inner<'_>,
    ) -> O {
        // `run_system_cached_with` takes this resource out and puts it back, which costs more than most systems.
        let id = match self.get_resource::<CachedSystemId<S>>() {
            Some(cached) => SystemId::from_entity(cached.entity),
            None => self.register_system_cached(system),
        };
        self.run_system_with(id, input).unwrap_or_else(|error| {
            panic!("a game under way has a hero and its resources: {error}")
        })
    }
}
