//! Strategies that write rules out of every step and every variable.

use std::sync::Arc;

use proptest::{collection::vec, prelude::*, sample::select};

use crate::{rules::Rules, tests::harness::Mod};

const ITEM_FIELDS: &str = "count blessed cursed plus rust rustproof greased diluted lit wetness invoked rests_until price charges";
const SETTABLE: &str = "hp max_hp xl experience luck gold nutrition hero.piety hero.protection \
    fountain.magic fountain.looted fountain.warned $x $y \
    feature.cracks item.nicks with.nicks foe.grudge floor.echo game.tally foe.hp";
const READ_ONLY: &str = "str dex con int wis cha lawful neutral chaotic armour own_luck helpless airborne polymorphed \
    next_level role.hp role.hp_die form.ac form.speed form.damage depth deepest height town turn danger sought.is_class \
    item.carried item.equipped item.nutrition item.unique item.damage item.accuracy with.carried with.equipped \
    with.nutrition with.unique with.damage with.accuracy foe.level foe.ac foe.experience foe.wounded foe.asleep \
    foe.fleeing foe.peaceful foe.tame foe.innocent foe.willpower foe.seen foe.airborne foe.cannot_see_you @twist \
    has(marked) has(blind) innate(marked) wears(speed) carries(dagger) carries_blessed(dagger) carries_cursed(dagger) \
    role(valkyrie) wearing(gloves) form.is(jackal) form.has(were) chose(permanent) exists(excalibur) sees(watch) \
    item.is(dagger) item.has(iron) item.in(weapon) with.is(dagger) with.has(iron) with.in(scroll) foe.is(jackal) \
    foe.has(priest) foe.resists(fire_resistance) feature.is(sink) foe.max_hp feature.present terrain.is(floor) doing(dip)";
/// Each `#` stands for an amount, each `?` for a condition, and each `~` for one of the helper rules.
const STEPS: [&str; 75] = [
    r#"Run("~")"#,
    "Stop",
    r#"Refuse("No.")"#,
    r#"Say("Hm.")"#,
    r#"Warn("Oh.")"#,
    r#"See("Look.", "Listen.")"#,
    r#"Show("tepid")"#,
    r##"Tally("n", "#")"##,
    r#"Blame("it")"#,
    r##"Damage("#")"##,
    "Die",
    "Win",
    r##"Lose(Str, "#")"##,
    r##"Lose(Con, "#")"##,
    r##"Raise("#")"##,
    "Improve(Str)",
    "Restore",
    "Exercise(Wis)",
    "Abuse(Con)",
    r#"Grant("marked")"#,
    r#"Grant("blind")"#,
    r##"GrantFor("marked", "#")"##,
    r#"Bestow("marked", "So.")"#,
    r#"Absorb("So.")"#,
    "RoleGifts",
    r#"Cure("marked")"#,
    r#"Revoke("marked")"#,
    r#"Polymorph(into: "jackal", choose: "?")"#,
    "Polymorph()",
    "Revert",
    r#"Teleport(choose: "?")"#,
    r#"Jump(when: "$x == 1")"#,
    r#"Search(when: true, report: (otherwise: "~"))"#,
    "Survey(reach: (2, 2))",
    r##"Beam(damage: "#", you: "~", foe: "burn_foe", show: "ray_fire")"##,
    r##"Beam(damage: "#", you: "burn_you", foe: "burn_foe", show: "ray_fire")"##,
    "Enlighten",
    "Wish",
    "ClimbOut",
    r#"Give("dagger")"#,
    r#"Transform("dagger")"#,
    r#"Transform("potion_of_water")"#,
    r#"Transform("excalibur")"#,
    r#"Find(any: "gem")"#,
    "Equip",
    "Take",
    r#"EachCarried("~")"#,
    r#"OneCarried(when: "item.has(iron) or chance(1, 2)", run: "~", report: (otherwise: "~"))"#,
    r#"Become("sink")"#,
    "Vanish",
    r#"Flood(terrain: "pool", reach: [2, 2], when: "chance(1, 2)", wets: "wet")"#,
    r##"Summon(monster: "jackal", count: "#")"##,
    "Dismiss()",
    r##"Detect(what: Monsters, turns: "#")"##,
    r##"Scry(turns: "#")"##,
    r#"Locate, Set("$x", "$gap")"#,
    r#"Divine(feature: "fountain")"#,
    r##"Frighten(who: Everyone, turns: "#"), Anger(tag: "watch")"##,
    r##"Hurt("#")"##,
    "Touch, Lull",
    r#"FoeBecomes("jackal")"#,
    "Steal()",
    "TeleportFoe()",
    r##"Ask(text: "So.", for: Options([(id: "a", when: "?", then: [Damage("#")]), (id: "b", then: [Run("~")])]))"##,
    r##"Set("$value", 0), Ask(text: "So.", for: Number("#", 3), else: [Run("~")]), Set("$x", "$value")"##,
    r#"Ask(text: "So.", for: Item("item.has(iron)"), else: [])"#,
    r#"Ask(text: "So.", for: With(true), else: [Run("~")])"#,
    r#"Ask(text: "So.", for: Square("$distance == 1"))"#,
    r#"Place(what: Item("apple"), at: Near)"#,
    r##"Place(what: Feature("fern"), at: Hero, y: "#")"##,
    r#"Place(what: Terrain("carpet"), at: Hero)"#,
    "Toss",
    "FoeLeaves()",
    r##"Ask(text: "So.", at_most: 2, for: Options([(id: "a", then: [Damage("#")]), (id: "b"), (id: "c", then: [Die])]))"##,
    "Provoke",
];

