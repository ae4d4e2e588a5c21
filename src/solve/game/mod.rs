//! Life and death within one setting, as a game for the proof search.

mod alarms;
mod carry;
mod crop;
mod endings;
mod estimates;
mod features;
mod lessons;
mod patterns;
mod rules;
mod zones;

pub use carry::Fact;
pub use crop::Crop;
pub use estimates::Notebook;
pub use patterns::{Patterns, Terms};
pub use rules::{ATTACKER, DEFENDER, State};

use crate::board::{Bitboard, Board};
use crate::framing::{Setting, near_edge};
use crate::hashing::mix;
use crate::life::{EyeRoom, Grid};
use crate::search::Bits;
use crate::search::proof::{Estimate, Game, Proof, Refutation, Step, Variants};
use crate::shape::network::Guide;

use super::level::Level;

/// A setting on a cropped board.
pub struct Arena<'a, const N: usize> {
    pub crop: Crop,
    pub grid: Grid<N>,
    /// The points outside the region.
    pub fixed: Bits<N>,
    /// The points outside on which the attacker may play.
    pub rim: Bits<N>,
    /// The region and its rim.
    playable: Bits<N>,
    /// For each side, the points outside the region that keep a stone beside them safe.
    pub immortal: [Bits<N>; 2],
    /// The attacker's, without the islands that the defender could surround; `None` if that is all.
    mainland: Option<Bits<N>>,
    /// The points that can be eyes at the start.
    core: Bits<N>,
    /// The first line, where it leads to no exit.
    blind_edge: Bits<N>,
    // These are as in the setting.
    open_board: Bits<N>,
    exits: Bits<N>,
    brittle: [Bits<N>; 3],
    mending: Bits<N>,
    exposed: Bits<N>,
    helped: Bits<N>,
    /// A point off the grid. In a defender's zone it marks a proof that runs or breaks out.
    break_out: Bits<N>,
    /// The target's stones at the start.
    pub origin: Bits<N>,
    start: [Bits<N>; 2],
    /// Keeps this setting's positions apart from others' in the table.
    salt: u64,
    layout: features::Layout,
    guide: &'a Guide,
}

/// One thread's working memory for one arena.
pub struct Scratch<const N: usize> {
    pub patterns: Patterns<N>,
    pub notebook: Notebook,
    /// Gathered in training only.
    pub solved: Option<Vec<lessons::Solved<N>>>,
}

impl<'a, const N: usize> Arena<'a, N> {
    pub fn new(
        board: &Board,
        setting: &Setting,
        crop: Crop,
        number: u64,
        guide: &'a Guide,
    ) -> Self {
        let grid = Grid::new(crop.width, crop.height);
        let region = crop.bits(setting.region);
        let fixed = grid.points - region;
        let rim = crop.bits(setting.rim(board));
        let first_line = near_edge(board, 1);
        let friends = crop.bits(setting.friends);
        let near = setting.region | setting.region.adjacent() | setting.brittle[0];
        let start = [setting.attacker, !setting.attacker]
            .map(|colour| crop.bits(board.stones(colour) & near));
        let shelter = fixed - friends;
        let outside = board.points() - setting.region;
        let mainland = touching_the_edge(board, outside);
        Arena {
            grid,
            fixed,
            rim,
            playable: region | rim,
            immortal: [shelter, friends],
            mainland: (mainland != outside).then(|| crop.bits(mainland) & shelter),
            core: EyeRoom::new(&grid, shelter, shelter, region).sound,
            exits: crop.bits(setting.exits),
            helped: crop.bits(setting.helped_points(board)),
            brittle: setting.brittle.map(|strings| crop.bits(strings)),
            break_out: Bits::single(crop.width),
            open_board: crop.bits(setting.open_board),
            blind_edge: crop
                .bits(first_line - (setting.exits & first_line).flood(first_line & setting.region)),
            mending: crop.bits(setting.mending_points(board)),
            exposed: crop.bits(setting.exposed_points(board)),
            origin: crop.bits(setting.target),
            start,
            salt: mix(number),
            layout: features::Layout::new(&crop),
            crop,
            guide,
        }
    }

