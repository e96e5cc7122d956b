//! Runs a system at once, so that the next one sees all that it did.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

/// Adds `World::call`, by which each task of a turn runs its system.
pub(crate) trait CallSystem {
    /// Does what `run_system_cached_with` does, but more quickly: `docs/performance.md` has the figures.
    ///
    /// It panics if a parameter is missing, since a game under way always has its hero and its resources.
    fn call<I: SystemInput + 'static, O: 'static, M, S: IntoSystem<I, O, M> + 'static>(
        &mut self,
        system: S,
        input: I::Inner<'_>,
    ) -> O;
}

/// A system that has been called before, with its queries' state.
#[derive(Resource)]
struct CachedSystem<S: System>(Arc<Mutex<S>>);

impl CallSystem for World {
    fn call<I: SystemInput + 'static, O: 'static, M, S: IntoSystem<I, O, M> + 'static>(
        &mut self,
        system: S,
        input: I::Inner<'_>,
    ) -> O {
        const { assert!(size_of::<S>() == 0, "a system is kept by its type, so it cannot capture") };
        let kept = match self.get_resource::<CachedSystem<S::System>>() {
            Some(kept) => kept.0.clone(),
            None => keep(self, system),
        };
        let mut system = kept.lock().unwrap_or_else(PoisonError::into_inner);
        let output = system.run_without_applying_deferred(input, self).unwrap_or_else(|error| {
            panic!("a game under way has a hero and its resources: {error}")
        });
        if system.has_deferred() {
            system.queue_deferred(self.into());
            // Its commands may call it again.
            drop(system);
            self.flush();
        }
        output
    }
}

#[cold]
fn keep<I: SystemInput, O, M, S: IntoSystem<I, O, M>>(
    world: &mut World,
    system: S,
) -> Arc<Mutex<S::System>> {
    let mut system = IntoSystem::into_system(system);
    system.initialize(world);
    let kept = Arc::new(Mutex::new(system));
    world.insert_resource(CachedSystem(kept.clone()));
    kept
}
