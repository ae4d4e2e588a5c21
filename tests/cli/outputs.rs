use serde_json::json;

use super::*;

#[test]
fn the_trees_of_the_starter_problems_pass_check() {
    let folder = Folder::with(&[]);
    let solved = folder.run("solve --output trees.sgf --json").out;
    let checked = folder.run("check trees.sgf --json").out;
    assert_eq!(column(&solved, "name"), column(&checked, "name"));
    let audits = objects(&checked);
    for audit in &audits {
        assert_eq!(audit["findings"], json!([]), "{}", audit["name"]);
    }
    assert!(
        audits
            .iter()
            .filter(|audit| audit["verdict"] == "ok")
            .count()
            > audits.len() / 2
    );
}

#[test]
fn a_tree_has_the_solution_and_the_refuted_mistakes() {
    let folder = Folder::with(&[("a.sgf", &problem(""))]);
    folder.run("solve a.sgf --output tree.sgf");
    let tree = folder.read("tree.sgf");
    assert_has(&tree, "C[Black to kill.]\n(;B[ba]");
    assert_has(
        &tree,
        "C[Correct. White is dead.\nWhite's eye space is a straight three",
    );
    assert_has(&tree, "\nRIGHT]SQ[aa][ba][ca]GB[1]");
    assert_has(&tree, "(;B[aa]BM[1];W[ba]");
    assert_has(&tree, "C[Wrong. White is alive.\nWhite has two eyes");
    assert_has(&tree, "C19.]SQ[aa][ca])");
}

#[test]
fn a_capture_gets_the_same_answer_with_a_tree_as_without() {
    let folder = Folder::with(&[("a.sgf", "(;SZ[19]AB[de][ed][fe]AW[ee]MA[ee]PL[B])")]);
    let run = folder.run("solve a.sgf --goal capture --output tree.sgf");
    assert_has(&run.out, "Black captures with E14.");
    assert_has(&folder.read("tree.sgf"), "Correct. White is captured.");
}

#[test]
fn a_tree_keeps_what_the_file_had_and_is_stable() {
    let own = "XX[private]C[Mine.](;B[ba]C[Good.];W[ca];B[aa]LB[aa:A])(;B[aa]N[Slack])(;W[ba]C[If White starts.])";
    let folder = Folder::with(&[("a.sgf", &problem(own))]);
    folder.run("solve a.sgf --output b.sgf");
    let tree = folder.read("b.sgf");
    for kept in [
        "XX[private]",
        "C[Mine.\n",
        "C[Good.]",
        ";B[aa]LB[aa:A]",
        "N[Slack]BM[1];W[ba]",
        "If White starts.",
    ] {
        assert_has(&tree, kept);
    }
    assert_eq!(
        column(&folder.run("check b.sgf --json").out, "findings"),
        json!([[]])
    );
    folder.run("solve b.sgf --output c.sgf");
    assert_eq!(folder.read("c.sgf").len(), tree.len(), "{tree}");
}

#[test]
fn a_tree_corrects_marks_that_a_proof_contradicts() {
    let folder = Folder::with(&[("a.sgf", &problem("(;B[aa]TE[1])(;B[ba]WV[])"))]);
    folder.run("solve a.sgf --output b.sgf");
    assert_has(&folder.read("b.sgf"), "The original calls this line right");
    assert_eq!(
        column(&folder.run("check b.sgf --json").out, "findings"),
        json!([[]])
    );
    folder.run("check a.sgf --output c.sgf");
    assert_has(
        &folder.read("c.sgf"),
        ";B[aa]TE[1]C[Check: Black A19 is marked right but fails",
    );
}

#[test]
fn a_hostile_name_stays_text_everywhere() {
    let folder = Folder::with(&[(
        "a.sgf",
        &problem(&format!("GN[{HOSTILE_NAME}];B[ba]C[{HOSTILE_NAME}]")),
    )]);
    let steers = |text: &str| text.contains(['\u{1b}', '\u{9b}']);
    for command in ["solve", "check"] {
        for name in ["out.sgf", "out.html", "out.svg"] {
            let run = folder.run(&format!("{command} a.sgf --output {name} --overwrite"));
            assert_has(&run.out, r"</script><b>]\ ");
            let written = folder.read(name);
            assert!(!steers(&run.out) && !steers(&written), "{command} {name}");
            assert_eq!(written.contains("<b>"), name == "out.sgf");
        }
        let json = folder.run(&format!("{command} out.sgf --json")).out;
        assert!(
            objects(&json)[0]["name"]
                .as_str()
                .unwrap()
                .starts_with(r"</script><b>]\ ")
        );
    }
}

#[test]
fn an_input_is_replaced_only_on_request_and_never_at_a_loss() {
    let (good, with_bad) = (problem(""), problem("") + "From a friend");
    let folder = Folder::with(&[("d/a.sgf", &good), ("b.sgf", &with_bad)]);
    folder.refuses("solve d --output d/../d/a.sgf", "is an input");
    folder.refuses(
        "solve b.sgf --output b.sgf --overwrite",
        "cannot be rewritten without loss",
    );
    assert_eq!(
        (folder.read("d/a.sgf"), folder.read("b.sgf")),
        (good, with_bad)
    );
    folder.ok("", "solve d --output d/a.sgf --overwrite");
    assert_has(&folder.read("d/a.sgf"), "RIGHT");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_any_work() {
    let folder = Folder::with(&[]);
    for (name, cause) in [
        ("a.pdf", "must end in"),
        ("missing/a.sgf", "cannot write missing/a.sgf"),
    ] {
        let run = folder.run(&format!("solve --output {name}"));
        run.assert_refused(cause);
        assert_eq!(run.out, "");
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let folder = Folder::with(&[("a.sgf", &problem("")), ("old.html", "old")]);
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" solve a.sgf --nodes 9999 --output old.html --overwrite";
    let failure = folder.shell(script).code(2);
    assert_has(
        &String::from_utf8_lossy(&failure.get_output().stderr),
        "cannot write",
    );
    assert_eq!(folder.read("old.html"), "old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_root_property_that_a_later_one_overrules_is_kept_in_the_comment() {
    let late = format!("(;AP[First:1]ST[2]SZ[13];AP[Second:2]ST[2]{STRAIGHT_THREE};SZ[]PL[B])");
    let folder = Folder::with(&[("a.sgf", &late)]);
    folder.ok("", "solve a.sgf --output a.sgf --overwrite");
    let written = folder.read("a.sgf");
    let root = written.split(';').nth(1).unwrap();
    for part in ["AP[Second:2]", "SZ[19]", "has AP: First:1", "has SZ: 13"] {
        assert_has(root, part);
    }
    assert!(!written.contains("has ST"), "{written}");
}
