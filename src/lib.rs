//! Proves Go life-and-death problems as they are printed in books: with no marked target, no stated
//! goal, and gaps in the wall.
//!
//! | To | Use |
//! |---|---|
//! | Read SGF, `$$` diagrams, puzzle JSON, pictures and PDFs | [`Reader`] |
//! | Solve a [`Problem`] | [`Solver`] |
//! | Judge any move, and play a problem out | [`Judge`] |
//! | Say why, and name the themes | [`Solver::explain`], [`Judge::why`], [`Judge::themes`], [`Solver::explain_mistake`] |
//! | Write a solution tree, and SGF | `Solver::tree`, with the feature `reports`; [`Problem::to_sgf`] |
//! | Check a file's solution trees | [`Solver::check`] |
//! | Find the mistakes in games | [`review()`] |
//! | Check a proof without searching | [`verify()`] |
//! | Grade the strings and groups of a [`Board`] | [`grade`] |
//! | Play a [`Game`] | `Player`, with the feature `play` |
//!
//! ```
//! use tsumego::{Budget, Goal, Options, Outcome, Reader, ReasonKind, Safety, Solver, Theme};
//!
//! let diagram = "
//!     $$ Black to play
//!     $$ +------------
//!     $$ | . . . O X .
//!     $$ | O O O O X .
//!     $$ | X X X X X .
//!     $$ | . . . . . .
//! ";
//! let problem = Reader::new("example", diagram.as_bytes()).next().unwrap()?.problem;
//!
//! // Solve it.
//! let (mut solver, mut options) = (Solver::new(16 << 20), Options::default());
//! options.budget = Budget::nodes(100_000);
//! let solution = solver.solve(&problem, &options)?;
//! assert!(solution.proven);
//! assert_eq!((solution.goal, solution.outcome), (Goal::Kill, Outcome::Dead));
//! assert_eq!(problem.board().size().move_name(solution.best_move.unwrap()), "B19");
//!
//! // Ask why, and why A19 fails.
//! let mut judge = solver.judge(&problem, options.budget)?;
//! assert_eq!(judge.why(&[]).unwrap().kind, ReasonKind::DeadShape);
//! assert_eq!(judge.themes(), [Theme::Placement, Theme::Nakade]);
//! let failure = judge.why(&[problem.board().size().parse_move("A19")?]).unwrap();
//! assert_eq!((failure.kind, failure.line.len()), (ReasonKind::TwoEyes, 1));
//! drop(judge);
//!
//! // Grade it.
//! let groups = tsumego::grade(problem.board()).groups;
//! let white = groups.iter().find(|group| group.stones == solution.target()).unwrap();
//! assert_eq!((white.safety, white.eyes), (Safety::Unsettled, 1.5));
//!
//! // Have the proof checked, by code that shares nothing with the search.
//! let certificate = solver.certify(&problem, &options)?.1.unwrap();
//! let verified = tsumego::verify(&certificate)?;
//! assert_eq!((verified.outcome, verified.doubts.len()), (Outcome::Dead, 0));
//! assert!(tsumego::verify(&certificate.replace("B19", "A19")).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The package's `examples` folder has a program for each of the judge, trees, checking and reviewing.
//!
//! The features `cli`, `pictures`, `play` and `train` are on by default. Without them the library is the
//! solver alone, and solving needs no file, thread or system clock. `internals` opens private modules to
//! this crate's benchmarks and fuzz targets, and carries no promise of stability.

#![cfg_attr(not(feature = "internals"), warn(missing_docs, unnameable_types))]
// The core also holds what only a front end calls.
#![cfg_attr(
    not(all(feature = "cli", feature = "pictures", feature = "train")),
    allow(dead_code, unused_imports)
)]

mod analysis;
mod api;
mod audit;
mod board;
mod capture;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "reports")]
mod collection;
mod format;
mod framing;
mod grading;
#[cfg(feature = "play")]
mod gtp;
mod hashing;
mod life;
mod net;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "play")]
mod player;
mod problem;
mod prove;
#[cfg(feature = "reports")]
mod report;
mod review;
mod search;
mod solve;
mod survey;
mod teach;
#[cfg(test)]
mod testing;
#[cfg(feature = "train")]
mod train;
mod verify;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use analysis::{Grade, Safety};
#[cfg(feature = "play")]
pub use api::{Choice, Player};
#[cfg(feature = "reports")]
pub use api::{Lesson, Variation};
pub use api::{Review, review};
pub use api::{Verified, verify};
pub use audit::{Audit, Finding, FindingKind, Undecided, Verdict};
pub use board::{Board, Colour, Game, IllegalMove, Move, Point, Size, VertexError};
pub use format::{ReadError, Reader, Record, Warning};
pub use grading::{
    Fate, Grading, GroupReport, Prospect, StringReport, Tactic, grade, grade_statically,
};
pub use problem::{
    Certainty, Doubt, Goal, Ko, Note, Outcome, Problem, Reason, ReasonKind, Solution, TargetError,
    Theme,
};
pub use review::{Mistake, MistakeKind};
pub use search::Budget;
pub use solve::{Judge, Options, SolveError, Solver, Status, Worth};
pub use verify::Rejection;

/// The binary's entry point, and no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
