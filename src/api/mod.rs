//! The library's face: plain data over the private modules, which stay free to change.

#[cfg(feature = "play")]
mod playing;
mod reviewing;
#[cfg(feature = "reports")]
mod teaching;
mod verifying;

#[cfg(feature = "play")]
pub use playing::{Choice, Player};
pub use reviewing::{Review, review};
#[cfg(feature = "reports")]
pub use teaching::{Lesson, Variation};
pub use verifying::{Verified, verify};
