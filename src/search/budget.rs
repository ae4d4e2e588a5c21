use std::time::Duration;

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
}
