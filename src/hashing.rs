//! Hash maps and bit mixing. `fxhash` is unmaintained, so it is named here alone.

pub type FastMap<K, V> = fxhash::FxHashMap<K, V>;
pub type FastSet<T> = fxhash::FxHashSet<T>;

/// Spreads the bits of `value` one-to-one (the SplitMix64 finaliser).
pub const fn mix(value: u64) -> u64 {
    let mut z = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// A hash of bytes. Stored books and results depend on it, so it must never change.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    digest_words(bytes.into_iter().map(u64::from))
}

pub fn digest_words(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |sum, word| mix(sum ^ word))
}
