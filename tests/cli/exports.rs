//! What is written for other programs.

use serde_json::json;

use super::*;

/// By a strict reader that is not ours.
#[track_caller]
fn assert_valid(text: &str) {
    for tree in sgf_parse::go::parse(text).unwrap() {
        assert_eq!(tree.validate(), Ok(()), "{text}");
    }
}

/// Writes the trees, and sees that they are valid and solve as the input did.
#[track_caller]
fn round_trip(input: &str, flags: &str) -> String {
    let folder = Folder::with(&[]);
    let first = folder.ok(input, &format!("solve - --json --output t.sgf {flags}"));
    let again = folder.ok("", "solve t.sgf --json");
    for key in ["goal", "target", "outcome", "proven", "ko"] {
        assert_eq!(column(&again, key), column(&first, key), "{key}");
    }
    assert_valid(&folder.read("t.sgf"));
    folder.read("t.sgf")
}

#[test]
fn the_starter_problems_are_written_validly_and_read_back_the_same() {
    round_trip(include_str!("../../problems/starter.sgf"), "");
}

#[test]
fn what_ff4_forbids_is_mended_and_nothing_is_lost() {
    let stones = "AB[AC][bc][cc][dc][ec][eb][ea][ea]AW[ab:db][da]";
    let lines = "(;B[ba]C[RIGHT]UC[1])(;B[aa]DO[];W[ba])(;B[ca]IT[]TR[aa]SQ[aa];W[ba])";
    let written = round_trip(
        &format!("(;GN[book]SO[shelf]{stones};SZ[9x9]GN[one]PL[1]{lines})"),
        "",
    );
    for kept in [
        "GN: book",
        "SO[shelf]",
        "GN[one]",
        "has DO",
        "has IT",
        "SQ: aa",
    ] {
        assert_has(&written, kept);
    }
}

#[test]
fn a_ko_ban_a_goal_a_region_and_a_target_are_kept() {
    let ko = "(;SZ[9]AB[ac:fc][fb][fa][ab]AW[aa][bb:eb][ca:da];W[ii];B[ba])";
    assert_has(&round_trip(ko, "--move 2 --target B8"), "TSUMEGOKO[aa]");
    round_trip(&problem("SQ[jj:kj]"), "--target A17");
    round_trip(&problem(""), "--goal capture --region A19:E17");
}

#[test]
fn a_folder_gets_a_file_for_each_file_under_its_own_name() {
    let three = problem("");
    let folder = Folder::with(&[("in/a.sgf", &three.repeat(2)), ("in/deep/a.sgf", &three)]);
    folder.ok("", "solve in --output out/");
    let trees = |name| folder.read(name).matches("FF[4]").count();
    assert_eq!(["out/a.sgf", "out/deep/a.sgf"].map(trees), [2, 1]);
    folder.refuses("solve in --output out", "exists");
    folder.refuses("solve in --output in/ --overwrite", "is an input");
    folder.refuses(
        "solve in/a.sgf in/deep/a.sgf --output new/",
        "would both be written",
    );
}

#[test]
fn goproblems_gets_its_keyword_and_no_pass() {
    let folder = Folder::with(&[]);
    let run = folder.run("solve starter#1-12 --output t.sgf --marks goproblems");
    assert_has(&run.err, "starter#9 is not written: it has no right move");
    let text = folder.read("t.sgf");
    assert_valid(&text);
    assert!(
        ["B[]", "W[]", "BM[", "GB["]
            .iter()
            .all(|it| !text.contains(it))
    );
    let verdicts = column(&folder.ok("", "check t.sgf --json"), "verdict");
    assert!(
        verdicts.as_array().unwrap().iter().all(|it| it == "ok"),
        "{verdicts}"
    );
}

