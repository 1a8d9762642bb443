//! The roles that an import guesses, and what it says when it is unsure.

use serde_json::{Value, json};

use crate::maps::{Map, each, object, object_with, properties};
use crate::sandbox::{Sandbox, items, rects};

const FLOOR: [&str; 4] = ["........", "........", "........", "11111111"];
const WHOLE_FLOOR: [[i64; 4]; 1] = [[0, 48, 128, 16]];

/// The level, and the warnings as one text.
#[track_caller]
fn import(map: Map, flags: &str) -> (Value, String) {
    let sandbox = Sandbox::new();
    map.save(&sandbox, "m.tmx");
    let report = sandbox.ok(&format!("import art/m.tmx --into game {flags}"));
    (sandbox.fields("game/levels/m.ron"), report["warnings"].to_string())
}

fn hero() -> String {
    object(1, "Player", [16, 32, 12, 16])
}

#[test]
fn the_more_specific_property_wins_and_false_counts() {
    let map = Map::default().cells("Stuff", &["44444444", "....2...", "........", "11111311"]);
    let map = map.tile(1, &["collide=true"]).tile(2, &["collides=true", "isOneWay=true"]);
    let (level, _) = import(map.tile(3, &["collides=true", "isSpike=true"]).tile(4, &["collide=false"]), "");
    assert_eq!(rects(&level["platforms"]), [[0, 48, 80, 16], [64, 16, 16, 16], [96, 48, 32, 16]]);
    assert_eq!(each(&level["platforms"], "kind"), json!(["OneWay", "Solid", "Solid"]));
    assert_eq!(each(&level["viruses"], "x"), json!([80]));
}

#[test]
fn a_tile_that_collides_may_also_be_a_platform_or_a_spike_that_points_somewhere() {
    let map = Map::default().cells("Stuff", &["........", "....2...", "........", "11111411"]);
    let map = map.tile(1, &["collidable=true", "spike=none", "deathSound=thud"]);
    let map = map.tile(2, &["collidable=true", "platform=true"]).tile(4, &["collidable=true", "spike=up"]);
    let (level, _) = import(map, "");
    assert_eq!(each(&level["platforms"], "kind"), json!(["OneWay", "Solid", "Solid"]));
    assert_eq!(each(&level["viruses"], "x"), json!([80]));
}

#[test]
fn thin_platforms_beside_a_layer_of_colliding_tiles_are_one_way() {
    let kinds = |floor, rows: [&str; 4]| {
        each(&import(Map::default().cells(floor, &FLOOR).cells("Platforms", &rows), "").0["platforms"], "kind")
    };
    let thin = ["........", "..11....", "........", "........"];
    assert_eq!(kinds("collision", thin), json!(["OneWay", "Solid"]));
    assert_eq!(kinds("ground", thin), json!(["Solid", "Solid"]));
    assert_eq!(kinds("collision", ["..11....", "..11....", "........", "........"]), json!(["Solid", "Solid"]));
}

#[test]
fn the_value_of_any_property_speaks_for_an_object_that_nothing_else_does() {
    let with = |id: u32, class, property| object_with(id, class, [24 * id as i32, 8, 16, 8], &properties(&[property]));
    let things = [with(1, "Palm", "loader=platform"), with(2, "Grue", "loader=damage"), with(3, "Coin", "on=platform")];
    let (level, _) = import(Map::default().cells("ground", &FLOOR).objects("things", &things), "");
    assert_eq!(each(&level["platforms"], "kind"), json!(["Solid", "OneWay"]));
    assert_eq!((each(&level["viruses"], "x"), each(&level["pickups"], "x")), (json!([48]), json!([72])));
}

#[test]
fn water_and_platforms_kill_if_their_layer_or_a_property_says_so() {
    let marked = [object_with(2, "platform", [64, 16, 16, 8], &properties(&["deadly=true"]))];
    let map = Map::default().cells("ground", &FLOOR).objects("death zones", &[object(1, "water", [32, 32, 16, 16])]);
    assert_eq!(each(&import(map.objects("things", &marked), "").0["viruses"], "x"), json!([32, 64]));
}

#[test]
fn an_objects_own_name_beats_its_layers_even_a_mapped_one() {
    let things = [object(2, "door", [96, 16, 16, 32]), hero(), object(3, "KillingFloor", [48, 44, 16, 4])];
    let (level, _) = import(Map::default().cells("ground", &FLOOR).objects("spawns", &things), "");
    assert_eq!(
        (&level["player"]["x"], &level["goal"]["x"], &level["viruses"][0]["x"]),
        (&json!(16), &json!(96), &json!(48))
    );

    let shapes = [object(1, "", [0, 48, 128, 16]), object(2, "exit", [96, 16, 16, 32])];
    let (level, _) = import(Map::default().cells("art", &FLOOR).objects("boxes", &shapes), "--map boxes=solid");
    assert_eq!((rects(&level["platforms"]), &level["goal"]["x"]), (WHOLE_FLOOR.into(), &json!(96)));
}

