//! The prover of life and death: who wins one region under one ko condition, and why.

mod alarms;
mod answer;
mod carry;
mod cells;
mod certificate_writer;
mod crop;
mod endings;
pub mod estimates;
mod exchange;
pub mod features;
mod game;
mod hints;
mod history;
pub mod ko_condition;
mod link;
mod prover;
mod rules;
mod state;
mod walk;
mod zone_table;
mod zones;

pub use answer::{Answer, Open};
pub use carry::Change;
pub use game::Scratch;
pub use hints::Hint;
pub use ko_condition::KoCondition;
pub(crate) use prover::with_fight;
pub use prover::{AnyFight, Fight, Prover, SearchConfig};
pub use rules::Rules;
pub use state::{ATTACKER, DEFENDER, State};
pub use walk::Request;
