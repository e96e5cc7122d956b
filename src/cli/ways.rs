//! The `ways` command: every way to gain an intrinsic, with its chance and its risks.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{
    failure::Failure,
    output::print,
    table::{columns, header},
};
use crate::{
    game::headless::IntrinsicWay,
    rules::{
        BadInput, Id, Rules,
        defs::IntrinsicDef,
        odds::{Chance, percent_or_question_mark},
        text::Named,
    },
};

pub(super) fn ways(rules: &Arc<Rules>, typed: &str, json: bool) -> Result<(), Failure> {
    let def = &rules.intrinsics[find_intrinsic(rules, typed)?];
    let ways = IntrinsicWay::all(rules, def.id);
    if json {
        let ways: Vec<_> = ways.iter().map(way_json).collect();
        return print(&json!({ "intrinsic": def.id.as_str(), "ways": ways }).to_string());
    }
    let mut rows = vec![header(&["Exactly", "Chance", "Lasts", "Way", "Risks"])];
    rows.extend(ways.iter().map(|way| {
        vec![
            way.chance.as_ref().map_or("?".to_owned(), Chance::to_string),
            percent_or_question_mark(way.chance.as_ref()),
            rules.label(way.lasts).to_owned(),
            way.written(rules),
            way.written_risks(rules),
        ]
    }));
    let about = def.about.as_ref().map(|about| format!(": {about}")).unwrap_or_default();
    let table = if ways.is_empty() {
        "Nothing that the hero can do gives it.".to_owned()
    } else {
        columns(&rows, 0..2)
    };
    print(&format!("{}{about}\n\n{table}", def.name))
}

/// An intrinsic by its id or its name, in any case.
fn find_intrinsic(rules: &Rules, typed: &str) -> Result<Id<IntrinsicDef>, BadInput> {
    let id = typed.trim().to_lowercase().replace([' ', '-'], "_");
    let by_name =
        || rules.intrinsics.values().find(|def| def.name.eq_ignore_ascii_case(typed.trim()));
    let found = rules.intrinsics.find(&id).or_else(|| Some(by_name()?.id));
    found.ok_or_else(|| BadInput::unknown("intrinsic", typed, rules.intrinsics.names()))
}

fn way_json(way: &IntrinsicWay) -> Value {
    let fraction = |chance: &Option<Chance>| json!(chance.as_ref().map(Chance::to_string));
    let risks = way.risks.iter().map(|risk| (risk.id.to_string(), fraction(&risk.chance)));
    json!({
        "how": way.how,
        "needs": way.needs,
        "lasts": way.lasts.name(),
        "chance": fraction(&way.chance),
        "risks": risks.collect::<Map<_, _>>(),
    })
}
