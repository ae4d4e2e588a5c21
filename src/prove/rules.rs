//! A region on a cropped board, and its rules: captures, ko bought with threats, and passes.

use super::cells::Layout;
use super::crop::Crop;
use super::ko_condition::KoCondition;
use super::state::{ATTACKER, DEFENDER, State};
use crate::board::{Bitboard, Bits, Board, Colour};
use crate::framing::{Region, exits};
use crate::hashing::digest_words;
use crate::life::{Besieged, EyeRoom, Grid};
use crate::net::policy_value::PolicyValueNet;
use crate::problem::Objective;
use crate::search::proof::{PASS, Proof, Step};

pub struct Rules<'a, const N: usize> {
    pub crop: Crop,
    pub(super) attacker: Colour,
    pub(super) objective: Objective,
    eye_space: Bits<N>,
    pub grid: Grid<N>,
    /// The points outside the region.
    pub fixed: Bits<N>,
    /// The points outside on which the attacker may play.
    pub rim: Bits<N>,
    /// The region and its rim.
    pub(super) playable: Bits<N>,
    /// For each side, the points outside the region that keep a stone beside them safe.
    pub immortal: [Bits<N>; 2],
    /// The attacker's, without the islands that the defender could surround; `None` if that is all.
    pub(super) mainland: Option<Bits<N>>,
    /// The points that can be eyes at the start.
    pub(super) core: Bits<N>,
    pub(super) first_line: Bits<N>,
    /// The first line, where it leads to no exit.
    pub(super) blind_edge: Bits<N>,
    /// The open board above the second line.
    pub(super) centre: Bits<N>,
    // These are as in the region.
    pub(super) open_board: Bits<N>,
    pub(super) exits: Bits<N>,
    pub(super) brittle: [Bits<N>; 3],
    pub(super) mending: Bits<N>,
    pub(super) exposed: Bits<N>,
    pub(super) crawling: Bits<N>,
    pub(super) helped: Bits<N>,
    /// A point off the grid. In a defender's zone it marks a proof that runs or breaks out.
    pub(super) break_out: Bits<N>,
    /// The target's stones at the start.
    pub origin: Bits<N>,
    pub(super) start: [Bits<N>; 2],
    /// Keeps its positions apart from those of other rules in the table.
    pub(super) salt: u64,
    pub(super) layout: Layout,
    /// For each point, the square round it, and that with its neighbours.
    pub(super) surroundings: Vec<[Bits<N>; 2]>,
    pub(super) net: &'a PolicyValueNet,
}

impl<'a, const N: usize> Rules<'a, N> {
    pub fn new(board: &Board, region: &Region, crop: Crop, net: &'a PolicyValueNet) -> Self {
        let grid = Grid::new(crop.width, crop.height);
        let inside = crop.bits(region.points);
        let fixed = grid.points - inside;
        let rim = crop.bits(region.rim(board));
        let first_line = board.near_edge(1);
        let friends = crop.bits(region.friends);
        let near = region.points | region.points.adjacent() | region.brittle[0];
        let start = [region.attacker, !region.attacker]
            .map(|colour| crop.bits(board.stones(colour) & near));
        let shelter = fixed - friends;
        let outside = board.points() - region.points;
        let mainland = touching_the_edge(board, outside);
        let mut rules = Rules {
            attacker: region.attacker,
            objective: region.objective,
            eye_space: match region.objective {
                Objective::Connection => Bits::EMPTY,
                _ => grid.points - friends,
            },
            grid,
            fixed,
            rim,
            playable: inside | rim,
            immortal: [shelter, friends],
            mainland: (mainland != outside).then(|| crop.bits(mainland) & shelter),
            core: EyeRoom::new(&grid, shelter, shelter, inside).sound,
            exits: crop.bits(region.exits),
            helped: crop.bits(exits::helped_points(region, board)),
            brittle: region.brittle.map(|strings| crop.bits(strings)),
            break_out: Bits::single(crop.width),
            open_board: crop.bits(region.open_board),
            centre: crop.bits(region.open_board - board.near_edge(2)),
            first_line: crop.bits(first_line),
            blind_edge: crop
                .bits(first_line - (region.exits & first_line).flood(first_line & region.points)),
            mending: crop.bits(exits::mending_points(region, board)),
            exposed: crop.bits(exits::exposed_points(region, board)),
            crawling: crop.bits(exits::crawling_points(region, board)),
            origin: crop.bits(region.target),
            start,
            salt: 0,
            layout: Layout::new(&crop),
            surroundings: Vec::from_iter((0..64 * N).map(Bits::single).map(|point| {
                let square = grid.widened(point) | grid.diagonal(point).0;
                [square, grid.widened(square)]
            })),
            crop,
            net,
        };
        rules.salt = rules.digest();
        rules
    }

