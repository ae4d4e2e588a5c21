//! The one way in: finds each problem in a file, whatever its format.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::error::{Flaw, Place, ReadError, Repairs};
use super::game::GameRecord;
use super::item::Item;
#[cfg(feature = "pictures")]
use super::pictures::Pictures;
use super::record::{Choices, Record};
use super::sgf::{self, Parser, SgfTree, Unit};
use super::source::Source;
use super::{diagram, handicap, limits, puzzle, series, servers, setup};
use crate::board::Colour;

/// Reads problems and games one at a time: SGF, text diagrams, puzzle JSON, GIB, NGF and UGF, and with
/// the feature `pictures` the diagrams in PDF, PNG, JPEG and WebP.
///
/// It holds one problem in memory at once, and goes on after a bad one. It yields at least one
/// item: a file without a problem is an error.
///
/// ```
/// use tsumego::Reader;
///
/// let text = "(;GN[good]SZ[9]AB[aa]AW[ba])\n(;GN[bad]SZ[9]AB[kk])";
/// let mut reader = Reader::new("book.sgf", text.as_bytes());
/// assert_eq!(reader.next().unwrap()?.problem.name(), Some("good"));
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "book.sgf:2:17: AB[kk] is off the 9x9 board");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<'a> {
    file: String,
    source: Source<'a>,
    choices: Choices,
    unit: Unit,
    parser: Option<Parser>,
    is_json: bool,
    has_puzzle_keys: bool,
    /// The first text that is no part of an SGF game tree.
    skipped: Option<Place>,
    /// The problems of the last game tree that are not handed out yet.
    rest: Box<dyn Iterator<Item = Item> + Send>,
    #[cfg(feature = "pictures")]
    pictures: Option<Pictures>,
    count: usize,
    finished: bool,
}

impl Reader<'static> {
    /// Opens a file, or standard input if the path is `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader<'static>, ReadError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Reader::new("-", io::stdin()));
        }
        let name = path.to_string_lossy();
        let unopened = |error| ReadError::unopened(&name, format!("cannot open: {error}"));
        let file = File::open(path).map_err(unopened)?;
        let metadata = file.metadata().map_err(unopened)?;
        if metadata.is_dir() {
            return Err(unopened(io::ErrorKind::IsADirectory.into()));
        }
        if metadata.len() > limits::FILE_BYTES {
            let cause = format!(
                "the file is over the size limit of {} GiB",
                limits::FILE_BYTES >> 30
            );
            return Err(ReadError::unopened(&name, cause));
        }
        Ok(Reader::new(&name, file))
    }
}

impl<'a> Reader<'a> {
    /// Reads from anything. Errors and warnings call it `name`.
    pub fn new(name: &str, input: impl Read + Send + 'a) -> Reader<'a> {
        Reader {
            file: name.into(),
            source: Source::new(Box::new(input)),
            choices: Choices::default(),
            unit: Unit::Problem,
            parser: None,
            is_json: false,
            has_puzzle_keys: false,
            skipped: None,
            rest: Box::new(std::iter::empty()),
            #[cfg(feature = "pictures")]
            pictures: None,
            count: 0,
            finished: false,
        }
    }

    /// Takes the position after so many moves of the main line, in place of a game's last
    /// position and a problem's first.
    pub fn after_move(mut self, moves: Option<usize>) -> Reader<'a> {
        self.choices.after_move = moves;
        self
    }

