//! The command line's arguments. Doc comments on the clap items are the `--help` text.

use std::path::PathBuf;

use clap::{
    ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum,
    error::ErrorKind,
};

use crate::view::recorder::KeyScript;

const EXAMPLES: &str = "\
Examples:
  scrywell play --role wizard
  scrywell bot --games 20 --replays runs
  scrywell hall --seed 7 luck=4 town=true
  scrywell odds quaff fountain=unknown
  scrywell odds dip \"item=long sword\" xl=5 --until excalibur
  scrywell ways poison_resistance
  scrywell sim quaff has=poison_resistance --trials 30000
  scrywell odds gaze \"item=blessed crystal ball\" --compare nethack-3.7
  scrywell new-mod mine && scrywell hall --mod mine";

/// NetHack's fountains, crystal balls and intrinsics as an animated, moddable tile game.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

// The options that choose which rules to load. They may come before the subcommand, after it, or both.
#[derive(Args)]
pub(super) struct RuleArgs {
    /// Read the base rules from this folder [default: assets/ in a checkout, else the built-in ones]
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// Lay a pack over the rules: a folder, or a name such as nethack-3.7. A later one wins
    #[arg(long = "mod", value_name = "PACK")]
    pub mods: Vec<String>,
}

impl Cli {
    /// Parses the command line, accepting `RuleArgs` on both sides of the subcommand.
    /// Clap's own global arguments would let those after the subcommand replace those before it.
    pub(crate) fn read() -> Result<Self, clap::Error> {
        let shared = RuleArgs::augment_args(clap::Command::new("shared"));
        let mut grammar =
            Self::command().mut_subcommands(|command| command.args(shared.get_arguments()));
        let matches = grammar.try_get_matches_from_mut(std::env::args_os())?;
        let mut cli = Self::from_arg_matches(&matches)?;
        let Some((_, later)) = matches.subcommand() else { return Ok(cli) };
        let assets = later.get_one::<PathBuf>("assets").cloned();
        if cli.rules.assets.is_some() && assets.is_some() {
            return Err(
                grammar.error(ErrorKind::ArgumentConflict, "`--assets` is given twice; keep one")
            );
        }
        cli.rules.assets = cli.rules.assets.or(assets);
        cli.rules.mods.extend(packs_in_order(later));
        Ok(cli)
    }
}

/// The packs given with `--mod` or as plain arguments to `check`, in command-line order.
fn packs_in_order(matches: &ArgMatches) -> Vec<String> {
    let given = |id| {
        let values = matches.try_get_many::<String>(id).ok()??;
        Some(matches.indices_of(id)?.zip(values.cloned()))
    };
    let mut packs: Vec<_> = ["mods", "packs"].into_iter().filter_map(given).flatten().collect();
    packs.sort();
    packs.into_iter().map(|(_, pack)| pack).collect()
}

