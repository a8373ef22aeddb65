//! What the planner borrows while it works on a query.

use super::{Settings, Workspace};
use crate::scene::{UnitScene, View};
use crate::{Query, Result};

/// What a job borrows for the length of one call.
pub(crate) struct Call<'a> {
    pub unit: &'a UnitScene<'a>,
    pub query: &'a Query,
    pub settings: &'a Settings,
    pub workspace: &'a mut Workspace,
}

impl Call<'_> {
    /// Does some work on a query.
    #[inline]
    pub fn make<T>(
        view: View,
        query: &Query,
        settings: &Settings,
        workspace: &mut Option<Box<Workspace>>,
        work: impl FnOnce(&mut Call) -> Result<T>,
    ) -> Result<T> {
        Workspace::lend(workspace, |workspace| {
            let cancel = settings.cancel.as_ref();
            view.with_overlay(&query.overlay)
                .with_unit(&query.footprint, cancel, |unit| work(&mut Call { unit, query, settings, workspace }))
        })
    }
}
