using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using static Gridleap.Tests.Program;

namespace Gridleap.Tests
{
    // What the table of cases does not reach: buffers, callbacks, lifetimes, threads and crowds.
    internal static class ApiTests
    {
        private static readonly Cell s_start = (0, 0), s_goal = (4, 0);

        public static void AWarmQueryAllocatesNothing()
        {
            using Map map = Room();
            using var taken = new CellSet(new Cell[] { (1, 1) });
            var options = new QueryOptions { Avoid = taken, Nearest = true, StepRule = (_, _) => 0 };
            using GridPath path = map.Find(s_start, s_goal).Path!;
            using Field field = map.Field(s_goal);
            var cells = new Cell[16];
            double Ask() =>
                map.Find(s_start, s_goal, cells).CellCount + map.Find(s_start, (2, 0), cells, options)
                    .Cost + map.Distance(s_start, taken)
                + field.Cost(s_start) + (map.IsPathOpen(path, 1) ? 1 : 0);
            Ask();
            long before = GC.GetAllocatedBytesForCurrentThread();
            double sum = 0;
            for (int query = 0; query < 1000; query++) sum += Ask();
            Equal((GC.GetAllocatedBytesForCurrentThread() - before, sum), (0, 21_000));
        }

        public static void AShortBufferIsRefused()
        {
            using Map map = Room();
            var cells = new Cell[9];
            Equal(Throws<GridleapException>("9", () => map.Find(s_start, s_goal, cells.AsSpan(1))).Code,
                ErrorCode.ShortBuffer);
            Throws<GridleapException>("9", () => map.Find(s_start, s_goal, Span<Cell>.Empty));
            Outcome outcome = map.Find(s_start, s_goal, cells);
            Equal((outcome.CellCount, outcome.Path, cells[8]), (9, null, s_goal));
            Equal(map.Find(s_start, (2, 0), cells).CellCount, 0);
        }

        public static void OptionsFollowTheirPropertiesAndSets()
        {
            using Map map = Room();
            var options = new QueryOptions { MaxCost = 7, Avoid = new CellSet() };
            Equal(map.Find(s_start, s_goal, options).Reason, "max-cost");
            options.MaxCost = null;
            Equal(map.Distance(s_start, s_goal, options), 8);
            options.Avoid.Add((2, 2));
            Equal(map.Distance(s_start, s_goal, options), Map.Wall);
            options.Avoid.Dispose();
            Throws<ObjectDisposedException>("", () => map.Find(s_start, s_goal, options));
            Throws<GridleapException>(
                "max_steps is -1", () => map.Find(s_start, s_goal, new QueryOptions { MaxSteps = -1 }));
            Throws<GridleapException>(
                "99", () => map.Find(s_start, s_goal, new QueryOptions { Algorithm = (Algorithm)99 }));
            Throws<GridleapException>("is -1", () => _ = new Map(-1, 1));
        }

        public static void CallbacksSteerAndMaySearchAgain()
        {
            using Map map = Room();
            var options =
                new QueryOptions { StepRule = (from, to) => map.Distance(from, to), HeuristicFunction = (_, _) => 0 };
            Outcome outcome = map.Find(s_start, s_goal, options);
            Equal((outcome.Cost, map.Price(outcome.Path!, (_, _) => 2)), (16, 24));
            Equal(map.Find(s_start, Goals.Where(cell => cell.X == 3)).Goal, (3, 2));
            map.SetMovement(new Movement { Offsets = new Move[] { new((0, 1)), new((1, 0)) { List = 1 } } });
            outcome = map.Find(s_start, (4, 2), new QueryOptions { ChooseMoves = cell => cell.Y / 2 });
            Equal((outcome.Cost, map.IsPathOpen(outcome.Path!, chooseMoves: _ => 0)), (6, false));
        }

        public static void ExceptionsComeOutOfCallbacks()
        {
            using Map map = Room();
            Throws<FormatException>("mine", () =>
                map.Find(s_start, s_goal, new QueryOptions { StepRule = (_, _) => throw new FormatException("mine") }));
            Throws<FormatException>(
                "mine", () => new World(_ => throw new FormatException("mine")).Find(s_start, s_goal));
            Throws<FormatException>(
                "mine", () => map.Prepare(new IndexOptions { Progress = _ => throw new FormatException("mine") }));
            bool Vandalise(Cell cell)
            {
                map.SetOpen(cell, false);
                return false;
            }
            Equal(Throws<GridleapException>("", () => map.Find(s_start, Goals.Where(Vandalise))).Code, ErrorCode.InUse);
            Equal(map.Distance(s_start, s_goal), 8);
        }

