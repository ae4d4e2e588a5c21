use serde_json::{Value, json};

use super::words::grade_name;
use crate::analysis::EyeRegion;
use crate::board::{Colour, Point, Size};
use crate::grading::{Grading, GroupReport, Prospect, StringReport, Tactic};
use crate::report::json::line;
use crate::survey::Grades;

/// The whole survey on one line.
pub fn json(grades: &Grades, to_play: Colour) -> String {
    let (view, size) = (Grading::of(grades), grades.board().size());
    let influence = &grades.analysis.influence;
    let row = |y| Vec::from_iter((0..size.width()).map(|x| influence.at(Point::new(x, y))));
    line(&json!({
        "to_play": to_play.letter(),
        "strings": Value::from_iter(view.strings.iter().map(|it| string(size, it))),
        "groups": Value::from_iter(view.groups.iter().map(|it| group(size, it))),
        "influence": Vec::from_iter((0..size.height()).map(row)),
    }))
}

fn string(size: Size, string: &StringReport) -> Value {
    let tactic =
        |it: Tactic| json!({"result": it.fate, "move": it.point.map(|it| size.vertex(it))});
    json!({
        "colour": string.colour.letter(),
        "stones": size.vertices(string.stones.clone()),
        "liberties": size.vertices(string.liberties.clone()),
        "grade": grade_name(string.grade),
        "reasons": string.reasons,
        "attack": string.attack.map(tactic),
        "defence": string.defence.map(tactic),
    })
}

fn group(size: Size, group: &GroupReport) -> Value {
    let (name, shape) = (|point| size.vertex(point), &group.shape);
    let prospect = |it: Prospect| json!({"outcome": it.outcome, "move": it.point.map(name), "proven": it.proven});
    let region = |region: &EyeRegion| {
        let point = |point| json!({"at": name(point), "kind": region.kind(point)});
        json!({
            "value": region.value,
            "vital": region.vital.map(name),
            "points": Value::from_iter(region.points.iter().map(point)),
        })
    };
    json!({
        "colour": group.colour.letter(),
        "stones": size.vertices(shape.stones),
        "safety": group.safety,
        "proven": group.proven,
        "attack": group.attack.map(prospect),
        "defence": group.defence.map(prospect),
        "points": group.points,
        "enclosed": shape.enclosed,
        "eyes": group.eyes,
        "eye_regions": Value::from_iter(shape.eye_regions.iter().map(region)),
        "territory": size.vertices(shape.territory),
        "potential": size.vertices(shape.potential),
        "boundary": size.vertices(shape.boundary),
    })
}
