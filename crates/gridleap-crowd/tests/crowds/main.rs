//! Crowds against a checker that shares no code with them.

mod checker;
mod generate;
mod live;
mod planned;
mod scenes;
