//! Its seeds lead the fuzzer to the JSON of online-go.com and of Ten Thousand Tsumego.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tsumego_fuzz::check_reader(bytes);
});
