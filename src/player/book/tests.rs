use rand::SeedableRng;
use rand::rngs::StdRng;

use super::file::BookError;
use super::*;

fn game(moves: &str) -> Game {
    let mut game = Game::new(Board::new(crate::player::book::size()));
    for (vertex, colour) in moves
        .split_whitespace()
        .zip(Colour::BOTH.into_iter().cycle())
    {
        game.play(
            colour,
            crate::player::book::size().parse_move(vertex).unwrap(),
        )
        .unwrap();
    }
    game
}

fn book(games: &[(&str, Colour, usize)]) -> Book {
    let mut book = Book::default();
    for &(moves, winner, times) in games {
        (0..times).for_each(|_| book.add(&game(moves), winner, 2).unwrap());
    }
    book
}

#[test]
fn turned_games_share_one_record_for_each_colour() {
    let book = book(&[
        ("C4 G5 E5", Colour::Black, 2),
        ("F7 E3 E5", Colour::White, 1),
    ]);
    let first = book.moves(&game(""), Colour::Black);
    assert_eq!(first.len(), 1);
    assert_eq!(first[0].1, Tally { wins: 2, losses: 1 });
    let reply = (
        crate::player::book::size().parse_vertex("C5").unwrap(),
        Tally { wins: 1, losses: 2 },
    );
    assert_eq!(book.moves(&game("G6"), Colour::White), [reply]);
    assert_eq!(book.moves(&game("G6"), Colour::Black), []);
    assert_eq!(
        book.moves(&game("C4 G5"), Colour::Black),
        [],
        "past the depth"
    );
}

#[test]
fn moves_are_drawn_by_their_record_from_those_that_win_two_in_five() {
    let book = book(&[
        ("C4 A1", Colour::White, 39),
        ("C4 A1", Colour::Black, 61),
        ("C4 G5", Colour::White, 2),
        ("C4 G5", Colour::Black, 3),
        ("C4 G6", Colour::White, 6),
    ]);
    let mut random = StdRng::seed_from_u64(0);
    let draws: Vec<_> = (0..400)
        .map(|_| {
            crate::player::book::size()
                .vertex(book.draw(&game("C4"), Colour::White, &mut random).unwrap())
        })
        .collect();
    let count = |vertex: &str| draws.iter().filter(|&drawn| drawn == vertex).count();
    assert_eq!(count("G5") + count("G6"), 400);
    // Their weights are 2 × (22/23)⁴ and 6 × (26/20)⁴, so G5 is due 36 times.
    assert!((20..55).contains(&count("G5")));
}

#[test]
fn the_file_keeps_the_book_and_shows_any_damage() {
    let book = book(&[("C4 G5", Colour::Black, 2), ("E5 C3", Colour::White, 1)]);
    let text = book.to_text();
    let read = |text: &str| Book::from_bytes(text.as_bytes());
    assert_eq!(read(&text.replace('\n', "\r\n")), Ok(book.clone()));
    assert_eq!(read(&(text.replace('\n', " \n") + "\n \n")), Ok(book));
    assert_eq!(
        read(&text.replace(" 2 0", " 3 0")),
        Err(BookError::Checksum)
    );
    assert_eq!(read(&text[..60]), Err(BookError::Checksum));
    assert_eq!(
        read(&text.replace("games 3", "games x")),
        Err(BookError::Line(2))
    );
    assert_eq!(
        read(&text.replace("book 1", "book 2")),
        Err(BookError::Version("2".into()))
    );
    assert_eq!(read("(;GM[1])"), Err(BookError::NotABook));
}
