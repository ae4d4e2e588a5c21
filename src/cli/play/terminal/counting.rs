//! The score, as a person sees and disputes it.

use crate::analysis::network::{Evaluation, sign};
use crate::board::{Bitboard, Board, Colour, Game};
use crate::player::Weights;
use crate::player::contest::GameResult;
use crate::player::count::{Count, Scoring};
use crate::report::{Diagram, Tone};
use crate::survey::Survey;

pub const DISPUTE_OFFER: &str =
    "If you disagree, type dead POINT or alive POINT, or resume to play it out.\n";
/// A point with this worth to one side is shown as that side's.
const LIKELY: f32 = 0.5;

/// Which stones count as dead: at first those of the survey, and then as the person says.
pub struct Marking {
    survey: Survey,
    count: Count,
}

impl Marking {
    pub fn new(survey: Survey) -> Marking {
        let count = Count::of(&survey);
        Marking { survey, count }
    }

    /// Marks the group on a point, and gives the engine's answer.
    pub fn mark(&mut self, point: &str, is_dead: bool) -> Result<String, String> {
        let (board, survey) = (self.survey.board(), &self.survey);
        let stone = board
            .size()
            .parse_vertex(point)
            .map_err(|it| it.to_string())?;
        let verdict = survey
            .verdict_at(stone)
            .ok_or_else(|| format!("{} is empty", board.size().vertex(stone)))?;
        let dead = match is_dead {
            true => self.count.dead | verdict.stones,
            false => self.count.dead - verdict.stones,
        };
        self.count = Count::new(board, dead, Count::of(survey).seki - dead);
        if survey.prisoners().contains(stone) == is_dead {
            return Ok("The engine agrees.\n".into());
        }
        let sureness = if verdict.is_proven() {
            "has a proof"
        } else {
            "believes"
        };
        let fate = if is_dead { "live" } else { "be killed" };
        Ok(format!(
            "That is counted as you say, but the engine {sureness} that those stones can {fate}. Type resume to play it out.\n"
        ))
    }

    pub fn margin(&self, game: &Game, scoring: Scoring) -> f32 {
        scoring.margin(game, &self.count)
    }

    pub fn text(&self, game: &Game, scoring: Scoring) -> String {
        let margin = self.margin(game, scoring);
        let verdict = match GameResult::Count(margin).winner() {
            Some(winner) => format!("{winner} wins by {}", margin.abs()),
            None => "The game is a draw".into(),
        };
        let ([black, white], komi) = (scoring.points(game, &self.count), scoring.komi);
        let drawing = drawing(game.board(), self.count.areas, self.count.dead);
        format!(
            "{drawing}Black has {black} points, and White {white} and {komi} komi.\n{verdict}.\n"
        )
    }
}

/// How an unfinished game stands.
pub fn estimate(survey: &Survey, to_play: Colour, scoring: Scoring, weights: &Weights) -> String {
    let (board, dead) = (survey.board(), survey.prisoners());
    let evaluation = Evaluation::new(weights, board, to_play);
    let areas = Colour::BOTH.map(|colour| {
        let is_likely = |&point: &_| evaluation.worth(Bitboard::single(point), colour) > LIKELY;
        board.empty().iter().filter(is_likely).collect()
    });
    let margin = sign(to_play) * evaluation.lead() - scoring.area_komi();
    let standing = match GameResult::Count(margin.round()).winner() {
        Some(leader) => format!("{leader} leads by about {:.0}", margin.round().abs()),
        None => "the game is about even".into(),
    };
    format!(
        "{}A guess, with komi: {standing}.\n",
        drawing(board, areas, dead)
    )
}

fn drawing(board: &Board, areas: [Bitboard; 2], dead: Bitboard) -> String {
    let mut diagram = Diagram::new(board);
    for (area, letter) in areas.into_iter().zip(["b", "w"]) {
        for point in area & board.empty() {
            diagram.mark(point).label = letter.into();
        }
    }
    for stone in dead {
        let marks = diagram.mark(stone);
        (marks.label, marks.tone) = ("#".into(), Some(Tone::Lost));
    }
    match dead.is_empty() {
        true => format!("{diagram}No stones are dead.\n"),
        false => format!(
            "{diagram}Dead stones (#): {}.\n",
            board.size().vertices(dead).join(" ")
        ),
    }
}
