//! Archives, selections, and the flags for reading.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn names(folder: &Folder, paths: &str) -> Value {
    column(&folder.run(&format!("solve {paths} --json")).out, "name")
}

#[test]
fn an_archive_is_read_like_a_folder() {
    let (one, folder) = (problem(""), Folder::with(&[("d/README.txt", "Hello")]));
    let two = one.repeat(2);
    let archive = zipped(&[
        ("p10.sgf", one.as_bytes()),
        ("b/p2.txt", two.as_bytes()),
        ("__MACOSX/b/._p2.sgf", b"\0"),
        ("cover.png", b""),
    ]);
    fs::write(folder.path("d/a.zip"), archive).unwrap();
    assert_eq!(
        names(&folder, "d"),
        json!([
            "d/a.zip/b/p2.txt#1",
            "d/a.zip/b/p2.txt#2",
            "d/a.zip/p10.sgf#1"
        ])
    );
    assert_eq!(
        names(&folder, "d/a.zip/b/p2.txt#2"),
        json!(["d/a.zip/b/p2.txt#2"])
    );
    assert_has(&folder.run("solve d").out, "2 other files passed over");
}

#[test]
fn an_archive_that_is_nested_too_large_or_damaged_is_refused() {
    let plain = zipped(&[("a.sgf", problem("").as_bytes())]);
    let stating = |bytes: u32| {
        let mut archive = plain.clone();
        let entry = plain
            .windows(4)
            .rposition(|sign| sign == b"PK\x01\x02")
            .unwrap();
        archive[entry + 24..][..4].copy_from_slice(&bytes.to_le_bytes());
        archive[22..26].copy_from_slice(&bytes.to_le_bytes());
        archive
    };
    for (archive, cause) in [
        (
            zipped(&[("in.zip", &plain)]),
            "a.zip/in.zip: an archive nested",
        ),
        (stating(2 << 30), "size limit of 1 GiB"),
        (stating(65 << 20), "size limit of 64 MiB"),
        (stating(5), "a.zip/a.sgf: cannot unpack"),
        (plain[..40].into(), "a.zip: cannot read the archive"),
    ] {
        let folder = Folder::with(&[]);
        fs::write(folder.path("a.zip"), archive).unwrap();
        folder.refuses("solve a.zip", cause);
    }
}

#[test]
fn numbers_choose_problems_unless_a_file_has_that_name() {
    let book = format!("(;AB[zz]){}", problem("").repeat(4));
    let folder = Folder::with(&[("a.sgf", &book), ("a.sgf#5", &problem("GN[own]"))]);
    assert_eq!(
        names(&folder, "a.sgf#3-4 a.sgf#2,5- a.sgf#5"),
        json!(["a.sgf#3", "a.sgf#4", "a.sgf#2", "a.sgf#5", "own"])
    );
    folder.ok("", "grade a.sgf#2");
    folder.refuses("solve a.sgf#6", "there is no problem 6: the last is 5");
    folder.refuses("solve a.sgf#4-2", "count upwards");
}

#[test]
fn a_bad_problem_gets_a_line_on_request() {
    let folder = Folder::with(&[("a.sgf", &format!("(;SZ[9]AB[kk]){}", problem("")))]);
    let lines = objects(&folder.run("solve a.sgf gone --json --errors").out);
    let error = "a.sgf:1:10: AB[kk] is off the 9x9 board";
    assert_eq!(
        lines[0],
        json!({"file": "a.sgf", "index": 1, "error": error})
    );
    assert_eq!(lines[1]["move"], "B19");
    assert_eq!(
        (&lines[2]["file"], &lines[2]["index"]),
        (&json!("gone"), &Value::Null)
    );
    assert_eq!(objects(&folder.run("solve a.sgf --json").out).len(), 1);
}

#[test]
fn the_user_may_name_the_character_set() {
    let folder = Folder::with(&[]);
    let korean = [
        b"(;CA[GBK]GN[\xb9\xe9\xbc\xb1]",
        STRAIGHT_THREE.as_bytes(),
        b")",
    ];
    fs::write(folder.path("a.sgf"), korean.concat()).unwrap();
    assert_eq!(names(&folder, "a.sgf --encoding euc-kr"), json!(["백선"]));
    folder.refuses("solve a.sgf --encoding morse", "expected a character set");
}

#[test]
fn threads_that_the_memory_cannot_hold_are_not_started() {
    let run = Folder::with(&[]).pipe(&problem(""), "solve - --jobs 64 --memory 8");
    assert_has(
        &run.err,
        "--jobs 64 needs --memory 128; with --memory 8 the run uses --jobs 4",
    );
    assert_eq!(run.status, 0);
}
