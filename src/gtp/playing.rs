//! The commands that choose moves, keep time and count.

use std::time::{Duration, Instant};

use super::Engine;
use super::protocol::{Reply, colour, exactly, number, syntax_error};
use crate::board::{Colour, Size};
use crate::player::clock::TimeRules;
use crate::player::count::result_text;
use crate::player::{Decision, Question, Restriction};

/// Controllers send fractions, and a negative time when a player is late.
fn seconds(word: &str) -> Result<Duration, String> {
    let seconds: f64 = number(word)?;
    match seconds.is_finite() {
        true => Ok(Duration::from_secs_f64(seconds.clamp(0.0, u32::MAX.into()))),
        false => Err(syntax_error("a time must be finite")),
    }
}

pub fn genmove(engine: &mut Engine, arguments: &[&str], clean_up: bool) -> Reply {
    Ok(take_turn(engine, colour(exactly::<1>(arguments)?[0])?, clean_up, &[])?.1)
}

/// Decides on a move and plays it. Also gives its name, or `resign`.
pub fn take_turn(
    engine: &mut Engine,
    colour: Colour,
    clean_up: bool,
    restrictions: &[Restriction],
) -> Result<(Decision, String), String> {
    let start = Instant::now();
    let question = Question {
        time: engine.question(colour).time,
        clean_up,
        restrictions,
        ..Question::new(&engine.game, colour, engine.terms().area_komi())
    };
    let decision = engine.player.decide(question);
    if let Some(clock) = &mut engine.clocks[colour as usize] {
        clock.spend(start.elapsed());
    }
    engine.last_search = Some(account(&decision, engine.size(), start.elapsed()));
    if decision.resigns {
        return Ok((decision, "resign".into()));
    }
    engine
        .game
        .play(colour, decision.played)
        .map_err(|error| error.to_string())?;
    engine.to_play = !colour;
    let name = engine.size().move_name(decision.played);
    Ok((decision, name))
}

fn account(decision: &Decision, size: Size, time: Duration) -> String {
    format!(
        "depth {} positions {} seconds {:.2} margin {:.1} line {}",
        decision.depth.unwrap_or(0),
        decision.positions,
        time.as_secs_f64(),
        decision.margin,
        size.move_names(&decision.line).join(" ")
    )
}

pub fn last_search(engine: &mut Engine, arguments: &[&str]) -> Reply {
    exactly::<0>(arguments)?;
    (engine.last_search.clone()).ok_or_else(|| "no move has been generated".into())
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
        has_periods: false,
    };
    set_clocks(engine, rules)
}

pub fn kgs_time_settings(engine: &mut Engine, arguments: &[&str]) -> Reply {
    match *arguments {
        ["none"] => time_settings(engine, &["0", "1", "0"]),
        ["absolute", main] => time_settings(engine, &[main, "0", "0"]),
        ["canadian", main, period, stones] => time_settings(engine, &[main, period, stones]),
        ["byoyomi", main, period, periods] => {
            let stones = number::<u32>(periods)?.min(1);
            let (main, period) = (seconds(main)?, seconds(period)? * stones);
            set_clocks(
                engine,
                TimeRules {
                    main,
                    period,
                    stones,
                    has_periods: true,
                },
            )
        }
        _ => Err(syntax_error(
            "expected none, absolute, byoyomi or canadian, with its times",
        )),
    }
}

fn set_clocks(engine: &mut Engine, rules: TimeRules) -> Reply {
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
    let count = engine.count();
    Ok(result_text(engine.terms().margin(&engine.game, &count)))
}

/// One string a line.
pub fn final_status_list(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let [status] = exactly(arguments)?;
    let (count, board) = (engine.count(), engine.game.board());
    let stones = match status.to_ascii_lowercase().as_str() {
        "alive" => board.occupied() - count.dead - count.seki,
        "seki" => count.seki,
        "dead" => count.dead,
        _ => return Err(syntax_error("the status must be alive, seki or dead")),
    };
    let strings = board.strings(stones);
    let lines: Vec<_> = strings
        .map(|string| engine.size().vertices(string).join(" "))
        .collect();
    Ok(lines.join("\n"))
}
