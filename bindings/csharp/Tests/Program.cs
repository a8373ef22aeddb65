using System;
using System.Collections;
using System.Linq;
using System.Reflection;

namespace Gridleap.Tests
{
    // Runs the table of cases, and each public method of ApiTests.
    internal static class Program
    {
        private static int s_passed, s_failed;

        public static void Run(string name, Action test)
        {
            try
            {
                test();
                s_passed++;
            }
            catch (Exception error)
            {
                Console.WriteLine($"FAILED {name}: {error.InnerException ?? error}");
                s_failed++;
            }
        }

        public static void Check(bool holds, object? what = null)
        {
            if (!holds) throw new InvalidOperationException(Show(what));
        }

        public static void Equal<T>(T found, T expected) =>
            Check(Show(found) == Show(expected), $"{Show(found)} is not {Show(expected)}");

        public static T Throws<T>(string words, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                Check(error.Message.Contains(words), $"\"{error.Message}\" lacks \"{words}\"");
                return error;
            }
            throw new InvalidOperationException($"nothing was thrown for \"{words}\"");
        }

        private static string Show(object? value) =>
            value is IEnumerable items and not string ? $"[{string.Join(" ", items.Cast<object>().Select(Show))}]"
                : $"{value}";

        private static int Main()
        {
            Cases.RunAll();
            foreach (MethodInfo test in typeof(ApiTests).GetMethods(BindingFlags.Public | BindingFlags.Static))
                Run(test.Name, () => test.Invoke(null, null));
            Console.WriteLine($"{s_passed} passed, {s_failed} failed");
            return s_failed == 0 ? 0 : 1;
        }
    }
}
