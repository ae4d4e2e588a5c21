//! The user's files: which may be written, and how, so that none is lost.

mod lock;
mod paths;
mod permit;

pub use lock::lock;
pub use paths::{is_among, is_inside};
pub use permit::{Content, Permit, Permits};
