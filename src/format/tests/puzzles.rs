use super::*;

const PUZZLE: &str = r#"{"width": 19, "height": 19, "initial_player": "white", "mode": "puzzle",
 "initial_state": {"black": "acbcccdcecebea", "white": "abbbcbdbda"},
 "move_tree": {"x": -1, "y": -1, "marks": [{"x": 3, "y": 0, "marks": {"triangle": true}}], "branches": [
   {"x": 0, "y": 0, "branches": [{"x": 1, "y": 0, "wrong_answer": true, "text": "Dead \"}\"."}]},
   {"x": 1, "y": 0, "correct_answer": true}]}}"#;

#[test]
fn a_puzzle_gives_its_position_and_verdicts() {
    let record = read(PUZZLE);
    assert_eq!(record.problem.board, straight_three());
    assert_eq!(record.problem.to_play, Colour::White);
    assert_eq!(record.problem.target, Some(vertices(Size::FULL, "D19")));
    let tree = record.variations;
    assert_eq!(
        [1, 2, 3].map(|id| tree.node(id).right),
        [false, false, true]
    );
    assert_eq!(tree.node(2).comment, "Dead \"}\".");
    assert_eq!(
        tree.node(2).played,
        Some((Colour::Black, Size::FULL.parse_move("B19").unwrap()))
    );
}

#[test]
fn only_the_flags_are_verdicts() {
    let text = PUZZLE.replace(
        "\"wrong_answer\": true, \"text\": \"Dead",
        "\"text\": \"Correct",
    );
    let tree =
        read(&text.replace("\"correct_answer", "\"text\": \"Wrong\", \"correct_answer")).variations;
    assert_eq!(
        [1, 2, 3].map(|id| tree.node(id).right),
        [false, false, true]
    );
}

#[test]
fn puzzles_may_be_wrapped_listed_or_one_a_line() {
    let wrapped =
        |name| format!(r#"{{"id": 1, "name": "{name}", "width": 19, "puzzle": {PUZZLE}}}"#);
    assert_eq!(read(&wrapped("a")).problem.board, straight_three());
    assert_eq!(
        names(&format!(
            "\u{FEFF} [{}, {{}}, {}]\n",
            wrapped("a"),
            wrapped("b")
        )),
        "a ! b"
    );
    assert_eq!(
        names(&format!("{}\n{{\"cut sho\n{}", wrapped("a"), wrapped("b"))),
        "a ! b"
    );
}

#[test]
fn pasted_and_resaved_puzzles_are_read() {
    for text in [
        format!("Here it is:\n```json\n{PUZZLE}\n```\n"),
        PUZZLE.replace("19,", "19.0,"),
        PUZZLE.replace("19,", "\"19\","),
    ] {
        assert_eq!(read(&text).problem.board, straight_three(), "{text}");
    }
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, message) in [
        (
            PUZZLE.replace("\"y\": 0, \"c", "\"y\": 19, \"c"),
            "f:5:4: a move has no x and y, or is off the 19x19 board",
        ),
        (
            PUZZLE.replace("\"abbbcbdbda\"", "7"),
            "f:2:56: bad puzzle JSON: invalid type",
        ),
        (PUZZLE.replace("dbda", "dbd"), "AW[d] is not a point"),
        (PUZZLE.replace("19,", "25,"), "25x25 is not a board size"),
        (
            PUZZLE.replace("19,", "9.5,"),
            "9.5 is not a small whole number",
        ),
        (PUZZLE.replace("width", "w"), "needs both width and height"),
        (PUZZLE[..100].into(), "it is cut off"),
        (r#"{"a": 1}"#.into(), "it has no initial_state"),
    ] {
        assert!(error(&text).contains(message), "{}", error(&text));
    }
}

#[test]
fn a_trunk_and_the_puzzles_own_marks_are_read() {
    let record = read(
        r#"{"initial_state": {"black": "acbcccdcecebea", "white": "abbbcbdbda"}, "marks": {"square": "abda", "A": "ss"},
        "move_tree": {"branches": [{"x": 0, "y": 0}],
            "trunk_next": {"x": 1, "y": 0, "trunk_next": {"x": 2, "y": 0, "correct_answer": true}}}}"#,
    );
    assert_eq!(record.problem.target, Some(vertices(Size::FULL, "A18 D19")));
    assert_eq!(record.sgf.get(0, "LB"), Some("ss:A"));
    assert_eq!(
        [1, 2, 3].map(|id| record.variations.node(id).right),
        [true, true, false]
    );
}

#[test]
fn each_solution_of_the_app_is_a_right_first_move() {
    let text = r#"{"AB": ["ac","bc","cc","dc","ec","eb","ea"], "AW": ["ab","bb","cb","db","da"], "SZ": "19",
        "C": "Elementary", "SOL": [["W","ba","Correct.",""], ["W","zz","",""]]}"#;
    let Record {
        problem,
        variations,
        ..
    } = read(text);
    assert_eq!(
        (problem.board, problem.to_play),
        (straight_three(), Colour::White)
    );
    let first_moves = [1, 2].map(|id| variations.node(id));
    assert!(
        first_moves
            .iter()
            .all(|node| node.right && node.parent == Some(0))
    );
    assert_eq!(
        first_moves.map(|node| Size::FULL.move_name(node.played.unwrap().1)),
        ["B19", "pass"]
    );
    assert!(error(&text.replace("\"W\"", "\"X\"")).contains("is not a colour"));
}
