using System;
using System.Threading;

namespace Gridleap
{
    /// <summary>A search that runs a slice at a time. The map may be edited between the slices.</summary>
    public sealed unsafe class Search : IDisposable
    {
        private readonly Searchable _map;
        // It has the callbacks.
        private readonly NamedOptions? _options;
        private readonly QueryOptions _slice;
        private FinderHandle? _finder;

        internal Search(Searchable map, FinderHandle finder, NamedOptions? options, CancellationToken cancellation) =>
            (_map, _finder, _options, _slice) =
                (map, finder, options, new QueryOptions { Cancellation = cancellation });

        /// <summary>How often edits have made it start again.</summary>
        public int Restarts
        {
            get
            {
                uint restarts;
                Errors.Check(Native.gridleap_finder_restarts(Finder, &restarts));
                return (int)restarts;
            }
        }

        private FinderHandle Finder => _finder ?? throw new ObjectDisposedException(nameof(Search));

        /// <summary>Expands up to so many nodes. Gives the outcome, or null while there is more to do.</summary>
        public Outcome? Advance(long budget)
        {
            using var call = new Call(_map, _slice, finder: Finder);
            Native.Outcome outcome;
            Errors.Check(Native.gridleap_advance(Finder, _map.Handle, Errors.Count(budget, "the budget"), &outcome),
                _options);
            return outcome.status == SearchStatus.Unfinished ? null : new Outcome(&outcome);
        }

        /// <summary>What the last slice did, if the search is observed.</summary>
        public SearchEvent[] Events() =>
            Buffers.ToArray<SearchEvent>((to, room, count) => Native.gridleap_finder_events(Finder, to, room, count));

        /// <summary>Ends the search, and gives its memory back to the map for the next.</summary>
        public void Dispose()
        {
            if (Interlocked.Exchange(ref _finder, null) is FinderHandle finder) _map.PutBack(finder);
        }
    }
}
