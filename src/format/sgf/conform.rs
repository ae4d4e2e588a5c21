//! Making a tree valid FF\[4\] without losing anything: what a node may not hold goes into its comment.

use super::names::{Kind, kind_of};
use super::tree::sgf_size;
use super::{Property, SgfTree};
use crate::format::setup::{colour_named, parse_size};
use crate::hashing::FastSet;

const OF_THE_ROOT: [&str; 3] = ["SZ", "AP", "ST"];
const GAME_INFO: [&str; 23] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GN", "GC", "ON", "OT", "PB", "PC", "PW", "RE", "RO", "RU",
    "SO", "TM", "US", "WR", "WT", "HA", "KM",
];
/// A node may hold one property of each of these sets. The first listed is kept.
const EXCLUSIVE: [&[&str]; 2] = [&["BM", "TE", "DO", "IT"], &["GB", "GW", "DM", "UC"]];
/// A point may have one of these.
const SHAPES: [&str; 5] = ["MA", "TR", "SQ", "CR", "SL"];
const SINGLE: [&str; 8] = ["SZ", "PL", "N", "BM", "TE", "GB", "GW", "AP"];

pub fn conformed(tree: &SgfTree) -> SgfTree {
    let mut tree = tree.clone();
    raise_root_properties(&mut tree);
    lower_game_info(&mut tree);
    for id in 0..tree.len() {
        tree.properties_mut(id).iter_mut().for_each(respell);
        keep_one_of_each(&mut tree, id);
    }
    tree
}

/// Takes the properties that pass a test off a node.
fn take(tree: &mut SgfTree, id: usize, mut test: impl FnMut(&Property) -> bool) -> Vec<Property> {
    Vec::from_iter(tree.properties_mut(id).extract_if(.., |it| test(it)))
}

fn retire(tree: &mut SgfTree, id: usize, properties: Vec<Property>) {
    for Property { name, value, .. } in properties {
        let text = format!("The original also has {name}: {value}");
        tree.push(id, "C", text.trim_end_matches([':', ' ']));
    }
}

/// The last one counts, as it does when read. Below a fork they may differ from branch to branch, and must stay.
fn raise_root_properties(tree: &mut SgfTree) {
    let mut id = SgfTree::ROOT;
    while let (&[child], false) = (tree.children(id), tree.has_move(id)) {
        let mut raised = take(tree, child, |it| OF_THE_ROOT.contains(&&*it.name));
        raised.retain(|it| !it.value.trim().is_empty());
        for mut late in raised {
            let mut earlier = take(tree, SgfTree::ROOT, |it| it.name == late.name);
            earlier.iter_mut().chain([&mut late]).for_each(respell);
            earlier.retain(|it| it.value != late.value);
            retire(tree, SgfTree::ROOT, earlier);
            tree.properties_mut(SgfTree::ROOT).push(late);
        }
        id = child;
    }
}

/// A line may have one node of game information, so a book's goes down to its problems.
fn lower_game_info(tree: &mut SgfTree) {
    let is_info = |it: &Property| GAME_INFO.contains(&&*it.name);
    let mut has_info_below = vec![false; tree.len()];
    for id in (1..tree.len()).rev() {
        let has_info = has_info_below[id] || tree.properties(id).iter().any(is_info);
        has_info_below[tree.parent(id).unwrap_or(id)] |= has_info;
    }
    for id in (0..tree.len()).filter(|&id| has_info_below[id]) {
        let children = tree.children(id).to_vec();
        for property in take(tree, id, is_info) {
            let has_own = |&child: &usize| tree.get(child, &property.name).is_some();
            let (overruled, heirs): (Vec<usize>, Vec<usize>) =
                children.iter().partition(|it| has_own(it));
            // A book's title is not the name of its problems.
            let is_title = property.name == "GN" && children.len() > 1;
            for &heir in heirs.iter().filter(|_| !is_title) {
                tree.properties_mut(heir).push(property.clone());
            }
            let differs = |&child: &usize| tree.get(child, &property.name) != Some(&property.value);
            if is_title || overruled.iter().any(differs) {
                retire(tree, id, vec![property]);
            }
        }
    }
}

fn respell(property: &mut Property) {
    if kind_of(&property.name) == Kind::Points {
        property.value.retain(|c| !c.is_ascii_whitespace());
        property.value.make_ascii_lowercase();
    }
    let spelled = match (&*property.name, property.value.trim()) {
        ("B" | "W", "pass") | ("DO" | "IT" | "KO", _) => String::new(),
        ("BM" | "TE" | "GB" | "GW" | "DM" | "UC", emphasis) if emphasis != "2" => "1".into(),
        ("PL", name) => match colour_named(name) {
            Some(colour) => colour.letter().into(),
            None => return,
        },
        ("SZ", _) => parse_size(property).map_or_else(|_| property.value.clone(), sgf_size),
        _ => return,
    };
    (property.value, property.spelled) = (spelled, None);
}

fn keep_one_of_each(tree: &mut SgfTree, id: usize) {
    let mut seen = FastSet::default();
    take(tree, id, |it| {
        let is_empty_list = it.value.is_empty()
            && (["AB", "AW", "AE"].iter().chain(&SHAPES)).any(|name| it.name == *name);
        let is_set = kind_of(&it.name) != Kind::Text && !it.is_move()
            || SINGLE.contains(&&*it.name)
            || GAME_INFO.contains(&&*it.name);
        is_empty_list || is_set && !seen.insert((it.name.clone(), it.value.clone()))
    });
    let mut surplus = Vec::new();
    for names in EXCLUSIVE {
        let present = Vec::from_iter(names.iter().filter(|it| tree.get(id, it).is_some()));
        for name in present.into_iter().skip(1) {
            surplus.extend(take(tree, id, |it| it.name == *name));
        }
    }
    let mut seen = FastSet::default();
    for shape in SHAPES {
        surplus.extend(take(tree, id, |it| {
            it.name == shape && !seen.insert(it.value.clone())
        }));
    }
    let mut seen = FastSet::default();
    let is_single = |name: &str| SINGLE.contains(&name) || GAME_INFO.contains(&name);
    surplus.extend(take(tree, id, |it| {
        is_single(&it.name) && !seen.insert(it.name.clone())
    }));
    retire(tree, id, surplus);
}
