//! Actions as the command line names them.

use super::{BadInput, Rules, Situation, Verb, named::named_enum};

named_enum! {
    pub(crate) enum Action {
        Quaff = "quaff",
        Dip = "dip",
        Gaze = "gaze",
        Charge = "charge",
        Generate = "generate",
        Invoke = "invoke",
        Eat = "eat",
        Read = "read",
        Apply = "apply",
        Wear = "wear",
        Wield = "wield",
        Take = "take",
        Zap = "zap",
        Sit = "sit",
        Pray = "pray",
        Donate = "donate",
        Start = "start",
    }
}

impl Action {
    pub fn verb(self) -> Verb {
        match self {
            Self::Quaff => Verb::Quaff,
            Self::Dip => Verb::Dip,
            Self::Gaze | Self::Apply => Verb::Apply,
            Self::Charge | Self::Read => Verb::Read,
            Self::Generate => Verb::Generate,
            Self::Invoke => Verb::Invoke,
            Self::Eat => Verb::Eat,
            Self::Wear | Self::Wield => Verb::Equip,
            Self::Take => Verb::Take,
            Self::Zap => Verb::Zap,
            Self::Sit => Verb::Sit,
            Self::Pray => Verb::Pray,
            Self::Donate => Verb::Donate,
            Self::Start => Verb::Start,
        }
    }

    /// Reads `settings`, and checks that they give the action what it needs.
    pub fn situation(self, rules: &Rules, settings: &[String]) -> Result<Situation, BadInput> {
        let situation = Situation::parse(rules, settings)?;
        let lacking = match self {
            Self::Gaze if situation.item().is_none_or(|item| !rules.items[item.kind].seeks) => {
                "item=crystal ball"
            }
            Self::Charge if situation.tool().is_none() => "with=scroll of charging",
            Self::Start if situation.role().is_none() => "role=valkyrie",
            _ => return Ok(situation),
        };
        Err(BadInput(format!("`{}` needs something like \"{lacking}\"", self.name())))
    }
}
