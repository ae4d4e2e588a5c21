use super::words::{danger, group_summary, string_summary};
use crate::analysis::EyePoint;
use crate::report::{Diagram, Layer, Sheet, Tone};
use crate::survey::Survey;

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
pub fn sheet(survey: &Survey, title: String) -> Sheet {
    let (board, analysis) = (survey.board(), &survey.analysis);
    let strings = survey.strings().map(|(graded, fight)| {
        let reasons = analysis.reasons(&graded.string).join("; ");
        let summary = string_summary(board.size(), graded, fight);
        (graded.string.stones, format!("{summary} ({reasons})"))
    });
    let groups = analysis.groups.iter();
    let groups = groups.map(|group| {
        (
            group.stones,
            format!("Group {}", group_summary(board.size(), group)),
        )
    });
    let legend = |(tone, label, meaning)| (Some(tone), format!("{label}: {meaning}"));
    let layer = |name: &str, diagram, legend| Layer {
        name: name.into(),
        diagram,
        legend,
    };
    let searched = survey.strings().any(|(_, fight)| fight.is_some());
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
            layer("Grades", dangers(survey, true), danger_legend.collect()),
            layer("Eyes", eyes(survey), eye_legend.into()),
            layer(
                "Influence",
                influence(survey),
                vec![(None, "Dark for Black, light for White".into())],
            ),
        ],
        details: strings.chain(groups).collect(),
    }
}

/// The board, with the endangered strings in colour. In a terminal a label would hide the stone.
pub(super) fn dangers(survey: &Survey, labelled: bool) -> Diagram {
    let mut diagram = Diagram::new(survey.board());
    for (graded, fight) in survey.strings() {
        let Some(degree) = danger(graded, fight).checked_sub(1) else {
            continue;
        };
        let looks = if fight.is_some() { BY_SEARCH } else { BY_GRADE };
        let (tone, label, _) = looks[usize::from(degree)];
        for stone in graded.string.stones {
            let marks = diagram.mark(stone);
            marks.tone = Some(tone);
            marks.label = if labelled { label } else { "" }.into();
        }
    }
    diagram
}

fn eyes(survey: &Survey) -> Diagram {
    let mut diagram = Diagram::new(survey.board());
    for region in survey
        .analysis
        .groups
        .iter()
        .flat_map(|group| &group.eye_regions)
    {
        for (kind, tone, label, _) in EYE_POINTS {
            for point in region.points.filter(|point| region.kind(point) == kind) {
                let marks = diagram.mark(point);
                (marks.tone, marks.label) = (Some(tone), label.into());
            }
        }
    }
    diagram
}

fn influence(survey: &Survey) -> Diagram {
    let mut diagram = Diagram::new(survey.board());
    for point in survey.board().empty() {
        diagram.mark(point).shade = survey.analysis.influence.share(point);
    }
    diagram
}
