//! The `Stored` trait, and how plain values and collections are stored.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use bevy::math::IVec2;
use serde::{Serialize, de::DeserializeOwned};

use crate::rules::{
    Attribute, Id, Tone, Verb,
    defs::{
        Alignment, CounterDef, CounterValues, DetectionKind, Expr, Footing, FrightenTarget,
        PlaceAt, Template, Trigger,
    },
    eval::Dice,
    id::Kind,
};

/// A callback that is given the kind and the name of each id in a value, such as `("monster", "jackal")`.
pub(crate) type IdVisitor<'a> = dyn FnMut(&'static str, &'static str) + 'a;

/// The serialisable form that a `T` has in a file.
pub(crate) type Saved<T> = <T as Stored>::Saved;

/// A game type that converts to and from the form in which saves and replays hold it.
pub(crate) trait Stored {
    type Saved: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Saved;

    fn restore(saved: Self::Saved) -> Self;

    /// Visits each id in the value, so that a save can be checked against the loaded rules.
    fn visit_ids(&self, _visit: &mut IdVisitor) {}
}

macro_rules! stored_as_they_are {
    ($($plain:ty),*) => {$(
        impl Stored for $plain {
            type Saved = Self;

            fn store(&self) -> Self {
                self.clone()
            }

            fn restore(saved: Self) -> Self {
                saved
            }
        }
    )*};
}

pub(super) use stored_as_they_are;

stored_as_they_are!(
    bool,
    char,
    u8,
    u16,
    u32,
    u64,
    usize,
    i64,
    f64,
    (u8, u8),
    (i64, i64),
    String,
    Arc<str>,
    IVec2,
    Dice
);

// Packs use these types too, so the pack format already fixes how they are spelt.
stored_as_they_are!(
    Alignment,
    Attribute,
    DetectionKind,
    Expr,
    Footing,
    FrightenTarget,
    PlaceAt,
    Template,
    Tone,
    Trigger,
    Verb
);

impl<T: Kind> Stored for Id<T> {
    type Saved = Self;

    fn store(&self) -> Self {
        *self
    }

    fn restore(saved: Self) -> Self {
        saved
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        visit(T::KIND, self.as_str());
    }
}

impl<T: Stored> Stored for Option<T> {
    type Saved = Option<T::Saved>;

    fn store(&self) -> Self::Saved {
        self.as_ref().map(T::store)
    }

    fn restore(saved: Self::Saved) -> Self {
        saved.map(T::restore)
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        self.iter().for_each(|it| it.visit_ids(visit));
    }
}

macro_rules! stored_as_lists {
    ($($list:ident $(where $bound:ident)?),*) => {$(
        impl<T: Stored $(+ $bound)?> Stored for $list<T> {
            type Saved = Vec<T::Saved>;

            fn store(&self) -> Self::Saved {
                self.iter().map(T::store).collect()
            }

            fn restore(saved: Self::Saved) -> Self {
                saved.into_iter().map(T::restore).collect()
            }

            fn visit_ids(&self, visit: &mut IdVisitor) {
                self.iter().for_each(|it| it.visit_ids(visit));
            }
        }
    )*};
}

stored_as_lists!(Vec, VecDeque, BTreeSet where Ord);

impl<T: Stored> Stored for [T; 6] {
    type Saved = [T::Saved; 6];

    fn store(&self) -> Self::Saved {
        self.each_ref().map(T::store)
    }

    fn restore(saved: Self::Saved) -> Self {
        saved.map(T::restore)
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        self.iter().for_each(|it| it.visit_ids(visit));
    }
}

impl<T: Kind> Stored for BTreeMap<Id<T>, i64> {
    type Saved = Self;

    fn store(&self) -> Self {
        self.clone()
    }

    fn restore(saved: Self) -> Self {
        saved
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        self.keys().for_each(|id| id.visit_ids(visit));
    }
}

impl<T: Stored> Stored for Box<T> {
    type Saved = Box<T::Saved>;

    fn store(&self) -> Self::Saved {
        T::store(self).into()
    }

    fn restore(saved: Self::Saved) -> Self {
        T::restore(*saved).into()
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        T::visit_ids(self, visit);
    }
}

impl<T: Kind, V: Stored> Stored for (Id<T>, V) {
    type Saved = (Id<T>, V::Saved);

    fn store(&self) -> Self::Saved {
        (self.0, self.1.store())
    }

    fn restore((id, value): Self::Saved) -> Self {
        (id, V::restore(value))
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        self.0.visit_ids(visit);
    }
}

/// A counter that the rules no longer define does no harm, so its id is not visited.
impl Stored for CounterValues {
    type Saved = BTreeMap<Id<CounterDef>, i64>;

    fn store(&self) -> Self::Saved {
        self.iter().collect()
    }

    fn restore(saved: Self::Saved) -> Self {
        saved.into_iter().collect()
    }
}