#[test]
fn a_puzzle_for_online_go_has_its_tree_and_keeps_its_words() {
    let (folder, input) = (
        Folder::with(&[]),
        problem(&format!("GN[{HOSTILE_NAME}]C[Mine]")),
    );
    folder.ok(&input, "solve - --output t.json");
    let text = folder.read("t.json");
    assert!(!text.contains(['\u{1b}', '\u{9b}']));
    let puzzle = serde_json::from_str::<Value>(&text).unwrap()[0]["puzzle"].take();
    assert_eq!(puzzle["puzzle_description"], "Mine\nBlack to kill.");
    assert_eq!(puzzle["initial_state"]["white"], "daabbbcbdb");
    let first = &puzzle["move_tree"]["branches"][0];
    assert_eq!([&first["x"], &first["y"]], [1, 0]);
    assert_eq!(
        column(&folder.ok("", "check t.json --json"), "verdict"),
        json!(["ok"])
    );
}

/// What `solve` writes to a file of this name, with its warnings.
fn written(input: &str, flags: &str) -> (String, String) {
    let folder = Folder::with(&[]);
    let run = folder.pipe(input, &format!("solve - --output {flags}"));
    assert_eq!(run.status, 0, "{}", run.err);
    (folder.read(flags.split(' ').next().unwrap()), run.err)
}

const GOPROBLEMS: &str = "t.sgf --marks goproblems";

fn puzzle(input: &str) -> Value {
    serde_json::from_str::<Value>(&written(input, "t.json").0).unwrap()[0]["puzzle"].take()
}

