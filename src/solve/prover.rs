//! One setting behind an interface of board points, whatever the size of its bitboards.

use rand::rngs::StdRng;

use super::certificate::{self, Failure, Request};
use super::game::{ATTACKER, Arena, Crop, DEFENDER, Fact, Notebook, Patterns, Scratch, State};
use super::level::Level;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::framing::Setting;
use crate::life::Grid;
use crate::problem::certificate::Node;
use crate::search::Meter;
use crate::search::proof::{Engine, Game, PASS, Proof, Step};
use crate::shape::network::{Guide, Sample};

/// A yes-or-no answer at one level.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub mover_wins: bool,
    pub attacker_wins: bool,
    /// The winning move, unless the game is over.
    pub best: Option<Move>,
    /// Somewhere in the proof, two passes rid the defender of its ko threats.
    pub removes_threats: bool,
    /// The proof may need the exits to favour its winner, as they did.
    pub leans_on_exits: bool,
    /// The positions in the proof.
    pub size: f32,
    /// The points that the proof rests on.
    pub zone: Bitboard,
}

/// Why a question has no answer.
#[derive(Clone, Copy, Debug)]
pub enum Open {
    /// The line cannot be played in this region.
    LeavesFrame,
    /// With the most promising move so far.
    OutOfBudget(Option<Move>),
    /// The target runs out of every region that was tried.
    Escapes,
    /// The fight takes in too much of the board.
    TooWide,
    /// A wider setting gave another outcome.
    Contradicted,
}

impl Open {
    /// The same reason, with `best` as the most promising move if there is one.
    pub fn favouring(self, best: Option<Move>) -> Open {
        match self {
            Open::OutOfBudget(favourite) => Open::OutOfBudget(best.or(favourite)),
            other => other,
        }
    }
}

/// A line is a list of moves from the problem's position, the colours alternating.
pub trait Prover {
    fn setting(&self) -> &Setting;
    fn ask(
        &mut self,
        engine: &mut Engine,
        meter: &mut Meter,
        line: &[Move],
        level: Level,
        most_nodes: u64,
    ) -> Result<Answer, Open>;
    /// The answer, if it has been found already.
    fn recall(&mut self, engine: &Engine, line: &[Move], level: Level) -> Option<Answer>;
    /// What one thread has proven that still holds in a `wider` setting.
    fn facts<'a>(
        &'a self,
        thread: usize,
        wider: &'a Setting,
    ) -> Box<dyn Iterator<Item = Fact> + 'a>;
    /// The legal moves after `line` with their learned chances, best first.
    fn natural_moves(&mut self, line: &[Move], level: Level) -> Vec<(Move, f32)>;
    /// The nodes of a certificate for one win.
    fn write_out(&mut self, engine: &mut Engine, request: &Request) -> Result<Vec<Node>, Failure>;
    /// See [`Arena::lessons`].
    fn lessons(
        &mut self,
        engine: &mut Engine,
        count: usize,
        nodes: u64,
        rng: &mut StdRng,
    ) -> Vec<Sample>;
}

/// How the search is equipped.
#[derive(Clone, Copy)]
pub struct Equipment<'a> {
    pub guide: &'a Guide,
    /// Which orientation to search in; see [`Crop::new`].
    pub orientation: usize,
    pub gathers_samples: bool,
}

impl Default for Equipment<'_> {
    fn default() -> Self {
        Equipment {
            guide: Guide::built_in(),
            orientation: 0,
            gathers_samples: false,
        }
    }
}

pub struct Task<'a> {
    pub board: Board,
    pub to_play: Colour,
    pub equipment: Equipment<'a>,
    pub threads: usize,
    pub pattern_bytes: usize,
    /// How many have been made, which tells their positions apart in the table.
    pub provers: u64,
}

impl<'a> Task<'a> {
    pub fn mover(&self, line: &[Move]) -> Colour {
        if line.len().is_multiple_of(2) {
            self.to_play
        } else {
            !self.to_play
        }
    }

    /// The board after `line`, in which a ko may be retaken at once.
    pub fn position(&self, line: &[Move]) -> Option<Board> {
        let mut board = self.board;
        for (index, &played) in line.iter().enumerate() {
            let colour = self.mover(&line[..index]);
            board.play(!colour, Move::Pass).ok()?;
            board.play(colour, played).ok()?;
        }
        Some(board)
    }

