use super::modules::Proposals;
use super::outlook::Outlook;
use crate::board::Move;
#[derive(Default)]
pub struct Proofs {
    pub key_moves: Vec<Move>,
}
impl Proofs {
    pub fn find(_: &Outlook, _: &mut Proposals) -> Proofs {
        Proofs::default()
    }
    pub fn overrule(&self, _: &mut Outlook) {}
}
