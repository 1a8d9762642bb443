//! Plays a replay with the library alone, as a game would, and prints each new contact.
//!
//! `cargo run --no-default-features --example replay`

use std::error::Error;
use std::path::Path;

use boxwright::{Game, Project, Replay};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let project = Project::load(folder)?;
    let (name, level) = project.levels().next().ok_or("the project has no level")?;
    let replay = Replay::load(folder.join(format!("levels/replays/{name}.ron")))?;

    let mut game = Game::for_replay(level, project.sprites(), &replay);
    let mut before = Vec::new();
    for buttons in replay.inputs.each_tick() {
        game.tick(buttons);
        let tick = game.state().tick();
        let now = game.contacts();
        for contact in now.iter().filter(|contact| !before.contains(&(contact.part, contact.thing))) {
            println!("tick {tick}: {:?} met the {} of a {:?}", contact.part, contact.side, contact.layer);
        }
        before = now.iter().map(|contact| (contact.part, contact.thing)).collect();
    }
    println!("{:?}, with {} pickups", game.state().outcome(), game.state().pickups());
    Ok(())
}