    /// A hash of all that an answer can depend on.
    fn digest(&self) -> u64 {
        let sets = [
            self.grid.points,
            self.fixed,
            self.rim,
            self.mainland.unwrap_or(Bits::ALL),
            self.first_line,
            self.blind_edge,
            self.centre,
            self.open_board,
            self.exits,
            self.mending,
            self.exposed,
            self.crawling,
            self.helped,
            self.origin,
        ];
        let sets = [&sets[..], &self.immortal, &self.brittle, &self.start].concat();
        digest_words((sets.iter().flat_map(|set| set.0)).chain([self.objective as u64]))
    }

    /// Whether a proof holds only with the exits as they are at its condition: a defender's that may
    /// use one, or an attacker's that need not guard one.
    pub fn leans_on_exits(&self, state: &State<N>, proof: &Proof<N>) -> bool {
        let defender_wins = proof.mover_wins == (state.mover() == DEFENDER);
        match (defender_wins, state.condition.may_run) {
            (true, true) => proof.zone.intersects(self.break_out),
            (false, false) => {
                (self.grid.widened(proof.zone)).intersects(self.rim | self.brittle[0])
            }
            _ => false,
        }
    }

    /// The problem's position.
    pub fn start(&self, defender_moves: bool, ko: Option<Step>) -> State<N> {
        let anchored = [ATTACKER, DEFENDER].map(|side| {
            let beside = self.grid.widened(self.immortal[side]) & self.start[side];
            self.grid.flood(beside, self.start[side])
        });
        let target = self.grid.flood(self.origin, self.start[DEFENDER]);
        State {
            stones: self.start,
            anchored: anchored[0] | anchored[1],
            target,
            condition: KoCondition::KILL,
            ko: ko.unwrap_or(PASS),
            last: PASS,
            passes: 0,
            defender_moves,
        }
    }

    #[inline(always)]
    pub fn empty(&self, state: &State<N>) -> Bits<N> {
        self.playable - state.stones[0] - state.stones[1]
    }

    /// What a stone of `side` cannot be captured beside.
    #[inline(always)]
    pub(super) fn anchors(&self, state: &State<N>, side: usize) -> Bits<N> {
        (state.stones[side] & state.anchored) | self.immortal[side]
    }

    /// The stones of `stones` that no liberty in `empty` keeps alive, among the strings of `seeds`.
    #[inline(always)]
    fn smothered(&self, seeds: Bits<N>, stones: Bits<N>, empty: Bits<N>) -> Bits<N> {
        let breathing = self.grid.adjacent(empty);
        let (mut seeds, mut dead) = (seeds - breathing, Bits::EMPTY);
        while !seeds.is_empty() {
            let mut string = seeds.lowest();
            loop {
                let new = (self.grid.adjacent(string) & stones) - string;
                string |= new;
                if new.intersects(breathing) {
                    break;
                }
                if new.is_empty() {
                    dead |= string;
                    break;
                }
            }
            seeds -= string;
        }
        dead
    }

