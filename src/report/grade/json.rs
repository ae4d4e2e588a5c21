use serde_json::{Value, json};

use super::fates::Graded;
use super::words::grade_name;
use crate::analysis::EyeRegion;
use crate::board::{Colour, Move, Point, Size};
use crate::capture::{Effect, Reading};
use crate::report::json::line;
use crate::solve::Status;
use crate::survey::Grades;

/// The whole survey on one line.
pub fn json(grades: &Grades, to_play: Colour) -> String {
    let (analysis, size) = (grades.analysis, grades.board().size());
    let strings = grades.strings.iter().map(|&(graded, fight)| {
        let string = &graded.string;
        json!({
            "colour": string.colour.letter(),
            "stones": size.vertices(string.stones),
            "liberties": size.vertices(string.liberties),
            "grade": grade_name(graded.grade),
            "reasons": analysis.reasons(string),
            "attack": fight.map(|fight| reading(size, &fight.attack, fight.attack.effect)),
            "defence": fight.map(|fight| reading(size, &fight.defence, fight.defence.effect.reversed())),
        })
    });
    let row = |y| {
        (0..size.width())
            .map(|x| analysis.influence.at(Point::new(x, y)))
            .collect()
    };
    line(&json!({
        "to_play": to_play.letter(),
        "strings": strings.collect::<Value>(),
        "groups": grades.groups.iter().map(|each| group(size, each)).collect::<Value>(),
        "influence": (0..size.height()).map(row).collect::<Vec<Vec<i16>>>(),
    }))
}

fn reading(size: Size, reading: &Reading, for_attacker: Effect) -> Value {
    let point = reading.best_move.and_then(|played| played.point());
    json!({"result": result(for_attacker), "move": point.map(|point| size.vertex(point))})
}

fn group(size: Size, (group, verdict): &Graded) -> Value {
    let status = |it: Status| {
        let point = it
            .best_move()
            .and_then(Move::point)
            .map(|point| size.vertex(point));
        json!({"outcome": it.outcome(), "move": point, "proven": it.is_proven()})
    };
    let region = |region: &EyeRegion| {
        let point = |point| json!({"at": size.vertex(point), "kind": region.kind(point)});
        json!({
            "value": region.value,
            "vital": region.vital.map(|point| size.vertex(point)),
            "points": region.points.iter().map(point).collect::<Value>(),
        })
    };
    json!({
        "colour": group.colour.letter(),
        "stones": size.vertices(group.stones),
        "safety": group.safety,
        "proven": verdict.is_some_and(|it| it.is_proven()),
        "attack": verdict.map(|it| status(it.attack)),
        "defence": verdict.map(|it| status(it.defence)),
        "points": verdict.map(|it| it.points()),
        "enclosed": group.enclosed,
        "eyes": group.eyes,
        "eye_regions": group.eye_regions.iter().map(region).collect::<Value>(),
        "territory": size.vertices(group.territory),
        "potential": size.vertices(group.potential),
        "boundary": size.vertices(group.boundary),
    })
}

/// What becomes of a string, given the verdict for its attacker.
fn result(attack: Effect) -> &'static str {
    match attack {
        Effect::Success => "captured",
        Effect::GoodKo | Effect::BadKo => "ko",
        Effect::Failure => "safe",
        Effect::Unknown => "unknown",
    }
}
