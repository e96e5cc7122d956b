//! Which odds the panel shows, and the tables that it could show instead.

use bevy::prelude::*;

use crate::{
    game::{
        Action, Aim, Uid,
        perception::Perception,
        world::{InventoryEntry, KnownItem},
    },
    rules::{Reply, Rules, Verb, defs::ItemsTaken, situation::Gamble},
};

/// The gamble whose odds the player has asked to see. Outside a Descent, its things need not be at hand.
#[derive(Resource, Debug, Clone, Copy, PartialEq)]
pub(crate) struct OddsSelection {
    pub gamble: Gamble,
    /// The carried item that `gamble.item` follows as it changes.
    pub carried: Option<Uid>,
}

impl Default for OddsSelection {
    fn default() -> Self {
        Gamble::new(Verb::Quaff).into()
    }
}

impl From<Gamble> for OddsSelection {
    fn from(gamble: Gamble) -> Self {
        Self { gamble, carried: None }
    }
}

impl OddsSelection {
    /// The same gamble with another of the hero's items.
    pub(crate) fn using(self, entry: &InventoryEntry) -> Self {
        Self { gamble: Gamble { item: Some(entry.item), ..self.gamble }, carried: Some(entry.uid) }
    }

    /// The same gamble with this answer to its question.
    pub(crate) fn replying(self, reply: Reply) -> Self {
        Self { gamble: Gamble { reply: Some(reply), ..self.gamble }, ..self }
    }

    /// The odds of an action, if it has any. One that lacks its item takes the first that will do.
    pub(crate) fn of_action(rules: &Rules, shown: &Perception, action: Action) -> Option<Self> {
        let is_a_gamble = !rules.takes(action.verb).only_moves_an_item();
        Self::of_any_action(rules, shown, action)
            .filter(|it| is_a_gamble && it.gamble.has_outcomes(rules))
    }

    /// What an action is done to, whether or not it has odds.
    pub(crate) fn of_any_action(rules: &Rules, shown: &Perception, action: Action) -> Option<Self> {
        let entry = |uid| shown.inventory.iter().find(|entry| Some(entry.uid) == uid);
        let (mut selection, takes) =
            (Self::from(Gamble::new(action.verb)), rules.takes(action.verb));
        selection = entry(action.item).map_or(selection, |entry| selection.using(entry));
        let target = shown.target_of(rules, action);
        match action.aim {
            Some(Aim::Symbol(symbol)) => selection.gamble.sought = Some(symbol),
            Some(Aim::Choice(choice)) => selection = selection.replying(Reply::Choice(choice)),
            Some(Aim::Item(target)) => {
                selection.gamble.tool = selection.gamble.item;
                selection = selection.using(entry(Some(target))?);
            }
            Some(Aim::Direction(_) | Aim::Square(_)) if target.is_some() => {}
            Some(_) => return None,
            None if takes.is_aimed() => return None,
            None => {}
        }
        if let Some((square, spot)) = target {
            selection.gamble = Gamble { square: Some(square), ..selection.gamble.at(spot) };
        }
        Some(selection.updated(rules, shown))
    }

    /// The odds of using the item that lies underfoot, if it has any.
    pub(crate) fn of_item_underfoot(rules: &Rules, shown: &Perception) -> Option<Self> {
        let KnownItem::Seen(item) = shown.square(shown.hero.square)?.item? else { return None };
        let uses = rules.all_verbs().filter(|&verb| is_done_to_an_item_alone(rules, verb));
        uses.map(|verb| Gamble::on(verb, item)).find(|it| it.has_outcomes(rules)).map(Self::from)
    }

    /// The odds of the feature beside the hero, if it can be used with no item, or else with a carried one.
    pub(crate) fn of_feature(rules: &Rules, shown: &Perception) -> Option<Self> {
        let uses = shown.beside.iter().flat_map(|it| {
            let verbs =
                rules.all_verbs().filter(|&verb| rules.features[it.facts.kind].on.has(verb));
            verbs.map(|verb| Gamble { feature: Some(it.facts.kind), ..Gamble::new(verb) })
        });
        uses.map(|it| Self::from(it).updated(rules, shown)).find(|it| it.gamble.has_outcomes(rules))
    }

