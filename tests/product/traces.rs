//! `trace`: reading what another engine logged, and naming its faults.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, items};

/// The walker stands at y 276. There is a thin wall at 200, a OneWay from 300 to 360, and spikes at 400.
fn game() -> Sandbox {
    let sandbox = Sandbox::with_games();
    sandbox
        .write("sprites/bug.ron", "Sprite(version: 1, size: (16, 16), boxes: [(kind: Death, x: 4, y: 4, w: 8, h: 8)])");
    sandbox.write(
        "levels/level.ron",
        r#"Level(version: 1, size: (640, 360), player: (sprite: "walker", x: 100, y: 276),
        platforms: [(x: 0, y: 304, w: 560, h: 16, kind: Solid), (x: 200, y: 200, w: 2, h: 104, kind: Solid),
            (x: 300, y: 200, w: 60, h: 4)],
        viruses: [(sprite: "bug", x: 400, y: 288)])"#,
    );
    sandbox
}

fn ask(sandbox: &Sandbox, text: &str, flags: &str) -> Value {
    let ran = sandbox.write("run.csv", text).run(&format!("trace run.csv --level levels/level.ron --json {flags}"));
    let answer: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{text}: {ran:?}"));
    assert_eq!(ran.code, Some(i32::from(!items(&answer["findings"]).is_empty())));
    answer
}

/// Each row is `x,y` and then any buttons and event. Each finding is its code and its tick.
fn findings(sandbox: &Sandbox, rows: &[&str]) -> Vec<String> {
    let rows: String = rows.iter().enumerate().map(|(tick, row)| format!("{tick},{row}\n")).collect();
    let answer = ask(sandbox, &format!("tick,x,y,buttons,event\n{rows}"), "");
    items(&answer["findings"])
        .iter()
        .map(|found| format!("{} {}", found["code"].as_str().unwrap(), found["tick"]))
        .collect()
}

#[test]
fn the_classic_faults_are_named_once_each() {
    let sandbox = game();
    let cases: [(&[&str], &[&str]); 8] = [
        (&["100,276", "170,276", "240,276"], &["passed-through 2"]),
        (&["100,276", "100,280", "100,281", "100,276", "100,279"], &["inside-solid 1", "inside-solid 4"]),
        (&["180,276", "186,276"], &["inside-solid 1"]),
        (&["320,150", "320,170", "320,190", "320,230"], &["passed-through 2"]),
        (&["320,160", "320,170", "320,175", "320,175"], &["inside-solid 2"]),
        (&["370,276", "395,276", "400,276", "405,276", "430,276"], &["missed-hit 1"]),
        (&["370,276", "380,276,,died"], &["unfair-death 1"]),
        (&["20,276", "21,276,,Died"], &["unfair-death 1"]),
    ];
    for (rows, wanted) in cases {
        assert_eq!(findings(&sandbox, rows), wanted, "{rows:?}");
    }
    let answer = ask(&sandbox, "tick,x,y,event\n0,370,276\n\n1,386,276,died", "");
    let said = "it died with its Death box 4 px from the virus \"bug\" at 400, 288; its whole frame did meet it";
    assert_eq!([&answer["findings"][0]["message"], &answer["findings"][0]["line"]], [&json!(said), &json!(4)]);
}

#[test]
fn what_a_sound_engine_does_is_no_fault() {
    let sandbox = game();
    let cases: [&[&str]; 7] = [
        // It rests a little off the floor, stops at the wall, and goes round the wall's top in one step.
        &["100,275.92", "150,276.4", "183.08,276"],
        &["180,200", "180,170", "205,170", "205,200"],
        &["183,190", "183,171", "200,180"],
        // It drops through the OneWay on purpose, and jumps up through it.
        &["320,172", "320,176,Down Jump", "320,200", "320,160"],
        // It tells of a death a tick late, dies in a pit, and is put far away.
        &["380,276", "395,276", "415,276,,died"],
        &["580,276", "580,340,,died"],
        &["100,276", "5000,276"],
    ];
    for rows in cases {
        assert_eq!(findings(&sandbox, rows), [""; 0], "{rows:?}");
    }
}

#[test]
fn boxwrights_own_wins_have_no_faults_and_never_part() {
    let sandbox = Sandbox::with_games();
    for level in ["1-first-sector", "6-the-climb", "8-beetle-wood", "9-bell-tower", "10-the-crypt"] {
        let replay = boxwright::Replay::load(sandbox.path(&format!("levels/replays/{level}.ron"))).unwrap();
        let fields = sandbox.fields(&format!("levels/replays/{level}.ron"));
        let held = items(&fields["inputs"]).iter().flat_map(|hold| vec![&hold[1]; hold[0].as_u64().unwrap() as usize]);
        let start = sandbox.fields(&format!("levels/{level}.ron"))["player"].clone();
        let mut rows = vec![json!({ "tick": 0, "x": start["x"], "y": start["y"], "buttons": [] }).to_string()];
        let played = sandbox.ok(&format!("replay levels/replays/{level}.ron --trace"));
        for (step, buttons) in items(&played["trace"]).iter().zip(held) {
            rows.push(json!({ "tick": step["tick"], "x": step["x"], "y": step["y"], "buttons": buttons }).to_string());
        }
        let answer =
            sandbox.write("run.jsonl", rows.join("\n")).ok(&format!("trace run.jsonl --level levels/{level}.ron"));
        assert_eq!([&answer["departs"], &answer["ticks"]], [&Value::Null, &json!(replay.inputs.ticks())], "{level}");
    }
}

