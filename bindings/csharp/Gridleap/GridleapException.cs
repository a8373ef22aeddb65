using System;

namespace Gridleap
{
    /// <summary>A call was refused or failed. It has changed no map. Finding no path is not a failure.</summary>
    public sealed class GridleapException : Exception
    {
        internal GridleapException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>The class of the failure. The message names its cause.</summary>
        public ErrorCode Code { get; }
    }
}