    /// The same choice, with its item and its feature as they are now. In a Descent, what is not at hand is left out.
    pub(crate) fn updated(mut self, rules: &Rules, shown: &Perception) -> Self {
        let (gamble, is_a_descent) = (self.gamble, shown.floor.is_some());
        let mut carried = shown.inventory.iter();
        let own = carried.clone().find(|entry| Some(entry.uid) == self.carried);
        let own = own.or_else(|| match gamble.item {
            Some(_) if is_a_descent => None,
            Some(item) => carried.rfind(|entry| entry.item.kind == item.kind),
            None => {
                // The prize comes first, so that the last fountain shows the odds of winning.
                carried
                    .min_by_key(|entry| !rules.items[entry.item.kind].is_descent_goal())
                    .filter(|_| rules.takes(gamble.trigger).brings_an_item_to_a_feature())
            }
        });
        self = match own {
            Some(entry) => self.using(entry),
            None if is_a_descent && gamble.item.is_some() => Self::default(),
            None => gamble.into(),
        };
        if rules.takes(gamble.trigger).items == ItemsTaken::Two && self.gamble.tool.is_none() {
            let others = shown.inventory.iter().filter(|entry| Some(entry.uid) != self.carried);
            self.gamble.tool = others.map(|entry| entry.item).next();
        }
        let beside = shown.features_for(rules, self.gamble.trigger).next().map(|it| it.facts.kind);
        self.gamble.feature = match self.gamble.feature {
            feature if rules.takes(gamble.trigger).is_aimed() => feature,
            _ if !self.gamble.is_at_a_feature(rules) => None,
            Some(kind) if !is_a_descent || shown.feature_of(self.gamble).is_some() => Some(kind),
            _ => beside,
        };
        if self.gamble.seeks(rules) && self.gamble.sought.is_none() {
            let suggested =
                rules.tables.values().find_map(|def| Gamble::of_table(rules, def).sought);
            self.gamble.sought = suggested.or(rules.classes.values().next().map(|it| it.symbol));
        }
        self
    }

    /// Every gamble with the feature beside the hero, and then with each item, the newest first.
    pub(crate) fn at_hand(rules: &Rules, shown: &Perception) -> Vec<Self> {
        let at_the_feature = rules.all_verbs().filter(|&verb| {
            shown.offers(rules, verb) || rules.fallback(verb.into()).is_some() && verb != Verb::Pray
        });
        let with_items = shown.inventory.iter().rev().flat_map(|entry| {
            let uses = rules.all_verbs().filter(|&verb| is_done_to_an_item_alone(rules, verb));
            uses.map(|verb| Action::on(verb, entry.uid))
        });
        let actions = at_the_feature.map(Action::new).chain(with_items);
        actions.filter_map(|action| Self::of_action(rules, shown, action)).collect()
    }

    /// The table `by` places on, among the Hall's tabs and one for each other kind of gamble at hand.
    pub(crate) fn switched(self, rules: &Rules, shown: &Perception, by: isize) -> Self {
        let tabs = rules.tables.values().filter(|def| def.tab && shown.floor.is_none());
        let mut tables: Vec<Self> = tabs.map(|def| Gamble::of_table(rules, def).into()).collect();
        for other in Self::at_hand(rules, shown) {
            if !tables.iter().any(|it| it.gamble.is_like(other.gamble, rules)) {
                tables.push(other);
            }
        }
        let now = tables.iter().position(|it| it.gamble.is_like(self.gamble, rules));
        let next = now.map_or(0, |now| (now as isize + by).rem_euclid(tables.len() as isize));
        tables.get(next as usize).copied().unwrap_or(self)
    }
}

fn is_done_to_an_item_alone(rules: &Rules, verb: Verb) -> bool {
    let takes = rules.takes(verb);
    !(takes.only_moves_an_item() || takes.brings_an_item_to_a_feature() || takes.is_aimed())
}
