//! Whole-number expressions with dice, such as `2 * d(height + 1) + 5`.

use std::{fmt, ops::Range, sync::Arc};

use num_integer::Integer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    class::{ClassDef, TagDef},
    dungeon::FloorDef,
    expr_parser::parse,
    feature::FeatureDef,
    hero::RoleDef,
    intrinsic::IntrinsicDef,
    item::{Beatitude, ItemDef},
    monster::MonsterDef,
    rule::FormulaDef,
    step::Choice,
    terrain::TerrainDef,
    variable::{Holder, ItemRole, Var},
    verb::VerbDef,
};
use crate::rules::{fault::Fault, id::Id};

/// A node in the syntax tree of an expression.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Term {
    Number(i64),
    Var(Var),
    Test(Predicate),
    Formula(Id<FormulaDef>),
    /// In a formula's patch, the value that the patch lies on.
    Beneath(Expr),
    /// The number of dice, then their sides.
    Dice(Box<[Term; 2]>),
    Binary(Operator, Box<[Term; 2]>),
    /// A condition, then the value if it holds, then the value if not.
    If(Box<[Term; 3]>),
}

/// An operator or a function of two numbers in an expression, such as `+` or `min`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Operator {
    Or,
    And,
    #[strum(serialize = "==")]
    Equal,
    #[strum(serialize = "!=")]
    Unequal,
    #[strum(serialize = "<=")]
    AtMost,
    #[strum(serialize = ">=")]
    AtLeast,
    #[strum(serialize = "<")]
    Below,
    #[strum(serialize = ">")]
    Above,
    #[strum(serialize = "+")]
    Plus,
    #[strum(serialize = "-")]
    Minus,
    #[strum(serialize = "*")]
    Times,
    #[strum(serialize = "/")]
    Over,
    #[strum(serialize = "%")]
    Remainder,
    Min,
    Max,
    #[strum(serialize = "pow")]
    Power,
    Chance,
}

impl Operator {
    /// Applies any operator but `Chance`, which needs dice. An error gives the cause.
    #[inline]
    pub(crate) fn apply(self, a: i64, b: i64) -> Result<i64, &'static str> {
        use Operator::*;
        match self {
            Over | Remainder if b == 0 => return Err("division by zero"),
            Or => Some((a != 0 || b != 0).into()),
            And => Some((a != 0 && b != 0).into()),
            Equal => Some((a == b).into()),
            Unequal => Some((a != b).into()),
            AtMost => Some((a <= b).into()),
            AtLeast => Some((a >= b).into()),
            Below => Some((a < b).into()),
            Above => Some((a > b).into()),
            Plus => a.checked_add(b),
            Minus => a.checked_sub(b),
            Times => a.checked_mul(b),
            Over | Remainder if (a, b) == (i64::MIN, -1) => None,
            Over => Some(Integer::div_floor(&a, &b)),
            Remainder => Some(a.mod_floor(&b)),
            Min => Some(a.min(b)),
            Max => Some(a.max(b)),
            Power => b.try_into().ok().and_then(|power| a.checked_pow(power)),
            Chance => None,
        }
        .ok_or("a number out of range")
    }
}

/// A true-or-false test in an expression that takes an id, such as `has(levitation)`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Predicate {
    Has(Id<IntrinsicDef>),
    Wears(Id<IntrinsicDef>),
    Innate(Id<IntrinsicDef>),
    Wearing(Id<TagDef>),
    RoomFor(Id<TagDef>),
    Chose(Id<Choice>),
    FormIs(Id<MonsterDef>),
    FormHas(Id<TagDef>),
    FoeIs(Id<MonsterDef>),
    FoeResists(Id<IntrinsicDef>),
    Carries(Id<ItemDef>, Option<Beatitude>),
    Exists(Id<ItemDef>),
    Role(Id<RoleDef>),
    Sees(Id<TagDef>),
    WatchedBy(Id<TagDef>),
    ItemIs(ItemRole, Id<ItemDef>),
    ItemHas(ItemRole, Id<TagDef>),
    ItemIn(ItemRole, Id<ClassDef>),
    FoeHas(Id<TagDef>),
    FeatureIs(Id<FeatureDef>),
    FloorIs(Id<FloorDef>),
    TerrainIs(Id<TerrainDef>),
    Doing(Id<VerbDef>),
}

/// The shared contents of an `Expr`: its syntax tree, its source text and its `file:line:column`.
#[derive(Debug, PartialEq)]
struct ParsedExpr {
    term: Term,
    text: String,
    place: String,
}

/// A parsed expression, such as `2d6 + 1`. It keeps its place in the file, so that a fault in play can give it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Expr(Arc<ParsedExpr>);

/// A parse error, with the range of bytes in the expression that it is about.
pub(super) type ExprError = (Fault, Range<usize>);

impl Term {
    /// The item, feature or foe that it reads, or else whatever holds the counter that it is.
    pub(crate) fn holder(&self) -> Option<Holder> {
        use Predicate::*;
        Some(match *self {
            Self::Var(Var::Counter(holder, _)) => holder,
            Self::Var(Var::Item(role, _))
            | Self::Test(ItemIs(role, _) | ItemHas(role, _) | ItemIn(role, _)) => {
                Holder::Item(role)
            }
            Self::Var(Var::Fountain(_)) | Self::Test(FeatureIs(_)) => Holder::Feature,
            Self::Var(Var::Foe(_)) | Self::Test(FoeIs(_) | FoeHas(_) | FoeResists(_)) => {
                Holder::Foe
            }
            _ => return None,
        })
    }
}

