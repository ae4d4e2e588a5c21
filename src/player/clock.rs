//! A player's clock under byo-yomi, and how much of it a move may take.

use std::time::Duration;

/// Kept in hand for the delay between the engine and whoever holds the real clock.
const LAG: Duration = Duration::from_millis(100);

/// Main time, then `stones` moves in each `period`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeRules {
    pub main: Duration,
    pub period: Duration,
    pub stones: u32,
    /// Japanese byo-yomi, in which a controller counts the periods left and not the stones.
    pub has_periods: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    rules: TimeRules,
    left: Duration,
    /// The moves to make in the time left; none in main time.
    stones: u32,
}

impl TimeRules {
    /// A full clock, or `None` if the rules set no limit: a period without stones.
    pub fn clock(self) -> Option<Clock> {
        let mut clock = self.clock_at(self.main, 0);
        clock.spend(Duration::ZERO);
        (self.stones > 0 || self.period.is_zero()).then_some(clock)
    }

    pub fn clock_at(self, left: Duration, stones: u32) -> Clock {
        Clock {
            rules: self,
            left,
            stones: if self.has_periods {
                stones.min(1)
            } else {
                stones
            },
        }
    }
}

impl Clock {
    /// The time for the next move, with this many `empty` points on the board.
    pub fn allowance(&self, empty: usize) -> Duration {
        let share = match self.stones {
            0 => {
                let overtime = self.rules.period.checked_div(self.rules.stones);
                self.left / (10 + empty as u32 / 2) + overtime.unwrap_or_default()
            }
            stones => self.left / stones,
        };
        share.mul_f32(0.9) - LAG.min(share / 2)
    }

    /// Accounts for a move.
    pub fn spend(&mut self, time: Duration) {
        let fresh = self.rules.clock_at(self.rules.period, self.rules.stones);
        match self.stones {
            0 if time < self.left => self.left -= time,
            0 => {
                let over = time - self.left;
                *self = fresh;
                if !over.is_zero() && self.stones > 0 {
                    self.spend(over);
                }
            }
            1 => *self = fresh,
            stones => (self.left, self.stones) = (self.left.saturating_sub(time), stones - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(main: u64, period: u64, stones: u32) -> TimeRules {
        TimeRules {
            main: Duration::from_secs(main),
            period: Duration::from_secs(period),
            stones,
            has_periods: false,
        }
    }

    #[test]
    fn a_player_who_takes_each_allowance_never_runs_out() {
        for rules in [rules(60, 0, 0), rules(0, 5, 1), rules(10, 30, 25)] {
            let mut clock = rules.clock().unwrap();
            for empty in (0..361).rev().step_by(2) {
                let allowance = clock.allowance(empty);
                let overtime = if clock.stones == 0 {
                    rules.period
                } else {
                    Duration::ZERO
                };
                assert!(
                    !allowance.is_zero() && allowance < clock.left + overtime,
                    "{clock:?}"
                );
                clock.spend(allowance);
            }
        }
    }

    #[test]
    fn a_period_starts_when_main_time_ends_and_again_when_its_stones_are_played() {
        let rules = rules(10, 30, 2);
        let mut clock = rules.clock().unwrap();
        clock.spend(Duration::from_secs(14));
        assert_eq!(clock, rules.clock_at(Duration::from_secs(26), 1));
        clock.spend(Duration::from_secs(20));
        assert_eq!(clock, rules.clock_at(Duration::from_secs(30), 2));
    }

    #[test]
    fn a_period_without_stones_means_no_limit() {
        assert_eq!(rules(0, 1, 0).clock(), None);
    }
}
