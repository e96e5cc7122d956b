//! Weighs the panel's table in the background: one try or until dry, and under a second set of rules if asked.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use crate::{
    game::{Rulebook, perception::Perception},
    rules::{
        Fault, Faults, Id, Item, Packs, Reply, Rules, Stat,
        defs::Outcome,
        eval::ItemFacts,
        odds::{Odds, OddsQuery, OddsRow, Until},
        situation::Gamble,
    },
    view::{
        background::{Background, Job},
        intent::OddsSelection,
        playback::Shown,
        state::{OddsOptions, OddsPage, PackSelection},
    },
};

/// The table that the panel shows, if there is one, and what it showed before.
#[derive(Resource, Default)]
pub(super) struct ShownTable {
    pub table: Option<WeighedTable>,
    /// The rows as they were, if the rules have just changed.
    pub before: Option<Vec<OddsRow>>,
    /// The outcomes that have been possible since this table came up. In the Hall, their rows stay.
    pub kept: Vec<Id<Outcome>>,
}

/// A gamble, with all that the panel says of it.
pub(super) struct WeighedTable {
    rules: Arc<Rules>,
    pub selection: OddsSelection,
    pub query: OddsQuery,
    pub odds: Result<Odds, Fault>,
    /// What each outcome does.
    pub consequences: BTreeMap<Id<Outcome>, String>,
    /// The answers to the question that the rule will ask, each with its words.
    pub answers: Vec<(Reply, String)>,
    /// The same odds under the rules that are being compared.
    pub compared: Option<Result<Odds, Fault>>,
    /// Whether it shows how an item that is on offer would bend the odds.
    pub is_a_preview: bool,
}

/// The rules in force with one more pack, once they have been loaded for comparing.
#[derive(Resource, Default, Clone)]
pub(super) struct ComparedRules(Option<Result<Arc<Rules>, Faults>>);

impl PartialEq for ComparedRules {
    fn eq(&self, other: &Self) -> bool {
        let address = |it: &Self| it.0.as_ref().map(|loaded| loaded.as_ref().ok().map(Arc::as_ptr));
        address(self) == address(other)
    }
}

pub(super) fn load_compared_rules(
    (options, packs): (Res<OddsOptions>, Res<PackSelection>),
    mut background: Background,
    mut job: Local<Job<Option<Packs>, ComparedRules>>,
    mut compared: ResMut<ComparedRules>,
) {
    let wanted = options.compared.as_ref().map(|pack| packs.packs.clone().with(pack));
    let load = |in_force: &Arc<Rules>, packs: Option<Packs>| {
        ComparedRules(packs.map(|packs| {
            let mut rules = Rules::load(&packs)?;
            // The hero may hold something that the pack removes.
            rules.retire_missing(in_force);
            Ok(Arc::new(rules))
        }))
    };
    if let Some(loaded) = background.answer(&mut job, &wanted, load) {
        *compared = loaded;
    }
}

/// All that decides a table.
#[derive(Clone, PartialEq)]
pub(super) struct TableQuestion {
    selection: OddsSelection,
    known: Perception,
    is_until_dry: bool,
    compared: ComparedRules,
}

/// Whether a gamble uses anything up, so that it can be repeated until that is gone.
pub(super) fn can_run_dry(rules: &Rules, gamble: Gamble) -> bool {
    gamble.is_at_a_feature(rules) || gamble.item.is_some()
}

fn answers(rules: &Rules, known: &Perception, gamble: Gamble) -> Vec<(Reply, String)> {
    if !rules.usage().asks {
        return Vec::new();
    }
    let query = known.query(rules, Gamble { reply: None, ..gamble });
    query.and_then(|it| Some(it.weighing(rules).ok()?.worded_replies(rules))).unwrap_or_default()
}

/// If `reply` would take an item that is on offer: the first of the Hall's tables that it would bend, or else the first.
fn preview_of_the_offer(
    rules: &Arc<Rules>,
    known: &Perception,
    reply: Option<Reply>,
) -> Option<WeighedTable> {
    let Reply::Choice(choice) = reply.filter(|_| known.asking.is_some())? else { return None };
    let def = rules.item_offered_as(choice).filter(|def| rules.slot_tag_of(def).is_some())?;
    let mut tables = rules.tables.values().filter(|it| it.tab).filter_map(|table| {
        let gamble = Gamble::of_table(rules, table);
        let mut query = Perception { beside: Vec::new(), ..known.clone() }.query(rules, gamble)?;
        let (item, hero) = (Item::plain(def), query.facts.hero_mut());
        hero.carried =
            hero.carried.iter().copied().chain([ItemFacts::in_inventory(item)]).collect();
        hero.stats[Stat::Luck as usize] += item.evaluate_expr(rules, def.luck.as_ref());
        let weighed = query.weighing(rules).ok()?;
        let (odds, consequences) = (Ok(weighed.whole_table(rules)), weighed.consequences(rules));
        let (rules, selection) = (rules.clone(), gamble.into());
        Some(WeighedTable {
            rules,
            selection,
            query,
            odds,
            consequences,
            answers: Vec::new(),
            compared: None,
            is_a_preview: true,
        })
    });
    let is_bent = |table: &WeighedTable| {
        table
            .odds
            .iter()
            .flat_map(|it| &it.causes)
            .any(|it| it.name.eq_ignore_ascii_case(&def.name))
    };
    let first = tables.next()?;
    Some(if is_bent(&first) { first } else { tables.find(is_bent).unwrap_or(first) })
}