    /// Whether a proof holds only with the exits as they are at its level: a defender's that may
    /// use one, or an attacker's that need not guard one.
    pub fn leans_on_exits(&self, state: &State<N>, proof: &Proof<N>) -> bool {
        let defender_wins = proof.mover_wins == (state.mover() == DEFENDER);
        match (defender_wins, state.level.may_run) {
            (true, true) => proof.zone.intersects(self.break_out),
            (false, false) => {
                (self.grid.widened(proof.zone)).intersects(self.rim | self.brittle[0])
            }
            _ => false,
        }
    }

    /// The problem's position with `mover` to play.
    pub fn start(&self, mover: usize, ko: Option<Step>, level: Level) -> State<N> {
        let anchored = [ATTACKER, DEFENDER].map(|side| {
            let beside = self.grid.widened(self.immortal[side]) & self.start[side];
            self.grid.flood(beside, self.start[side])
        });
        let target = self.grid.flood(self.origin, self.start[DEFENDER]);
        State::new(
            self.start,
            anchored[0] | anchored[1],
            target,
            mover,
            ko,
            level,
        )
    }
}

/// The points of `outside` that a chain of them, diagonal steps included, joins to the edge.
fn touching_the_edge(board: &Board, outside: Bitboard) -> Bitboard {
    let mut joined = outside & near_edge(board, 1);
    loop {
        let more = (joined | (joined.diagonal() & outside)).flood(outside);
        if more == joined {
            return joined;
        }
        joined = more;
    }
}

impl<const N: usize> Game<N> for Arena<'_, N> {
    type State = State<N>;
    type Scratch = Scratch<N>;

    #[inline]
    fn key(&self, state: &State<N>) -> u64 {
        state.key(self.salt)
    }

    #[inline]
    fn variant(&self, state: &State<N>) -> Variants {
        state.level.bit()
    }

    #[inline]
    fn moves(&self, state: &State<N>) -> Bits<N> {
        self.legal_moves(state)
    }

    #[inline]
    fn play(&self, state: &State<N>, step: Step) -> State<N> {
        self.after(state, step)
    }

    #[inline]
    fn settled(&self, state: &State<N>, scratch: &mut Scratch<N>) -> Option<Proof<N>> {
        self.ending(state).or_else(|| {
            scratch
                .patterns
                .find(state, self.origin)
                .map(|(proof, _)| proof)
        })
    }

    fn wins_repetition(&self, state: &State<N>) -> bool {
        state.mover() == state.patient_side()
    }

    #[inline]
    fn estimate(
        &self,
        state: &State<N>,
        moves: Bits<N>,
        scratch: &mut Scratch<N>,
        out: &mut Estimate,
    ) {
        self.guess(state, moves, &mut scratch.notebook, out);
    }

    #[inline]
    fn win(&self, state: &State<N>, step: Step, after: &Proof<N>) -> Proof<N> {
        self.winning_proof(state, step, after)
    }

    #[inline]
    fn refutation(&self, state: &State<N>, step: Step, after: &Proof<N>) -> Refutation<N> {
        self.refute(state, step, after)
    }

    #[inline]
    fn loss(
        &self,
        state: &State<N>,
        zone: Bits<N>,
        tried: Bits<N>,
        variants: Variants,
    ) -> Proof<N> {
        self.losing_proof(state, zone, tried, variants)
    }

    #[inline]
    fn learn(&self, state: &State<N>, proof: &Proof<N>, work: u64, scratch: &mut Scratch<N>) {
        if work > 1 && proof.zone != Bits::ALL {
            let sensitive = self
                .grid
                .widened(self.grid.widened(self.exits) | self.brittle[0]);
            let terms = Terms {
                leans_on_exits: self.leans_on_exits(state, proof),
                tolerated: state.stones[DEFENDER] | (Bits::ALL - sensitive),
                tag: 0,
            };
            scratch.patterns.insert(state, self.origin, proof, terms);
        }

        if let Some(solved) = &mut scratch.solved
            && state.passes == 0
        {
            solved.push(lessons::Solved(*state, *proof, work));
        }
    }
}