pub(super) fn settable_variables() -> Vec<String> {
    let fields = ["item", "with"]
        .into_iter()
        .flat_map(|hand| ITEM_FIELDS.split(' ').map(move |it| format!("{hand}.{it}")));
    SETTABLE.split_whitespace().map(str::to_owned).chain(fields).collect()
}

pub(super) fn readable() -> Vec<String> {
    settable_variables()
        .into_iter()
        .chain(READ_ONLY.split_whitespace().map(str::to_owned))
        .collect()
}

fn amount() -> BoxedStrategy<String> {
    let small = [
        "1",
        "d2",
        "d3 - 2",
        "2d2",
        "d4",
        "5 - d4",
        "chance(1, 3)",
        "$x",
        "6 / d2",
        "if(d2 == 1, 0, d3)",
    ];
    prop_oneof![5 => select(small.map(str::to_owned).to_vec()), 1 => select(readable()).prop_map(|it| format!("{it} % 4"))].boxed()
}

pub(super) fn condition() -> BoxedStrategy<String> {
    prop_oneof![
        select(
            ["chance(1, 3)", "d4 > 2", "d2 == d3", "2d3 > 3", "true"].map(str::to_owned).to_vec()
        ),
        (select(readable()), 0..3).prop_map(|(it, least)| format!("{it} % 3 >= {least}")),
    ]
    .boxed()
}

