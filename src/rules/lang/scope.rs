//! Evaluates expressions and fills in messages, against one set of facts.

use super::{
    Blank, Chooser, Dice, Expr, Facts, Hand, ItemField, STAT_LIMIT, Template, Var,
    expr::{Operator, Term, Test},
    template::Piece,
};
use crate::rules::{Fault, Rules, engine::Line};

const MAX_DICE: i64 = 1000;
/// Formulas within formulas, and a weapon's dice within those.
const MAX_INDIRECTION: usize = 8;
/// Terms worked out and dice rolled, in one run of a rule.
const MAX_WORK: usize = 200_000;

/// Why a rule did not run to its end.
#[derive(Debug)]
pub(crate) enum Halt {
    /// `Stop`: what came before still happens.
    Stop,
    /// `Refuse`: nothing happens, and no time passes.
    Refused(String),
    /// A condition read dice that were stored without being enumerated.
    Untracked(Var),
    Fault(Fault),
}

pub(crate) struct Scope<'a> {
    pub(super) rules: &'a Rules,
    pub(super) facts: Facts,
    pub(super) chooser: &'a mut dyn Chooser,
    /// Variables that hold dice which were not enumerated.
    pub(super) vague: Vec<Var>,
    /// Whether the path through the rule depends on the expression in hand.
    deciding: bool,
    /// Whether the expression in hand has met a die that was not enumerated.
    pub(super) met_dice: bool,
    indirection: usize,
    work: usize,
}

impl<'a> Scope<'a> {
    pub fn new(rules: &'a Rules, facts: Facts, chooser: &'a mut dyn Chooser) -> Self {
        let (deciding, met_dice) = (false, false);
        Self {
            rules,
            facts,
            chooser,
            vague: Vec::new(),
            deciding,
            met_dice,
            indirection: 0,
            work: 0,
        }
    }

    /// A measure of the time that it has taken so far.
    pub fn work(&self) -> usize {
        self.work
    }

    pub(super) fn note_work(&mut self, work: usize) {
        self.work += work;
    }

    /// The value of an expression that stands alone, outside any rule.
    pub fn value(&mut self, expr: &Expr) -> Result<i64, Fault> {
        self.decide(expr).map_err(|halt| match halt {
            Halt::Fault(fault) => fault,
            _ => expr.fault("no value"),
        })
    }

    /// For what is only displayed or derived: any dice always fall alike, and a fault reads as 0.
    pub fn peek(rules: &Rules, facts: Facts, expr: &Expr) -> i64 {
        Scope::new(rules, facts, &mut Dice::new(0)).value(expr).unwrap_or_default()
    }

    pub(super) fn decide(&mut self, expr: &Expr) -> Result<i64, Halt> {
        self.deciding = true;
        self.bounded(expr)
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> Result<bool, Halt> {
        Ok(self.decide(condition)? != 0)
    }

    pub(super) fn amount(&mut self, expr: &Expr) -> Result<i64, Halt> {
        (self.deciding, self.met_dice) = (false, false);
        self.bounded(expr)
    }

    fn bounded(&mut self, expr: &Expr) -> Result<i64, Halt> {
        Ok(self.term(expr.term(), expr)?.clamp(-STAT_LIMIT, STAT_LIMIT))
    }

    fn term(&mut self, term: &Term, whole: &Expr) -> Result<i64, Halt> {
        self.work += 1;
        if self.work > MAX_WORK {
            return Err(Halt::Fault(whole.fault(&format!("more than {MAX_WORK} operations"))));
        }
        match term {
            Term::Number(value) => Ok(*value),
            Term::Formula(id) => self.indirect(&self.rules.formulas[*id].value),
            Term::Var(var) => self.read(*var, whole),
            Term::Test(test) => Ok(self.test(*test).into()),
            Term::If(parts) => {
                let holds = self.term(&parts[0], whole)? != 0;
                self.term(&parts[if holds { 1 } else { 2 }], whole)
            }
            Term::Dice(parts) => {
                let (count, sides) = (self.term(&parts[0], whole)?, self.term(&parts[1], whole)?);
                if !(0..=MAX_DICE).contains(&count) || !(1..=STAT_LIMIT).contains(&sides) {
                    return Err(Halt::Fault(
                        whole.fault(&format!("cannot roll {count}d({sides})")),
                    ));
                }
                self.work += count as usize;
                Ok((0..count).map(|_| self.die(sides as u64) as i64).sum())
            }
            Term::Binary(operator, parts) => {
                let left = self.term(&parts[0], whole)?;
                match operator {
                    Operator::And if left == 0 => return Ok(0),
                    Operator::Or if left != 0 => return Ok(1),
                    _ => {}
                }
                let right = self.term(&parts[1], whole)?;
                let result = self.operate(*operator, left, right);
                result.map_err(|cause| Halt::Fault(whole.fault(cause)))
            }
        }
    }

    fn die(&mut self, sides: u64) -> u64 {
        if self.deciding {
            return self.chooser.deciding_die(sides);
        }
        self.met_dice = true;
        self.chooser.amount_die(sides)
    }

    fn operate(&mut self, operator: Operator, a: i64, b: i64) -> Result<i64, &'static str> {
        use Operator::*;
        match operator {
            Over | Remainder if b == 0 => return Err("division by zero"),
            Chance if b <= 0 => return Err("a chance out of zero or less"),
            Or | And => Some((b != 0).into()),
            Equal => Some((a == b).into()),
            Unequal => Some((a != b).into()),
            AtMost => Some((a <= b).into()),
            AtLeast => Some((a >= b).into()),
            Below => Some((a < b).into()),
            Above => Some((a > b).into()),
            Plus => a.checked_add(b),
            Minus => a.checked_sub(b),
            Times => a.checked_mul(b),
            Over => a.checked_div_euclid(b),
            Remainder => a.checked_rem_euclid(b),
            Min => Some(a.min(b)),
            Max => Some(a.max(b)),
            Power => b.try_into().ok().and_then(|power| a.checked_pow(power)),
            Chance => Some(self.chance(a.clamp(0, b) as u64, b as u64).into()),
        }
        .ok_or("a number out of range")
    }