impl Expr {
    /// The serde type name by which the loader recognises an expression, and supplies its place as well as its text.
    pub(crate) const TYPE_NAME: &str = "Expr";

    pub(crate) fn number(value: i64) -> Self {
        let (text, place) = (value.to_string(), String::new());
        Self(Arc::new(ParsedExpr { term: Term::Number(value), text, place }))
    }

    pub(crate) fn zero() -> Self {
        Self::number(0)
    }

    pub(crate) fn one() -> Self {
        Self::number(1)
    }

    /// The kind and position of each id that `text` names.
    pub(crate) fn mentions(text: &str) -> Result<Vec<(&'static str, Range<usize>)>, ExprError> {
        parse(text).map(|(_, mentions)| mentions)
    }

    pub(crate) fn constant(&self) -> Option<i64> {
        if let Term::Number(value) = self.0.term { Some(value) } else { None }
    }

    /// Whether both come from the same place in the rules, and are not merely written alike.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether the expression is sure to be 0, knowing only which variables are 0.
    pub(crate) fn is_zero_given(&self, is_zero: &dyn Fn(Var) -> bool) -> bool {
        fn holds(term: &Term, is_zero: &dyn Fn(Var) -> bool) -> bool {
            match term {
                Term::Number(value) => *value == 0,
                Term::Var(var) => is_zero(*var),
                Term::Binary(Operator::And | Operator::Times, parts) => {
                    parts.iter().any(|part| holds(part, is_zero))
                }
                Term::Binary(Operator::Or, parts) => parts.iter().all(|part| holds(part, is_zero)),
                _ => false,
            }
        }
        holds(self.term(), is_zero)
    }

    /// Its numbers, variables, tests and formulas. Each value beneath a patch is gone through once.
    pub(crate) fn leaves(&self) -> Vec<&Term> {
        let (mut leaves, mut pending, mut opened) =
            (Vec::new(), vec![self.term()], Vec::<&Self>::new());
        while let Some(term) = pending.pop() {
            match term {
                Term::Dice(parts) | Term::Binary(_, parts) => pending.extend(parts.iter()),
                Term::If(parts) => pending.extend(parts.iter()),
                Term::Beneath(expr) if opened.iter().any(|it| it.is(expr)) => {}
                Term::Beneath(expr) => {
                    opened.push(expr);
                    pending.push(expr.term());
                }
                leaf => leaves.push(leaf),
            }
        }
        leaves
    }

    /// The formulas that it names.
    pub(crate) fn formulas(&self) -> Vec<Id<FormulaDef>> {
        let named = |term: &Term| if let Term::Formula(id) = term { Some(*id) } else { None };
        self.leaves().into_iter().filter_map(named).collect()
    }

    /// The variables that it names itself, and not through a formula.
    pub(crate) fn variables(&self) -> impl Iterator<Item = Var> {
        self.leaves()
            .into_iter()
            .filter_map(|term| if let Term::Var(var) = term { Some(*var) } else { None })
    }

    /// The same expression, with `beneath` wherever it names the formula `id`.
    pub(crate) fn laid_over(&self, id: Id<FormulaDef>, beneath: &Self) -> Self {
        let mut term = self.term().clone();
        let mut pending = vec![&mut term];
        while let Some(term) = pending.pop() {
            match term {
                Term::Formula(named) if *named == id => *term = Term::Beneath(beneath.clone()),
                Term::Dice(parts) | Term::Binary(_, parts) => pending.extend(parts.iter_mut()),
                Term::If(parts) => pending.extend(parts.iter_mut()),
                _ => {}
            }
        }
        Self(Arc::new(ParsedExpr { term, text: self.0.text.clone(), place: self.0.place.clone() }))
    }

    /// The expression as it was written.
    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn term(&self) -> &Term {
        &self.0.term
    }

    pub(crate) fn fault(&self, cause: &str) -> Fault {
        Fault::new(format!("{}: {cause} in `{}`", self.0.place, self.0.text))
    }
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Keep only the file's name: a save must not reveal the player's folders.
        let place = self.0.place.rsplit(['/', '\\']).next().unwrap_or_default();
        serializer.serialize_newtype_struct(Self::TYPE_NAME, &(&self.0.text, place))
    }
}

impl<'de> Deserialize<'de> for Expr {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// The serde visitor that reads an expression's text and place.
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = (String, String);

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an expression and its place")
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(
                self,
                d: D,
            ) -> Result<Self::Value, D::Error> {
                Deserialize::deserialize(d)
            }
        }

        let (text, place) = deserializer.deserialize_newtype_struct(Self::TYPE_NAME, Visitor)?;
        let (term, _) = parse(&text).map_err(|(fault, _)| de::Error::custom(fault))?;
        Ok(Self(Arc::new(ParsedExpr { term, text, place })))
    }
}
