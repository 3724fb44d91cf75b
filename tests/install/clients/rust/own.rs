//! Allocates, formats and unwinds, so that it needs all that our library needs of Rust's runtime.

#[no_mangle]
pub extern "C" fn own_digits(tagged: isize) -> isize {
    let thrown = std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new((tagged >> 1).to_string())));
    let digits = thrown.unwrap_err().downcast::<String>().unwrap().len();
    (digits as isize) << 1 | 1
}
