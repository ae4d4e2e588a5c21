use super::{error::Flaw, record::Item, source::Source};
pub fn starts_here(source: &mut Source) -> bool {
    source.has_at(0, "$$")
}
pub fn read(source: &mut Source) -> Result<Item, Flaw> {
    let at = source.place();
    while starts_here(source) {
        source.take_line();
    }
    Err(Flaw::new(at, "diagrams are not read yet"))
}
