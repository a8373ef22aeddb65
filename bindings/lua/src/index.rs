//! The index, for maps that stay.

use crate::arguments::Arguments;
use crate::call::{Caller, Exports, Result, tell_collector};
use crate::map::this;
use gridleap::{IndexBudget, Map};
use gridleap_host::with_threads;
use mlua::Lua;
use std::sync::mpsc;

pub fn export(class: &Exports) -> mlua::Result<()> {
    class.add("prepare", prepare)?;
    class.add("is_prepared", |_, arguments| Ok(this(arguments)?.is_prepared()))?;
    class.add("index_kind", |_, arguments| Ok(this(arguments)?.index_kind().to_string()))?;
    class.add("index_memory", |_, arguments| Ok(this(arguments)?.index_memory()))
}

fn prepare(lua: &Lua, arguments: &mut Arguments) -> Result<String> {
    let (mut held, mut settings) = (arguments.borrow_mut::<Map>("a map")?, arguments.settings()?);
    let usual = IndexBudget::default();
    let memory = settings.take_count("memory")?.map_or(usual.memory, |bytes| bytes.try_into().unwrap_or(usize::MAX));
    let budget = IndexBudget { memory, work: settings.take_count("work")?.unwrap_or(usual.work) };
    let threads = settings.take_count("threads")?.unwrap_or(0) as usize;
    let (progress, caller) = (settings.take_function("progress")?, Caller::new(lua));
    settings.end("memory, work, threads, progress")?;

    // Lua may be called only on this thread, so it waits here for news of the work.
    let (map, (tell, news)) = (&mut *held, mpsc::channel());
    let kind = std::thread::scope(|scope| {
        let build = move || map.prepare_with(&budget, |fraction| _ = tell.send(fraction));
        let builder = scope.spawn(move || with_threads(threads, usize::MAX, build));
        if let Some(progress) = progress {
            news.iter().try_for_each(|fraction| caller.call(&progress, fraction).map(drop))?;
        }
        Result::Ok(builder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })?;
    tell_collector(lua, held.index_memory())?;
    Ok(kind.to_string())
}
