//! New problems, and sheets that differ from pupil to pupil.

use serde_json::Value;

use super::{Folder, objects, problem};

const EASY: &str = "generate --rank 24k..17k --count 3 --seed 5";

#[test]
fn a_seed_gives_the_same_problems_on_any_threads_and_their_trees_pass_the_audit() {
    let folder = Folder::with(&[]);
    let made = folder.ok("", &format!("{EASY} --jobs 1"));
    assert_eq!(made, folder.ok("", &format!("{EASY} --jobs 2")));
    assert!(
        made.contains("GN[5-3]") && made.contains("GC[About "),
        "{made}"
    );
    let audits = objects(&folder.ok(&made, "check - --json --nodes 300000"));
    assert_eq!(
        Vec::from_iter(audits.iter().map(|it| &it["verdict"])),
        ["ok"; 3]
    );
}

#[test]
fn last_weeks_problems_are_left_out_and_not_replaced() {
    let folder = Folder::with(&[]);
    folder.ok("", &format!("{EASY} --output old.sgf"));
    let old = folder.read("old.sgf");
    let run = folder.run(&format!("{EASY} --except old.sgf --output old.sgf"));
    assert_eq!((run.status, folder.read("old.sgf")), (2, old));
    folder.ok("", &format!("{EASY} --except old.sgf --output new.sgf"));
    let audits = objects(&folder.ok("", "check old.sgf new.sgf --json --nodes 300000"));
    assert_eq!(
        Vec::from_iter(audits.iter().map(|it| it["repeats"].is_null())),
        [true; 6]
    );
}

#[test]
fn a_request_that_cannot_be_met_says_so() {
    let link = "(;AW[ba][da][ea][ga][ab:db][gb:hb][gc:gd]AB[eb:fb][ac:fc]MA[da][gb]TSUMEGOGOAL[W connect]PL[W])";
    let folder = Folder::with(&[("link.sgf", link)]);
    folder.refuses(
        "generate --only connect",
        "no problem of this kind is composed",
    );
    folder.refuses(
        "generate --only live,dead",
        "only 0 of 10 could be composed",
    );
    folder.refuses("generate --like link.sgf", "no problem that can be varied");
}

#[test]
fn a_sheet_has_its_title_and_its_own_numbers() {
    let folder = Folder::with(&[("a.sgf", &problem("C[Problem 37]"))]);
    for name in ["s.html", "s.svg"] {
        folder.ok(
            "",
            &format!("solve a.sgf --sheet --title Week<3 --output {name}"),
        );
        let sheet = folder.read(name);
        assert!(
            sheet.contains(">Week&lt;3<") && !sheet.contains("Problem 37"),
            "{sheet}"
        );
    }
    folder.refuses("solve a.sgf --title T --output s.sgf", "--title needs");
}

#[test]
fn a_seed_chooses_turns_and_recolours_a_sheet() {
    let folder = Folder::with(&[]);
    let solved =
        |flags: &str| objects(&folder.ok("", &format!("solve --nodes 3000 --json {flags}")));
    let sheet = |seed| {
        solved(&format!(
            "--only proven --limit 8 --sheet --seed {seed} --overwrite --output s.html"
        ))
    };
    let (plain, first) = (solved(""), sheet(1));
    let values = |rows: &[Value], key: &str| Vec::from_iter(rows.iter().map(|it| it[key].clone()));
    assert_eq!(values(&first, "move"), values(&sheet(1), "move"));
    assert_ne!(values(&first, "index"), values(&sheet(2), "index"));
    let originals = Vec::from_iter(
        first
            .iter()
            .map(|it| plain[it["index"].as_u64().unwrap() as usize - 1].clone()),
    );
    assert_eq!(values(&first, "outcome"), values(&originals, "outcome"));
    for key in ["to_play", "move"] {
        assert_ne!(values(&first, key), values(&originals, key));
    }
}
