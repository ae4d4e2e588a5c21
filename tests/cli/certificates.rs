use super::{Folder, assert_has, column, objects, problem};

fn with_proof() -> (Folder, String) {
    let folder = Folder::with(&[("three.sgf", &problem("GN[three]"))]);
    folder.ok("", "solve three.sgf --certificate proofs.jsonl");
    let proof = folder.read("proofs.jsonl");
    (folder, proof)
}

#[test]
fn a_written_proof_is_verified() {
    let text = with_proof().0.ok("", "verify proofs.jsonl");
    assert_has(&text, "three: verified: dead after B19");
}

#[test]
fn a_forgery_has_status_one_and_a_broken_line_status_two() {
    let (folder, proof) = with_proof();
    folder.write(
        "forged",
        &(proof.replace("\"outcome\":\"dead\"", "\"outcome\":\"alive\"") + &proof),
    );
    let run = folder.run("verify forged --json");
    assert_eq!(run.status, 1);
    assert_eq!(
        column(&run.out, "verdict"),
        serde_json::json!(["rejected", "verified"])
    );

    folder.write("cut", &format!("{proof}{}", &proof[..100]));
    folder.refuses("verify cut", "cut:2:100: not a certificate");

    folder.write("empty", "");
    assert_eq!(folder.run("verify empty").status, 2);
}

#[test]
fn a_certificate_never_replaces_an_input() {
    let (folder, _) = with_proof();
    folder.refuses("solve three.sgf --certificate three.sgf", "is an input");
    assert_eq!(folder.read("three.sgf"), problem("GN[three]"));
}

#[test]
fn a_name_cannot_steer_the_terminal_that_shows_a_certificate() {
    let name = "a\u{9b}2J\u{7f}\u{202e}";
    let folder = Folder::with(&[("a.sgf", &problem(&format!("GN[{name}]")))]);
    folder.run("solve a.sgf --certificate proofs");
    let proofs = folder.read("proofs");
    assert_has(&proofs, r"a\u009b2J\u007f\u202e");
    assert_eq!(objects(&proofs)[0]["name"], name);
}
