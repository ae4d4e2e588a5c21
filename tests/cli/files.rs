//! No command loses a file.

use super::*;

const GAME: &str = "(;SZ[9]PB[Ann]XX[mine];B[cc]C[Good.];W[gg](;B[gc])(;B[cg]))";

#[test]
fn no_command_replaces_a_file_unasked() {
    let player = "--depth=1";
    for (command, name) in [
        ("solve a.sgf --output".into(), "mine.sgf"),
        ("solve a.sgf --output".into(), "mine.html"),
        ("check a.sgf --output".into(), "mine.svg"),
        ("solve a.sgf --certificate".into(), "mine.jsonl"),
        ("grade a.sgf --output".into(), "mine.sgf"),
        (
            format!("match --size 3 --games 1 --first={player} --second={player} --output"),
            "mine.sgf",
        ),
        (
            format!("train player games --size 3 --games 1 --engine={player} --output"),
            "mine.sgf",
        ),
    ] {
        let mine = r#"{"version": 1, "name": "mine"}"#;
        let folder = Folder::with(&[("a.sgf", &problem("")), (name, mine)]);
        let run = folder.run(&format!("{command} {name}"));
        run.assert_refused("give --overwrite");
        assert_eq!((run.out.as_str(), folder.read(name).as_str()), ("", mine));
        folder.ok("", &format!("{command} {name} --overwrite"));
        assert_ne!(folder.read(name), mine);
        folder.refuses(&format!("{command} {name}"), "give --overwrite");
        folder.write(name, "");
        folder.ok("", &format!("{command} {name}"));
    }
    let folder = Folder::with(&[("a.sgf", &problem("")), ("grades.bin", "mine")]);
    for command in [
        "train solver a.sgf --output grades.bin",
        "train player fit a.sgf --output grades.bin",
        "train grades a.sgf --output .",
    ] {
        folder.refuses(command, "grades.bin exists");
    }
}

#[test]
fn weights_never_replace_the_games_that_they_learn_from() {
    let folder = Folder::with(&[("a.sgf", &problem("")), ("g.sgf", GAME)]);
    for net in ["solver", "questions"] {
        let command = format!("train {net} a.sgf --games g.sgf --output g.sgf --overwrite");
        folder.refuses(&command, "g.sgf is an input");
    }
    assert_eq!(folder.read("g.sgf"), GAME);
}

#[test]
fn save_replaces_only_what_this_game_saved() {
    let folder = Folder::with(&[("old.sgf", GAME), ("spare.sgf", GAME)]);
    let input = "save old.sgf\nsave new.sgf\nresign\nsave ./new.sgf\nsave spare.sgf --overwrite\n";
    assert_has(&folder.pipe(input, "play").out, "old.sgf exists");
    assert_eq!(folder.read("old.sgf"), GAME);
    assert_has(&folder.read("new.sgf"), "RE[W+R]");
    assert_eq!(folder.read("spare.sgf"), folder.read("new.sgf"));
}

#[test]
fn save_replaces_no_longer_and_no_finished_game() {
    for (moves, kept) in [("C3\nG7\n", ";B[gc]"), ("C3\nresign\n", "RE[W+R]")] {
        let (folder, input) = (
            Folder::with(&[]),
            format!("{moves}save g.sgf\nundo\nsave g.sgf\n"),
        );
        assert_has(
            &folder.ok(&input, "play --level 1 --seed 1"),
            "g.sgf exists",
        );
        let saved = folder.read("g.sgf");
        assert_has(&saved, kept);
        assert_has(
            &folder.ok("undo\nsave g.sgf\n", "play --load g.sgf"),
            "g.sgf exists",
        );
        assert_eq!(folder.read("g.sgf"), saved);
    }
}

#[test]
fn a_rewrite_keeps_every_escape_and_leaves_another_game_alone() {
    let escapes = "LB[aa:A\\:b]AP[a\\:b:1]XX[\\q\\\nr]";
    let other = problem("") + "(;GM[2];B[E4])";
    let folder = Folder::with(&[("a.sgf", &problem(escapes)), ("b.sgf", &other)]);
    folder.ok("", "solve a.sgf --output a.sgf --overwrite");
    assert_has(&folder.read("a.sgf"), escapes);
    folder.refuses(
        "solve b.sgf --output b.sgf --overwrite",
        "line 2 is of another game",
    );
    assert_eq!(folder.read("b.sgf"), other);
}

