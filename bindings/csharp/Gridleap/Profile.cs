using System;
using System.Collections.Generic;
using System.Linq;

namespace Gridleap
{
    /// <summary>One way of getting about on a map. It shares the map's cells, and sees each edit at once.</summary>
    public sealed unsafe class Profile : MapView
    {
        /// <summary>A profile of a map.</summary>
        public Profile(Map map, ProfileOptions options) : base(Make(map, options)) { }

        private static IntPtr Make(Map map, ProfileOptions options)
        {
            using var buffers = new Buffers();
            var native = new Native.ProfileSettings
            {
                movement = options.Movement == null ? null
                : options.Movement.ToNative(buffers)
            };
            native.costs = KindCosts(options.Costs, buffers, out native.cost_count);
            native.footprint = buffers.Copy(options.Footprint, out native.footprint_count);
            if (options.UnitSize is UnitSize size)
            {
                int[] sides = { size.Width, size.Height, size.Depth };
                for (int axis = 0; axis < 3; axis++)
                    native.unit_size[axis] = (uint)Errors.Count(sides[axis], "a side of the unit");
            }
            IntPtr profile;
            Errors.Check(Native.gridleap_profile_new(map.Handle, &native, &profile));
            return profile;
        }

        internal static Native.KindCost* KindCosts(Dictionary<byte, double> costs, Buffers buffers, out nuint count) =>
            buffers.Copy(costs.Select(cost => new Native.KindCost { kind = cost.Key, factor = cost.Value }), out count);
    }

    /// <summary>What a profile does otherwise than its map.</summary>
    public sealed class ProfileOptions
    {
        /// <summary>For each kind of cell, a factor that multiplies its cost, or <see cref="Map.Wall"/>.</summary>
        public Dictionary<byte, double> Costs { get; } = new();

        /// <summary>The way of moving. If it names no moves or offsets, the map's stay.</summary>
        public Movement? Movement { get; set; }

        /// <summary>The sides of the unit.</summary>
        public UnitSize? UnitSize { get; set; }

        /// <summary>
        /// In place of a size, the cells that the unit covers, as offsets from its position; axial ones on hexes.
        /// </summary>
        public IEnumerable<Cell>? Footprint { get; set; }
    }
}
