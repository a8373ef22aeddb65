using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using static Gridleap.Tests.Program;

namespace Gridleap.Tests
{
    // The table of cases and scripts that every binding runs.
    internal static class Cases
    {
        // A Cell always has three coordinates, so these faults cannot be made.
        private static readonly string[] s_impossible = { "needs 2 coordinates", "need 3 coordinates" };

        public static void RunAll()
        {
            Json table = Json.Load(Path.Combine(AppContext.BaseDirectory, "cases.json"));
            foreach (Json given in table.List("cases"))
                Run(given["name"]!.Text, () => Expect(given["error"], () => RunCase(given)));
            foreach (Json script in table.Items.Where(group => group.Key.EndsWith("scripts", StringComparison.Ordinal))
                .SelectMany(group => group.Items))
                Run(script["name"]!.Text, () => RunScript(script));
        }

        private static void Expect(Json? error, Action action)
        {
            try
            {
                if (error == null) action();
                else if (!s_impossible.Any(error.Text.Contains)) Throws<GridleapException>(error.Text, action);
            }
            catch (InvalidCastException) when (error != null)
            {
                // The types refuse it before the library can.
            }
        }

        private static void RunCase(Json given)
        {
            using Searchable map = Settings.Build(given);
            var options = Settings.Fill(new QueryOptions(), given["query"], new());
            (Cell start, Cell[] goals) = (given["start"]!.Cell, given["goals"]!.Cells);
            GridPath? path;
            if (given["ask"] is Json ask)
            {
                using Field field =
                    ask.Text == "range" ? map.Range(start, options.MaxCost!.Value, options) : map.Field(goals, options);
                path = field.Path(ask.Text == "range" ? goals[0] : start);
                Check(given["reached"] == null || Agrees(field.Reached().Length, given["reached"]), "reached");
            }
            else
            {
                Outcome outcome = map.Find(start, goals, options);
                Check(Agrees(outcome.Status, given["status"]), outcome.Status);
                path = outcome.Path;
            }
            Check(Agrees(path?.Cost, given["cost"]), path?.Cost);
            Position[] points = path?.Positions() ?? Array.Empty<Position>();
            long hash = 0;
            foreach (double along in points.SelectMany(
                at => new[] { at.X, at.Y, at.Z }.Take(given["start"]!.Items.Length)))
                hash = (hash * 131 + (long)Math.Floor(along * 100 + 0.5) + 100_000) % 1_000_000_007;
            foreach (var (key, found) in new (string, object)[] { ("hash", hash), ("points", points.Length),
                ("end", points.LastOrDefault()) })
                Check(given[key] == null || Agrees(found, given[key]), key);
        }

        private static void RunScript(Json script)
        {
            var kept = new Dictionary<string, object?> { ["map"] = Settings.Build(script) };
            foreach (Json step in script.List("steps"))
            {
                Expect(step["error"], () =>
                {
                    object? result = Take(step, kept);
                    Check(step["gives"] == null || Agrees(result, step["gives"]),
                        $"{step["call"]!.Text} gave {result}");
                    kept[step["as"]?.Text ?? ""] = result is Outcome outcome ? outcome.Path : result;
                });
            }
        }

