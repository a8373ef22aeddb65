using System;

namespace Gridleap
{
    /// <summary>
    /// Units that move on one map, a tick at a time, and never collide. The map may be edited between ticks.
    /// </summary>
    public sealed unsafe class Crowd : IDisposable
    {
        private readonly MapView _map;
        private readonly CrowdHandle _handle;

        /// <summary>An empty crowd on a map or a profile.</summary>
        public Crowd(MapView map)
        {
            IntPtr crowd;
            Errors.Check(Native.gridleap_crowd_new(map.Handle, &crowd));
            (_map, _handle) = (map, new CrowdHandle(crowd));
        }

        /// <summary>A unit's position and status.</summary>
        public CrowdUnit this[int unit]
        {
            get
            {
                CrowdUnit state;
                Errors.Check(Native.gridleap_crowd_get(_handle, Number(unit), &state));
                return state;
            }
        }

        /// <summary>
        /// Adds a unit, which may have a profile of its own, and gives it the lowest number that is not in use.
        /// </summary>
        public int Add(Cell cell, MapView? profile = null)
        {
            uint unit;
            Errors.Check(Native.gridleap_crowd_add(_handle, (profile ?? _map).Handle, cell, &unit));
            return (int)unit;
        }

        /// <summary>Takes a unit out. A later one may get its number.</summary>
        public void Remove(int unit) => Errors.Check(Native.gridleap_crowd_remove(_handle, Number(unit)));

        /// <summary>Sends a unit to a goal.</summary>
        public void Send(int unit, Cell goal) => Send(new ReadOnlySpan<int>(&unit, 1), goal);

        /// <summary>Sends units to one goal, around which they end in distinct cells.</summary>
        public void Send(ReadOnlySpan<int> units, Cell goal) => Send(units, new ReadOnlySpan<Cell>(&goal, 1));

        /// <summary>Sends each unit to the goal in the same place.</summary>
        public void Send(ReadOnlySpan<int> units, ReadOnlySpan<Cell> goals)
        {
            foreach (int unit in units) Number(unit);
            fixed (int* who = units)
            fixed (Cell* to = goals)
                Errors.Check(Native.gridleap_crowd_send(
                    _handle, (uint*)who, (nuint)units.Length, to, (nuint)goals.Length));
        }

        /// <summary>Moves every unit by at most one step, and counts those that have yet to come to rest.</summary>
        public int Step()
        {
            nuint moving;
            Errors.Check(Native.gridleap_crowd_step(_handle, _map.Handle, &moving));
            return (int)moving;
        }

        /// <summary>Writes every unit at the place of its number, and tells how many places that takes.</summary>
        public int CopyUnits(Span<CrowdUnit> buffer)
        {
            nuint count;
            fixed (CrowdUnit* first = buffer)
                Errors.Check(Native.gridleap_crowd_positions(_handle, first, (nuint)buffer.Length, &count));
            return (int)count;
        }

        /// <summary>The unit that covers a cell.</summary>
        public int? UnitAt(Cell cell)
        {
            long unit;
            Errors.Check(Native.gridleap_crowd_unit_at(_handle, cell, &unit));
            return unit < 0 ? null : (int)unit;
        }

        /// <summary>Frees the crowd.</summary>
        public void Dispose() => _handle.Dispose();

        private static uint Number(int unit) => (uint)Errors.Count(unit, "the unit");
    }
}
