//! Prints the proven life-and-death mistakes of some games as problems, in SGF:
//! `cargo run --release --example review_games -- game.sgf`.

use std::fs::File;

use tsumego::{Budget, Reader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of games")?;
    let games = Reader::new(&path, File::open(&path)?);
    for review in tsumego::review(games, Budget::nodes(150_000)) {
        for mistake in review?.mistakes.iter().filter(|it| it.proven) {
            eprintln!("Move {}: {:?}", mistake.number(), mistake.kind());
            print!("{}", mistake.problem().to_sgf());
        }
    }
    Ok(())
}
