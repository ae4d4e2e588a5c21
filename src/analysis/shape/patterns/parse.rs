//! Reads the notation that the head of `patterns.txt` describes.

use super::pattern::{
    Condition, Health, Level, Offset, Orientation, Pattern, Purpose, REACH, Shape, bit,
};

type Diagram = Vec<(Offset, char)>;

/// The error names the pattern and its fault.
pub fn parse(text: &'static str) -> Result<(Vec<Pattern>, Vec<Orientation>), String> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
    let (mut patterns, mut orientations) = (Vec::new(), Vec::new());
    for block in lines
        .split(|line| line.is_empty())
        .filter(|block| !block.is_empty())
    {
        let named = |fault: String| format!("{}: {fault}", block[0]);
        let (conditions, rows): (Vec<&str>, _) =
            block[1..].iter().partition(|line| line.starts_with("if "));
        let diagram = diagram(&rows).map_err(named)?;
        for turn in 0..8 {
            let turned = orientation(&diagram, turn, patterns.len()).map_err(named)?;
            if !orientations.contains(&turned) {
                orientations.push(turned);
            }
        }
        patterns.push(pattern(block[0], &conditions, &diagram).map_err(named)?);
    }
    Ok((patterns, orientations))
}

/// The points by their offset from the move, sorted by symbol.
fn diagram(rows: &[&str]) -> Result<Diagram, String> {
    let mut points = Diagram::new();
    for (y, row) in (0..).zip(rows) {
        let symbols = row.chars().filter(|&symbol| symbol != ' ');
        points.extend((0..).zip(symbols).map(|(x, symbol)| ((x, y), symbol)));
    }
    let &(centre, _) = points
        .iter()
        .find(|point| point.1 == '*')
        .ok_or("it has no move")?;
    for ((x, y), _) in &mut points {
        (*x, *y) = (*x - centre.0, *y - centre.1);
        if x.unsigned_abs().max(y.unsigned_abs()) > REACH {
            return Err("it reaches too far from its move".into());
        }
    }
    points.sort_by_key(|point| point.1);
    Ok(points)
}

fn is_name(symbol: char) -> bool {
    "ABPQ".contains(symbol)
}

fn orientation(diagram: &Diagram, turn: u8, pattern: usize) -> Result<Orientation, String> {
    let mut turned = Orientation {
        pattern,
        forbidden: [0; 4],
        named: Default::default(),
    };
    for &((x, y), symbol) in diagram {
        let (x, y) = (
            if turn & 1 == 0 { x } else { -x },
            if turn & 2 == 0 { y } else { -y },
        );
        let offset = if turn & 4 == 0 { (x, y) } else { (y, x) };
        let allowed: &[usize] = match symbol {
            'X' | 'A' | 'B' => &[0],
            'O' | 'P' | 'Q' => &[1],
            '.' | '*' => &[2],
            '|' => &[3],
            'x' => &[0, 2],
            'o' => &[1, 2],
            '?' => &[0, 1, 2, 3],
            _ => return Err(format!("{symbol:?} is not a symbol")),
        };
        for kind in (0..4).filter(|kind| !allowed.contains(kind)) {
            turned.forbidden[kind] |= bit(offset);
        }
        turned.named.extend(is_name(symbol).then_some(offset));
    }
    Ok(turned)
}

fn pattern(
    heading: &'static str,
    conditions: &[&str],
    diagram: &Diagram,
) -> Result<Pattern, String> {
    let (kinds, description) = heading.split_once(": ").ok_or("it has no description")?;
    let [level, purpose, shape] = kinds.split(' ').collect::<Vec<_>>()[..] else {
        return Err("it needs a level, a use and a shape".into());
    };
    let names: String = diagram
        .iter()
        .map(|point| point.1)
        .filter(|&s| is_name(s))
        .collect();
    let read = |line: &&str| condition(line, &names).ok_or(format!("{line:?} is not a condition"));
    Ok(Pattern {
        description,
        level: match level {
            "urgent" => Level::Urgent,
            "important" => Level::Important,
            "normal" => Level::Normal,
            "special" => Level::Special,
            _ => return Err(format!("{level:?} is not a level")),
        },
        purpose: match purpose {
            "connect" => Purpose::Connect,
            "cut" => Purpose::Cut,
            "expand" => Purpose::Expand,
            "press" => Purpose::Press,
            "shape" => Purpose::MakeShape,
            _ => return Err(format!("{purpose:?} is not a use")),
        },
        shape: match shape {
            "solid" => Shape::Solid,
            "diagonal" => Shape::Diagonal,
            "jump" => Shape::Jump,
            "knight" => Shape::Knight,
            "extension" => Shape::Extension,
            "hane" => Shape::Hane,
            "tiger" => Shape::TigersMouth,
            _ => return Err(format!("{shape:?} is not a shape")),
        },
        conditions: conditions.iter().map(read).collect::<Result<_, _>>()?,
    })
}

fn condition(line: &str, names: &str) -> Option<Condition> {
    let stone = |name: &str| names.find(name).filter(|_| name.len() == 1);
    let stone_or_move = |name| {
        if name == "*" {
            Some(None)
        } else {
            stone(name).map(Some)
        }
    };
    Some(match line.split(' ').collect::<Vec<_>>()[1..] {
        [name, "liberties", ">=", count] => {
            Condition::Liberties(stone_or_move(name)?, count.parse().ok()?, usize::MAX)
        }
        [name, "liberties", "<=", count] => {
            Condition::Liberties(stone_or_move(name)?, 0, count.parse().ok()?)
        }
        [name, "alive"] => Condition::Is(stone(name)?, Health::Alive, true),
        [name, "weak"] => Condition::Is(stone(name)?, Health::Weak, true),
        [name, "not", "dead"] => Condition::Is(stone(name)?, Health::Dead, false),
        [a, "apart", b] => Condition::Apart(stone(a)?, stone(b)?),
        ["*", "line", ">=", line] => Condition::FromLine(line.parse().ok()?),
        _ => return None,
    })
}
