//! A headless game in a line, and rules with edits.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use bevy::prelude::*;
use scrywell::{game::*, rules::*};
use tempfile::TempDir;

/// Where things are in the empty room.
pub const HERO: IVec2 = IVec2::new(10, 9);
pub const FOUNTAIN: IVec2 = IVec2::new(11, 9);

pub fn base() -> Arc<Rules> {
    static BASE: LazyLock<Arc<Rules>> =
        LazyLock::new(|| Arc::new(Rules::load(&Packs::default()).unwrap()));
    BASE.clone()
}

/// A copy of `assets/` to edit.
pub struct Draft(pub TempDir);

impl Draft {
    pub fn new() -> Self {
        let (from, to) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"), TempDir::new().unwrap());
        for entry in walkdir::WalkDir::new(&from).min_depth(1) {
            let entry = entry.unwrap();
            let copy = to.path().join(entry.path().strip_prefix(&from).unwrap());
            if entry.file_type().is_dir() {
                fs::create_dir(copy).unwrap();
            } else {
                let bytes = fs::read(entry.path()).unwrap();
                let text = String::from_utf8(bytes.clone())
                    .map(|text| text.replace("\r\n", "\n").into_bytes());
                fs::write(copy, text.unwrap_or(bytes)).unwrap();
            }
        }
        Self(to)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(file), contents).unwrap();
        self
    }

    pub fn edit(&self, file: &str, from: &str, to: &str) -> &Self {
        let text = self.read(file);
        assert!(text.contains(from), "{file} does not contain {from}");
        self.write(file, text.replacen(from, to, 1))
    }

    /// Replaces the empty room with `map`, which may use `legend` as well as `#`, `.`, `@` and `{`.
    pub fn room(&self, legend: &str, map: &[&str]) -> &Self {
        let text =
            self.read("levels/trial.ron").replace("legend: {", &format!("legend: {{ {legend}"));
        self.write(
            "levels/trial.ron",
            format!("{}map: {map:?})])", text.split("map:").next().unwrap()),
        )
    }

    pub fn load(&self) -> Result<Rules, Faults> {
        Rules::load(&Packs::default().assets(self.0.path()))
    }

    pub fn rules(&self) -> Arc<Rules> {
        Arc::new(self.load().unwrap_or_else(|faults| panic!("{faults}")))
    }
}

/// A pack in a folder of its own, whose name has a space and an accent in it.
pub struct Mod {
    _parent: TempDir,
    pub path: PathBuf,
}

impl Mod {
    pub fn new(manifest: &str) -> Self {
        Self::called("mon pâté", manifest)
    }

