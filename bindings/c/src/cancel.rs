use crate::call::{Error, call};
use crate::pointers::need;

/// Stops long calls from any thread or callback. They return GRIDLEAP_ERROR_CANCELLED, and leave the map and
/// the finder ready for the next. A search that is nearly over may end as usual.
pub struct CancelFlag(pub gridleap::CancelFlag);

/// Makes a flag that is not raised, for gridleap_finder_set_cancel_flag or GridleapIndexOptions.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_cancel_flag_new() -> Box<CancelFlag> {
    Box::new(CancelFlag(gridleap::CancelFlag::new()))
}

/// Raises or lowers a flag. It stays as it was set.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_cancel_flag_set(flag: Option<&CancelFlag>, raised: bool) -> Error {
    call(|| need(flag, "flag").map(|flag| if raised { flag.0.cancel() } else { flag.0.reset() }))
}

/// Frees a flag.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_cancel_flag_free(flag: Option<Box<CancelFlag>>) {
    drop(flag);
}
