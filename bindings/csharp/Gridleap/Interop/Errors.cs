using System;
using System.Runtime.ExceptionServices;

namespace Gridleap
{
    internal static class Errors
    {
        [ThreadStatic] private static Exception? t_fromCallback;

        // Throws if a call failed. `owner` has the callbacks that the call may have used, so it must live until now.
        public static void Check(ErrorCode code, object? owner = null)
        {
            GC.KeepAlive(owner);
            if (code != ErrorCode.None) Throw(code);
        }

        // Keeps what a callback threw, and gives the answer that tells the library so.
        public static T Keep<T>(Exception error, T failure)
        {
            t_fromCallback ??= error;
            return failure;
        }

        public static void ThrowFromCallback()
        {
            Exception? error = t_fromCallback;
            t_fromCallback = null;
            if (error != null) ExceptionDispatchInfo.Throw(error);
        }

        public static ulong Count(long count, string name) =>
            count >= 0 ? (ulong)count
                : throw new GridleapException(ErrorCode.Invalid, $"{name} is {count}, but must be 0 or more");

        private static unsafe void Throw(ErrorCode code)
        {
            ThrowFromCallback();
            string message = Native.Text(Native.gridleap_message());
            throw code == ErrorCode.Cancelled ? new OperationCanceledException(message)
                : new GridleapException(code, message);
        }
    }
}
