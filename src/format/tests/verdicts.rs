use super::*;
use crate::problem::tree::Basis;

/// The moves of the solution tree in order, with `+` after each that is on a right line.
fn judged(variations: &str) -> String {
    let tree = read(&format!("(;%{variations})")).variations;
    let moves = (1..tree.len()).map(|id| {
        let name = Size::FULL.move_name(tree.node(id).played.unwrap().1);
        format!("{name}{}", if tree.node(id).right { "+" } else { "" })
    });
    moves.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_convention_marks_a_right_line() {
    for mark in [
        "C[RIGHT]",
        "C[Well done.CHOICERIGHT]",
        "C[Correct.]",
        "C[ also correct]",
        "C[+]",
        "N[正解图]",
        "C[정해]",
        "TE[1]",
        "GB[1]",
        ";C[Correct]",
    ] {
        assert_eq!(
            judged(&format!("(;B[ca])(;B[ba];W[aa]{mark})")),
            "C19 B19+ A19+",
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
    let record = read("(;%(;B[zz])(;B[ba];AW[ss];W[aa])(;B[ab]))");
    assert_eq!(record.warnings.len(), 2);
    assert_eq!(record.variations.len(), 3);
    assert_eq!(
        record.sgf.get(record.variations.node(2).source, "B"),
        Some("ab")
    );
}
