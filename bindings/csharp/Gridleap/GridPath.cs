using System;

namespace Gridleap
{
    /// <summary>A way from one cell to another, with both ends.</summary>
    public sealed unsafe class GridPath : IDisposable
    {
        private Native.PathInfo _info;

        private GridPath(IntPtr path)
        {
            Handle = new PathHandle(path);
            ReadInfo();
        }

        /// <summary>The sum of the steps' costs.</summary>
        public double Cost => _info.cost;

        /// <summary>The distance travelled, in cells.</summary>
        public double Length => _info.length;

        /// <summary>How many cells <see cref="Cells"/> gives.</summary>
        public int CellCount => (int)_info.cells;

        /// <summary>Whether it has lines at any angle, so that a unit should go from waypoint to waypoint.</summary>
        public bool IsAnyAngle => _info.any_angle;

        /// <summary>
        /// Whether its steps can end inside cells, so that a unit should follow <see cref="Positions"/>.
        /// </summary>
        public bool IsFractional => _info.fractional;

        internal PathHandle Handle { get; }

        /// <summary>
        /// The path that <see cref="ToWords"/> saved, in any language, in this release or an earlier one.
        /// </summary>
        public static GridPath FromWords(ReadOnlySpan<int> words)
        {
            IntPtr path;
            fixed (int* first = words) Errors.Check(Native.gridleap_path_from_words(first, (nuint)words.Length, &path));
            return new GridPath(path);
        }

        /// <summary>The cell of the start and of every step.</summary>
        public Cell[] Cells()
        {
            var cells = new Cell[CellCount];
            CopyCells(cells);
            return cells;
        }

        /// <summary>
        /// Writes the same into a buffer, and tells how many there are. A buffer that is too short is an error.
        /// </summary>
        public int CopyCells(Span<Cell> buffer)
        {
            nuint count;
            fixed (Cell* first = buffer)
                Errors.Check(Native.gridleap_path_cells(Handle, first, (nuint)buffer.Length, &count));
            return (int)count;
        }

        /// <summary>Both ends and every turn.</summary>
        public Cell[] Waypoints() =>
            Buffers.ToArray<Cell>((to, room, count) => Native.gridleap_path_waypoints(Handle, to, room, count));

        /// <summary>
        /// Exactly where a unit goes in turn: every step, or the waypoints of a path with lines at any angle.
        /// </summary>
        public Position[] Positions() =>
            Buffers.ToArray<Position>((to, room, count) => Native.gridleap_path_positions(Handle, to, room, count));

        /// <summary>What to do from each of <see cref="Positions"/> to the next.</summary>
        public StepAction[] Actions() =>
            Buffers.ToArray<StepAction>((to, room, count) => Native.gridleap_path_actions(Handle, to, room, count));

        /// <summary>The numbers that save the path.</summary>
        public int[] ToWords() =>
            Buffers.ToArray<int>((to, room, count) => Native.gridleap_path_to_words(Handle, to, room, count));

        /// <summary>
        /// The way back. With anything one-way, <see cref="Searchable.IsPathOpen"/> tells whether it is legal.
        /// </summary>
        public GridPath Reversed()
        {
            GridPath back = FromWords(ToWords());
            Errors.Check(Native.gridleap_path_reverse(back.Handle));
            back.ReadInfo();
            return back;
        }

        /// <summary>This path followed by another, which must start where this one ends.</summary>
        public GridPath Joined(GridPath next)
        {
            IntPtr path;
            Errors.Check(Native.gridleap_path_join(Handle, next.Handle, &path));
            return new GridPath(path);
        }

        /// <summary>Frees the path now, and not when it is collected.</summary>
        public void Dispose() => Handle.Dispose();

        internal static GridPath? Own(IntPtr path) => path == IntPtr.Zero ? null : new GridPath(path);

        // Copies a native path's cells and frees it, with no object made for it.
        internal static int Consume(ref IntPtr path, Span<Cell> buffer)
        {
            if (path == IntPtr.Zero) return 0;
            nuint count;
            ErrorCode code;
            fixed (Cell* first = buffer) code = Native.gridleap_path_cells(path, first, (nuint)buffer.Length, &count);
            Native.gridleap_path_free(path);
            path = IntPtr.Zero;
            Errors.Check(code);
            return (int)count;
        }

        private void ReadInfo()
        {
            fixed (Native.PathInfo* info = &_info) Errors.Check(Native.gridleap_path_info(Handle, info));
        }
    }
}
