//! The ids that the engine itself looks up. Loading fails unless the rules define every one.

use super::{Id, Kind, Rules, defs::*, lang::*, named::named_enum};

named_enum! {
    /// Rules that the engine runs when something happens.
    pub(crate) enum Hook => RuleDef {
        EachTurn = "each_turn",
        HeroAttacks = "hero_attacks",
        HeroKills = "hero_kills",
        HeroProvokes = "hero_provokes",
        HeroFallsIn = "hero_falls_in",
        HeroStarts = "hero_starts",
        HeroArrives = "hero_arrives",
        HeroWaits = "hero_waits",
        HeroEquips = "hero_equips",
        HeroTakes = "hero_takes",
        HeroPrays = "hero_prays",
        HeroReflects = "hero_reflects",
        FoeMisses = "foe_misses",
    }
}

named_enum! {
    pub(crate) enum Formula => FormulaDef {
        StartingHp = "starting_hp",
        StartingAttributes = "starting_attributes",
        StartingAttributeCap = "starting_attribute_cap",
        ExperienceForLevel = "experience_for_level",
        MaxLevel = "max_level",
        LuckLimit = "luck_limit",
        ArmourClass = "armour_class",
        FullStomach = "full_stomach",
        ActionCost = "action_cost",
        HeroSpeed = "hero_speed",
        Stumbles = "stumbles",
        ExerciseCounts = "exercise_counts",
        ExerciseLimit = "exercise_limit",
        ExerciseInterval = "exercise_interval",
        ExerciseShows = "exercise_shows",
        MonsterLevel = "monster_level",
        MonsterHp = "monster_hp",
        MonsterHeals = "monster_heals",
        MonsterWakes = "monster_wakes",
        MonsterCalms = "monster_calms",
        MonsterFindsYou = "monster_finds_you",
        MonsterWanders = "monster_wanders",
        MonsterHits = "monster_hits",
        MonsterHitsMonster = "monster_hits_monster",
        MonsterHunts = "monster_hunts",
        MonsterBrawls = "monster_brawls",
        MonsterSprings = "monster_springs",
        PetFollows = "pet_follows",
        FormHp = "form_hp",
        DonationStep = "donation_step",
        FormTurns = "form_turns",
        BeamRange = "beam_range",
        DamageTaken = "damage_taken",
        TheftWeight = "theft_weight",
        WishMaxPlus = "wish_max_plus",
    }
}

named_enum! {
    /// The engine's own messages.
    pub(crate) enum Line => MessageDef {
        Unseen = "unseen",
        Misadventure = "misadventure",
        NoFeature = "no_feature",
        CannotDo = "cannot_do",
        NotCarried = "not_carried",
        CannotForce = "cannot_force",
        SomethingThere = "something_there",
        AskAttack = "ask_attack",
        AskWater = "ask_water",
        YouSee = "you_see",
        NothingHere = "nothing_here",
        PackFull = "pack_full",
        Dropped = "dropped",
        Equipped = "equipped",
        Unequipped = "unequipped",
        Stuck = "stuck",
        Received = "received",
        WishDeclined = "wish_declined",
        NoSeat = "no_seat",
        NobodyThere = "nobody_there",
        AskWhere = "ask_where",
        AskForm = "ask_form",
        Reverted = "reverted",
        Unmasked = "unmasked",
        Swapped = "swapped",
        Brawls = "brawls",
        Perishes = "perishes",
        Wakes = "wakes",
        Drowns = "drowns",
        Stumbled = "stumbled",
        ClimbedOut = "climbed_out",
        AttributeUp = "attribute_up",
        AttributeDown = "attribute_down",
        Died = "died",
        Refilled = "refilled",
        Reloaded = "reloaded",
        NoStairs = "no_stairs",
        Salvaged = "salvaged",
        Resumed = "resumed",
        LeftOut = "left_out",
        Explored = "explored",
        NoWay = "no_way",
NoEnemy = "no_enemy",
InTheWay = "in_the_way",
        InDanger = "in_danger",
        Rested = "rested",
    }
}

