//! The bare game: one level, a tick at a time.

use boxwright::{Game, Project};

use crate::codes;
use crate::memory::{self, reply};

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_game_new(project: Option<&Project>, name: *const u8, length: usize) -> Option<Box<Game>> {
    // SAFETY: the header asks for `length` bytes at `name`.
    let name = unsafe { memory::text(name, length) };
    let game = project.and_then(|project| Some(Game::new(project.level(&name)?, project.sprites())));
    if game.is_none() {
        reply(format!("there is no level {name:?}"));
    }
    game.map(Box::new)
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_free(game: Option<Box<Game>>) {
    drop(game);
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_tick(game: Option<&mut Game>, buttons: u32) -> u32 {
    game.map_or(0, |game| codes::of_outcome(game.tick(codes::buttons(buttons))))
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_restart(game: Option<&mut Game>) {
    let Some(game) = game else { return };
    game.restart();
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_outcome(game: Option<&Game>) -> u32 {
    game.map_or(0, |game| codes::of_outcome(game.state().outcome()))
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_x(game: Option<&Game>) -> i32 {
    game.map_or(0, |game| game.state().position().x)
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_y(game: Option<&Game>) -> i32 {
    game.map_or(0, |game| game.state().position().y)
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_frame(game: Option<&Game>) -> u32 {
    game.map_or(0, Game::player_frame)
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_health(game: Option<&Game>) -> u32 {
    game.map_or(0, Game::health)
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_pickups(game: Option<&Game>) -> u32 {
    game.map_or(0, |game| game.state().pickups())
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_destroyed(game: Option<&Game>) -> u32 {
    game.map_or(0, |game| game.state().destroyed())
}
