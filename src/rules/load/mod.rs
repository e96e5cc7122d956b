//! From files to [`Rules`]: parse, gather by id, read into types, then validate.

mod entries;
mod pack;
mod reader;
mod tree;
mod validate;

use std::cell::RefCell;

use entries::Entries;
pub use pack::Pack;
use reader::Mention;
pub(super) use reader::Reader;

use super::{Fault, Faults, Rules, engine};

impl Rules {
    /// Loads and validates a pack. Nothing is returned unless all of it is sound.
    pub fn load(pack: &Pack) -> Result<Self, Faults> {
        let mut faults = Vec::new();
        let mut entries = Entries::default();
        for file in pack.read()? {
            entries.add_file(&file, &mut faults);
        }
        // Past an unreadable file, every use of an id that it defines would be a false alarm.
        stop_on(&mut faults)?;

        let mut rules = Self::default();
        let mentions = RefCell::default();
        for (_, kind) in Self::SECTIONS {
            for id in entries.ids(kind) {
                let entry = entries.resolved(kind, id);
                let read =
                    |node| rules.define(kind, id, Reader { node: &node, mentions: &mentions });
                faults.extend(entry.and_then(read).err());
            }
        }
        let mentions = mentions.into_inner();
        faults.extend(unknown_ids(&mentions, &entries));
        faults.extend(missing_engine_ids(&entries));
        stop_on(&mut faults)?;

        faults.extend(validate::all(&rules, &entries, &mentions));
        stop_on(&mut faults)?;
        Ok(rules)
    }
}

fn stop_on(faults: &mut Vec<Fault>) -> Result<(), Faults> {
    // A fault in a template turns up once for each entry that is like it.
    let mut distinct = Vec::new();
    for fault in faults.drain(..) {
        if !distinct.contains(&fault) {
            distinct.push(fault);
        }
    }
    if distinct.is_empty() { Ok(()) } else { Err(Faults(distinct)) }
}

fn unknown_ids<'a>(mentions: &'a [Mention], entries: &'a Entries) -> impl Iterator<Item = Fault> {
    mentions
        .iter()
        .filter(|mention| Rules::SECTIONS.iter().any(|(_, kind)| *kind == mention.kind))
        .filter(|mention| !entries.defines(mention.kind, &mention.id))
        .map(|Mention { kind, id, span }| Fault::unknown(kind, id, entries.ids(kind)).at(span))
}

fn missing_engine_ids(entries: &Entries) -> impl Iterator<Item = Fault> {
    engine::required().filter(|(kind, id)| !entries.defines(kind, id)).map(|(kind, id)| {
        Fault::new(format!("the game needs the {kind} `{id}`, and no file defines it"))
    })
}
