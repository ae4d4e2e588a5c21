//! Why a certificate proves nothing.

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Rejection(pub(crate) String);

impl Rejection {
    pub(super) fn within(self, place: impl std::fmt::Display) -> Rejection {
        Rejection(format!("{place}: {}", self.0))
    }
}

/// Rejects with a message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::verify::Rejection(format!($($message)+)));
        }
    };
}
pub(super) use require;
