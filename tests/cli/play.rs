//! `play`, `match`, `book` and `train player`.

use super::*;

const QUICK: &str = "--depth 1 --width 2 --no-proofs";

#[track_caller]
fn shows(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert_has(text, part));
}

#[test]
fn a_person_plays_is_corrected_saves_and_can_load_the_game() {
    let folder = Folder::with(&[]);
    let input = "undo\nI5\nZ9\nC3\nB2\nhint\ngrade\nundo\nH8\nsave no/such.sgf\nresign\nA1\nsave my game.sgf\n";
    let game = folder.ok(input, &format!("play --handicap 2 {QUICK}"));
    shows(&game, &["komi is 0.5", "White plays", "Try "]);
    shows(&game, &["no move to take back", "no/such.sgf"]);
    shows(&game, &["\"I5\" is not a point", "Z9 is off the 9x9 board"]);
    shows(&game, &["C3 cannot be played: the point is occupied"]);
    shows(&game, &["Black resigns. White wins.", "the game is over"]);
    shows(&folder.read("my game.sgf"), &["HA[2]", "RE[W+R]"]);
    let commands =
        "loadsgf my game.sgf 1\nplay w C3\nloadsgf my game.sgf 2\nloadsgf none.sgf\nloadsgf -\n";
    let replies = folder.ok(commands, "play --gtp");
    let expected = "= white\n\n? illegal move\n\n= black\n\n? cannot load file";
    shows(&replies, &[expected, "standard input carries the commands"]);
}

#[test]
fn two_passes_bring_the_count() {
    let arguments = format!("play --size 5 --colour white {QUICK}");
    let game = Folder::with(&[]).ok(&"pass\n".repeat(25), &arguments);
    shows(&game, &["Black has 25 points", "Black wins by 17.5."]);
}

/// Black's stone on G7 is dead, and it is Black's turn.
const ENDED: &str = "(;SZ[7]KM[0.5]RU[Japanese]PB[Human]PW[tsumego level 5]
    AB[ca:cg][ab][bb][af][bf][ga]AW[da:dg][ed][fd][gd][ef][ff][gf][fb][gb];W[])";

#[test]
fn a_saved_game_is_taken_up_with_its_terms_and_saved_again() {
    let folder = Folder::with(&[]);
    folder.ok(
        "D4\nsave g.sgf\n",
        "play --size 7 --colour white --level 2 --rules japanese --komi 3",
    );
    let saved = folder.read("g.sgf");
    let game = folder.ok("pass\nsave g.sgf\n", "play --load g.sgf");
    shows(
        &game,
        &[
            "You are White, and komi is 3",
            "Japanese",
            "level 2 of 8",
            "Saved to g.sgf",
        ],
    );
    let moves = |text: &str| text[text.find(";B[").unwrap()..].replace(['\n', ')'], "");
    assert!(moves(&folder.read("g.sgf")).starts_with(&(moves(&saved) + ";W[]")));

    folder.write("notes.sgf", "(;SZ[5]C[mine];B[cc];W[cb])");
    let game = folder.ok("pass\nsave notes.sgf\n", "play --load notes.sgf --level 1");
    shows(&game, &["You are Black", "--overwrite"]);
    assert_has(&folder.read("notes.sgf"), "C[mine]");
}

#[test]
fn a_damaged_file_is_named_and_costs_no_game() {
    let files = [
        ("junk.sgf", "not a game"),
        ("cut.sgf", "(;SZ[5];B[cc];W[cb];B[cb];W[aa])"),
    ];
    let folder = Folder::with(&files);
    folder.refuses("play --load junk.sgf", "junk.sgf");
    let input = "A1\nload junk.sgf\nload cut.sgf\nlevel 9\nsave kept.sgf\nload cut.sgf\n";
    let game = folder.ok(input, "play --level 1");
    shows(
        &game,
        &[
            "Sorry, junk.sgf",
            "this game is not saved",
            "a level is a number from 1 to 8",
        ],
    );
    shows(
        &game,
        &[
            "move 3, Black C4, cannot be played",
            "taken up before that move",
        ],
    );
    assert_has(&folder.read("kept.sgf"), ";B[ai]");
}

