use super::*;

#[test]
fn legal_spellings_need_no_repair() {
    for text in [
        "(;GM[1]FF[4]SZ[19]%PL[W])",
        "\r\n (\r\n; GM [1]\tSZ [ 19 ]\r\n% PL [W]\r\n (; W [ba] )\r\n)\r\n\u{1A}",
        "(;AB[ac:ec][eb:ea]AW[ab:db][da]PL[w])",
        "(;AW[ab]AB[ac]AW[bb:db]AB[bc:ec]AW[da]AB[ea][e\nb]AE[]PL[2])",
        "(;GaMe[1]SiZe[19]AddBlack[ac:ec][ea:eb]AddWhite[ab:db][da]PLayer[White])",
        "(;GN[x];AB[ac:ec][ea:eb][ss];AW[ab:db][da]AE[ss];SZ[19]PL[W])",
        "(;%PL[]KM[]HA[0]AP[a:1]AP[b:2]SZ[19]SZ[19:19]MY_OWN2[(;]LB[aa:(1)];W[ba])",
        r"(;C[(;AW[ba\]) :-[ and \\]%PL[W])",
        "(;%PL[W]C[sad :-[ ])",
        "(;AB[ac:ec][ea:eb];AW[ab:db][da]W[ba])",
    ] {
        let record = read(text);
        assert_eq!(record.problem.board, straight_three(), "{text}");
        assert_eq!(record.problem.to_play, Colour::White, "{text}");
        assert_eq!(warnings(&record), "", "{text}");
    }
}

#[test]
fn repairs_give_the_same_problem_and_a_warning() {
    for (text, warning) in [
        (
            "Subject: [go] (easy); try (;-) it\n\n(;%PL[W])",
            "f:1:1: text outside",
        ),
        ("<pre>(;%PL[W])</pre>", "text outside"),
        (
            "(;%PL[W])\n-- \nSent (weekly) [no. 12]",
            "f:2:1: text outside",
        ),
        ("> (;C[hello]\n> %\n> PL[W])", "stray '>'"),
        (
            "(;AEAB[ac:ec][ea:eb]AW[ab:db][da]PL[W])",
            "a list without stones",
        ),
        ("(;%PL[W]", "missing ')'"),
        ("(;PL[W]%\n", "missing ')'"),
        ("(;%(;W[ba])", "missing ')'"),
        ("(;%(;W[ba](;B[ca]", "missing ')'"),
        (";GM[1]%PL[W])", "missing '('"),
        ("GM[1]%PL[W]", "missing '('"),
        ("(\nGM[1]%PL[W])", "f:2:1: a missing ';'"),
        ("(;%(W[ba]))", "missing ';'"),
        ("(;%PL[W]))", "extra ')'"),
        ("((;%PL[W]))", "extra ')'"),
        ("(;GM[1])%PL[W])", "extra ')'"),
        ("(;%);W[ba])", "extra ')'"),
        ("(;%PL[X];W[ba])", "PL[X] is not a colour"),
        (
            "(;B[ac][bc][cc][dc][ec][eb][ea]AW[ab:db][da];W[ba])",
            "read as AB",
        ),
        (
            "(;%PL[B]C[White to play];W[ba])",
            "the comment and the first move were followed",
        ),
        ("(;%]PL[W])", "stray ']'"),
        ("(;%PL[[W])", "extra '['"),
        ("(;SZ[19%PL[W])", "missing ']'"),
        ("(;%PL[W)", "missing ']'"),
        ("(;AB[ac:ec[ea:eb AW[ab:db][da]PL[W])", "missing ']'"),
        ("(;C[no end %PL[W])", "missing ']'"),
        (r"(;C[folder c:\]%PL[W])", "missing ']'"),
        ("(;%C[no end\n(;W[ba]))", "missing ']'"),
        ("(;AB[ac:ec]ea][eb]AW[ab:db][da]PL[W])", "missing '['"),
        ("(;AB[ac:ec],[ea:eb]AW[ab:db][da]PL[W])", "stray ','"),
        ("(;sz[19]ab[ac:ec][ea:eb]aw[ab:db][da]pl[w])", "lower case"),
        ("(;AB[AC:EC][EA:EB]AW[AB:DB][DA]PL[W])", "capitals"),
    ] {
        let record = read(text);
        assert_eq!(record.problem.board, straight_three(), "{text}");
        assert_eq!(record.problem.to_play, Colour::White, "{text}");
        assert!(
            warnings(&record).contains(warning),
            "{text}: {:?}",
            record.warnings
        );
    }
}

#[test]
fn a_comment_keeps_its_unescaped_brackets() {
    for comment in [
        "a visitor [2d] on Friday",
        "ann [2d]: hi\nbob [3k]: hello",
        "see [1][2] and [3]",
        "by [2d] Tom [3k] (from [a club]) today",
        "rank [2d]; nice",
        "rank [2d] (strong)",
        "the answer is B[ba] of course",
        "1] first",
        "(see [1])\nand more",
    ] {
        let record = read(&format!("(;C[{comment}]%)"));
        assert_eq!(record.sgf.get(0, "C"), Some(comment));
        assert_eq!(record.problem.board, straight_three());
        assert!(warnings(&record).contains("not escaped"));
    }
}

