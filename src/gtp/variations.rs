//! `lz-analyze`: candidate moves with their visits and chances, streamed until the next command.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use super::Engine;
use super::protocol::{colour, number, syntax_error};
use crate::board::Colour;
use crate::player::{Turn, Uct};

/// Chances are given in ten thousandths.
const CERTAIN: f32 = 10_000.0;

pub struct Order {
    colour: Colour,
    interval: Duration,
}

impl Order {
    /// `[COLOUR] [[interval] CENTISECONDS]`
    pub fn parse(arguments: &[&str], to_play: Colour) -> Result<Order, String> {
        let named = arguments.first().and_then(|word| colour(word).ok());
        let centiseconds: u32 = match arguments[usize::from(named.is_some())..] {
            [] => 100,
            [interval] | ["interval", interval] => number(interval)?,
            _ => return Err(syntax_error("expected a colour and an interval")),
        };
        Ok(Order {
            colour: named.unwrap_or(to_play),
            interval: Duration::from_millis(10) * centiseconds.max(1),
        })
    }
}

pub fn stream(
    engine: &Engine,
    id: &str,
    order: Order,
    output: &mut impl Write,
    mut has_news: impl FnMut() -> bool,
) -> io::Result<()> {
    writeln!(output, "={id} ")?;
    output.flush()?;
    let turn = Turn::new(&engine.player.settings, engine.question(order.colour));
    let mut search = Uct::new(turn.root());
    let mut is_last = false;
    while !is_last {
        let start = Instant::now();
        while !is_last && start.elapsed() < order.interval {
            match search.is_full() {
                true => thread::sleep(Duration::from_millis(10)),
                false => search.simulate(),
            }
            is_last = has_news();
        }
        writeln!(output, "{}", info(engine, &turn, &search))?;
        output.flush()?;
    }
    writeln!(output)?;
    output.flush()
}

fn info(engine: &Engine, turn: &Turn, search: &Uct) -> String {
    let parts = search
        .variations()
        .into_iter()
        .enumerate()
        .map(|(order, variation)| {
            let line = engine.size().move_names(&variation.line);
            format!(
                "info move {} visits {} winrate {:.0} prior {:.0} order {order} pv {}",
                line[0],
                variation.visits,
                CERTAIN * turn.chance(variation.lead),
                CERTAIN * variation.prior,
                line.join(" ")
            )
        });
    parts.collect::<Vec<_>>().join(" ")
}
