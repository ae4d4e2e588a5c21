//! Plays a problem out against the judge: `cargo run --example play_out -- B19 A19`.

use tsumego::{Budget, Reader, Solver, Worth};

const PROBLEM: &str = "
    $$ Black to play
    $$ +--------------
    $$ | . . . O X . .
    $$ | . . O O X . .
    $$ | O O O X X . .
    $$ | X X X X . . .
    $$ | . . . . . . .
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let record = Reader::new("example", PROBLEM.as_bytes()).next();
    let problem = record.ok_or("there is no problem")??.problem;
    let (size, mut solver) = (problem.board().size(), Solver::new(64 << 20));
    let mut judge = solver.judge(&problem, Budget::nodes(1_000_000))?;
    let names = |moves: &[_]| Vec::from_iter(moves.iter().map(|&it| size.move_name(it))).join(" ");
    println!("Right first moves: {}", names(&judge.right_moves(&[])));

    let mut line = Vec::new();
    for name in std::env::args().skip(1) {
        let played = size.parse_move(&name)?;
        let worth = judge.worth(&line, played);
        line.push(played);
        match worth.ok_or(format!("{name} is not legal, or could not be judged"))? {
            Worth::Best => println!("{name} is right."),
            _ => {
                println!("{name} fails to {}.", names(&judge.refutation(&line)));
                return Ok(());
            }
        }
        if let Some(reply) = judge.resistance(&line) {
            println!("White answers {}.", size.move_name(reply));
            line.push(reply);
        }
        if let Some(outcome) = judge.ending(&line) {
            println!("The line is over: {outcome:?}.");
            break;
        }
    }
    Ok(())
}
