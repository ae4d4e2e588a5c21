//! Choosing problems, and the trees that answer a pupil.

use serde_json::json;

use super::*;

fn numbers(lines: &str, key: &str) -> Vec<f64> {
    Vec::from_iter(objects(lines).iter().map(|it| it[key].as_f64().unwrap()))
}

fn tree(input: &str, flags: &str) -> String {
    let folder = Folder::with(&[]);
    folder.ok(input, &format!("solve - --output t.sgf {flags}"));
    folder.read("t.sgf").replace('\n', " ")
}

#[test]
fn the_carpenters_square_is_far_harder_than_a_straight_three() {
    let found = Folder::with(&[]).ok("", "solve starter#3,20 --json");
    let [square, three] = numbers(&found, "difficulty")[..] else {
        panic!("there are two")
    };
    assert!(square > -2.0 && three < -8.0, "{square} {three}");
    assert_eq!(
        objects(&found)[1]["rank"],
        format!("{}k", 1.0 - three.round())
    );
}

#[test]
fn results_are_chosen_and_sorted() {
    let folder = Folder::with(&[]);
    let chosen = |flags| folder.ok("", &format!("solve starter#4-50 --json {flags}"));
    let all = numbers(&chosen("--sort difficulty"), "difficulty");
    assert!(all.len() == 47 && all.is_sorted());
    let weak = Vec::from_iter(all.iter().copied().filter(|it| it.round() <= -9.0));
    assert_eq!(
        numbers(&chosen("--rank ..10k --sort difficulty"), "difficulty"),
        weak
    );
    let spread = numbers(&chosen("--sort difficulty --limit 3"), "difficulty");
    assert_eq!(spread, [all[0], all[16], all[32]]);
    let kinds = objects(&chosen("--only proven,ko,seki,live"));
    assert!(kinds.iter().all(|it| it["goal"] == "live"));
    let outcomes =
        std::collections::BTreeSet::from_iter(kinds.iter().map(|it| it["outcome"].as_str()));
    assert_eq!(outcomes, [Some("ko"), Some("seki")].into());
    folder.refuses("solve --rank 12..5", "expected a rank");
    folder.refuses("solve --sheet --output t.sgf", "--sheet needs");
}

#[test]
fn a_worksheet_has_no_answer() {
    let folder = Folder::with(&[]);
    folder.ok(&problem(""), "solve - --sheet --output t.svg");
    let sheet = folder.read("t.svg");
    assert_has(&sheet, "1. Black to kill.");
    assert!(!sheet.contains("B19") && !sheet.contains(">1</text>"));
}

#[test]
fn twin_solutions_are_both_in_the_tree_and_a_file_may_not_call_one_wrong() {
    let seven = "(;AW[fb:lb]AB[db:eb][ec:mc][mb:nb]PL[B]";
    let written = tree(&format!("{seven})"), "");
    assert!(
        written.contains("(;B[fa] ") && written.contains("(;B[la] "),
        "{written}"
    );
    let run = Folder::with(&[]).pipe(
        &format!("{seven}(;B[fa]C[RIGHT])(;B[la]))"),
        "check - --json",
    );
    assert_has(&run.out, "missed_solution");
}

#[test]
fn a_throw_in_is_shown_captured_and_answered() {
    let written = tree("(;AW[ab:cb][ba][db][ea]AB[ac:dc][eb:fb][ga]PL[B])", "");
    assert_has(&written, "W[ca]");
}

#[test]
fn a_refuted_line_loses_its_keyword_and_a_proof_replaces_a_guess() {
    let written = tree(&problem("(;B[aa]C[RIGHT Well seen.])(;B[ba])"), "");
    assert_has(&written, "B[aa]C[Wrong. Well seen.");
    let square = include_str!("../../problems/starter.sgf")
        .lines()
        .find(|it| it.contains("l-plus-one-kill"));
    let guess = tree(square.unwrap(), "--nodes 1");
    assert_has(&guess, "Unproven, a best guess");
    let folder = Folder::with(&[]);
    folder.ok(square.unwrap(), "solve - --nodes 1 --output a.sgf");
    folder.ok("", "solve a.sgf --output b.sgf");
    assert!(!folder.read("b.sgf").contains("Unproven"));
}

#[test]
fn an_unmarked_capture_is_judged_by_the_files_own_lines() {
    let stones = "(;AW[eb][hb][hc][ic]AB[db][dc][ec][fd]PL[B]";
    let verdict = |lines| {
        column(
            &Folder::with(&[])
                .pipe(&format!("{stones}{lines})"), "check - --json")
                .out,
            "verdict",
        )
    };
    let (works, fails) = (";B[fb];W[ea];B[fa];W[da];B[ca]", ";B[ea];W[fb]");
    assert_eq!(
        verdict(format!("({works}C[RIGHT])({fails})")),
        json!(["ok"])
    );
    assert_eq!(
        verdict(format!("({works})({fails}C[RIGHT])")),
        json!(["faults"])
    );
}

#[test]
fn a_page_is_not_made_from_a_resumed_tree_that_lacks_its_asides() {
    let folder = Folder::with(&[("a.sgf", &problem(""))]);
    let skips = |output| {
        folder
            .ok(
                "",
                &format!("solve a.sgf --resume r.jsonl --output {output}"),
            )
            .contains("skipped")
    };
    assert_eq!(
        ["1.sgf", "1.html", "2.html", "2.sgf"].map(skips),
        [false, false, true, true]
    );
    assert_eq!(folder.read("1.sgf"), folder.read("2.sgf"));
}

#[test]
fn a_rank_that_cannot_be_read_is_named_with_its_line() {
    let book = ["a", "b", "c"].map(|name| problem(&format!("GN[{name}]")));
    let folder = Folder::with(&[("book.sgf", &book.concat())]);
    for (ranks, cause) in [
        (
            "name\trank\na\t5k\n\nb\t\nc\tB19\t-4\n",
            "has 2 problems with a rank",
        ),
        ("\u{feff}a\t5k\r\nb\t-\r\n", "has 1 problem with a rank"),
        ("a\t5k\nb\thard\n", "r.tsv: line 2: \"hard\" is not a rank"),
        ("a\t5q\n", "line 1: \"5q\" is not a rank"),
        ("a\t1500\n", "line 1: \"1500\" is not a rank"),
        ("a\t5k\nb 4k\n", "line 2 has no tab"),
    ] {
        folder.write("r.tsv", ranks);
        folder.refuses(
            "train difficulty book.sgf --ranks r.tsv --output w.bin",
            cause,
        );
    }
}

#[test]
fn a_tree_that_its_ration_cuts_short_says_so() {
    let cut_short = "before the tree was complete";
    // The net is proven at once, and the other moves let the stone run.
    let net = "(;AB[de][ed][fd][df]AW[ee]MA[ee]PL[B])";
    assert_has(&tree(net, "--goal capture --nodes 2000000"), cut_short);
    assert!(!tree(&problem(""), "").contains(cut_short));
}
