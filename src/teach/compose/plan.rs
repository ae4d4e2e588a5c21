//! The line that would show a rare theme, found without a search. Chance alone seldom gives one.

use super::draft::Draft;
use crate::board::Colour::{Black, White};
use crate::board::{Bitboard, Move};
use crate::problem::{Objective, Theme};
use crate::teach::fight::Fight;
use crate::teach::tactics::{ataris_to_capture, net, under_the_stones};
use crate::teach::themes::is_squeeze;

/// Whether it works is for the judge to say.
#[derive(Default)]
pub struct Plan {
    /// Without one, it is whatever solves the problem.
    pub key: Option<Move>,
    /// White's reply and Black's next move, or nothing.
    pub sequel: Vec<Move>,
}

impl Plan {
    /// An empty one if the theme needs none, and `None` if the draft has no such line.
    pub fn of(draft: &Draft, theme: Option<Theme>) -> Option<Plan> {
        let sequel: fn(&Fight) -> Option<Vec<Move>> = match theme {
            Some(Theme::Net) => open_net,
            Some(Theme::Squeeze) => squeeze,
            Some(Theme::UnderTheStones) => play_under,
            _ => return Some(Plan::default()),
        };
        let start = Fight {
            board: draft.board,
            attacker: !draft.defender(),
            objective: Objective::AnyStone,
            target: draft.target(),
            friends: Bitboard::EMPTY,
            outside: draft.board.points() - draft.area,
            open_board: Bitboard::EMPTY,
            last: None,
            taken: Bitboard::EMPTY,
        };
        let keys = (draft.area & draft.board.empty()).iter().map(Move::Play);
        [Move::Pass].into_iter().chain(keys).find_map(|key| {
            Some(Plan {
                sequel: sequel(&start.play(Black, key)?)?,
                key: key.point().map(Move::Play),
            })
        })
    }

    pub fn is_empty(&self) -> bool {
        self.key.is_none() && self.sequel.is_empty()
    }
}

/// The edge is no part of it.
fn open_net(fight: &Fight) -> Option<Vec<Move>> {
    let string = Some(fight.body()).filter(|it| !it.intersects(fight.board.near_edge(2)))?;
    net(fight, string).map(|_| Vec::new())
}

/// White takes a string that is in atari.
fn captured(fight: &Fight, string: Bitboard) -> Option<(Move, Fight)> {
    let capture = Move::Play(fight.last_liberty(string)?);
    Some((capture, fight.play(White, capture)?))
}

/// The stones that have filled can still be caught.
fn squeeze(fight: &Fight) -> Option<Vec<Move>> {
    let stone = fight.last?;
    let (capture, taken) = captured(fight, fight.board.string(stone))?;
    let pressed = Bitboard::union(taken.neighbours(White, taken.taken));
    let mut ataris = taken.board.liberties(pressed).iter().map(Move::Play);
    ataris.find_map(|atari| {
        let short = taken.play(Black, atari)?;
        let filled = short.play(White, Move::Play(stone))?;
        let (lump, chase) = (
            filled.board.string(stone),
            Fight {
                attacker: Black,
                ..filled
            },
        );
        let liberties = filled.board.liberties(lump);
        let catches = |it| ataris_to_capture(&chase.play(Black, Move::Play(it))?, lump);
        (is_squeeze(&[taken, short, filled], Black, stone) && liberties.len() == 2).then_some(())?;
        liberties
            .iter()
            .find_map(catches)
            .map(|_| vec![capture, atari])
    })
}

fn play_under(fight: &Fight) -> Option<Vec<Move>> {
    let mut strings = fight
        .board
        .stones(Black)
        .components()
        .filter(|it| it.has_several());
    strings.find_map(|string| {
        let (capture, taken) = captured(fight, string)?;
        string.iter().find_map(|point| {
            let under = Move::Play(point);
            under_the_stones(&taken.play(Black, under)?, Black, string)?;
            (!taken.is_denied(Black, point)).then(|| vec![capture, under])
        })
    })
}
