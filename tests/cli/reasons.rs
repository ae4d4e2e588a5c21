//! Reasons and themes.

use serde_json::json;
use tsumego::{Budget, Move, Options, Reader, ReasonKind, Solver};

use super::*;

/// Rows in the top left corner, separated by slashes, with Black to play.
fn diagram(rows: &str) -> String {
    let rows = String::from_iter(rows.split('/').map(|row| format!("$$ | {row}\n")));
    format!("$$B\n$$ +----------------\n{rows}")
}

fn solved(rows: &str, flags: &str) -> Value {
    let arguments = format!("solve - --json {flags}");
    objects(&Folder::with(&[]).ok(&diagram(rows), &arguments)).remove(0)
}

const SNAPBACK: &str = ". X . . O O . ./. X @ @ X O . ./. X X X X O . ./. . . . . O . .";
const SHORT: &str = ". O . O X . ./. X O O X . ./. . . O X . ./. O . X X . ./X X X X X . .";

#[test]
fn each_kind_of_reason_is_found_with_its_points() {
    let ladder = ". . . . . . . ./. . . . . . . ./. . . . . . . ./. . . . . . X ./. . . . . @ X ./. . . . . X . .";
    let net = ". . . . . . ./. O . . . . ./. . . . . . ./. . . . . X ./. . . . @ X ./. . . X X O .";
    let under = "X X X . X X X O ./O O . O X X X O ./X X X X O O X O ./O O O O O O O O .";
    for (rows, kind, points, theme) in [
        (SNAPBACK, "snapback", json!(["D19"]), "throw-in"),
        (
            SHORT,
            "shortage_of_liberties",
            json!(["C19"]),
            "shortage-of-liberties",
        ),
        (ladder, "ladder", json!(["F15"]), "ladder"),
        (net, "net", json!(["E15"]), "net"),
        (
            under,
            "under_the_stones",
            json!(["E18"]),
            "under-the-stones",
        ),
        (
            "X . . O X ./O O O O X ./X X X X X .",
            "dead_shape",
            json!(["A19", "B19", "C19"]),
            "sacrifice",
        ),
    ] {
        let found = solved(rows, "");
        assert_eq!(
            [&found["why"]["kind"], &found["why"]["points"]],
            [&json!(kind), &points]
        );
        assert_has(&found["themes"].to_string(), theme);
        assert_eq!(found["why"]["line"], found["line"]);
    }
    let link = solved(SNAPBACK, "--after pass");
    assert_eq!(
        [&link["why"]["kind"], &link["line"]],
        [&json!("link"), &json!(["D19"])]
    );
}

#[test]
fn the_starter_problems_have_their_textbook_reasons() {
    let found = objects(&Folder::with(&[]).ok("", "solve --json"));
    assert!(found.iter().all(|it| it["why"].is_object()));
    for (name, kind, points, words) in [
        ("bulky-five", "dead_shape", None, "a bulky five"),
        ("rabbity-six", "dead_shape", None, "a rabbity six"),
        ("square-four", "dead_shape", None, "a square four"),
        (
            "bent-four-in-the-corner",
            "bent_four",
            None,
            "can only wait",
        ),
        (
            "false-eye",
            "false_eye",
            Some(json!(["C1"])),
            "only one eye, at A1",
        ),
        (
            "straight-four",
            "miai",
            Some(json!(["B1", "C1"])),
            "has two eyes",
        ),
        (
            "straight-three-live",
            "two_eyes",
            Some(json!(["A1", "C1"])),
            "White has",
        ),
        (
            "seki-three-inside",
            "seki",
            Some(json!(["B1", "F1"])),
            "B1 or F1",
        ),
        (
            "bent-four-ko",
            "ko",
            Some(json!(["A2", "A1"])),
            "White's fate",
        ),
    ] {
        let why = &found.iter().find(|it| it["name"] == name).unwrap()["why"];
        assert_eq!(why["kind"], kind, "{name}");
        assert!(points.is_none_or(|it| it == why["points"]), "{why}");
        assert_has(why["text"].as_str().unwrap(), words);
    }
}

