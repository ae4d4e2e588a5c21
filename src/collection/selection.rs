//! The numbers after a path's `#`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::Failure;

/// Such as `3`, `3-20`, `3-` or `1,4-6`.
#[derive(Clone, Debug)]
pub struct Selection(Vec<RangeInclusive<usize>>);

impl Selection {
    pub fn all() -> Selection {
        Selection(vec![1..=usize::MAX])
    }

    /// The path before the last `#`, and the numbers after it, if that is what they are.
    pub fn split_off(path: &Path) -> Option<(PathBuf, Selection)> {
        let (file, numbers) = path.to_str()?.rsplit_once('#')?;
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let last = last.parse().ok().or(last.is_empty().then_some(usize::MAX));
            Some(first.parse().ok()?..=last?)
        };
        let ranges = numbers.split(',').map(range).collect::<Option<_>>()?;
        Some((file.into(), Selection(ranges)))
    }

    pub fn is_sound(&self) -> bool {
        self.0.iter().all(|it| *it.start() > 0 && !it.is_empty())
    }

    /// The chosen items of a file, and a failure if a range starts past its end. It reads no further than it must.
    pub fn pick<T>(
        self,
        file: String,
        mut items: impl Iterator<Item = Result<T, Failure>>,
    ) -> impl Iterator<Item = Result<T, Failure>> {
        let last = self.0.iter().map(|range| *range.end()).max().unwrap_or(0);
        let (mut count, mut has_ended) = (0, false);
        std::iter::from_fn(move || {
            while count < last && !has_ended {
                let item = items.next();
                has_ended = matches!(item, None | Some(Err(Failure { index: None, .. })));
                let Some(item) = item else {
                    let missing = self.0.iter().find(|it| *it.start() > count)?.start();
                    let cause = format!("there is no problem {missing}: the last is {count}");
                    return Some(Err(Failure::of_file(&file, cause)));
                };
                count += 1;
                if has_ended || self.0.iter().any(|range| range.contains(&count)) {
                    return Some(item);
                }
            }
            None
        })
    }
}
