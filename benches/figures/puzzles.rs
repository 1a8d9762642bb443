//! Levels whose verdict is known from the way that they are made.

use std::fmt::Write;

use boxwright::{Buttons, Game, Outcome, Project};
use fastrand::Rng;
use tempfile::TempDir;

use crate::projects;

const GROUND: i32 = 400;
const PLAYERS: [&str; 5] = ["walker", "hopper", "knight", "climber", "cycle"];

fn solid(x: i32, y: i32, w: i32, h: i32) -> String {
    format!("(x: {x}, y: {y}, w: {w}, h: {h}, kind: Solid),")
}

fn level(player: &str, platforms: &str, rest: &str) -> String {
    let start = format!("player: (sprite: \"{player}\", x: 40, y: {})", GROUND - 40);
    format!("Level(version: 2, size: (1600, 520), {start}, platforms: [{platforms}], {rest})")
}

/// The best that a shipped player can do, as the game plays it.
struct Best {
    /// The top that its Feet can be put on, above the ground.
    ledge: i32,
    /// How high its frame's top gets.
    touch: i32,
    /// The widest gap, with a run-up, coyote time and any dash.
    gap: i32,
}

fn best(player: &str) -> Best {
    let folder = projects::empty();
    projects::write(&folder, "levels/flat.ron", &level(player, &solid(0, GROUND, 1600, 16), ""));
    let project = Project::load(folder.path()).unwrap();
    let sprite = project.sprites().get(player).unwrap();
    let mut game = Game::new(project.level("flat").unwrap(), project.sprites());
    (0..60).for_each(|_| _ = game.tick(Buttons::RIGHT));
    let from = game.state().position();
    let mut top = from.y;
    while game.tick(Buttons::RIGHT | Buttons::JUMP) == Outcome::Running && !game.state().is_grounded() {
        top = top.min(game.state().position().y);
    }
    let movement = sprite.movement;
    let feet = sprite.boxes[0].rect;
    let dash = movement.dash.map_or(0, |dash| (dash.speed.get() * f64::from(dash.ticks)) as i32);
    let late = (movement.run.get() * f64::from(movement.coyote)) as i32;
    let rise = from.y - top + dash;
    Best {
        ledge: rise + feet.h,
        touch: rise + sprite.size.h,
        gap: game.state().position().x - from.x + late + feet.w + 2 * dash,
    }
}

/// Levels that anyone can see are impossible: for each shipped player, each obstacle that stops it, alone on flat
/// ground and at the end of a stretch of easy jumps.
pub fn impossible() -> TempDir {
    let folder = projects::empty();
    for player in PLAYERS {
        let Best { ledge, touch, gap } = best(player);
        let far = gap * 5 / 4;
        for x in [300, 900] {
            let steps = (1..x / 180)
                .map(|step| solid(step * 180, GROUND - 32, 48, 32) + &solid(step * 180 + 70, GROUND - 90, 40, 8));
            let steps: String = steps.filter(|_| x > 300).collect();
            let floor = solid(0, GROUND, 1600, 120);
            let goal = |x: i32, y: i32| format!("goal: (x: {x}, y: {}, w: 16, h: 24),", y - 24);
            let end = goal(1560, GROUND);
            let banks = |width: i32| solid(0, GROUND, x, 120) + &solid(x + width, GROUND, 1600 - x - width, 120);
            let spike = |at: i32| format!("(sprite: \"spikes\", x: {}, y: {}),", x + 16 * at, GROUND - 16);
            let spikes: String = (0..=far / 16).map(spike).collect();
            let hazard =
                |y: i32, w: i32, h: i32| format!("{end} zones: [(kind: Hazard, x: {x}, y: {y}, w: {w}, h: {h})],");
            let key = format!("{end} pickups: [(sprite: \"key\", x: {}, y: {}, key: \"a\")],", x + 100, GROUND - 16);
            let has_walls = player != "cycle";
            let stays_down = has_walls && player != "climber";
            let is_frail = !["hopper", "knight"].contains(&player);
            let cage = [solid(x, 320, 16, 80), solid(x + 80, 320, 16, 80), solid(x, 304, 96, 16)].concat();
            let door = solid(0, 0, 1600, 16) + &format!("(x: {x}, y: 16, w: 16, h: 384, kind: Solid, lock: \"a\"),");
            let all = [
                ("gap", true, banks(far), end.clone()),
                ("high-goal", true, floor.clone(), goal(1500, GROUND - touch - 8)),
                ("lava", true, floor.clone(), hazard(GROUND - 16, far, 16)),
                ("beam", true, floor.clone(), hazard(-600, 8, 1000)),
                ("cellar", true, solid(0, GROUND, 1600, 16) + &solid(0, 500, 1600, 16), goal(x, 500)),
                ("spikes", is_frail, floor.clone(), format!("{end} viruses: [{spikes}],")),
                ("cage", has_walls, floor.clone() + &cage, goal(x + 40, GROUND)),
                ("door", has_walls, floor.clone() + &door, key),
                ("wall", stays_down, floor.clone() + &solid(x + 200, GROUND - ledge - 8, 32, ledge + 8), end.clone()),
                ("low-roof", stays_down, banks(gap * 9 / 10) + &solid(x - 60, 0, gap + 120, GROUND - 34), end.clone()),
            ];
            for (name, _, platforms, rest) in all.into_iter().filter(|(_, applies, ..)| *applies) {
                projects::write(
                    &folder,
                    &format!("levels/{player}-{name}-{x}.ron"),
                    &level(player, &(platforms + &steps), &rest),
                );
            }
        }
    }
    folder
}

