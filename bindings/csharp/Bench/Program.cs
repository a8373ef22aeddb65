using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Gridleap.Bench
{
    // Times a query into the caller's buffer beside the same from C, and then the other calls: Bench.dll [SEED [MAP...]]
    // Each MAP is a Moving AI map with a .scen file beside it, to use in place of the generated ones.
    // bench/all.sh builds and runs it.
    internal static unsafe class Program
    {
        private const int Group = 25;
        private const double Seconds = 0.3;

        private static readonly Cell[] s_cells = new Cell[1 << 16];
        private static readonly IntPtr s_finder = gridleap_finder_new();

        [DllImport("loop")]
        private static extern long find_all(
            IntPtr finder, SafeHandle map, Cell* ends, int queries, Cell* cells, int capacity);

        [DllImport("gridleap_native")]
        private static extern IntPtr gridleap_finder_new();

        private static void Main(string[] arguments)
        {
            var dice = new Random(int.Parse(arguments.FirstOrDefault() ?? "1", CultureInfo.InvariantCulture));
            Course[] courses = arguments.Length > 1 ? arguments.Skip(1).Select(Course.Read).ToArray()
                : new[] { Course.Generate(dice, 30, 1), Course.Generate(dice, 512, 16) };
            foreach (Course course in courses)
            {
                Console.WriteLine($"\n{course.Title + ", microseconds",-32}{"C",10}{"C#",10}");
                CompareQueries(course, dice);
                TimeOtherCalls(course);
            }
        }

        private static void CompareQueries(Course course, Random dice)
        {
            using Map prepared = course.Map.Copy(), terrain = course.Map.Copy(), hills = course.Hills();
            using World chunks = course.HillsInChunks();
            prepared.Prepare();
            foreach (Cell at in course.Cells())
            {
                terrain.SetCost(at, terrain.Cost(at) * dice.Next(1, 10));
                course.Map.SetKind(at, (byte)dice.Next(9));
            }
            using var profile = new Profile(course.Map, new ProfileOptions { Costs = { [1] = 2, [2] = 5 } });
            Cell[] some = course.Ends[..(2 * Group)], walks = some.Select(course.Ground).ToArray();
            Compare("Find", course.Map, course.Ends);
            Compare("prepared", prepared, course.Ends);
            Compare("terrain", terrain, some);
            Compare("a profile with costs", profile, some);
            Compare("a walker on hills", hills, walks);
            Compare("the same in chunks", chunks, walks);
        }

        private static void TimeOtherCalls(Course course)
        {
            (Map map, Cell[] ends) = (course.Map, course.Ends);
            using var avoided = new CellSet(ends.AsSpan(ends.Length - 20));
            void Find(string title, QueryOptions options) =>
                Time(title, ends, (start, goal) => map.Find(start, goal, s_cells, options));
            Find("20 cells to avoid", new QueryOptions { Avoid = avoided });
            Find("TurnCost", new QueryOptions { TurnCost = 1 });
            Find("FewestTurns", new QueryOptions { FewestTurns = true });
            Find("PointsPerRound", new QueryOptions { PointsPerRound = 6 });
            Time("Field", ends, (_, goal) => map.Field(goal).Dispose());

            using Field field = map.Field(ends[^1]);
            Time("two edits and repairs", ends, (start, goal) =>
            {
                map.SetOpen(start, false);
                field.Next(goal);
                map.SetOpen(start, true);
                field.Next(goal);
            });

            using var crowd = new Crowd(map);
            Cell[] starts = ends.Distinct().Take(100).ToArray(), goals = starts.Reverse().ToArray();
            int[] units = starts.Select(start => crowd.Add(start)).ToArray();
            var states = new CrowdUnit[units.Length];
            Time("PlanCrowd, 100 units", ends, (_, _) => map.PlanCrowd(starts, goals));
            Time("their order and a tick", ends, (_, goal) =>
            {
                crowd.Send(units, goal);
                crowd.Step();
                crowd.CopyUnits(states);
            });
        }

        private static void Time(string title, Cell[] ends, Action<Cell, Cell> call)
        {
            call(ends[0], ends[1]);
            int calls = 0;
            var clock = Stopwatch.StartNew();
            for (; clock.Elapsed.TotalSeconds < Seconds; calls++)
                call(ends[2 * calls % ends.Length], ends[(2 * calls + 1) % ends.Length]);
            Console.WriteLine($"  {title,-40}{clock.Elapsed.TotalSeconds * 1e6 / calls,10:F2}");
        }

        private static void Compare(string title, Searchable map, Cell[] ends)
        {
            var handle = (SafeHandle)typeof(Searchable)
                .GetProperty("Handle", BindingFlags.NonPublic | BindingFlags.Instance)!.GetValue(map)!;
            long[] fromC = Enumerable.Repeat(long.MaxValue, ends.Length / 2 / Group).ToArray();
            long[] fromCSharp = fromC.ToArray();
            // The first pass builds tables and reads chunks.
            var clock = Stopwatch.StartNew();
            for (int pass = 0; pass < 3 || clock.Elapsed.TotalSeconds < 2 * Seconds; pass++)
            {
                long total = 0;
                TimeGroups(fromC, first =>
                {
                    fixed (Cell* from = &ends[2 * first], cells = s_cells)
                        total += find_all(s_finder, handle, from, Group, cells, s_cells.Length);
                });
                TimeGroups(fromCSharp, first =>
                {
                    for (int query = first; query < first + Group; query++)
                        total -= map.Find(ends[2 * query], ends[2 * query + 1], s_cells).CellCount;
                });
                if (total != 0) throw new InvalidOperationException("the paths differ");
            }
            double c = Microseconds(fromC), cSharp = Microseconds(fromCSharp);
            Console.WriteLine($"  {title,-30}{c,10:F2}{cSharp,10:F2}{cSharp / c,8:F2}x");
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

        private static double Microseconds(long[] best) =>
            best.Sum() * 1e6 / Stopwatch.Frequency / (best.Length * Group);
    }
}
