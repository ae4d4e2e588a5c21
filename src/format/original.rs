//! An SGF file held whole, so that it can be written again with additions and nothing lost.

use super::error::Place;
use super::reader::Reader;
use super::setup::expect_go;
use super::sgf::SgfTree;
use crate::hashing::FastMap;

pub struct Original {
    trees: Vec<SgfTree>,
    /// The tree and the node that start at each place of the file.
    nodes: FastMap<Place, (usize, usize)>,
}

impl Original {
    /// Fails, with the reason, if writing the file again would lose any of it.
    pub fn read(reader: Reader) -> Result<Original, String> {
        let trees = reader.whole_trees()?;
        let mut nodes = FastMap::default();
        for (number, tree) in trees.iter().enumerate() {
            for id in 0..tree.len() {
                nodes.extend(tree.origin(id).map(|at| (at, (number, id))));
                for property in tree.properties(id) {
                    let (name, line) = (&property.name, property.at.line);
                    if name == "GM" && expect_go(property).is_err() {
                        return Err(format!(
                            "the tree on line {line} is of another game than Go"
                        ));
                    } else if property
                        .value
                        .contains(|c: char| c.is_control() && !c.is_whitespace())
                    {
                        return Err(format!(
                            "{name} on line {line} holds a control character, which SGF cannot"
                        ));
                    }
                }
            }
        }
        Ok(Original { trees, nodes })
    }

    /// Takes in the changes to a tree that was read from this file.
    pub fn graft(&mut self, changed: &SgfTree) {
        let mut homes: Vec<Option<(usize, usize)>> = Vec::with_capacity(changed.len());
        for id in 0..changed.len() {
            let home = match changed.origin(id) {
                Some(at) => self.nodes.get(&at).copied(),
                None => (changed.parent(id).and_then(|parent| homes[parent]))
                    .map(|(number, parent)| (number, self.trees[number].add_child(parent))),
            };
            if let Some((number, node)) = home {
                *self.trees[number].properties_mut(node) = changed.properties(id).to_vec();
            }
            homes.push(home);
        }
    }

    /// The game trees, each as it is written.
    pub fn trees(&self) -> impl Iterator<Item = &SgfTree> {
        self.trees.iter()
    }
}
