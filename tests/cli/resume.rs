use serde_json::json;

use super::*;

const RESUME: &str = "solve book.sgf --json --jobs 1 --resume done.jsonl";

fn book(names: &[&str]) -> String {
    names
        .iter()
        .map(|name| problem(&format!("GN[{name}]")))
        .collect()
}

fn solved_anew(folder: &Folder, more: &str) -> Value {
    column(&folder.run(&format!("{RESUME}{more}")).out, "name")
}

#[test]
fn a_line_cut_anywhere_is_mended_and_only_its_problem_is_done_again() {
    let folder = Folder::with(&[("book.sgf", &book(&["a", "死活"]))]);
    assert_eq!(solved_anew(&folder, ""), json!(["a", "死活"]));
    let whole = folder.read("done.jsonl");
    let second = whole.find('\n').unwrap() + 1;
    for cut in [
        second,
        second + 3,
        whole.find('死').unwrap() + 1,
        whole.len() - 2,
        whole.len() - 1,
        whole.len(),
    ] {
        fs::write(folder.path("done.jsonl"), &whole.as_bytes()[..cut]).unwrap();
        let expected = if cut < whole.len() - 1 {
            json!(["死活"])
        } else {
            json!([])
        };
        assert_eq!(solved_anew(&folder, ""), expected, "cut at {cut}");
        assert_eq!(
            column(&folder.read("done.jsonl"), "name"),
            json!(["a", "死活"])
        );
    }
}

#[test]
fn a_changed_problem_is_done_again_and_a_moved_one_is_not() {
    let folder = Folder::with(&[("book.sgf", &book(&["a", "b"]))]);
    solved_anew(&folder, "");
    folder.write(
        "book.sgf",
        &(book(&["b"]).replace("PL[B]", "PL[W]") + &book(&["a"])),
    );
    assert_eq!(solved_anew(&folder, ""), json!(["b"]));
    let held = folder.read("done.jsonl");
    assert_eq!(column(&held, "outcome"), json!(["alive", "dead"]));
    assert_eq!(column(&held, "index"), json!([1, 2]));
}

#[test]
fn an_unproven_problem_is_done_again_only_with_a_larger_budget() {
    let folder = Folder::with(&[("book.sgf", &book(&["a"]))]);
    assert_eq!(solved_anew(&folder, " --nodes 1"), json!(["a"]));
    assert_eq!(solved_anew(&folder, " --nodes 1"), json!([]));
    assert_eq!(solved_anew(&folder, " --nodes 5000"), json!(["a"]));
    assert_eq!(solved_anew(&folder, " --nodes 9000"), json!([]));
    assert_eq!(solved_anew(&folder, " --all-moves"), json!(["a"]));
    assert_eq!(column(&folder.read("done.jsonl"), "proven"), json!([true]));
}

#[test]
fn an_output_holds_the_skipped_problems_too() {
    let folder = Folder::with(&[("book.sgf", &book(&["a", "b"]))]);
    solved_anew(&folder, " --output first.sgf");
    assert_eq!(solved_anew(&folder, " --output second.sgf"), json!([]));
    assert_eq!(folder.read("first.sgf"), folder.read("second.sgf"));
}

#[test]
fn a_file_that_is_something_else_is_left_alone() {
    let newer = "{\"file\":\"a\",\"resume\":{\"version\":2}}\n";
    for (text, cause) in [
        ("(;AB[aa])", "done.jsonl:1:1: this line is not a result"),
        (newer, "version 2"),
    ] {
        let folder = Folder::with(&[("book.sgf", &book(&["a"])), ("done.jsonl", text)]);
        folder.refuses(RESUME, cause);
        assert_eq!(folder.read("done.jsonl"), text);
    }
}

#[test]
fn a_result_of_another_solver_is_done_again() {
    let folder = Folder::with(&[("book.sgf", &book(&["a"]))]);
    solved_anew(&folder, "");
    let mut stored = objects(&folder.read("done.jsonl")).remove(0);
    stored["outcome"] = json!("alive");
    let (mut released, mut later) = (stored.clone(), stored);
    released["resume"].as_object_mut().unwrap().remove("solver");
    later["resume"]["solver"] = json!(u32::MAX);
    for line in [released, later] {
        folder.write("done.jsonl", &format!("{line}\n"));
        let run = folder.run(RESUME);
        assert_has(&run.err, "1 result from another version of the solver");
        assert_eq!(column(&run.out, "outcome"), json!(["dead"]));
        let held = folder.read("done.jsonl");
        assert_eq!(column(&held, "outcome"), json!(["dead"]));
        assert!(!folder.run(RESUME).err.contains("another version"));
    }
}
