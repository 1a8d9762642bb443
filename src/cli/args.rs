//! The commands and their arguments. The comments here are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand};

use crate::analysis::generator::{self, Style};
use crate::analysis::leeway;
use crate::analysis::trace::{Anchor, Axes};
use crate::analysis::vary::Variation;
use crate::formats::Mapping;
use crate::geometry::Rect;
use crate::model::{Named, limits};
use crate::tasks::export::Target;

/// A level editor and hitbox debugger for 2D platformers.
///
/// With no command it opens the editor. Exit status: 0 all is well, 1 the answer is no, 2 the job could not be done.
#[derive(Parser)]
#[command(name = "boxwright", version)]
pub struct Args {
    /// A project, level, sprite, replay, .playtest file or trace to open, or a file to import [default: the project here, or else a starter]
    pub path: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Verb>,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Play the game without the editor, as a play-tester would
    Play(PlayArgs),
    /// Make a starter project; overwrites nothing
    New(NewArgs),
    /// Apply the three rectangle tests to a mover and an obstacle
    Collide(CollideArgs),
    /// Play a replay, and say whether it ends as expected
    Replay(ReplayArgs),
    /// Sum up play-testers' attempts, level by level
    Report(ReportArgs),
    /// Find problems in files or projects, and play their replays
    Check(CheckArgs),
    /// Save files again in standard form
    Fmt(FmtArgs),
    /// Measure a sprite's boxes against its art, and propose better ones
    Fit(FitArgs),
    /// Look for a way to win a level, or a proof that there is none
    Solve(SolveArgs),
    /// Play every replay at each value of a box or movement setting
    Sweep(SweepArgs),
    /// Make a level from a seed, proved beatable
    Generate(GenerateArgs),
    /// Draw a level or a sprite as PNG, or a replay as PNG or GIF
    Render(RenderArgs),
    /// Bring in a Tiled, LDtk or Aseprite file, a text map, a CSV grid, or an export
    Import(ImportArgs),
    /// Bring linked levels and sprites up to date with their sources
    Sync(SyncArgs),
    /// Write a level, sprite or replay as .json, or a level as .tmx or .tmj, or a whole project for an engine or the web
    Export(ExportArgs),
    /// Test a trace, which is an attempt that your own game logged, against a level and its boxes
    Trace(TraceArgs),
    /// Find the movement settings that best reproduce a trace
    Match(MatchArgs),
    /// Print the JSON Schema of what `export` writes as .json
    Schema,
}

#[derive(clap::Args)]
pub struct PlayArgs {
    /// A level, or a project to play from its first level
    pub level: PathBuf,
    /// Keep each attempt in this folder, as a replay
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct NewArgs {
    /// The folder to make it in
    pub dir: PathBuf,
    /// Write one player, one tileset and one small level instead of the shipped games
    #[arg(long)]
    pub empty: bool,
}

#[derive(clap::Args)]
pub struct CollideArgs {
    /// X,Y,W,H
    #[arg(allow_hyphen_values = true, value_parser = rect)]
    pub mover: Rect,
    /// X,Y,W,H; the side that is named is this one's
    #[arg(allow_hyphen_values = true, value_parser = rect)]
    pub obstacle: Rect,
}

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// The replay, or a .playtest file of attempts
    pub file: PathBuf,
    /// List every tick, with its contacts
    #[arg(long)]
    pub trace: bool,
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// .playtest files, replays, or folders of them
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,
    /// The project that was played [default: the one that the first path is in, or else the one here]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Draw each level's heat map, losses and notes as a PNG in this folder
    #[arg(long, value_name = "DIR")]
    pub heat: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Projects, folders or files; a level brings its sprites and replays
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Also prove that each level can be won, from each checkpoint and way in too, and look for traps
    #[arg(long)]
    pub solve: bool,
    /// Make a level that is undecided an error
    #[arg(long, requires = "solve")]
    pub strict: bool,
    /// The most time that the solver may spend on one level
    #[arg(long, value_name = "N", requires = "solve", value_parser = seconds)]
    pub seconds: Option<Duration>,
}

