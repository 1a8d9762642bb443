//! The bare game: one level, a tick at a time.

use boxwright::{Camera, Game, Level, Name, Point, Project, Rect};

use crate::codes;
use crate::memory::{self, reply, reply_numbers};
use crate::pieces::{Pieces, Places};

/// A game, with the project that its exits lead into.
struct Playing {
    game: Game,
    project: Project,
    places: Places,
    level: Name,
}

impl Playing {
    fn new(project: &Project, (name, level): (&Name, &Level), at: Option<Point>) -> Box<Self> {
        let game = Game::at(level, project.sprites(), at.unwrap_or(level.start().at));
        Box::new(Self { game, project: project.clone(), places: Places::of(level), level: name.clone() })
    }

    /// It keeps the player in the middle, as far as the level's edges and a scrolling camera allow.
    fn view(&self) -> Rect {
        let settings = self.game.level().settings();
        let frame = self.game.rect_of(self.game.level().start());
        let at = self.game.state().position();
        let centred = |at: i32, own: i32, view: i32, level: i32| (at + (own - view) / 2).min(level - view).max(0);
        let x = match settings.camera {
            Camera::Scroll(_) => self.game.state().scrolled(),
            _ => centred(at.x, frame.w, settings.view.w, settings.size.w),
        };
        Rect::new(x, centred(at.y, frame.h, settings.view.h, settings.size.h), settings.view.w, settings.view.h)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_game_new(project: Option<&Project>, name: *const u8, length: usize) -> Option<Box<Playing>> {
    // SAFETY: the header asks for `length` bytes at `name`.
    let name = unsafe { memory::text(name, length) };
    let level = project.and_then(|project| project.levels().find(|(own, _)| ***own == *name));
    if level.is_none() {
        reply(format!("there is no level {name:?}"));
    }
    Some(Playing::new(project?, level?, None))
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_beyond(playing: Option<&Playing>) -> Option<Box<Playing>> {
    let Playing { game, project, level, .. } = playing?;
    let exit = game.thing(game.state().exit()?)?;
    Some(Playing::new(project, project.level_beyond(level, exit.destination())?, exit.destination().at))
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_free(playing: Option<Box<Playing>>) {
    drop(playing);
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_tick(playing: Option<&mut Playing>, buttons: u32) -> u32 {
    playing.map_or(0, |playing| codes::of_outcome(playing.game.tick(codes::buttons(buttons))))
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_restart(playing: Option<&mut Playing>) {
    let Some(playing) = playing else { return };
    playing.game.restart();
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_level(playing: Option<&Playing>) -> usize {
    playing.and_then(|playing| playing.project.levels().position(|(name, _)| *name == playing.level)).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_outcome(playing: Option<&Playing>) -> u32 {
    playing.map_or(0, |playing| codes::of_outcome(playing.game.state().outcome()))
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_ticks(playing: Option<&Playing>) -> u32 {
    playing.map_or(0, |playing| playing.game.state().tick())
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_x(playing: Option<&Playing>) -> i32 {
    playing.map_or(0, |playing| playing.game.state().position().x)
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_y(playing: Option<&Playing>) -> i32 {
    playing.map_or(0, |playing| playing.game.state().position().y)
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_frame(playing: Option<&Playing>) -> u32 {
    playing.map_or(0, |playing| playing.game.player_frame())
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_health(playing: Option<&Playing>) -> u32 {
    playing.map_or(0, |playing| playing.game.health())
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_pickups(playing: Option<&Playing>) -> u32 {
    playing.map_or(0, |playing| playing.game.state().pickups())
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_destroyed(playing: Option<&Playing>) -> u32 {
    playing.map_or(0, |playing| playing.game.state().destroyed())
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_view(playing: Option<&Playing>) {
    let Rect { x, y, w, h } = playing.map(Playing::view).unwrap_or_default();
    reply_numbers(&[x, y, w, h]);
}

#[unsafe(no_mangle)]
extern "C" fn bw_game_pieces(playing: Option<&Playing>, x: i32, y: i32, w: i32, h: i32) {
    // Past these, a sum of two could overflow.
    const MOST: i32 = 1 << 24;
    let [x, y] = [x, y].map(|at| at.clamp(-MOST, MOST));
    let [w, h] = [w, h].map(|side| side.clamp(1, MOST));
    let numbers = playing.map(|own| Pieces::seen(&own.game, &own.project, &own.places, Rect::new(x, y, w, h)));
    reply_numbers(&numbers.unwrap_or_default());
}
