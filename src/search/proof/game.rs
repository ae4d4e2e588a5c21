//! What the search needs to know of a game, and what it proves.

use crate::board::Bits;

/// A move: the index of a point, or [`PASS`].
pub type Step = u16;
pub const PASS: Step = 511;

/// A set of variants of the rules, one bit each. Positions share their proofs across variants.
pub type Variants = u16;
pub const ALL_VARIANTS: Variants = (1 << 14) - 1;

/// The solved value of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proof<const N: usize> {
    pub mover_wins: bool,
    /// The winning move, if the mover wins and the game is not over.
    pub step: Option<Step>,
    /// The proof holds in every position that has the same contents on these points.
    pub zone: Bits<N>,
    pub variants: Variants,
    /// The positions in the proof, unfolded as a tree.
    pub size: f32,
}

impl<const N: usize> Proof<N> {
    /// A proof with no move in it.
    #[inline(always)]
    pub fn of_ending(mover_wins: bool, zone: Bits<N>, variants: Variants) -> Self {
        Proof {
            mover_wins,
            step: None,
            zone,
            variants,
            size: 1.0,
        }
    }
}

/// What the failure of one move tells about the position that it was played in.
#[derive(Clone, Copy, Debug)]
pub struct Refutation<const N: usize> {
    pub step: Step,
    pub zone: Bits<N>,
    pub variants: Variants,
    pub size: f32,
    /// The move was as good as none, so every move outside this set fails in the same way.
    pub fails_outside: Option<Bits<N>>,
}

impl<const N: usize> Refutation<N> {
    /// Whether a loss that rests on the moves on `tried` rests on this refutation.
    pub fn is_needed(&self, tried: Bits<N>) -> bool {
        self.step == PASS || self.fails_outside.is_some() || tried.contains(self.step.into())
    }
}

/// The most moves that a position can have, the pass included.
pub const MOST_MOVES: usize = 362;

/// First guesses, which steer the search and never decide it. All are logarithms in steps of
/// [`Estimate::UNIT`].
#[derive(Clone)]
pub struct Estimate {
    /// The effort of proving that the mover wins.
    pub win_effort: u8,
    /// The effort of proving that the mover loses.
    pub loss_effort: u8,
    /// How much less promising each move is than the best, below 128: the pass, then the points
    /// in rising order.
    pub costs: [u8; MOST_MOVES],
}

impl Estimate {
    pub const UNIT: f32 = 0.125;
    pub const NONE: Estimate = Estimate {
        win_effort: 0,
        loss_effort: 0,
        costs: [0; MOST_MOVES],
    };
}

/// The rules and the knowledge that the search needs. Passing is always legal.
pub trait Game<const N: usize>: Sync {
    type State: Copy + Send + Sync;
    /// One thread's working memory.
    type Scratch: Send;

    /// A hash of everything but the variant.
    fn key(&self, state: &Self::State) -> u64;
    fn variant(&self, state: &Self::State) -> Variants;
    fn moves(&self, state: &Self::State) -> Bits<N>;
    fn play(&self, state: &Self::State, step: Step) -> Self::State;

    /// The value, if it is known without search.
    fn settled(&self, state: &Self::State, scratch: &mut Self::Scratch) -> Option<Proof<N>>;
    /// Whether the mover wins when this position comes round again.
    fn wins_repetition(&self, state: &Self::State) -> bool;
    fn estimate(
        &self,
        state: &Self::State,
        moves: Bits<N>,
        scratch: &mut Self::Scratch,
        out: &mut Estimate,
    );

    /// The proof of a win by `step`, given the opponent's loss after it.
    fn win(&self, state: &Self::State, step: Step, after: &Proof<N>) -> Proof<N>;
    /// What follows from the opponent's win after `step`.
    fn refutation(&self, state: &Self::State, step: Step, after: &Proof<N>) -> Refutation<N>;
    /// The proof of a loss, with `zone` widened until the moves on `tried` are sure to act alike,
    /// or be illegal alike, in all positions that match it.
    fn loss(
        &self,
        state: &Self::State,
        zone: Bits<N>,
        tried: Bits<N>,
        variants: Variants,
    ) -> Proof<N>;

    /// Hears of each position that took `work` nodes of search to solve, and of its moves' costs.
    fn learn(
        &self,
        state: &Self::State,
        proof: &Proof<N>,
        work: u64,
        costs: impl Iterator<Item = (Step, u8)> + Clone,
        scratch: &mut Self::Scratch,
    );
}
