//! Dialogues with the engine.

use super::*;
use crate::player::{Player, Settings};

/// The replies to `commands`, each without its closing empty line.
fn replies(commands: &str) -> Vec<String> {
    let output = String::from_utf8(fuzz(commands.as_bytes())).unwrap();
    output
        .split_terminator("\n\n")
        .map(|reply| reply.trim_end().into())
        .collect()
}

#[test]
fn lines_are_cleaned_and_numbers_are_echoed() {
    let commands =
        "# a remark\n\n  \n7 name\r\n\tprotocol\u{1}_version # why\n8 nonsense\n9\nquit\nname\n";
    assert_eq!(
        replies(commands),
        [
            "=7 tsumego",
            "= 2",
            "?8 unknown command",
            "?9 unknown command",
            "="
        ]
    );
}

#[test]
fn every_listed_command_is_known() {
    let listed = replies("list_commands").remove(0);
    for name in listed[2..].lines() {
        assert_eq!(replies(&format!("known_command {name}")), ["= true"]);
    }
    assert!(listed.contains("kgs-genmove_cleanup") && listed.contains("lz-analyze"));
    assert_eq!(replies("known_command win"), ["= false"]);
}

#[test]
fn a_bad_command_is_refused_and_changes_nothing() {
    let setup = "play b A2\nplay b B1\nshowboard\n";
    for (command, cause) in [
        ("play w A1", "illegal move"),
        ("play w B1", "illegal move"),
        ("play w K1", "illegal move"),
        ("play w I3", "syntax error"),
        ("play red C3", "syntax error"),
        ("play w", "syntax error"),
        ("boardsize 20", "unacceptable size"),
        ("boardsize nine", "syntax error"),
        ("clear_board now", "syntax error"),
        ("komi NaN", "syntax error"),
        ("fixed_handicap 2", "board not empty"),
        ("fixed_handicap 10", "invalid number of stones"),
        ("set_free_handicap C3 C3", "bad vertex list"),
        ("genmove", "syntax error"),
        ("time_left b inf 0", "syntax error"),
        ("final_status_list undead", "syntax error"),
        ("lz-analyze b soon", "syntax error"),
        ("kgs-time_settings hourglass 60", "syntax error"),
        ("kgs-rules chess", "unknown rules"),
    ] {
        let replies = replies(&format!("{setup}{command}\nshowboard"));
        assert!(
            replies[3].starts_with(&format!("? {cause}")),
            "{command}: {}",
            replies[3]
        );
        assert_eq!(replies[2], replies[4], "{command}");
    }
}

#[test]
fn an_overlong_line_is_refused_whole() {
    let long = format!("3 play b C3{}name\nplay b C3", " ".repeat(LONGEST_LINE));
    assert_eq!(
        replies(&long),
        ["?3 line too long: the limit is 65536 bytes", "="]
    );
}

#[test]
fn an_overlong_comment_is_only_a_comment() {
    let remark = "x".repeat(LONGEST_LINE);
    assert_eq!(
        replies(&format!("# {remark}\nname # {remark}")),
        ["= tsumego"]
    );
}

#[test]
fn loading_a_repaired_file_warns_beside_the_reply() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(b"(;SZ[9];B[cc];W[gg]\n").unwrap();
    let (mut output, mut warnings) = (Vec::new(), Vec::new());
    let mut engine = Engine::new(
        Player::new(Settings::default(), 0),
        crate::player::book::size(),
        crate::player::count::Scoring::even(7.5),
    );
    let input = io::Cursor::new(format!("loadsgf {}\nundo\n", file.path().display()));
    let warn = |warning: Warning| warnings.push(warning.to_string());
    serve(&mut engine, input, &mut output, warn).unwrap();
    assert_eq!(output, b"= black\n\n= \n\n");
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].ends_with(":2:1: the file ends early: a missing ')' was added"));
}

