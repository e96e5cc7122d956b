//! The small RON files that the player and the game both edit, such as `settings.ron`.
//!
//! Each entry is parsed by itself, so a bad one spoils no other. The game changes a file by editing
//! the one entry concerned, so that comments and edits made by hand stay as they are.

mod entries;

use std::{io, ops::Range, path::PathBuf};

use entries::{EntrySpan, entries};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    home::Storage,
    writing::{back_up, write_whole},
};
use crate::{
    game::save::WriteError,
    platform::{Overwrite, files},
    rules::{Fault, text::decode},
};

const MAX_BYTES: u64 = 1 << 20;
const EMPTY: &str = "(\n)\n";

/// The text of a RON file that both the player and the game edit, such as `settings.ron`.
pub(crate) struct EditableRonFile {
    path: PathBuf,
    text: String,
    /// Whether every byte of the file decoded as text.
    is_sound: bool,
    has_crlf: bool,
}

/// One entry of an `EditableRonFile`: a field, or an entry of a field's map or list.
#[derive(Clone)]
pub(crate) struct RonEntry<'a> {
    file: &'a EditableRonFile,
    place: EntrySpan,
}

impl Storage {
    /// Opens a RON file in this folder. One that does not exist is treated as empty.
    pub(crate) fn open_editable(&self, name: &str) -> Result<EditableRonFile, Fault> {
        let path = self.0.join(name);
        let bytes = match files::info(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(EMPTY.into()),
            Ok(file) if file.length > MAX_BYTES => {
                Err(io::Error::other(format!("it is over {} MiB", MAX_BYTES >> 20)))
            }
            _ => files::read(&path),
        };
        let bytes = bytes
            .map_err(|error| Fault::new(format!("cannot read {}: {error}", path.display())))?;
        let (text, is_sound) = decode(&bytes);
        Ok(EditableRonFile { path, text, is_sound, has_crlf: bytes.contains(&b'\r') })
    }
}

fn written(value: &impl Serialize) -> String {
    ron::to_string(value).expect("a preference is plain data")
}

impl EditableRonFile {
    fn entries_within(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = RonEntry<'_>> {
        entries(&self.text, range).places.into_iter().map(|place| RonEntry { file: self, place })
    }

