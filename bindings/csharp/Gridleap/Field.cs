using System;

namespace Gridleap
{
    /// <summary>A movement range or a flow field. After the map is edited, the next question repairs it.</summary>
    public sealed unsafe class Field : IDisposable
    {
        private readonly FieldHandle _handle;
        // Between them they have the callbacks, which any question may need.
        private readonly Tuple<Searchable, NamedOptions?> _owners;

        internal Field(Searchable map, IntPtr field, NamedOptions? options) =>
            (_handle, _owners) = (new FieldHandle(field), Tuple.Create(map, options));

        /// <summary>Whether a question would find no work left to do.</summary>
        public bool IsCurrent
        {
            get
            {
                Flag isCurrent;
                Errors.Check(Native.gridleap_field_is_current(_handle, Map, &isCurrent), _owners);
                return isCurrent;
            }
        }

        private MapHandle Map => _owners.Item1.Handle;

        /// <summary>
        /// The cost from the start to a cell, or from a cell to the cheapest goal; infinity out of reach.
        /// </summary>
        public double Cost(Cell cell) => Get(cell).Cost;

        /// <summary>The cell one step closer to a goal or, in a range, to the start.</summary>
        public Cell? Next(Cell cell) => Get(cell).Next is var next && next != cell ? next : null;

        /// <summary>
        /// The path from the start to a cell, or from a cell to the cheapest goal; null out of reach.
        /// </summary>
        public GridPath? Path(Cell cell)
        {
            IntPtr path;
            Errors.Check(Native.gridleap_field_path(_handle, Map, cell, &path), _owners);
            return GridPath.Own(path);
        }

        /// <summary>The cells in reach. The time follows their number, not the map's size.</summary>
        public Reached[] Reached()
        {
            Reached[] cells = Buffers.ToArray<Reached>(
                (to, room, count) => Native.gridleap_field_cells(_handle, Map, to, room, count));
            GC.KeepAlive(_owners);
            return cells;
        }

        /// <summary>
        /// Writes the cost of every cell of the map, x varying fastest and then y; infinity out of reach.
        /// </summary>
        public void CopyCosts(Span<double> costs)
        {
            nuint count;
            fixed (double* first = costs)
                Errors.Check(Native.gridleap_field_costs(_handle, Map, first, (nuint)costs.Length, &count), _owners);
        }

        /// <summary>Adds a goal with a starting value, or changes the value of one.</summary>
        public void AddGoal(Cell cell, double value = 0) =>
            Errors.Check(Native.gridleap_field_add_goal(_handle, Map, cell, value), _owners);

        /// <summary>Removes a goal, if there is one.</summary>
        public void RemoveGoal(Cell cell) =>
            Errors.Check(Native.gridleap_field_remove_goal(_handle, Map, cell), _owners);

        /// <summary>
        /// Works on up to so many cells of a deferred field or of a repair, and tells whether it is now current.
        /// </summary>
        public bool Advance(long budget)
        {
            Flag isCurrent;
            Errors.Check(Native.gridleap_field_advance(_handle, Map, Errors.Count(budget, "the budget"), &isCurrent),
                _owners);
            return isCurrent;
        }

        /// <summary>Frees the field, which may be as large as its map.</summary>
        public void Dispose() => _handle.Dispose();

        private Reached Get(Cell cell)
        {
            Reached reached;
            Errors.Check(Native.gridleap_field_get(_handle, Map, cell, &reached), _owners);
            return reached;
        }
    }
}
