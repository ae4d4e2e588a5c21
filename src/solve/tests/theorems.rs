//! The static death of a group, held against exhaustive search in every position of small rooms.

use super::oracle::Oracle;
use super::positions::{Boundary, drawn, random_problem, seeds};
use crate::board::Bits;
use crate::framing::{Roles, drawing};
use crate::life::{Besieged, Grid};
use crate::prove::ko_condition::KoCondition;

const MOST_POSITIONS: usize = 40_000;

/// From the oracle's rows of eight bits to the grid's of nine.
fn bits(window: u64) -> Bits<2> {
    let row = |y: usize| u128::from(window >> (8 * y) & 0xFF) << (9 * y);
    let all: u128 = (0..8).map(row).sum();
    Bits::of([all as u64, (all >> 64) as u64])
}

#[test]
fn a_group_without_room_for_two_eyes_is_dead_whatever_its_ko_threats() {
    let grid = Grid::<2>::new(8, 8);
    let (mut deaths, mut under_stones, mut by_pairs) = (0, 0, 0);
    for seed in seeds(60) {
        let problem = random_problem(seed, Boundary::Sealed);
        let (region, _) =
            drawing::first_region(&problem.board, &Roles::of(&problem).unwrap(), None);
        let Some(oracle) = Oracle::new(&problem.board, problem.to_play, &region, MOST_POSITIONS)
        else {
            continue;
        };
        for (number, [attackers, defenders, survivors, outside]) in oracle.boards().enumerate() {
            let [attackers, defenders, outside] = [attackers, defenders, outside].map(bits);
            let besieged = Besieged {
                eye_space: grid.points,
                grid: &grid,
                attackers,
                defenders,
                empty: grid.points - attackers - defenders,
                target: grid.flood(bits(survivors), defenders),
                safe: grid.flood(outside & attackers, attackers),
                mainland: None,
                friends: outside & defenders,
            };
            let room = besieged.room(besieged.safe);
            if let Some(death) = besieged.death(&room, &mut |_| {}) {
                let diagram = || {
                    format!(
                        "seed {seed}, {}from {}",
                        oracle.diagram(number),
                        drawn(&problem)
                    )
                };
                assert!(
                    !oracle.defender_wins(number, KoCondition::KILL),
                    "{}",
                    diagram()
                );
                deaths += 1;
                under_stones += usize::from(death.zone.intersects(room.1.sound & defenders));
                by_pairs += usize::from(!death.pairs.is_empty());
            }
        }
    }
    eprintln!("{deaths} deaths, {under_stones} with room under stones, {by_pairs} by pairs");
    assert!(deaths > 50_000 && under_stones > 1000 && by_pairs > 100);
}