#[test]
fn a_book_rewritten_in_place_keeps_its_shape_and_what_was_not_solved() {
    let book = format!(
        "(;GN[Book]{}{}(;AB[zz])(;N[Appendix]C[Glossary]))",
        problem("N[a]"),
        problem("N[b]")
    );
    let folder = Folder::with(&[("a.sgf", &book)]);
    folder.ok("", "solve a.sgf#2 --output a.sgf --overwrite");
    let written = folder.read("a.sgf");
    assert_has(&written, "N[a])\n(;");
    assert_has(&written, "N[b]C[Black to kill.]\n(;B[ba]");
    assert!(written.ends_with("(;AB[zz])\n(;N[Appendix]C[Glossary]))\n"));
    assert_eq!(written.matches("GN[Book]").count(), 1);
}

#[test]
fn a_game_keeps_its_moves() {
    let folder = Folder::with(&[("g.sgf", GAME)]);
    folder.refuses("solve g.sgf --output g.sgf --overwrite", "is a game");
    assert_eq!(folder.read("g.sgf"), GAME);
    let grade = || {
        folder.ok("", "grade g.sgf --output g.sgf --overwrite");
        folder.read("g.sgf")
    };
    let graded = grade();
    assert_has(&graded, "XX[mine];B[cc]C[Good.];W[gg]\n(;B[gc];C[");
    assert_has(&graded, "N[Influence]");
    assert!(graded.ends_with("(;B[cg]))\n"));
    assert_eq!(grade(), graded);
}

#[test]
fn a_folders_own_output_is_made_afresh_and_an_authors_file_is_kept() {
    let folder = Folder::with(&[
        ("d/a.sgf", &problem("GN[a]")),
        ("d/z.sgf", &problem("GN[z]")),
    ]);
    let names = |file| column(&folder.run(&format!("solve {file} --json")).out, "name");
    for name in ["a", "b"] {
        folder.write("d/a.sgf", &problem(&format!("GN[{name}]")));
        folder.run("solve d --output d/z.sgf --overwrite");
        assert_eq!(names("d/z.sgf"), serde_json::json!(["z", name]));
    }
}