#[test]
fn any_komi_is_accepted_and_counted_as_it_was_written() {
    let commands =
        "boardsize 3\nkomi 6.4\nplay BLACK b2\nplay W PASS\nfinal_score\nkomi -1000\nfinal_score";
    assert_eq!(replies(commands)[4..], ["= B+2.6", "=", "= B+1009"]);
}

#[test]
fn undo_takes_back_moves_but_not_the_handicap() {
    let commands = "fixed_handicap 2\nplay w E5\nundo\nplay w E5\nundo\nundo";
    assert_eq!(
        replies(commands),
        ["= G7 C3", "=", "=", "=", "=", "? cannot undo"]
    );
}

#[test]
fn a_ko_is_not_retaken_at_once_but_an_opponent_may_repeat_a_position() {
    let ko = "boardsize 4\nplay b A2\nplay b B1\nplay b B3\nplay w C1\nplay w C3\nplay w D2\nplay w B2\nplay b C2";
    let replies = replies(&format!(
        "{ko}\nplay w B2\nplay w pass\nplay b pass\nplay w B2"
    ));
    assert_eq!(replies[9..], ["? illegal move", "=", "=", "="]);
}

#[test]
fn reg_genmove_names_the_move_that_genmove_then_plays() {
    let replies = replies("reg_genmove b\nundo\ngenmove b\nundo");
    assert_eq!(replies[0], replies[2]);
    assert_eq!([&replies[1], &replies[3]], ["? cannot undo", "="]);
}

#[test]
fn the_count_is_by_area_without_dead_stones() {
    let walls: String = (1..=9)
        .map(|row| format!("play b E{row}\nplay w F{row}\n"))
        .collect();
    let commands =
        format!("{walls}play w A1\nfinal_status_list dead\nfinal_score\nkomi 9\nfinal_score");
    assert_eq!(replies(&commands)[19..], ["= A1", "= B+1.5", "=", "= 0"]);
}

#[test]
fn an_analysis_streams_until_the_next_command() {
    let mut output = Vec::new();
    let mut engine = Engine::new(
        Player::new(Settings::default(), 0),
        crate::player::book::size(),
        crate::player::count::Scoring::even(7.5),
    );
    let input = io::Cursor::new("4 lz-analyze B interval 1\nname\n");
    serve(&mut engine, input, &mut output, drop).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(
        output.starts_with("=4 \ninfo move ") && output.ends_with("\n\n= tsumego\n\n"),
        "{output}"
    );
    let words: Vec<_> = output.lines().nth(1).unwrap().split(' ').collect();
    assert_eq!(
        [words[3], words[5], words[11], words[12]],
        ["visits", "winrate", "pv", words[2]]
    );
}

/// White's straight three in the lower left corner, whose vital point is B1.
fn straight_three() -> String {
    let walls = [("w", "A2 B2 C2 D2 D1"), ("b", "A3 B3 C3 D3 E3 E2 E1")];
    let plays = |(colour, stones): (&'static str, &'static str)| {
        stones
            .split(' ')
            .map(move |at| format!("play {colour} {at}\n"))
    };
    walls.into_iter().flat_map(plays).collect()
}

#[test]
fn the_rules_decide_what_a_handicap_is_worth() {
    let game = "boardsize 7\nkomi 0.5\nfixed_handicap 4\nplay w pass\nplay b pass";
    let score = |rules| replies(&format!("kgs-rules {rules}\n{game}\nfinal_score")).remove(6);
    assert_eq!(
        ["chinese", "aga", "new_zealand", "japanese"].map(score),
        ["= B+44.5", "= B+45.5", "= B+48.5", "= B+44.5"]
    );
}

#[test]
fn a_position_that_is_sent_as_a_handicap_earns_nothing() {
    let game = "boardsize 5\nkomi 0.5\nset_free_handicap C1 C2 C3 C4 C5 B2 B4\n";
    let white = String::from_iter((1..=5).map(|row| format!("play w D{row}\n")));
    let replies = replies(&format!("{game}{white}play w E3\nfinal_score\nprintsgf"));
    assert_eq!(replies[9], "= B+4.5");
    assert!(!replies[10].contains("HA["));
}

