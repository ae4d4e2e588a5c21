//! The user's files: which may be written, and how, so that none is lost.

mod draft;
mod lock;
mod paths;
mod permit;
mod seal;

pub use draft::Draft;
pub use lock::lock;
pub use paths::{is_among, is_inside};
pub use permit::{Content, Permit, Permits};
