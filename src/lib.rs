//! Proves Go life-and-death problems as they are printed in books: with no marked target, no stated
//! goal, and gaps in the wall.
//!
//! | To | Use |
//! |---|---|
//! | Read SGF, `$$` diagrams and puzzle JSON | [`Reader`] |
//! | Solve a [`Problem`] | [`Solver`] |
//! | Grade the strings and groups of a [`Board`] | [`grade`] |
//! | Play a [`Game`] | [`Player`] |
//!
//! ```
//! use tsumego::{Budget, Goal, Options, Outcome, Reader, Solver};
//!
//! let diagram = "
//!     $$ Black to play
//!     $$ +------------
//!     $$ | . . . O X .
//!     $$ | O O O O X .
//!     $$ | X X X X X .
//!     $$ | . . . . . .
//! ";
//! let mut solver = Solver::new(16 << 20);
//! let mut options = Options::default();
//! options.budget = Budget::nodes(100_000);
//!
//! let problem = Reader::new("example", diagram.as_bytes()).next().unwrap()?.problem;
//! let solution = solver.solve(&problem, &options)?;
//! assert!(solution.proven);
//! assert_eq!((solution.goal, solution.outcome), (Goal::Kill, Outcome::Dead));
//! assert_eq!(solution.target().len(), 5);
//! assert_eq!(problem.board().size().move_name(solution.best_move.unwrap()), "B19");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The cargo feature `internals` opens private modules to this crate's benchmarks and fuzz targets.
//! It carries no promise of stability.

#![cfg_attr(not(feature = "internals"), warn(missing_docs, unnameable_types))]

mod analysis;
mod api;
mod audit;
mod board;
mod capture;
mod cli;
mod collection;
mod format;
mod framing;
mod gtp;
mod hashing;
mod life;
mod player;
mod problem;
mod report;
mod search;
mod shape;
mod solve;
mod survey;
mod verify;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use analysis::{Grade, Safety};
pub use api::{
    Choice, Fate, Grading, GroupReport, Player, StringReport, Tactic, TargetError, grade,
    grade_statically,
};
pub use board::{Board, Colour, Game, IllegalMove, Move, Point, Size, VertexError};
pub use format::{ReadError, Reader, Record, Warning};
pub use problem::{Goal, Ko, Outcome, Problem, Solution};
pub use search::Budget;
pub use solve::{Options, SolveError, Solver};

/// The binary's entry point, and no part of the library's API.
#[doc(hidden)]
pub use cli::main as run_command_line;
