//! A Descent on a small map, played with the automatic keys.

use bevy::prelude::*;

use super::{folders::Mod, game::Game};
use crate::{
    game::{
        NewGame, Rulebook, Save,
        autopilot::{AutoMove, Autopilot, Stop},
    },
    rules::defs::Placeholder,
};

/// A pack whose first floor is `map`, and which has `more` sections. Each of `legend` is a key and its fields.
///
/// `#`, `.`, `~`, `>` and `@` need no legend. A map with no stairs gets some, walled in on its right.
pub(crate) fn lab_pack(map: &[&str], legend: &[(char, &str)], more: &str) -> Mod {
    let usual = [
        ('#', r#"terrain: "wall""#),
        ('.', ""),
        ('~', r#"terrain: "pool""#),
        ('>', r#"feature: "stairs_down""#),
        ('@', "hero: true"),
    ];
    let entry = |(key, fields): &(char, &str)| {
        let floor = if fields.contains("terrain") { "" } else { r#"terrain: "floor","# };
        format!("{key:?}: ({floor} {fields}),")
    };
    let legend: String = usual.iter().chain(legend).map(entry).collect();
    let has_stairs = map.iter().any(|row| row.contains('>'));
    let annex = |nth| if nth == 1 && !has_stairs { "#>#" } else { "###" };
    let map: Vec<_> = map.iter().enumerate().map(|(nth, row)| [row, annex(nth)].concat()).collect();
    let pack = Mod::new(&format!(
        r#"(floors: [Patch(id: "first", maps: ["lab"], stock: Remove)], levels: [(id: "lab", legend: {{{legend}}}, map: {map:?})])"#
    ));
    pack.write("more.ron", format!("({more})"));
    pack
}

#[derive(Deref, DerefMut)]
pub(crate) struct Lab {
    #[deref]
    pub game: Game,
    pub pilot: Autopilot,
}

impl Lab {
    /// Plays [`lab_pack`], with `settings`.
    pub(crate) fn new(
        map: &[&str],
        legend: &[(char, &str)],
        more: &str,
        settings: &[&str],
    ) -> Self {
        Self::of(Game::start(lab_pack(map, legend, more).rules(), NewGame::descent(1), settings))
    }

    pub(crate) fn of(game: Game) -> Self {
        Self { game, pilot: default() }
    }

    pub(crate) fn rules(&self) -> Rulebook {
        self.app.world().resource::<Rulebook>().clone()
    }

    /// Takes one step of the move under way.
    pub(crate) fn advance(&mut self) -> Result<(), Stop> {
        let action = self.pilot.next(&self.rules(), self.game.known())?;
        self.game.act(action).events.iter().for_each(|event| self.pilot.hear(event));
        Ok(())
    }

    /// Presses an automatic key. Gives the reason for stopping, or else what the game said last.
    pub(crate) fn press(&mut self, order: AutoMove) -> String {
        self.pilot.begin(order);
        loop {
            match self.advance() {
                Ok(()) => {}
                Err(Stop::Done) => return self.log(),
                Err(Stop::Because(message, thing)) => {
                    return self.rules().line(message).fill(Placeholder::Thing, &thing).sentence();
                }
                Err(question) => return format!("{question:?}"),
            }
        }
    }

    #[track_caller]
    pub(crate) fn stops(&mut self, order: AutoMove, why: &str) -> &mut Self {
        let said = self.press(order);
        assert!(said.contains(why), "expected {why:?} in {said:?}");
        self
    }

    /// Asserts that no time passes and the hero stays put, however often the key is pressed.
    #[track_caller]
    pub(crate) fn refuses(&mut self, order: AutoMove, why: &str) -> &mut Self {
        let before = self.known().clone();
        for _ in 0..3 {
            self.stops(order, why);
        }
        assert!(*self.known() == before);
        self
    }

    /// Explores until there is nothing left to do.
    #[track_caller]
    pub(crate) fn explore(&mut self) -> &mut Self {
        assert!((0..30).any(|_| self.press(AutoMove::Explore).contains("You have seen all")));
        self
    }

    /// Saves the game, and continues it with nothing else remembered.
    pub(crate) fn reopen(&mut self) -> &mut Self {
        let written = Save::of(self.app.world()).unwrap().written();
        Save::read(written.as_bytes()).unwrap().apply(self.app.world_mut());
        self.update();
        self.pilot = default();
        self
    }

    pub(crate) fn carries(&mut self, name: &str) -> bool {
        self.inventory_names().iter().any(|it| it.contains(name))
    }
}
