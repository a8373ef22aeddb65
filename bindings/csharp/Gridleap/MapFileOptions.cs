using System.Collections.Generic;
using System.Linq;

namespace Gridleap
{
    /// <summary>Which part of a file to read, and what its values mean.</summary>
    public sealed class MapFileOptions
    {
        /// <summary>
        /// "text", "csv", "movingai", "tiled", "ldtk", "png" or "vox", if the name and bytes suggest another.
        /// </summary>
        public string? Format { get; set; }

        /// <summary>The Tiled or LDtk layer.</summary>
        public string? Layer { get; set; }

        /// <summary>The LDtk level, or the frame of a MagicaVoxel animation.</summary>
        public string? Level { get; set; }

        /// <summary>The path of the Tiled or LDtk project that the map belongs to.</summary>
        public string? Project { get; set; }

        /// <summary>The values that are open, the rest being walls.</summary>
        public IEnumerable<string>? Walkable { get; set; }

        /// <summary>The values that are walls, the rest being open.</summary>
        public IEnumerable<string>? Walls { get; set; }

        /// <summary>Values that are open, each with its cost.</summary>
        public Dictionary<string, double> Costs { get; } = new();

        /// <summary>
        /// Values that are open unless <see cref="Walls"/> names them, each with the kind that its cells get.
        /// </summary>
        public Dictionary<string, byte> Kinds { get; } = new();

        /// <summary>
        /// Reads a picture's greys as costs: white is 1, the darkest grey is this, and black is a wall.
        /// </summary>
        public double? GreyCost { get; set; }

        internal unsafe Native.FileOptions* ToNative(Buffers buffers)
        {
            var native = new Native.FileOptions
            {
                format = buffers.Text(Format),
                layer = buffers.Text(Layer),
                level = buffers.Text(Level),
                project = buffers.Text(Project),
                grey_cost = GreyCost ?? 0,
            };
            native.walkable = buffers.Texts(Walkable, out native.walkable_count);
            native.walls = buffers.Texts(Walls, out native.wall_count);
            native.costs = buffers.Copy(Costs.Select(
                it => new Native.Terrain { value = buffers.Text(it.Key), cost = it.Value }), out native.cost_count);
            native.kinds = buffers.Copy(Kinds.Select(
                it => new Native.ValueKind { value = buffers.Text(it.Key), kind = it.Value }), out native.kind_count);
            return buffers.One(native);
        }
    }
}
