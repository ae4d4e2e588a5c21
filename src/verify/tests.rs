use super::{Rejection, read};
use crate::board::Move;
use crate::problem::certificate::{
    Certificate, Node, Omission, Play, Question, Reason, Record, Side, Terminal, VERSION, Vertex,
};
use crate::problem::{Outcome, Problem};
use crate::solve::tests::positions::{Boundary, drawn, random_problem, seeds};
use crate::solve::tests::starter::starter_problems;
use crate::solve::{Options, Solver};
use crate::testing::nodes;

const MEMORY: usize = 16 << 20;

/// Checks a certificate, leaving the doubts aside.
fn check(certificate: &Certificate) -> Result<(), Rejection> {
    super::check(certificate, VERSION).map(drop)
}

/// The doubts about each certificate of a file.
fn doubts(file: &str) -> Vec<Vec<String>> {
    let records = file.lines().map(|line| read(line.as_bytes()).unwrap());
    let checked = records.map(|it| super::check(&it.certificate.unwrap(), it.version));
    checked.map(Result::unwrap).collect()
}

fn starter(name: &str) -> Problem {
    let mut problems = starter_problems().into_iter();
    problems
        .find(|problem| problem.name() == Some(name))
        .unwrap()
}

fn certify(problem: &Problem, options: &Options) -> Result<Certificate, Omission> {
    let solved = Solver::new(MEMORY).solve_with_certificate(problem, options);
    solved.unwrap().1
}

fn certificate(name: &str) -> Certificate {
    let certificate = certify(&starter(name), &nodes(100_000)).unwrap();
    assert_eq!(check(&certificate), Ok(()));
    certificate
}

fn vertex(name: &str) -> Vertex {
    name.to_string().try_into().unwrap()
}

/// Why the certificate of a starter problem is rejected after a change.
fn rejection(name: &str, change: impl FnOnce(&mut Certificate)) -> String {
    let mut certificate = certificate(name);
    change(&mut certificate);
    check(&certificate).unwrap_err().to_string()
}

/// Each copy of a certificate in which one node is replaced by one of its `variants`.
fn forgeries(name: &str, variants: impl Fn(&Node) -> Vec<Node>) -> Vec<Certificate> {
    let (honest, mut forgeries) = (certificate(name), Vec::new());
    for (index, claim) in honest.claims.iter().enumerate() {
        for (number, node) in claim.nodes.iter().enumerate() {
            for variant in variants(node) {
                let mut forgery = honest.clone();
                forgery.claims[index].nodes[number] = variant;
                forgeries.push(forgery);
            }
        }
    }
    assert!(!forgeries.is_empty());
    forgeries
}

fn with_reason(node: &Node, reason: Reason) -> Node {
    Node {
        reason,
        ..node.clone()
    }
}