        private static object? Take(Json step, Dictionary<string, object?> kept)
        {
            Json[] args = step.List("args").ToArray();
            object? Kept(int place) => args[place].Text.StartsWith('$') ? kept[args[place].Text[1..]] : null;
            Goals GoalsAt(int place) => Kept(place) is CellSet set ? set : args[place].Cells;
            QueryOptions Options() => Settings.Fill(new QueryOptions(), step["options"], kept);
            static object? Do(Action action)
            {
                action();
                return null;
            }
            return (step["call"]!.Text, kept[step["on"]?.Text ?? "map"]) switch
            {
                ("cell_set", _) => new CellSet(args[0].Cells),
                ("from_words", _) =>
                    GridPath.FromWords(Kept(0) as int[] ?? args[0].Items.Select(word => word.Whole).ToArray()),
                ("add", CellSet set) => set.Add(args[0].Cell),
                ("remove", CellSet set) => set.Remove(args[0].Cell),
                ("reversed", GridPath path) => path.Reversed(),
                ("joined", GridPath path) => path.Joined((GridPath)Kept(0)!),
                ("to_words", GridPath path) => path.ToWords(),
                ("advance", Search search) => search.Advance(args[0].Whole),
                ("cost", Field field) => field.Cost(args[0].Cell),
                ("next", Field field) => field.Next(args[0].Cell),
                ("path", Field field) => field.Path(args[0].Cell),
                ("mark_changed", World world) => Do(world.MarkChanged),
                ("copy", Map map) => map.Copy(),
                ("kind", Map map) => map.Kind(args[0].Cell),
                ("profile", Map map) => Settings.Profile(map, step["options"]!),
                ("set_cost", Map map) => Do(() => map.SetCost(args[0].Cell, args[1].Number)),
                ("set_open", Map map) => Do(() => map.SetOpen(args[0].Cell, args[1].Text == "true")),
                ("set_kind", Map map) => Do(() => map.SetKind(args[0].Cell, args[1].Kind)),
                ("fill_kind", Map map) => Do(() => map.FillKind(args[0].Cell, args[1].Cell, args[2].Kind)),
                ("set_edge", Map map) => Do(() => map.SetEdge(args[0].Cell, args[1].Cell, args[2].Choice<Edge>())),
                ("add_portal", Map map) => Do(() => map.AddPortal(args[0].Cell, args[1].Cell, args[2].Number)),
                ("remove_portal", Map map) => Do(() => map.RemovePortal(args[0].Cell, args[1].Cell)),
                ("set_movement", Map map) => Do(() => map.SetMovement(Settings.Movement(step["options"])!)),
                ("line_of_sight", Map map) when step["options"] is Json unit =>
                    Settings.Profile(map, unit).LineOfSight(args[0].Cell, args[1].Cell),
                ("cost", MapView map) => map.Cost(args[0].Cell),
                ("is_open", MapView map) => map.IsOpen(args[0].Cell),
                ("prepare", MapView map) => Do(() => map.Prepare()),
                ("find_many", MapView map) => map.FindMany(args[0].Cells, args[1].Cells, Options()),
                ("find", Searchable map) => map.Find(args[0].Cell, GoalsAt(1), Options()),
                ("distance", Searchable map) => map.Distance(args[0].Cell, GoalsAt(1), Options()),
                ("search", Searchable map) => map.Search(args[0].Cell, GoalsAt(1), Options()),
                ("range", Searchable map) => map.Range(args[0].Cell, args[1].Number, Options()),
                ("field", Searchable map) => map.Field(GoalsAt(0), Options()),
                ("is_connected", Searchable map) => map.IsConnected(args[0].Cell, args[1].Cell, Options()),
                ("line_of_sight", Searchable map) => map.LineOfSight(args[0].Cell, args[1].Cell),
                ("price", Searchable map) => map.Price((GridPath)Kept(0)!),
                ("rest_of", Searchable map) => map.RestOf((GridPath)Kept(0)!, args[1].Whole),
                var (call, _) => throw new NotSupportedException($"this runner lacks {call}"),
            };
        }

        private static object? Member(object found, string key) =>
            (key, found is Outcome outcome ? outcome.Path : found) switch
            {
                ("points", GridPath path) => path.Positions(),
                ("actions", GridPath path) => path.Actions(),
                _ => found.GetType().GetProperty(char.ToUpperInvariant(key[0]) + key[1..])!.GetValue(found),
            };

        private static bool Agrees(object? found, Json? expected) => (found, expected?.Type ?? "null") switch
        {
            (null or double.PositiveInfinity or 0L, "null") => true,
            (null, _) or (_, "null") => false,
            (Cell cell, _) => cell == expected!.Cell,
            (Position at, _) =>
                expected!.Items.Zip(new[] { at.X, at.Y, at.Z }, (along, given) => Agrees(given, along))
                    .All(agrees => agrees),
            (_, "object") => expected!.Items.All(member => Agrees(Member(found, member.Key), member)),
            (IList items, "array") =>
                items.Count == expected!.Items.Length
                    && expected.Items.Select((item, place) => Agrees(items[place], item)).All(agrees => agrees),
            (IConvertible number, "number") => Math.Abs(number.ToDouble(null) - expected!.Number) < 1e-5,
            _ => string.Equals(found.ToString(), expected!.Text, StringComparison.OrdinalIgnoreCase),
        };
    }
}
