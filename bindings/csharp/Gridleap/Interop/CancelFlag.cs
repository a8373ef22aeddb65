using System;
using System.Threading;

namespace Gridleap
{
    // A native flag that follows a token.
    internal sealed class CancelFlag : IDisposable
    {
        public static readonly CancelFlagHandle None = new(IntPtr.Zero, owns: false);

        private readonly CancellationTokenRegistration _registration;

        public CancelFlag(CancellationToken token) => _registration = token.Register(Raise);

        public CancelFlagHandle Handle { get; } = new(Native.gridleap_cancel_flag_new());

        public void Raise() => Errors.Check(Native.gridleap_cancel_flag_set(Handle, true));

        public void Dispose()
        {
            _registration.Dispose();
            Handle.Dispose();
        }
    }
}