    fn chance(&mut self, wins: u64, out_of: u64) -> bool {
        match wins {
            0 => false,
            _ if wins == out_of => true,
            _ if self.deciding => self.chooser.pick(&[wins, out_of - wins]) == 0,
            _ => self.die(out_of) > out_of - wins,
        }
    }

    pub(super) fn read(&mut self, var: Var, whole: &Expr) -> Result<i64, Halt> {
        if self.vague.contains(&var) {
            if self.deciding {
                return Err(Halt::Untracked(var));
            }
            self.met_dice = true;
        }
        if let Var::Item(hand, field @ (ItemField::Damage | ItemField::Accuracy)) = var {
            return self.weapon(hand, field);
        }
        self.stored(var)
            .ok_or_else(|| Halt::Fault(whole.fault(&format!("`{var}` has no value yet"))))
    }

    /// Anything that is absent, such as an item that was destroyed, reads as zero.
    pub(super) fn stored(&self, var: Var) -> Option<i64> {
        let facts = &self.facts;
        Some(match var {
            Var::Stat(stat) => facts.hero.stat(stat),
            Var::Attribute(attribute) => facts.hero.attributes[attribute as usize],
            Var::Fountain(flag) => facts.feature.is_some_and(|feature| feature.flag(flag)).into(),
            Var::Foe(field) => facts.foe.map_or(0, |foe| foe.fields[field as usize]),
            Var::Item(hand, field) => facts.item(hand).map_or(0, |held| match field {
                ItemField::Carried => held.carried.into(),
                ItemField::Unique => self.rules.items[held.item.kind].unique.into(),
                _ => held.item.get(field),
            }),
            Var::SeeksClass => facts.sought.and_then(|it| self.rules.class_of(it)).is_some().into(),
            Var::Local(name) => facts.locals.iter().find(|(local, _)| *local == name)?.1,
        })
    }

    /// A weapon's damage and accuracy are dice of its own, rolled at each reading.
    fn weapon(&mut self, hand: Hand, field: ItemField) -> Result<i64, Halt> {
        let Some(held) = self.facts.item(hand) else { return Ok(0) };
        let def = &self.rules.items[held.item.kind];
        self.indirect(if field == ItemField::Damage { &def.damage } else { &def.accuracy })
    }

    fn indirect(&mut self, expr: &Expr) -> Result<i64, Halt> {
        if self.indirection == MAX_INDIRECTION {
            return Err(Halt::Fault(
                expr.fault(&format!("formulas nested more than {MAX_INDIRECTION} deep")),
            ));
        }
        self.indirection += 1;
        let value = self.term(expr.term(), expr);
        self.indirection -= 1;
        value
    }

    fn test(&self, test: Test) -> bool {
        let Facts { hero, foe, .. } = &self.facts;
        let kind = |hand| self.facts.item(hand).map(|held| held.item.kind);
        match test {
            Test::Has(intrinsic) => hero.intrinsics.contains(intrinsic.index()),
            Test::Wears(intrinsic) => hero.worn.contains(&intrinsic),
            Test::ItemIn(hand, class) => {
                kind(hand).is_some_and(|kind| self.rules.items[kind].class == class)
            }
            Test::FeatureIs(kind) => self.facts.feature.is_some_and(|feature| feature.kind == kind),
            Test::Carries(item) => hero.carried.contains(&item),
            Test::Exists(item) => hero.made.contains(&item),
            Test::Role(role) => hero.role == Some(role),
            Test::Sees(tag) => hero.sees.contains(&tag),
            Test::ItemIs(hand, item) => kind(hand) == Some(item),
            Test::ItemHas(hand, tag) => {
                kind(hand).is_some_and(|kind| self.rules.items[kind].tags.contains(&tag))
            }
            Test::FoeHas(tag) => {
                foe.is_some_and(|foe| self.rules.monsters[foe.kind].tags.contains(&tag))
            }
        }
    }

    pub fn fill(&self, template: &Template) -> Template {
        let fill = |piece: &Piece| {
            let text = match piece {
                Piece::Blank(blank) => self.name(*blank),
                Piece::Var(var) => self.stored(*var).map(|value| value.to_string()),
                Piece::Text(_) | Piece::Agree(..) => None,
            };
            text.map_or_else(|| piece.clone(), Piece::Text)
        };
        let filled = Template(template.0.iter().map(fill).collect());
        let items = self.facts.named_item(Hand::Item).map_or(1, |held| held.item.count.max(1));
        if filled.counts() { filled } else { filled.agree(items as usize) }
    }

    fn name(&self, blank: Blank) -> Option<String> {
        let Self { rules, facts, .. } = self;
        let item =
            |hand| facts.named_item(hand).map(|held| held.item.definite(rules, held.carried));
        match blank {
            Blank::Item => item(Hand::Item),
            Blank::With => item(Hand::With),
            Blank::Feature => Some(format!("the {}", rules.features[facts.feature?.kind].name)),
            Blank::Foe => facts.foe.map(|foe| match foe.seems {
                Some(kind) => format!("the {}", rules.monsters[kind].name),
                None => rules.line(Line::Unseen).phrase(),
            }),
            Blank::Fruit => Some(facts.hero.fruit.to_string()),
            Blank::Place => facts.place.clone(),
            Blank::Thing | Blank::Count => None,
        }
    }
}
