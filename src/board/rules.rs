//! The rule sets, as far as they differ in the count.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Rules {
    /// By area; White gets a point for each handicap stone
    #[default]
    Chinese,
    /// By territory and prisoners; a seki has no points
    Japanese,
    /// By area; White gets a point for each handicap stone but the first
    Aga,
    /// By area alone
    NewZealand,
}

impl Rules {
    /// As SGF's `RU` and the servers name them.
    pub fn named(name: &str) -> Option<Rules> {
        let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
        Some(match letters.to_ascii_lowercase().as_str() {
            "chinese" | "cn" | "goe" | "ing" => Rules::Chinese,
            "japanese" | "jp" | "korean" => Rules::Japanese,
            "aga" | "bga" | "french" => Rules::Aga,
            "nz" | "newzealand" | "tromptaylor" => Rules::NewZealand,
            _ => return None,
        })
    }

    pub fn sgf_name(self) -> &'static str {
        match self {
            Rules::Chinese => "Chinese",
            Rules::Japanese => "Japanese",
            Rules::Aga => "AGA",
            Rules::NewZealand => "NZ",
        }
    }

    /// What White gets in a count by area, for the stones that Black was given. For territory
    /// rules it is what makes that count agree with theirs.
    pub fn compensation(self, handicap: usize) -> usize {
        match self {
            _ if handicap < 2 => 0,
            Rules::Chinese => handicap,
            Rules::Aga | Rules::Japanese => handicap - 1,
            Rules::NewZealand => 0,
        }
    }
}