#[derive(clap::Args)]
pub struct FmtArgs {
    /// Levels, sprites or replays, or folders of them
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file is not in standard form
    #[arg(long)]
    pub check: bool,
}

#[derive(clap::Args)]
pub struct FitArgs {
    /// The sprite's .ron file
    pub sprite: PathBuf,
    /// Save the proposed boxes into the sprite
    #[arg(long)]
    pub write: bool,
    /// Propose a Death box for each frame
    #[arg(long)]
    pub per_frame: bool,
    /// Propose Head, Left and Right too
    #[arg(long)]
    pub ring: bool,
}

#[derive(clap::Args)]
pub struct SolveArgs {
    /// The level
    pub level: PathBuf,
    /// Save the win here. It may replace a replay, but no other file
    #[arg(long, value_name = "REPLAY")]
    pub out: Option<PathBuf>,
    /// Give up as undecided after this long
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// Accept only a win in which every jump, dash and attack has a timing window of N ticks, from 1 to 61
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(leeway::WIDEST)))]
    pub slack: Option<u32>,
    /// If there is no win, look for the smallest changes that give one
    #[arg(long)]
    pub suggest: bool,
}

#[derive(clap::Args)]
pub struct SweepArgs {
    /// The project
    #[arg(default_value = ".")]
    pub project: PathBuf,
    /// `SPRITE.BOX.grow=A..B` (or x, y, w, h), or `SPRITE.movement.FIELD=A..B`; both ends count
    #[arg(long, value_name = "WHAT")]
    pub vary: Variation,
    /// From one value to the next [default: the last decimal place that A and B need]
    #[arg(long, value_name = "N")]
    pub step: Option<f64>,
}

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// The same seed and sprites give the same level
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// The level to write
    #[arg(long, value_name = "LEVEL")]
    pub out: PathBuf,
    /// A sprite of the project that --out lies in, or a built-in one [default: the style's own]
    #[arg(long, value_name = "SPRITE")]
    pub player: Option<String>,
    /// cycle (OneWays over a void, scrolling) or winter (Solid ground) [default: winter for a player that is a ring]
    #[arg(long, value_parser = style)]
    pub style: Option<Style>,
    /// The least length in pixels, from 500 to 100,000
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(i32).range(widened(generator::LENGTHS)))]
    pub length: i32,
    /// From 1 to 5; a higher one has wider gaps and more viruses
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(widened(generator::DIFFICULTIES)))]
    pub difficulty: u8,
    /// Replace --out if it is there
    #[arg(long)]
    pub overwrite: bool,
}

#[derive(clap::Args)]
pub struct RenderArgs {
    /// A level, a sprite or a replay
    pub file: PathBuf,
    /// A .png or, for a replay, a .gif
    #[arg(long, value_name = "PICTURE")]
    pub out: PathBuf,
    /// Pixels of the picture for each pixel of the level
    #[arg(long, value_name = "N", value_parser = positive)]
    pub scale: Option<f64>,
    /// Leave out the boxes and labels
    #[arg(long)]
    pub plain: bool,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// .tmx .tmj .world .tsx .tsj .ldtk .ldtkl .aseprite .ase .json .csv or .txt; with --link, .png too
    pub file: PathBuf,
    /// The project, which is made if need be
    #[arg(long, value_name = "PROJECT")]
    pub into: PathBuf,
    /// Give a layer, class, tile, slice or character a meaning, such as solid, hazard, start or death; may be repeated
    #[arg(long = "map", value_name = "NAME=MEANING", allow_hyphen_values = true)]
    pub maps: Vec<Mapping>,
    /// A sprite of the project, or a built-in one, to play as [default: a stand-in made to the map's scale]
    #[arg(long, value_name = "SPRITE")]
    pub player: Option<String>,
    /// The pixels of one cell of a text map or a CSV grid, from 1 to 1,024
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(i32).range(1..=1024))]
    pub cell: i32,
    /// Use an Aseprite slice only on the frames where it has a key, not until its next key
    #[arg(long)]
    pub keyed_slices: bool,
    /// Replace levels of the same name, and imported sprites that have not been edited since
    #[arg(long)]
    pub overwrite: bool,
    /// Keep tiles, slopes, zones, routes and rooms, and remember the source and the meanings for `sync`
    #[arg(long)]
    pub link: bool,
}

