using System;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Gridleap.Bench
{
    // A map, and the start and goal of each query in turn.
    internal sealed class Course
    {
        public const int Queries = 500;

        private Course(string title, Map map, Cell[] ends) => (Title, Map, Ends) = (title, map, ends);

        public string Title { get; }

        public Map Map { get; }

        public Cell[] Ends { get; }

        // Square blocks, scattered over a fifth of the map.
        public static Course Generate(Random dice, int side, int block)
        {
            var map = new Map(side, side);
            while (map.WallCount * 5 < side * side)
            {
                (int x, int y) = (dice.Next(side - block + 1), dice.Next(side - block + 1));
                map.Fill((x, y), (x + block - 1, y + block - 1), Map.Wall);
            }
            Cell[] ends = Enumerable.Range(0, int.MaxValue).Select(_ => new Cell(dice.Next(side), dice.Next(side)))
                .Where(map.IsOpen).Take(2 * Queries).ToArray();
            return new Course($"{side}x{side}", map, ends);
        }

        // A Moving AI map, with its scenario beside it.
        public static Course Read(string file)
        {
            string[] lines = File.ReadLines(file + ".scen").Where(line => line.Contains('\t')).ToArray();
            Cell[] ends = Enumerable.Range(0, Queries).SelectMany(query =>
            {
                int[] numbers = lines[query * lines.Length / Queries].Split('\t').Skip(4).Take(4)
                    .Select(text => int.Parse(text, CultureInfo.InvariantCulture)).ToArray();
                return new Cell[] { (numbers[0], numbers[1]), (numbers[2], numbers[3]) };
            }).ToArray();
            return new Course(Path.GetFileName(file), Map.Load(file), ends);
        }

        public Cell[] Cells() =>
            Enumerable.Range(0, Map.Last.Y + 1)
                .SelectMany(y => Enumerable.Range(0, Map.Last.X + 1).Select(x => new Cell(x, y))).ToArray();

        // Where a walker stands in a column of hills, on which the walls are houses.
        public Cell Ground(Cell at) =>
            (at.X, at.Y, (int)(6 + 2 * Math.Sin(at.X / 7.0) + 2 * Math.Cos(at.Y / 9.0)) + (Map.IsOpen(at) ? 0 : 4));

        public Map Hills()
        {
            var hills = new Map(Map.Last.X + 1, Map.Last.Y + 1, 16);
            foreach (Cell at in Cells()) hills.Fill(at, (at.X, at.Y, Ground(at).Z - 1), Map.Wall);
            hills.SetMovement(new Movement { Walker = new Walker() });
            return hills;
        }

        public World HillsInChunks()
        {
            const byte Air = 0, Rock = 1;
            bool Load(Cell chunk, Span<byte> kinds)
            {
                for (int i = 0; i < kinds.Length; i++)
                {
                    Cell at = (16 * chunk.X + i % 16, 16 * chunk.Y + i / 16 % 16);
                    kinds[i] = at.X <= Map.Last.X && at.Y <= Map.Last.Y && i / 256 >= Ground(at).Z ? Air : Rock;
                }
                return true;
            }
            return new World((16, 16, 16), Load, new WorldOptions
            {
                Bounds = ((0, 0, 0), (Map.Last.X, Map.Last.Y, 15)),
                Movement = new Movement { Walker = new Walker() },
                Costs = { [Rock] = Map.Wall },
            });
        }
    }
}