    /// A prover that knows what a `narrower` one has proven.
    pub fn prover(
        &mut self,
        setting: Setting,
        narrower: Option<&dyn Prover>,
    ) -> Box<dyn Prover + 'a> {
        self.provers += 1;
        let crop = Crop::new(&self.board, &setting, self.equipment.orientation);
        if Grid::<2>::fits(crop.width, crop.height) {
            Box::new(self.sized::<2>(setting, crop, narrower))
        } else if Grid::<3>::fits(crop.width, crop.height) {
            Box::new(self.sized::<3>(setting, crop, narrower))
        } else {
            Box::new(self.sized::<6>(setting, crop, narrower))
        }
    }

    fn sized<const N: usize>(
        &self,
        setting: Setting,
        crop: Crop,
        narrower: Option<&dyn Prover>,
    ) -> SizedProver<'a, N> {
        let arena = Arena::new(
            &self.board,
            &setting,
            crop,
            self.provers,
            self.equipment.guide,
        );
        let scratch = |thread| {
            // Two provers are alive while one hands over to the other.
            let mut patterns = Patterns::new(self.pattern_bytes / 2 / self.threads);
            if let Some(narrower) = narrower {
                arena.adopt(narrower.facts(thread, &setting), &mut patterns);
            }
            Scratch {
                patterns,
                notebook: Notebook::new(),
                solved: self.equipment.gathers_samples.then(Vec::new),
            }
        };
        let scratches = (0..self.threads).map(scratch).collect();
        let mover = if self.to_play == setting.attacker {
            ATTACKER
        } else {
            DEFENDER
        };
        let barred = self
            .board
            .ko()
            .filter(|&(_, colour)| colour == self.to_play);
        let ko = barred
            .and_then(|(point, _)| arena.crop.index(point))
            .map(|index| index as Step);
        SizedProver {
            start: arena.start(mover, ko, Level::KILL),
            arena,
            setting,
            scratches,
        }
    }
}

struct SizedProver<'a, const N: usize> {
    arena: Arena<'a, N>,
    setting: Setting,
    start: State<N>,
    scratches: Vec<Scratch<N>>,
}

impl<const N: usize> SizedProver<'_, N> {
    fn state(&self, line: &[Move], level: Level) -> Option<State<N>> {
        let mut state = self.start;
        for played in line {
            let step = match *played {
                Move::Pass => PASS,
                Move::Play(point) => {
                    // A line may retake a ko at once: a threat and its answer are then understood.
                    state.ko = PASS;
                    self.arena
                        .crop
                        .index(point)
                        .filter(|&index| self.arena.moves(&state).contains(index))?
                        as Step
                }
            };
            state = self.arena.play(&state, step);
            state.passes = 0;
        }
        state.level = level;
        Some(state)
    }

    fn answer(&self, state: &State<N>, proof: &Proof<N>) -> Answer {
        Answer {
            mover_wins: proof.mover_wins,
            attacker_wins: proof.mover_wins == (state.mover() == ATTACKER),
            size: proof.size,
            best: proof.step.map(|step| self.move_of(step)),
            zone: (proof.zone & self.arena.grid.points)
                .iter()
                .map(|index| self.arena.crop.point(index))
                .collect(),
            removes_threats: state.level.threats > 0 && proof.variants & Level::SURVIVE.bit() == 0,
            leans_on_exits: self.arena.leans_on_exits(state, proof),
        }
    }

    fn move_of(&self, step: Step) -> Move {
        if step == PASS {
            Move::Pass
        } else {
            Move::Play(self.arena.crop.point(step.into()))
        }
    }
}

impl<const N: usize> Prover for SizedProver<'_, N> {
    fn setting(&self) -> &Setting {
        &self.setting
    }

    fn ask(
        &mut self,
        engine: &mut Engine,
        meter: &mut Meter,
        line: &[Move],
        level: Level,
        most_nodes: u64,
    ) -> Result<Answer, Open> {
        let state = self.state(line, level).ok_or(Open::LeavesFrame)?;
        match engine.prove(&self.arena, &mut self.scratches, &state, meter, most_nodes) {
            Ok(proof) => Ok(self.answer(&state, &proof)),
            Err(unfinished) => Err(Open::OutOfBudget(
                unfinished.favourite.map(|step| self.move_of(step)),
            )),
        }
    }

    fn write_out(&mut self, engine: &mut Engine, request: &Request) -> Result<Vec<Node>, Failure> {
        let states: Option<Vec<_>> = (0..=request.line.len())
            .map(|played| self.state(&request.line[..played], request.level))
            .collect();
        let (arena, states) = (&self.arena, states.ok_or(Failure::NoWin)?);
        certificate::write_out(arena, &mut self.scratches, engine, request, &states)
    }

    fn recall(&mut self, engine: &Engine, line: &[Move], level: Level) -> Option<Answer> {
        let state = self.state(line, level)?;
        let proof = (engine.recall(&self.arena, &state))
            .or_else(|| self.arena.settled(&state, &mut self.scratches[0]))?;
        Some(self.answer(&state, &proof))
    }

    fn facts<'a>(
        &'a self,
        thread: usize,
        wider: &'a Setting,
    ) -> Box<dyn Iterator<Item = Fact> + 'a> {
        Box::new((self.arena).facts(&self.scratches[thread].patterns, &self.setting, wider))
    }

    fn natural_moves(&mut self, line: &[Move], level: Level) -> Vec<(Move, f32)> {
        let Some(state) = self.state(line, level) else {
            return Vec::new();
        };
        let mut policy = self.arena.policy(&state, &mut self.scratches[0].notebook);
        policy.retain(|&(step, _)| step != state.ko);
        policy
            .into_iter()
            .map(|(step, chance)| (self.move_of(step), chance))
            .collect()
    }

    fn lessons(
        &mut self,
        engine: &mut Engine,
        count: usize,
        nodes: u64,
        rng: &mut StdRng,
    ) -> Vec<Sample> {
        self.arena
            .lessons(engine, &mut self.scratches[0], count, nodes, rng)
    }
}
