//! Many problems: finding them, threads, resuming.
