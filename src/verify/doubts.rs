//! The assumptions of a claim that the real position speaks against.

use super::death::Enclosed;
use super::life::living;
use super::points::Points;
use super::position::Position;
use super::rules::{Rules, Stones};
use crate::problem::Objective;
use crate::problem::certificate::{Certificate, Claim, Reason, Side, Terminal, Vertex};

/// A stone has a say in a fight that is within so many steps.
const REACH_OF_A_STONE: usize = 2;

/// A claim that has been checked, beside the real board.
struct Inquiry<'a> {
    rules: &'a Rules,
    claim: &'a Claim,
    /// After the moves that are played first, and after the winner's own first move.
    real: Stones,
    loser_moves: bool,
    doubts: Vec<String>,
}

pub fn about(certificate: &Certificate, claim: &Claim, rules: &Rules) -> Vec<String> {
    let first = claim.nodes.first().and_then(|root| match root.reason {
        Reason::Play(play, _) => Some(play),
        _ => None,
    });
    let Some(position) = Position::real(rules, certificate, first) else {
        return vec!["its first moves cannot be played on the real board".into()];
    };
    let mut inquiry = Inquiry {
        rules,
        claim,
        real: position.stones,
        loser_moves: position.mover != claim.winner,
        doubts: Vec::new(),
    };
    match claim.winner {
        Side::Attacker => {
            inquiry.doubt_the_wall();
            inquiry.doubt_the_region();
            if rules.is_filled {
                inquiry.doubt_the_filling();
            }
        }
        Side::Defender => inquiry.doubt_the_ways_out(),
    }
    inquiry.doubts
}

fn within(steps: usize, from: Points, through: Points) -> Points {
    (0..steps).fold(from, |near, _| near | (near.neighbours() & through))
}

impl Inquiry<'_> {
    /// Notes a doubt about the first of `points`, if there is one.
    fn doubt(&mut self, points: Points, words: impl FnOnce(Vertex) -> String) {
        self.doubts.extend(points.first().map(words));
    }

    fn unconditionally_alive(&self, stones: Points) -> Points {
        living(
            self.rules.board,
            stones,
            self.real.empty,
            self.rules.board,
            Points::NONE,
        )
    }

    /// Those of the strings of `stones` whose liberties fail a test.
    fn strings_where(&self, stones: Points, fails: impl Fn(Points) -> bool) -> Points {
        let failing = stones
            .connected_parts()
            .filter(|it| fails(it.neighbours() & self.real.empty));
        failing.fold(Points::NONE, |all, string| all | string)
    }

    fn zones(
        &self,
        is_wanted: impl Fn(&Reason) -> bool,
    ) -> impl Iterator<Item = (Stones, &Reason)> {
        let nodes = self
            .claim
            .nodes
            .iter()
            .filter(move |node| is_wanted(&node.reason));
        nodes.filter_map(|node| Some((self.rules.stones(&node.zone).ok()?, &node.reason)))
    }

    /// The points that the target can get to, past none of the stones that are taken to be safe.
    fn reach(&self) -> Points {
        let safe = self.rules.safe(&Stones {
            attackers: self.real.attackers | self.rules.wall,
            ..self.real
        });
        self.real.target.spread(self.rules.region - safe)
    }

    fn doubt_the_wall(&mut self) {
        let Stones {
            attackers,
            defenders,
            target,
            ..
        } = self.real;
        let alive = self.unconditionally_alive(defenders) & target;
        if self.rules.objective == Objective::AnyStone {
            self.doubt(alive, |at| {
                format!("the target at {at} is unconditionally alive")
            });
        }

        let outside = (attackers - self.rules.region).spread(attackers);
        let wall = self
            .reach()
            .neighbours()
            .spread(outside - self.unconditionally_alive(attackers));
        let in_atari = self.strings_where(wall, |liberties| liberties.len() == 1);
        if self.loser_moves || in_atari.connected_parts().count() > 1 {
            self.doubt(in_atari, |at| {
                format!("the string at {at} is taken to be safe, and is in atari")
            });
        }
        let shut_in = self.strings_where(wall, |liberties| liberties.is_within(self.rules.region));
        self.doubt(shut_in, |at| {
            format!("the string at {at} is taken to be safe, and has no liberty outside the region")
        });
    }

    fn doubt_the_region(&mut self) {
        let (
            rules,
            Stones {
                attackers,
                empty,
                target,
                ..
            },
        ) = (self.rules, self.real);
        let (reach, above_first_line) = (self.reach(), rules.board - rules.first_line);
        let beyond = (reach.neighbours() & empty & above_first_line) - rules.region;
        let liberties = beyond & target.neighbours();
        let unguarded = beyond - within(REACH_OF_A_STONE, attackers, empty);
        let gaps = if liberties.len() > 1 {
            liberties
        } else if !reach.neighbours().meets(attackers) {
            beyond
        } else {
            unguarded & within(REACH_OF_A_STONE, target, empty)
        };
        self.doubt(gaps, |at| {
            format!("nothing stops the target from leaving the region at {at}")
        });
    }

    fn doubt_the_filling(&mut self) {
        let rules = self.rules;
        let recoloured = self.real.defenders & rules.wall & rules.region.neighbours();
        self.doubt(recoloured, |at| {
            format!("the defender's stone at {at} is counted as the attacker's")
        });
        let held =
            (self.zones(|_| true)).fold(self.real.defenders, |all, (zone, _)| all | zone.defenders);
        let filled = (held & rules.region).neighbours() & rules.wall & self.real.empty;
        self.doubt(filled, |at| {
            format!("the defender's liberty at {at} is counted as filled")
        });

        let is_lore = |(zone, reason): (Stones, &Reason)| {
            let Reason::Dead(pairs) = reason else {
                return false;
            };
            // Version 1 leaves the target's own stones out of a zone.
            let zone = Stones {
                defenders: zone.defenders | zone.target,
                ..zone
            };
            Enclosed::new(rules, &zone, pairs)
                .and_then(|enclosed| enclosed.check())
                .is_err()
        };
        if self
            .zones(|reason| matches!(reason, Reason::Dead(_)))
            .any(is_lore)
        {
            self.doubts
                .push("a line ends by a rule of thumb, with room left for two eyes".into());
        }
    }

    fn doubt_the_ways_out(&mut self) {
        let (
            rules,
            Stones {
                attackers,
                defenders,
                empty,
                ..
            },
        ) = (self.rules, self.real);
        let ends =
            self.zones(|reason| matches!(reason, Reason::End(Terminal::Alive | Terminal::Escaped)));
        let (held, open) = ends.fold((Points::NONE, Points::NONE), |(held, open), (zone, _)| {
            (held | (zone.defenders & rules.region), open | zone.empty)
        });
        let joined = held.neighbours() & rules.friends;
        self.doubt(joined - defenders, |at| {
            format!("the empty point {at} is counted as a safe stone")
        });
        if self.loser_moves {
            let in_atari =
                self.strings_where(joined.spread(defenders), |liberties| liberties.len() == 1);
            self.doubt(in_atari, |at| {
                format!("the string at {at} is taken to be safe, and is in atari")
            });
        }
        let cramped = rules.attackers_at_first.neighbours() | rules.first_line;
        let blind = (held & rules.exits).filter(|exit| {
            exit.meets(attackers.neighbours()) || !exit.neighbours().meets(empty - rules.region)
        });
        let no_way_out = blind | (open & rules.open_board & cramped);
        self.doubt(no_way_out, |at| {
            format!("{at} is taken for a way out, and does not lie in the open")
        });
    }
}
