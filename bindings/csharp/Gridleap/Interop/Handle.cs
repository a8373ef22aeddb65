using System;
using System.Runtime.InteropServices;

namespace Gridleap
{
    internal abstract class Handle : SafeHandle
    {
        protected Handle(IntPtr pointer, bool owns) : base(IntPtr.Zero, owns) => SetHandle(pointer);

        public override bool IsInvalid => handle == IntPtr.Zero;

        // The pointer for a struct's field, which the marshaller does not protect. It lasts until DangerousRelease.
        public IntPtr Lend()
        {
            bool isLent = false;
            DangerousAddRef(ref isLent);
            return handle;
        }
    }
}
