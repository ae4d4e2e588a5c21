use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252,
};

use super::*;

fn encoded(encoding: &'static Encoding, label: &str, comment: &str) -> Vec<u8> {
    let text = filled(&format!("(;GM[1]{label}C[{comment}]%)\n"));
    let (bytes, _, unmappable) = encoding.encode(&text);
    assert!(!unmappable, "{comment}");
    bytes.into()
}

/// The second byte of 慭 in GBK and of 表 and 十 in Shift_JIS is `\`; that of 註 in GBK and of 也 in Big5 is `]`.
const SAMPLES: [(&Encoding, &str); 14] = [
    (GBK, "白先"),
    (GBK, "白先，慭"),
    (GBK, "白先註：一手即可"),
    (BIG5, "白先，也可以"),
    (BIG5, "白先"),
    (SHIFT_JIS, "白先、問題の表"),
    (SHIFT_JIS, "白番 十"),
    (EUC_JP, "白先黒死"),
    (ISO_2022_JP, "白先黒死"),
    (EUC_KR, "백선"),
    (EUC_KR, "백 차례입니다"),
    (WINDOWS_1251, "Ход белых"),
    (WINDOWS_1252, "Weiß am Zug, café"),
    (UTF_8, "白先"),
];

#[test]
fn text_is_read_whatever_its_label_says() {
    for (encoding, comment) in SAMPLES {
        let true_label = format!("CA[{}]", encoding.name());
        for label in [
            &true_label,
            "",
            "CA[UTF-8]",
            "CA[ISO-8859-1]",
            "CA[gb2312]",
            "CA[UTF-16]",
            "CA[?]",
        ] {
            let record = read_bytes(&encoded(encoding, label, comment))
                .remove(0)
                .unwrap();
            assert_eq!(
                record.sgf.get(0, "C"),
                Some(comment),
                "{encoding:?} {label}"
            );
            assert_eq!(record.problem.board, straight_three());
            assert_eq!(record.problem.to_play, Colour::White);
            let is_certain = label == true_label
                || [UTF_8, ISO_2022_JP].contains(&encoding)
                || (encoding, label) == (GBK, "CA[gb2312]")
                || (encoding, label) == (WINDOWS_1252, "CA[ISO-8859-1]");
            assert_eq!(
                record.warnings.is_empty(),
                is_certain,
                "{encoding:?} {label}"
            );
        }
    }
}

#[test]
fn joined_files_keep_their_own_character_sets() {
    let joined = SAMPLES
        .map(|(encoding, comment)| encoded(encoding, "", comment))
        .concat();
    let records = read_bytes(&joined);
    let comments: Vec<_> = records
        .iter()
        .flatten()
        .map(|record| record.sgf.get(0, "C").unwrap())
        .collect();
    assert_eq!(comments, SAMPLES.map(|(_, comment)| comment));
}

#[test]
fn utf16_is_read_with_or_without_its_mark() {
    for mark in ["\u{FEFF}", ""] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let text = filled(&format!("{mark}(;C[白先]%)"));
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            let problem = read_bytes(&bytes).remove(0).unwrap().problem;
            assert_eq!(
                (problem.board, problem.to_play),
                (straight_three(), Colour::White)
            );
        }
    }
    assert_eq!(names("\u{FEFF}(;GN[a]%)\u{FEFF}(;GN[b]%)"), "a b");
}

#[test]
fn a_broken_character_does_not_spoil_utf8() {
    let bytes = [b"(;PB[\xE6\x9D]", filled("C[白先黑死]%)").as_bytes()].concat();
    let record = read_bytes(&bytes).remove(0).unwrap();
    assert_eq!(record.sgf.get(0, "C"), Some("白先黑死"));
}

#[test]
fn long_text_is_not_split_inside_a_character() {
    for encoding in [UTF_8, GBK, SHIFT_JIS] {
        for padding in ["", "a", "aa"] {
            let comment = format!("{padding}{}", "白先表".repeat(30_000));
            let record = read_bytes(&encoded(encoding, "", &comment))
                .remove(0)
                .unwrap();
            assert!(
                record.sgf.get(0, "C") == Some(&comment),
                "{encoding:?} {padding}"
            );
        }
    }
}
