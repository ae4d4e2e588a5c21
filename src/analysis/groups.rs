//! Groups: stones joined by chains, strong influence and dead enemy stones.

use smallvec::SmallVec;

use super::eyes::{EyeMap, EyeRegion, Ground};
use super::group::{Group, Safety};
use super::{Influence, safety};
use crate::analysis::shape::chains::Chains;
use crate::board::{Bitboard, Board, Colour};
use crate::net::accelerated;

/// The influence that makes an empty point part of a group: that of one diagonal stone.
const STRONG: i16 = 24;
/// A surrounded space deeper than this has room for an invasion.
const POCKET_DEPTH: usize = 2;

/// The points that each colour holds, its `living` stones included.
#[inline(always)]
fn areas(board: &Board, living: [Bitboard; 2], influence: &Influence) -> [Bitboard; 2] {
    let free = board.points() - living[0] - living[1];
    let dead = free - board.empty();
    let chains = [0, 1].map(|us| Chains::towards(living[us], living[us], free, living[1 - us]));
    let links = chains.map(|chains| chains.points());
    // Influence passes through walls, so it counts only where stones could follow it.
    let reach = [0, 1].map(|us| {
        let passable = free - (links[1 - us] - living[us].adjacent());
        let gates = chains[1 - us].diagonal;
        let mut layers = [living[us].adjacent() & free; 4];
        for step in 1..layers.len() {
            layers[step] = layers[step - 1] | ((layers[step - 1] - gates).adjacent() & passable);
        }
        layers
    });
    Colour::BOTH.map(|colour| {
        let (us, them) = (colour as usize, !colour as usize);
        let (ours, theirs) = (reach[us], reach[them]);
        let first = (ours[0] - theirs[0]) | (ours[1] - theirs[1]) | (ours[2] - theirs[2]);
        let sheltered = (ours[0] - theirs[1]) | (ours[1] - theirs[3]);
        let strong = influence.strong(colour, first - sheltered, STRONG);
        let prisoners = dead & board.stones(!colour);
        let chained = chains[us].diagonal | (links[us] - links[them]);
        let held = living[us] | prisoners | ((sheltered | strong | chained) & board.empty());
        // A pocket that only this colour borders is its own, however weak the influence.
        let rest = board.points() - held;
        let outside = rest & (theirs[0] | living[them]);
        let far = rest - held.spread(rest, POCKET_DEPTH);
        held | (rest - (outside | far).flood(rest))
    })
}

/// All the groups. The dead ones are found first, since they become part of their captors.
pub fn settle(board: &Board, known_dead: Bitboard, influence: &Influence) -> Vec<Group> {
    let judged = |dead: Bitboard| {
        let living = Colour::BOTH.map(|colour| board.stones(colour) - dead);
        let mut groups = accelerated(
            #[inline(always)]
            || {
                let fresh = (!dead.is_empty()).then(|| Influence::new(living, board.size()));
                find(board, living, fresh.as_ref().unwrap_or(influence))
            },
        );
        safety::judge(board, &mut groups);
        groups
    };
    let mut groups = judged(known_dead);
    let is_dead = |group: &&Group| group.safety == Safety::Dead;
    let dead: Vec<Group> = groups.iter().filter(is_dead).cloned().collect();
    if !dead.is_empty() {
        groups = judged(
            dead.iter()
                .fold(known_dead, |all, group| all | group.stones),
        );
        groups.extend(dead);
    }
    for colour in Colour::BOTH {
        let strings = (known_dead & board.stones(colour)).components();
        groups.extend(strings.map(|stones| Group::bare(colour, stones)));
    }
    groups
}

/// Gives a bare `part` the points of `groups` that none of their other stones is nearer to.
pub fn part(board: &Board, groups: &[Group], mut part: Group) -> Group {
    let stones = part.stones;
    for group in groups.iter().filter(|it| it.stones.intersects(stones)) {
        let (mut own, mut others) = (group.stones & stones, group.stones - stones);
        let mut free = group.area() - board.stones(part.colour);
        while (own.adjacent() & free).first().is_some() {
            (own, others) = (own.spread(free, 1), others.spread(free, 1));
            free -= own | others;
        }
        let is_new = |it: &&EyeRegion| it.points.intersects(own) && !part.eye_regions.contains(it);
        let regions = Vec::from_iter(group.eye_regions.iter().filter(is_new).copied());
        part.eye_regions.extend(regions);
        part.boundary = (part.boundary - group.stones) | (group.boundary & own);
        part.potential |= group.potential & own;
        part.territory |= group.territory & own;
        (part.room, part.life) = (part.room.max(group.room), part.life.max(group.life));
        part.enclosed &= group.enclosed;
    }
    part.eyes = part.eye_regions.iter().fold(0.0, |sum, it| sum + it.value);
    part
}

/// Both colours' groups, given which stones are alive. Their safety is yet to be judged.
#[inline(always)]
fn find(board: &Board, living: [Bitboard; 2], influence: &Influence) -> Vec<Group> {
    let areas = areas(board, living, influence);
    let free = board.points() - living[0] - living[1];
    let mut groups = Vec::with_capacity(24);
    for colour in Colour::BOTH {
        let (us, them) = (colour as usize, !colour as usize);
        let boundary = areas[us] & (board.points() - areas[us]).adjacent();
        let inner = (areas[us] & free) - boundary;
        let ground = Ground {
            board: board.points(),
            own: living[us],
            enemy: living[them],
            prisoners: board.stones(!colour) & free,
            open: free - inner,
        };
        let eye_map = EyeMap::new(&ground, inner);
        let potential = inner & (boundary & free).adjacent();
        let passable = free - areas[them];
        let mut rest = living[us];
        while let Some(seed) = rest.first() {
            let area = Bitboard::single(seed).flood(areas[us]);
            rest -= area;
            let regions = (inner & area).components();
            let eye_regions: SmallVec<[EyeRegion; 2]> =
                regions.map(|points| eye_map.region(points)).collect();
            let outside = (area.spread(passable, 2) - area) | (area & boundary & passable);
            groups.push(Group {
                boundary: area & boundary,
                potential: area & potential,
                territory: (area & inner) - potential,
                eyes: eye_regions.iter().map(|region| region.value).sum(),
                eye_regions,
                room: outside.len(),
                ..Group::bare(colour, area & living[us])
            });
        }
    }
    groups
}
