//! Its seeds lead the fuzzer to `$$` diagrams and bare grids.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tsumego_fuzz::check_reader(bytes);
});
