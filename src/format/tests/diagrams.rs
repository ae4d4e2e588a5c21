use super::*;
use crate::board::Colour::{Black, White};

const CORNER: &str = "\
$$W Kill it
$$ +------------
$$ | . . . O X .
$$ | O O O O X .
$$ | X X X X X .
$$ | . . . , . .
";

#[test]
fn a_diagram_is_read_however_it_is_pasted() {
    for text in [
        CORNER.into(),
        CORNER.replace('\n', "\r\n"),
        CORNER.replace('\n', "\n\n"),
        CORNER.replace("$$", "> $$"),
        CORNER
            .replace(" .", ".")
            .replace(" O", "O")
            .replace(" X", "X"),
        CORNER.replace('X', "x").replace('O', "o"),
        CORNER.replace("$$W Kill it", "$$ White to play"),
        CORNER.replace("$$W Kill it", "$$B White to play"),
        CORNER.replace("$$W", "$$Wc19m7").replace("+-", " -"),
        CORNER.replace("| . . . ,", "| a C . ,"),
        format!(
            "A problem (easy):\n$$ no diagram here\n\n{CORNER}$$ [a|Link]\n$$ a caption\nGood luck"
        ),
        format!("Try this one: {CORNER}"),
        format!("\u{1b}[32m{CORNER}"),
        format!("[go]{}[/go]", CORNER.trim_end()),
    ] {
        let problem = read(&text).problem;
        assert_eq!(
            (problem.board, problem.to_play),
            (straight_three(), White),
            "{text}"
        );
    }
}

#[test]
fn the_edges_place_it_on_the_board() {
    for (text, expected) in [
        (
            "$$ . X O |\n$$ . . . |\n$$ ------+",
            board(19, 19, "S2", "T2"),
        ),
        (
            "$$9\n$$ . X O |\n$$ . . . |\n$$ -------",
            board(9, 9, "H2", "J2"),
        ),
        ("$$ -----\n$$ . X O\n$$ . . .", board(19, 19, "K19", "L19")),
        ("$$ . X O", board(19, 19, "K10", "L10")),
        (
            "$$ -------\n$$ | X . O |\n$$ | . . . |\n$$ -------",
            board(3, 2, "A2", "C2"),
        ),
        (
            "$$ -------\n$$ | X . O |\n$$ | . . . |",
            board(3, 3, "A3", "C3"),
        ),
        (
            "$$    A B C\n$$ ------\n$$ 19 | X . O\n$$ 18 | . . .",
            board(19, 19, "A19", "C19"),
        ),
    ] {
        assert_eq!(read(text).problem.board, expected, "{text}");
    }
}

#[test]
fn marks_name_the_target_and_numbers_the_solution() {
    let record = read(&CORNER.replace("$$W", "$$").replace(". . . O", "2 1 . Q"));
    assert_eq!(
        (record.problem.board, record.problem.to_play),
        (straight_three(), Black)
    );
    assert_eq!(record.problem.target, Some(vertices(Size::FULL, "D19")));
    let played = |name| Size::FULL.parse_move(name).unwrap();
    assert_eq!(
        record.variations.line(2),
        [(Black, played("B19")), (White, played("A19"))]
    );
}

#[test]
fn numbers_lead_up_to_the_problem_if_the_title_says_so() {
    let problem = read(
        &CORNER
            .replace("Kill it", "Black to play")
            .replace(". O X", ". 1 X"),
    )
    .problem;
    assert_eq!((problem.board, problem.to_play), (straight_three(), Black));
}

#[test]
fn a_page_may_hold_many() {
    let second = CORNER.replace("Kill it", "Again");
    assert_eq!(
        names(&format!("{CORNER}{second}\nText\n(;GN[sgf]%)\n{CORNER}")),
        "Kill it Again sgf Kill it"
    );
}

#[test]
fn slips_are_refused() {
    for (text, message) in [
        (
            CORNER.replace("O O O O", "O O O"),
            "f:4:3: this row has 5 points, but the first row has 6",
        ),
        (CORNER.replace(',', "K"), "f:6:12: 'K' is not a symbol"),
        (
            CORNER.replace(". . . ", "1 1 . "),
            "move 1 is in the diagram twice",
        ),
        (CORNER.replace("$$W", "$$5"), "does not fit on a 5x5 board"),
        (format!("$$ X{}", " .".repeat(19)), "larger than"),
    ] {
        assert!(error(&text).contains(message), "{}", error(&text));
    }
}

#[test]
fn a_title_is_never_a_row() {
    for title in [
        "$$W 1 - 3",
        "$$W 白 先",
        "$$ 白 先 活",
        "$$W a b c d e f",
        "$$W Hmm...",
        "$$W . . .",
    ] {
        let text = CORNER.replace("$$W Kill it", title);
        let problem = read(&text).problem;
        assert_eq!(
            (problem.board, problem.to_play),
            (straight_three(), White),
            "{title}"
        );
        let open = format!("{title}\n$$ . X O .\n$$ . . . .");
        assert_eq!(
            read(&open).problem.board,
            board(19, 19, "J11", "K11"),
            "{title}"
        );
    }
}

#[test]
fn boards_side_by_side_are_never_merged() {
    for gap in [" _ _ ", " _ ", "    ", " | | ", " $$ ", "\t\t"] {
        let text = format!("$$ | . X O .{gap}. O X . |\n$$ | X X O .{gap}. O X X |\n");
        assert!(error(&text).contains("side by side"), "{text}");
    }
    assert!(error(". X O .    . O X .\nX X O .    . O X X").contains("side by side"));
    assert_eq!(names("$$ . X O\n$$ _ _ _\n$$ . O X"), "? ?");
}

#[test]
fn a_bare_grid_has_its_edges_where_the_enclosed_stones_have_no_wall() {
    const ROWS: &str = ". . . O X .\nO O O O X .\nX X X X X .\n";
    for text in [
        format!("White to play\n\n{ROWS}"),
        format!("{ROWS}\nWhite to play"),
        format!("White to play\n```\n{}```", ROWS.replace(' ', "")),
        format!("白先\r\n{}", ROWS.to_lowercase().replace('\n', "\r\n\r\n")),
        format!("White to play\n{}", ROWS.replace('X', "B").replace('O', "W")),
        "White to play\n+------\n| . . . O X\n| O O O O X\n| X X X X X".into(),
        "White to play\n   A B C D E\n19 . . . O X 19\n18 O O O O X 18\n17 X X X X X 17\n   A B C D E".into(),
    ] {
        let problem = read(&text).problem;
        assert_eq!((problem.board, problem.to_play, problem.target), (straight_three(), White, None), "{text}");
    }
    assert_eq!(
        read("O O O\nO X X\nO X .").problem.board,
        board(19, 19, "S2 T2 S1", "R3 S3 T3 R2 R1")
    );
    let whole = format!("X O{}\n{}", " .".repeat(7), ". . . . . . . . .\n".repeat(8));
    assert_eq!(read(&whole).problem.board, board(9, 9, "A9", "B9"));
    assert!(error(". X O .\n. X O .").contains("cannot tell where the board ends"));
    assert!(error(&ROWS.replace("O O O O", "O K O O")).contains("'K' is not a symbol"));
}
