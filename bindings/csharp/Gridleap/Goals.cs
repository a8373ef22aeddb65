using System;

namespace Gridleap
{
    /// <summary>
    /// Where a search may end. A cell, an array or span of cells, and a <see cref="CellSet"/> convert to it.
    /// </summary>
    public readonly ref struct Goals
    {
        private readonly Cell? _one;
        private readonly ReadOnlySpan<Cell> _many;

        private Goals(
            Cell? one = null, ReadOnlySpan<Cell> many = default, CellSet? set = null, Func<Cell, bool>? test = null)
        {
            (_one, Set, Test) = (one, set, test);
            _many = many;
        }

        internal CellSet? Set { get; }

        internal Func<Cell, bool>? Test { get; }

        /// <summary>One goal.</summary>
        public static implicit operator Goals(Cell cell) => new(one: cell);

        /// <summary>One goal on a flat map.</summary>
        public static implicit operator Goals((int X, int Y) cell) => new(one: cell);

        /// <summary>One goal among voxels.</summary>
        public static implicit operator Goals((int X, int Y, int Z) cell) => new(one: cell);

        /// <summary>The cheapest of these.</summary>
        public static implicit operator Goals(Cell[] cells) => new(many: cells);

        /// <summary>The cheapest of these.</summary>
        public static implicit operator Goals(Span<Cell> cells) => new(many: cells);

        /// <summary>The cheapest of these.</summary>
        public static implicit operator Goals(ReadOnlySpan<Cell> cells) => new(many: cells);

        /// <summary>The cheapest of a set, which is not copied.</summary>
        public static implicit operator Goals(CellSet cells) => new(set: cells);

        /// <summary>The cheapest cell that passes a test.</summary>
        public static Goals Where(Func<Cell, bool> isGoal) => new(test: isGoal);

        // The listed goals. A lone one is put in `room`, which must be on the stack.
        internal unsafe ReadOnlySpan<Cell> List(Cell* room)
        {
            *room = _one.GetValueOrDefault();
            return _one == null ? _many : new ReadOnlySpan<Cell>(room, 1);
        }
    }
}
