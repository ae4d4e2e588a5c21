#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tsumego::internals::check_certificate(bytes);
});
