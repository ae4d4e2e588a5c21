//! The nets that rank moves.

use std::sync::LazyLock;

use crate::net::facts::Net;

/// Which pair of nets ranks a question's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Policy {
    Capture,
    Connect,
    Race,
}

macro_rules! nets {
    ($name:literal) => {
        LazyLock::new(|| {
            [
                include_bytes!(concat!("../net/weights/", $name, "-prover.bin")).as_slice(),
                include_bytes!(concat!("../net/weights/", $name, "-resister.bin")).as_slice(),
            ]
            .map(Net::from_bytes)
        })
    };
}

impl Policy {
    /// The prover's net and the resister's, fitted by `tsumego train grades`.
    pub fn nets(self) -> &'static [Net; 2] {
        static NETS: [LazyLock<[Net; 2]>; 3] = [nets!("capture"), nets!("connect"), nets!("race")];
        &NETS[self as usize]
    }
}
