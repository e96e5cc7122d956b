//! `Harm`, and how two harms combine.

/// What something could do to the hero.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Harm {
    /// The most hit points that it could take.
    pub damage: i64,
    /// The same, leaving out what only some of its paths do, such as a bite's rare venom.
    pub usual_damage: i64,
    /// Whether it could kill whatever the hero's hit points, as stoning does.
    pub may_kill: bool,
    /// Whether it is sure to.
    pub kills: bool,
    /// Whether it could cost anything but hit points: an item, gold, an attribute, or the hero's place, shape or senses.
    pub costs: bool,
    /// Whether it could leave the hero helpless.
    pub disables: bool,
    /// What would be blamed for a death.
    pub cause: Option<String>,
    /// Why the rule refuses, if it is sure to.
    pub refusal: Option<String>,
}

impl Harm {
    pub(super) fn damage(most: i64) -> Self {
        Self { damage: most.max(0), usual_damage: most.max(0), ..Self::default() }
    }

    pub(crate) fn cost(costs: bool) -> Self {
        Self { costs, ..Self::default() }
    }

    /// Whether the deed would go ahead, and do no harm.
    pub(crate) fn is_safely_done(&self) -> bool {
        self.is_none() && self.refusal.is_none()
    }

    pub(crate) fn is_none(&self) -> bool {
        self.damage == 0 && !self.may_kill && !self.costs
    }

    /// Whether a hero with `hp` could die of it with no rare mishap.
    pub(crate) fn is_deadly_at(&self, hp: i64) -> bool {
        self.kills || self.usual_damage >= hp
    }

    /// Whether a hero with `hp` could die of it at all.
    pub(crate) fn could_kill_at(&self, hp: i64) -> bool {
        self.may_kill || self.damage >= hp
    }

    /// Both happen.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            damage: self.damage.saturating_add(other.damage),
            usual_damage: self.usual_damage.saturating_add(other.usual_damage),
            ..self.or_else(other)
        }
    }

    /// One or the other happens, and both are usual, as with a monster's breath and its bite.
    pub(crate) fn or_else(self, other: Self) -> Self {
        let other_is_worse = (other.kills, other.may_kill) > (self.kills, self.may_kill);
        Self {
            damage: self.damage.max(other.damage),
            usual_damage: self.usual_damage.max(other.usual_damage),
            may_kill: self.may_kill || other.may_kill,
            kills: self.kills || other.kills,
            costs: self.costs || other.costs,
            disables: self.disables || other.disables,
            cause: if other_is_worse { other.cause } else { self.cause.or(other.cause) },
            refusal: None,
        }
    }

    /// One or the other happens, and only what both do is usual.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            usual_damage: self.usual_damage.min(other.usual_damage),
            kills: self.kills && other.kills,
            refusal: self.refusal.clone().filter(|_| other.refusal.is_some()),
            ..self.or_else(other)
        }
    }

    /// It may not happen at all.
    pub(crate) fn perhaps(self) -> Self {
        self.or(Self::default())
    }
}
