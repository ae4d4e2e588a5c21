//! `tsumego grade` and the GTP analysis commands.

use serde_json::json;

use super::*;

/// White's two stones on the second line are lost, whoever moves first.
const TRAPPED: &str = "(;SZ[9]AB[cg][dg][eg][fg][ch][fh]AW[dh][eh])";

fn run(arguments: &str, input: &str) -> String {
    Folder::with(&[]).ok(input, arguments)
}

#[test]
fn a_lost_string_is_reported_as_text_and_as_json() {
    assert_has(&run("grade -", TRAPPED), "Dead: White D2 E2.");
    let text = run("grade - --static", TRAPPED);
    assert_has(&text, "White D2 E2: VERY_DANGEROUS");
    let white = |arguments| objects(&run(arguments, TRAPPED))[0]["strings"][1].take();
    let read = white("grade - --json");
    assert_eq!(read["liberties"], json!(["D1", "E1"]));
    assert_eq!(read["defence"], json!({"result": "captured", "move": null}));
    assert_eq!(white("grade - --json --static")["attack"], Value::Null);
}

#[test]
fn the_report_starts_with_the_turn_and_the_unsettled_groups() {
    let text = run("grade -", "(;SZ[9]PL[W]AB[ac:ec][eb][ea]AW[ab:db][da])");
    let lines = Vec::from_iter(text.lines());
    assert_eq!(lines[0], "White to play.");
    assert_has(lines[3], "Black kills with B9 (a), proven");
    assert_has(lines[3], "White lives with B9 (a), proven");
    assert_has(&text, "9 . a . @ X");
}

#[test]
fn a_bad_point_is_refused_and_the_engine_goes_on() {
    let script = "boardsize 9\nplay w A1\nplay b B1\nplay b B2\nattack E5\nowl_attack T19\nconnect A1 B1\ndefend\nattack A1\n";
    let output = run("play --gtp", script);
    let replies: Vec<&str> = output.split_terminator("\n\n").skip(4).collect();
    let expected = [
        "? E5 is empty",
        "? T19 is off the 9x9 board",
        "? the two stones must be of one colour",
        "? expected one point, got 0",
        "= 1 A2",
    ];
    assert_eq!(replies, expected);
}

#[test]
fn a_dangerous_grade_is_not_labelled_as_a_ko() {
    // Black's stone on C1 is in atari, and only a snapback protects it.
    let snapback = "(;SZ[6]AB[ad:ed][ae][ee][af][cf][ef]AW[be:de][bf])";
    let folder = Folder::with(&[]);
    folder.ok(snapback, "grade - --static --output graded.sgf");
    assert_has(&folder.read("graded.sgf"), "[cf:d]");
}

#[test]
fn group_questions_are_answered_in_the_words_of_gnu_go() {
    let walls = [("w", "A2 B2 C2 D2 D1"), ("b", "A3 B3 C3 D3 E3 E2 E1")];
    let mut script = String::from("boardsize 9\n");
    for (colour, stones) in walls {
        script.extend(stones.split(' ').map(|at| format!("play {colour} {at}\n")));
    }
    script += "owl_attack A2\nowl_defend A2\ndragon_status A2\n";
    script += "play w B1\nowl_attack A2\ndragon_status A2\nunconditional_status A1\n";
    let output = run("play --gtp", &script);
    let replies = output.split_terminator("\n\n");
    let answers: Vec<&str> = replies.filter(|reply| reply.trim() != "=").collect();
    let expected = [
        "= 1 B1",
        "= 1 B1",
        "= critical B1 B1",
        "= 0",
        "= alive",
        "= white_territory",
    ];
    assert_eq!(answers, expected);
}
