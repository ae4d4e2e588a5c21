//! Passing patterns between the threads of one search, each of which keeps its own tree of them.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::patterns::{Pattern, Patterns};

/// What a thread has not taken in by then is dropped.
const MOST_WAITING: usize = 256;

/// One thread's end.
pub struct Exchange<const N: usize> {
    others: Vec<SyncSender<Pattern<N>>>,
    /// `None` for a lone thread.
    inbox: Option<Receiver<Pattern<N>>>,
}

impl<const N: usize> Exchange<N> {
    pub fn among(threads: usize) -> impl Iterator<Item = Exchange<N>> {
        let count = if threads > 1 { threads } else { 0 };
        let (senders, inboxes): (Vec<_>, Vec<_>) =
            (0..count).map(|_| sync_channel(MOST_WAITING)).unzip();
        let mut inboxes = inboxes.into_iter();
        (0..threads).map(move |own| Exchange {
            others: Vec::from_iter(
                (0..count)
                    .filter(|&it| it != own)
                    .map(|it| senders[it].clone()),
            ),
            inbox: inboxes.next(),
        })
    }

    /// Offers a pattern that took `work` nodes, and adds those that have come to `patterns`.
    #[inline]
    pub(super) fn trade(&self, pattern: Pattern<N>, work: u64, patterns: &mut Patterns<N>) {
        let Some(inbox) = &self.inbox else { return };
        // Every thread pays to file it, so among many only the costlier ones go round.
        if work > self.others.len() as u64 {
            for other in &self.others {
                let _ = other.try_send(pattern);
            }
        }
        inbox.try_iter().for_each(|theirs| patterns.add(theirs));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Bits;
    use crate::prove::patterns::Terms;
    use crate::search::proof::{ALL_VARIANTS, PASS, Proof};

    #[test]
    fn a_costly_pattern_reaches_each_other_thread_once() {
        let pattern = |tag| Pattern::<2> {
            proof: Proof::of_ending(true, Bits::single(3), ALL_VARIANTS),
            stones: [Bits::EMPTY; 2],
            target: Bits::EMPTY,
            ko: PASS,
            root: 0,
            terms: Terms {
                leans_on_exits: false,
                tolerated: Bits::ALL,
                tag,
            },
        };
        let ends = Vec::from_iter(Exchange::among(3));
        let tags_after = |thread: usize, tag, work| {
            let mut patterns = Patterns::new(1 << 16);
            ends[thread].trade(pattern(tag), work, &mut patterns);
            Vec::from_iter(patterns.iter().map(|it| it.terms.tag))
        };
        let turns = [(0, 7, 100), (1, 8, 1), (2, 9, 1), (0, 6, 1)];
        let heard = turns.map(|(thread, tag, work)| tags_after(thread, tag, work));
        assert_eq!(heard, [vec![], vec![7], vec![7], vec![]]);
    }
}