#[test]
fn colliders_make_a_layer_that_paints_them_art_and_leave_others_alone() {
    let painted = Map::default().cells("ground", &["........", "....4...", "........", "11111111"]);
    let map = painted.objects("collisions", &[object(1, "", [0, 48, 128, 16])]);
    assert_eq!(rects(&import(map.clone(), "").0["platforms"]), WHOLE_FLOOR);
    let with_ledge = map.cells("platforms", &["........", "11......", "........", "........"]);
    assert_eq!(rects(&import(with_ledge, "").0["platforms"]), [[0, 16, 32, 16], WHOLE_FLOOR[0]]);
}

#[test]
fn the_ground_is_what_the_start_stands_on_and_a_sky_is_not() {
    let map = Map::default().cells("one", &["44444444"; 4]).cells("fg", &FLOOR);
    let map = map.cells("three", &["444.....", "444.....", "........", "........"]).objects("things", &[hero()]);
    assert_eq!(rects(&import(map, "").0["platforms"]), WHOLE_FLOOR);

    let one_layer = Map::default().cells("level", &["44444444", "44444444", "44444444", "11111111"]);
    assert_eq!(rects(&import(one_layer.clone(), "").0["platforms"]), WHOLE_FLOOR);
    assert_eq!(rects(&import(one_layer.objects("things", &[hero()]), "").0["platforms"]), WHOLE_FLOOR);
}

#[test]
fn small_things_of_one_kind_are_creatures_on_the_ground_and_pickups_in_the_air() {
    let at = |id: u32, class, y| object(id, class, [16 * id as i32, y, 16, 16]);
    let things = [hero(), at(3, "Grue", 32), at(4, "Grue", 32), at(5, "Zorkmid", 0), at(6, "Zorkmid", 0)];
    let (level, _) = import(Map::default().cells("ground", &FLOOR).objects("things", &things), "");
    assert_eq!(each(&level["viruses"], "sprite"), json!(["grue", "grue"]));
    assert_eq!(each(&level["pickups"], "sprite"), json!(["zorkmid", "zorkmid"]));
}

#[test]
fn a_hazard_never_becomes_ground_without_a_warning_and_its_number_gives_it_a_role() {
    let spiked = Map::default().cells("ground", &["........", "........", "....3...", "11111111"]);
    assert!(import(spiked.clone(), "").1.contains("blocks#2\\\" looks like spikes"));
    for name in ["blocks#2", "3"] {
        let (level, warnings) = import(spiked.clone(), &format!("--map {name}=hazard"));
        assert_eq!((rects(&level["platforms"]), items(&level["viruses"]).len()), (WHOLE_FLOOR.into(), 1));
        assert!(!warnings.contains("looks like"), "{warnings}");
    }
    let marked = Map::default().cells("stuff", &FLOOR).tile(1, &["collides=true", "lethal=true"]);
    assert!(import(marked, "--map collides:true=solid").1.contains("lethal:true\\\" is named like a hazard"));
}

#[test]
fn what_is_made_up_can_be_reached_and_is_named_by_the_solver() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "\n\n############\n#     #    #\n#P    #    #\n############");
    sandbox.ok("import m.txt --into game");
    assert!(sandbox.fields("game/levels/m.ron")["goal"]["x"].as_i64().unwrap() < 96);
    let answer = sandbox.ok("solve game/levels/m.ron");
    assert_eq!(answer["made_up"], json!(["goal", "player"]));
    assert!(answer["reason"].as_str().unwrap().ends_with("rests on a made-up goal and player"));
    assert!(sandbox.read("game/levels/m.ron").contains("version: 1"));
}

#[test]
fn a_made_up_start_is_in_the_cave_however_many_cells_lie_above_it() {
    let [rock, air] = ["1", "."].map(|cell| cell.repeat(200));
    let rows = [vec![rock.as_str(); 120], vec![air.as_str(); 3], vec![rock.as_str()]].concat();
    let (level, _) = import(Map::default().cells("ground", &rows), "--link");
    let [x, y] = ["x", "y"].map(|field| level["player"][field].as_i64().unwrap());
    assert_eq!((x / 16, y / 16), (0, 122));
}

#[test]
fn a_sprite_has_a_plain_name_that_no_other_has() {
    let sandbox = Sandbox::new();
    let sprites = [("a_long_map_name", 8), ("b", 8), ("c", 10)].map(|(name, side)| {
        let things = [hero(), object(2, "GoldCoin2", [64, 0, side, side])];
        Map::default().cells("ground", &FLOOR).objects("things", &things).save(&sandbox, &format!("{name}.tmx"));
        sandbox.ok(&format!("import art/{name}.tmx --into game"));
        let level = sandbox.fields(&format!("game/levels/{name}.ron"));
        [level["player"]["sprite"].clone(), level["pickups"][0]["sprite"].clone()]
    });
    assert_eq!(json!(sprites), json!([["player", "gold-coin"], ["player", "gold-coin"], ["player", "gold-coin-2"]]));
}
