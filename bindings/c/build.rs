//! Gives the shared library its SONAME.

use std::{env, path::PathBuf};

/// It changes only when a program built against an earlier header would break.
const SONAME: &str = "libgridleap.so.1";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,{SONAME}");
        // A program asks the loader for that name, so it must lie beside the library. It may already.
        let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
        let link = out.ancestors().nth(3).expect("it is PROFILE/build/PACKAGE/out").join(SONAME);
        #[cfg(unix)]
        let _ = std::os::unix::fs::symlink("libgridleap.so", link);
    }
}
