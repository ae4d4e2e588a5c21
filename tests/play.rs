//! `play`, `match`, `book` and `train player`, as a user runs them.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

const QUICK: &str = "--depth 1 --width 2 --no-proofs";

fn run(folder: &Path, arguments: &[&str], input: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tsumego"));
    command
        .current_dir(folder)
        .args(arguments)
        .write_stdin(input)
        .assert()
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[track_caller]
fn shows(output: &[u8], parts: &[&str]) {
    let text = String::from_utf8_lossy(output);
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn a_person_plays_is_corrected_saves_and_can_load_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let input = "undo\nI5\nZ9\nC3\nB2\nhint\ngrade\nundo\nH8\nsave no/such.sgf\nresign\nA1\nsave my game.sgf\n";
    let game = run(
        folder.path(),
        &words(&format!("play --handicap 2 {QUICK}")),
        input,
    )
    .success();
    shows(
        &game.get_output().stdout,
        &[
            "komi is 0.5",
            "White plays",
            "no move to take back",
            "\"I5\" is not a point",
            "Z9 is off the 9x9 board",
            "C3 cannot be played: the point is occupied",
            "Try ",
            "no/such.sgf",
            "Black resigns. White wins.",
            "the game is over",
        ],
    );
    shows(
        &fs::read(folder.path().join("my game.sgf")).unwrap(),
        &["HA[2]", "RE[W+R]"],
    );
    let commands =
        "loadsgf my game.sgf 1\nplay w C3\nloadsgf my game.sgf 2\nloadsgf none.sgf\nloadsgf -\n";
    let engine = run(folder.path(), &["play", "--gtp"], commands).success();
    let expected = "= white\n\n? illegal move\n\n= black\n\n? cannot load file";
    shows(
        &engine.get_output().stdout,
        &[expected, "standard input carries the commands"],
    );
}

#[test]
fn two_passes_bring_the_count() {
    let arguments = format!("play --size 5 --colour white {QUICK}");
    let game = run(Path::new("."), &words(&arguments), &"pass\n".repeat(25)).success();
    shows(
        &game.get_output().stdout,
        &["Black has 25 points", "Black wins by 17.5."],
    );
}

#[test]
fn a_match_against_a_gtp_engine_is_saved_and_can_be_learnt_from() {
    let folder = tempfile::tempdir().unwrap();
    let player = format!("{QUICK} --no-resign");
    let rival = format!("'{}' play --gtp {player}", env!("CARGO_BIN_EXE_tsumego"));
    let mut arguments = words("match --size 5 --games 2 --json --output games.sgf --first");
    arguments.extend([&player, "--second", &rival]);
    let result = run(folder.path(), &arguments, "").success();
    let summary: serde_json::Value = serde_json::from_slice(&result.get_output().stdout).unwrap();
    // The same player has each side of the same opening.
    assert_eq!([&summary["wins"], &summary["losses"]], [1, 1]);
    assert_eq!(summary["win_rate"], 50.0);

    let mut generate = words("train player games --size 5 --games 2 --output more.sgf --engine");
    generate.push(&rival);
    run(folder.path(), &generate, "").success();
    run(
        folder.path(),
        &words("train player fit games.sgf more.sgf --steps 1 --output w.bin"),
        "",
    )
    .success();
    run(
        folder.path(),
        &words("play --gtp --weights w.bin --depth 1"),
        "genmove b\n",
    )
    .success();

    let broken = run(folder.path(), &words("match --second no-such-engine"), "").code(2);
    shows(
        &broken.get_output().stderr,
        &["cannot start no-such-engine"],
    );
}

#[test]
fn a_book_grows_skips_bad_records_and_is_refused_when_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let games = "(;SZ[9]RE[B+R];B[bb];W[ee]) (;SZ[13]RE[B+R];B[bb]) (;SZ[9];B[bb]) (;SZ[9]RE[W+1];B[bb];W[bb])";
    fs::write(folder.path().join("games.sgf"), games).unwrap();
    let build = words("book build games.sgf --output my.book");
    for total in ["in the book: 1", "in the book: 2"] {
        let built = run(folder.path(), &build, "").code(2);
        shows(&built.get_output().stdout, &["added: 1, skipped: 3", total]);
        let causes = [
            "games.sgf: game 2: the book is for 9x9",
            "names no winner",
            "cannot be played",
        ];
        shows(&built.get_output().stderr, &causes);
    }
    let shown = run(
        folder.path(),
        &words("book show --book my.book --after H2"),
        "",
    )
    .success();
    shows(
        &shown.get_output().stdout,
        &["E5        0      2   0 %  not played"],
    );
    let engine = run(
        folder.path(),
        &words("play --gtp --book my.book"),
        "genmove b\n",
    )
    .success();
    let reply = String::from_utf8_lossy(&engine.get_output().stdout);
    assert!(
        ["= B8", "= H8", "= B2", "= H2"].contains(&reply.trim()),
        "{reply}"
    );

    let path = folder.path().join("my.book");
    let damaged = fs::read_to_string(&path).unwrap().replace(" 2 0", " 9 0");
    fs::write(&path, &damaged).unwrap();
    for command in [build, words("play --book my.book")] {
        let refused = run(folder.path(), &command, "").code(2);
        shows(
            &refused.get_output().stderr,
            &["my.book: the book is damaged"],
        );
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
}