/// Up to `most` steps, which run only `helpers`.
pub(super) fn steps(helpers: Vec<String>, most: usize) -> BoxedStrategy<String> {
    let verb = (select(&STEPS[..]), amount(), condition(), select(helpers)).prop_map(
        |(step, amount, when, helper)| {
            step.replace('#', &amount).replace('?', &when).replace('~', &helper)
        },
    );
    let assign = (select(&["Set", "Add"][..]), select(settable_variables()), amount())
        .prop_map(|(how, it, amount)| format!(r#"{how}("{it}", "{amount}")"#));
    // These decide who lives, so they come up far more often than their share.
    let harm = (
        select(&[r#"Damage("#, r#"Lose(Str, "#, r#"Add("hp", "#, r#"Add("max_hp", "#][..]),
        amount(),
    )
        .prop_map(|(step, amount)| format!(r#"{step}"{amount}")"#));
    let step = prop_oneof![4 => verb, 3 => assign, 4 => harm].prop_recursive(2, 6, 3, |inner| {
        let block = move || vec(inner.clone(), 0..3).prop_map(|steps| steps.join(", "));
        let rows = vec((condition(), select(&["1", "3", "d2", "$x"][..]), block()), 1..3);
        prop_oneof![
            (condition(), block(), block()).prop_map(|(when, a, b)| format!(r#"If(when: "{when}", then: [{a}], else: [{b}])"#)),
            (select(&["Roll", "First"][..]), rows).prop_map(|(kind, rows)| {
                let row = |(nth, (when, weight, then))| format!(r#"(id: "r{nth}", label: "", when: "{when}", weight: "{weight}", then: [{then}]),"#);
                format!("{kind}([{}])", rows.into_iter().enumerate().map(row).collect::<String>())
            }),
        ]
    });
    vec(step, 1..=most)
        .prop_map(|steps| format!(r#"Set("$x", "d3"), Set("$y", 1), {}"#, steps.join(", ")))
        .boxed()
}

/// The fields of an item that bends the generated rows, and reacts to what they do.
pub(super) fn charm() -> BoxedStrategy<String> {
    let (row, idle) = (
        || select(&[r#"row: "r0""#, r#"row: "r1""#, r#"row: "probe""#, "every: Neutral"][..]),
        || steps(vec!["idle".to_owned()], 2),
    );
    let does = prop_oneof![
        select(
            &["Strike", "RollTwice(Better)", "RollTwice(Worse)", r#"Weigh("$weight + d2")"#][..]
        )
        .prop_map(str::to_owned),
        (select(&["Instead", "Also"][..]), idle())
            .prop_map(|(how, steps)| format!("{how}([{steps}])")),
    ];
    let bend = (row(), condition(), does, select(&["Good", "Bad"][..])).prop_map(
        |(row, when, does, tone)| {
            format!(r#"({row}, when: "{when}", does: {does}, tone: {tone}),"#)
        },
    );
    let event = select(
        &[
            r#"Outcome("r0")"#,
            r#"Outcome("last")"#,
            "Summoned",
            "Killed",
            "Dried",
            "Damaged",
            r#"Gained("marked")"#,
        ][..],
    );
    // A reaction that could set itself off is held to a few rounds by its item's counter.
    let reaction = (event, idle())
        .prop_map(|(to, steps)| format!(r#"(to: {to}, then: [If(when: "self.nicks < 2", then: [Add("self.nicks", 1), {steps}])]),"#));
    (vec(bend, 0..3), vec(reaction, 0..3))
        .prop_map(|(bends, reactions)| {
            format!("bends: [{}], reactions: [{}]", bends.concat(), reactions.concat())
        })
        .boxed()
}

/// Steps that hurt and touch a foe, among others.
pub(super) fn fight() -> BoxedStrategy<String> {
    let blow = (
        select(
            &[r#"Hurt("#, r#"Hurt("#, r#"Touch, Hurt("#, r#"Add("foe.grudge", "#, r#"Damage("#][..],
        ),
        amount(),
    )
        .prop_map(|(step, amount)| format!(r#"{step}"{amount}")"#));
    let step = prop_oneof![4 => blow, 2 => Just("Touch".to_owned()), 1 => steps(vec!["idle".to_owned()], 1)];
    vec(step, 1..5)
        .prop_map(|steps| format!(r#"Set("$x", 2), Set("$y", 1), {}"#, steps.join(", ")))
        .boxed()
}

/// The fields of an item that softens damage, between other steps that may do anything.
pub(super) fn shield() -> BoxedStrategy<String> {
    let by = select(&["1", "d2", "$value", "$value / 2", "$value - hp + 1", "self.nicks"][..]);
    let other = || {
        prop_oneof![Just(String::new()), steps(vec!["idle".to_owned()], 1).prop_map(|it| it + ",")]
    };
    let reaction = (other(), condition(), by, other()).prop_map(|(before, when, by, after)| {
        format!(
            r#"(to: IncomingDamage, then: [Set("$x", 1), Set("$y", 1), {before}
                If(when: "{when}", then: [Soften("{by}"), Add("self.nicks", 1)]), {after}]),"#
        )
    });
    let echo = r#"(to: Damaged, then: [If(when: "$value == 1 and self.nicks == 1", then: [Die])])"#;
    vec(reaction, 1..3).prop_map(move |all| format!("reactions: [{} {echo}]", all.concat())).boxed()
}

/// Rules in which the feature `fN`, the scroll `sN` and the monster `mN` each run the Nth script.
pub(super) fn rules_of(
    scripts: &[String],
    helpers: &[String],
    gain: &str,
    charms: &str,
) -> Arc<Rules> {
    let each = |entry: &dyn Fn(usize, &String) -> String| {
        scripts.iter().enumerate().map(|(nth, it)| entry(nth, it)).collect::<String>()
    };
    let helpers: String = helpers
        .iter()
        .enumerate()
        .map(|(nth, it)| format!(r#"(id: "h{nth}", then: [{it}]),"#))
        .collect();
    let features = each(&|n, _| {
        format!(
            r#"(id: "f{n}", like: "fountain", on: {{Dip: [Run("g{n}")], Weld: [Run("g{n}")], Lob: [Run("g{n}")]}}),"#
        )
    });
    let scrolls = each(&|n, _| {
        format!(
            r#"(id: "s{n}", like: "scroll_of_charging", name: "s{n}", on: {{Read: [Run("g{n}")]}}),"#
        )
    });
    let own = each(&|n, it| format!("(id: \"g{n}\", then: [{it}]),\n"));
    let text = format!(
        r#"(rules: [{helpers} {own}], features: [{features}], items: [{scrolls} {charms}],
            verbs: [(id: "weld", name: "weld", key: 'W', takes: [Item, SecondItem, Feature]),
                    (id: "lob", name: "lob", key: 'L', takes: [Item, Square], reach: 3)],
            monsters: [Patch(id: "aligned_priest", on: {{Donate: [{}]}})], {})"#,
        each(&|n, _| format!(r#"If(when: "$value == {n}", then: [Run("g{n}")]),"#)),
        shared_sections(gain),
    );
    Mod::new(&text).rules()
}

/// What any generated steps may name. The intrinsic `marked` has the steps `gain`.
pub(super) fn shared_sections(gain: &str) -> String {
    format!(
        r#"rules: [(id: "idle", then: [Add("gold", 1)])],
        counters: [(id: "cracks", of: Feature, range: (0, 2)), (id: "nicks", of: Item, range: (-1, 2)),
                   (id: "grudge", of: Monster, range: (0, 3)), (id: "echo", of: Floor, range: (0, 2)),
                   (id: "tally", of: Game, start: 1, range: (0, 2))],
        formulas: [(id: "twist", value: "d2 + own_luck")],
        intrinsics: [(id: "marked", name: "Marked", on: {{Gain: [{gain}]}})]"#
    )
}