        public static void EveryNativeCallbackSuitsAheadOfTimeCompilation()
        {
            Type callbacks = typeof(Map).Assembly.GetType("Gridleap.Callbacks")!;
            var entries = callbacks.GetMethods(BindingFlags.NonPublic | BindingFlags.Static)
                .Where(method => method.GetCustomAttributes()
                    .Any(attribute => attribute.GetType().Name == "MonoPInvokeCallbackAttribute"));
            Equal(entries.Count(), callbacks.GetFields().Length);
            var imports = typeof(Map).Assembly.GetType("Gridleap.Native")!.GetMethods()
                .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));
            Check(!imports.SelectMany(method => method.GetParameters())
                .Any(parameter => parameter.ParameterType.IsSubclassOf(typeof(Delegate))));
            // Each is also found in the library.
            imports.ToList().ForEach(System.Runtime.InteropServices.Marshal.Prelink);
        }

        public static void WhatGoesOnKeepsItsCallbacksAlive()
        {
            double toll = 1;
            var bounds = new WorldOptions { Bounds = (s_start, s_goal) };
            Search search = new World(_ => toll, bounds)
                .Search(s_start, s_goal, new QueryOptions { StepRule = (_, _) => toll }, observe: true);
            Field field = new World(_ => toll, bounds)
                .Field(s_goal, new QueryOptions { StepRule = (_, _) => toll, Deferred = true });
            Collect();
            Equal((search.Advance(99)?.Cost, search.Events()[0].At, search.Restarts, field.Cost(s_start)),
                (8, s_start, 0, 8));
            search.Dispose();
            Throws<ObjectDisposedException>("", () => search.Advance(1));
        }

        public static void AWorldThatItsOwnCallbackHoldsIsCollected()
        {
            WeakReference? dropped = null;
            // Mono takes any word on a living thread's stack for a reference.
            var thread = new Thread(() =>
            {
                World? world = null;
                world = new World(_ => world == null ? Map.Wall : 1);
                world.Find(s_start, s_goal);
                dropped = new WeakReference(world);
            });
            thread.Start();
            thread.Join();
            Check(SpinWait.SpinUntil(() => Collect() && !dropped!.IsAlive, TimeSpan.FromSeconds(30)));
        }

        public static void AProfileOutlivesItsMap()
        {
            Map map = Room();
            using var snail = new Profile(map, new ProfileOptions { Costs = { [0] = 2 } });
            map.Dispose();
            Throws<ObjectDisposedException>("", () => map.Find(s_start, s_goal));
            Equal(snail.Distance(s_start, s_goal), 16);
        }

        public static void ThreadsShareAMapAndItsOptions()
        {
            using Map map = Room();
            var options = new QueryOptions { StepRule = (_, _) => 1 };
            Parallel.For(0, 2000, _ => Equal(map.Find(s_start, s_goal, stackalloc Cell[9], options).Cost, 16));
        }

        public static void ATokenStopsAnEndlessSearch()
        {
            using var source = new CancellationTokenSource();
            using var world = new World(at =>
            {
                if (at.X == 20) source.Cancel();
                return at.X == 30 ? Map.Wall : 1;
            });
            var options = new QueryOptions { MaxExpansions = long.MaxValue, Cancellation = source.Token };
            Throws<OperationCanceledException>("", () => world.Find(s_start, (40, 0), options));
            Equal(world.Distance(s_start, s_goal), 4);
        }

        public static void AWorldInChunks()
        {
            int loaded = 1;
            bool Load(Cell chunk, Span<byte> kinds)
            {
                kinds.Clear();
                kinds[1] = 7;
                return chunk.Y == 0 && chunk.X >= 0 && chunk.X < loaded;
            }
            using var world = new World((2, 2), Load, new WorldOptions { Costs = { [7] = Map.Wall } });
            Equal(world.Distance(s_start, (2, 0)), Map.Wall);
            loaded = 2;
            world.MarkChunkChanged((1, 0));
            Equal(world.Distance(s_start, (2, 0)), 4);
        }

        public static void FilesAndEditsCanBeReadBack()
        {
            string file = Path.Combine(Path.GetTempPath(), $"é{Guid.NewGuid()}.csv");
            File.WriteAllText(file, "0,1,3\n0,2,0\n");
            using Map map = Map.Load(
                file, new MapFileOptions { Walls = new[] { "1" }, Costs = { ["2"] = 3 }, Kinds = { ["3"] = 9 } });
            File.Delete(file);
            Throws<GridleapException>("é", () => Map.Load(file));
            Equal((map.WallCount, map.Cost((1, 1)), map.Dimensions, map.CountRegions(), map.Notes), (1, 3, 2, 1, ""));
            map.PaintKinds((0, 1), (1, 1), new byte[] { 4, 5 });
            map.Paint((0, 0), (1, 0), new[] { false, true });
            map.AddPortal((1, 0), (2, 1), 0.5);
            map.Wrap = "x";
            Equal(map.Kinds(), new byte[] { 0, 0, 9, 4, 5, 0 });
            Equal((map.IsOpen((0, 0)), map.Links()[0].Cost, map.Wrap, Room().Starts()[0], Room().Goals()[0]),
                (false, 0.5, "x", s_start, s_goal));
        }

        public static void FieldsAndPathsFollowEdits()
        {
            using Map map = Room();
            using Field field = map.Field(s_goal, new QueryOptions { Values = new[] { -3.0 }, Deferred = true });
            Equal((field.IsCurrent, field.Advance(999), field.Cost(s_start)), (false, true, 5));
            using GridPath path = field.Path(s_start)!;
            Equal((path.Cells().Length, path.Waypoints().Length, path.Actions()[0]), (9, 4, StepAction.Step));
            map.SetOpen((2, 2), false);
            Equal((map.IsPathOpen(path), map.IsPathOpen(path, 5)), (false, true));
            field.AddGoal((1, 0));
            var costs = new double[15];
            field.CopyCosts(costs);
            field.RemoveGoal((1, 0));
            Equal((costs[0], field.Next(s_start)), (1, null));
        }

        public static void Preparing()
        {
            using Map map = Room();
            var fractions = new List<double>();
            map.Prepare(new IndexOptions { Progress = fractions.Add });
            Equal((fractions[^1], map.IsPrepared, map.IsIndexStale, map.Find(s_start, s_goal).Engine),
                (1, true, false, "index"));
            using var giant = new Profile(map, new ProfileOptions { UnitSize = 2 });
            giant.WarmUp();
            Check(Enumerable.Range(0, 999).Any(_ => giant.PrepareSlice(100_000)) && giant.IsPrepared);
        }

        public static void Crowds()
        {
            using var map = new Map(6, 4);
            using var crowd = new Crowd(map);
            int[] units =
                { crowd.Add(s_start), crowd.Add(s_goal, new Profile(map, new ProfileOptions { UnitSize = 2 })) };
            Equal((crowd.UnitAt((5, 1)), crowd.UnitAt((3, 3))), (1, null));
            crowd.Send(units, new[] { s_goal, s_start });
            Equal(crowd[0].Status, UnitStatus.Moving);
            Check(Enumerable.Range(0, 40).Any(_ => crowd.Step() == 0));
            crowd.Remove(0);
            var states = new CrowdUnit[4];
            Equal((crowd.CopyUnits(states), states[0].Status, states[1].At), (2, UnitStatus.Absent, s_start));

            CrowdPlan plan = map.PlanCrowd(new[] { s_start, s_goal }, new[] { s_goal, s_start }, effort: 1);
            Equal((plan.IsSolved, plan.Paths[0][^1], plan.LowerBound), (true, s_goal, 8));
            Equal(Map.FromText(".#...").PlanCrowd(new[] { s_start }, new[] { s_goal }).Reason, "cut-off");
        }

        private static Map Room()
        {
            Map map = Map.FromText("S.#.E\n..#..\n.....");
            map.SetMovement(new Movement { Moves = Moves.Four });
            return map;
        }

        private static bool Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return true;
        }
    }
}