    /// The stones that the mover's stone on `point` would capture.
    #[inline(always)]
    pub(super) fn captures(&self, state: &State<N>, point: Bits<N>) -> Bits<N> {
        let enemy = state.enemy() - state.anchored;
        self.smothered(
            self.grid.adjacent(point) & enemy,
            enemy,
            self.empty(state) - point,
        )
    }

    /// The points of `among` where the mover's stone would be suicide.
    #[inline(always)]
    pub(super) fn suicides(&self, state: &State<N>, among: Bits<N>) -> Bits<N> {
        let (empty, mut suicides) = (self.empty(state), Bits::EMPTY);
        let anchors = self.anchors(state, state.mover());
        ((among & empty) - self.grid.adjacent(empty | anchors) - self.fixed).for_each(|index| {
            let point = Bits::single(index);
            if !self.smothered(point, state.own(), empty - point).is_empty()
                && self.captures(state, point).is_empty()
            {
                suicides |= point;
            }
        });
        suicides
    }

    #[inline(always)]
    pub(super) fn legal_moves(&self, state: &State<N>) -> Bits<N> {
        let mut moves = self.empty(state) - self.suicides(state, Bits::ALL);
        if state.defender_moves {
            moves -= self.fixed;
        }
        if state.mover_has_threat() {
            moves
        } else {
            moves - Bits::single(state.ko.into())
        }
    }

    #[inline(always)]
    pub(super) fn after(&self, state: &State<N>, step: Step) -> State<N> {
        let mover = state.mover();
        let mut next = State {
            ko: PASS,
            last: step,
            passes: 0,
            defender_moves: !state.defender_moves,
            ..*state
        };
        if step == PASS {
            if state.passes == 0 {
                next.passes = u8::from(mover != state.patient_side() && state.ko == PASS);
            } else if state.condition.threats > 0 {
                // A defender with nothing to do cannot stop the attacker from removing all threats.
                next.condition.threats = 0;
            } else {
                next.passes = 2;
            }
            return next;
        }
        if step == state.ko {
            next.condition.threats -= state.condition.threats.signum();
        }
        let point = Bits::single(step.into());
        let (around, own) = (self.grid.adjacent(point), state.own() | point);
        let captured = self.captures(state, point);
        let enemy = state.enemy() - captured;
        next.stones = if mover == ATTACKER {
            [own, enemy]
        } else {
            [enemy, own]
        };
        let is_anchored = (around | point).intersects(self.anchors(state, mover));
        if is_anchored {
            next.anchored |= self.grid.flood(point, own - state.anchored);
        }
        if mover == DEFENDER && around.intersects(state.target) {
            next.target |= self.grid.flood(point, own - state.target);
        }
        if !captured.is_empty() {
            next.target -= captured;
            if self.objective == Objective::AllStones && captured.intersects(state.target) {
                next.target = Bits::EMPTY;
            }
            let is_alone = !is_anchored && ((around & self.grid.points) - state.enemy()).is_empty();
            if is_alone && !captured.has_several() {
                next.ko = captured.iter().next().map_or(PASS, |index| index as Step);
            }
        }
        next
    }

    #[inline(always)]
    pub(super) fn besieged(&self, state: &State<N>) -> Besieged<'_, N> {
        Besieged {
            grid: &self.grid,
            attackers: state.stones[ATTACKER],
            defenders: state.stones[DEFENDER],
            empty: self.empty(state),
            target: state.target,
            safe: self.anchors(state, ATTACKER),
            mainland: self.mainland,
            friends: self.immortal[DEFENDER],
            eye_space: self.eye_space,
        }
    }
}

/// The points of `outside` that a chain of them, diagonal steps included, joins to the edge.
fn touching_the_edge(board: &Board, outside: Bitboard) -> Bitboard {
    let mut joined = outside & board.near_edge(1);
    loop {
        let more = (joined | (joined.diagonal() & outside)).flood(outside);
        if more == joined {
            return joined;
        }
        joined = more;
    }
}
