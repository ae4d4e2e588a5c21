//! Views in GoGui's `gfx` notation.

use crate::analysis::{Analysis, EyePoint, Grade};
use crate::board::{Bitboard, Board, Move, Point};

/// The reply to `gogui-analyze_commands`.
pub const GOGUI_COMMANDS: &str = "\
gfx/Grades/tsumego-grades
gfx/Eyes/tsumego-eyes
gfx/Influence/tsumego-influence
gfx/Solve the group/tsumego-solve %p";

fn paint(board: &Board, colour: &str, points: Bitboard) -> Option<String> {
    (!points.is_empty()).then(|| {
        format!(
            "COLOR {colour} {}\n",
            board.size().vertices(points).join(" ")
        )
    })
}

pub fn grades(analysis: &Analysis) -> String {
    let colours = [
        (Grade::Careful, "#80c0ff"),
        (Grade::Dangerous, "#ffe000"),
        (Grade::VeryDangerous, "#ff8000"),
        (Grade::Expired, "#ff0000"),
    ];
    let lines = colours.into_iter().filter_map(|(grade, colour)| {
        let strings = analysis
            .strings
            .iter()
            .filter(|graded| graded.grade == grade);
        paint(
            analysis.table.board(),
            colour,
            strings.flat_map(|graded| graded.string.stones).collect(),
        )
    });
    lines.collect::<String>()
        + "TEXT blue careful, yellow dangerous, orange very dangerous, red expired"
}

pub fn eyes(analysis: &Analysis) -> String {
    let colours = [
        (EyePoint::True, "#00c000"),
        (EyePoint::Half, "#ffe000"),
        (EyePoint::False, "#ff0000"),
    ];
    let lines = colours.into_iter().filter_map(|(kind, colour)| {
        let regions = analysis.groups.iter().flat_map(|group| &group.eye_regions);
        let points =
            regions.flat_map(|region| region.points.filter(|point| region.kind(point) == kind));
        paint(analysis.table.board(), colour, points.collect())
    });
    lines.collect::<String>() + "TEXT eye points: green true, yellow half, red false"
}

pub fn influence(analysis: &Analysis) -> String {
    let board = analysis.table.board();
    let entries = board.empty().iter().map(|point| {
        let share = analysis.influence.share(point);
        format!(" {} {share:.2}", board.size().vertex(point))
    });
    "INFLUENCE".to_owned() + &entries.collect::<String>()
}

/// The status of a group, with its killing move as `a` and its saving move as `d`.
pub fn status(board: &Board, status: &str, moves: [Option<Move>; 2]) -> String {
    let points = moves.map(|played| played.and_then(Move::point));
    let labels = match points {
        [attack, defence] if attack == defence => ["a/d", "a/d"],
        _ => ["a", "d"],
    };
    let label = |(point, label): (Option<Point>, _)| {
        Some(format!("LABEL {} {label}\n", board.size().vertex(point?)))
    };
    let labels: String = points.into_iter().zip(labels).filter_map(label).collect();
    format!("{labels}TEXT {status}")
}
