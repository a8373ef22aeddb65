using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Gridleap
{
    // The rest is generated from the C header.
    internal static unsafe partial class Native
    {
        // On Windows, "gridleap" would name this assembly's own file.
        private const string Library = "gridleap_native";

        private static string[] s_names = { "" };

        public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        // One of the library's few fixed phrases, which takes no allocation once it has been seen.
        public static string Name(byte* text)
        {
            string[] names = Volatile.Read(ref s_names);
            foreach (string name in names)
            {
                int same = 0;
                while (same < name.Length && name[same] == text[same]) same++;
                if (same == name.Length && text[same] == 0) return name;
            }
            Array.Resize(ref names, names.Length + 1);
            names[^1] = Text(text);
            Volatile.Write(ref s_names, names);
            return names[^1];
        }
    }

    // C's bool. C#'s would make a struct need marshalling.
    internal struct Flag
    {
        private byte _value;

        public static implicit operator bool(Flag flag) => flag._value != 0;

        public static implicit operator Flag(bool value) => new() { _value = value ? (byte)1 : (byte)0 };
    }
}