fn weigh(rules: &Arc<Rules>, question: TableQuestion) -> Option<WeighedTable> {
    let TableQuestion { selection, known, is_until_dry, compared } = question;
    if let Some(preview) = preview_of_the_offer(rules, &known, selection.gamble.reply) {
        return Some(preview);
    }
    let is_repeated =
        is_until_dry && known.asking.is_none() && can_run_dry(rules, selection.gamble);
    let answers =
        if known.asking.is_none() { answers(rules, &known, selection.gamble) } else { Vec::new() };
    let reply = selection.gamble.reply.or(answers.first().map(|(first, _)| *first));
    let query_under = |rules: &Rules| match &known.asking {
        Some(asking) => Some(asking.replying(reply)),
        None => known.query(rules, Gamble { reply, ..selection.gamble }),
    };
    let query = query_under(rules)?;
    let one_try = query.weighing(rules);
    let consequences = one_try.as_ref().map(|it| it.consequences(rules)).unwrap_or_default();
    let odds = match is_repeated {
        true => one_try.and_then(|_| query.weigh_repeated(rules, Until::Dry)),
        false => one_try.map(|it| it.whole_table(rules)),
    };
    let compared = compared.0.map(|loaded| {
        let rules = loaded.map_err(|faults| faults.0[0].clone())?;
        match query_under(&rules) {
            Some(query) if is_repeated => query.weigh_repeated(&rules, Until::Dry),
            Some(query) => query.weigh(&rules),
            None => Ok(Odds::default()),
        }
    });
    Some(WeighedTable {
        rules: rules.clone(),
        selection,
        query,
        odds,
        consequences,
        answers,
        compared,
        is_a_preview: false,
    })
}

pub(super) fn weigh_selection(
    (rules, shown, selection): (Res<Rulebook>, Res<Shown>, Res<OddsSelection>),
    (options, compared): (Res<OddsOptions>, Res<ComparedRules>),
    mut background: Background,
    mut job: Local<Job<TableQuestion, Option<WeighedTable>>>,
    mut question: Local<Option<TableQuestion>>,
    mut state: ResMut<ShownTable>,
    mut page: ResMut<OddsPage>,
) {
    question.take_if(|_| {
        shown.is_changed()
            || selection.is_changed()
            || options.is_changed()
            || compared.is_changed()
    });
    let question = question.get_or_insert_with(|| TableQuestion {
        selection: *selection,
        known: Perception::clone(&shown),
        is_until_dry: options.is_until_dry,
        compared: compared.clone(),
    });
    let Some(new) = background.answer(&mut job, question, weigh) else { return };
    let old = std::mem::replace(&mut state.table, new);
    let ShownTable { table, before, kept } = &mut *state;
    match old.zip(table.as_ref()).filter(|(old, new)| old.query.script == new.query.script) {
        Some((old, _)) if !Arc::ptr_eq(&old.rules, &rules.0) => {
            *before = old.odds.ok().map(|it| it.rows)
        }
        // What a reload changes in the game is shown a moment after the rules themselves.
        Some((old, new)) if old.is_the_same_moment(new) => {}
        Some(_) => *before = None,
        None => {
            (*before, *kept) = (None, Vec::new());
            page.set_if_neq(OddsPage(0));
        }
    }
    let possible = table.iter().flat_map(|it| &it.odds).flat_map(Odds::possible).map(|row| row.id);
    let news: Vec<_> = possible.filter(|id| !kept.contains(id)).collect();
    kept.extend(news);
}

impl WeighedTable {
    fn is_the_same_moment(&self, other: &Self) -> bool {
        let moment =
            |it: &Self| (it.query.facts.hero.stat(Stat::Turn), it.is_repeated(), it.selection);
        moment(self) == moment(other)
    }

    /// Whether every row is as likely under the rules that are being compared.
    pub(super) fn is_the_same_compared(&self) -> bool {
        let chances =
            |odds: &Odds| BTreeMap::from_iter(odds.possible().map(|it| (it.id, it.chance.clone())));
        matches!((&self.odds, &self.compared), (Ok(own), Some(Ok(other))) if chances(own) == chances(other))
    }

    pub(super) fn is_repeated(&self) -> bool {
        self.odds.as_ref().is_ok_and(|odds| odds.repetition.is_some())
    }
}
