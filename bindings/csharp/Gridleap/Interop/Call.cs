using System;
using System.Threading;

namespace Gridleap
{
    // What one search borrows: a finder, and the handles that its options point to.
    internal unsafe ref struct Call
    {
        private static readonly Native.Options s_defaults = Native.gridleap_default_options();

        private readonly Searchable _owner;
        private readonly bool _ownsFinder;
        private Handle? _named, _avoid, _goals;
        private CancelFlag? _cancel;

        public Native.Options Options;

        // The call has a finder from its owner's pool unless it is given one.
        public Call(Searchable owner, QueryOptions? options, in Goals goals = default, FinderHandle? finder = null)
        {
            this = default;
            (_owner, _ownsFinder, Options) = (owner, finder == null, s_defaults);
            Named = goals.Test != null ? QueryOptions.WithGoal(options, goals.Test) : options?.Named;
            Finder = finder ?? owner.TakeFinder();
            try
            {
                Options.named = Lend(Named?.Handle, ref _named);
                Options.avoid = Lend(options?.Avoid?.Handle, ref _avoid);
                Options.goal_set = Lend(goals.Set?.Handle, ref _goals);
                if (options != null) Follow(options.Cancellation);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public FinderHandle Finder { get; }

        // It has the callbacks, so a search or a field that goes on must keep it.
        public NamedOptions? Named { get; }

        private void Follow(CancellationToken token)
        {
            if (!token.CanBeCanceled) return;
            token.ThrowIfCancellationRequested();
            _cancel = new CancelFlag(token);
            Errors.Check(Native.gridleap_finder_set_cancel_flag(Finder, _cancel.Handle));
        }

        public readonly void Dispose()
        {
            _named?.DangerousRelease();
            _avoid?.DangerousRelease();
            _goals?.DangerousRelease();
            if (_cancel != null) Native.gridleap_finder_set_cancel_flag(Finder, CancelFlag.None);
            _cancel?.Dispose();
            if (_ownsFinder) _owner.PutBack(Finder);
            GC.KeepAlive(Named);
            GC.KeepAlive(_owner);
        }

        private static IntPtr Lend(Handle? handle, ref Handle? lent)
        {
            IntPtr pointer = handle?.Lend() ?? IntPtr.Zero;
            lent = handle;
            return pointer;
        }
    }
}