    pub fn called(name: &str, manifest: &str) -> Self {
        let parent = TempDir::new().unwrap();
        let pack = Self { path: parent.path().join(name), _parent: parent };
        pack.write("pack.ron", manifest);
        pack
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn key(&self) -> &str {
        self.path.to_str().unwrap()
    }

    pub fn load(&self) -> Result<Rules, Faults> {
        load(&[self.key()])
    }

    #[track_caller]
    pub fn rules(&self) -> Arc<Rules> {
        rules_with(&[self.key()])
    }

    #[track_caller]
    pub fn report(&self) -> String {
        self.load().map(drop).unwrap_err().to_string().replace('\\', "/")
    }
}

pub fn load(packs: &[&str]) -> Result<Rules, Faults> {
    Rules::load(&packs.iter().copied().fold(Packs::default(), Packs::with))
}

#[track_caller]
pub fn rules_with(packs: &[&str]) -> Arc<Rules> {
    Arc::new(load(packs).unwrap_or_else(|faults| panic!("{faults}")))
}

/// The empty room, with more in it. Each of `squares` is a column, a row and its fields.
pub fn furnished(squares: &[(i32, i32, &str)]) -> Arc<Rules> {
    let square = |(x, y, fields): &(i32, i32, &str)| {
        let floor = if fields.contains("terrain") { "" } else { r#"terrain: "floor","# };
        format!("({x}, {y}): ({floor} {fields}),")
    };
    let squares: String = squares.iter().map(square).collect();
    Mod::new(&format!(r#"(levels: [Patch(id: "trial", squares: {{{squares}}})])"#)).rules()
}

/// The exact chance of one outcome.
#[track_caller]
pub fn chance(rules: &Arc<Rules>, verb: Verb, settings: &[&str], outcome: &str) -> String {
    trial(rules.clone(), verb, settings).odds().unwrap().chance(outcome).to_string()
}

pub fn counts(trial: &mut Trial, trials: usize) -> Counts {
    let mut counts = Counts::default();
    (0..trials).for_each(|_| trial.run(&mut counts).unwrap());
    counts
}

pub fn trial(rules: Arc<Rules>, verb: Verb, settings: &[&str]) -> Trial {
    let situation = Situation::parse(&rules, settings).unwrap();
    Trial::new(rules, verb, situation, 1).unwrap()
}

pub fn fraction(text: &str) -> Chance {
    text.parse().unwrap()
}

/// Every value that `play` gives over that many seeds.
pub fn values<T: Ord>(seeds: u64, play: impl Fn(u64) -> T) -> BTreeSet<T> {
    (0..seeds).map(play).collect()
}

/// Asserts that `count` is within five standard deviations of what `chance` promises.
#[track_caller]
pub fn assert_about(count: usize, trials: usize, chance: f64) {
    let (mean, spread) = (trials as f64 * chance, (trials as f64 * chance * (1.0 - chance)).sqrt());
    assert!(
        (count as f64 - mean).abs() <= 5.0 * spread + 1e-9,
        "{count} of {trials}, expected about {mean}"
    );
}

pub const FLOORS: [&str; 12] = [
    "first",
    "middle_cistern",
    "deep_cistern",
    "mines",
    "minetown",
    "grotto",
    "delphi",
    "crypt",
    "medusa",
    "castle",
    "tower",
    "wellspring",
];

pub fn playthrough(rules: &Arc<Rules>, seed: u64, settings: &[&str]) -> Playthrough {
    Playthrough::new(
        rules.clone(),
        NewGame::descent(seed).with(Situation::parse(rules, settings).unwrap()),
    )
}

/// Lets a bot play until the game ends, for at most so many actions, and gives those that it took.
#[track_caller]
pub fn play(game: &mut Playthrough, bot: &mut Bot, most: usize) -> Vec<PlayerAction> {
    let mut actions = Vec::new();
    while actions.len() < most && game.ending().is_none() {
        actions.push(bot.choose(game));
        game.act(actions.last().unwrap().clone());
        assert_eq!((game.audit(), game.fault()), (Ok(()), None));
    }
    actions
}

pub struct Game {
    pub app: App,
    /// Those of the last action.
    pub events: Vec<GameEvent>,
    pub known: Option<Arc<Perception>>,
}

impl Game {
    pub fn start(rules: Arc<Rules>, setup: NewGame, settings: &[&str]) -> Self {
        let setup = setup.with(Situation::parse(&rules, settings).unwrap());
        let mut app = App::new();
        app.add_plugins(GamePlugin { rules });
        setup.apply(app.world_mut());
        let mut game = Self { app, events: Vec::new(), known: None };
        game.update();
        game
    }

    pub fn room(seed: u64, settings: &[&str]) -> Self {
        Self::start(base(), NewGame::empty_room(seed), settings)
    }

    pub fn hall(seed: u64, settings: &[&str]) -> Self {
        Self::start(base(), NewGame::hall(seed), settings)
    }

    pub fn descent(seed: u64, settings: &[&str]) -> Self {
        Self::start(base(), NewGame::descent(seed), settings)
    }

    /// Puts the hero on a square, as if they had walked there.
    pub fn place_hero(&mut self, square: IVec2) -> &mut Self {
        let (level, world) = (self.hero::<Position>().level, self.app.world_mut());
        let hero = world.query_filtered::<Entity, With<Hero>>().single(world).unwrap();
        world.entity_mut(hero).insert(Position { level, square });
        self
    }

    pub fn features(&mut self, kind: &str) -> Vec<IVec2> {
        self.all::<Feature>()
            .into_iter()
            .filter(|(_, it)| it.kind.as_str() == kind)
            .map(|(at, _)| at)
            .collect()
    }

    pub fn update(&mut self) -> &mut Self {
        self.app.update();
        self.events = self.app.world_mut().resource_mut::<Messages<GameEvent>>().drain().collect();
        for event in &self.events {
            if let GameEvent::Perceived(known) = event {
                self.known = Some(known.clone());
            }
        }
        self
    }

    pub fn act(&mut self, action: PlayerAction) -> &mut Self {
        self.app.world_mut().write_message(action);
        self.update()
    }

    pub fn control(&mut self, control: Control) -> &mut Self {
        self.act(PlayerAction::Control(control))
    }

    pub fn step(&mut self, direction: Direction) -> &mut Self {
        self.act(PlayerAction::Move(direction))
    }

    pub fn wait(&mut self, turns: usize) -> &mut Self {
        for _ in 0..turns {
            self.act(PlayerAction::Wait);
        }
        self
    }

    #[track_caller]
    pub fn force(&mut self, action: PlayerAction, outcome: &str) -> &mut Self {
        self.control(Control::Force(Box::new(action), outcome.into()));
        assert!(self.came_up(outcome), "{outcome} did not come up: {}", self.log());
        self
    }

    #[track_caller]
    pub fn quaff(&mut self, outcome: &str) -> &mut Self {
        self.force(PlayerAction::Quaff, outcome)
    }

    /// Dips the oldest item in the pack.
    #[track_caller]
    pub fn dip(&mut self, outcome: &str) -> &mut Self {
        let item = self.pack()[0].0;
        self.force(PlayerAction::Dip(item), outcome)
    }

    /// Does `verb` to the newest item of a kind in the pack.
    #[track_caller]
    pub fn apply(&mut self, verb: Verb, item: &str) -> &mut Self {
        let item = self.item(item);
        self.act(if verb == Verb::Equip {
            PlayerAction::Equip(item)
        } else {
            PlayerAction::Use(verb, item)
        })
    }

    #[track_caller]
    pub fn item(&mut self, name: &str) -> Uid {
        let kind = self.app.world().resource::<Rulebook>().parse_item(name).unwrap().kind;
        self.pack().into_iter().rfind(|(_, item)| item.kind == kind).unwrap().0
    }

    pub fn has(&mut self, intrinsic: &str) -> bool {
        self.hero::<Intrinsics>().has(intrinsic)
    }

    pub fn hp(&mut self) -> i64 {
        self.hero::<Health>().hp
    }

    pub fn square(&mut self) -> IVec2 {
        self.hero::<Position>().square
    }

    /// Waits, for at most so many turns, until `done`.
    pub fn wait_until(&mut self, turns: usize, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..turns).any(|_| done(self.wait(1)))
    }

    pub fn came_up(&self, outcome: &str) -> bool {
        self.events.contains(&GameEvent::Outcome(outcome.into()))
    }

    pub fn log(&self) -> String {
        let said = self.events.iter().filter_map(|event| {
            if let GameEvent::Said(text, _) = event { Some(&**text) } else { None }
        });
        said.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn assert_said(&mut self, text: &str) -> &mut Self {
        assert!(self.log().contains(text), "expected {text:?} in {:?}", self.log());
        self
    }

    pub fn showed(&self, effect: &str) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, GameEvent::Shown(showing) if showing.effect() == effect))
    }

    pub fn count(&self, wanted: impl Fn(&GameEvent) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub fn known(&self) -> &Perception {
        self.known.as_ref().unwrap()
    }

    pub fn all<C: Component + Clone>(&mut self) -> Vec<(IVec2, C)> {
        let mut query = self.app.world_mut().query::<(&Uid, &Position, &C)>();
        query
            .iter(self.app.world())
            .sort::<&Uid>()
            .map(|(_, at, it)| (at.square, it.clone()))
            .collect()
    }

    pub fn hero<C: Component + Clone>(&mut self) -> C {
        self.app
            .world_mut()
            .query_filtered::<&C, With<Hero>>()
            .single(self.app.world())
            .unwrap()
            .clone()
    }

    pub fn pack(&mut self) -> Vec<(Uid, Item)> {
        let world = self.app.world_mut();
        let hero = world.query_filtered::<Entity, With<Hero>>().single(world).unwrap();
        let mut query = world.query::<(&Uid, &Item, &CarriedBy)>();
        let carried = query.iter(world).sort::<&Uid>().filter(|(.., by)| by.0 == hero);
        carried.map(|(&uid, &item, _)| (uid, item)).collect()
    }

    pub fn pack_names(&mut self) -> Vec<String> {
        self.pack()
            .iter()
            .map(|(_, item)| item.describe(self.app.world().resource::<Rulebook>()))
            .collect()
    }

    pub fn monsters(&mut self, kind: &str) -> Vec<IVec2> {
        self.all::<Monster>()
            .into_iter()
            .filter(|(_, it)| it.kind.as_str() == kind)
            .map(|(at, _)| at)
            .collect()
    }

    pub fn feature_at(&mut self, square: IVec2) -> Option<&'static str> {
        self.all::<Feature>()
            .into_iter()
            .find(|(at, _)| *at == square)
            .map(|(_, it)| it.kind.as_str())
    }

    pub fn fountain(&mut self) -> Option<Fountain> {
        self.all::<Fountain>().pop().map(|(_, fountain)| fountain)
    }

    pub fn pools(&self) -> Vec<IVec2> {
        let map = self.app.world().resource::<Map>();
        map.squares().filter(|&at| map.terrain(at) == Some("pool".into())).collect()
    }

    /// Where the monsters stood when the hero's action ended, before they could move.
    pub fn before_monsters_moved(&self) -> &Perception {
        let until = self.events.iter().take_while(|event| **event != GameEvent::TimePassed);
        until
            .filter_map(
                |event| if let GameEvent::Perceived(known) = event { Some(&**known) } else { None },
            )
            .last()
            .unwrap()
    }
}
