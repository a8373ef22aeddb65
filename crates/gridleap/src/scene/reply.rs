use crate::{Cell, Result};

/// What a callback may return in place of a `T`: a simpler value, or either inside a [`Result`].
pub trait Reply<T> {
    /// Whether the type can say only yes or no, and so never a cost.
    const YES_OR_NO: bool = false;

    /// The full answer.
    fn reply(self) -> Result<T>;
}

impl<T, R: Reply<T>> Reply<T> for Result<R> {
    const YES_OR_NO: bool = R::YES_OR_NO;

    #[inline]
    fn reply(self) -> Result<T> {
        self?.reply()
    }
}

macro_rules! replies {
    ($($given:ty => $wanted:ty, $yes_or_no:literal, $convert:expr;)*) => {$(
        impl Reply<$wanted> for $given {
            const YES_OR_NO: bool = $yes_or_no;

            #[inline]
            fn reply(self) -> Result<$wanted> {
                Ok($convert(self))
            }
        }
    )*};
}

replies! {
    bool => Cell, true, Cell::from;
    f64 => Cell, false, Cell::from;
    Option<f64> => Cell, false, Cell::from;
    Cell => Cell, false, Cell::from;
    bool => Option<f64>, true, |allowed: bool| allowed.then_some(0.0);
    f64 => Option<f64>, false, Some;
    Option<f64> => Option<f64>, false, Option::from;
    bool => bool, true, bool::from;
    usize => usize, false, usize::from;
    f64 => f64, false, f64::from;
}
