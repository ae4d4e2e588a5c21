//! From the search's positions to a certificate's nodes.

use super::{ATTACKER, DEFENDER, Rules, State, endings};
use crate::board::{Bits, Point, Size};
use crate::problem::certificate::{Node, Play, Reason, Side, Terminal, Vertex};
use crate::search::proof::Step;

pub struct CertificateWriter<'a, const N: usize> {
    rules: &'a Rules<'a, N>,
    size: Size,
    winner: Side,
    /// The points of the region and its rim, in the order of the certificate.
    order: Vec<usize>,
}

impl<'a, const N: usize> CertificateWriter<'a, N> {
    pub fn new(rules: &'a Rules<'a, N>, order: &[Point], size: Size, winner: Side) -> Self {
        let crop = &rules.crop;
        CertificateWriter {
            rules,
            size,
            winner,
            order: order
                .iter()
                .filter_map(|&point| crop.index(point))
                .collect(),
        }
    }

    fn vertex(&self, index: usize) -> Vertex {
        Vertex::of(self.size, self.rules.crop.point(index))
    }

    pub fn play(&self, step: Step) -> Play {
        Play::of(self.size, self.rules.crop.played(step))
    }

    /// `survivors` are the original target stones that have never been captured.
    pub fn node(
        &self,
        state: &State<N>,
        survivors: Bits<N>,
        zone: Bits<N>,
        reason: Reason,
    ) -> Node {
        let (mut text, mut skipped) = (String::new(), 0);
        for &index in &self.order {
            let symbol = match (zone.contains(index), survivors.contains(index)) {
                (true, true) => 'T',
                (true, _) if state.stones[DEFENDER].contains(index) => 'o',
                (true, _) if state.stones[ATTACKER].contains(index) => 'x',
                (true, _) => '.',
                (false, true) if self.winner == Side::Attacker => 't',
                (false, _) => {
                    skipped += 1;
                    continue;
                }
            };
            if skipped > 0 {
                text += &std::mem::take(&mut skipped).to_string();
            }
            text.push(symbol);
        }
        let mut node = Node {
            zone: text,
            threats: 0,
            passes: 0,
            ko: None,
            reason,
        };
        if matches!(node.reason, Reason::Play(..) | Reason::Answer(..)) {
            let ko = usize::from(state.ko);
            (node.threats, node.passes) = (state.condition.threats, state.passes);
            node.ko = zone.contains(ko).then(|| self.vertex(ko));
        }
        node
    }

    /// Which ending it is that has `zone`.
    pub fn ending(&self, state: &State<N>) -> Reason {
        let before_passing = endings::ending(
            self.rules,
            &State {
                passes: 0,
                ..*state
            },
        );
        if before_passing.is_none() {
            Reason::End(Terminal::Standstill)
        } else if self.winner == Side::Attacker {
            Reason::Dead(self.pairs(state))
        } else if endings::escape(self.rules, state).is_some() {
            Reason::End(Terminal::Escaped)
        } else {
            Reason::End(Terminal::Alive)
        }
    }

    fn pairs(&self, state: &State<N>) -> Vec<[Vertex; 2]> {
        let pairs = endings::pairs_of_death(self.rules, state);
        let named = |pair: Bits<N>| {
            let mut points = pair.iter().map(|index| self.vertex(index));
            Some([points.next()?, points.next()?])
        };
        pairs.into_iter().filter_map(named).collect()
    }
}

/// The nodes that `root` rests on, itself first, and each before its children unless on a cycle.
pub fn in_order(mut nodes: Vec<Option<Node>>, root: u32) -> Vec<Node> {
    let (mut finished, mut seen) = (Vec::new(), vec![false; nodes.len()]);
    let mut pending = vec![(root, false)];
    while let Some((number, is_finished)) = pending.pop() {
        if is_finished {
            finished.push(number as usize);
        } else if !std::mem::replace(&mut seen[number as usize], true) {
            pending.push((number, true));
            let children = nodes[number as usize]
                .iter()
                .flat_map(|node| node.reason.children());
            pending.extend(children.map(|child| (child, false)));
        }
    }
    finished.reverse();
    let mut places = vec![0; nodes.len()];
    for (place, &number) in finished.iter().enumerate() {
        places[number] = place as u32;
    }
    let renumber = |child: &mut u32| *child = places[*child as usize];
    let renumbered = |number: usize| {
        let mut node = nodes[number]
            .take()
            .expect("a finished proof rests on finished nodes");
        match &mut node.reason {
            Reason::Play(_, next) => renumber(next),
            Reason::Answer(listed, idle) => {
                listed
                    .iter_mut()
                    .map(|(_, next)| next)
                    .chain(idle)
                    .for_each(renumber);
            }
            Reason::Dead(_) | Reason::End(_) => {}
        }
        node
    };
    finished.into_iter().map(renumbered).collect()
}
