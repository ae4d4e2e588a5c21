//! The prover of life and death: who wins one setting at one level, and why.

mod alarms;
mod answer;
mod arena;
mod carry;
mod cells;
mod crop;
mod endings;
pub mod estimates;
mod exchange;
pub mod features;
mod game;
mod habits;
mod hints;
pub mod level;
mod patterns;
mod prover;
mod scribe;
mod state;
mod walk;
mod zones;

pub use answer::{Answer, Open};
pub use arena::Arena;
pub use game::Scratch;
pub use level::Level;
pub(crate) use prover::with_fight;
pub use prover::{AnyFight, Equipment, Fight, Prover, Task};
pub use state::{ATTACKER, DEFENDER, State};
pub use walk::Request;
