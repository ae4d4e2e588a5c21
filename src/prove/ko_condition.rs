//! The yes-or-no questions that tell dead, ko, seki and alive apart.

use crate::problem::Outcome;
use crate::search::proof::Variants;

/// The most ko threats that either side is given.
pub const MOST_THREATS: i8 = 3;
const BALANCES: u32 = 2 * MOST_THREATS as u32 + 1;

/// The terms on which the defender must get by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KoCondition {
    /// The defender's spare ko threats, or if negative the attacker's. Each buys one retake.
    pub threats: i8,
    /// Seki and endless play count as a loss for the defender.
    pub needs_eyes: bool,
    /// The defender also wins by reaching an exit. This is how a kill is put to the test.
    pub may_run: bool,
}

impl KoCondition {
    /// An attacker who wins here kills outright.
    pub const KILL: KoCondition = KoCondition::ko(MOST_THREATS);
    /// A defender who wins here has seki or better.
    pub const SURVIVE: KoCondition = KoCondition::ko(-MOST_THREATS);
    /// A defender who wins here is alive.
    pub const LIVE: KoCondition = KoCondition {
        needs_eyes: true,
        ..KoCondition::SURVIVE
    };

    pub const fn ko(threats: i8) -> KoCondition {
        KoCondition {
            threats,
            needs_eyes: false,
            may_run: false,
        }
    }

    pub const fn running(self, may_run: bool) -> KoCondition {
        KoCondition { may_run, ..self }
    }

    #[inline(always)]
    pub const fn bit(self) -> Variants {
        1 << ((self.threats + MOST_THREATS) as u32 + BALANCES * self.needs_eyes as u32)
    }

    /// The conditions that ask the same question with any number of threats.
    pub const fn same_question(self) -> Variants {
        ((1 << BALANCES) - 1) << (BALANCES * self.needs_eyes as u32)
    }

    /// The hardest condition at which a side gets `outcome` or better; `None` for its worst outcome.
    pub fn to_reach(outcome: Outcome, is_attacker: bool) -> Option<KoCondition> {
        let mut ranked = KoCondition::ranked(is_attacker).into_iter();
        ranked.find(|it| it.0 == outcome).map(|it| it.1)
    }

    /// The outcomes that a side can win, the best first, each with its condition.
    pub fn ranked(is_attacker: bool) -> [(Outcome, KoCondition); 3] {
        let conditions = [KoCondition::KILL, KoCondition::SURVIVE, KoCondition::LIVE];
        let outcomes = Outcome::ranked(is_attacker);
        [0, 1, 2].map(|rank| {
            (
                outcomes[rank],
                conditions[if is_attacker { rank } else { 2 - rank }],
            )
        })
    }

    /// The condition at which a side has `spare` more ko threats than the other.
    pub fn with_spare(spare: i8, is_attacker: bool) -> KoCondition {
        KoCondition::ko(if is_attacker { -spare } else { spare })
    }
}

const LOW_HALF: Variants = (1 << MOST_THREATS) - 1;
pub const ATTACKER_HAS_THREATS: Variants = LOW_HALF | LOW_HALF << BALANCES;
pub const DEFENDER_HAS_THREATS: Variants = ATTACKER_HAS_THREATS << (MOST_THREATS + 1);
