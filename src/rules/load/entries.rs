//! Gathers every definition from every file by kind and id, and resolves `like`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::tree::{Node, Value};
use crate::rules::{
    Rules,
    fault::{Fault, SourceFile},
};

/// Definitions still in tree form, which is where they can be combined without losing positions.
#[derive(Default)]
pub(super) struct Entries(IndexMap<&'static str, IndexMap<String, Node>>);

impl Entries {
    pub fn add_file(&mut self, file: &Arc<SourceFile>, faults: &mut Vec<Fault>) {
        let root = match Node::parse(file) {
            Ok(root) => root,
            Err(fault) => return faults.push(fault),
        };
        let Some(sections) = root.fields() else {
            let fault = Fault::new("a rules file holds sections, as in `(items: [...])`");
            return faults.push(fault.at(&root.span));
        };
        for (name, section) in sections {
            let (found, known) = (name.span.text(), Rules::SECTIONS.iter());
            match (known.clone().find(|(section, _)| *section == found), &section.value) {
                (Some((_, kind)), Value::List(entries)) => {
                    faults.extend(entries.iter().filter_map(|entry| self.add(kind, entry).err()));
                }
                (Some(_), _) => faults.push(Fault::new("a section is a list").at(&section.span)),
                (None, _) => {
                    let names = known.map(|(section, _)| section);
                    faults.push(Fault::unknown("section", found, names).at(&name.span));
                }
            }
        }
    }

    fn add(&mut self, kind: &'static str, entry: &Node) -> Result<(), Fault> {
        let missing = || Fault::new(format!("this {kind} needs an `id` in quotes")).at(&entry.span);
        let id_node = entry.field("id").ok_or_else(missing)?;
        let id = id_node.text().ok_or_else(missing)?;
        if let Some(first) = self.get(kind, id) {
            let fault = Fault::new(format!("the {kind} `{id}` is defined twice"));
            return Err(fault.help(format!("the first is at {}", first.span)).at(&id_node.span));
        }
        self.0.entry(kind).or_default().insert(id.to_owned(), entry.clone());
        Ok(())
    }

    pub fn get(&self, kind: &str, id: &str) -> Option<&Node> {
        self.0.get(kind)?.get(id)
    }

    pub fn defines(&self, kind: &str, id: &str) -> bool {
        self.get(kind, id).is_some_and(|entry| !is_template(entry))
    }

    /// The ids of one kind, without templates, which exist only to be named by `like`.
    pub fn ids(&self, kind: &str) -> impl Iterator<Item = &str> {
        let entries = self.0.get(kind).into_iter().flatten();
        entries.filter(|(_, entry)| !is_template(entry)).map(|(id, _)| id.as_str())
    }

    /// An entry, with the fields that it lacks filled in from those that it is `like`.
    pub fn resolved(&self, kind: &str, id: &str) -> Result<Node, Fault> {
        let entries = &self.0[kind];
        let mut lineage = vec![&entries[id]];
        while let Some(like) = lineage[lineage.len() - 1].field("like") {
            let name = like.text().unwrap_or(like.span.text());
            let unknown = || Fault::unknown(kind, name, entries.keys()).at(&like.span);
            let parent = entries.get(name).ok_or_else(unknown)?;
            if lineage.iter().any(|entry| entry.span == parent.span) {
                return Err(
                    Fault::new(format!("`{name}` is, in the end, like itself")).at(&like.span)
                );
            }
            lineage.push(parent);
        }
        let mut fields: Vec<(Node, Node)> = Vec::new();
        for entry in &lineage {
            let given = fields.len();
            for (key, value) in entry.fields().unwrap_or_default() {
                let name = key.span.text();
                let overridden = fields[..given].iter().any(|(own, _)| own.span.text() == name);
                if !overridden && !matches!(name, "like" | "template") {
                    fields.push((key.clone(), value.clone()));
                }
            }
        }
        Ok(Node { span: lineage[0].span.clone(), value: Value::Struct(None, fields) })
    }
}

fn is_template(entry: &Node) -> bool {
    entry.field("template").is_some_and(|flag| matches!(flag.value, Value::Bool(true)))
}
