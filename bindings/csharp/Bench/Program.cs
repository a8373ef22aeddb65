using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Gridleap.Bench
{
    // Times a query into the caller's buffer beside the same from C. The arguments are Moving AI maps, each with its
    // scenario beside it. docs/speed.md has the commands.
    internal static unsafe class Program
    {
        private const int Queries = 500, Group = 25, Passes = 30;

        private static readonly Cell[] s_cells = new Cell[1 << 16];

        [DllImport("loop")]
        private static extern long find_all(
            IntPtr finder, SafeHandle map, Cell* ends, int queries, Cell* cells, int capacity);

        [DllImport("gridleap_native")]
        private static extern IntPtr gridleap_finder_new();

        private static void Main(string[] files)
        {
            Console.WriteLine($"{"Microseconds a query",-32}{"C",8}{"C#",8}");
            foreach (string file in files)
            {
                using Map map = Map.Load(file);
                Cell[] ends = ReadScenario(file + ".scen");
                Compare(Path.GetFileName(file), map, ends);
                map.Prepare();
                Compare("  prepared", map, ends);
            }
        }

        private static Cell[] ReadScenario(string file)
        {
            string[] lines = File.ReadLines(file).Where(line => line.Contains('\t')).ToArray();
            return Enumerable.Range(0, Queries).SelectMany(query =>
            {
                int[] numbers = lines[query * lines.Length / Queries].Split('\t').Skip(4).Take(4)
                    .Select(text => int.Parse(text, CultureInfo.InvariantCulture)).ToArray();
                return new Cell[] { (numbers[0], numbers[1]), (numbers[2], numbers[3]) };
            }).ToArray();
        }

        private static void Compare(string title, Map map, Cell[] ends)
        {
            IntPtr finder = gridleap_finder_new();
            var handle = (SafeHandle)typeof(Searchable)
                .GetProperty("Handle", BindingFlags.NonPublic | BindingFlags.Instance)!.GetValue(map)!;
            long[] fromC = Enumerable.Repeat(long.MaxValue, Queries / Group).ToArray(), fromCSharp = fromC.ToArray();
            for (int pass = 0; pass < Passes; pass++)
            {
                long total = 0;
                TimeGroups(fromC, first =>
                {
                    fixed (Cell* from = &ends[2 * first], cells = s_cells)
                        total += find_all(finder, handle, from, Group, cells, s_cells.Length);
                });
                TimeGroups(fromCSharp, first =>
                {
                    for (int query = first; query < first + Group; query++)
                        total -= map.Find(ends[2 * query], ends[2 * query + 1], s_cells).CellCount;
                });
                if (total != 0) throw new InvalidOperationException("the paths differ");
            }
            double c = Microseconds(fromC), cSharp = Microseconds(fromCSharp);
            Console.WriteLine($"{title,-32}{c,8:F2}{cSharp,8:F2}{cSharp / c,8:F2}x");
        }

        // Keeps each group's best time. A group is short, so other programs seldom interrupt it.
        private static void TimeGroups(long[] best, Action<int> run)
        {
            for (int group = 0; group < best.Length; group++)
            {
                long began = Stopwatch.GetTimestamp();
                run(group * Group);
                best[group] = Math.Min(best[group], Stopwatch.GetTimestamp() - began);
            }
        }

        private static double Microseconds(long[] best) => best.Sum() * 1e6 / Stopwatch.Frequency / Queries;
    }
}
