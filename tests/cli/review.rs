//! `tsumego review`

use serde_json::json;

use super::*;

/// White leaves a straight three in the top left corner, and Black kills it at B13.
fn game(properties: &str, sequel: &str) -> String {
    let stones = "AB[ac:ec][eb][ea][gd][cf][ck]AW[ab:db][da][kc][kg][kk]";
    format!("(;SZ[13]{properties}{stones};W[mm];B[ba]{sequel})\n")
}

fn folder() -> Folder {
    Folder::with(&[("game.sgf", &game("PB[Ann]PW[Bo]C[Mine]", ""))])
}

#[test]
fn a_mistake_is_told_in_words_and_in_json() {
    let text = folder().ok("", "review game.sgf");
    assert_has(&text, "Move 1, White N1: group lost, about 16 points.");
    assert_has(&text, "Black punished it.");
    let found = objects(&folder().ok("", "review game.sgf --json")).remove(0);
    let keys = ["number", "colour", "played", "before", "after", "better"];
    assert_eq!(
        json!(keys.map(|key| &found[key])),
        json!([1, "W", "N1", "alive", "dead", "B13"])
    );
    assert_has(&text, "Why 1 fails: White's eye space is a straight three");
    assert_eq!(
        [&found["why"]["kind"], &found["why"]["line"]],
        [&json!("dead_shape"), &json!(["B13"])]
    );
    assert_eq!([&found["punished"], &found["proven"]], [true, true]);
}

#[test]
fn the_game_is_written_back_whole_with_comments_and_variations() {
    let folder = folder();
    folder.ok("", "review game.sgf --output seen.sgf");
    let seen = folder.read("seen.sgf");
    for part in [
        "C[Mine]",
        "PB[Ann]",
        "group lost",
        "W[ba]",
        "The better move.",
        "B[ba]C[White's eye space is a straight three",
        "SQ[aa]",
    ] {
        assert_has(&seen, part);
    }
    folder.ok("", "review seen.sgf --output again.sgf");
    assert_eq!(folder.read("again.sgf"), seen);
    folder.refuses(
        "review game.sgf --output game.sgf --overwrite",
        "is an input",
    );
}

#[test]
fn the_problems_are_solved_and_pass_their_check() {
    let folder = folder();
    assert_has(
        &folder.ok("", "review game.sgf --problems book.sgf"),
        "1 problem written",
    );
    assert_eq!(
        column(&folder.ok("", "solve book.sgf --json"), "move"),
        json!(["B13"])
    );
    assert_eq!(
        column(&folder.ok("", "check book.sgf --json"), "verdict"),
        json!(["ok"])
    );
}

#[test]
fn a_player_is_chosen_by_name() {
    let folder = folder();
    let numbers = |name| {
        column(
            &folder.ok("", &format!("review . --json --player {name}")),
            "number",
        )
    };
    assert_eq!([numbers("bo"), numbers("Ann")], [json!([1]), json!([])]);
    folder.refuses("review . --player Cy", "no game has a player named Cy");
}

#[test]
fn a_game_is_reviewed_up_to_an_illegal_move_and_a_bad_one_stops_no_other() {
    let folder = Folder::with(&[
        ("games/1.sgf", &game("", ";W[ba]")),
        ("games/2.sgf", "(;SZ[99];B[aa])"),
        ("games/3.sgf", &game("", "")),
    ]);
    let run = folder.run("review games --json");
    run.assert_refused("reviewed up to that move");
    assert_has(&run.err, "move 3");
    assert_has(&run.err, "2.sgf");
    assert_eq!(column(&run.out, "number"), json!([1, 1]));
}

#[test]
fn a_players_name_stays_text() {
    let folder = Folder::with(&[("game.sgf", &game(&format!("PB[{HOSTILE_NAME}]PW[Bo]"), ""))]);
    for name in ["seen.html", "seen.svg"] {
        let text = folder.ok("", &format!("review game.sgf --output {name}"));
        assert!(!text.contains('\u{1b}') && !folder.read(name).contains("<b>"));
    }
}
