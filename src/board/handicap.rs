//! Where handicap stones go.

use super::{Bitboard, Board, Colour, Point, Size};

/// The placement that the GTP specification fixes, if it has one for this board and number.
pub fn fixed(size: Size, stones: usize) -> Option<Bitboard> {
    if !(2..=most_fixed(size)).contains(&stones) {
        return None;
    }
    let side = size.width();
    let near = if side < 13 { 2 } else { 3 };
    let (middle, far) = (side / 2, side - 1 - near);
    let corners_then_sides = [
        (near, far),
        (far, near),
        (near, near),
        (far, far),
        (near, middle),
        (far, middle),
        (middle, far),
        (middle, near),
    ];
    let centre = (stones > 4 && stones % 2 == 1).then_some((middle, middle));
    let outer = stones - usize::from(centre.is_some());
    let places = corners_then_sides.into_iter().take(outer).chain(centre);
    Some(places.map(|(x, y)| Point::new(x, y)).collect())
}

/// The largest handicap that has a fixed placement.
fn most_fixed(size: Size) -> usize {
    match size.width() {
        side if side < 7 || side != size.height() => 0,
        side if side == 7 || side % 2 == 0 => 4,
        _ => 9,
    }
}

/// The fixed placement as far as it goes, then each stone as far from the others as it can be.
pub fn free(size: Size, stones: usize) -> Option<Bitboard> {
    let points = Bitboard::full(size);
    if !(2..points.len()).contains(&stones) {
        return None;
    }
    let mut placed = fixed(size, stones.min(most_fixed(size))).unwrap_or_default();
    while placed.len() < stones {
        let room = |point: &Point| {
            let nearest = placed.iter().map(|stone| stone.distance(*point)).min();
            nearest.unwrap_or(Size::MAX).min(2 * size.line(*point) - 1) + size.line(*point).min(3)
        };
        placed.insert((points - placed).iter().max_by_key(room)?);
    }
    Some(placed)
}

/// An empty board with black stones on `stones`.
pub fn board(size: Size, stones: Bitboard) -> Board {
    let mut board = Board::new(size);
    for stone in stones {
        board.set(stone, Some(Colour::Black));
    }
    board
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(side: usize, stones: usize) -> Option<String> {
        let size = Size::new(side, side).unwrap();
        let names: Vec<_> = fixed(size, stones)?
            .iter()
            .map(|p| size.vertex(p))
            .collect();
        Some(names.join(" "))
    }

    #[test]
    fn fixed_placements_are_those_of_the_specification() {
        assert_eq!(names(19, 2).unwrap(), "Q16 D4");
        assert_eq!(names(19, 3).unwrap(), "D16 Q16 D4");
        assert_eq!(names(19, 6).unwrap(), "D16 Q16 D10 Q10 D4 Q4");
        assert_eq!(names(9, 5).unwrap(), "C7 G7 E5 C3 G3");
        assert_eq!(names(13, 2).unwrap(), "K10 D4");
        for (side, stones) in [(6, 2), (7, 5), (8, 5), (19, 1), (19, 10)] {
            assert_eq!(names(side, stones), None);
        }
    }

    #[test]
    fn a_free_handicap_leaves_at_least_one_point() {
        let size = Size::new(3, 4).unwrap();
        assert_eq!(free(size, 11).unwrap().len(), 11);
        assert_eq!(free(size, 12), None);
    }
}
