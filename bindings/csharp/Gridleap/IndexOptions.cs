using System;
using System.Threading;

namespace Gridleap
{
    /// <summary>How to build an index. Each 0 stands for the default.</summary>
    public sealed class IndexOptions
    {
        internal unsafe delegate ErrorCode Builder(Native.IndexOptions* options);

        /// <summary>The most bytes that the index may hold.</summary>
        public long MaxBytes { get; set; }

        /// <summary>The most work for each kind of index tried, in steps of about a nanosecond.</summary>
        public long MaxWork { get; set; }

        /// <summary>The most threads to use. The default is every core.</summary>
        public int Threads { get; set; }

        /// <summary>Is told the fraction done, on the calling thread.</summary>
        public Action<double>? Progress { get; set; }

        /// <summary>Stops the building, which then throws <see cref="OperationCanceledException"/>.</summary>
        public CancellationToken Cancellation { get; set; }

        internal unsafe void Run(Builder build)
        {
            using var cancel = new CancelFlag(Cancellation);
            var user = new UserData(new Action<double>(done =>
            {
                try
                {
                    Progress?.Invoke(done);
                }
                catch
                {
                    cancel.Raise();
                    throw;
                }
            }));
            var native = new Native.IndexOptions
            {
                max_bytes = (nuint)Math.Min(Errors.Count(MaxBytes, nameof(MaxBytes)), ~(nuint)0),
                max_work = Errors.Count(MaxWork, nameof(MaxWork)),
                threads = (nuint)Errors.Count(Threads, nameof(Threads)),
                progress = Callbacks.Progress,
                user = user.Pointer,
                cancel = cancel.Handle.DangerousGetHandle(),
            };
            Errors.Check(build(&native), user);
            // The last report may come too late to stop the building.
            Errors.ThrowFromCallback();
        }
    }
}
