use serde_json::json;

use super::*;

const SOUND: &str = "(;B[ba]C[RIGHT])(;B[aa];W[ba])";

fn check(sgf: &str) -> (Value, i32) {
    let run = Folder::with(&[]).pipe(sgf, "check - --json");
    (objects(&run.out).remove(0), run.status)
}

/// The verdict, and each finding's kind and line.
fn outline(sgf: &str) -> String {
    let (audit, _) = check(sgf);
    let findings = audit["findings"].as_array().unwrap().iter();
    let findings: String = findings
        .map(|found| format!(" {} {}", found["kind"], found["line"]))
        .collect();
    format!("{}{findings}", audit["verdict"]).replace('"', "")
}

#[test]
fn a_sound_tree_passes() {
    assert_eq!(outline(&problem(SOUND)), "ok");
    assert_eq!(check(&problem(SOUND)).1, 0);
}

#[test]
fn a_misplaced_mark_is_two_faults_with_their_evidence() {
    let sgf = problem("(;B[ba])(;B[aa]C[Correct])");
    assert_eq!(
        outline(&sgf),
        "faults wrong_solution [A19] missed_solution [B19]"
    );
    let (audit, status) = check(&sgf);
    assert_eq!(audit["findings"][0]["evidence"][0], "B19");
    assert_ne!(audit["findings"][1]["evidence"], json!([]));
    assert_eq!(status, 1);
    let text = Folder::with(&[]).pipe(&sgf, "check -").out;
    assert_has(
        &text,
        "wrong_solution: Black A19 is marked right but fails: White is alive.",
    );
    assert_has(&text, " 19 1 2 . @ X .\n");
    assert_has(&text, "1 problem: 0 ok, 1 with faults, 0 undecided");
}

#[test]
fn only_the_faults_are_given_with_their_target_and_evidence_that_meets_the_files_reply() {
    let book = problem(SOUND) + &problem("(;B[aa]C[RIGHT])(;B[ba];W[ca])");
    let run = Folder::with(&[]).pipe(&book, "check - --only faults --json");
    let [audit] = &objects(&run.out)[..] else {
        panic!("{}", run.out)
    };
    assert_eq!((&audit["index"], run.status), (&json!(2), 1));
    assert_eq!(audit["target"], json!(["D19", "A18", "B18", "C18", "D18"]));
    assert_has(&audit["region"].to_string(), "B19");
    assert_eq!(audit["findings"][1]["evidence"], json!(["C19", "A19"]));
    let text = Folder::with(&[]).pipe(&book, "check -").out;
    assert_has(&text, "Then: White C19, Black A19. White is dead.");
}

#[test]
fn a_walled_in_problem_whose_only_line_fails_is_at_fault() {
    assert_eq!(
        outline(&problem(";B[aa];W[ba]")),
        "faults wrong_solution [A19] unlisted_solution [B19]"
    );
}

#[test]
fn faults_are_found_deep_in_the_tree() {
    // In this bulky five, Black's A18 as the third move gives only a ko.
    let bulky_five = "SZ[19]AB[ad][bd][cd][dd][ed][ec][eb][ea]AW[ac][bc][cc][dc][db][da][cb]PL[B]";
    let sgf = format!("(;{bulky_five};B[ba];W[bb](;B[ab]C[RIGHT])(;B[aa]))");
    assert_has(
        &outline(&sgf),
        "faults wrong_solution [B19,B18,A18] missed_solution [B19,B18,A19]",
    );
}

#[test]
fn an_illegal_move_is_a_fault_whatever_else_is_known() {
    let sgf = problem("(;B[ba]C[RIGHT];W[ba])");
    assert_eq!(outline(&sgf), "faults illegal_move [B19,B19]");
    assert_eq!(Folder::with(&[]).pipe(&sgf, "check - --nodes 1").status, 1);
}

#[test]
fn omissions_are_no_faults() {
    let sgf = problem("(;B[ba]C[RIGHT])(;B[aa])(;B[ca];W[aa])");
    assert_eq!(
        outline(&sgf),
        "ok missing_refutation [A19] missing_refutation [C19]"
    );
}

#[test]
fn a_forcing_move_that_postpones_the_solution_is_no_second_solution() {
    // E19 and F19 threaten to join the stones outside. Black blocks, and B19 is still needed.
    let sgf = "(;AB[ac:ec][eb][fb]AW[ab:db][da][ga][ha][hb]MA[ab](;W[ba]C[RIGHT])(;W[ea];B[fa]))";
    let run = Folder::with(&[]).pipe(sgf, "check - --json --region A19:F18");
    assert_eq!(column(&run.out, "verdict"), json!(["ok"]));
    assert_eq!(column(&run.out, "findings"), json!([[]]));
}

#[test]
fn a_move_that_is_listed_twice_is_one_move() {
    assert_eq!(outline(&problem("(;B[ba];W[aa])(;B[ba]C[RIGHT])")), "ok");
}

#[test]
fn what_cannot_be_judged_is_undecided_with_its_reason() {
    let reason = |sgf: &str| {
        let (audit, status) = check(sgf);
        assert_eq!((&audit["verdict"], status), (&json!("undecided"), 0));
        audit["reason"].to_string()
    };
    assert_has(&reason(&problem("")), "no solution");
    assert_has(
        &reason(&problem("AW[ba];B[fa]C[RIGHT]")),
        "Whatever Black plays",
    );
    assert_has(
        &reason(&problem("AB[ba];B[aa]C[RIGHT]")),
        "Even if Black plays elsewhere",
    );
    let starved = Folder::with(&[])
        .pipe(&problem(SOUND), "check - --nodes 1")
        .out;
    assert!(starved.starts_with("undecided"), "{starved}");
}

