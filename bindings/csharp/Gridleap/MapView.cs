using System;
using System.Threading;

namespace Gridleap
{
    /// <summary>What a <see cref="Map"/> and its profiles answer, beyond what a world does.</summary>
    public abstract unsafe class MapView : Searchable
    {
        private protected MapView(IntPtr map) : base(map) { }

        /// <summary>Whether it has an index.</summary>
        public bool IsPrepared => Info.prepared;

        /// <summary>The bytes that the index holds.</summary>
        public long IndexMemory => (long)Info.index_memory;

        /// <summary>Whether edits have slowed the index so much that preparing again would pay.</summary>
        public bool IsIndexStale
        {
            get
            {
                Flag isStale;
                Errors.Check(Native.gridleap_map_is_index_stale(Handle, &isStale));
                return isStale;
            }
        }

        private protected Native.MapInfo Info
        {
            get
            {
                Native.MapInfo info;
                Errors.Check(Native.gridleap_map_info(Handle, &info));
                return info;
            }
        }

        /// <summary>
        /// The cost of entering a cell, or <see cref="Map.Wall"/>. For a profile, that is what its unit pays there.
        /// </summary>
        public double Cost(Cell cell)
        {
            double cost;
            Errors.Check(Native.gridleap_map_get(Handle, cell, &cost));
            return cost;
        }

        /// <summary>Whether a cell is open.</summary>
        public bool IsOpen(Cell cell) => Cost(cell) != Map.Wall;

        /// <summary>
        /// Counts the separate regions of open cells. With custom moves or anything one-way it is an error.
        /// </summary>
        public long CountRegions()
        {
            nuint count;
            Errors.Check(Native.gridleap_map_regions(Handle, &count));
            return (long)count;
        }

        /// <summary>
        /// Finds a path from each start to the goal in the same place, on up to <see cref="QueryOptions.Threads"/>
        /// threads.
        /// </summary>
        public Outcome[] FindMany(ReadOnlySpan<Cell> starts, ReadOnlySpan<Cell> goals, QueryOptions? options = null)
        {
            if (starts.Length != goals.Length)
                throw new GridleapException(
                    ErrorCode.Invalid, $"there are {starts.Length} starts but {goals.Length} goals");
            using var call = new Call(this, options);
            var outcomes = new Outcome[starts.Length];
            nuint count = (nuint)starts.Length, threads = (nuint)(options?.Threads ?? 0);
            fixed (Cell* from = starts, to = goals)
            fixed (Native.Outcome* found = new Native.Outcome[count])
            {
                Errors.Check(Native.gridleap_find_many(
                    call.Finder, Handle, from, to, count, &call.Options, threads, found));
                for (int query = 0; query < outcomes.Length; query++) outcomes[query] = new Outcome(found + query);
            }
            return outcomes;
        }

        /// <summary>
        /// Timed paths from each start to the goal in the same place, or to one goal for all, on which no two units
        /// collide.
        /// </summary>
        /// <param name="starts">Where each unit begins.</param>
        /// <param name="goals">One goal for each, or one for all.</param>
        /// <param name="effort">How much work to spend on a cheaper plan, from 0 to 10,000.</param>
        /// <param name="cancellation">Stops the planning.</param>
        public CrowdPlan PlanCrowd(ReadOnlySpan<Cell> starts, ReadOnlySpan<Cell> goals, int effort = 0,
            CancellationToken cancellation = default)
        {
            using var call = new Call(this, new QueryOptions { Cancellation = cancellation });
            var settings = new Native.PlanSettings { effort = (uint)Errors.Count(effort, "the effort") };
            IntPtr plan;
            fixed (Cell* from = starts, to = goals)
                Errors.Check(Native.gridleap_plan_crowd(
                    call.Finder, Handle, from, (nuint)starts.Length, to, (nuint)goals.Length, &settings, &plan));
            using var handle = new PlanHandle(plan);
            return new CrowdPlan(handle, starts.Length);
        }

        /// <summary>
        /// Builds now the tables that the first search with these options would build. No answer depends on it.
        /// </summary>
        public void WarmUp(QueryOptions? options = null)
        {
            using var call = new Call(this, options);
            Errors.Check(Native.gridleap_map_warm_up_for(Handle, &call.Options));
        }

        /// <summary>
        /// Builds an index that makes the same exact searches many times faster. It counts as an edit.
        /// </summary>
        public void Prepare(IndexOptions? options = null) =>
            (options ?? new IndexOptions()).Run(native => Native.gridleap_map_prepare(Handle, native));

        /// <summary>
        /// Does about so many nanoseconds' worth of <see cref="Prepare"/>, and tells whether that finished the index.
        /// </summary>
        public bool PrepareSlice(long work, IndexOptions? options = null)
        {
            Flag* isFinished = stackalloc Flag[1];
            (options ?? new IndexOptions()).Run(native =>
                Native.gridleap_map_prepare_slice(Handle, Errors.Count(work, "the work"), native, isFinished));
            return *isFinished;
        }
    }
}
