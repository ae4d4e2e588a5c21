//! GNU Go's analysis commands.

use crate::board::{Board, Colour};

pub const COMMANDS: &[&str] = &[];
pub const GOGUI_COMMANDS: &str = "";

#[derive(Default)]
pub struct Analyst {}

impl Analyst {
    pub fn answer(
        &mut self,
        _: &Board,
        _: Colour,
        _: &str,
        _: &[&str],
    ) -> Option<Result<String, String>> {
        None
    }
}
