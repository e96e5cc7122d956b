//! Interval arithmetic. A range stands in for dice that the odds have not rolled.

use crate::rules::defs::{Expr, Operator};

/// A range that a number is sure to lie in. It may be wider than the number's true range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: i64,
    pub most: i64,
}

/// An amount, such as damage, that the odds keep as a range because nothing has depended on its dice yet.
#[derive(Debug, Clone)]
pub(crate) struct UnrolledAmount {
    pub bounds: Bounds,
    /// The expression whose every roll must be tried, if the exact amount turns out to matter.
    pub source: Expr,
}

impl From<i64> for Bounds {
    fn from(value: i64) -> Self {
        Self { least: value, most: value }
    }
}

impl Bounds {
    const TRUTH: Self = Self { least: 0, most: 1 };

    /// The single value in the range, if it holds only one.
    pub(crate) fn exact(self) -> Option<i64> {
        (self.least == self.most).then_some(self.least)
    }

    /// Applies a function that never falls as its argument rises.
    pub(crate) fn map(self, rising: impl Fn(i64) -> i64) -> Self {
        Self { least: rising(self.least), most: rising(self.most) }
    }

    /// Applies a function whose minimum and maximum lie at the ends of its arguments' ranges, such as `+` or `*`.
    pub(crate) fn combine(self, other: Self, function: impl Fn(i64, i64) -> i64) -> Self {
        let ends = |a| Self::from(function(a, other.least)).or(function(a, other.most).into());
        ends(self.least).or(ends(self.most))
    }

    /// The range that covers both.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    fn contains(self, value: i64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    pub(crate) fn truth(self) -> Self {
        match self.exact() {
            Some(0) => 0.into(),
            _ if self.contains(0) => Self::TRUTH,
            _ => 1.into(),
        }
    }

    /// The range of the operator's result, or `None` if it might fail for some values, as by dividing by zero.
    pub(super) fn operate(self, operator: Operator, other: Self) -> Option<Self> {
        use Operator::*;
        let corners = || {
            let corner = |a, b| operator.apply(a, b).ok().map(Self::from);
            let ends = |a| Some(corner(a, other.least)?.or(corner(a, other.most)?));
            Some(ends(self.least)?.or(ends(self.most)?))
        };
        match operator {
            Chance if other.least <= 0 => None,
            Chance if self.most <= 0 => Some(0.into()),
            Chance if self.least >= other.most => Some(1.into()),
            Chance => Some(Self::TRUTH),
            _ if self.exact().is_some() && other.exact().is_some() => corners(),
            Or => Some(self.truth().combine(other.truth(), i64::max)),
            And => Some(self.truth().combine(other.truth(), i64::min)),
            Equal | Unequal => Some(Self::TRUTH),
            Over | Remainder if other.contains(0) => None,
            Remainder => Some(other.or(0.into())),
            Power if self.least < 1 => None,
            AtMost | AtLeast | Below | Above | Plus | Minus | Times | Over | Min | Max | Power => {
                corners()
            }
        }
    }
}
