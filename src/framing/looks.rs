//! What a candidate question looks like, as facts for the net that weighs them.

use super::candidates::{Candidate, Subject};
use super::links;
use super::roles::{Roles, weight};
use super::space::{nearest_to, outside};
use crate::analysis::Analysis;
use crate::board::{Bitboard, Board, Colour, Point};
use crate::net::facts::{Facts, Stated};

/// The rows that the facts of one kind of subject take. Groups, strings and links have their own.
const ROWS_OF_A_KIND: usize = 243;
const ROWS_OF_A_FRIEND: usize = 64;

pub(super) struct Looks<'a> {
    board: &'a Board,
    to_play: Colour,
    main: Roles,
    analysis: Analysis,
    outside: Bitboard,
    /// By colour: the points of the outside that it alone is near.
    fronts: [usize; 2],
    /// By colour: its stones that the other shuts off from the outside.
    pockets: [Bitboard; 2],
    crosscuts: Bitboard,
}

impl<'a> Looks<'a> {
    pub fn new(board: &'a Board, to_play: Colour, main: Roles) -> Looks<'a> {
        let (outside, stones) = (outside(board), Colour::BOTH.map(|it| board.stones(it)));
        let reach = stones.map(|stones| stones.spread(board.empty(), 3) & outside);
        let pockets = stones.map(|stones| {
            let land = stones | nearest_to(board, stones);
            stones - (outside & land).flood(land)
        });
        Looks {
            board,
            to_play,
            main,
            analysis: Analysis::new(board),
            outside,
            fronts: [(reach[0] - reach[1]).len(), (reach[1] - reach[0]).len()],
            pockets,
            crosscuts: crosscuts(stones),
        }
    }

    pub fn of(&self, Candidate { roles, subject }: &Candidate) -> Stated {
        let (mut facts, attacks) = (Stated::default(), self.to_play == roles.attacker);
        facts.state(2 * *subject as usize + usize::from(attacks), 16);
        let kind = match subject {
            Subject::String => 1,
            Subject::Link => 2,
            _ => 0,
        };
        let start = facts.free;
        facts.free += kind * ROWS_OF_A_KIND;
        self.state_diagram(roles, &mut facts);
        self.state_target(roles, &mut facts);
        self.state_way_out(roles, &mut facts);
        self.state_neighbours(roles, &mut facts);
        debug_assert!(facts.free <= start + (kind + 1) * ROWS_OF_A_KIND);
        if *subject == Subject::Link {
            self.state_friend(roles, &mut facts);
        }
        let end = start + 3 * ROWS_OF_A_KIND + ROWS_OF_A_FRIEND;
        debug_assert!(facts.free <= end);
        facts.free = end;
        facts
    }

    /// The other end of a link.
    fn state_friend(&self, roles: &Roles, facts: &mut Stated) {
        let (board, friend) = (self.board, roles.friends);
        facts.state_amount(links::distance(board, roles), 5);
        facts.state_roughly(board.liberties(friend).len(), 7);
        facts.state_roughly(nearest_to(board, friend).len(), 12);
        facts.state(
            usize::from(friend.intersects(self.pockets[!roles.attacker as usize])),
            2,
        );
        facts.state(usize::from(friend.intersects(self.main.target)), 2);
        let ways = links::ways(board, roles, links::FIRST_DETOUR);
        facts.state_roughly((ways & board.empty()).len(), 9);
        facts.state_roughly((ways & board.stones(roles.attacker)).len(), 6);
        facts.state_roughly((ways.adjacent() & board.stones(roles.attacker)).len(), 7);
        facts.state_amount(part((ways & board.near_edge(2)).len(), ways.len(), 4), 4);
        facts.state_amount(self.distance_from_the_middle(friend | roles.target), 7);
    }

    /// In life and death one colour has the outside to itself. A tesuji has both colours outside.
    fn state_diagram(&self, roles: &Roles, facts: &mut Stated) {
        let (target, main) = (roles.target, self.main.target);
        let [own, other] = [!roles.attacker, roles.attacker].map(|it| self.fronts[it as usize]);
        let attacks = usize::from(self.to_play == roles.attacker);
        facts.state_amount(part(own, own + other, 6), 6);
        facts.state_amount(part(2 * own.min(other), own + other, 5), 5);
        let strings = self.analysis.table.all();
        facts.state_amount(
            strings
                .filter(|it| it.size > 1 && it.liberty_count <= 3)
                .count(),
            6,
        );
        facts.state_roughly(Bitboard::union(self.pockets).len(), 8);
        facts.state_roughly(self.board.occupied().len() / 4, 8);
        facts.state_roughly(self.crosscuts.len() / 4, 5);
        let relation = match roles.attacker == self.main.attacker {
            true => usize::from(target.intersects(main)),
            false => 2 + usize::from(target.adjacent().intersects(main)),
        };
        facts.state(2 * relation + attacks, 8);
        facts.state_amount(part((target & main).len(), main.len(), 4), 5);
        facts.state_roughly(main.len(), 9);
        let stones = self.board.stones(!roles.attacker);
        facts.state_amount(part(target.len(), stones.len(), 6), 7);
        let ratio = part(stones.len(), self.board.occupied().len(), 12);
        facts.state_amount(ratio.saturating_sub(3), 6);
        facts.state_amount(self.distance_from_the_middle(target), 7);
    }

    fn state_target(&self, roles: &Roles, facts: &mut Stated) {
        let (board, target) = (self.board, roles.target);
        facts.state_roughly(target.len(), 9);
        facts.state_amount(target.components().count() - 1, 6);
        let liberties = board.liberties(target);
        facts.state_roughly(liberties.len(), 8);
        facts.state_roughly((liberties.spread(board.empty(), 1) - liberties).len(), 8);
        facts.state_roughly(nearest_to(board, target).len(), 10);
        facts.state_roughly(weight(board, target) / 4, 9);
        facts.state_amount(part((target & self.crosscuts).len(), 6, 3), 4);
        let heights = || target.iter().map(|stone| board.size().line(stone) - 1);
        facts.state_amount(heights().min().unwrap_or(0), 5);
        facts.state_amount(heights().max().unwrap_or(0), 7);
        let strings = self.analysis.strings.iter();
        let largest = (strings.filter(|it| it.string.stones.intersects(target)))
            .max_by_key(|it| it.string.size)
            .expect("a target has stones");
        facts.state_amount(largest.string.liberty_count - 1, 6);
        facts.state_amount((largest.risk * 5.0) as usize, 4);
        let life = self.life(largest.string.anchor);
        facts.state_amount((life * 5.0) as usize, 4);
    }

    fn state_way_out(&self, roles: &Roles, facts: &mut Stated) {
        let (board, target) = (self.board, roles.target);
        let pocket = self.pockets[!roles.attacker as usize];
        facts.state_amount(part((target & pocket).len(), target.len(), 2), 3);
        facts.state_amount(part((target & pocket).len(), pocket.len(), 4), 5);
        facts.state_roughly(self.pockets[roles.attacker as usize].len(), 7);
        let steps_to = |goal: Bitboard| {
            let reaches =
                |&steps: &usize| target.spread(board.empty() | goal, steps).intersects(goal);
            (2..7).find(reaches).unwrap_or(7) - 2
        };
        let others = board.stones(!roles.attacker) - target - roles.friends;
        for goal in [self.outside, roles.friends, others] {
            facts.state_amount(steps_to(goal), 6);
        }
        let kin = target.spread(board.empty() | others, 2) & others;
        facts.state_roughly(kin.flood(others).len(), 7);
        facts.state_roughly(roles.friends.len(), 6);
    }

    /// A string that cuts, or that is in a race, has weak neighbours.
    fn state_neighbours(&self, roles: &Roles, facts: &mut Stated) {
        let near = roles.target.adjacent() & self.board.stones(roles.attacker);
        let neighbours = Vec::from_iter(self.analysis.table.within(near));
        facts.state_amount(neighbours.len(), 7);
        let own = self.board.liberties(roles.target).len();
        let sizeable = neighbours.iter().filter(|it| it.size > 1);
        let shortest = sizeable.min_by_key(|it| it.liberty_count);
        facts.state_amount(shortest.map_or(0, |it| it.liberty_count), 7);
        let lead = |count: usize| (own + 3).saturating_sub(count).clamp(1, 6);
        facts.state_amount(shortest.map_or(0, |it| lead(it.liberty_count)), 7);
        let weak = neighbours.iter().filter(|it| self.life(it.anchor) < 0.7);
        facts.state_roughly(weak.map(|it| usize::from(it.size)).sum(), 8);
        let pocket = self.pockets[roles.attacker as usize];
        facts.state_roughly((near & pocket).flood(pocket).len(), 8);
    }

    fn life(&self, stone: Point) -> f32 {
        let group = self.analysis.group_at(stone);
        group.map_or(0.0, |group| group.life.clamp(0.0, 1.0))
    }

    /// In half points, between the middles of `stones` and of all stones.
    fn distance_from_the_middle(&self, stones: Bitboard) -> usize {
        let mean = |set: Bitboard, along: fn(Point) -> usize| {
            set.iter().map(along).sum::<usize>() as f32 / set.len() as f32
        };
        let [x, y] =
            [Point::x, Point::y].map(|it| mean(stones, it) - mean(self.board.occupied(), it));
        (2.0 * x.hypot(y)) as usize
    }
}

/// `some` of `all`, in so many `steps`. Only none gives 0, and only all gives `steps`.
fn part(some: usize, all: usize, steps: usize) -> usize {
    match some {
        0 => 0,
        _ if some >= all => steps,
        _ => 1 + some * (steps - 1) / all,
    }
}

/// The stones of every crosscut.
fn crosscuts([black, white]: [Bitboard; 2]) -> Bitboard {
    let top_left = |a: Bitboard, b: Bitboard| a & a.up().left() & b.up() & b.left();
    let corners = top_left(black, white) | top_left(white, black);
    let tops = corners | corners.right();
    tops | tops.down()
}
