use super::*;
use crate::board::Colour::{Black, White};

const GIB: &str = "\\HS\n\\[GAMEBLACKNAME=one (3K)\\]\n\\[GAMEWHITENAME=two (1D)\\]
\\[GAMEINFOMAIN=GTYPE:0,GRLT:1,ZIPSU:25,GONGJE:65,\\]\n\\[GAMEDATE=2024- 1- 2-10-00-00\\]\n\\HE
\\GS\n2 1 0\n4 0 &4\nINI 0 1 0 &4\nSTO 0 2 1 15 2\nSTO 0 3 2 3 15\nSKI 0 4\nSTO 0 5 2 0 1\n\\GE\n";
const NGF: &str = "Friendly\n19\ntwo      1D*\none      3K*\nexample\n0\n0\n6\n20240102 [10:00]\n5
White wins by 2.5!\n4\nPMABBQDDQ\nPMACWEQQE\nPMADBAAAA\nPMAEWBCCB\n";
const UGF: &str = "[Header]\nSize=19\nHdcp=0,6.5\nPlayerB=one,3K,,\nPlayerW=two,1D,,\nWinner=W,2.5
Date=2024/01/02,10:00\nCoordinateType=IGS\n[Data]\nPQ,B1,1,0\nDD,W1,2,0\nYA,B1,3,0\nAR,W1,4,0\n[Figure]\n.Text,0\n";

#[test]
fn each_format_gives_the_same_game_however_it_is_saved() {
    let japanese = (UGF.replace("IGS", "JPN").replace("PQ", "PC"))
        .replace("DD", "DP")
        .replace("AR", "AB");
    let (header, moves) = NGF.split_at(NGF.find("PM").unwrap());
    let tagged = String::from_iter(header.split_inclusive('\n').flat_map(|it| ["GI", it])) + moves;
    let reordered = "GIFriendly\nGItwo 1D\nGIone 3K\nGI\nGIWhite wins by 2.5!\nGI2024-1-2\nGI19\nGI0\nGI0\nGI6\nGI4\n".to_owned() + moves;
    for text in [GIB, NGF, UGF, &japanese, &tagged, &reordered] {
        for text in [
            text.into(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n"),
            format!("\u{FEFF}\n{}", text.trim_end()),
        ] {
            let record = read(&text);
            assert_eq!(
                record.problem.board,
                board(19, 19, "Q17", "D4 A18"),
                "{text}"
            );
            assert_eq!((record.problem.to_play, record.is_game), (Black, true));
            let info = ["PB", "BR", "PW", "WR", "KM", "RE", "DT"]
                .map(|name| record.sgf.get(0, name).unwrap());
            assert_eq!(
                info,
                ["one", "3K", "two", "1D", "6.5", "W+2.5", "2024-01-02"]
            );
            assert_eq!((record.sgf.len(), warnings(&record)), (5, String::new()));
        }
        assert_eq!(names(&text.repeat(3)), "? ? ?", "{text}");
    }
}

#[test]
fn a_handicap_is_set_up() {
    for text in [
        "\\GS\nINI 0 1 3 &4\nSTO 0 2 2 0 0\n\\GE",
        "\n19\na 1D\nb 3K\n\n3\n0\n0\n20240102\n5\n\n1\nPMABWBBBB",
        "[Header]\nHdcp=3,0\n[Data]\nDD,B1,0,0\nPP,B1,0,0\nDP,B1,0,0\nAS,W1,1,0",
        "[Header]\nHdcp=3,0\n[Data]\nAS,W1,1,0",
        "(;HA[3];W[aa])",
    ] {
        let problem = read(text).problem;
        assert_eq!(problem.board, board(19, 19, "D4 Q16 D16", "A19"), "{text}");
        assert_eq!(problem.to_play, Black);
    }
    let problem = read("(;HA[3];W[dd])").problem;
    assert_eq!(problem.board, board(19, 19, "D4 Q16 Q4", "D16"));
    let problem = read("(;SZ[9]HA[2])").problem;
    assert_eq!(
        (problem.board, problem.to_play),
        (board(9, 9, "C3 G7", ""), White)
    );
    assert!(error("(;HA[12];W[aa])").contains("no fixed place"));
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, message) in [
        (
            GIB.replace("2 3 15", "2 3 19"),
            "f:12:1: \"STO 0 3 2 3 19\" is no move on a 19x19",
        ),
        (NGF.replace("WEQQE", "WE"), "f:14:1: \"PMACWE\" is no move"),
        (
            NGF.replace("\n19\n", "\n25\n"),
            "f:2:1: \"25\" is not a board size",
        ),
        (
            UGF.replace("DD,W", "DU,W"),
            "f:11:1: \"DU,W1,2,0\" is no move",
        ),
        (
            UGF.replace("=0,", "=x,"),
            "f:3:1: \"x\" is not a number of handicap",
        ),
    ] {
        assert!(error(&text).contains(message), "{}", error(&text));
    }
    assert!(warnings(&read(&GIB.replace("\\GE", ""))).contains("may be cut off"));
    assert!(warnings(&read(&NGF.replace("PMAEWBCCB", ""))).contains("counts 4 moves"));
}
