//! The built module, `web/engine.wasm`, plays as the source does. If it does not, run `engine/build`.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use wasmi::{Instance, Linker, Memory, Module, Store, WasmParams, WasmResults};

use super::holds_for;
use super::random::{tiled_world, world};
use crate::game::Game;
use crate::model::{Button, Buttons, Named, Outcome, Project, Replay};
use crate::playtest::{Hosted, pack, unpack};
use crate::tasks::share::MODULE;

const STALE: &str = "web/engine.wasm differs from the source; run engine/build";
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

static COMPILED: LazyLock<Module> = LazyLock::new(|| Module::new(&wasmi::Engine::default(), MODULE).unwrap());

struct Wasm {
    store: Store<()>,
    instance: Instance,
    memory: Memory,
}

impl Wasm {
    fn new() -> Self {
        let mut store = Store::new(COMPILED.engine(), ());
        let instance = Linker::new(COMPILED.engine()).instantiate_and_start(&mut store, &COMPILED).unwrap();
        Self { memory: instance.get_memory(&store, "memory").unwrap(), store, instance }
    }

    fn call<R: WasmResults>(&mut self, name: &str, arguments: impl WasmParams) -> R {
        let function = self.instance.get_typed_func(&self.store, name).expect(STALE);
        function.call(&mut self.store, arguments).expect(name)
    }

    fn put(&mut self, bytes: &[u8]) -> (u32, u32) {
        let start: u32 = self.call("bw_alloc", bytes.len() as u32);
        self.memory.write(&mut self.store, start as usize, bytes).unwrap();
        (start, bytes.len() as u32)
    }

    fn reply(&mut self) -> String {
        let [start, length] = ["bw_reply", "bw_reply_length"].map(|name| self.call::<u32>(name, ()) as usize);
        String::from_utf8_lossy(&self.memory.data(&self.store)[start..][..length]).into()
    }

    fn load(&mut self, project: &Project) -> u32 {
        let packed = self.put(&pack(project));
        let handle = self.call("bw_project_load", packed);
        assert_ne!(handle, 0, "{STALE}: {}", self.reply());
        handle
    }
}

fn bits(buttons: Buttons) -> u32 {
    (0..).zip(Button::ALL).map(|(bit, button)| u32::from(buttons.has(button.alone())) << bit).sum()
}

/// The same play-test in the source and in the module.
struct Pair {
    source: Hosted,
    wasm: Wasm,
    handle: u32,
    attempts: Vec<String>,
    happenings: BTreeSet<String>,
}

impl Pair {
    fn new(project: &Project) -> Self {
        let mut wasm = Wasm::new();
        let loaded = wasm.load(project);
        let handle = wasm.call("bw_playtest_new", loaded);
        Self { source: Hosted::new(project).unwrap(), wasm, handle, attempts: Vec::new(), happenings: BTreeSet::new() }
    }

    fn open(&mut self, place: usize) {
        self.source.open(place);
        self.wasm.call::<()>("bw_playtest_open", (self.handle, place as u32));
    }

    fn tick(&mut self, buttons: Buttons) {
        self.source.hold(buttons);
        self.wasm.call::<()>("bw_playtest_hold", (self.handle, bits(buttons)));
        self.wasm.call::<()>("bw_playtest_advance", (self.handle, 1.0 / 60.0));
        let happenings = self.source.advance(1.0 / 60.0);
        assert_eq!(self.wasm.reply(), happenings, "{STALE}");
        self.happenings.extend(happenings.split(' ').map(String::from));
    }

    /// Leaves a note, and compares all the attempts so far.
    fn compare_attempts(&mut self) {
        self.source.note("\"odd\" ✓");
        let (start, length) = self.wasm.put("\"odd\" ✓".as_bytes());
        self.wasm.call::<()>("bw_playtest_note", (self.handle, start, length));
        while let Some((number, text)) = self.source.take_attempt() {
            let theirs: u32 = self.wasm.call("bw_playtest_take_attempt", self.handle);
            assert_eq!((theirs, self.wasm.reply()), (number, text.clone()), "{STALE}");
            self.attempts.push(text);
        }
        assert_eq!(self.wasm.call::<i32>("bw_playtest_take_attempt", self.handle), -1, "{STALE}");
    }
}

