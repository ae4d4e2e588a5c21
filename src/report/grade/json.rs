use serde_json::{Value, json};

use super::{grade_name, result};
use crate::analysis::{EyeRegion, Group};
use crate::board::{Point, Size};
use crate::capture::{Reading, Verdict};
use crate::report::json::{line, vertices};
use crate::survey::Survey;

/// The whole survey on one line.
pub fn json(survey: &Survey) -> String {
    let (analysis, size) = (&survey.analysis, survey.board().size());
    let strings = survey.strings().map(|(graded, fight)| {
        let string = &graded.string;
        json!({
            "colour": string.colour.letter(),
            "stones": vertices(size, string.stones),
            "liberties": vertices(size, string.liberties),
            "grade": grade_name(graded.grade),
            "reasons": analysis.reasons(string),
            "attack": fight.map(|fight| reading(size, &fight.attack, fight.attack.verdict)),
            "defence": fight.map(|fight| reading(size, &fight.defence, fight.defence.verdict.reversed())),
        })
    });
    let row = |y| {
        (0..size.width())
            .map(|x| analysis.influence.at(Point::new(x, y)))
            .collect()
    };
    line(&json!({
        "strings": strings.collect::<Value>(),
        "groups": analysis.groups.iter().map(|each| group(size, each)).collect::<Value>(),
        "influence": (0..size.height()).map(row).collect::<Vec<Vec<i16>>>(),
    }))
}

fn reading(size: Size, reading: &Reading, for_attacker: Verdict) -> Value {
    let point = reading.best_move.and_then(|played| played.point());
    json!({"result": result(for_attacker), "move": point.map(|point| size.vertex(point))})
}

fn group(size: Size, group: &Group) -> Value {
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
        "stones": vertices(size, group.stones),
        "safety": group.safety,
        "enclosed": group.enclosed,
        "eyes": group.eyes,
        "eye_regions": group.eye_regions.iter().map(region).collect::<Value>(),
        "territory": vertices(size, group.territory),
        "potential": vertices(size, group.potential),
        "boundary": vertices(size, group.boundary),
    })
}
