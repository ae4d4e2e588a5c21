use super::*;
use crate::board::Colour::{Black, White};
use crate::format::GameRecord;

const GAME: &str = "(;SZ[5];B[ba];W[aa];B[ab];W[tt];B[cc](;W[];B[dd])(;W[ee]))";

fn after(text: &str, moves: usize) -> Result<Record, ReadError> {
    let text = filled(text);
    Reader::new("f", text.as_bytes())
        .after_move(Some(moves))
        .next()
        .unwrap()
}

fn game(text: &str) -> GameRecord {
    let text = filled(text);
    Reader::new("f", text.as_bytes())
        .games()
        .next()
        .unwrap()
        .unwrap()
}

#[test]
fn the_side_to_play_comes_from_pl_then_moves_then_words() {
    for (text, side) in [
        ("(;%PL[W]C[Black to play])", White),
        ("(;%PL[W];B[ba])", White),
        ("(;%C[Black to play](;N[try];W[ba])(;B[ba]))", White),
        ("(;%W[ba])", White),
        ("(;%GN[12. White to move])", White),
        ("(;C[Black to play in most](;%C[White to play]))", White),
        ("(;C[White to play in all](;%))", White),
        ("(;%C[What if White plays at A? Black to play.])", Black),
        ("(;%C[Black has just played. White's turn])", White),
        ("(;%C[WHITE TO\nPLAY and kill the black group])", White),
        ("(;%C[To play: White])", White),
        ("(;%C[W to play])", White),
        ("(;%C[Black just played A. Punish it.])", White),
        ("(;%C[White to kill])", White),
        ("(;%C[黑先杀白])", Black),
        ("(;%C[白棋先行])", White),
        ("(;%C[白番黒死])", White),
        ("(;%C[흑선 백사])", Black),
        ("(;%C[백선 흑사])", White),
    ] {
        let problem = read(text).problem;
        assert_eq!((problem.to_play, problem.notes), (side, vec![]), "{text}");
    }
}

#[test]
fn a_guessed_side_is_noted_unless_the_user_names_one() {
    let problem = read("(;%C[How to play against the white group?])").problem;
    assert_eq!((problem.to_play, problem.notes.len()), (Black, 1));
    let problem = read("(;%C[White to play. Then try it with Black to play.])").problem;
    assert_eq!((problem.to_play, problem.notes.len()), (White, 1));
    let text = filled("(;%)");
    let record = Reader::new("f", text.as_bytes())
        .to_play(Some(White))
        .next();
    let problem = record.unwrap().unwrap().problem;
    assert_eq!((problem.to_play, problem.notes.len()), (White, 0));
}

#[test]
fn marks_on_stones_of_one_colour_name_the_target() {
    for (marks, target) in [
        ("TR[ac]MA[ab][ba]", Some("A18")),
        ("MA[ba]CR[ac]SQ[ab:bb]", Some("A18 B18")),
        ("M[da]", Some("D19")),
        (";TR[ab]", Some("A18")),
        ("TR[ab][ac]", None),
        ("TR[zz]", None),
        (";B[ba]TR[ab]", None),
    ] {
        let expected = target.map(|names| vertices(Size::FULL, names));
        assert_eq!(
            read(&format!("(;%{marks})")).problem.target,
            expected,
            "{marks}"
        );
    }
    assert_eq!(read("(;B[aa]CR[aa])").problem.target, None);
}

#[test]
fn a_game_gives_its_last_position_or_the_one_asked_for() {
    let record = read(GAME);
    assert!(record.is_game && record.variations.len() == 1);
    assert_eq!(record.problem.board, board(5, 5, "B5 A4 C3 D2", ""));
    assert_eq!(record.problem.to_play, White);
    let problem = after(GAME, 2).unwrap().problem;
    assert_eq!(
        (problem.board, problem.to_play),
        (board(5, 5, "B5", "A5"), Black)
    );
    assert_eq!(
        after(GAME, 8).unwrap_err().cause(),
        "there is no move 8: the game ends at move 7"
    );
    assert_eq!(
        after("(;%;B[ba])", 0).unwrap().problem.board,
        straight_three()
    );
    assert_eq!(
        after("(;%;B[ba])", 1)
            .unwrap()
            .problem
            .board
            .occupied()
            .len(),
        13
    );
}

