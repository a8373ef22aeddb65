//! The options for crowds.

use super::kinds::FromValue;
use super::table::{Options, options};
use crate::error::Result;
use crate::value::Value;

options! {
    /// How to plan a crowd.
    pub struct PlanOptions {
        /// How much work to spend on a cheaper plan, from 0 to 10,000. With 0 it is the first that is found.
        effort: Option<u32>,
    }
}
