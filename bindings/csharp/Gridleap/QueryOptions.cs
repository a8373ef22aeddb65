using System;
using System.Threading;

namespace Gridleap
{
    /// <summary>
    /// The options of a search, a batch, a range or a field. A call refuses one that it would ignore.
    /// </summary>
    /// <remarks>
    /// The first call after a property is set checks them and copies their collections. Later calls allocate nothing,
    /// so
    /// keep the object and use it again. Threads may share it while none sets a property.
    /// </remarks>
    public sealed partial class QueryOptions
    {
        private NamedOptions? _named;

        /// <summary>Stops a long call, which then throws <see cref="OperationCanceledException"/>.</summary>
        public CancellationToken Cancellation { get; set; }

        internal NamedOptions Named => Volatile.Read(ref _named) ?? Remember(Build(this));

        internal static NamedOptions WithGoal(QueryOptions? options, Func<Cell, bool> isGoal)
        {
            NamedOptions named = Build(options);
            named.Set("goal", cell => isGoal(cell) ? 1 : 0);
            return named;
        }

        private static NamedOptions Build(QueryOptions? options)
        {
            var named = new NamedOptions();
            options?.CopyTo(named);
            return named;
        }

        private NamedOptions Remember(NamedOptions named) =>
            Interlocked.CompareExchange(ref _named, named, null) ?? named;

        private void Changed() => _named = null;
    }
}
