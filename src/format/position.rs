//! Which position of a game tree is the problem.

use super::error::{Flaw, Repairs};
use super::game::GameRecord;
use super::item::Item;
use super::setup::{self, Setup};
use super::sgf::{Property, SgfTree};
use super::{marks, phrases};
use crate::board::{Board, Colour, Point, Size};

/// A position, and the nodes that speak of it, the last of which holds it.
pub struct Position {
    pub board: Board,
    pub nodes: Vec<usize>,
    /// Who plays, by `PL` or by the moves.
    pub to_play: Option<Colour>,
}

/// The stones that are set up before the first move or fork.
pub fn start_position(sgf: &SgfTree, size: Size, repairs: &mut Repairs) -> Result<Position, Flaw> {
    let mut position = Position {
        board: Board::new(size),
        nodes: Vec::new(),
        to_play: None,
    };
    for id in sgf.main_line() {
        let setup = Setup::read(sgf, id, size, repairs)?;
        if sgf.has_move(id) && id != SgfTree::ROOT && setup.touched().is_empty() {
            break;
        }
        setup.apply(&mut position.board);
        position.nodes.push(id);
        position.to_play = setup::player(sgf, id, repairs)?.or(position.to_play);
        if sgf.has_move(id) || (sgf.children(id).len() > 1 && !position.board.occupied().is_empty())
        {
            break;
        }
    }
    let holder = position.nodes.last().copied().unwrap_or(SgfTree::ROOT);
    if let Some(first) = first_move(sgf, holder) {
        let mover = setup::mover(first);
        if position.to_play == Some(!mover) {
            let is_outvoted = sides_in_words(sgf, &position.nodes) == [mover];
            let cause = match is_outvoted {
                true => format!("the comment and the first move were followed: {mover} does"),
                false => format!("the first move is {mover}'s"),
            };
            repairs.add(
                first.at,
                format!("PL says that {} plays, but {cause}", !mover),
            );
            position.to_play.take_if(|_| is_outvoted);
        }
        position.to_play.get_or_insert(mover);
    }
    Ok(position)
}

/// The comments and titles of some nodes, the last node's first.
pub fn texts<'a>(sgf: &'a SgfTree, nodes: &'a [usize]) -> impl Iterator<Item = &'a str> {
    let names = ["C", "N", "GN", "GC", "EV"];
    (nodes.iter().rev())
        .flat_map(move |&id| names.into_iter().flat_map(move |name| sgf.values(id, name)))
}

/// Who plays by the nearest comment or title that says so.
pub fn sides_in_words(sgf: &SgfTree, nodes: &[usize]) -> Vec<Colour> {
    let mut sides = texts(sgf, nodes).map(phrases::sides_to_play);
    sides.find(|sides| !sides.is_empty()).unwrap_or_default()
}

/// The first move of the first variation that has one and does not change the position before it.
fn first_move(sgf: &SgfTree, holder: usize) -> Option<&Property> {
    let move_at = |id| sgf.moves(id).next();
    let unchanged = |&id: &usize| !sgf.properties(id).iter().any(Property::is_setup);
    let in_variation = |&child| sgf.line_from(child).take_while(unchanged).find_map(move_at);
    move_at(holder).or_else(|| sgf.children(holder).iter().find_map(in_variation))
}

/// Whether the moves are a game that was played, and not a problem's solution.
pub fn is_game(sgf: &SgfTree, start: &Position) -> bool {
    /// Few solutions are as long.
    const MANY_MOVES: usize = 30;
    let moves = sgf.main_line().filter(|&id| sgf.has_move(id)).count();
    let is_player = |name| sgf.info(name).is_some_and(|it| Colour::named(it).is_none());
    let is_link = |name| {
        sgf.info(name)
            .is_some_and(|it| it.contains("online-go.com/game"))
    };
    let (has_players, is_server_game) = (
        is_player("PB") && is_player("PW"),
        is_link("PC") || is_link("GN"),
    );
    let has_result = sgf.info("RE").is_some_and(|it| it != "?");
    let holder = start.nodes.last().copied().unwrap_or(SgfTree::ROOT);
    let has_solution = || marks::calls_right(sgf, holder + 1..sgf.len());
    if start.board.occupied().is_empty() {
        true
    } else if is_opening(sgf, start) {
        has_result || moves >= MANY_MOVES || !has_solution()
    } else {
        let is_long = moves >= MANY_MOVES * if has_result { 1 } else { 2 };
        let is_fork = is_server_game && (0..sgf.len()).all(|id| sgf.children(id).len() < 2);
        let was_played = (has_players || has_result) && (is_long || is_fork);
        was_played && !marks::calls_right(sgf, sgf.main_line().last().into_iter())
    }
}

/// Whether a game could start so: with a handicap, or the old Chinese corner stones.
fn is_opening(sgf: &SgfTree, start: &Position) -> bool {
    let board = &start.board;
    let (black, white) = (board.stones(Colour::Black), board.stones(Colour::White));
    let size = board.size();
    let on_star_line = |line: usize, side: usize| {
        let corner = if side < 13 { 2 } else { 3 };
        line == corner || line + corner + 1 == side || 2 * line + 1 == side
    };
    let is_star =
        |it: &Point| on_star_line(it.x(), size.width()) && on_star_line(it.y(), size.height());
    let stated = |&id: &usize| sgf.get(id, "HA")?.trim().parse().ok();
    let handicap = start.nodes.iter().find_map(stated).unwrap_or(0_usize);
    // An editor may leave `HA` on a problem, so more stones than it counts must include its own.
    let has_more = handicap >= 2 && black.iter().filter(is_star).count() >= handicap;
    if white.is_empty() {
        let is_scattered = !black.adjacent().intersects(black);
        let replies = sgf.main_line().any(|id| sgf.get(id, "W").is_some());
        return handicap == black.len()
            || (2..black.len()).contains(&handicap)
            || (is_scattered && replies);
    }
    has_more || size.width() >= 13 && board.occupied().iter().all(|it| is_star(&it))
}

pub fn game_position(
    item: &Item,
    size: Size,
    after_move: Option<usize>,
    repairs: &mut Repairs,
) -> Result<Position, Flaw> {
    let game = GameRecord::read(&item.tree, size, repairs)?;
    let length = game.moves.len();
    let count = after_move.unwrap_or(length);
    if count > length {
        return Err(Flaw::new(
            item.at,
            format!("there is no move {count}: the game ends at move {length}"),
        ));
    }
    if let Some(flaw) = game.impossible_move(count) {
        return Err(flaw);
    }
    let (first, next) = (game.sources[count - 1].0, game.sources.get(count));
    let is_its = |&id: &usize| id == first || next.is_none_or(|next| id < next.0);
    let (replayed, to_play) = game.replay(count);
    Ok(Position {
        board: *replayed.board(),
        nodes: item.tree.line_from(first).take_while(is_its).collect(),
        to_play: Some(to_play),
    })
}
