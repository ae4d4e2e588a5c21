//! Holds the solution trees of a file against proofs: `cargo run --example check_trees -- book.sgf`.

use std::fs::File;

use tsumego::{Budget, Reader, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of problems")?;
    let mut solver = Solver::new(256 << 20);
    for record in Reader::new(&path, File::open(&path)?) {
        let record = record?;
        let audit = solver.check(&record, Budget::nodes(500_000))?;
        println!("{}: {:?}", record.index, audit.verdict());
        for finding in &audit.findings {
            let size = record.problem.board().size();
            let line = Vec::from_iter(finding.line.iter().map(|it| size.move_name(it.1)));
            println!("  {:?} after {}", finding.kind, line.join(" "));
        }
    }
    Ok(())
}