/// Why a tree is undecided.
fn doubt(sgf: &str, flags: &str) -> String {
    let run = Folder::with(&[]).pipe(sgf, format!("check - --json {flags}").trim());
    assert_eq!(column(&run.out, "verdict"), json!(["undecided"]));
    column(&run.out, "reason").to_string()
}

#[test]
fn a_wrong_move_that_works_only_by_a_way_out_is_no_fault() {
    // . . . . . . . . . . .    D18 lives.
    // O . O . O O X O O O O    G19 joins stones that may or may not be safe.
    // X X X X X X X O O O O
    let sgf = "(;AB[ac:gc][gb]AW[ab][cb][eb][fb][hb:kc](;W[db]C[RIGHT])(;W[ga]))";
    assert_has(
        &doubt(sgf, ""),
        "G19 is wrong only if the target can escape",
    );
}

#[test]
fn a_wrong_move_that_gives_up_stones_is_no_fault() {
    // . O . . O X    D18 saves every stone.
    // . . O . O X    A18 lives without those on the right.
    // O O X O X X
    // X X X X X X
    let stones = "AB[ad:fd][cc][ec][fa:fc]AW[ac][ba][bc][cb][dc][ea][eb]";
    let sgf = format!("(;{stones}(;W[db]C[RIGHT])(;W[ab]))");
    assert_has(&doubt(&sgf, ""), "A18 wrong. It saves a part of the target");
}

#[test]
fn a_tree_that_lacks_many_solutions_is_about_something_else() {
    let stones = "AB[cb][db][cc][bd][cd][ae]AW[eb][fb][dc][ec][ad][dd][be][ce][de][bf][ea]";
    let sgf = format!("(;{stones};W[da]C[RIGHT])");
    assert_has(&doubt(&sgf, "--goal kill"), "Many first moves");
}

#[test]
fn a_line_that_programs_read_differently_is_not_judged() {
    let trees = problem("(;B[ba]TE[1])(;B[aa];W[ba]TE[1])") + &problem(";B[aa]TR[aa]");
    let run = Folder::with(&[]).pipe(&trees, "check - --json");
    assert_eq!(
        column(&run.out, "verdict"),
        serde_json::json!(["ok", "undecided"])
    );
    assert_has(&run.out, "Programs disagree");
    assert_has(&run.err, "WGo.js");
}

#[test]
fn a_retake_marked_ko_is_played() {
    let retake = |mark| {
        let text = format!("(;SZ[9]AB[ba][ab]AW[ca][bb];W[aa];B[ba]{mark};W[cc])");
        Folder::with(&[])
            .pipe(&text, "check - --json --nodes 100")
            .out
    };
    assert_has(&retake(""), "illegal_move");
    assert!(!retake("KO[]").contains("illegal_move"));
}

#[test]
fn a_right_move_far_from_the_fight_is_a_fault_where_a_wrong_one_works() {
    let sgf = problem("(;B[ba])(;B[kk]C[RIGHT])");
    assert_eq!(
        outline(&sgf),
        "faults wrong_solution [L9] missed_solution [B19]"
    );
    assert_eq!(check(&sgf).0["findings"][0]["evidence"][0], "B19");
    assert_eq!(outline(&problem("(;B[ba]C[RIGHT])(;B[kk];W[ba])")), "ok");
}

#[test]
fn the_ends_of_the_lines_tell_the_question_however_they_are_marked() {
    // Each top corner has a straight three.
    let stones = "AB[ac:ec][eb][ea][oc:sc][oa][ob]AW[ab:db][da][pb:sb][pa]PL[B]";
    for (vital, side, name) in [("ba", "aa", ["B19", "A19"]), ("ra", "sa", ["S19", "T19"])] {
        let marked = |marks: [&str; 2]| {
            let [first, second] = marks;
            outline(&format!(
                "(;{stones}(;B[{vital}]{first})(;B[{side}];W[{vital}]{second}))"
            ))
        };
        assert_eq!(marked(["C[RIGHT]", ""]), "ok");
        let [right, wrong] = name;
        assert_eq!(
            marked(["", "C[RIGHT]"]),
            format!("faults wrong_solution [{wrong}] missed_solution [{right}]")
        );
    }
}

#[test]
fn solve_overrules_no_mark_that_check_does_not_fault() {
    // A18 lives only in part, so the file may have its reasons.
    let stones = "AB[ad:fd][cc][ec][fa:fc]AW[ac][ba][bc][cb][dc][ea][eb]";
    let folder = Folder::with(&[("a.sgf", &format!("(;{stones}(;W[db]C[RIGHT])(;W[ab]WV[]))"))]);
    folder.ok("", "solve a.sgf --output b.sgf");
    assert_has(&folder.read("b.sgf"), "W[ab]WV[]");
}

#[test]
fn a_right_move_behind_the_wall_is_judged() {
    // The group is dead after B19, so Black has time to play outside.
    assert_eq!(outline(&problem(";B[ba];W[];B[fb]C[RIGHT]")), "ok");
}
