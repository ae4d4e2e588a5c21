//! How generous each frame is.

pub struct Width {
    /// Steps from the target.
    pub margin: usize,
    /// Further steps along the first two lines, until a safe stone guards the way. In a frame with
    /// exits the first is in any direction.
    pub run: usize,
    /// On the first so many lines, a stone beside the wall keeps a liberty beyond it.
    pub breathing_lines: usize,
    /// Steps from the target within which eyes count.
    pub eye_margin: usize,
    /// An attacker's string near the target with no more liberties than this can be captured.
    pub weak_liberties: usize,
    /// The same for one that touches a defender's stone outside the target.
    pub cut_off_liberties: usize,
    /// Steps from the strings that can be captured.
    pub fight_margin: usize,
    /// Whether the defender owns the outside that is nearest to its safe stones.
    pub has_spheres: bool,
    /// Whether to reach the open rim is to escape.
    pub has_exits: bool,
}

/// The frame in which life is cheapest to prove, the trusted frame, and two for doubtful results.
pub const WIDTHS: [Width; 4] = [
    Width {
        margin: 2,
        run: 0,
        breathing_lines: 0,
        eye_margin: 2,
        weak_liberties: 1,
        cut_off_liberties: 1,
        fight_margin: 1,
        has_spheres: false,
        has_exits: false,
    },
    Width {
        margin: 2,
        run: 2,
        breathing_lines: 0,
        eye_margin: 2,
        weak_liberties: 2,
        cut_off_liberties: 2,
        fight_margin: 1,
        has_spheres: true,
        has_exits: false,
    },
    Width {
        margin: 3,
        run: 2,
        breathing_lines: 2,
        eye_margin: 3,
        weak_liberties: 2,
        cut_off_liberties: 3,
        fight_margin: 2,
        has_spheres: true,
        has_exits: true,
    },
    Width {
        margin: 3,
        run: 3,
        breathing_lines: 2,
        eye_margin: 4,
        weak_liberties: 3,
        cut_off_liberties: 5,
        fight_margin: 2,
        has_spheres: true,
        has_exits: true,
    },
];
