use super::fates::Fates;
use super::words::{danger, string_summary};
use crate::analysis::EyePoint;
use crate::board::Colour;
use crate::report::{Diagram, Layer, Sheet, Tone};
use crate::survey::Grades;

/// The look of each degree of danger above none.
type Looks = [(Tone, &'static str, &'static str); 4];

const BY_SEARCH: Looks = [
    (Tone::Fair, "?", "unknown"),
    (Tone::Warning, "k", "ko"),
    (Tone::Bad, "!", "can be captured"),
    (Tone::Lost, "x", "cannot be saved"),
];
/// No grade has the first degree.
const BY_GRADE: Looks = [
    BY_SEARCH[0],
    (Tone::Warning, "d", "dangerous"),
    (Tone::Bad, "!", "very dangerous"),
    (Tone::Lost, "x", "expired"),
];
const EYE_POINTS: [(EyePoint, Tone, &str, &str); 3] = [
    (EyePoint::True, Tone::Good, "T", "true eye point"),
    (EyePoint::Half, Tone::Warning, "H", "half eye point"),
    (EyePoint::False, Tone::Bad, "F", "false eye point"),
];

/// The survey as layers of a page, with a text for each string and group.
pub fn sheet(grades: &Grades, to_play: Colour, title: String) -> Sheet {
    let (board, analysis) = (grades.board(), grades.analysis);
    let strings = grades.strings.iter().map(|&(graded, fight)| {
        let reasons = analysis.reasons(&graded.string).join("; ");
        let summary = string_summary(grades, graded, fight);
        (graded.string.stones, format!("{summary} ({reasons})"))
    });
    let fates = Fates::new(grades);
    let groups = fates
        .groups
        .iter()
        .map(|it| (it.0.stones, fates.summary(it)));
    let turn = (None, format!("{to_play} to play"));
    let legend = |(tone, label, meaning)| (Some(tone), format!("{label}: {meaning}"));
    let layer = |name: &str, diagram, legend| Layer {
        name: name.into(),
        diagram,
        legend,
    };
    let searched = grades.strings.iter().any(|(_, fight)| fight.is_some());
    let in_use = if searched {
        &BY_SEARCH[..]
    } else {
        &BY_GRADE[1..]
    };
    let danger_legend = in_use.iter().copied().map(legend);
    let eye_legend = EYE_POINTS.map(|(_, tone, label, meaning)| legend((tone, label, meaning)));
    Sheet {
        title,
        board: *board,
        layers: vec![
            layer(
                "Groups",
                fates.diagram(true),
                [vec![turn], fates.legend(true)].concat(),
            ),
            layer("Grades", dangers(grades), danger_legend.collect()),
            layer("Eyes", eyes(grades), eye_legend.into()),
            layer(
                "Influence",
                influence(grades),
                vec![(None, "Dark for Black, light for White".into())],
            ),
        ],
        details: groups.chain(strings).collect(),
    }
}

/// The board, with the endangered strings in colour.
fn dangers(grades: &Grades) -> Diagram {
    let mut diagram = Diagram::new(grades.board());
    for &(graded, fight) in &grades.strings {
        let Some(degree) = danger(graded, fight).checked_sub(1) else {
            continue;
        };
        let looks = if fight.is_some() { BY_SEARCH } else { BY_GRADE };
        let (tone, label, _) = looks[usize::from(degree)];
        for stone in graded.string.stones {
            let marks = diagram.mark(stone);
            marks.tone = Some(tone);
            marks.label = label.into();
        }
    }
    diagram
}

fn eyes(grades: &Grades) -> Diagram {
    let mut diagram = Diagram::new(grades.board());
    for region in grades.groups.iter().flat_map(|it| &it.0.eye_regions) {
        for (kind, tone, label, _) in EYE_POINTS {
            for point in region.points.filter(|point| region.kind(point) == kind) {
                let marks = diagram.mark(point);
                (marks.tone, marks.label) = (Some(tone), label.into());
            }
        }
    }
    diagram
}

fn influence(grades: &Grades) -> Diagram {
    let mut diagram = Diagram::new(grades.board());
    for point in grades.board().empty() {
        diagram.mark(point).shade = grades.analysis.influence.share(point);
    }
    diagram
}
