//! The WebAssembly inside the npm package: one module for each feature, so that a page downloads
//! only what it uses. The TypeScript in `js/` is the only caller, and is the public interface.

#![deny(unsafe_code)]

mod bridge;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "levels")]
mod levels;
#[cfg(feature = "music")]
mod music;
#[cfg(feature = "search")]
mod search;