#[test]
fn a_reason_changes_no_result_and_its_line_keeps_the_outcome() {
    let starter = include_bytes!("../../problems/starter.sgf").as_slice();
    let (mut solver, mut options) = (Solver::new(16 << 20), Options::default());
    options.budget = Budget::nodes(300_000);
    for record in Reader::new("starter", starter) {
        let problem = record.unwrap().problem;
        let plain = solver.solve(&problem, &options).unwrap();
        let full = solver.explain(&problem, &options).unwrap();
        assert_eq!(
            (plain.outcome, plain.proven, plain.best_move, plain.ko),
            (full.outcome, full.proven, full.best_move, full.ko)
        );
        assert!(full.nodes <= plain.nodes + plain.nodes / 10 + 1500);
        let (why, mut judge) = (
            full.why.unwrap(),
            solver.judge(&problem, options.budget).unwrap(),
        );
        assert_eq!(judge.outcome(&why.line), Some(plain.outcome), "{why:?}");
        if let (ReasonKind::Miai, &[a, b]) = (why.kind, &why.points[..]) {
            let waits = plain.best_move.is_none() && why.line.is_empty();
            for pair in [[a, b], [b, a]] {
                let wins = |judge: &mut tsumego::Judge, start: &[Move]| {
                    judge.outcome(&[start, &pair.map(Move::Play)].concat()) == Some(plain.outcome)
                };
                assert!(wins(&mut judge, &why.line) || waits && wins(&mut judge, &[Move::Pass]));
            }
        }
    }
}

#[test]
fn a_failed_move_is_refuted_up_to_its_reason_and_a_guess_has_none() {
    let folder = Folder::with(&[("a.sgf", &problem(""))]);
    let text = folder.ok("", "solve a.sgf --after A19");
    assert_has(&text, " 19 1 2 □ @ X");
    assert_has(&text, "Line: Black A19, White B19\nWhy: White has two eyes");
    assert_has(&folder.ok("", "solve a.sgf"), "Themes: placement, nakade");
    let guess = objects(&folder.ok("", "solve a.sgf --nodes 1 --json")).remove(0);
    assert_eq!(
        [&guess["why"], &guess["themes"]],
        [&Value::Null, &json!([])]
    );
}

#[test]
fn only_takes_themes_also_of_a_resumed_or_certified_run() {
    let files = [
        ("a.sgf", &problem("GN[three]")),
        ("b.txt", &diagram(SNAPBACK)),
    ];
    let folder = Folder::with(&files.map(|(name, text)| (name, text.as_str())));
    let chosen = |flags: &str| {
        column(
            &folder.ok("", &format!("solve a.sgf b.txt --json {flags}")),
            "file",
        )
    };
    assert_eq!(chosen("--only snapback"), json!(["b.txt"]));
    assert_eq!(chosen("--only nakade,snapback"), json!(["a.sgf", "b.txt"]));
    assert_eq!(chosen("--only nakade,ko"), json!([]));
    assert_eq!(
        chosen("--only nakade --certificate proofs"),
        json!(["a.sgf"])
    );
    for name in ["first.sgf", "again.sgf"] {
        chosen(&format!("--only nakade --resume done --output {name}"));
    }
    assert_has(&folder.read("again.sgf"), "a straight three");
    assert_eq!(folder.read("again.sgf"), folder.read("first.sgf"));
}

#[test]
fn a_key_has_failure_diagrams() {
    let folder = Folder::with(&[("a.sgf", &problem(""))]);
    folder.ok("", "solve a.sgf --sheet --output sheet.html");
    let sheet = folder.read("sheet.html");
    let (exercises, key) = sheet.split_once("Answers 1–1").unwrap();
    assert!(!exercises.contains("straight three"));
    for part in [
        "a straight three",
        "Failure: A19",
        "Failure: C19",
        "After 1, White is alive. White has two eyes",
    ] {
        assert_has(key, part);
    }
}

#[test]
fn the_terminal_says_that_a_tree_was_cut_short() {
    let folder = Folder::with(&[(
        "a.txt",
        &diagram(". . . . . . . X ./O O O O O O O X ./X X X X X X X X ."),
    )]);
    let run = |flags: &str| {
        folder.ok(
            "",
            &format!("solve a.txt --output t.sgf --overwrite {flags}"),
        )
    };
    let nodes = column(&run("--json"), "nodes")[0].as_u64().unwrap();
    let warning = "The budget ran out before the tree was complete.";
    assert_has(&run(&format!("--nodes {}", nodes + 1)), warning);
    assert!(!run("").contains(warning));
}

#[test]
fn stones_that_can_connect_out_are_no_eye() {
    // Black's two stones on the edge are in atari, and can be joined to the wall at A14.
    let rows =
        ". . . . @ X ./@ @ @ @ @ X ./@ @ X X X X ./X @ X . . . ./X @ X . . . ./. X X . . . .";
    assert_eq!(solved(rows, "")["why"]["kind"], "miai");
}
