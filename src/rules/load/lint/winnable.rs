//! Whatever shows, from the rules alone, that no Descent can be won.

use bevy::{
    math::IVec2,
    platform::collections::{HashMap, HashSet},
};
use pathfinding::prelude::bfs_reach;

use super::{
    Linter,
    reach::{Reach, given_to},
};
use crate::rules::{
    defs::{
        EngineFloor, EngineFormula, EngineItem, Expr, FeatureDef, FloorDef, Footing, FormulaDef,
        ItemDef, LevelDef, MonsterDef, Placed, SquareDef, Step, Visit, Walk,
    },
    eval::DungeonLayout,
    fault::Fault,
    id::{Id, Kind},
    rule_set::Rules,
    script_id::ScriptId,
};

/// A definition, by its kind and its id.
type Named = (&'static str, &'static str);

fn named<T: Kind>(id: Id<T>) -> Named {
    (T::KIND, id.as_str())
}

fn around(square: IVec2) -> impl Iterator<Item = IVec2> {
    (-1..=1).flat_map(move |x| (-1..=1).map(move |y| square + IVec2::new(x, y)))
}

/// The things on a square of a map.
fn things_on(rules: &Rules, square: &SquareDef) -> Vec<Named> {
    let items =
        square.items.iter().filter_map(|it| rules.parse_item(it).ok()).map(|it| named(it.kind));
    items.chain(square.feature.map(named)).chain(square.monster.map(named)).collect()
}

