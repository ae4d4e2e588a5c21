//! A series of games, as `match` and `train player games` play it.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::anyhow;

use super::play::options;
use super::{console, interrupt};
use crate::collection::map_in_order;
use crate::player::contest::Finished;

/// Hands each finished game to `keep`, in order, even if Ctrl-C or an engine then ends the series.
/// The inner result says how it ended.
pub fn play(
    games: u64,
    jobs: Option<u16>,
    play: impl Fn(u64) -> Result<Finished, String> + Clone + Send + Sync + 'static,
    mut keep: impl FnMut(u64, Finished) -> anyhow::Result<()>,
) -> anyhow::Result<anyhow::Result<ExitCode>> {
    let pool = Arc::new(options::thread_pool(jobs)?);
    let threads = pool.current_num_threads();
    let worker = move |number| (number, pool.install(|| play(number)));
    let mut results = map_in_order(0..games, vec![worker; threads], interrupt::watch()?)?;
    let (progress, mut kept, mut fault) = (console::progress_bar(games), 0, None);
    while let Some((number, game)) = results.next() {
        match game {
            Ok(game) => {
                keep(number, game)?;
                kept += 1;
            }
            Err(cause) => {
                fault.get_or_insert(anyhow!("game {}: {cause}", number + 1));
                results.stop();
            }
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    // Ctrl-C stops the other engine too, which is not its fault.
    if interrupt::is_asked() {
        console::tell(format!(
            "Interrupted: {kept} of the {games} games were finished."
        ));
        return Ok(Ok(interrupt::STATUS.into()));
    }
    Ok(fault.map_or(Ok(ExitCode::SUCCESS), Err))
}
