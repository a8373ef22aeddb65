using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Gridleap.Tests
{
    // The table's maps and options as the package's. What no C# type can hold throws InvalidCastException.
    internal static class Settings
    {
        public static Movement? Movement(Json? given)
        {
            if (given == null) return null;
            Json[] lists = given["move_lists"]?.Items ?? given.Items.Where(item => item.Key == "offsets").ToArray();
            var movement = new Movement
            {
                Moves = given["moves"]?.Choice<Moves>(),
                Corners = given["corners"]?.Choice<Corners>(),
                Alternate = given["alternate"]?.Choice<Axis>(),
                StepCosts = given["step_costs"] is Json costs ? (costs[0].Number, costs[1].Number) : null,
                StepSize = given["step_size"]?.Number,
                Walker = given["walker"] is Json walker ? Fill(new Walker(), walker, new()) : null,
                Offsets = lists.Length == 0 ? null
                    : lists.SelectMany((list, number) => list.Items.Select(move => Move(move, number, given))),
            };
            return typeof(Movement).GetProperties().Any(property => property.GetValue(movement) != null) ? movement
                : null;
        }

        public static Searchable Build(Json given)
        {
            Json? options = given["map"];
            if (given["cells"] == null && given["size"] == null) return World(given, options);
            Map map = given["size"] is Json size ? new Map(size.Cell.X, size.Cell.Y, size.Cell.Z)
                : FromCells(given["cells"]!.Text);
            if (options?["origin"] is Json origin) map.Origin = origin.Cell;
            if (Movement(options) is Movement movement) map.SetMovement(movement);
            if (options?["wrap"] is Json wrap) map.Wrap = wrap.Text;
            foreach (Json wall in given.List("walls")) map.Fill(wall[0].Cell, wall[1].Cell, Map.Wall);
            foreach (Json edge in given.List("edges")) map.SetEdge(edge[0].Cell, edge[1].Cell, edge[2].Choice<Edge>());
            foreach (Json portal in given.List("portals"))
                map.AddPortal(portal[0].Cell, portal[1].Cell, portal[2].Number);
            if (given["prepare"] != null) map.Prepare();
            return map;
        }

        public static Profile Profile(Map map, Json given)
        {
            var options = new ProfileOptions
            {
                Movement = Movement(given),
                Footprint = given["footprint"]?.Cells,
                UnitSize = given["unit_size"] is Json size ? Size(size) : null,
            };
            foreach (Json cost in given.List("costs"))
            {
                if (!byte.TryParse(cost.Key, NumberStyles.None, null, out byte kind)) throw new InvalidCastException();
                options.Costs[kind] = cost.Type == "number" ? cost.Number : Map.Wall;
            }
            return new Profile(map, options);
        }

        // Sets the property that each key names.
        public static T Fill<T>(T target, Json? given, Dictionary<string, object?> kept)
        {
            foreach (Json option in given?.Items ?? Array.Empty<Json>())
            {
                PropertyInfo property = typeof(T).GetProperties()
                    .Single(it => it.Name.Equals(option.Key.Replace("_", ""), StringComparison.OrdinalIgnoreCase));
                Type type = Nullable.GetUnderlyingType(property.PropertyType) ?? property.PropertyType;
                property.SetValue(target, option.Text.StartsWith('$') ? kept[option.Text[1..]] : Value(option, type));
            }
            return target;
        }

        private static object Value(Json given, Type type) =>
            type.IsEnum ? given.Choice(type)
            : type == typeof(Cell) ? given.Cell
            : type == typeof(UnitSize) ? Size(given)
            : type == typeof(CellSet) ? new CellSet(given.Cells)
            : type == typeof(IEnumerable<Cell>) ? given.Cells
            : type == typeof(IEnumerable<byte>) ? given.Items.Select(kind => kind.Kind)
            : type == typeof(IEnumerable<double>) ? given.Items.Select(value => value.Number)
            : type == typeof(IReadOnlyDictionary<Cell, double>)
                ? given.Items.ToDictionary(pair => pair[0].Cell, pair => pair[1].Number)
            : Convert.ChangeType(given.Text, type, CultureInfo.InvariantCulture);

        private static UnitSize Size(Json given) =>
            given.Type == "number" ? given.Whole : (UnitSize)(given.Cell.X, given.Cell.Y, Math.Max(given.Cell.Z, 1));

        private static Move Move(Json given, int list, Json movement) => new((given["to"] ?? given).Cell)
        {
            Cost = given["cost"]?.Number,
            Leap = (given["leap"] ?? movement["leap"])?.Text == "true",
            Between = given["between"] is Json flanks ? (flanks[0].Cell, flanks[1].Cell) : null,
            List = list,
        };

        private static Map FromCells(string text)
        {
            string[] layers = text.Split('|'), rows = layers[0].Split('/');
            var map = new Map(rows[0].Length, rows.Length, layers.Length > 1 ? layers.Length : 0);
            var costs = text.Where(symbol => symbol is not ('|' or '/'))
                .Select(symbol => symbol == '#' ? Map.Wall : symbol == '.' ? 1 : symbol - '0');
            map.Paint(map.Origin, map.Last, costs.ToArray());
            return map;
        }

        private static World World(Json given, Json? options)
        {
            var walls = given.List("walls").Select(box => (Low: box[0].Cell, High: box[1].Cell)).ToArray();
            static bool IsBetween(Cell low, Cell at, Cell high) =>
                low.X <= at.X && at.X <= high.X && low.Y <= at.Y && at.Y <= high.Y && low.Z <= at.Z && at.Z <= high.Z;
            double floor = given["floor"]?.Number ?? 1;
            return new World(
                at => walls.Any(box => IsBetween(box.Low, at, box.High)) ? Map.Wall : floor, new WorldOptions
                {
                    HasVoxels = given["start"]?.Items.Length == 3,
                    Bounds = options?["bounds"] is Json bounds ? (bounds[0].Cell, bounds[1].Cell) : null,
                    Cheapest = options?["cheapest"]?.Number,
                    Movement = Movement(options),
                });
        }
    }
}
