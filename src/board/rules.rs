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
    /// As SGF's `RU`, the servers and KataGo name them.
    pub fn named(name: &str) -> Option<Rules> {
        let name = name.to_ascii_lowercase();
        let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
        let has = |parts: [&str; 2]| parts.iter().any(|it| letters.contains(it));
        Some(match letters.as_str() {
            "chinese" | "chineseogs" | "chinesekgs" | "cn" | "ch" | "chn" | "goe" | "ing" => {
                Rules::Chinese
            }
            "japanese" | "jp" | "jpn" | "korean" | "kor" => Rules::Japanese,
            "aga" | "agabutton" | "bga" | "french" => Rules::Aga,
            "nz" | "newzealand" | "tromptaylor" => Rules::NewZealand,
            // KataGo spells them out, as in `koSIMPLEscoreAREAtaxNONEsui0whbN-1`, or in JSON.
            _ if has(["scoreterritory", "scoringterritory"]) => Rules::Japanese,
            _ if !has(["scorearea", "scoringarea"]) => return None,
            _ if name.contains("n-1") => Rules::Aga,
            _ if has(["whbn", "whitehandicapbonusn"]) => Rules::Chinese,
            _ => Rules::NewZealand,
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
