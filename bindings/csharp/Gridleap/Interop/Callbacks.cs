using System;
using System.Runtime.InteropServices;

namespace Gridleap
{
    // Ahead-of-time compilers know this attribute by its name, and make a native entry for each method that has it.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    // What a callback's `user` pointer leads to. The pointer is weak, so that a delegate which refers to its own world
    // or options does not keep them for ever. Whoever makes the native call must keep this object alive.
    internal sealed class UserData
    {
        private readonly object _target;
        private GCHandle _self;

        public UserData(object target) => (_target, _self) = (target, GCHandle.Alloc(this, GCHandleType.Weak));

        ~UserData() => _self.Free();

        public unsafe void* Pointer => (void*)GCHandle.ToIntPtr(_self);

        public static unsafe T Target<T>(void* user) =>
            (T)((UserData)GCHandle.FromIntPtr((IntPtr)user).Target!)._target;
    }

    // The only methods that the library calls. They are static, since a closure would need code that is made at run
    // time. An exception must not pass through native frames, so each is kept, and thrown once the library has
    // returned.
    internal static unsafe class Callbacks
    {
        private const CallingConvention C = CallingConvention.Cdecl;

        public static readonly IntPtr Named = Keep<NamedEntry>(OnNamed);
        public static readonly IntPtr StepRule = Keep<StepEntry>(OnStep);
        public static readonly IntPtr ChooseMoves = Keep<ChooseEntry>(OnChoose);
        public static readonly IntPtr WorldCell = Keep<CellEntry>(OnCell);
        public static readonly IntPtr WorldChunk = Keep<ChunkEntry>(OnChunk);
        public static readonly IntPtr Progress = Keep<ProgressEntry>(OnProgress);

        public delegate double OfCells(Cell* cells);

        [UnmanagedFunctionPointer(C)] private delegate double NamedEntry(void* user, Cell* cells);
        [UnmanagedFunctionPointer(C)] private delegate double StepEntry(void* user, Cell from, Cell to);
        [UnmanagedFunctionPointer(C)] private delegate int ChooseEntry(void* user, Cell at);
        [UnmanagedFunctionPointer(C)] private delegate double CellEntry(void* user, Cell at);
        [UnmanagedFunctionPointer(C)] private delegate int ChunkEntry(void* user, Cell chunk, byte* kinds, nuint count);
        [UnmanagedFunctionPointer(C)] private delegate void ProgressEntry(void* user, double done);

        private static IntPtr Keep<T>(T entry) where T : Delegate
        {
            GCHandle.Alloc(entry);
            return Marshal.GetFunctionPointerForDelegate(entry);
        }

        [MonoPInvokeCallback(typeof(NamedEntry))]
        private static double OnNamed(void* user, Cell* cells)
        {
            try { return UserData.Target<OfCells>(user)(cells); }
            catch (Exception error) { return Errors.Keep(error, double.NaN); }
        }

        [MonoPInvokeCallback(typeof(StepEntry))]
        private static double OnStep(void* user, Cell from, Cell to)
        {
            try { return UserData.Target<QueryOptions>(user).StepRule!(from, to); }
            catch (Exception error) { return Errors.Keep(error, double.NaN); }
        }

        [MonoPInvokeCallback(typeof(ChooseEntry))]
        private static int OnChoose(void* user, Cell at)
        {
            try { return UserData.Target<QueryOptions>(user).ChooseMoves!(at); }
            catch (Exception error) { return Errors.Keep(error, -1); }
        }

        [MonoPInvokeCallback(typeof(CellEntry))]
        private static double OnCell(void* user, Cell at)
        {
            try { return UserData.Target<Func<Cell, double>>(user)(at); }
            catch (Exception error) { return Errors.Keep(error, double.NaN); }
        }

        [MonoPInvokeCallback(typeof(ChunkEntry))]
        private static int OnChunk(void* user, Cell chunk, byte* kinds, nuint count)
        {
            try { return UserData.Target<ChunkLoader>(user)(chunk, new Span<byte>(kinds, (int)count)) ? 1 : 0; }
            catch (Exception error) { return Errors.Keep(error, -1); }
        }

        [MonoPInvokeCallback(typeof(ProgressEntry))]
        private static void OnProgress(void* user, double done)
        {
            try { UserData.Target<Action<double>>(user)(done); }
            catch (Exception error) { Errors.Keep(error, 0); }
        }
    }
}