/// Random levels with any mechanic, each with its goal on the highest far point of a random run.
pub fn planted(count: u64) -> TempDir {
    let folder = projects::empty();
    let text = |seed: u64, goal: &str| random_level(&mut Rng::with_seed(seed), goal);
    for seed in 0..count {
        projects::write(&folder, &format!("levels/{seed}.ron"), &text(seed, ""));
    }
    let project = Project::load(folder.path()).unwrap();
    for seed in 0..count {
        let mut rng = Rng::with_seed(!seed);
        let mut game = Game::new(project.level(&seed.to_string()).unwrap(), project.sprites());
        let mut best = game.state().position();
        for _ in 0..80 {
            let way = [Buttons::RIGHT, Buttons::RIGHT, Buttons::RIGHT, Buttons::NONE, Buttons::LEFT][rng.usize(..5)];
            let held = way
                .with(Buttons::JUMP, rng.bool())
                .with(Buttons::UP, rng.u8(..4) == 0)
                .with(Buttons::DASH, rng.u8(..5) == 0);
            for _ in 0..rng.u32(1..25) {
                let at = (game.tick(held) == Outcome::Running).then(|| game.state().position());
                best = at.filter(|at| at.x - 4 * at.y > best.x - 4 * best.y).unwrap_or(best);
            }
        }
        let goal = format!("goal: (x: {}, y: {}, w: 4, h: 4),", best.x + 8, best.y + 8);
        projects::write(&folder, &format!("levels/{seed}.ron"), &text(seed, &goal));
    }
    folder
}

fn random_level(rng: &mut Rng, goal: &str) -> String {
    const TRAITS: [&str; 6] = [
        "spring: 12.0",
        "belt: 2.0",
        "grip: 0.1",
        "crumble: (after: 10, back: 60)",
        "breaks: true",
        "slope: BottomRight",
    ];
    let mut platforms: String = (0..8).map(|at| solid(at * 200, GROUND, rng.i32(140..=200), 16)).collect();
    for _ in 0..36 {
        let [x, y, w] = [rng.i32(8..100) * 16, GROUND - rng.i32(1..10) * 16, rng.i32(1..5) * 16];
        let path =
            format!("path: (to: [({}, {})], speed: {})", x + rng.i32(-90..90), y + rng.i32(-90..90), rng.i32(1..3));
        let more = [path.as_str(), TRAITS[rng.usize(..TRAITS.len())], "", ""][rng.usize(..4)];
        let kind = if rng.bool() { "h: 16, kind: Solid" } else { "h: 4" };
        writeln!(platforms, "(x: {x}, y: {y}, w: {w}, {kind}, {more}),").unwrap();
    }
    let viruses: String =
        (0..6).map(|_| format!("(sprite: \"virus\", x: {}, y: {}),", rng.i32(300..1600), rng.i32(200..384))).collect();
    let zone = |kind| format!("(kind: {kind}, x: {}, y: {}, w: 32, h: 100),", rng.i32(150..1400), rng.i32(100..300));
    let zones = ["Ladder", "Ladder", "Water"].map(zone).concat();
    level(PLAYERS[rng.usize(..PLAYERS.len())], &platforms, &format!("viruses: [{viruses}], zones: [{zones}], {goal}"))
}

/// Ground of changing height with pits, spikes and ledges, 200 cells long, with one platform for each cell.
pub fn tile_level(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut platforms = String::new();
    let mut viruses = String::new();
    let mut column = 0;
    let mut top = 18;
    while column < 200 {
        let width = rng.i32(5..12).min(200 - column) + if column > 185 { 200 - column } else { 0 };
        for (x, y) in (column..(column + width).min(200)).flat_map(|x| (top..22).map(move |y| (x, y))) {
            writeln!(platforms, "(x: {}, y: {}, w: 16, h: 16, kind: Solid),", x * 16, y * 16).unwrap();
        }
        if column > 0 && width > 8 && column < 185 {
            writeln!(viruses, "(sprite: \"spikes\", x: {}, y: {}),", (column + 4) * 16, top * 16 - 16).unwrap();
            writeln!(platforms, "(x: {}, y: {}, w: 48, h: 8),", (column + 3) * 16, top * 16 - 64).unwrap();
        }
        column = column + width + rng.i32(0..4);
        top = (top + rng.i32(-2..=2)).clamp(10, 20);
    }
    format!(
        "Level(version: 1, size: (3200, 352), player: (sprite: \"walker\", x: 16, y: 260), goal: (x: 3184, y: 0, w: 16, h: 352),
        platforms: [{platforms}], viruses: [{viruses}])"
    )
}
