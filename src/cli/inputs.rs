//! The flag that says how every command's input is read.

use std::path::PathBuf;

use encoding_rs::Encoding;

use crate::collection::{Collection, Overrides};
use crate::format::charset_named;

#[derive(clap::Args)]
pub struct InputFlags {
    /// The character set of the input, such as gbk, shift_jis or euc-kr [default: what a file says, or a guess]
    #[arg(long, value_name = "NAME", value_parser = charset)]
    encoding: Option<&'static Encoding>,
}

fn charset(name: &str) -> Result<&'static Encoding, &'static str> {
    charset_named(name.as_bytes())
        .ok_or("expected a character set such as utf-8, gbk, big5, shift_jis or euc-kr")
}

impl InputFlags {
    pub fn collection(&self, paths: &[PathBuf], overrides: Overrides) -> Collection {
        Collection::find(paths, self.encoding, overrides)
    }
}