    /// Overrules the side to play.
    pub fn to_play(mut self, colour: Option<Colour>) -> Reader<'a> {
        self.choices.to_play = colour;
        self
    }

    /// Overrules what the file says of its character set, and any guess at it.
    pub(crate) fn charset(mut self, charset: Option<&'static Encoding>) -> Reader<'a> {
        self.source.set_charset(charset);
        self
    }

    /// Whether the text is meant to hold positions, as a README or a program's settings are not.
    pub(crate) fn holds_positions(mut self) -> bool {
        let found =
            (self.next_item()).is_some_and(|it| it.0.err().is_none_or(|it| it.index().is_some()));
        found && (!self.is_json || self.has_puzzle_keys)
    }

    /// By its first bytes, before anything is read.
    pub(crate) fn is_picture(&mut self) -> bool {
        #[cfg(feature = "pictures")]
        return Pictures::starts_here(self.source.input());
        #[cfg(not(feature = "pictures"))]
        false
    }

    /// The game trees with all that they hold, or what in the file would be lost without them.
    pub(super) fn whole_trees(mut self) -> Result<Vec<SgfTree>, String> {
        if self.is_picture() {
            return Err("it is a picture".into());
        }
        self.unit = Unit::Collection;
        let mut trees = Vec::new();
        while let Some((item, _)) = self.next_item() {
            trees.push(
                item.map_err(|error| format!("a part of it cannot be read ({error})"))?
                    .tree,
            );
        }
        match (self.skipped, self.source.charset_doubt) {
            (Some(Place { line, .. }), _) => Err(format!(
                "the text on line {line} is no part of an SGF game tree"
            )),
            (_, Some(doubt)) => Err(format!("its text may be misread ({doubt})")),
            _ => Ok(trees),
        }
    }

    /// Reads each game tree as a game, even one with an empty board or with stones set up.
    pub(crate) fn games(
        mut self,
    ) -> impl Iterator<Item = Result<GameRecord, ReadError>> + Send + 'a {
        self.unit = Unit::Game;
        std::iter::from_fn(move || {
            let (item, mut repairs) = self.next_item()?;
            Some(item.and_then(|item| {
                let mut game = setup::size(&item.tree)
                    .and_then(|size| GameRecord::read(&item.tree, size, &mut repairs))
                    .map_err(|flaw| self.error(flaw))?;
                if let Some(flaw) = game.impossible_move(usize::MAX) {
                    repairs.add(flaw.at, flaw.cause);
                }
                game.sgf = item.tree;
                game.warnings = repairs.into_warnings(&self.file);
                Ok(game)
            }))
        })
    }

    fn error(&self, flaw: Flaw) -> ReadError {
        ReadError::new(&self.file, Some(self.count), flaw)
    }

    fn next_item(&mut self) -> Option<(Result<Item, ReadError>, Repairs)> {
        self.source.start_record();
        #[cfg(feature = "pictures")]
        if super::READS_PICTURES
            && (self.pictures.is_some() || self.count == 0 && !self.finished && self.is_picture())
        {
            return self.next_in_picture();
        }
        let item = loop {
            if let Some(item) = self.rest.next() {
                break Ok(item);
            }
            if self.finished {
                return None;
            }
            match self.read_on() {
                Some(Ok(item)) if self.unit == Unit::Problem => self.rest = series::split(item),
                Some(item) => break item,
                None if self.finished => {
                    let fault = self.fault_of_file()?;
                    let error = ReadError::new(&self.file, None, fault);
                    return Some((Err(error), Repairs::default()));
                }
                None => {}
            }
        };
        self.count += 1;
        let mut repairs = std::mem::take(&mut self.source.repairs);
        let item = item.and_then(|mut item| {
            if self.unit != Unit::Collection {
                handicap::add_missing_stones(&mut item.tree, &mut repairs)?;
            }
            Ok(item)
        });
        Some((item.map_err(|flaw| self.error(flaw)), repairs))
    }

    #[cfg(feature = "pictures")]
    fn next_in_picture(&mut self) -> Option<(Result<Item, ReadError>, Repairs)> {
        let mut repairs = Repairs::default();
        let opened = self
            .pictures
            .take()
            .map_or_else(|| Pictures::open(self.source.input(), &self.file), Ok);
        let fault = match opened.map(|it| self.pictures.insert(it).next(&mut repairs)) {
            Ok(Some(item)) => {
                self.count += 1;
                return Some((item.map_err(|flaw| self.error(flaw)), repairs));
            }
            Ok(None) => (self.count == 0).then(|| Flaw::new(Place::NONE, super::error::NO_DIAGRAM)),
            Err(fault) => Some(fault),
        };
        (self.finished, self.pictures) = (true, None);
        Some((Err(ReadError::new(&self.file, None, fault?)), repairs))
    }

    /// Takes one step through the file, which may complete a problem.
    fn read_on(&mut self) -> Option<Result<Item, Flaw>> {
        let source = &mut self.source;
        if let Some(parser) = &mut self.parser {
            let item = parser.next(source);
            if parser.is_done() {
                self.parser = None;
                note_trailing_text(source);
            }
            return item;
        }

        if self.is_json {
            let item = puzzle::read(source, &mut self.has_puzzle_keys);
            self.finished = item.is_none();
            return item;
        }
        // Skips to the next problem, and notes where it first skipped visible text.
        let (mut last_line, mut title) = (0, String::new());
        loop {
            source.skip_blanks();
            self.finished = source.peek(0).is_none();
            let (byte, at) = (source.peek(0)?, source.place());
            let at_line_start = at.line != last_line;
            let is_diagram = at_line_start && diagram::starts_here(source)
                || diagram::starts_within_line(source);
            self.is_json = at_line_start && self.count == 0 && puzzle::starts_here(source);
            if !is_diagram && sgf::starts_tree(source, at_line_start) {
                (self.skipped.filter(|_| self.count == 0))
                    .inspect(|&at| source.repairs.add(at, OUTSIDE_TEXT));
                self.parser = Some(Parser::new(source, self.unit));
                return None;
            }
            self.skipped.get_or_insert(at);
            if is_diagram || self.is_json {
                return is_diagram.then(|| diagram::read(source))?;
            } else if at_line_start && byte != b'>' {
                if let Some(game) = servers::read(source, &title) {
                    return Some(game);
                } else if diagram::bare::starts_at(source, 0) {
                    return Some(diagram::bare::read(source, &title));
                }
                let line = source.line_at(0).unwrap_or_default().0;
                // A Markdown fence is no title.
                if !line.starts_with("```") {
                    title = line.trim().into();
                }
            }
            // The quoting of a reply by e-mail does not start a line.
            if byte != b'>' {
                last_line = at.line;
            }
            source.skip_character();
        }
    }

    /// At the end of the text, what is wrong with the file as a whole.
    fn fault_of_file(&mut self) -> Option<Flaw> {
        let nothing_found = match self.skipped {
            Some(at) => Flaw::new(
                at,
                "this is not SGF, a diagram, puzzle JSON or a game record: it has no \"(;\" and no row of points",
            ),
            None => Flaw::new(Place::START, "the file is empty"),
        };
        self.source
            .failure
            .take()
            .or((self.count == 0).then_some(nothing_found))
    }
}

const OUTSIDE_TEXT: &str = "text outside the game tree was ignored";

fn note_trailing_text(source: &mut Source) {
    if source.pauses_at(0) {
        return;
    }
    source.skip_blanks();
    match source.peek(0) {
        None => {}
        Some(b')') => source.repair("an extra ')' was ignored"),
        Some(_) if sgf::starts_tree(source, true) || diagram::starts_here(source) => {}
        Some(_) => source.repair(OUTSIDE_TEXT),
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (item, mut repairs) = self.next_item()?;
        Some(item.and_then(|item| {
            let mut record = Record::read(item, self.count, self.choices, &mut repairs)
                .map_err(|flaw| self.error(flaw))?;
            record.warnings = repairs.into_warnings(&self.file);
            Ok(record)
        }))
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader")
            .field("file", &self.file)
            .finish_non_exhaustive()
    }
}
