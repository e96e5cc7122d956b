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

use bevy::reflect::{
    Reflect, ReflectDeserialize, ReflectSerialize, TypePath, utility::GenericTypePathCell,
};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A type that an [`Id`] can name, such as `MonsterDef`.
pub trait Kind: 'static {
    /// What error messages call this kind, such as "monster".
    /// It must be lower case, which is how the loader tells an id from other serde newtypes.
    const KIND: &'static str;
}

/// The one shared copy of an id's text, and its number among the ids of its kind.
struct Interned {
    name: &'static str,
    index: usize,
}

/// Every id so far, by kind and then by name. Append-only, so that an id means the same after a reload.
static INTERNED: Mutex<BTreeMap<&str, IndexMap<&str, &Interned>>> = Mutex::new(BTreeMap::new());

/// The interned name of a `T` in the rules, such as `long_sword`. Cheap to copy; saved and ordered as its text.
#[derive(Reflect)]
#[reflect(opaque, type_path = false, Debug, Serialize, Deserialize, where T: Kind)]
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

    /// The id that has this [`index`](Self::index).
    pub(crate) fn at_index(index: usize) -> Option<Self> {
        let kinds = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        Some(Self(kinds.get(T::KIND)?.get_index(index)?.1, PhantomData))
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
        std::ptr::eq(self.0, other.0)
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
        if self == other { Ordering::Equal } else { self.as_str().cmp(other.as_str()) }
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
        /// The serde visitor that reads an id from a string.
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

/// The definitions of one kind, looked up by id and kept in the order in which the files give them.
#[derive(Debug, Clone)]
pub(crate) struct Registry<T> {
    /// The `live` definitions in force, then the retired ones: removed by a reload, but kept for things in play.
    defs: Vec<(Id<T>, T)>,
    live: usize,
    /// Each id's position in `defs`, by `Id::index`. Play looks definitions up too often to use a hash map.
    places: Vec<Option<usize>>,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self { defs: Vec::new(), live: 0, places: Vec::new() }
    }
}

impl<T: Clone> Registry<T> {
    /// Call this only while loading, before any definition is retired.
    pub(crate) fn insert(&mut self, id: Id<T>, def: T) {
        self.put(id, def);
        self.live = self.defs.len();
    }

    fn put(&mut self, id: Id<T>, def: T) {
        self.places.resize(self.places.len().max(id.index() + 1), None);
        match self.places[id.index()] {
            Some(place) => self.defs[place].1 = def,
            None => {
                self.places[id.index()] = Some(self.defs.len());
                self.defs.push((id, def));
            }
        }
    }

    pub(crate) fn get(&self, id: Id<T>) -> Option<&T> {
        Some(&self.defs[(*self.places.get(id.index())?)?].1)
    }

    /// Looks up text from a user, without interning it.
    pub(crate) fn find(&self, name: &str) -> Option<Id<T>> {
        self.defs[..self.live].iter().map(|(id, _)| *id).find(|id| id.as_str() == name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.defs[..self.live].iter().map(|(id, _)| id.as_str())
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.defs[..self.live].iter().map(|(_, def)| def)
    }

    pub(crate) fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        Some(&mut self.defs[(*self.places.get(id.index())?)?].1)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.defs[..self.live].iter_mut().map(|(_, def)| def)
    }

    pub(crate) fn values_with_retired(&self) -> impl Iterator<Item = &T> {
        self.defs.iter().map(|(_, def)| def)
    }

    pub(crate) fn retire_missing(&mut self, older: &Self) {
        for (id, def) in &older.defs {
            if self.get(*id).is_none() {
                self.put(*id, def.clone());
            }
        }
    }
}

/// Panics on an unknown id, so use it only for ids from validated rules or things in play. Others go through `get`.
impl<T: Kind + Clone> Index<Id<T>> for Registry<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.get(id).unwrap_or_else(|| panic!("validation let the unknown {} `{id}` in", T::KIND))
    }
}

/// An inspector shows the type as `Id<monster>`, so that no definition need be reflected.
impl<T: Kind> TypePath for Id<T> {
    fn type_path() -> &'static str {
        static PATHS: GenericTypePathCell = GenericTypePathCell::new();
        PATHS.get_or_insert::<Self, _>(|| format!("Id<{}>", T::KIND))
    }

    fn short_type_path() -> &'static str {
        Self::type_path()
    }
}