named_enum! {
    /// Effects that the engine shows of its own accord.
    pub(crate) enum Cue => EffectDef {
        HeroHurt = "hero_hurt",
        HeroDies = "hero_dies",
        FoeStrikes = "foe_strikes",
        FoeHurt = "foe_hurt",
        FoeDies = "foe_dies",
        Drown = "drown",
        WishGranted = "wish_granted",
        Refill = "refill",
        IntrinsicGained = "intrinsic_gained",
        IntrinsicLost = "intrinsic_lost",
        Revert = "revert",
        Salvage = "salvage",
        Unmasked = "unmasked",
    }
}

named_enum! {
    pub(crate) enum Icon => SpriteDef {
        Hero = "valkyrie",
        Unknown = "icon_unknown",
        Asleep = "icon_sleep",
        Fleeing = "icon_fear",
        Peaceful = "icon_peace",
        Tame = "icon_tame",
        Cursor = "cursor",
        Shadow = "shadow",
        Wake = "wake",
    }
}

named_enum! {
    /// The colours of the panels, and of light that comes from no feature.
    pub(crate) enum Shade => ColorDef {
        Ambient = "ambient",
        Memory = "memory",
        Presence = "presence",
        Ink = "stone0",
        Panel = "stone1",
        Raised = "stone2",
        Edge = "stone3",
        Faint = "stone5",
        Plain = "stone6",
        Bright = "stone7",
        Accent = "water4",
        Good = "moss3",
        Blood = "fire0",
        Bad = "fire2",
        Warm = "fire3",
        Gold = "fire4",
        Arcane = "magic3",
    }
}

named_enum! {
    pub(crate) enum Place => LevelDef {
        Hall = "hall",
        Trial = "trial",
        Gallery = "gallery",
    }
}

named_enum! {
    /// Where a Descent begins.
    pub(crate) enum Gate => FloorDef {
        First = "first",
    }
}

named_enum! {
    /// Items that the Hall's controls switch on and off.
    pub(crate) enum Prize => ItemDef {
        Amulet = "amulet_of_yendor",
    }
}

named_enum! {
    /// The `$` variables that the engine hands to formulas.
    pub(crate) enum Given => Local {
        X = "x",
        Y = "y",
        Distance = "distance",
        Doors = "doors",
        Nth = "nth",
        Damage = "damage",
        Value = "value",
        Tally = "tally",
        Wisdom = "wisdom",
        Worn = "worn",
        Gap = "gap",
        SameBranch = "same_branch",
    }
}

pub(super) fn required() -> impl Iterator<Item = (&'static str, &'static str)> {
    let kinds = [
        (RuleDef::KIND, Hook::NAMES),
        (FormulaDef::KIND, Formula::NAMES),
        (MessageDef::KIND, Line::NAMES),
        (EffectDef::KIND, Cue::NAMES),
        (SpriteDef::KIND, Icon::NAMES),
        (ColorDef::KIND, Shade::NAMES),
        (LevelDef::KIND, Place::NAMES),
        (FloorDef::KIND, Gate::NAMES),
        (ItemDef::KIND, Prize::NAMES),
        (AttributeDef::KIND, Attribute::NAMES),
    ];
    kinds.into_iter().flat_map(|(kind, ids)| ids.iter().map(move |&id| (kind, id)))
}

impl Rules {
    pub(crate) fn line(&self, line: Line) -> Template {
        self.messages[line.id()].text.clone()
    }

    pub(crate) fn formula(&self, formula: Formula) -> &Expr {
        &self.formulas[formula.id()].value
    }

    /// A formula that needs no facts and no dice.
    pub(crate) fn constant(&self, formula: Formula) -> i64 {
        let expr = self.formula(formula);
        expr.constant().unwrap_or_else(|| Scope::peek(self, Facts::default(), expr))
    }

    /// The points that a level needs; past the last level, more than anyone can have.
    pub(crate) fn experience_for(&self, level: i64) -> i64 {
        if level > self.constant(Formula::MaxLevel) {
            return STAT_LIMIT;
        }
        let mut facts = Facts::default();
        facts.set_local(Given::Value.id(), level);
        Scope::peek(self, facts, self.formula(Formula::ExperienceForLevel))
    }

    pub(crate) fn color(&self, id: Id<ColorDef>) -> bevy::color::Srgba {
        self.colors[id].color
    }
}