#[test]
fn captures_and_the_score_are_shown() {
    let folder = Folder::with(&[("g.sgf", "(;SZ[5]KM[0.5]AB[bc][cb][dc]AW[cc]PL[B])")]);
    let game = folder.ok("C2\nscore\n", "play --load g.sgf --level 1 --no-resign");
    shows(
        &game,
        &[
            "You take 1 stone.",
            "Captures: Black 1, White 0.",
            "Black leads by about 2",
        ],
    );
}

#[test]
fn the_count_can_be_disputed_played_out_and_reviewed() {
    let folder = Folder::with(&[("g.sgf", ENDED)]);
    let input = "dead G7\npass\nalive G7\ndead A1\ndead G7\nresume\n".to_owned()
        + &"pass\n".repeat(6)
        + "review\nsave done.sgf\n";
    let game = folder.ok(&input, "play --load g.sgf --no-resign");
    shows(
        &game,
        &[
            "stones are marked at the count",
            "Dead stones (#): G7",
            "A1 is empty",
        ],
    );
    shows(
        &game,
        &[
            "that those stones can be killed",
            "The engine agrees.",
            "and takes 1 stone",
        ],
    );
    shows(&game, &["Type review", "Your game"]);
    // At the count, after taking back the dispute, and after the capture.
    assert_eq!(
        game.matches("Black has 10 points, and White 14 and")
            .count(),
        3,
        "{game}"
    );
    let again = folder.ok("", "play --load done.sgf");
    assert_has(&again, "Black has 10 points, and White 14 and");
}

#[test]
fn a_match_against_a_gtp_engine_is_saved_and_can_be_learnt_from() {
    let (folder, player) = (Folder::with(&[]), format!("{QUICK} --no-resign"));
    let rival = format!("\"'{PROGRAM}' play --gtp {player}\"");
    let terms = "--size 5 --games 2 --output";
    let arguments = format!("match --json {terms} games.sgf --first '{player}' --second {rival}");
    let summary = &objects(&folder.ok("", &arguments))[0];
    // The same player has each side of the same opening.
    assert_eq!([&summary["wins"], &summary["losses"]], [1, 1]);
    assert_eq!(summary["win_rate"], 50.0);

    folder.ok(
        "",
        &format!("train player games {terms} more.sgf --engine {rival}"),
    );
    folder.ok(
        "",
        "train player fit games.sgf more.sgf --steps 1 --channels 32 --blocks 1 --output w.bin",
    );
    folder.ok("genmove b\n", "play --gtp --weights w.bin --depth 1");
    folder.refuses("match --second no-engine", "cannot start no-engine");
}

#[test]
fn a_book_grows_skips_bad_records_and_is_refused_when_damaged() {
    let games = "(;SZ[9]RE[B+R];B[bb];W[ee]) (;SZ[13]RE[B+R];B[bb]) (;SZ[9];B[bb]) (;SZ[9]RE[W+1];B[bb];W[bb])";
    let folder = Folder::with(&[("games.sgf", games)]);
    let build = "book build games.sgf --output my.book";
    for total in ["in the book: 1", "in the book: 2"] {
        let built = folder.run(build);
        built.assert_refused("games.sgf#2: the book is for 9x9");
        shows(&built.out, &["added: 1, skipped: 3", total]);
        shows(&built.err, &["names no winner", "cannot be played"]);
    }
    let shown = folder.ok("", "book show --book my.book --after H2");
    assert_has(&shown, "E5        0      2   0 %  not played");
    let reply = folder.ok("genmove b\n", "play --gtp --book my.book");
    assert!(["= B8", "= H8", "= B2", "= H2"].contains(&reply.trim()));

    let damaged = folder.read("my.book").replace(" 2 0", " 9 0");
    folder.write("my.book", &damaged);
    for command in [build, "play --book my.book"] {
        folder.refuses(command, "my.book: the book is damaged");
    }
    assert_eq!(folder.read("my.book"), damaged);
}
