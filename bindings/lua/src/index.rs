//! The index, for maps that stay.

use crate::arguments::Arguments;
use crate::call::{Caller, Exports, Result, tell_collector};
use crate::map::this;
use gridleap::{IndexBudget, Map};
use mlua::Lua;

pub fn export(class: &Exports) -> mlua::Result<()> {
    class.add("prepare", prepare)?;
    class.add("is_prepared", |_, arguments| Ok(this(arguments)?.is_prepared()))?;
    class.add("index_kind", |_, arguments| Ok(this(arguments)?.index_kind().to_string()))?;
    class.add("index_memory", |_, arguments| Ok(this(arguments)?.index_memory()))
}

fn prepare(lua: &Lua, arguments: &mut Arguments) -> Result<String> {
    let (mut map, mut settings) = (arguments.borrow_mut::<Map>("a map")?, arguments.settings()?);
    let usual = IndexBudget::default();
    let memory = settings.take_count("memory")?.map_or(usual.memory, |bytes| bytes.try_into().unwrap_or(usize::MAX));
    let budget = IndexBudget { memory, work: settings.take_count("work")? };
    let threads = settings.take_count("threads")?.unwrap_or(0) as usize;
    let (progress, caller) = (settings.take_function("progress")?, Caller::new(lua));
    settings.end("memory, work, threads, progress")?;

    let mut told = Ok(());
    let kind = gridleap_host::prepare(&mut map, &budget, threads, |fraction| {
        if let Some(progress) = progress.as_ref().filter(|_| told.is_ok()) {
            told = caller.call(progress, fraction).map(drop);
        }
    })?;
    tell_collector(lua, map.index_memory())?;
    told.map(|()| kind.to_string())
}
