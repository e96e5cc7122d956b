//! Typed, interned ids, and the tables that they index.

use std::{
    cmp::Ordering,
    collections::BTreeMap,
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
    ops::Index,
    sync::{Mutex, PoisonError},
};

use bevy::platform::hash::FixedHasher;
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Something that an [`Id`] can name.
pub trait Kind: 'static {
    /// What error messages call it. Lower case, which is how the loader tells an id's type name.
    const KIND: &'static str;
}

struct Interned {
    name: &'static str,
    index: usize,
}

/// Append-only, so that an id means the same before and after a reload.
static INTERNED: Mutex<BTreeMap<&str, BTreeMap<&str, &Interned>>> = Mutex::new(BTreeMap::new());

/// The name of a `T` in the rules. Cheap to copy and compare; stored and ordered as its text.
pub struct Id<T>(&'static Interned, PhantomData<fn() -> T>);

impl<T: Kind> Id<T> {
    /// The id spelt `name`, whether or not any rules define it.
    pub fn new(name: &str) -> Self {
        let mut kinds = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kinds.entry(T::KIND).or_default();
        let interned = known.get(name).copied().unwrap_or_else(|| {
            let (name, index) = (&*name.to_owned().leak(), known.len());
            let interned = &*Box::leak(Box::new(Interned { name, index }));
            known.insert(name, interned);
            interned
        });
        Self(interned, PhantomData)
    }
}

impl<T> Id<T> {
    /// The id as the rules spell it.
    pub fn as_str(self) -> &'static str {
        self.0.name
    }

    /// A small number for bitsets. It differs between processes: never store it or sort by it.
    pub(crate) fn index(self) -> usize {
        self.0.index
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index() == other.index()
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index().hash(state);
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl<T: Kind> From<&str> for Id<T> {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl<T: Kind> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(T::KIND, self.as_str())
    }
}

impl<'de, T: Kind> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<T>(PhantomData<T>);

        impl<'de, T: Kind> de::Visitor<'de> for Visitor<T> {
            type Value = Id<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "a quoted {} id", T::KIND)
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, d: D) -> Result<Id<T>, D::Error> {
                String::deserialize(d).map(|name| Id::new(&name))
            }
        }

        deserializer.deserialize_newtype_struct(T::KIND, Visitor(PhantomData))
    }
}

/// The definitions of one kind, in the order in which the files give them.
#[derive(Debug, Clone)]
pub(crate) struct Registry<T> {
    live: IndexMap<Id<T>, T, FixedHasher>,
    retired: IndexMap<Id<T>, T, FixedHasher>,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self { live: IndexMap::default(), retired: IndexMap::default() }
    }
}

impl<T: Clone> Registry<T> {
    pub fn insert(&mut self, id: Id<T>, def: T) {
        self.live.insert(id, def);
    }

    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.live.get(&id).or_else(|| self.retired.get(&id))
    }

    /// Looks up text from a user, without interning it.
    pub fn find(&self, name: &str) -> Option<Id<T>> {
        self.live.keys().copied().find(|id| id.as_str() == name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.live.keys().map(|id| id.as_str())
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.live.values()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.live.values_mut()
    }

    pub fn values_with_retired(&self) -> impl Iterator<Item = &T> {
        self.live.values().chain(self.retired.values())
    }

    pub fn retire_missing(&mut self, older: &Self) {
        let all = older.live.iter().chain(&older.retired);
        let missing = all.filter(|(id, _)| !self.live.contains_key(*id));
        self.retired = missing.map(|(id, def)| (*id, def.clone())).collect();
    }
}

/// For ids that come from validated rules or from things in play. Others go through `get`.
impl<T: Kind + Clone> Index<Id<T>> for Registry<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.get(id).unwrap_or_else(|| panic!("validation let the unknown {} `{id}` in", T::KIND))
    }
}
