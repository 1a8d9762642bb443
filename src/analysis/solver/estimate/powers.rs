//! The most that a player can do in one level.
//!
//! Every field is named, so that a new one does not compile until it is bounded here or ends the proof. Those that are
//! passed over can only take places away.

use crate::game::{Feel, Stage};
use crate::geometry::{Rect, Subpixels};
use crate::model::{BoxKind, Camera, Dash, Decimal, Flip, Layer, Movement, Settings, Sprite, Swim, WallJump};

const PIXEL: Subpixels = Subpixels(Subpixels::PER_PIXEL);

#[derive(Clone, Debug)]
pub struct Powers {
    /// The top speed across, with any scrolling.
    pub across: Subpixels,
    pub scroll: Option<Subpixels>,
    pub belt: Subpixels,
    /// The most pixels that platforms move the player in a tick, on each axis.
    pub carry: i32,
    pub jump: Subpixels,
    /// The greatest upward speed that anything gives, a dash apart.
    pub top_jump: Subpixels,
    pub gravity: Subpixels,
    pub fall_gravity: Subpixels,
    pub max_fall: Subpixels,
    /// The most pixels that it falls in a tick, a dash apart.
    pub fastest_fall: i32,
    pub coyote: u32,
    /// Whether coyote time always begins with no speed, and falls through air.
    pub leaves_ground_at_rest: bool,
    pub air_jumps: u32,
    pub dash: Option<Dash>,
    /// The upward speed that each of these gives, if it can use them.
    pub ladder: Option<Subpixels>,
    pub water: Option<Subpixels>,
    pub stomp: Option<Subpixels>,
    pub wall_jump: Option<Subpixels>,
    pub slides_on_walls: bool,
    pub strikes: bool,
    /// Whether any touch of a virus kills it.
    pub is_frail: bool,
    /// What lies in a Death box whichever way it faces, in every frame.
    pub core: Option<Rect>,
}

impl Powers {
    pub fn of(stage: &Stage) -> Self {
        let Settings { camera, size: _, view: _, edges: _, name: _, sky: _, world: _, props: _, comments: _ } =
            stage.level.settings();
        let Sprite {
            movement,
            shot,
            health,
            size: _,
            boxes: _,
            shapes: _,
            terrains: _,
            margin: _,
            spacing: _,
            shield: _,
            mercy: _,
            armored: _,
            animations: _,
            role: _,
            image: _,
            sheet: _,
            props: _,
            comments: _,
        } = &*stage.player;
        let Movement {
            run,
            gravity,
            jump,
            max_fall,
            coyote,
            air_jumps,
            wall_jump,
            wall_slide,
            dash,
            stomp,
            climb,
            crouch,
            swim,
            fall_gravity,
            accel: _,
            brake: _,
            air_accel: _,
            buffer: _,
            jump_cut: _,
        } = *movement;
        let [wall_across, wall_up] =
            wall_jump.map_or([None; 2], |WallJump { across, up, ticks: _ }| [across, up].map(Some));
        let [swim_run, stroke, sinking] =
            swim.map_or([None; 3], |Swim { run, jump, max_fall, gravity: _ }| [run, jump, max_fall].map(Some));
        let most = |all: &[Option<Decimal>]| all.iter().flatten().map(|one| one.fixed()).max().unwrap_or_default();
        let scroll = match camera {
            Camera::Follow => None,
            Camera::Scroll(speed) => Some(PIXEL * speed.fixed().ceil()),
        };
        let special = stage.all(|thing| Feel::of(thing.traits()) != Feel::PLAIN);
        let ground = special.map(|(_, platform)| Feel::of(platform.traits())).fold(Feel::PLAIN, Feel::with);
        let paces =
            stage.level.layer(Layer::Platform).filter_map(|(_, thing)| Some(thing.path()?.speed.fixed().ceil()));
        let carry = paces.max().map_or(0, |pace| pace + 1);
        let top_jump = most(&[Some(jump), stomp, climb, wall_up, stroke]).max(ground.spring.unwrap_or_default());
        let comes_back = stage.has(|thing| thing.traits().crumble.is_some_and(|crumble| crumble.back.is_some()));
        let has_shields =
            stage.level.sprites_in(Layer::Pickup).any(|name| stage.sprites.or_placeholder(name).shield > 0);
        Self {
            // Being stopped clears the remainder, which is a move of up to a pixel.
            across: most(&[Some(run), crouch, climb, wall_across, swim_run]).max(PIXEL) + scroll.unwrap_or_default(),
            scroll,
            belt: Subpixels(ground.belt.0.abs()),
            carry,
            jump: jump.fixed(),
            top_jump,
            gravity: gravity.fixed(),
            fall_gravity: fall_gravity.unwrap_or(gravity).fixed(),
            max_fall: max_fall.fixed(),
            fastest_fall: most(&[Some(max_fall), wall_slide, sinking, climb]).ceil(),
            coyote,
            leaves_ground_at_rest: carry == 0 && !comes_back && climb.is_none() && swim.is_none(),
            // Coyote time may outlast a whole dash.
            air_jumps: air_jumps + u32::from(dash.is_some_and(|dash| dash.ticks <= coyote)),
            dash,
            ladder: climb.map(|_| most(&[Some(jump), climb])),
            // Water keeps whatever speed is brought into it.
            water: swim.map(|_| top_jump),
            stomp: stomp.map(Decimal::fixed),
            wall_jump: wall_up.map(Decimal::fixed),
            slides_on_walls: wall_slide.is_some(),
            strikes: shot.is_some() || stomp.is_some() || stage.player.has(&BoxKind::Attack),
            is_frail: *health == 1 && !has_shields,
            core: core(&stage.player),
        }
    }

    /// About how many pixels a player goes in a tick, at the most, on either axis.
    pub fn stride(&self) -> i32 {
        let dash = self.dash.map_or(0, |dash| dash.speed.fixed().ceil());
        (self.across + self.belt).ceil().max(self.top_jump.ceil()).max(self.fastest_fall) + dash + 1
    }
}

fn core(player: &Sprite) -> Option<Rect> {
    let shown = player.animations.values().flat_map(|animation| animation.frames.iter().copied());
    let at_rest = player.frame_in(Default::default(), 0);
    let mut core = Rect::EVERYWHERE;
    for frame in shown.chain([at_rest]) {
        let boxes = player.boxes.iter().filter(|hitbox| hitbox.kind == BoxKind::Death && hitbox.is_in(frame));
        let largest = boxes.map(|hitbox| hitbox.rect).max_by_key(|rect| rect.area())?;
        core = core.intersection(largest)?.intersection(Flip::X.apply(largest, player.size))?;
    }
    Some(core)
}
