//! Definitions that nothing uses, fields that need another to do anything, and patches that miss.

use bevy::platform::collections::HashSet;

use super::Linter;
use crate::rules::{
    defs::{
        Appearance, Expr, Holder, ItemDef, ItemRole, PartKind, Term, TerrainDef, Verb, engine_ids,
    },
    fault::Fault,
    id::{Id, Kind},
    load::{deserializer::IdMention, merge::builds_on_old, tree::RonNode},
    text::listed,
};

/// The kinds that do nothing unless something names them, each with the way to use one.
const NAMED_BY_OTHERS: [(&str, &str); 5] = [
    ("formula", "use it as `@id`; to change one of the game's own, write `Patch(...)`"),
    (
        "message",
        "only the engine, a verb's `if_absent` and a terrain say messages; in a rule, write `Say`",
    ),
    ("lot", "add it to a floor's `stock`"),
    ("region", "give it to a floor, as its `region`"),
    ("acoustic", "give it to a floor, a region, an effect or an intrinsic"),
];

/// How many of the definitions that a patch misses are named.
const MAX_NAMED: usize = 5;

impl Linter<'_> {
    pub(super) fn fields(&mut self, mentions: &[IdMention]) {
        self.unused(mentions);
        let rules = self.rules;
        for def in rules.items.values() {
            self.item(def);
            self.reads_itself(def);
        }
        for def in rules.animations.values() {
            let parts = def.parts.iter().chain(def.each.iter().flat_map(|it| &it.parts));
            for part in parts {
                if let PartKind::Text { text, .. } = &part.play
                    && text.contains('{')
                {
                    self.warn(
                        def.id,
                        text,
                        "an effect's text is drawn as it stands, braces and all",
                        "give the figure with `Say`",
                    );
                }
            }
        }
        for def in rules.features.values() {
            self.looks(def.id, &def.looks, &[Holder::Feature, Holder::Floor, Holder::Game]);
        }
        for def in rules.monsters.values() {
            self.looks(def.id, &def.looks, &[Holder::Foe]);
            if def.disguise.is_some() && !def.hides {
                self.warn(
                    def.id,
                    "disguise",
                    "a `disguise` does nothing unless the monster `hides`",
                    "add `hides: true`",
                );
            }
        }
        for def in
            rules.intrinsics.values().filter(|def| def.power.is_some() && !def.on.has(Verb::Invoke))
        {
            self.warn(
                def.id,
                "power",
                format!("the `power` of `{}` has no steps", def.id),
                "give it `on: {Invoke: [...]}`",
            );
        }
        let own = TerrainDef::OWN_MESSAGES.map(|it| it.id());
        for def in rules.terrains.values() {
            for id in def.messages.keys().filter(|id| !own.contains(id)) {
                let help = format!(
                    "it can have its own {}",
                    listed(own.iter().map(|it| format!("`{it}`")).collect())
                );
                self.warn(def.id, id.as_str(), format!("`{id}` is never said of a terrain"), help);
            }
        }
    }

    fn unused(&mut self, mentions: &[IdMention]) {
        let is_watched = |kind: &str| NAMED_BY_OTHERS.iter().any(|it| it.0 == kind);
        let own_id = |it: &IdMention| {
            self.entries
                .get(it.kind, &it.id)
                .and_then(|entry| entry.field("id"))
                .is_some_and(|id| id.span == it.span)
        };
        let named = mentions
            .iter()
            .filter(|it| is_watched(it.kind) && !own_id(it))
            .map(|it| (it.kind, &*it.id));
        let mut used: HashSet<(&str, &str)> = engine_ids().collect();
        used.extend(named);

        let entries = self.entries;
        for (kind, help) in NAMED_BY_OTHERS {
            let liked: HashSet<_> = entries
                .ids(kind)
                .filter_map(|id| Some(entries.get(kind, id)?.field("like")?.key()))
                .collect();
            for id in
                entries.ids(kind).filter(|id| !used.contains(&(kind, *id)) && !liked.contains(id))
            {
                self.warn_in((kind, id), id, format!("nothing uses the {kind} `{id}`"), help);
            }
        }
    }

    fn item(&mut self, def: &ItemDef) {
        let rules = self.rules;
        let is_asked = || rules.all_verbs().any(|verb| def.asks_for(rules, verb));
        let idle = [
            (
                "targets",
                def.targets.is_some_and(|verb| !def.on.has(verb)),
                "it has no steps for that verb",
            ),
            (
                "aims",
                def.aims && !def.on.has(Verb::Zap),
                "it has no steps for `Zap`; any other verb can take a `Direction`",
            ),
            (
                "seeks",
                def.seeks && !def.on.has(Verb::Apply) && !def.on.has(Verb::Invoke),
                "it has no steps for `Apply` or `Invoke`",
            ),
            (
                "asks",
                def.asks.is_some() && !self.is_full() && !is_asked(),
                "it has no steps for any verb, and no other steps read the answer",
            ),
            (
                "worn",
                !def.worn.is_empty() && def.slot.is_none() && def.on.keys().next().is_none(),
                "it has no `slot`",
            ),
            ("armour", def.armour.is_some() && def.slot.is_none(), "it has no `slot`"),
        ];
        for (field, _, why) in idle.into_iter().filter(|it| it.1) {
            self.warn(
                def.id,
                field,
                format!("`{field}` does nothing for the item `{}`", def.id),
                why,
            );
        }
        let own = [Holder::Item(ItemRole::Item)];
        self.looks(def.id, &def.looks, &own);
        for expr in def.armour.iter().chain(&def.luck).chain(def.asks.as_ref().map(|it| &it.when)) {
            self.reads_only(def.id, expr, &own);
        }
    }

    fn reads_itself(&mut self, def: &ItemDef) {
        for (name, expr) in [("item.accuracy", &def.accuracy), ("item.damage", &def.damage)] {
            if expr.variables().any(|var| var.to_string() == name) {
                let help = "only a formula's patch can use the value beneath; those for any weapon are `weapon_accuracy` and `weapon_damage`";
                self.warn(
                    def.id,
                    expr.text(),
                    format!(
                        "`{name}` is worked out from itself, which is a fault whenever it is read"
                    ),
                    help,
                );
            }
        }
    }

    fn looks<T: Kind>(&mut self, owner: Id<T>, looks: &[Appearance], readable: &[Holder]) {
        looks.iter().for_each(|look| self.reads_only(owner, &look.when, readable));
    }

    /// Warns if an expression that is given only the thing itself reads anything else.
    fn reads_only<T: Kind>(&mut self, owner: Id<T>, expr: &Expr, readable: &[Holder]) {
        let is_readable = |term: &Term| {
            matches!(term, Term::Number(_) | Term::Formula(_))
                || term.holder().is_some_and(|it| readable.contains(&it))
        };
        if !expr.leaves().into_iter().all(is_readable) {
            let names = listed(readable.iter().map(|it| format!("`{}.`", it.name())).collect());
            let help = format!("it can read only {names}; have a step set a counter there");
            self.warn(
                owner,
                expr.text(),
                format!("`{}` reads what is always 0 here", expr.text()),
                help,
            );
        }
    }

    /// A patch that adds to a template misses whatever gives that field for itself.
    pub(super) fn template_patches(&mut self) {
        let entries = self.entries;
        for (kind, template, patch) in entries.template_patches.iter().take(Fault::MAX_REPORTED) {
            let is_it = |entry: &&RonNode| entry.field("id").is_some_and(|id| id.key() == template);
            let heirs = entries.ids(kind).filter_map(|id| {
                let lineage = entries.lineage(kind, id).ok()?;
                Some((id, lineage[..lineage.iter().position(is_it)?].to_vec()))
            });
            let heirs: Vec<_> = heirs.collect();
            for (key, value) in
                patch.fields().unwrap_or_default().iter().filter(|(key, _)| !key.is_word("id"))
            {
                let field = if key.is_word("rows") { "on" } else { key.span.text() };
                let missed = heirs
                    .iter()
                    .filter(|(_, nearer)| nearer.iter().any(|it| it.field(field).is_some()));
                let missed: Vec<_> = missed.map(|(id, _)| format!("`{id}`")).collect();
                let adds = builds_on_old(value) || key.is_word("rows");
                if missed.is_empty() || !adds && missed.len() < heirs.len() || self.is_full() {
                    continue;
                }
                let more = (missed.len() > MAX_NAMED)
                    .then(|| format!("{} more", missed.len() - MAX_NAMED));
                let names = listed(missed.into_iter().take(MAX_NAMED).chain(more).collect());
                let warning = Fault::warning(format!(
                    "this patch misses whatever has its own `{field}`: {names}"
                ));
                let help = format!(
                    "to reach them all, write `PatchEach(matching: Like(\"{template}\"), ...)`"
                );
                self.warnings.push(warning.help(help).at(&key.span));
            }
        }
    }
}