#[test]
fn escapes_and_line_breaks_are_resolved() {
    let record = read("(;%C[a\\\r\nb\r\nc\rd \\] \\\\ \\é])");
    assert_eq!(record.sgf.get(0, "C"), Some("ab\nc\nd ] \\ é"));
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, message) in [
        ("", "f:1:1: the file is empty"),
        (" \n", "f:1:1: the file is empty"),
        ("\n Two boards (9 and 19); tea.", "f:2:2: this is not SGF"),
        ("PK\u{3}\u{4}\u{14}\0", "f:1:1: this is not SGF"),
        (
            "(;SZ[9]\r\nC[黑]AB[aa]\r\n  [kk])",
            "f:3:3: AB[kk] is off the 9x9 board",
        ),
        ("(;C[黑先]AB[C3])", "f:1:10: AB[C3] is not a point"),
        (
            "(;AB[aa]AW[aa])",
            "f:1:11: AW[aa] gives A19 both a black and a white stone",
        ),
        ("(;SZ[0]%)", "f:1:5: SZ[0] is not a board size"),
        ("(;SZ[21]%)", "f:1:5: SZ[21] is not a board size"),
        ("(;SZ[9]SZ[13]%)", "f:1:10: SZ[13] conflicts"),
        ("(;PL[B]PL[W]%)", "f:1:10: PL[W] conflicts"),
        ("(;GM[2]%)", "f:1:5: GM[2] is a different game"),
        ("(;C[nothing])", "f:1:1: there are no stones"),
        (
            "(;AB[aa]AW[ab][ba])",
            "f:1:1: the string at A19 has no liberties",
        ),
        ("(;AW[aa]AB[cc][e", "f:1:16: the file is cut off"),
        ("(;AW[aa]AB[cc]", "f:1:15: the file is cut off"),
        ("(;AB[cc]A", "f:1:9: the file is cut off"),
        ("(;AB[cc]C[Bla", "f:1:11: the file is cut off"),
        ("(;AB[cc] oops AW[dd])", "f:1:10: expected a property"),
        (
            "(;C[a] oops AB[cc] or AB[dd] so]%)",
            "f:1:6: cannot tell whether this ']' ends C",
        ),
        (
            "(;B[aa];W[aa])",
            "f:1:10: move 2, White A19, cannot be played",
        ),
        ("(;AB[aa]\n(;%)", "a ')' is missing"),
        ("(;AB[\u{1B}[2J])", r"AB[\u{1b}] is not a point"),
    ] {
        assert!(error(text).contains(message), "{text}: {}", error(text));
    }
}

#[test]
fn a_bad_problem_does_not_lose_its_neighbours() {
    for bad in [
        "(;GM[1]SZ[9]AB[kk])",
        "(;GM[1]AB[cc] ?! (;B[aa]))",
        "(;GM[1]AB[cc][e",
        "(;GM[2]%)",
    ] {
        let text = format!("(;GM[1]GN[a]%)\n{bad}\n(;GM[1]GN[c]%)");
        assert_eq!(names(&text), "a ! c", "{bad}");
        let records = read_all(&text);
        assert_eq!(records[1].as_ref().unwrap_err().index(), Some(2));
        assert_eq!(records[2].as_ref().unwrap().index, 3);
    }
    assert_eq!(
        names("(;GM[1](;N[a]%)(;N[b]AB[zz])(;?!)(;N[d]%))"),
        "a ! ! d"
    );
}

#[test]
fn brackets_are_mended_between_problems() {
    assert_eq!(names("(;GM[1]GN[a]%;B[ba]\n(;GM[1]GN[b]%)"), "a b");
    assert_eq!(names("(;GM[1]GN[a]%C[cut sho\n(;GM[1]GN[b]%)"), "a b");
    assert_eq!(names("(;GN[a]%))\nNext:\n(;GN[b]%)"), "a b");
    let record = read("(;%(;B[ba]))\n(;B[ca])(;B[aa]))");
    assert_eq!(record.variations.node(0).children.len(), 3);
    assert_eq!(names("(;GN[a]%)(;B[ca];W[aa])"), "a ?");
}

#[test]
fn written_trees_keep_properties_and_variations() {
    let record =
        read("(;CA[GBK]AB[aa]XY[1]AB[bb]C[a \\] \\\\ [b\\] [\u{1B}]C[c];B[cc](;W[])(;W[dd]))");
    let written = "(;FF[4]GM[1]CA[UTF-8]AB[aa][bb]XY[1]C[a \\] \\\\ [b\\] \\[\u{fffd}\nc];B[cc]\n(;W[])\n(;W[dd]))\n";
    assert_eq!(record.sgf.to_string(), written);
    let two_moves = read("(;B[aa]B[bb])").sgf.to_string();
    assert!(two_moves.ends_with("B[aa]B[bb])\n"));
}

#[test]
fn stones_after_a_closed_line_of_moves_are_not_dropped_in_silence() {
    assert!(error("(;SZ[9](;B[ca]);AW[ab])").starts_with("f:1:19: a '(' is missing"));
    assert_eq!(
        names("(;SZ[9](;GN[game];B[ca])(;GN[problem]AW[ab]))"),
        "problem game"
    );
}
