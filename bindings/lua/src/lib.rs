//! The native module behind `require 'gridleap'` and the `jumper` folder. It only converts values.

#![deny(unsafe_code)]

mod arguments;
mod cell_set;
mod create;
mod crowd;
mod field;
mod find;
mod jumper;
mod kinds;
mod map;
mod options;
mod path;
mod profile;
mod results;
mod rows;
mod scene;
mod stack;

const CLASSES: &[stack::Class] = &[
    (
        c"Map",
        &[
            find::QUESTIONS,
            field::SPREADS,
            map::METHODS,
            kinds::METHODS,
            profile::TABLES,
            &[find::BATCH, profile::NEW, crowd::PLAN],
        ],
    ),
    (c"Profile", &[find::QUESTIONS, field::SPREADS, profile::METHODS, profile::TABLES, &[find::BATCH, crowd::PLAN]]),
    (c"World", &[find::QUESTIONS, field::SPREADS, map::OF_WORLD]),
    (c"Search", &[find::SEARCH_METHODS]),
    (c"Field", &[field::METHODS]),
    (c"Path", &[path::METHODS]),
    (c"CellSet", &[cell_set::METHODS]),
    (c"Crowd", &[crowd::METHODS]),
    (c"Module", &[create::FUNCTIONS, jumper::FUNCTIONS, &[path::FROM_WORDS, cell_set::NEW, crowd::NEW]]),
];

#[expect(unsafe_code)]
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn luaopen_gridleap(state: *mut mlua_sys::lua_State) -> std::ffi::c_int {
    // SAFETY: this is the module's loader.
    unsafe { stack::open(state, include_str!("prelude.lua"), CLASSES, || Box::new(gridleap_host::Finders::default())) }
}
