//! A frame for each line of a tree, so that one that runs far does not slow the proofs of the rest.

use crate::board::{Bitboard, Move};
use crate::hashing::FastMap;
use crate::solve::{Detour, Study};

#[derive(Default)]
pub struct Frames(FastMap<Vec<Move>, Frame>);

#[derive(Default)]
struct Frame {
    /// What it must hold besides its line.
    room: Bitboard,
    detour: Option<Detour>,
}

impl Frames {
    /// Has the frame of `line` hold `points` too, if they are near. Says whether any is new.
    pub fn keep_room_for(&mut self, line: &[Move], points: Bitboard) -> bool {
        let room = &mut self.0.entry(line.into()).or_default().room;
        let is_new = !(points - *room).is_empty();
        *room |= points;
        is_new
    }

    /// Runs `work` with the study in the frame of `line`.
    pub fn visit<T>(
        &mut self,
        study: &mut Study,
        line: &[Move],
        work: impl FnOnce(&mut Study) -> T,
    ) -> T {
        let (frame, siege) = (self.0.entry(line.into()).or_default(), &mut study.siege);
        let departure = siege.set_out(frame.detour);
        // A line may lead out of the frame, a step at a time.
        for count in 1..=line.len() {
            if let Some(point) = line[count - 1].point()
                && !siege.front.prover.holds(&line[..count])
            {
                siege.reach_for(point);
            }
        }
        siege.make_room_for(frame.room);
        let result = work(study);
        frame.detour = study.siege.come_back(departure);
        result
    }
}
