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
const SAMPLES: [(&Encoding, &str); 10] = [
    (GBK, "白先，这是一道很有意思的死活题，慭"),
    (GBK, "白先註：只要下一手就可以做活"),
    (BIG5, "白先，這是一道很有意思的死活題，也可以"),
    (SHIFT_JIS, "白先、問題の表"),
    (EUC_JP, "白先で黒を殺してください"),
    (ISO_2022_JP, "白先黒死"),
    (EUC_KR, "백 차례입니다. 흑을 잡아 보세요"),
    (WINDOWS_1251, "Ход белых, найдите лучшее продолжение"),
    (WINDOWS_1252, "Weiß am Zug, café"),
    (UTF_8, "白先"),
];

fn comments(bytes: &[u8]) -> Vec<String> {
    let comment = |record: Record| record.sgf.get(0, "C").unwrap().into();
    read_bytes(bytes)
        .into_iter()
        .flatten()
        .map(comment)
        .collect()
}

#[test]
fn text_is_read_with_a_true_label_a_default_one_or_none() {
    for (encoding, comment) in SAMPLES {
        let true_label = format!("CA[{}]", encoding.name());
        for label in [&true_label, "", "CA[UTF-8]", "CA[UTF-16]", "CA[?]"] {
            let record = read_bytes(&encoded(encoding, label, comment))
                .remove(0)
                .unwrap();
            assert_eq!(record.sgf.get(0, "C"), Some(comment), "{label}");
            assert_eq!(
                (record.problem.board, record.problem.to_play),
                (straight_three(), Colour::White)
            );
            let is_certain = label == true_label || encoding == UTF_8;
            assert_eq!(
                warnings(&record).contains(encoding.name()),
                !is_certain,
                "{comment} {label}"
            );
        }
    }
}

#[test]
fn a_few_characters_are_read_as_their_label_says() {
    for (encoding, label, names) in [
        (
            WINDOWS_1252,
            "ISO-8859-1",
            "Loïc Åsa Müller José Søren Ñu Zoë Þór François ÉÉ",
        ),
        (encoding_rs::ISO_8859_2, "ISO-8859-2", "Łoś Jiří"),
        (encoding_rs::KOI8_R, "KOI8-R", "Ян"),
        (EUC_KR, "cp949", "백선"),
        (BIG5, "Big5", "白先"),
    ] {
        for name in names.split(' ') {
            assert_eq!(
                comments(&encoded(encoding, &format!("CA[{label}]"), name)),
                [name]
            );
        }
    }
}

#[test]
fn joined_files_keep_their_own_character_sets() {
    let joined = SAMPLES
        .map(|(encoding, comment)| encoded(encoding, &format!("CA[{}]", encoding.name()), comment));
    assert_eq!(
        comments(&joined.concat()),
        SAMPLES.map(|(_, comment)| comment)
    );
}

#[test]
fn the_rest_of_a_collection_settles_a_short_comment() {
    let texts = ["백선", "백 차례입니다. 흑을 잡아 보세요", "흑선"];
    assert_eq!(
        comments(&texts.map(|text| encoded(EUC_KR, "", text)).concat()),
        texts
    );
}

#[test]
fn utf16_is_read_by_its_mark() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = filled("\u{FEFF}(;C[白先]%)");
        let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        let problem = read_bytes(&bytes).remove(0).unwrap().problem;
        assert_eq!(
            (problem.board, problem.to_play),
            (straight_three(), Colour::White)
        );
    }
    assert_eq!(names("\u{FEFF}(;GN[a]%)\u{FEFF}(;GN[b]%)"), "a b");
}

#[test]
fn a_broken_character_is_replaced_in_the_set_that_is_named() {
    let bytes = [b"(;PB[\xE6\x9D]", filled("C[白先黑死]%)").as_bytes()].concat();
    let record = Reader::new("f", &bytes[..])
        .charset(Some(UTF_8))
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(record.sgf.get(0, "C"), Some("白先黑死"));
    assert!(warnings(&record).contains("not UTF-8 were replaced"));
}

#[test]
fn long_text_is_not_split_inside_a_character() {
    for encoding in [UTF_8, GBK, SHIFT_JIS] {
        for padding in ["", "a", "aa"] {
            let comment = format!("{padding}{}", "白先表".repeat(30_000));
            let record = read_bytes(&encoded(
                encoding,
                &format!("CA[{}]", encoding.name()),
                &comment,
            ))
            .remove(0)
            .unwrap();
            assert!(
                record.sgf.get(0, "C") == Some(&comment),
                "{encoding:?} {padding}"
            );
        }
    }
}