#[test]
fn handicap_stones_do_not_make_a_problem() {
    for (text, stones) in [
        ("(;HA[2]AB[dd][pp];W[dp];B[pd])", 4),
        ("(;HA[2];AB[dd][de];W[dp])", 3),
        ("(;AB[dd][pp];W[dp])", 3),
        ("(;AB[dd][pp]AW[dp][pd];W[cf])", 5),
        ("(;HA[2];B[dd];B[pp];W[dp])", 3),
        ("(;HA[2]%;W[ba])", 12),
        ("(;HA[2]AB[dd][pp][pq];W[dp])", 4),
        ("(;HA[2]AB[dd][pp][pq]AW[qq];W[dp];B[cc])", 6),
    ] {
        assert_eq!(read(text).problem.board.occupied().len(), stones, "{text}");
    }
}

#[test]
fn komi_and_rules_are_read_as_the_servers_write_them() {
    use crate::board::Rules::*;
    for (header, komi) in [
        ("AP[foxwq]KM[50]", 0.5),
        ("AP[GNU Go]AP[foxwq]KM[25]", 0.5),
        ("KM[650]", 6.5),
        ("KM[700]", 7.0),
        ("KM[50]", 50.0),
    ] {
        assert_eq!(
            game(&format!("(;{header};B[aa])")).komi,
            Some(komi),
            "{header}"
        );
    }
    for (name, rules) in [
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", Japanese),
        ("koSIMPLEscoreAREAtaxNONEsui0whbN", Chinese),
        ("koSITUATIONALscoreAREAtaxNONEsui0whbN-1", Aga),
        ("koPOSITIONALscoreAREAtaxNONEsui1", NewZealand),
    ] {
        assert_eq!(
            game(&format!("(;RU[{name}];B[aa])")).rules,
            Some(rules),
            "{name}"
        );
    }
    assert_eq!(
        game("[Header]\nRule=JPN\n[Data]\nPP,B1,1,0").rules,
        Some(Japanese)
    );
}

#[test]
fn a_games_turns_go_on_past_a_suicide_and_a_retaken_ko() {
    let (turns, stop) = game("(;SZ[5];B[ba];B[ab];W[aa];W[ca];W[bb];W[aa];B[ba];W[ba])").turns();

    assert_eq!(turns[2].after.occupied().len(), 2);
    assert_eq!(turns.len(), 7);
    assert!(stop.unwrap().starts_with("move 8, White B5"));
}

#[test]
fn games_may_add_stones_and_use_other_rules() {
    let problem = read("(;SZ[5];B[aa];AW[cc]AE[aa]PL[B])").problem;
    assert_eq!(
        (problem.board, problem.to_play),
        (board(5, 5, "", "C3"), Black)
    );
    assert_eq!(
        read("(;SZ[5];B[ba];B[ab];W[aa])").problem.board,
        board(5, 5, "B5 A4", "")
    );
    let ko_retaken = "(;SZ[5];B[ba];W[ca];B[ab];W[bb];W[aa];B[ba])";
    assert_eq!(
        read(ko_retaken).problem.board.occupied(),
        vertices(Size::new(5, 5).unwrap(), "B5 C5 A4 B4")
    );
}

#[test]
fn the_game_view_plays_on_from_any_stones() {
    let record = game("(;KM[375]RE[W+R]%;B[ba];W[ba];W[ca]DO[])");
    assert_eq!(record.doubtful, [2]);
    assert_eq!(
        (record.komi, record.winner(), record.is_plain()),
        (Some(7.5), Some(White), false)
    );
    assert_eq!(record.warnings.len(), 1);
    let (start, to_play) = record.replay(0);
    assert_eq!((*start.board(), to_play), (straight_three(), Black));
    let (end, to_play) = record.replay(usize::MAX);
    assert_eq!(
        (end.board().occupied().len(), end.moves().len(), to_play),
        (14, 2, Black)
    );
    assert!(game("(;SZ[9])").is_plain());
    assert_eq!(game("(;HA[2]AB[dd][pp])").replay(0).1, White);
    for (result, winner) in [
        ("B+3.5", Some(Black)),
        ("白中盘胜", Some(White)),
        ("0", None),
        ("Void", None),
        ("1", None),
    ] {
        assert_eq!(game(&format!("(;RE[{result}])")).winner(), winner);
    }
}

