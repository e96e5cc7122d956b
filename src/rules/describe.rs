//! Says what an item, a monster, a feature or a floor does, with figures read from the rules.

use crate::rules::{
    defs::{
        AttackRange, FeatureDef, FloorDef, FoeField, FormulaInput, Hook, IntrinsicDef,
        IntrinsicDuration, ItemRole, Label, RuleDef, Step, Verb, Walk,
    },
    eval::{Bounds, Facts, FeatureFacts, FoeFacts, ItemFacts, RangeEvaluator},
    id::Id,
    item::Item,
    odds::{GameMode, OddsQuery, approximate, percent_text},
    rule_set::Rules,
    script_id::ScriptId,
    text::{capitalised, listed},
};

/// Describes things as they would be for the hero in `facts`. Each description is a few sentences.
#[derive(Clone, Copy)]
pub(crate) struct Describer<'a> {
    pub rules: &'a Rules,
    pub facts: &'a Facts,
}

impl Describer<'_> {
    fn hero_alone(self) -> Facts {
        Facts::of_hero(self.facts.hero.clone())
    }

    /// A script that is slow to weigh goes undescribed, so that pointing at a thing never stalls the window.
    fn query(self, script: ScriptId, facts: &Facts) -> Option<OddsQuery> {
        let query = OddsQuery::certain(script, facts.clone(), GameMode::Descent);
        let query = OddsQuery { is_aimed: true, ..query };
        (!script.steps(self.rules).is_empty() && query.is_quick_to_weigh(self.rules))
            .then_some(query)
    }

    /// A sentence such as "Eat: gives 800 food."
    fn deed(self, heading: &str, script: ScriptId, facts: &Facts) -> Option<String> {
        let does = self.query(script, facts)?.weighing(self.rules).ok()?.summary(self.rules)?;
        Some(self.rules.label_with(Label::AboutDeed, &[&capitalised(heading), &does]))
    }

    /// The strength of the ray that a script fires, and the rule that it runs on the hero.
    fn ray_of(self, script: ScriptId, facts: &Facts) -> Option<(Bounds, Id<RuleDef>)> {
        Walk::steps(script.steps(self.rules)).find_map(|step| {
            let Step::Beam { damage, you, .. } = step else { return None };
            Some((RangeEvaluator::new(self.rules, facts.clone()).of(damage), *you))
        })
    }

    /// The worst that an attack's ray does to this hero.
    fn harm_of_ray(self, script: ScriptId, facts: &Facts) -> Option<String> {
        let ((strength, rule), mut facts) = (self.ray_of(script, facts)?, facts.clone());
        facts.set_local(FormulaInput::Value.id(), strength.most);
        let worst = self.deed(self.rules.label(Label::RayAtWorst), ScriptId::Rule(rule), &facts);
        worst.or_else(|| Some(self.rules.label(Label::RayIsHarmless).to_owned()))
    }

    fn range(self, Bounds { least, most }: Bounds) -> String {
        match least == most {
            true => least.to_string(),
            false => self.rules.label_with(Label::AmountRange, &[&least, &most]),
        }
    }

    fn intrinsics(self, label: Label, ids: &[Id<IntrinsicDef>]) -> Option<String> {
        let names: Vec<_> = ids.iter().map(|&id| self.rules.intrinsics[id].name.clone()).collect();
        (!names.is_empty()).then(|| self.rules.label_with(label, &[&listed(names)]))
    }

    fn holding(self, item: Item) -> Facts {
        self.hero_alone().holding(ItemRole::Item, Some(ItemFacts::in_inventory(item)))
    }

    fn damage_of(self, item: Item) -> Option<Bounds> {
        let def = Some(&self.rules.items[item.kind]).filter(|def| def.is_weapon())?;
        let dice = RangeEvaluator::new(self.rules, self.holding(item)).of(&def.damage);
        Some(dice.map(|it| (it + item.plus - item.rust).max(1)))
    }

    fn armour_of(self, item: Item) -> i64 {
        item.evaluate_expr(self.rules, self.rules.items[item.kind].armour.as_ref())
    }

    pub(crate) fn item(self, item: Item) -> Vec<String> {
        let (rules, def, facts) = (self.rules, &self.rules.items[item.kind], self.holding(item));
        let figure = |label, value: i64| (value != 0).then(|| rules.label_with(label, &[&value]));
        let mut lines: Vec<_> = [
            def.about.as_ref().map(|it| it.worded(rules, &facts)),
            self.damage_of(item).map(|it| rules.label_with(Label::AboutDamage, &[&self.range(it)])),
            figure(Label::AboutArmour, self.armour_of(item)),
            figure(Label::AboutLuck, item.evaluate_expr(rules, def.luck.as_ref())),
            self.intrinsics(Label::AboutWorn, &def.worn),
            self.intrinsics(Label::AboutCarried, &def.carried).filter(|_| def.about.is_none()),
            self.intrinsics(Label::AboutInvoked, &def.invoked),
        ]
        .into_iter()
        .flatten()
        .collect();
        let ray = self
            .ray_of(ScriptId::Item(def.id, Verb::Zap.into()), &facts)
            .filter(|(it, _)| it.most > 1);
        lines.extend(ray.map(|(it, _)| rules.label_with(Label::AboutRay, &[&self.range(it)])));
        let is_untold =
            |&verb: &Verb| def.about.is_none() && (verb != Verb::Invoke || def.invoked.is_empty());
        for verb in def.on.verbs().filter(is_untold) {
            lines.extend(self.deed(
                rules.name_of(verb),
                ScriptId::Item(def.id, verb.into()),
                &facts,
            ));
        }
        lines
    }

    /// How wearing or wielding `item` would differ from keeping `in_use`, which is in its slot.
    pub(crate) fn comparison(self, item: Item, in_use: Item) -> String {
        let (rules, [new, old]) = (self.rules, [item, in_use].map(|it| &self.rules.items[it.kind]));
        let twice_the_mean = |item| self.damage_of(item).map_or(0, |it| it.least + it.most);
        let figures = [
            (Label::UnitMeanDamage, (twice_the_mean(item) - twice_the_mean(in_use)) as f32 / 2.0),
            (Label::UnitArmour, (self.armour_of(item) - self.armour_of(in_use)) as f32),
        ];
        let figures = figures.into_iter().filter(|(_, by)| *by != 0.0).map(|(unit, by)| {
            format!("{} {} {}", if by > 0.0 { '▲' } else { '▼' }, by.abs(), rules.label(unit))
        });
        let gained = new.worn.iter().filter(|id| !old.worn.contains(id)).map(|id| ('+', id));
        let lost = old.worn.iter().filter(|id| !new.worn.contains(id)).map(|id| ('−', id));
        let intrinsics =
            gained.chain(lost).map(|(sign, &id)| format!("{sign} {}", rules.intrinsics[id].name));
        let changes = Vec::from_iter(figures.chain(intrinsics)).join(", ");
        let changes = if changes.is_empty() { rules.label(Label::AboutTheSame) } else { &changes };
        rules.label_with(Label::AboutCompared, &[&in_use.definite(rules, true), &changes])
    }

    pub(crate) fn monster(self, mut foe: FoeFacts) -> Vec<String> {
        let (rules, def, mut facts) =
            (self.rules, &self.rules.monsters[foe.kind], self.hero_alone());
        foe.fields[FoeField::Attacking as usize] = 1;
        facts.foe = Some(foe);
        let mut lines = Vec::from_iter(def.about.as_ref().map(|it| it.worded(rules, &facts)));
        let mut ranges = RangeEvaluator::new(rules, facts.clone());
        let blows = def.blows().map(|(_, it)| ranges.of(&it.damage)).filter(|it| it.most > 0);
        let blows = blows.reduce(|all, it| all.combine(it, |a, b| a + b));
        lines.push(match blows {
            Some(damage) => rules.label_with(Label::AboutBlows, &[&self.range(damage), &def.speed]),
            None => rules.label_with(Label::AboutSpeed, &[&def.speed]),
        });
        let attacks = def.attacks.iter().enumerate().map(|(nth, attack)| {
            let label =
                if attack.reach == AttackRange::Touch { Label::OnAHit } else { Label::FromAfar };
            (label, ScriptId::Attack(def.id, nth))
        });
        for (label, script) in
            attacks.chain([(Label::IfStruck, ScriptId::Monster(def.id, Hook::Struck.into()))])
        {
            let line = self
                .harm_of_ray(script, &facts)
                .or_else(|| self.deed(rules.label(label), script, &facts));
            lines.extend(line.filter(|it| !lines.contains(it)));
        }
        lines
            .extend(self.meal_of(foe).map(|gains| rules.label_with(Label::AboutCorpse, &[&gains])));
        lines
    }

    /// The intrinsics that eating what a monster leaves may bring, each with its chance.
    fn meal_of(self, foe: FoeFacts) -> Option<String> {
        let rules = self.rules;
        let left = rules.monsters[foe.kind].leaves.keys().map(|&id| &rules.items[id]);
        let food = left.into_iter().find(|def| def.on.has(Verb::Eat))?;
        let script = ScriptId::Item(food.id, Verb::Eat.into());
        let odds = self.query(script, &self.holding(Item::plain(food)))?.weigh(rules).ok()?;
        let rows = odds
            .possible()
            .filter(|row| IntrinsicDuration::of(row.id).is_some() || row.deadly && row.is_listed);
        let gains = rows.filter_map(|row| {
            let chance = percent_text(approximate(row.chance.as_ref()?));
            Some(rules.label_with(Label::Sometimes, &[&row.name(rules), &chance]))
        });
        Some(Vec::from_iter(gains).join(", ")).filter(|it| !it.is_empty())
    }

    pub(crate) fn feature(self, feature: FeatureFacts) -> Vec<String> {
        let (rules, facts) = (self.rules, self.hero_alone().beside(Some(feature)));
        let def: &FeatureDef = &rules.features[feature.kind];
        let of_its_steps = || {
            let entered = ScriptId::Feature(def.id, Hook::Enter.into());
            let verbs: Vec<_> = def.on.verbs().map(|it| rules.name_of(it).to_owned()).collect();
            let uses = (!verbs.is_empty())
                .then(|| rules.label_with(Label::AboutUses, &[&verbs.join(", ")]));
            self.deed(rules.label(Label::IfTrodden), entered, &facts).or(uses)
        };
        let in_the_way = || def.blocks.then(|| rules.label(Label::AboutObstacle).to_owned());
        Vec::from_iter(
            def.about
                .as_ref()
                .map(|it| it.worded(rules, &facts))
                .or_else(of_its_steps)
                .or_else(in_the_way),
        )
    }

    /// A floor's threat and its prey, as the way to it shows them.
    pub(crate) fn floor(self, def: &FloorDef) -> Vec<String> {
        let rules = self.rules;
        let threat = def.threat.as_ref().map(|threat| {
            let held =
                threat.answers.iter().find(|id| self.facts.hero.intrinsics.contains(id.index()));
            match (held, &threat.answers[..]) {
                (Some(&id), _) => rules
                    .label_with(Label::ThreatAnswered, &[&threat.name, &rules.intrinsics[id].name]),
                (None, []) => rules.label_with(Label::ThreatPlain, &[&threat.name]),
                (None, answers) => {
                    let names =
                        Vec::from_iter(answers.iter().map(|&id| &*rules.intrinsics[id].name));
                    rules.label_with(Label::ThreatOpen, &[&threat.name, &names.join(", ")])
                }
            }
        });
        let prey = def.prey.map(|kind| {
            let def = &rules.monsters[kind];
            match self.meal_of(FoeFacts::fresh(def, 1)) {
                Some(gains) => rules.label_with(Label::PreyAndMeal, &[&def.name, &gains]),
                None => rules.label_with(Label::PreyPlain, &[&def.name]),
            }
        });
        threat.into_iter().chain(prey).collect()
    }
}
