using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Gridleap
{
    internal unsafe delegate ErrorCode Lister<T>(T* buffer, nuint capacity, nuint* count) where T : unmanaged;

    // Native copies of the strings and arrays that one call's settings point to.
    internal sealed unsafe class Buffers : IDisposable
    {
        private readonly List<IntPtr> _blocks = new();

        // All that a call lists. It asks for the count first, and again if the list has grown meanwhile.
        public static T[] ToArray<T>(Lister<T> list) where T : unmanaged
        {
            for (nuint count = 0; ;)
            {
                var items = new T[count];
                fixed (T* buffer = items)
                {
                    ErrorCode code = list(buffer, count, &count);
                    if (code == ErrorCode.ShortBuffer) continue;
                    Errors.Check(code);
                }
                Array.Resize(ref items, (int)count);
                return items;
            }
        }

        public T* Copy<T>(IEnumerable<T>? items, out nuint count) where T : unmanaged
        {
            count = 0;
            if (items == null) return null;
            T[] array = items.ToArray();
            _blocks.Add(Marshal.AllocHGlobal(checked(sizeof(T) * array.Length)));
            array.CopyTo(new Span<T>((T*)_blocks[^1], array.Length));
            count = (nuint)array.Length;
            return (T*)_blocks[^1];
        }

        public T* One<T>(T item) where T : unmanaged => Copy(new[] { item }, out _);

        public byte* Text(string? text) => text == null ? null : Copy(Encoding.UTF8.GetBytes(text + '\0'), out _);

        public byte** Texts(IEnumerable<string>? texts, out nuint count) =>
            (byte**)Copy(texts?.Select(text => (IntPtr)Text(text)), out count);

        public void Dispose() => _blocks.ForEach(Marshal.FreeHGlobal);
    }
}