/// Plays the bare game in both, and compares them after each tick. A loss is followed by a restart.
fn compare_games(wasm: &mut Wasm, loaded: u32, project: &Project, name: &str, inputs: impl Iterator<Item = Buttons>) {
    let mut game = Game::new(project.level(name).unwrap(), project.sprites());
    let (start, length) = wasm.put(name.as_bytes());
    let handle: u32 = wasm.call("bw_game_new", (loaded, start, length));
    for (tick, buttons) in inputs.enumerate() {
        let outcome = game.tick(buttons);
        assert_eq!(wasm.call::<u32>("bw_game_tick", (handle, bits(buttons))), outcome as u32, "{STALE}");
        let state = game.state();
        let at = state.position();
        let ours = [at.x as u32, at.y as u32, game.player_frame(), game.health(), state.pickups(), state.destroyed()];
        let theirs =
            ["bw_game_x", "bw_game_y", "bw_game_frame", "bw_game_health", "bw_game_pickups", "bw_game_destroyed"];
        assert_eq!(theirs.map(|name| wasm.call::<u32>(name, handle)), ours, "{STALE}: {name}, tick {tick}");
        if outcome != Outcome::Running {
            game.restart();
            wasm.call::<()>("bw_game_restart", handle);
        }
    }
}

fn shipped_win(name: &str) -> Replay {
    Replay::load(Path::new(ROOT).join(format!("levels/replays/{name}.ron"))).unwrap()
}

/// Mostly onward, with every button now and then.
fn mashing(seed: u64) -> impl Iterator<Item = Buttons> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..60).flat_map(move |_| {
        let chance = |button: &Button| if *button == Button::Right { 0.75 } else { 0.25 };
        let held = Button::ALL.iter().filter(|button| random.f32() < chance(button));
        let buttons = held.fold(Buttons::NONE, |all, button| all | button.alone());
        std::iter::repeat_n(buttons, random.usize(1..25))
    })
}

#[test]
fn the_shipped_levels_play_the_same() {
    let project = Project::load(ROOT).unwrap();
    let mut wasm = Wasm::new();
    let loaded = wasm.load(&project);
    for (seed, (name, _)) in (0..).zip(project.levels()) {
        compare_games(&mut wasm, loaded, &project, name, shipped_win(name).inputs.each_tick().chain(mashing(seed)));
    }
}

#[test]
fn random_levels_with_any_mechanic_play_the_same() {
    holds_for(200, prop_oneof![world(), tiled_world()], |world| {
        let stage = world.stage();
        let made = Project { levels: vec![("level".into(), stage.level.clone())], sprites: stage.sprites.clone() };
        // A file rounds some numbers, so both play what was read back.
        let project = unpack(&pack(&made)).unwrap();
        let mut pair = Pair::new(&project);
        world.inputs.each_tick().for_each(|buttons| pair.tick(buttons));
        pair.compare_attempts();
        let loaded = pair.wasm.load(&project);
        compare_games(&mut pair.wasm, loaded, &project, "level", world.inputs.each_tick());
    });
}

#[test]
fn a_play_test_records_the_same_attempts() {
    let project = Project::load(ROOT).unwrap();
    let mut pair = Pair::new(&project);
    for (place, (name, _)) in project.levels().enumerate() {
        let win = shipped_win(name).inputs;
        let most = win.ticks() as usize;
        for length in [most / 2, most] {
            pair.open(place);
            win.each_tick().take(length).for_each(|buttons| pair.tick(buttons));
            mashing(place as u64).for_each(|buttons| pair.tick(buttons));
        }
        pair.compare_attempts();
    }
    for part in ["played_on:", "notes:", "resume:"] {
        assert!(pair.attempts.iter().any(|text| text.contains(part)), "no attempt has {part}");
    }
    for word in ["won", "died", "checkpoint", "dash", "swing", "pickup"] {
        assert!(pair.happenings.contains(word), "nothing {word}");
    }
}

#[test]
fn the_module_refuses_a_damaged_project_and_an_unknown_level() {
    let project = Project::load(Path::new(ROOT).join("tests/format-1")).unwrap();
    let whole = pack(&project);
    let mut wasm = Wasm::new();
    for damaged in [&whole[1..], &whole[..whole.len() - 1], &[]] {
        let packed = wasm.put(damaged);
        assert_eq!(wasm.call::<u32>("bw_project_load", packed), 0);
        assert!(wasm.reply().contains("damaged"));
    }
    let loaded = wasm.load(&project);
    let (start, length) = wasm.put(b"nowhere");
    assert_eq!(wasm.call::<u32>("bw_game_new", (loaded, start, length)), 0);
    assert_eq!(wasm.reply(), "there is no level \"nowhere\"");
}

#[test]
fn the_module_is_small_and_names_no_machine() {
    assert!(MODULE.len() < 700_000, "{} bytes", MODULE.len());
    let text = String::from_utf8_lossy(MODULE);
    for word in ["/home/", "/root/", "/tmp/", "/Users/", ".cargo", "registry/"] {
        assert!(!text.contains(word), "it has {word}");
    }
}
