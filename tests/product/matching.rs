//! `match`: the movement that gives another engine's motion.

use serde_json::Value;

use crate::sandbox::{Sandbox, items};

/// Ticks, and the buttons that are held for them.
const DRILL: [(u32, &str); 14] = [
    (10, ""),
    (60, "Right"),
    (30, ""),
    (70, "Jump"),
    (10, ""),
    (6, "Jump"),
    (50, ""),
    (30, "Left"),
    (16, "Left Jump"),
    (24, "Right Jump"),
    (50, "Right"),
    (40, "Left"),
    (12, "Jump"),
    (60, ""),
];

/// A usual controller, in floats and seconds.
#[derive(Clone, Copy)]
struct Engine {
    rate: f64,
    air_accel: f64,
    /// How many steps late it answers a button.
    lag: usize,
    wall: f64,
}

const PLAIN: Engine = Engine { rate: 60.0, air_accel: 600.0, lag: 0, wall: f64::INFINITY };

impl Engine {
    fn trace(self, drill: &[(u32, &str)]) -> String {
        let [run, accel, brake, jump, rising, falling, cut] = [150.0, 1200.0, 2400.0, 420.0, 1260.0, 1980.0, 0.5];
        let dt = 1.0 / self.rate;
        let held: Vec<_> = drill
            .iter()
            .flat_map(|&(ticks, held)| vec![held; (f64::from(ticks) * self.rate / 60.0) as usize])
            .collect();
        let [mut x, mut y, mut vx, mut vy] = [100.0_f64, 276.0, 0.0, 0.0];
        let mut was_jumping = false;
        let mut rows = String::from("t,x,y,buttons\n0,100,276,\n");
        for (step, logged) in held.iter().enumerate() {
            let has = |button| step >= self.lag && held[step - self.lag].contains(button);
            let way = f64::from(i32::from(has("Right")) - i32::from(has("Left")));
            let most = dt
                * if y < 276.0 {
                    self.air_accel
                } else if way == 0.0 {
                    brake
                } else {
                    accel
                };
            vx += (way * run - vx).clamp(-most, most);
            vy *= if was_jumping && !has("Jump") && vy < 0.0 { cut } else { 1.0 };
            vy = if has("Jump") && !was_jumping && y == 276.0 {
                -jump
            } else {
                vy + dt * if vy < 0.0 { rising } else { falling }
            };
            was_jumping = has("Jump");
            x = (x + vx * dt).min(self.wall);
            y = (y + vy * dt).min(276.0);
            vx *= f64::from(x < self.wall);
            vy *= f64::from(y < 276.0);
            rows += &format!("{:.5},{x:.3},{y:.3},{logged}\n", (step + 1) as f64 * dt);
        }
        rows
    }
}

fn matched(trace: &str) -> Value {
    Sandbox::with_games().write("drill.csv", trace).ok("match drill.csv --player walker")
}

#[track_caller]
fn assert_near(answer: &Value, settings: &[(&str, f64)], share: f64) {
    for (name, wanted) in settings {
        let found = answer["movement"][name].as_f64().unwrap_or_default();
        assert!((found - wanted).abs() <= share * wanted, "{name} is {found}, not {wanted}: {answer}");
    }
}

fn unshown(answer: &Value) -> Vec<&str> {
    items(&answer["unshown"]).iter().map(|row| row["setting"].as_str().unwrap()).collect()
}

const MAIN: [(&str, f64); 4] = [("run", 2.5), ("jump", 7.0), ("gravity", 0.35), ("fall_gravity", 0.55)];

#[test]
fn a_usual_controller_is_matched_at_any_rate() {
    for (rate, worst) in [(60.0, 2.0), (120.0, 4.0), (30.0, 4.0)] {
        let answer = matched(&Engine { rate, ..PLAIN }.trace(&DRILL));
        assert!(answer["worst"].as_f64().unwrap() <= worst, "{rate}: {answer}");
        assert_near(&answer, &MAIN, 0.08);
    }
    // Steps of another length stop in another distance, so only at 60 a second are these the engine's own numbers.
    let quick = [("accel", 0.333), ("brake", 0.667), ("air_accel", 0.167), ("jump_cut", 0.5)];
    assert_near(&matched(&PLAIN.trace(&DRILL)), &quick, 0.08);
}

#[test]
fn late_buttons_a_wall_and_no_buttons_at_all_are_allowed_for_and_told() {
    let bare: String =
        PLAIN.trace(&DRILL).lines().map(|row| format!("{}\n", row.rsplit_once(',').unwrap().0)).collect();
    let cases = [
        (Engine { lag: 1, ..PLAIN }.trace(&DRILL), "1 tick late"),
        (Engine { wall: 180.0, ..PLAIN }.trace(&DRILL), "met a wall"),
        (bare, "guessed"),
    ];
    for (trace, note) in cases {
        let answer = matched(&trace);
        assert!(answer["notes"].to_string().contains(note), "{note}: {answer}");
        assert_near(&answer, &MAIN, 0.08);
    }
}

#[test]
fn what_the_trace_does_not_show_is_named_and_left_as_it_was() {
    let answer = matched(&PLAIN.trace(&DRILL[..3]));
    for setting in ["jump", "gravity", "jump_cut", "max_fall", "air_accel", "coyote"] {
        assert!(unshown(&answer).contains(&setting), "{setting}: {answer}");
    }
    assert!(!unshown(&answer).contains(&"run") && !unshown(&answer).contains(&"brake"));
    assert_near(
        &answer,
        &[("jump", 7.6), ("gravity", 0.42), ("jump_cut", 0.4), ("max_fall", 8.0), ("buffer", 7.0)],
        0.0,
    );
    let sandbox = Sandbox::with_games();
    sandbox
        .write("still.csv", PLAIN.trace(&DRILL[..1]))
        .refuses("match still.csv --player walker", &["still.csv", "run each way"]);
    sandbox.refuses("match still.csv --player nobody", &["nobody", "no sprite"]);
}

#[test]
fn a_verdict_states_the_error_of_the_match_until_the_movement_changes() {
    let sandbox = Sandbox::with_games();
    let before = sandbox.write("drill.csv", PLAIN.trace(&DRILL)).read("sprites/walker.ron");
    sandbox.ok("match drill.csv --player sprites/walker.ron");
    assert_eq!(sandbox.read("sprites/walker.ron"), before);
    let answer = sandbox.ok("match drill.csv --player sprites/walker.ron --write");
    assert_eq!(sandbox.fields("sprites/walker.ron")["movement"], answer["movement"]);
    assert!(sandbox.read("sprites/walker.ron").starts_with("// Feet, Head"));
    let stated = || {
        serde_json::from_str::<Value>(&sandbox.run("solve levels/4-collision-room.ron --json").out).unwrap()["matched"]
            .clone()
    };
    assert_eq!(stated(), answer["worst"]);
    sandbox.replace("sprites/walker.ron", "run: 2.", "run: 3.");
    assert_eq!(stated(), Value::Null);
}
