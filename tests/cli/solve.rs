use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use super::*;

#[test]
fn people_get_a_diagram_a_sentence_and_a_summary() {
    let run = Folder::with(&[]).pipe(&problem("GN[three]"), "solve -");
    assert!(
        run.out.starts_with("three  -#1\n    A B C D E F\n 19 "),
        "{}",
        run.out
    );
    assert_has(
        &run.out,
        " 18 @ @ @ @ X .\n 17 X X X X X .\n 16 . . . + . .\n",
    );
    assert_has(&run.out, "Black kills with B19.\n");
    assert_has(
        &run.out,
        "The proof assumes that Black's string at E19 cannot be captured.\n",
    );
    assert_has(&run.out, "1 problem: 1 proven (1 dead), 0 unproven");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[test]
fn programs_get_every_key() {
    let run = Folder::with(&[("a.sgf", &problem(""))]).run("solve a.sgf --json --all-moves");
    let result = &objects(&run.out)[0];
    let expected = json!({
        "file": "a.sgf", "index": 1, "name": "a.sgf#1", "to_play": "B", "goal": "kill",
        "target": ["D19", "A18", "B18", "C18", "D18"], "outcome": "dead", "proven": true,
        "move": "B19", "ko": null, "best_moves": ["B19"], "notes": [],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(result.get(key), Some(value), "{key}");
    }
    assert_eq!(result["line"][0], "B19");
    assert_eq!(result["moves"]["A19"], "alive");
    assert_has(&result["frame"]["region"].to_string(), "C19");
    assert_has(&result["frame"]["safe"].to_string(), "E17");
    assert_eq!(result["assumes"]["safe"], result["frame"]["safe"]);
    assert_eq!(result["assumes"]["region"], false);
    assert!(result["nodes"].as_u64().unwrap() > 0 && result["seconds"].is_f64());
}

#[test]
fn results_keep_their_order_and_a_bad_file_stops_nothing() {
    let (one, two) = (problem(""), problem("").repeat(2));
    let folder = Folder::with(&[
        ("d/p10.sgf", &one),
        ("d/p2.sgf", &two),
        ("d/p3.sgf", "(;SZ[9]\nAB[kk])"),
    ]);
    let run = folder.run("solve d missing.sgf --json --jobs 3");
    assert_eq!(
        column(&run.out, "name"),
        json!(["d/p2.sgf#1", "d/p2.sgf#2", "d/p10.sgf#1"])
    );
    run.assert_refused("error: d/p3.sgf:2:");
    run.assert_refused("error: missing.sgf: cannot open");
}

#[test]
fn a_node_budget_gives_the_same_results_on_any_number_of_threads() {
    let folder = Folder::with(&[]);
    let [one, three] = [1, 3].map(|jobs| {
        folder
            .run(&format!("solve --json --nodes 2000 --jobs {jobs}"))
            .out
    });
    assert!(objects(&one).len() > 10);
    for key in ["name", "line", "nodes"] {
        assert_eq!(column(&one, key), column(&three, key));
    }
}

#[test]
fn flags_overrule_the_file() {
    let folder = Folder::with(&[("a.sgf", &problem(""))]);
    let run = folder.run("solve a.sgf --to-play w --target b18 --region A19:D18");
    assert_has(&run.out, "White lives with B19.");
    assert_has(&run.out, "within A19:D18");
    folder.refuses(
        "solve a.sgf --target K10",
        "a.sgf#1: --target: there is no stone at K10",
    );
    folder.refuses("solve a.sgf --target A18,A17", "both colours");
    folder.refuses("solve a.sgf --region A1:I9", "not a point");
    folder.refuses("solve a.sgf --time nan", "a number of seconds");
}

#[test]
fn after_shows_why_a_move_fails() {
    let folder = Folder::with(&[("a.sgf", &problem(""))]);
    assert_has(
        &folder.run("solve a.sgf --after a19").out,
        "After A19, White lives with B19.",
    );
    folder.refuses("solve a.sgf --after B19,B19", "occupied");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("many.sgf", &problem("").repeat(3000))]);
    let mut child = Command::new(PROGRAM)
        .args(["solve", "--json", "--nodes", "1000"])
        .arg(folder.path("many.sgf"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_has(&first.unwrap().unwrap(), "\"index\":1,");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
