using System;
using System.Collections.Generic;

namespace Gridleap
{
    /// <summary>Writes the kind of each of a chunk's cells, x varying fastest and then y.</summary>
    /// <param name="chunk">The chunk's first cell, divided by the size of a chunk.</param>
    /// <param name="kinds">Where to write.</param>
    /// <returns>False for a chunk that is not loaded, which is a wall.</returns>
    public delegate bool ChunkLoader(Cell chunk, Span<byte> kinds);

    /// <summary>Cells that the game keeps itself, which may have no end.</summary>
    public sealed unsafe class World : Searchable
    {
        // The library has only a weak pointer to it.
        private readonly UserData _cells;

        /// <summary>
        /// A world whose function gives a cell's cost or <see cref="Map.Wall"/>. A search asks for each at most once.
        /// </summary>
        public World(Func<Cell, double> cell, WorldOptions? options = null)
            : this(new UserData(cell), options ?? new(), null) { }

        /// <summary>
        /// A world that is read in chunks, whose depth is 0 if it is flat. It keeps each until that is marked as
        /// changed.
        /// </summary>
        public World(Cell chunkSize, ChunkLoader load, WorldOptions? options = null)
            : this(new UserData(load), options ?? new(), chunkSize) { }

        private World(UserData cells, WorldOptions options, Cell? chunkSize) : base(Make(cells, options, chunkSize)) =>
            _cells = cells;

        /// <summary>
        /// Says that the cells have changed, so that paused searches start again and fields are worked out anew.
        /// </summary>
        public void MarkChanged() => Errors.Check(Native.gridleap_world_mark_changed(Handle), _cells);

        /// <summary>Says that one chunk has changed, or has been loaded or unloaded.</summary>
        public void MarkChunkChanged(Cell chunk) =>
            Errors.Check(Native.gridleap_world_mark_chunk_changed(Handle, chunk), _cells);

        private static IntPtr Make(UserData cells, WorldOptions options, Cell? chunkSize)
        {
            using var buffers = new Buffers();
            var native = new Native.WorldSettings
            {
                cell = chunkSize == null ? Callbacks.WorldCell : IntPtr.Zero,
                user = cells.Pointer,
                voxels = options.HasVoxels || chunkSize?.Z > 0,
                bounded = options.Bounds != null,
                corners0 = options.Bounds?.Corner ?? default,
                corners1 = options.Bounds?.Opposite ?? default,
                cheapest = options.Cheapest ?? 0,
                movement = options.Movement == null ? null : options.Movement.ToNative(buffers),
            };
            if (chunkSize is Cell size)
            {
                var chunks = new Native.ChunkSettings { load = Callbacks.WorldChunk };
                int[] sides = { size.X, size.Y, size.Z };
                for (int axis = 0; axis < 3; axis++)
                    chunks.size[axis] = (uint)Errors.Count(sides[axis], "a side of a chunk");
                chunks.costs = Profile.KindCosts(options.Costs, buffers, out chunks.cost_count);
                native.chunks = buffers.One(chunks);
            }
            else if (options.Costs.Count > 0)
            {
                throw new GridleapException(ErrorCode.Conflict, "Costs cannot be used with a world that has no chunks");
            }
            IntPtr world;
            Errors.Check(Native.gridleap_world_new(&native, &world));
            return world;
        }
    }

    /// <summary>The settings of a world.</summary>
    public sealed class WorldOptions
    {
        /// <summary>Whether the cells are voxels. The depth of a chunk also says so.</summary>
        public bool HasVoxels { get; set; }

        /// <summary>
        /// The box at which the world ends. Without one, a search gives up after a million expansions.
        /// </summary>
        public (Cell Corner, Cell Opposite)? Bounds { get; set; }

        /// <summary>The least that a cell costs. Without it, every open cell must cost 1.</summary>
        public double? Cheapest { get; set; }

        /// <summary>The way of moving.</summary>
        public Movement? Movement { get; set; }

        /// <summary>What each kind in a chunk costs, or <see cref="Map.Wall"/>. Other kinds cost 1.</summary>
        public Dictionary<byte, double> Costs { get; } = new();
    }
}