    pub(crate) fn fields(&self) -> impl DoubleEndedIterator<Item = RonEntry<'_>> {
        self.entries_within(0..self.text.len())
    }

    /// If two fields have this name, the later counts.
    pub(crate) fn field(&self, name: &str) -> Option<RonEntry<'_>> {
        self.fields().rfind(|field| field.key() == Some(name))
    }

    pub(crate) fn set(&mut self, name: &str, value: &impl Serialize) {
        self.set_text(name, &written(value));
    }

    fn set_text(&mut self, name: &str, value: &str) {
        match self.field(name) {
            Some(field) => self.text.replace_range(field.place.value, value),
            None => {
                if self.fields().next().is_none() && !self.text.contains(')') {
                    self.text.push_str(EMPTY);
                }
                self.append(0..self.text.len(), &format!("{name}: {value}"), 1);
            }
        }
    }

    /// The range of the value of the field `name`. A value not in `brackets` is first replaced by an empty pair.
    fn collection(&mut self, name: &str, brackets: &str) -> Range<usize> {
        let is_fit = |field: &RonEntry| {
            field.text().starts_with(&brackets[..1]) && field.text().ends_with(&brackets[1..])
        };
        if !self.field(name).is_some_and(|field| is_fit(&field)) {
            self.set_text(name, brackets);
        }
        self.field(name).map_or(0..0, |field| field.place.value)
    }

    /// Sets or removes one key of the map in the field `name`.
    pub(crate) fn set_in_map(&mut self, name: &str, key: &str, value: Option<&str>) {
        let map = self.collection(name, "{}");
        let old =
            self.entries_within(map.clone()).rfind(|it| it.key() == Some(key)).map(|it| it.place);
        match (old, value) {
            (Some(old), Some(value)) => self.text.replace_range(old.value, &written(&value)),
            (Some(old), None) => self.remove(&old),
            (None, Some(value)) => {
                self.append(map, &format!("{}: {}", written(&key), written(&value)), 2)
            }
            (None, None) => {}
        }
    }

    fn find_in_list(&self, list: Range<usize>, item: &str) -> Option<EntrySpan> {
        self.entries_within(list)
            .find(|it| it.read::<String>().is_some_and(|it| it == item))
            .map(|it| it.place)
    }

    /// Puts `item` in the list in the field `name`, or takes it out.
    pub(crate) fn set_in_list(&mut self, name: &str, item: &str, is_in: bool) {
        let list = self.collection(name, "[]");
        match self.find_in_list(list.clone(), item) {
            Some(old) if !is_in => {
                self.remove(&old);
                self.set_in_list(name, item, false);
            }
            None if is_in => self.append(list, &written(&item), 2),
            _ => {}
        }
    }

    /// Swaps the two items, if both are in the list and `first` is the later.
    pub(crate) fn put_in_order(&mut self, name: &str, first: &str, second: &str) {
        let find = |item| self.find_in_list(self.field(name)?.place.value, item);
        if let Some((later, earlier)) =
            find(first).zip(find(second)).filter(|(a, b)| a.start() > b.start())
        {
            self.text.replace_range(later.value, &written(&second));
            self.text.replace_range(earlier.value, &written(&first));
        }
    }

    /// Adds an entry on a line of its own, before the closing bracket.
    fn append(&mut self, within: Range<usize>, entry: &str, depth: usize) {
        let found = entries(&self.text, within);
        let at = self.text[..found.end].trim_end().len();
        let closes_a_line = self.text[at..found.end].contains('\n');
        let before_the_bracket =
            if closes_a_line { String::new() } else { format!("\n{}", "    ".repeat(depth - 1)) };
        self.text
            .insert_str(at, &format!("\n{}{entry},{before_the_bracket}", "    ".repeat(depth)));
        if let Some(last) =
            found.places.iter().rfind(|it| it.value.end <= at).filter(|it| it.comma_end.is_none())
        {
            self.text.insert(last.value.end, ',');
        }
    }

    fn remove(&mut self, place: &EntrySpan) {
        let (start, end) = (place.start(), place.comma_end.unwrap_or(place.value.end));
        let line_start = self.text[..start].trim_end_matches([' ', '\t']).len();
        let is_a_whole_line =
            self.text[..line_start].ends_with('\n') && self.text[end..].starts_with('\n');
        self.text.replace_range(if is_a_whole_line { line_start..end + 1 } else { start..end }, "");
    }

    /// Writes the file. One that was not all valid UTF-8 or UTF-16 would lose a character, so it is backed up first.
    pub(crate) fn write(self) -> Result<(), WriteError> {
        if !self.is_sound {
            back_up(&self.path)?;
        }
        let text = if self.has_crlf { self.text.replace('\n', "\r\n") } else { self.text };
        write_whole(&self.path, text, Overwrite::Yes)
    }
}

impl<'a> RonEntry<'a> {
    /// The entry's key, without any quotes. An item of a list has none.
    pub(crate) fn key(&self) -> Option<&'a str> {
        self.place.key.clone().map(|key| self.file.text[key].trim_matches('"'))
    }

    fn text(&self) -> &'a str {
        &self.file.text[self.place.value.clone()]
    }

    /// The entry's value, if it parses as a `T`.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let is_garbled = !self.file.is_sound && self.text().contains(char::REPLACEMENT_CHARACTER);
        ron::from_str(self.text()).ok().filter(|_| !is_garbled)
    }

    /// The entries inside this entry's value, if that begins with the bracket `opening`.
    pub(crate) fn entries(&self, opening: char) -> Option<Vec<RonEntry<'a>>> {
        self.text()
            .starts_with(opening)
            .then(|| self.file.entries_within(self.place.value.clone()).collect())
    }

    /// Turns `fault` into a warning that points at this entry in the file.
    pub(crate) fn fault(&self, fault: Fault) -> Fault {
        fault.into_warning().in_text(
            &self.file.path,
            &self.file.text,
            self.place.start()..self.place.value.end,
        )
    }
}