#[test]
fn two_flags_never_share_a_file() {
    let folder = Folder::with(&[("d/a.sgf", &problem(""))]);
    for flag in ["--resume", "--certificate"] {
        let run = folder.run(&format!("solve d {flag} d/../o.sgf --output o.sgf"));
        run.assert_refused("name the same file");
    }
    assert!(!folder.path("o.sgf").exists());
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{self, Child, Stdio};

    use super::*;

    fn start(folder: &Folder, arguments: &str) -> Child {
        let mut command = process::Command::new(PROGRAM);
        command
            .current_dir(folder.path(""))
            .args(arguments.split(' '));
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// A run that has given the result of one problem, and waits for more on standard input.
    fn paused(folder: &Folder, arguments: &str, input: &str) -> Child {
        let mut child = start(
            folder,
            &format!("solve {arguments} --nodes 9999 --jobs 1 --json"),
        );
        child
            .stdin
            .as_ref()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let mut results = BufReader::new(child.stdout.as_mut().unwrap());
        results.read_line(&mut String::new()).unwrap();
        child
    }

    fn ending(child: Child) -> (Option<i32>, String) {
        let output = child.wait_with_output().unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn file_count(folder: &Folder) -> usize {
        fs::read_dir(folder.path("")).unwrap().count()
    }

    /// What a run says that is interrupted after its first problem.
    fn interrupted(folder: &Folder, arguments: &str) -> String {
        let mut child = paused(folder, arguments, &problem(""));
        folder.shell(&format!("kill -INT {}", child.id())).success();
        let _open = child.stdin.take();
        let (status, told) = ending(child);
        assert_eq!(status, Some(130));
        told
    }

    #[test]
    fn ctrl_c_writes_what_is_finished_and_says_what_is_not() {
        let folder = Folder::with(&[]);
        let told = interrupted(&folder, "- --output o.sgf --certificate c");
        assert_has(&told, "The problems after -#1 are unfinished");
        assert_has(&told, "results are in c, o.sgf.");
        assert_has(&folder.read("o.sgf"), "RIGHT");
        assert_eq!(
            (objects(&folder.read("c")).len(), file_count(&folder)),
            (1, 2)
        );
    }

    #[test]
    fn ctrl_c_puts_no_part_in_the_place_of_a_whole_file() {
        let folder = Folder::with(&[("o.sgf", "whole"), ("o.part1.sgf", "mine"), ("c", "whole")]);
        let told = interrupted(&folder, "- --output o.sgf --certificate c --overwrite");
        assert_has(&told, "results are in c.part1, o.part2.sgf.");
        assert_has(&folder.read("o.part2.sgf"), "RIGHT");
        assert_eq!(
            ["o.sgf", "o.part1.sgf", "c"].map(|it| folder.read(it)),
            ["whole", "mine", "whole"]
        );
    }

    #[test]
    fn after_ctrl_c_the_same_command_goes_on() {
        let (folder, arguments) = (Folder::with(&[]), "- --output o.sgf --resume r");
        assert_has(&interrupted(&folder, arguments), "results are in r.");
        assert_has(
            &folder.ok(&problem(""), &format!("solve {arguments}")),
            "1 skipped",
        );
        assert_has(&folder.read("o.sgf"), "RIGHT");
    }

    #[test]
    fn a_killed_run_leaves_the_old_file() {
        let folder = Folder::with(&[("o.sgf", "old")]);
        let mut child = paused(&folder, "- --output o.sgf --overwrite", &problem(""));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(folder.read("o.sgf"), "old");
    }

    #[test]
    fn a_file_that_changes_or_appears_during_the_run_is_left_alone() {
        for (output, flag) in [("a.sgf", " --overwrite"), ("new.sgf", "")] {
            let folder = Folder::with(&[("a.sgf", &problem(""))]);
            let child = paused(
                &folder,
                &format!("a.sgf - --output {output}{flag}"),
                &problem(""),
            );
            folder.write(output, "edited");
            let (status, told) = ending(child);
            assert_has(&told, "changed during the run");
            assert_eq!((status, folder.read(output).as_str()), (Some(2), "edited"));
        }
    }

    #[test]
    fn a_resume_file_serves_one_run_at_a_time() {
        let folder = Folder::with(&[]);
        let child = paused(&folder, "- --resume r", &problem(""));
        folder.refuses("solve --resume ./r", "another run is using it");
        assert_eq!(ending(child).0, Some(0));
    }

    #[test]
    fn runs_on_one_book_keep_all_their_games() {
        let folder = Folder::with(&[]);
        let mut children = [(); 4].map(|()| start(&folder, "book build - --output b"));
        for child in &mut children {
            let mut input = child.stdin.take().unwrap();
            input.write_all(b"(;SZ[9]RE[B+R];B[ee])").unwrap();
        }
        assert_eq!(children.map(|child| ending(child).0), [Some(0); 4]);
        assert_has(&folder.read("b"), "\ngames 4\n");
    }

    #[test]
    fn links_and_permissions_are_kept() {
        let folder = Folder::with(&[("site/a.sgf", &problem(""))]);
        symlink("site/t.sgf", folder.path("t.sgf")).unwrap();
        folder.run("solve site/a.sgf --output t.sgf");
        let file = folder.path("site/t.sgf");
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        folder.refuses("solve site/t.sgf --output t.sgf", "is an input");
        folder.ok("", "solve site/t.sgf --output t.sgf --overwrite");
        assert!(folder.path("t.sgf").is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn streams_are_written_to_and_never_replaced() {
        let folder = Folder::with(&[("a.sgf", &problem("")), ("log", "earlier\n")]);
        let script = "mkfifo f.sgf; cat f.sgf > got &
            \"$0\" solve a.sgf --nodes 9999 --certificate /dev/stdout --output f.sgf >> log; wait";
        folder.shell(script).success();
        assert!(folder.read("log").starts_with("earlier\n{\"version\":"));
        assert_has(&folder.read("got"), "RIGHT");
    }

    #[test]
    fn a_dangling_link_is_an_error_only_if_it_names_a_problem_file() {
        let folder = Folder::with(&[("d/a.sgf", &problem(""))]);
        for name in ["d/notes.pdf", "d/.#a.sgf"] {
            symlink("gone", folder.path(name)).unwrap();
        }
        let run = folder.run("solve d");
        assert_has(&run.out, "; 1 other file passed over");
        assert_eq!(run.status, 0);
        symlink("gone", folder.path("d/b.sgf")).unwrap();
        folder.refuses("solve d", "d/b.sgf: cannot open: No such file");
    }
}
