//! Prints the problems of a file with their solution trees, as SGF:
//! `cargo run --example write_trees -- problems/starter.sgf`.

use std::fs::File;

use tsumego::{Budget, Reader, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of problems")?;
    let mut solver = Solver::new(256 << 20);
    for record in Reader::new(&path, File::open(&path)?) {
        print!("{}", solver.tree(&record?, Budget::nodes(500_000))?.sgf);
    }
    Ok(())
}
