//! The arguments, and the help that they print.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

const EXAMPLES: &str = "\
Examples:
  scrywell play --role wizard
  scrywell bot --games 20 --replays runs
  scrywell hall --seed 7 luck=4 town=true
  scrywell odds quaff fountain=unknown
  scrywell odds dip \"item=long sword\" xl=5 --until-dry
  scrywell sim quaff has=poison_resistance --trials 30000
  scrywell odds gaze \"item=blessed crystal ball\" --mod nethack-3.7
  scrywell new-mod mine && scrywell hall --mod mine";

/// NetHack's fountains, crystal balls and intrinsics as an animated, moddable tile game.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Read the base rules from this folder [default: assets/ in a checkout, else the built-in ones]
    #[arg(long, global = true, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// Lay a pack over the rules: a folder, or a name such as nethack-3.7. A later one wins
    #[arg(long = "mod", global = true, value_name = "PACK")]
    pub mods: Vec<String>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Open the Hall, a sandbox
    Hall(GameArgs),
    /// Continue your Descent, or begin one
    Play {
        #[command(flatten)]
        game: GameArgs,
        /// Begin a new one, as giving a seed, a role, a pack or a setting also does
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
    /// Play outcomes and intrinsics as scenes, in a loop
    Gallery {
        /// The scene to begin with, such as quaff/snakes
        scene: Option<String>,
        /// Print the scenes' ids, and open no window
        #[arg(long)]
        list: bool,
    },
    /// Render scenes to a .gif, or their peak frames to a .png
    Record {
        /// Their ids, or `all`
        #[arg(required = true)]
        scenes: Vec<String>,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// In a .png, give each scene a row of frames instead of its peak
        #[arg(long)]
        strip: bool,
    },
    /// Print the exact odds of an action
    Odds {
        #[command(flatten)]
        trial: TrialArgs,
        /// The chance of each outcome at least once, repeating until the fountain is gone
        #[arg(long)]
        until_dry: bool,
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
    },
    /// Write a small, working pack to start from
    NewMod {
        /// The folder to make
        dir: PathBuf,
    },
    /// Write out the built-in rules, and every sprite as a PNG
    Export {
        /// The folder to fill
        dir: PathBuf,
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

#[derive(Args)]
pub(super) struct BotArgs {
    /// How many
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    pub games: u64,
    /// Of the first game; each later one has the next
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// How it plays
    #[arg(long, value_enum, default_value_t = BotStyle::Careful)]
    pub style: BotStyle,
    /// The hero's role, or `all` for each in turn [default: valkyrie]
    #[arg(long)]
    pub role: Option<String>,
    /// Write each game's replay to this folder
    #[arg(long, value_name = "DIR")]
    pub replays: Option<PathBuf>,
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

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum BotStyle {
    /// To win
    Careful,
    /// The same, shunning fountains and crystal balls
    Abstain,
    /// Anything at all
    Random,
}

#[derive(Args)]
pub(super) struct TrialArgs {
    /// quaff, dip, gaze, charge, generate, eat, read, apply, invoke, zap, wear, wield, take, sit, pray, donate or start
    pub action: String,
    /// Departures from the baseline, such as luck=4 or "item=cursed ruby"
    #[arg(value_name = "KEY=VALUE")]
    pub situation: Vec<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}