#[test]
fn a_position_is_set_and_printed() {
    let replies = replies(
        "set_position b A1 w B1\nplay b E5\nset_position w A1 b A2 b B1\nset_position b\nprintsgf",
    );
    assert_eq!(
        replies[2],
        "? illegal position: the string at A1 has no liberties"
    );
    assert!(replies[3].starts_with("? syntax error"));
    assert_eq!(
        replies[4],
        "= (;FF[4]GM[1]CA[UTF-8]SZ[9]AB[ai]AW[bi]RU[Chinese]KM[7.5];B[ee])"
    );
}

#[test]
fn katagos_analysis_has_the_score_and_the_owners_as_the_mover_sees_them() {
    let walls =
        String::from_iter((1..=9).map(|row| format!(" b B{row} b D{row} b F{row} w G{row}")));
    for (mover, sign) in [("b", 1.0), ("w", -1.0)] {
        let reply = replies(&format!(
            "set_position{walls}\nkata-analyze {mover} 1 ownership true rootInfo true"
        ))
        .remove(1);
        let after = |key| {
            Vec::<f32>::from_iter(
                reply
                    .split_whitespace()
                    .skip_while(|&it| it != key)
                    .skip(1)
                    .map_while(|it| it.parse().ok()),
            )
        };
        let owners = after("ownership");
        assert!(
            sign * after("scoreLead")[0] > 10.0 && after("winrate")[0] <= 1.0,
            "{reply}"
        );
        assert!(owners.len() == 81 && sign * owners[2] > 0.5, "{reply}");
    }
}

#[test]
fn any_komi_gets_a_move() {
    for komi in ["1e8", "-3e38"] {
        let reply = replies(&format!("komi {komi}\nplay b A1\nreg_genmove w")).remove(2);
        assert!(
            crate::player::book::size().parse_move(&reply[2..]).is_ok(),
            "{reply}"
        );
    }
}

#[test]
fn an_analysis_of_a_problem_begins_with_the_solvers_move() {
    let commands = format!("boardsize 19\n{}lz-analyze b 1\nname", straight_three());
    let analysis = replies(&commands).remove(13);
    let first = analysis.lines().last().unwrap();
    assert!(first.starts_with("info move B1 "), "{first}");
    assert!(first.contains(" winrate 10000 "), "{first}");
}

#[test]
fn an_analysis_keeps_to_the_moves_that_are_allowed() {
    let played = |limit: &str| replies(&format!("lz-genmove_analyze b 1 {limit}")).remove(0);
    assert!(played("allow b A1 1").ends_with("\nplay A1"));
    let free = played("");
    let favourite = free.rsplit(' ').next().unwrap();
    assert!(!played(&format!("avoid b {favourite} 1")).ends_with(favourite));
}

#[test]
fn a_bare_dragon_status_lists_every_group() {
    let listed = replies(&format!("{}dragon_status", straight_three())).remove(12);
    assert!(
        listed.contains("A2: critical B1 B1") && listed.contains("A3: alive"),
        "{listed}"
    );
}

#[test]
fn the_clean_up_takes_dead_stones_before_it_passes() {
    let walls: String = (1..=9)
        .map(|row| format!("play b E{row}\nplay w F{row}\n"))
        .collect();
    let turns = "play w pass\nkgs-genmove_cleanup b\n".repeat(3);
    let replies = replies(&format!(
        "komi 0\n{walls}play w A1\n{turns}final_status_list dead"
    ));
    let mut taken = [&replies[21], &replies[23]];
    taken.sort();
    assert_eq!(taken, ["= A2", "= B1"]);
    assert_eq!(replies[25..], ["= pass", "="]);
}