#[test]
fn labels_marks_and_comments_come_out_as_they_went_in() {
    let long = "A long story. ".repeat(40) + "The end.";
    let input = problem(&format!(
        "SO[Shelf]LB[ba:A]SQ[ab]C[Black to play. {long}](;C[First.];B[ba]TR[da]C[Correct])(;B[aa])"
    ));
    let sgf = written(&input, GOPROBLEMS).0;
    for part in [
        "SO[Shelf]",
        "The end.]LB[ba:A]SQ[ab]",
        "B[ba]C[First.\nCorrect",
        "TR[da]",
    ] {
        assert_has(&sgf, part);
    }
    assert!(
        !sgf.contains("MA[") && !sgf.contains("Correct\nCorrect"),
        "{sgf}"
    );
    let puzzle = puzzle(&input);
    assert_eq!(
        puzzle["move_tree"]["marks"][0],
        json!({"x": 1, "y": 0, "marks": {"letter": "A"}})
    );
    assert_eq!(
        puzzle["move_tree"]["branches"][0]["marks"][0]["marks"],
        json!({"triangle": true})
    );
    assert_eq!(puzzle.get("bounds"), None);
    let sheet = written(&input, "t.html --sheet").0;
    for part in [
        ">A</text>",
        ">□</text>",
        ">△</text>",
        &long,
        "1: First.",
        "A at 1",
    ] {
        assert_has(&sheet, part);
    }
    let page = written(&input, "t.html").0;
    assert_has(&page, r#""marks":[[1,"A"],[19,"□"]]"#);
    assert_has(&page, r#""marks":[[3,"△"]]"#);
}

#[test]
fn the_authors_answer_stands_against_a_guess_and_the_opening_names_neither() {
    let input = problem("(;B[ca]C[RIGHT])(;B[aa])");
    for flags in ["t.sgf", GOPROBLEMS] {
        let sgf = written(&input, &format!("{flags} --nodes 1")).0;
        assert_has(&sgf, "C[Black to play.]\n(;B[ca]C[RIGHT])\n(;B[aa]))");
    }
    for flags in ["t.html --sheet", "t.html"] {
        let page = written(&input, &format!("{flags} --nodes 1")).0;
        assert_has(&page, "s answer is C19.");
        assert!(!page.contains("best guess"));
    }
    assert_has(&written(&input, "t.html --nodes 1").0, "\"playable\":true");
    assert_has(
        &written(&input, "t.html --sheet").1,
        "the proof overrules marks of the file. Black kills with B19.",
    );
    let dead = problem("AB[ba];B[aa]C[RIGHT]");
    assert_has(
        &written(&dead, GOPROBLEMS).1,
        "differs from the file's answer, which stands",
    );
}

#[test]
fn a_guess_stands_at_its_move_and_is_no_solution() {
    let guess = written(&problem(""), "t.sgf --nodes 1").0;
    assert_has(&guess, "C[Black to play.];B[");
    assert_has(&guess, "DO[]C[Unproven, a best guess");
    assert_eq!(written(&guess, "t.sgf --nodes 1").0, guess);
    let (proven, warnings) = written(&guess, "t.sgf");
    assert!(
        !proven.contains("DO") && !proven.contains("original") && warnings.is_empty(),
        "{proven}"
    );
}

#[test]
fn a_target_that_the_position_does_not_draw_is_marked() {
    assert_has(&written(&problem("M[ab]"), GOPROBLEMS).0, "MA[ab]");
    assert_has(
        &written(&problem("TR[ec]"), &format!("{GOPROBLEMS} --target A18")).0,
        "TR[ec]MA[ab]",
    );
}

#[test]
fn a_key_gives_every_right_first_move() {
    let sheet = written(
        "(;AW[fb:lb]AB[db:eb][ec:mc][mb:nb]PL[B];B[fa]C[RIGHT])",
        "t.html --sheet",
    )
    .0;
    assert_has(&sheet, "Black kills with F19. Also right: M19");
}

#[test]
fn a_site_can_play_every_reply_and_each_has_a_right_answer() {
    let input = problem(
        ";B[ba](;W[jj]C[Idle.])(;W[aa]C[FORCE];B[ca]C[Good.CHOICERIGHT])(;W[ca];B[aa]C[RIGHT])",
    );
    let guessed = written(&input, &format!("{GOPROBLEMS} --nodes 1")).0;
    assert_has(
        &guessed,
        "B[ba]C[If White K10: Idle.]\n(;W[aa]C[CHOICE FORCE];B[ca]C[Good.\nRIGHT])\n(;W[ca]C[CHOICE];B[aa]C[RIGHT])",
    );
    assert_has(&written(&input, GOPROBLEMS).0, "W[jj]C[Idle.\nCHOICE];B[");
    let sideline = problem(";B[ba](;W[aa];B[ca]C[RIGHT])(;W[ca];B[aa]LB[ba:A]C[Dead too.])");
    assert_has(
        &written(&sideline, &format!("{GOPROBLEMS} --nodes 1")).0,
        "B[ba]C[If White C19, Black A19: Dead too. A is B19.];W[aa]",
    );
    let text = puzzle(&input).to_string();
    assert!(
        ["CHOICE", "FORCE", "RIGHT"]
            .iter()
            .all(|it| !text.contains(it)),
        "{text}"
    );
}

#[test]
fn an_svg_stops_at_its_limit_and_says_so() {
    let folder = Folder::with(&[("many.sgf", &problem("").repeat(1002))]);
    folder.refuses(
        "solve many.sgf --output t.svg --nodes 1",
        "the limit of an SVG, and lacks 2",
    );
    assert_eq!(folder.read("t.svg").matches("many.sgf#").count(), 1000);
}

#[test]
fn a_problem_that_is_turned_moved_or_recoloured_is_a_repeat() {
    let side = |stones: &str| format!("(;{stones})");
    let book = [
        side("GN[first]AB[fc:lc][fa:fb][la:lb]AW[gb:kb][ga]PL[B]"),
        side("AW[ch:cn][ah:bh][an:bn]AB[bi:bm][am]PL[W]"),
        side("AB[fc:lc][fa:fb][la:lb]AW[gb:kb][ga]PL[W]"),
        side("AB[bc:hc][ba:bb][ha:hb]AW[cb:gb][ca]PL[B]"),
    ];
    let found = Folder::with(&[]).ok(&book.concat(), "check - --json");
    assert_eq!(
        column(&found, "repeats"),
        json!([null, "first", null, null])
    );
}