impl Linter<'_> {
    fn unwinnable(&mut self, owner: Named, near: &str, why: String) {
        self.warn_if(
            |_, _| true,
            owner,
            near,
            Fault::warning(format!("{why}, so a Descent may not be winnable")),
        );
    }

    pub(super) fn winnable(&mut self, reach: &Reach) {
        // The built-in rules alone are won in the tests, and this would slow every launch.
        if matches!(&self.rules.origins[..], [base] if base.folder.is_none()) {
            return;
        }
        let (rules, first) = (self.rules, EngineFloor::First.id());
        let can_take_stairs = rules.formula(EngineFormula::CanTakeStairs);
        if can_take_stairs.constant() == Some(0) {
            self.unwinnable(
                (FormulaDef::KIND, EngineFormula::CanTakeStairs.id().as_str()),
                "value",
                "no stairs can be taken".to_owned(),
            );
        }
        for floor in rules.floors.values() {
            if floor.bars.as_ref().is_some_and(|it| it.when.constant().is_some_and(|it| it != 0)) {
                self.unwinnable(
                    named(floor.id),
                    "bars",
                    format!("the way to the floor `{}` is always barred", floor.id),
                );
            }
        }
        let layout = DungeonLayout::of(rules, 0);
        let ways_on = |id| layout.ways(rules, id, &[]).into_iter().filter(|way| way.is_onward);
        let joined: HashSet<_> =
            bfs_reach(first, |&id| ways_on(id).map(|way| way.to.floor)).collect();
        // Another seed may deal the floors that this one has left out.
        let may_be_met =
            |id| joined.contains(&id) || layout.place(id).is_some_and(|it| !it.is_dealt);
        let (mut found, mut searched, mut stocked) =
            (HashSet::new(), HashSet::new(), HashSet::new());
        for floor in rules.floors.values().filter(|it| may_be_met(it.id)) {
            let exits: Vec<_> = ways_on(floor.id).map(|way| way.feature).collect();
            for map in
                floor.maps.iter().filter(|&&map| searched.insert((map, floor.exit, exits.clone())))
            {
                found.extend(self.things_within_reach(floor, &rules.levels[*map], &exits));
            }
            let lots =
                floor.stock.iter().filter(|(_, count)| count.constant().is_none_or(|it| it > 0));
            let lots = lots.map(|(id, _)| id).chain(&floor.secrets);
            for lot in lots.map(|&id| &rules.lots[id]).filter(|lot| stocked.insert(lot.id)) {
                found.extend(lot.monsters.iter().filter(|it| *it.1 > 0).map(|(&id, _)| named(id)));
                found.extend(lot.features.iter().filter(|it| *it.1 > 0).map(|(&id, _)| named(id)));
                found.extend(
                    lot.items
                        .iter()
                        .filter(|it| *it.1 > 0)
                        .filter_map(|(it, _)| Some(named(rules.parse_item(it).ok()?.kind))),
                );
            }
        }
        found.extend(made_by_rules(rules, reach));
        self.goal_is_within_reach(reach, &found);
    }

    /// What can be walked or flown up to, from where the hero arrives on a fixed map.
    fn things_within_reach(
        &mut self,
        floor: &FloorDef,
        map: &LevelDef,
        exits: &[Id<FeatureDef>],
    ) -> Vec<Named> {
        let rules = self.rules;
        let squares: HashMap<_, _> = map.squares().collect();
        let is_open = |at: &IVec2| {
            squares.get(at).is_some_and(|square| {
                let (terrain, feature) =
                    (&rules.terrains[square.terrain], square.feature.map(|id| &rules.features[id]));
                let is_barred = |def: &FeatureDef| {
                    def.bars.as_ref().and_then(|it| it.when.constant()).is_some_and(|it| it != 0)
                };
                // A feature that has steps may be meant to be opened or broken.
                let is_in_the_way = feature.is_some_and(|def| {
                    def.blocks && def.on.keys().next().is_none() || is_barred(def)
                });
                !is_in_the_way
                    && (terrain.footing != Footing::Solid
                        || terrain.conceals.is_some()
                        || terrain.on.keys().next().is_some())
            })
        };
        let arrives_on = |square: &SquareDef| {
            if floor.id == EngineFloor::First.id() {
                square.hero
            } else {
                square.feature == Some(floor.exit)
            }
        };
        let Some((start, _)) = map.squares().find(|(_, square)| arrives_on(square)) else {
            return map.squares().flat_map(|(_, square)| things_on(rules, square)).collect();
        };
        let open: HashSet<_> = bfs_reach(start, |&at| around(at).filter(is_open)).collect();
        let is_drawn = |exit| squares.values().any(|it| it.feature == Some(exit));
        let is_open = |exit| open.iter().any(|at| squares[at].feature == Some(exit));
        for exit in exits.iter().filter(|&&exit| is_drawn(exit) && !is_open(exit)) {
            self.unwinnable(
                named(map.id),
                "map",
                format!("on the floor `{}`, no way leads to the `{exit}`", floor.id),
            );
        }
        let within_reach = map.squares().filter(|(at, square)| {
            open.contains(at)
                || square.items.is_empty()
                    && !square.is_bare()
                    && around(*at).any(|it| open.contains(&it))
        });
        within_reach.flat_map(|(_, square)| things_on(rules, square)).collect()
    }

    fn goal_is_within_reach(&mut self, reach: &Reach, found: &HashSet<Named>) {
        let (rules, first) = (self.rules, named(EngineFloor::First.id()));
        let mut callers = HashMap::<_, Vec<_>>::new();
        let (mut winners, scripts) =
            (Vec::new(), ScriptId::all(rules).filter(|it| reach.contains_key(it)));
        for (script, step) in
            scripts.flat_map(|it| Walk::steps(it.steps(rules)).map(move |step| (it, step)))
        {
            winners.extend(matches!(step, Step::Win).then_some(script));
            step.calls().for_each(|rule| {
                callers.entry(Some(ScriptId::Rule(rule))).or_default().push(Some(script))
            });
        }
        callers.insert(None, winners.into_iter().map(Some).collect());
        let ways = bfs_reach(None, |it| callers.get(it).cloned().unwrap_or_default()).flatten();
        let ways: Vec<_> =
            ways.filter(|&it| given_to(rules, it).is_some()).map(ScriptId::owner).collect();
        let is_placed = |kind| [FeatureDef::KIND, ItemDef::KIND, MonsterDef::KIND].contains(&kind);
        match ways.first() {
            None => {
                self.unwinnable(first, "id", "no rule that can run has a `Win` step".to_owned())
            }
            Some(&(kind, id)) if ways.iter().all(|it| is_placed(it.0) && !found.contains(it)) => {
                self.unwinnable(
                    (kind, id),
                    id,
                    format!("the {kind} `{id}`, which wins, is nowhere that the hero can get to"),
                );
            }
            Some(_) => {}
        }
        let goal = named(EngineItem::Amulet.id());
        let asks_for_it = |expr: &Expr| expr.text().contains(goal.1);
        let is_needed = ways.iter().all(|way| {
            let mut scripts = ScriptId::all(rules).filter(|it| it.owner() == *way).flat_map(|it| it.visits(rules));
            scripts.any(|visit| matches!(visit, Visit::Step(step) if step.exprs().into_iter().any(asks_for_it)))
        });
        if !ways.is_empty()
            && ways.len() < Fault::MAX_REPORTED
            && is_needed
            && !found.contains(&goal)
        {
            self.unwinnable(
                goal,
                goal.1,
                format!("the item `{}` is nowhere that the hero can get to", goal.1),
            );
        }
    }
}

/// Whatever a step that can run makes, or any monster carries or leaves.
fn made_by_rules(rules: &Rules, reach: &Reach) -> Vec<Named> {
    let steps = reach.keys().flat_map(|it| Walk::steps(it.steps(rules)));
    let made = steps.filter_map(|step| match *step {
        Step::Give(id) | Step::Transform(id) | Step::Place { what: Placed::Item(id), .. } => {
            Some(named(id))
        }
        Step::Become(id) | Step::Place { what: Placed::Feature(id), .. } => Some(named(id)),
        Step::Summon { monster: id, .. } | Step::FoeBecomes(id) => Some(named(id)),
        _ => None,
    });
    let held = rules.monsters.values().flat_map(|def| def.carries.keys().chain(def.leaves.keys()));
    made.chain(held.map(|&id| named(id))).collect()
}
