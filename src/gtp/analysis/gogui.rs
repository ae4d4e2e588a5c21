//! Views in GoGui's `gfx` notation.

use crate::analysis::{Analysis, EyePoint, Grade};
use crate::board::{Bitboard, Board};
use crate::report::json::vertices;

/// The reply to `gogui-analyze_commands`.
pub const GOGUI_COMMANDS: &str = "\
gfx/Grades/tsumego-grades
gfx/Eyes/tsumego-eyes
gfx/Influence/tsumego-influence
gfx/Solve the group/tsumego-solve %p";

/// The influence that GoGui draws at full strength.
const FULL_INFLUENCE: f32 = 96.0;

pub fn view(board: &Board, command: &str) -> Result<String, String> {
    let analysis = Analysis::new(board);
    Ok(match command {
        "tsumego-grades" => grades(&analysis),
        "tsumego-eyes" => eyes(&analysis),
        _ => influence(&analysis),
    })
}

fn paint(board: &Board, colour: &str, points: Bitboard) -> Option<String> {
    (!points.is_empty()).then(|| {
        format!(
            "COLOR {colour} {}\n",
            vertices(board.size(), points).join(" ")
        )
    })
}

fn grades(analysis: &Analysis) -> String {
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

fn eyes(analysis: &Analysis) -> String {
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

fn influence(analysis: &Analysis) -> String {
    let board = analysis.table.board();
    let entries = board.empty().iter().map(|point| {
        let share = f32::from(analysis.influence.at(point)) / FULL_INFLUENCE;
        format!(
            " {} {:.2}",
            board.size().vertex(point),
            share.clamp(-1.0, 1.0)
        )
    });
    "INFLUENCE".to_owned() + &entries.collect::<String>()
}
