use std::time::Duration;

use web_time::Instant;

/// How much a search may spend. It stops at whichever limit comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Budget {
    /// The time allowed.
    pub time: Option<Duration>,
    /// The positions allowed. With no `time`, results are the same on every run.
    pub nodes: Option<u64>,
}

impl Budget {
    /// A limit on time alone.
    pub fn time(time: Duration) -> Budget {
        Budget {
            time: Some(time),
            nodes: None,
        }
    }

    /// A limit on positions alone.
    pub fn nodes(nodes: u64) -> Budget {
        Budget {
            time: None,
            nodes: Some(nodes),
        }
    }

    /// What is left after so many nodes and seconds.
    pub(crate) fn less(self, nodes: u64, seconds: f64) -> Budget {
        let used = Duration::from_secs_f64(seconds);
        Budget {
            time: self.time.map(|time| time.saturating_sub(used)),
            nodes: self.nodes.map(|most| most.saturating_sub(nodes)),
        }
    }

    /// A `share` of it, from 0 to 1.
    pub(crate) fn scaled(self, share: f64) -> Budget {
        let scaled = |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * share);
        Budget {
            time: self.time.map(|time| scaled(time).unwrap_or(time)),
            nodes: self.nodes.map(|most| (most as f64 * share) as u64),
        }
    }
}

/// What has been spent of a [`Budget`].
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    budget: Budget,
    start: Instant,
    pub nodes: u64,
}

impl Meter {
    pub fn start(budget: Budget) -> Meter {
        Meter {
            budget,
            start: Instant::now(),
            nodes: 0,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// A share of what is left.
    pub fn share(&self, share: f64) -> Budget {
        self.budget.less(self.nodes, self.seconds()).scaled(share)
    }

    pub fn nodes_left(&self) -> u64 {
        self.budget
            .nodes
            .map_or(u64::MAX, |most| most.saturating_sub(self.nodes))
    }

    pub fn out_of_time(&self) -> bool {
        self.budget
            .time
            .is_some_and(|most| self.start.elapsed() >= most)
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left() == 0 || self.out_of_time()
    }
}
