using System;

namespace Gridleap
{
    /// <summary>A set of cells, for goals or for cells to avoid. A search uses it without copying it.</summary>
    /// <remarks>Do not change it while another thread's call is being given it.</remarks>
    public sealed unsafe class CellSet : IDisposable
    {
        /// <summary>A set of these cells.</summary>
        public CellSet(ReadOnlySpan<Cell> cells = default)
        {
            fixed (Cell* first = cells) Errors.Check(Native.gridleap_cell_set_add(Handle, first, (nuint)cells.Length));
        }

        internal CellSetHandle Handle { get; } = new(Native.gridleap_cell_set_new());

        /// <summary>Adds a cell in constant time, and tells whether it is new.</summary>
        public bool Add(Cell cell)
        {
            bool isNew = !Contains(cell);
            Errors.Check(Native.gridleap_cell_set_add(Handle, &cell, 1));
            return isNew;
        }

        /// <summary>Removes a cell in constant time, and tells whether it was there.</summary>
        public bool Remove(Cell cell)
        {
            bool wasThere = Contains(cell);
            Errors.Check(Native.gridleap_cell_set_remove(Handle, &cell, 1));
            return wasThere;
        }

        /// <summary>Whether a cell is in the set.</summary>
        public bool Contains(Cell cell)
        {
            Flag isFound;
            Errors.Check(Native.gridleap_cell_set_contains(Handle, cell, &isFound));
            return isFound;
        }

        /// <summary>Removes every cell.</summary>
        public void Clear() => Errors.Check(Native.gridleap_cell_set_clear(Handle));

        /// <summary>The cells, row by row.</summary>
        public Cell[] ToArray() =>
            Buffers.ToArray<Cell>((to, room, count) => Native.gridleap_cell_set_cells(Handle, to, room, count));

        /// <summary>Frees the set. A paused search or a field keeps the cells that it began with.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