#[derive(clap::Args)]
pub struct SyncArgs {
    /// The project
    #[arg(default_value = ".")]
    pub project: PathBuf,
    /// Write nothing, and exit with 1 if anything would change
    #[arg(long)]
    pub check: bool,
    /// Settle every conflict for this side
    #[arg(long, value_name = "SIDE", conflicts_with = "check")]
    pub keep: Option<KeptSide>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum KeptSide {
    /// The project's version
    Mine,
    /// The source's version
    Theirs,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A level, a sprite or a replay; with --for, a project
    pub file: PathBuf,
    /// The file to write; with --for, the folder, or the .html file for `web`
    #[arg(long, value_name = "OTHER")]
    pub out: PathBuf,
    /// Export the whole project: json, tiled, godot, js or web
    #[arg(long = "for", value_name = "TARGET", value_parser = target)]
    pub target: Option<Target>,
}

#[derive(clap::Args)]
pub struct TraceArgs {
    /// CSV with a header, or JSON Lines: x, y, tick or t, and any of buttons, frame, facing and event
    pub trace: PathBuf,
    /// The level that was played
    #[arg(long, value_name = "LEVEL")]
    pub level: PathBuf,
    #[command(flatten)]
    pub axes: AxesArgs,
}

#[derive(clap::Args)]
pub struct MatchArgs {
    /// A trace of running and jumping on level ground
    pub trace: PathBuf,
    /// A sprite's file, or its name in the project here
    #[arg(long, value_name = "SPRITE")]
    pub player: PathBuf,
    /// Save the movement into the sprite
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    pub axes: AxesArgs,
}

#[derive(clap::Args)]
pub struct AxesArgs {
    /// The point of the player that the trace gives: corner, centre or feet
    #[arg(long, value_name = "POINT", default_value = "corner", value_parser = anchor)]
    origin: Anchor,
    /// Pixels for each of the trace's units
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = positive)]
    scale: f64,
    /// The trace's y rises upward, from the level's top or from its bottom
    #[arg(long)]
    y_up: bool,
}

impl AxesArgs {
    pub fn get(&self) -> Axes {
        Axes { origin: self.origin, scale: self.scale, is_y_up: self.y_up }
    }
}

fn anchor(text: &str) -> Result<Anchor, String> {
    let american = text.eq_ignore_ascii_case("center").then_some(Anchor::Centre);
    Anchor::named(text).or(american).ok_or_else(|| format!("it must be one of {}", Anchor::choices()))
}

fn rect(text: &str) -> Result<Rect, String> {
    let number = |part: &str| match part.trim().parse::<f64>() {
        Ok(value) if value.fract() == 0.0 && value.abs() <= limits::PIXELS.into() => Ok(value as i32),
        _ => Err(format!("`{part}` is not a whole number of pixels within {}", limits::PIXELS)),
    };
    match text.split(',').map(number).collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, w, h] if w > 0 && h > 0 => Ok(Rect::new(x, y, w, h)),
        [_, _, _, _] => Err("a width and a height are at least 1 px".into()),
        _ => Err("write it as X,Y,W,H".into()),
    }
}

fn positive(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value: &f64| *value > 0.0 && value.is_finite())
        .ok_or_else(|| "it must be a number above 0".into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    Duration::try_from_secs_f64(positive(text)?).map_err(|error| error.to_string())
}

fn style(text: &str) -> Result<Style, String> {
    Style::named(text).ok_or_else(|| format!("it must be one of {}", Style::choices()))
}

fn target(text: &str) -> Result<Target, String> {
    Target::named(text).ok_or_else(|| format!("the targets are {}", Target::choices()))
}

fn widened<T: Copy + Into<i64>>(range: std::ops::RangeInclusive<T>) -> std::ops::RangeInclusive<i64> {
    (*range.start()).into()..=(*range.end()).into()
}
