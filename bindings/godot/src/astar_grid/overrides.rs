//! Calls to a script's `_compute_cost` and `_estimate_cost`.
//!
//! A search makes one for each step. godot-rust's safe calls allocate, and look the name up in the class as well as
//! in the script, so these go straight to the engine.

use super::GridleapAStarGrid2D;
use godot::prelude::*;
use godot::sys;

/// A method that the script of a grid has, for as long as the grid is borrowed.
pub struct Override<'a> {
    object: sys::GDExtensionObjectPtr,
    name: &'a StringName,
}

impl GridleapAStarGrid2D {
    pub(super) fn overridden<'a>(&'a self, name: &'a StringName) -> Option<Override<'a>> {
        let object = self.base().obj_sys();
        // SAFETY: The grid is borrowed, so its object is alive.
        let is_there = unsafe { sys::interface_fn!(object_has_script_method)(object.cast_const(), name.string_sys()) };
        (is_there != 0).then_some(Override { object, name })
    }
}

impl Override<'_> {
    /// `None` if the script gives no number.
    pub fn call(&self, from: Vector2i, to: Vector2i) -> Option<f64> {
        let arguments = [from.to_variant(), to.to_variant()];
        let pointers = arguments.each_ref().map(Variant::var_sys);
        let (mut answer, mut error) = (Variant::nil(), sys::default_call_error());
        // SAFETY: The object and both arguments are alive. The engine writes over `answer`, which owns nothing.
        unsafe {
            sys::interface_fn!(object_call_script_method)(
                self.object,
                self.name.string_sys(),
                pointers.as_ptr(),
                2,
                answer.var_sys_mut().cast(),
                &raw mut error,
            );
        }
        if error.error != sys::GDEXTENSION_CALL_OK {
            sys::panic_call_error(&error, &self.name.to_string(), &[VariantType::VECTOR2I; 2]);
        }
        answer.try_to().or_else(|_| answer.try_to_relaxed()).ok()
    }
}
