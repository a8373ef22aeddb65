using System;
using System.Collections.Generic;
using System.Linq;

namespace Gridleap
{
    // Query options as the library holds them. Nothing changes them once they are set, so threads may share them.
    internal sealed unsafe class NamedOptions
    {
        private readonly List<UserData> _functions = new();

        public NamedOptionsHandle Handle { get; } = new(Native.gridleap_named_new());

        public void Set(string name, bool on)
        {
            if (on) Errors.Check(Native.gridleap_named_flag(Handle, name, on));
        }

        public void Set(string name, double? number)
        {
            if (number != null) Errors.Check(Native.gridleap_named_number(Handle, name, number.Value));
        }

        public void Set(string name, string? text)
        {
            if (text != null) Errors.Check(Native.gridleap_named_text(Handle, name, text));
        }

        public void Set(string name, Cell? offset)
        {
            if (offset is Cell to)
                Set(name, to.Z == 0 ? new double[] { to.X, to.Y } : new double[] { to.X, to.Y, to.Z });
        }

        public void Set(string name, UnitSize? size)
        {
            if (size is not UnitSize sides) return;
            if (sides.IsSquare) Set(name, (double)sides.Width);
            else Set(name, new double[] { sides.Width, sides.Height, sides.Depth });
        }

        public void Set(string name, IEnumerable<double>? numbers)
        {
            if (numbers?.ToArray() is not double[] array) return;
            fixed (double* first = array)
                Errors.Check(Native.gridleap_named_numbers(Handle, name, first, (nuint)array.Length));
        }

        public void Set(string name, IEnumerable<Cell>? cells, IEnumerable<double>? costs = null)
        {
            if (cells == null) return;
            using var buffers = new Buffers();
            Cell* first = buffers.Copy(cells, out nuint count);
            Errors.Check(Native.gridleap_named_cells(Handle, name, first, buffers.Copy(costs, out _), count));
        }

        public void Set(string name, IReadOnlyDictionary<Cell, double>? costs) => Set(name, costs?.Keys, costs?.Values);

        public void Set(string name, Func<Cell, int>? function)
        {
            if (function != null) SetFunction(name, cells => function(cells[0]));
        }

        public void Set(string name, Func<Cell, Cell, double>? function)
        {
            if (function != null) SetFunction(name, cells => function(cells[0], cells[1]));
        }

        private void SetFunction(string name, Callbacks.OfCells function)
        {
            _functions.Add(new UserData(function));
            Errors.Check(Native.gridleap_named_function(Handle, name, Callbacks.Named, _functions[^1].Pointer));
        }
    }
}
