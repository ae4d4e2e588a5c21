use super::{error::Flaw, record::Item, source::Source};
pub fn starts_json(_: &mut Source) -> bool {
    false
}
pub fn read(_: &mut Source) -> Option<Result<Item, Flaw>> {
    None
}
