use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::board::Move;
use crate::format::{Original, SgfTree};

fn original(text: &[u8]) -> Result<Original, String> {
    Original::read(Reader::new("f", text))
}

/// Problems, games, text and series, alone or in chapters. `@` stands for a number of its own.
fn book() -> impl Strategy<Value = String> {
    let part = select(vec![
        "(;%XX[@])",
        "(;SZ[19]N[@];%C[@](;B[ba]YY[@][@];W[ca])(;C[@])(;AB[ba]C[@]))",
        "(;N[@]C[@];C[@])",
        "(;PB[@];B[dd]C[@](;W[pp])(;W[pd]C[@]))",
        "(;%;B[ba]C[@];AE[aa:ec]AB[jj]AW[jk]C[@])",
        "(;%C[@](;AW[ss]PL[B]C[@])(;AW[rr]PL[W]))",
        "(;AB[zz]C[@])",
    ]);
    let tree = part
        .prop_map(String::from)
        .prop_recursive(3, 12, 4, |inner| {
            prop::collection::vec(inner, 1..4)
                .prop_map(|parts| format!("(;GC[@]{})", parts.concat()))
        });
    prop::collection::vec(tree, 1..4).prop_map(|trees| {
        let text = filled(&trees.join("\n"));
        let parts = text.split_inclusive('@').enumerate();
        parts
            .map(|(number, part)| part.replace('@', &format!("#{number}#")))
            .collect()
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_rewritten_file_holds_all_that_it_did_and_the_additions(text in book()) {
        let mut file = original(text.as_bytes()).unwrap();
        let written = |file: &Original| file.trees().map(SgfTree::to_string).collect::<String>();
        let before = written(&file);
        let problems: Vec<_> = read_all(&text).into_iter().flatten().filter(|record| !record.is_game).collect();
        for record in &problems {
            let (mut sgf, holder) = (record.sgf.clone(), record.variations.node(0).source);
            sgf.push(holder, "NEW", record.index.to_string());
            sgf.add_move(holder, record.problem.to_play, Move::Pass);
            file.graft(&sgf);
        }
        let after = written(&file);
        for number in text.split('#').skip(1).step_by(2) {
            // A book's game information goes to each of its problems.
            let (count, is_info) = (after.matches(&format!("#{number}#")).count(), text.contains(&format!("GC[#{number}#")));
            prop_assert!(count == 1 || is_info && count > 1, "{}", after);
        }
        let mut old_symbols = after.chars().filter(|&c| c != '\n');
        prop_assert!(before.chars().filter(|&c| c != '\n').all(|c| old_symbols.any(|held| held == c)));
        prop_assert_eq!(after.matches("NEW[").count(), problems.len());
        let boards = |text| read_all(text).into_iter().map(|record| record.ok().map(|record| record.problem.board));
        prop_assert!(boards(&text).eq(boards(&after)), "{}", after);
    }
}

#[test]
fn a_file_that_would_lose_something_is_refused() {
    for (text, cause) in [
        (&b"Dear Ann,\n(;AB[aa])"[..], "the text on line 1"),
        (b"(;AB[aa])\n$$ X . .", "the text on line 2"),
        (b"(;AB[aa] oops)", "cannot be read"),
        (b"(;AB[aa]C[\x1b])", "control character"),
        (b"(;AB[aa]C[\xb9\xe9\xbc\xb1])", "may be misread"),
    ] {
        let refusal = original(text).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
