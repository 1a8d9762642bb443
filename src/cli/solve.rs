//! `solve` and `generate`.

use serde_json::json;

use super::args;
use super::output::{Failure, Output, YesOrNo, with_progress};
use crate::analysis::generator::Recipe;
use crate::analysis::solver::Obstacle;
use crate::analysis::trace::matching::matched_within;
use crate::files::{self, Error, Layout, ron, shown};
use crate::model::{Document, Name, Named, limits};
use crate::tasks::solve::{self, Examined};
use crate::tasks::{Loader, generate};

pub fn solve(args: args::SolveArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let level = files::absolute(&args.level);
    let loader = Loader::default();
    let stage = loader.stage(&level)?;
    let is_precious = |file: &&std::path::PathBuf| {
        file.metadata().is_ok_and(|found| found.len() > 0) && loader.replay(&files::absolute(file)).is_err()
    };
    if let Some(file) = args.out.as_ref().filter(is_precious) {
        return Err(Error::new(file, "this file is no replay, and is not replaced by one").into());
    }
    let shared = stage.clone();
    let args::SolveArgs { seconds, slack, suggest, .. } = args;
    let work = move |progress: &_| solve::examine(&shared, slack, suggest, &solve::deadline(seconds, progress));
    let Examined { answer, slack, remedies } = with_progress("solving", work)?;
    let solution = answer.verdict.inputs();
    out.line(format_args!("{}: {}", answer.verdict.name(), answer.reason));
    let matched = matched_within(&stage.player);
    if let Some(worst) = matched {
        out.line(format_args!("the player's movement matches a trace of your game to within {worst} px"));
    }
    let changes: Vec<_> = remedies.iter().map(|remedy| &remedy.label).collect();
    out.list("it is beatable with", &changes);
    if let Some((inputs, file)) = solution.zip(args.out) {
        files::save_document(&file, &solve::as_replay(&stage, inputs.clone(), &level, &file).into())?;
        out.line(format_args!("wrote {}", shown(&file)));
    }
    let furthest = answer.stuck.as_ref().map(|stuck| json!({ "x": stuck.frame.x, "y": stuck.frame.y }));
    let obstacle = answer.stuck.as_ref().and_then(|stuck| stuck.obstacle.as_ref()).map(|obstacle| {
        let Obstacle { kind, to, .. } = obstacle;
        json!({ "kind": <&str>::from(kind), "x": to.x, "y": to.y, "across": obstacle.across(), "up": obstacle.rise() })
    });
    let ticks = solution.map(|inputs| inputs.ticks());
    let made_up: Vec<_> = stage.level.settings().made_up().into_iter().map(Named::name).collect();
    out.object(&json!({
        "verdict": answer.verdict.name(), "reason": answer.reason, "ticks": ticks, "furthest": furthest, "made_up": made_up,
        "obstacle": obstacle, "changes": changes, "slack": slack, "matched": matched,
    }));
    Ok(solution.is_some().into())
}

pub fn generate(args: args::GenerateArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let project = Layout::of(&args.out);
    let loader = Loader::default();
    let player = args.player.as_deref().map(Name::from);
    let (style, player) = generate::choose(args.style, player, &loader.sprites(&project).sprites);
    let recipe = Recipe { seed: args.seed, player, style, length: args.length, difficulty: args.difficulty };
    let (generated, borrowed) =
        with_progress("generating", move |progress| generate::generate(&recipe, &loader, &project, progress))??;

    let ticks = generated.solution.ticks();
    let text = ron::write(&Document::Level(generated.level));
    if !args.overwrite && args.out.exists() && files::text::read_text(&args.out).ok().as_ref() != Some(&text) {
        return Err(Error::new(&args.out, "this file is already there; add --overwrite to replace it").into());
    }
    let sprites = borrowed.documents.iter().filter(|(_, document)| document.sprite().is_some());
    let copied: Vec<_> = sprites.map(|(file, _)| shown(file)).collect();
    borrowed.save()?;
    files::save(&args.out, text.as_bytes())?;
    out.list("copied in", &copied);
    out.line(format_args!("wrote {}, beatable in {:.1} s", shown(&args.out), limits::seconds(ticks)));
    out.object(&json!({ "level": shown(&args.out), "sprites": copied, "ticks": ticks }));
    Ok(YesOrNo::Yes)
}