#[test]
fn a_file_may_hold_many_problems() {
    assert_eq!(names("(;GN[a]%)(;GN[b]%)"), "a b");
    assert_eq!(
        names("(;GN[book](;N[a]%;B[ba])(;C[preface])(;GN[b];%)(;%))"),
        "a b book"
    );
    assert_eq!(
        names("(;(;N[one](;N[a]%)(;N[b]%))(;N[two](;N[c]%)))"),
        "a b c"
    );
    assert_eq!(names("(;GN[a]%(;B[ba])(;AB[ba]C[a figure]))"), "a");
    assert_eq!(
        names("(;GN[a]%(;AB[ba]C[a figure])(;AB[ca]C[another]))"),
        "a"
    );
}

#[test]
fn a_problem_of_a_series_is_written_without_the_one_before() {
    let second = read_all("(;SZ[5]AB[aa][ea]AW[bb];AE[aa][bb]AB[dd]AW[ee])").remove(1);
    let again = read(&second.unwrap().sgf.to_string());
    assert_eq!(again.problem.board, board(5, 5, "E5 D2", "E1"));
}

#[test]
fn problems_under_one_root_share_its_size_and_stones() {
    let boards = |text| -> Vec<_> {
        read_all(text)
            .into_iter()
            .map(|record| record.unwrap().problem.board)
            .collect()
    };
    assert_eq!(
        boards("(;SZ[5](;AB[aa])(;SZ[3]AW[aa])(;AW[bb]))"),
        [
            board(5, 5, "A5", ""),
            board(3, 3, "", "A3"),
            board(5, 5, "", "B4")
        ]
    );
    assert_eq!(
        boards("(;SZ[5]AB[aa](;AW[bb]PL[B])(;AW[cc];B[dd]))"),
        [board(5, 5, "A5", "B4"), board(5, 5, "A5", "C3")]
    );
    assert_eq!(
        boards("(;SZ[5]AB[aa]AW[bb];B[cc];AE[aa][bb][cc]AB[dd]AW[ee];W[aa])"),
        [board(5, 5, "A5", "B4"), board(5, 5, "D2", "E1")]
    );
}

#[test]
fn writing_a_control_character_does_not_change_who_plays() {
    for (gap, side) in [('\0', Colour::Black), ('\u{c}', Colour::White)] {
        let record = read(&format!("(;%GN[White{gap}to play])"));
        let written = record.sgf.to_string();
        assert!(!written.contains(gap));
        assert_eq!(record.problem.to_play, side);
        assert_eq!(read(&written).problem.to_play, side);
    }
}

#[test]
fn marks_make_a_problem_and_players_with_a_long_line_make_a_game() {
    let problem = read("(;AB[dp][pp]AW[dd][pd](;B[cf];W[fc]C[+]))");
    assert_eq!((problem.is_game, problem.problem.to_play), (false, Black));
    let moves: String = ('a'..='s').map(|x| format!(";B[{x}j];W[{x}l]")).collect();
    for (text, is_game) in [
        (format!("(;PB[ann]PW[bob]RE[B+R]%{moves})"), true),
        (format!("(;PB[ann]PW[bob]RE[B+R]%{moves}C[RIGHT])"), false),
        (format!("(;%{moves})"), false),
        ("(;PB[ann]PW[bob]RE[B+R]%;B[ba])".into(), false),
        (
            "(;PB[ann]PW[bob]PC[OGS: https://online-go.com/game/1]%;B[ba])".into(),
            true,
        ),
    ] {
        assert_eq!(read(&text).is_game, is_game, "{text}");
    }
}

#[test]
fn a_mark_on_the_last_move_is_no_target() {
    use crate::problem::Goal::Live;
    for (marks, target, goal) in [
        ("CR[ea]C[Black just played the circled stone.]", None, None),
        ("CR[ea]C[White to live]", None, Some(Live)),
        (
            "CR[ea]C[White to kill the stone that Black just played]",
            Some("E19"),
            None,
        ),
        ("CR[ab]C[White to live]", Some("A18"), None),
    ] {
        let problem = read(&format!("(;%PL[W]{marks})")).problem;
        let target = target.map(|names| vertices(Size::FULL, names));
        assert_eq!((problem.target, problem.goal), (target, goal), "{marks}");
    }
}
