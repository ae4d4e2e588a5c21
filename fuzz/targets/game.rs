//! Its seeds lead the fuzzer to GIB, NGF and UGF.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tsumego_fuzz::check_reader(bytes);
});