#[test]
fn a_trace_as_people_save_it_reads_like_a_clean_one() {
    let sandbox = game();
    let gist = |text: &str, flags: &str| {
        let answer = ask(&sandbox, text, flags);
        let found = &answer["findings"][0];
        json!([answer["departs"], answer["ticks"], found["code"], found["tick"], found["x"], found["y"]])
    };
    let clean = gist("t,x,y,buttons\n0,170,276,\n0.05,170.75,276,Right\n0.1,240.25,276,Right Jump\n", "");
    assert_eq!(clean, json!([6, 6, "passed-through", 6, 240, 276]));
    let alike = [
        ("\u{feff}Y;Buttons;T;X\r\n276;;0;170\r\n;;;\r\n276;right;0,05;170,75\r\n276;JUMP RIGHT;0,1;240,25", ""),
        (
            "sep=,\n\"t\",\"x\",\"y\",\"buttons\"\n7,170,276,\n\"7,05\",\"170,75\",276,Right\n\"7,1\",\"240,25\",276,Right+Jump",
            "",
        ),
        (
            "Run 4\n\ntick\tx (px)\ty (px)\tvx\tbuttons\n10\t170\t276\t0\n13\t170.75\t276\t1\tRight\n16\t240.25\t276\t9\tRight Jump",
            "",
        ),
        ("t   x   y   buttons\n0   170   276\n.05   170.75   276   Right\n1e-1   240.25   276   Right Jump\n", ""),
        (
            "Engine v4\nmain.js:9 {\"t\":0,\"x\":170,\"y\":276,\"buttons\":[]}\n{\"T\":0.05,\"x\":170.75,\"y\":276,\"buttons\":\"Right\"},\n\
             {\"t\":0.1,\"x\":240.25,\"y\":276,\"buttons\":[\"Right\",\"Jump\"],\"event\":null}",
            "",
        ),
        ("t,x,y,buttons\n0,180,304,\n0.05,180.75,304,Right\n0.1,250.25,304,Right Jump\n", "--origin feet"),
        (
            "t,x,y,buttons\n0,18,\u{2212}29,\n0.05,18.075,-29,Right\n0.1,25.025,-29,Right Jump\n",
            "--origin centre --scale 10 --y-up",
        ),
        ("t,x,y,buttons\n0,170,84,\n0.05,170.75,84,Right\n0.1,240.25,84,Right Jump\n", "--y-up"),
    ];
    for (text, flags) in alike {
        assert_eq!(gist(text, flags), clean, "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_wrong_is_named_with_its_line() {
    let sandbox = game();
    let cases = [
        ("x,y\n1,2", ":1:", "`tick` or `t`"),
        ("tick,x,y\n", "run.csv", "no rows"),
        ("tick,x,y\n0,1,2\n\n\n1,abc,2", ":5:", "`abc` is not a number"),
        ("tick,x,y\n# a remark, too\n#DIV/0!,1,2", ":3:", "`#DIV/0!` is not a number"),
        ("tick,x,y\n0,1,2\n1,NaN,2", ":3:", "not a number"),
        ("t,x,y\n0,1,2\n0,016,1,5,2", ":3:", "decimal comma"),
        ("tick;x;y\n0;900;276\n1;1,250;276", ":3:", "may part thousands"),
        ("tick;x;y\n1.000;948;276\n1.001;1.004;276", ":2:", "the point in `1.000`"),
        ("tick,x,y\n5,1,2\n4,1,2", ":3:", "earlier than on line 2"),
        ("tick,x,y\n0,1,2\ntick,x,y\n1,1,2", ":3:", "second attempt"),
        ("t,x,y\n0,1,2\n16.7,1,2\n33.3,1,2", ":3:", "milliseconds"),
        ("tick,x,y,X\n0,1,2,3", ":1:", "two values are called `x`"),
        ("tick,x,y,buttons\n0,1,2,Space", ":2:", "`Space` is no button"),
        ("tick,x,y,event\n0,1,2,dead", ":2:", "`dead` is no event"),
        ("tick,x,y\n0,1,2\n1,1", ":3:", "there is no `y`"),
        ("tick,x,y\n0,1,2\n1e12,1,2", ":3:", "ten hours"),
        ("{\"t\":0,\"x\":1,\"y\":2}\n{\"t\":1,\"x\":", ":2:", "cut short"),
    ];
    for (text, place, cause) in cases {
        sandbox.write("run.csv", text).refuses("trace run.csv --level levels/level.ron", &[place, cause]);
    }
}
