//! The command line: arguments in, reports and exit codes out.

pub(crate) mod args;
mod check;
mod convert;
mod import;
mod output;
mod replays;
mod report;
mod solve;
mod sprites;
mod traces;

use std::process::ExitCode;

use clap::Parser;

use self::args::{Args, Verb};
use self::output::{Failure, Output, YesOrNo};

/// Runs the program with the arguments that it was started with.
pub fn main() -> ExitCode {
    let args = Args::parse();
    let mut out = Output::new(args.json);
    match run(args, &mut out).and_then(|answer| out.finish().map(|()| answer)) {
        Ok(YesOrNo::Yes) => ExitCode::SUCCESS,
        Ok(YesOrNo::No) => ExitCode::from(1),
        Err(failure) => {
            output::complain(&failure);
            ExitCode::from(2)
        }
    }
}

fn run(args: Args, out: &mut Output) -> Result<YesOrNo, Failure> {
    if let (Some(path), Some(_)) = (&args.path, &args.command) {
        return Err(format!("`{}` comes before the command; put it after", path.display()).into());
    }
    match args.command {
        None => window::edit(args.path),
        Some(Verb::Play(args)) => window::play(args),
        Some(Verb::New(args)) => convert::new(&args, out),
        Some(Verb::Collide(args)) => replays::collide(&args, out),
        Some(Verb::Replay(args)) => replays::replay(&args, out),
        Some(Verb::Report(args)) => report::report(args, out),
        Some(Verb::Check(args)) => check::check(args, out),
        Some(Verb::Fmt(args)) => convert::fmt(&args, out),
        Some(Verb::Fit(args)) => sprites::fit(&args, out),
        Some(Verb::Solve(args)) => solve::solve(args, out),
        Some(Verb::Sweep(args)) => sprites::sweep(args, out),
        Some(Verb::Generate(args)) => solve::generate(args, out),
        Some(Verb::Render(args)) => convert::render(args, out),
        Some(Verb::Import(args)) => import::import(args, out),
        Some(Verb::Sync(args)) => import::sync(args, out),
        Some(Verb::Export(args)) => convert::export(&args, out),
        Some(Verb::Trace(args)) => traces::trace(&args, out),
        Some(Verb::Match(args)) => traces::match_movement(&args, out),
        Some(Verb::Schema) => convert::schema(out),
    }
}

#[cfg(feature = "window")]
mod window {
    use super::{Failure, YesOrNo, args};
    use crate::ui;

    pub fn edit(path: Option<std::path::PathBuf>) -> Result<YesOrNo, Failure> {
        Ok(ui::edit(path.as_deref()).map(|()| YesOrNo::Yes)?)
    }

    pub fn play(args: args::PlayArgs) -> Result<YesOrNo, Failure> {
        Ok(ui::play(&args.level, args.record).map(|()| YesOrNo::Yes)?)
    }
}

#[cfg(not(feature = "window"))]
mod window {
    use super::{Failure, YesOrNo, args};

    pub fn edit(_: Option<std::path::PathBuf>) -> Result<YesOrNo, Failure> {
        Err(Failure::from("this build has no window; build it with the `window` feature".to_string()))
    }

    pub fn play(_: args::PlayArgs) -> Result<YesOrNo, Failure> {
        edit(None)
    }
}