#[test]
fn honest_proofs_are_accepted_and_leave_the_solution_as_it_was() {
    let random = seeds(100).flat_map(|seed| {
        [Boundary::Sealed, Boundary::Open].map(|boundary| random_problem(seed, boundary))
    });
    let (mut plain, mut solver) = (Solver::new(MEMORY), Solver::new(MEMORY));
    let (options, mut faults) = (nodes(1_000_000), Vec::new());
    for problem in starter_problems().into_iter().chain(random) {
        let (mut solution, certificate) =
            solver.solve_with_certificate(&problem, &options).unwrap();
        let expected = plain.solve(&problem, &options).unwrap();
        solution.seconds = expected.seconds;
        assert_eq!(solution, expected);
        let record = Record::new("name", certificate);
        let line = serde_json::to_vec(&record).unwrap();
        assert_eq!(read(&line).as_ref(), Ok(&record));
        let result = record.certificate.as_ref().map(check);
        if result != Some(Ok(())) {
            let (name, omitted) = (problem.name(), record.omitted);
            faults.push(format!(
                "{name:?} {omitted:?} {result:?}\n{}",
                drawn(&problem)
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_proof_may_begin_after_some_moves() {
    let problem = starter("straight-three-kill");
    let mistake = problem.board().size().parse_move("A1").unwrap();
    for line in [vec![mistake], vec![Move::Pass]] {
        let options = Options {
            after: line,
            ..nodes(10_000)
        };
        let mut certificate = certify(&problem, &options).unwrap();
        assert_eq!(certificate.outcome, Outcome::Alive);
        assert_eq!(check(&certificate), Ok(()));
        certificate.after.clear();
        assert!(check(&certificate).is_err());
    }
}

#[test]
fn a_guess_has_no_certificate() {
    let certificate = certify(&starter("carpenters-square"), &nodes(10));
    assert_eq!(certificate, Err(Omission::Unproven));
}

#[test]
fn a_removed_branch_is_rejected() {
    let without_a_branch = |node: &Node| {
        let Reason::Answer(listed, idle) = &node.reason else {
            return Vec::new();
        };
        // A move that an idle node answers too is not missed.
        let needed = listed
            .iter()
            .filter(|(play, next)| *play == Play::Pass || !idle.contains(next));
        let without = |gone| {
            listed
                .iter()
                .copied()
                .filter(|&branch| branch != gone)
                .collect()
        };
        needed
            .map(|&gone| with_reason(node, Reason::Answer(without(gone), idle.clone())))
            .collect()
    };
    for name in ["corner-six-no-liberty", "seki-three-inside", "bent-four-ko"] {
        for forgery in forgeries(name, without_a_branch) {
            assert!(
                check(&forgery)
                    .unwrap_err()
                    .to_string()
                    .contains("no answer")
            );
        }
    }
}

#[test]
fn a_changed_move_is_rejected() {
    let with_another_move = |node: &Node| {
        let Reason::Play(played @ Play::At(_), next) = node.reason else {
            return Vec::new();
        };
        let others = ["A1", "B1", "A2", "T19"].map(|name| Play::At(vertex(name)));
        (others
            .into_iter()
            .chain([Play::Pass])
            .filter(|&other| other != played))
        .map(|other| with_reason(node, Reason::Play(other, next)))
        .collect()
    };
    for forgery in forgeries("corner-six-two-liberties", with_another_move) {
        assert!(check(&forgery).is_err());
    }
    let stated = rejection("straight-three-kill", |it| {
        it.first_move = Some(vertex("A1"))
    });
    assert_eq!(stated, "no claim begins with the move A1");
}

#[test]
fn a_flipped_outcome_is_rejected() {
    let names = [
        "square-four",
        "corner-six-one-liberty",
        "seki-three-inside",
        "straight-four",
    ];
    let honest = names.map(certificate);
    for (own, certificate) in honest.iter().enumerate() {
        for (_, other) in honest.iter().enumerate().filter(|&(index, _)| index != own) {
            let mut forgery = certificate.clone();
            forgery.outcome = other.outcome;
            assert!(check(&forgery).is_err());
            // Nor does it help to relabel the claims.
            for source in &certificate.claims {
                forgery.claims = other.claims.clone();
                for claim in &mut forgery.claims {
                    (claim.frame, claim.nodes) = (source.frame.clone(), source.nodes.clone());
                }
                assert!(check(&forgery).is_err());
            }
        }
    }
}

#[test]
fn a_false_ending_is_rejected() {
    let ends = [Terminal::Alive, Terminal::Escaped, Terminal::Standstill].map(Reason::End);
    for name in ["square-four", "side-six", "straight-three-live"] {
        for reason in ends.iter().cloned().chain([Reason::Dead(Vec::new())]) {
            rejection(name, |it| it.claims[0].nodes[0].reason = reason);
        }
    }
}

#[test]
fn a_zone_that_says_too_little_is_rejected() {
    let halved = |node: &Node| {
        let kept = node.zone.find('T').map_or(0, |index| index + 1);
        let zone = node.zone[..kept].into();
        vec![Node {
            zone,
            ..node.clone()
        }]
    };
    for forgery in forgeries("straight-four", halved) {
        assert!(check(&forgery).is_err());
    }
}

#[test]
fn a_kill_may_not_go_round_in_circles() {
    let circular = rejection("square-four", |it| {
        let Reason::Answer(_, idle) = &mut it.claims[0].nodes[0].reason else {
            panic!("the defender moves first");
        };
        idle.push(0);
    });
    assert!(circular.contains("endless play"), "{circular}");
}

#[test]
fn a_ko_is_not_passed_off_as_a_kill() {
    let rejection = rejection("corner-six-one-liberty", |it| {
        it.claims.retain(|claim| claim.winner == Side::Attacker);
        (it.outcome, it.claims[0].question) = (Outcome::Dead, Question::Kill);
        it.claims[0]
            .nodes
            .iter_mut()
            .for_each(|node| node.threats = 3);
    });
    assert!(
        rejection.contains("ko threats")
            || rejection.contains(" no answer")
            || rejection.contains("illegal"),
        "{rejection}"
    );
}

#[test]
fn a_defender_who_relies_on_threats_cannot_end_the_game_by_passing() {
    let rejection = rejection("seki-three-inside", |it| {
        it.outcome = Outcome::Ko;
        (it.claims[0].question, it.claims[1].question) = (Question::Kill, Question::Survive);
        it.claims[0].nodes[0].threats = 3;
    });
    assert!(
        rejection.starts_with("claim 1: node 0: after pass"),
        "{rejection}"
    );
    assert!(
        rejection.ends_with("what a second pass does"),
        "{rejection}"
    );
}

#[test]
fn the_frame_must_fit_the_position() {
    type Change = fn(&mut Certificate);
    let changes: [(Change, &str); 8] = [
        (|it| it.width = 200, "no 200×19 board"),
        (|it| it.black.push(it.white[0]), "on each other"),
        (|it| it.target = vec![it.black[0]], "the target is not"),
        (
            |it| it.claims[0].frame.friends.push(it.white[0]),
            "a friend lies",
        ),
        (|it| it.white.push(vertex("A1")), "does not match"),
        (|it| it.claims[0].frame.safe.clear(), "the region borders"),
        (|it| it.claims[0].nodes.clear(), "no node 0"),
        (
            |it| it.claims[0].nodes[0].zone = "9".repeat(40) + "x",
            "longer than the region",
        ),
    ];
    for (change, expected) in changes {
        let rejection = rejection("straight-four", change);
        assert!(rejection.contains(expected), "{rejection}");
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let cause = |line: &str| read(line.as_bytes()).unwrap_err().cause;
    assert!(cause("(;GM[1])").starts_with("not a certificate"));
    assert!(cause(&"[".repeat(100_000)).starts_with("not a certificate"));
    assert!(cause(r#"{"version":4}"#).contains("has version 4"));
    assert!(cause(r#"{"version":1,"name":"a"}"#).contains("either"));
}

#[test]
fn the_proofs_of_the_starter_problems_raise_no_doubt() {
    for problem in starter_problems() {
        let certificate = certify(&problem, &nodes(500_000)).unwrap();
        assert_eq!(
            super::check(&certificate, VERSION),
            Ok(Vec::new()),
            "{:?}",
            problem.name()
        );
    }
}

#[test]
fn version_1_opens_and_is_doubted_where_the_position_speaks_against_it() {
    assert_eq!(
        doubts(include_str!("version-1/honest.jsonl")).concat(),
        [""; 0]
    );
    let expected = [
        "B19 is taken for a way out",
        "is unconditionally alive",
        "is taken to be safe, and is in atari",
        "is unconditionally alive",
    ];
    let doubts = doubts(include_str!("version-1/doubtful.jsonl"));
    assert_eq!(doubts.len(), expected.len());
    for (doubts, expected) in doubts.iter().zip(expected) {
        assert!(
            doubts.iter().any(|doubt| doubt.contains(expected)),
            "{doubts:?}"
        );
    }
}

#[test]
fn a_kill_that_owes_all_to_a_stated_region_is_doubted() {
    let mut problem = crate::testing::corner("....\nOOOO\nX...", crate::board::Colour::Black);
    problem.target = Some(problem.board.stones(crate::board::Colour::White));
    problem.region = problem.target.map(|target| target | target.up());
    let certificate = certify(&problem, &nodes(10_000)).unwrap();
    assert_eq!(certificate.outcome, Outcome::Dead);
    let doubts = super::check(&certificate, VERSION).unwrap();
    assert!(
        doubts[0].starts_with("nothing stops the target"),
        "{doubts:?}"
    );
}
