//! The commands that choose moves, keep time and count.

use std::time::{Duration, Instant};

use super::Engine;
use super::protocol::{Reply, colour, exactly, number, syntax_error};
use crate::player::Question;
use crate::player::clock::TimeRules;
use crate::player::count::result_text;

/// Controllers send fractions, and a negative time when a player is late.
fn seconds(word: &str) -> Result<Duration, String> {
    let seconds: f64 = number(word)?;
    match seconds.is_finite() {
        true => Ok(Duration::from_secs_f64(seconds.clamp(0.0, u32::MAX.into()))),
        false => Err(syntax_error("a time must be finite")),
    }
}

pub fn genmove(engine: &mut Engine, arguments: &[&str], clean_up: bool) -> Reply {
    let (colour, start) = (colour(exactly::<1>(arguments)?[0])?, Instant::now());
    let mut question = Question::new(&engine.game, colour, engine.komi).cleaning_up(clean_up);
    question.time = engine.question(colour).time;
    let decision = engine.player.decide(question);
    if let Some(clock) = &mut engine.clocks[colour as usize] {
        clock.spend(start.elapsed());
    }
    if decision.resigns {
        return Ok("resign".into());
    }
    engine
        .game
        .play(colour, decision.played)
        .map_err(|error| error.to_string())?;
    engine.to_play = !colour;
    Ok(engine.size().move_name(decision.played))
}

pub fn reg_genmove(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let question = engine.question(colour(exactly::<1>(arguments)?[0])?);
    Ok(engine
        .size()
        .move_name(engine.player.consider(question).played))
}

pub fn time_settings(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let [main, period, stones] = exactly(arguments)?;
    let rules = TimeRules {
        main: seconds(main)?,
        period: seconds(period)?,
        stones: number(stones)?,
    };
    engine.time_rules = Some(rules);
    engine.clocks = [rules.clock(); 2];
    Ok(String::new())
}

pub fn time_left(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let [player, left, stones] = exactly(arguments)?;
    let (player, left, stones) = (colour(player)?, seconds(left)?, number(stones)?);
    let rules = engine.time_rules.unwrap_or_default();
    engine.clocks[player as usize] = rules.clock().map(|_| rules.clock_at(left, stones));
    Ok(String::new())
}

pub fn final_score(engine: &mut Engine, arguments: &[&str]) -> Reply {
    exactly::<0>(arguments)?;
    Ok(result_text(
        engine.player.count(engine.game.board()).margin(engine.komi),
    ))
}

/// One string a line.
pub fn final_status_list(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let [status] = exactly(arguments)?;
    let board = engine.game.board();
    let count = engine.player.count(board);
    let stones = match status.to_ascii_lowercase().as_str() {
        "alive" => board.occupied() - count.dead - count.seki(board),
        "seki" => count.seki(board),
        "dead" => count.dead,
        _ => return Err(syntax_error("the status must be alive, seki or dead")),
    };
    let strings = board.strings(stones);
    let lines: Vec<_> = strings
        .map(|string| engine.size().vertices(string).join(" "))
        .collect();
    Ok(lines.join("\n"))
}
