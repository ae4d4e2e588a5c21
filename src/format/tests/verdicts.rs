use super::*;
use crate::problem::tree::Basis;

/// The moves of the solution tree in order, with `+` after each that is on a right line, and `?` if that is disputed.
fn judged(variations: &str) -> String {
    let tree = read(&format!("(;%{variations})")).variations;
    let moves = (1..tree.len()).map(|id| {
        let name = Size::FULL.move_name(tree.node(id).played.unwrap().1);
        let node = tree.node(id);
        name + if node.is_disputed {
            "?"
        } else if node.right {
            "+"
        } else {
            ""
        }
    });
    moves.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_convention_marks_a_right_line() {
    for mark in [
        "C[RIGHT]",
        "C[Well done.CHOICERIGHT]",
        "C[Correct.]",
        "C[That is right.]",
        "C[White is dead, so this is correct!]",
        "C[正确]",
        "C[+]",
        "N[正解图]",
        "C[정해]",
        "GB[1]",
        ";C[Correct]",
    ] {
        assert_eq!(
            judged(&format!("(;B[ca];W[ba])(;B[ba];W[aa]{mark})")),
            "C19 B19 B19+ A19+",
            "{mark}"
        );
    }
}

#[test]
fn other_words_do_not() {
    for mark in [
        "C[CHOICE FORCE NOTTHIS]",
        "C[Almost correct]",
        "C[Incorrect]",
        "C[Correction]",
        "C[the right side]",
        "C[COPYRIGHT]",
        "C[That isn't right.]",
        "C[不正确]",
        "C[错误]",
        "C[正解是A]",
        "DO[]",
        "C[不正解]",
        "C[失敗。正解はA]",
        "N[失败]",
        "GW[1]",
        "WV[]",
        "BM[1]",
    ] {
        assert_eq!(
            judged(&format!("(;B[ca]{mark})(;B[ba]TE[1])")),
            "C19 B19+",
            "{mark}"
        );
    }
}

#[test]
fn a_mark_reaches_down_its_line_until_the_next() {
    assert_eq!(
        judged("(;N[失败];B[ca])(;N[正解];B[ba];W[aa])"),
        "C19 B19+ A19+"
    );
    assert_eq!(
        judged(";B[ba]TE[1];W[aa](;B[ca])(;B[ss]BM[1])"),
        "B19+ A19+ C19+ T1"
    );
    assert_eq!(judged("C[正解は？](;B[ca])(;B[ba]TE[1])"), "C19 B19+");
}

#[test]
fn a_name_outranks_a_word_in_passing() {
    for wrong in [
        "B[aa]N[失敗圖];W[ba]C[請對照正解的第一手。]",
        "B[aa];W[ba]N[失败]C[请对照正解的第一手。]",
        "N[Failure];B[aa];W[ba]C[请对照正解的第一手。]",
    ] {
        assert_eq!(
            judged(&format!("(;B[ba]N[正解])(;{wrong})")),
            "B19+ A19 B19"
        );
    }
    assert_eq!(
        judged("(;B[aa])(;B[ba]N[正解]C[白棋无论如何都会失败])"),
        "A19 B19+"
    );
    assert_eq!(
        judged("(;B[aa]N[Wrong]C[See the correct line])(;B[ba]TE[1])"),
        "A19 B19+"
    );
    assert_eq!(
        judged("(;B[aa];W[ba])(;B[ba]C[这一手才是正确的下法])"),
        "A19 B19 B19+"
    );
}

#[test]
fn a_line_named_as_a_variation_is_not_right() {
    for variations in [
        "(;B[ca]N[Variation 1])(;B[ba])",
        "(;B[ba]N[正解])(;B[ca]N[变化图]C[与正解的结果不同])",
        ";B[ba]N[正解];W[aa](;B[ss])(;B[ca]N[変化])",
    ] {
        let tree = read(&format!("(;%{variations})")).variations;
        let is_c19 =
            |it: &crate::problem::tree::Branch| Size::FULL.move_name(it.played.unwrap().1) == "C19";
        let named = tree.branches().find(is_c19).unwrap();
        assert!(!named.right && named.is_disputed, "{variations}");
    }
    assert_eq!(
        judged(";B[ba]N[正解](;W[aa])(;W[ca]N[变化];B[aa])"),
        "B19+ A19+ C19+ A19+"
    );
}

#[test]
fn without_right_marks_the_first_variation_is_the_solution() {
    let variations = "(;B[ba](;W[aa](;B[ca])(;B[ss]))(;W[ca];B[aa]))(;B[ca])";
    assert_eq!(judged(variations), "B19+ A19+ C19+ T1 C19+ A19+ C19");
    assert_eq!(
        judged("(;B[ca];W[ba]C[Wrong.])(;B[ba])(;B[aa])"),
        "C19 B19 B19+ A19"
    );
    assert_eq!(judged("(;B[ca]WV[])(;B[ba])(;B[aa])"), "C19 B19+ A19+");
    assert_eq!(read("(;%;B[ba])").variations.basis(), Basis::FirstVariation);
}

#[test]
fn a_faulty_variation_leaves_the_problem_whole() {
    assert_eq!(judged(";B[ba]W[zz]"), "B19+");
    let record = read("(;%(;B[zz])(;B[ba];AW[ca];W[aa])(;B[ab]))");
    assert_eq!(record.warnings.len(), 2);
    assert_eq!(record.variations.len(), 3);
    assert_eq!(
        record.sgf.get(record.variations.node(2).source, "B"),
        Some("ab")
    );
}

#[test]
fn each_program_is_read_by_its_own_rules() {
    for (variations, expected) in [
        // EasyGo
        (
            "(;B[ba];W[aa])(;B[ca]C[Also correct])(;B[aa])",
            "B19+ A19+ C19+ A19",
        ),
        ("(;B[ba])(;B[ca]C[This is right too.])", "B19+ C19+"),
        // uliGo
        ("(;B[ca]TR[ca];W[ba])(;B[ba])(;B[aa])", "C19 B19 B19+ A19+"),
        ("(;B[ba]TR[ba];W[aa]TR[aa])(;B[ca])", "B19+ A19+ C19"),
        ("(;B[ba]TR[ab])(;B[ca])", "B19+ C19"),
        // WGo.js
        (
            "(;B[aa];W[ba])(;B[ba]IT[])(;B[ca]TE[1])",
            "A19 B19 B19+ C19+",
        ),
        ("(;B[ba]TE[1])(;B[ca]BM[1];W[ba]TE[1])", "B19+ C19 B19"),
        // BesoGo
        ("G[KILL](;B[ca];W[ba]S[ALIVE])", "C19 B19"),
        ("G[KILL](;B[ca]S[KO+])(;B[ba]S[DEAD])", "C19 B19+"),
        (
            "G[KILL](;B[aa]S[KO-])(;B[ca](;W[aa]S[DEAD])(;W[ba]S[KO+]))",
            "A19 C19+ A19+ B19+",
        ),
        (
            "G[LIVE](;B[ca]S[KO+])(;B[ba]S[SEKI])(;B[aa]S[DEAD])",
            "C19 B19+ A19",
        ),
        // A stone that only shows the result
        ("(;B[ba]C[+])(;B[ca];W[ba]AB[jj];B[aa])", "B19+ C19 B19 A19"),
    ] {
        assert_eq!(judged(variations), expected, "{variations}");
    }
}

#[test]
fn lines_that_programs_read_differently_are_disputed_with_a_warning() {
    for (variations, expected, warning) in [
        (
            "(;B[ba]TE[1])(;B[ca];W[ba]TE[1])",
            "B19+ C19? B19?",
            "WGo.js",
        ),
        ("(;B[ba]C[RIGHT])(;B[ca]IT[])", "B19+ C19?", "WGo.js"),
        ("(;B[ba])(;B[ca]C[That is right.])", "B19? C19+", "EasyGo"),
        ("(;B[ba])(;B[ca]C[Correct])", "B19 C19+", "EasyGo"),
        (
            "(;B[ba]C[RIGHT])(;B[ca]C[The right move is A])",
            "B19+ C19?",
            "EasyGo",
        ),
        (";B[ba]TR[ba]", "B19?", "uliGo"),
        (
            "(;B[ca]WV[];W[ba]C[RIGHT])(;B[ba]TE[1])",
            "C19? B19? B19+",
            "both right and wrong",
        ),
        ("(;B[ba]N[正解])(;B[ca]N[变化])", "B19+ C19?", "variation"),
    ] {
        assert_eq!(judged(variations), expected, "{variations}");
        assert!(warnings(&read(&format!("(;%{variations})"))).contains(warning));
    }
}