// The subcommands. With none, the game opens at its title screen.
#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// Open the Hall, a sandbox
    Hall(GameArgs),
    /// Continue your Descent, or begin one
    Play {
        #[command(flatten)]
        game: GameArgs,
        /// Begin a new one, as giving a seed, a role, a setting or other packs also does
        #[arg(long)]
        new: bool,
    },
    /// Play whole Descents with no window
    Bot(BotArgs),
    /// Show a recorded Descent
    Replay {
        /// A file from the replays folder, or from `bot --replays`
        file: PathBuf,
        /// Open no window, and exit 0 if it ends in the recorded state
        #[arg(long)]
        verify: bool,
    },
    /// Play a reel of the best scenes, and then every outcome and intrinsic
    Gallery {
        /// One scene to loop, such as quaff/snakes. It starts again whenever the rules are saved
        scene: Option<String>,
        /// Print the scenes' ids, or that scene's alone, and open no window
        #[arg(long)]
        list: bool,
    },
    /// Render scenes to a .gif, their peak frames to a .png, or their sound to a .wav
    Record {
        /// Their ids, or `all`
        #[arg(required_unless_present = "keys")]
        scenes: Vec<String>,
        /// Begin a .gif with the Hall played by these keys, such as "q Left d a"
        #[arg(long, value_name = "KEYS")]
        keys: Option<KeyScript>,
        /// The seed of that game
        #[arg(long, default_value_t = 1, requires = "keys")]
        seed: u64,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// In a .png, give each scene a row of frames instead of its peak
        #[arg(long, conflicts_with = "keys")]
        strip: bool,
        /// Replace the file, if it is already there
        #[arg(long)]
        force: bool,
    },
    /// Print the exact odds of an action
    Odds {
        #[command(flatten)]
        trial: TrialArgs,
        /// Ask the same with this pack laid on top too, and print both side by side
        #[arg(long, value_name = "PACK")]
        compare: Option<String>,
    },
    /// List every way to gain an intrinsic, best first, with its chance and its risks
    Ways {
        /// Such as poison_resistance
        intrinsic: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play an action many times, and count what happens
    Sim {
        #[command(flatten)]
        trial: TrialArgs,
        /// How many times
        #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
        trials: u64,
        /// The same seed gives the same counts
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// Print one trial step by step: each rule entered, condition, roll and message
        #[arg(long, conflicts_with_all = ["until_dry", "until"])]
        trace: bool,
    },
    /// Write a small, working pack to start from
    NewMod {
        /// The folder to make
        dir: PathBuf,
        /// Replace a pack.ron that is already there
        #[arg(long)]
        force: bool,
    },
    /// Write out the built-in rules, every sprite as a PNG and every sound as a WAV
    Export {
        /// The folder to fill
        dir: PathBuf,
        /// Replace files that are already there
        #[arg(long)]
        force: bool,
    },
    /// Validate the base rules, with these packs on top
    Check {
        /// Folders, or the names of packs
        #[arg(value_name = "PACK")]
        packs: Vec<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

// The arguments of `hall` and `play`, which set up a new game.
#[derive(Args)]
pub(super) struct GameArgs {
    /// The same seed and actions give the same game [default: a random one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The hero's role [default: valkyrie]
    #[arg(long)]
    pub role: Option<String>,
    /// Changes to the way in which it begins
    #[arg(value_name = "KEY=VALUE")]
    pub situation: Vec<String>,
}

// The arguments of `bot`, which plays whole games with no window.
#[derive(Args)]
pub(super) struct BotArgs {
    /// How many
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    pub games: u64,
    /// Of the first game; each later one has the next
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// How it plays
    #[arg(long, value_enum, default_value_t = StyleArg::Careful)]
    pub style: StyleArg,
    /// Something for it to do without. Repeatable
    #[arg(long, value_enum, value_name = "THING")]
    pub without: Vec<ShunnedArg>,
    /// The hero's role, or `all` for each in turn [default: valkyrie]
    #[arg(long)]
    pub role: Option<String>,
    /// Write each game's replay to this folder
    #[arg(long, value_name = "DIR")]
    pub replays: Option<PathBuf>,
    /// Replace replays that are already there
    #[arg(long, requires = "replays")]
    pub force: bool,
    /// Check the game's invariants after every action
    #[arg(long)]
    pub audit: bool,
    /// Changes to the way in which each game begins, such as floor=delphi
    #[arg(value_name = "KEY=VALUE")]
    pub situation: Vec<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

// The values of `bot --style`, one for each `BotStyle`.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum StyleArg {
    /// To win
    Careful,
    /// The same, shunning fountains and crystal balls
    Abstain,
    /// The same, drinking every fountain dry and taking the first charm offered
    Reckless,
    /// Anything at all
    Random,
}

// The values of `bot --without`, one for each `Shunned`.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ShunnedArg {
    Excalibur,
    Ball,
    Charms,
    Corpses,
}

// The arguments that `odds` and `sim` share: one action, and the situation in which the hero takes it.
#[derive(Args, Clone)]
pub(super) struct TrialArgs {
    /// A verb such as quaff, dip, gaze or eat, or a hook such as enter. An unknown one lists them all
    pub action: String,
    /// Departures from the baseline, such as luck=4 or "item=cursed ruby"
    #[arg(value_name = "KEY=VALUE")]
    pub situation: Vec<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Repeat it until the fountain or the item is gone, and count each outcome at most once
    #[arg(long)]
    pub until_dry: bool,
    /// Repeat it until this outcome comes, such as excalibur, with a fresh fountain whenever one is gone
    #[arg(long, value_name = "OUTCOME", conflicts_with = "until_dry")]
    pub until: Option<String>,
}
