//! The macros that turn the lists in `registry.rs` into `StateComponent` and `GameResources`.

use bevy::{ecs::change_detection::Tick, prelude::*};

/// Declares `StateComponent`, which holds any one of these components.
macro_rules! register_components {
    ($($component:ident,)*) => {
        /// A copy of one component of a game entity, of any type that is saved.
        #[derive(Debug, Clone)]
        pub(crate) enum StateComponent {
            $($component($component),)*
        }

        impl StateComponent {
            pub(super) fn all_of(entity: EntityRef) -> Vec<Self> {
                [$(entity.get().cloned().map(Self::$component),)*].into_iter().flatten().collect()
            }

            pub(super) fn id(&self, world: &mut World) -> bevy::ecs::component::ComponentId {
                match self {
                    $(Self::$component(_) => world.register_component::<$component>(),)*
                }
            }

            /// Inserts the component, unless the entity has an equal one.
            pub(super) fn put_on(&self, entity: &mut EntityWorldMut) {
                match self {
                    $(Self::$component(component) if entity.get() == Some(component) => {})*
                    $(Self::$component(component) => {
                        entity.insert(component.clone());
                    })*
                }
            }
        }
    };
}

/// Declares `GameResources`, which holds a copy of each listed resource except the `derived` ones.
macro_rules! register_resources {
    (
        given { $($given:ident: $Given:ty),* }
        defaulted { $($defaulted:ident: $Defaulted:ty),* }
        optional { $($optional:ident: $Optional:ty),* }
        derived { $($Derived:ty),* }
    ) => {
        /// A copy of the resources that belong to a game.
        #[derive(Debug, Clone)]
        pub(crate) struct GameResources {
            $(pub $given: $Given,)*
            $(pub $defaulted: $Defaulted,)*
            $(pub $optional: Option<$Optional>,)*
        }

        impl GameResources {
            pub(super) fn of(world: &World) -> Self {
                Self {
                    $($given: world.resource::<$Given>().clone(),)*
                    $($defaulted: world.resource::<$Defaulted>().clone(),)*
                    $($optional: world.get_resource().cloned(),)*
                }
            }

            pub(super) fn reset(world: &mut World) {
                $(world.insert_resource(<$Defaulted>::default());)*
                $(world.insert_resource(<$Derived>::default());)*
                $(world.remove_resource::<$Optional>();)*
            }

            pub(super) fn restore(self, world: &mut World) {
                $(world.insert_resource(self.$given);)*
                $(world.insert_resource(self.$defaulted);)*
                $(self.$optional.into_iter().for_each(|it| world.insert_resource(it));)*
            }

            /// Restores the `defaulted` resources changed after `since`. Returns false if an optional one differs.
            pub(super) fn undo(&self, world: &mut World, since: bevy::ecs::change_detection::Tick) -> bool {
                $($crate::game::state::macros::put_back(world.resource_mut(), &self.$defaulted, since);)*
                $(world.get_resource() == self.$optional.as_ref())&&*
            }
        }
    };
}

pub(super) use register_components;

pub(super) use register_resources;

/// Copies `original` over `value`, unless `value` is unchanged since it was last restored.
pub(super) fn put_back<T: Clone>(mut value: Mut<T>, original: &T, then: Tick) {
    if value.last_changed() != then {
        value.clone_from(original);
        value.set_last_changed(then);
    }
}
