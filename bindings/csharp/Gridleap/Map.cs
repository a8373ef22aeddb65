using System;
using System.Text;

namespace Gridleap
{
    /// <summary>A grid of squares, hexes or voxels, with the rules for moving on it.</summary>
    public sealed unsafe class Map : MapView
    {
        /// <summary>As a cost: a wall, a forbidden step, or out of reach.</summary>
        public const double Wall = double.PositiveInfinity;

        /// <summary>
        /// A map with no walls. The depth of a flat one is 0. Moves are 8-way, or 26-way among voxels.
        /// </summary>
        public Map(int width, int height, int depth = 0) : base(Open(width, height, depth)) { }

        private Map(IntPtr map) : base(map) { }

        /// <summary>2 for squares and hexes, 3 for voxels.</summary>
        public int Dimensions => (int)Info.dimensions;

        /// <summary>The first cell. Set it before any edge or portal.</summary>
        public Cell Origin
        {
            get => Info.first;
            set => Errors.Check(Native.gridleap_map_set_origin(Handle, value));
        }

        /// <summary>The last cell.</summary>
        public Cell Last => Info.last;

        /// <summary>The axes that wrap around, such as "x", "xy" or "".</summary>
        public string Wrap
        {
            get => (Info.wrap0 ? "x" : "") + (Info.wrap1 ? "y" : "") + (Info.wrap2 ? "z" : "");
            set => Errors.Check(Native.gridleap_map_set_wrap(Handle, value));
        }

        /// <summary>How many cells are walls.</summary>
        public long WallCount => (long)Info.walls;

        /// <summary>A number that grows with every edit that changes something.</summary>
        public long Revision => (long)Info.revision;

        /// <summary>The bytes that the map and its tables hold.</summary>
        public long Memory => (long)Info.memory;

        /// <summary>What was skipped or assumed in reading the map's file, a line each.</summary>
        public string Notes
        {
            get
            {
                byte* notes;
                Errors.Check(Native.gridleap_map_notes(Handle, &notes));
                string text = Native.Text(notes);
                GC.KeepAlive(this);
                return text;
            }
        }

        /// <summary>Reads a text, CSV, PNG, Tiled, LDtk, MagicaVoxel or Moving AI file.</summary>
        public static Map Load(string path, MapFileOptions? options = null)
        {
            using var buffers = new Buffers();
            IntPtr map;
            Errors.Check(Native.gridleap_map_load(path, options == null ? null : options.ToNative(buffers), &map));
            return new Map(map);
        }

        /// <summary>Reads the bytes of such a file.</summary>
        public static Map Read(ReadOnlySpan<byte> bytes, MapFileOptions? options = null)
        {
            using var buffers = new Buffers();
            IntPtr map;
            fixed (byte* first = bytes)
                Errors.Check(Native.gridleap_map_read(
                    first, (nuint)bytes.Length, options == null ? null : options.ToNative(buffers), &map));
            return new Map(map);
        }

        /// <summary>Reads the text of such a file. In a text map, "." is open and "#" is a wall.</summary>
        public static Map FromText(string text, MapFileOptions? options = null) =>
            Read(Encoding.UTF8.GetBytes(text), options);

        /// <summary>A map of its own with the same cells and rules.</summary>
        public Map Copy()
        {
            IntPtr map;
            Errors.Check(Native.gridleap_map_copy(Handle, &map));
            return new Map(map);
        }

        /// <summary>The cells that the map's file marked with "S".</summary>
        public Cell[] Starts() => Marks('S');

        /// <summary>The cells that the map's file marked with "E".</summary>
        public Cell[] Goals() => Marks('E');

        /// <summary>Every thin wall, one-way edge and portal.</summary>
        public Link[] Links() =>
            Buffers.ToArray<Link>((to, room, count) => Native.gridleap_map_links(Handle, to, room, count));

        /// <summary>A cell's kind, which is 0 unless it was set.</summary>
        public byte Kind(Cell cell)
        {
            byte kind;
            Errors.Check(Native.gridleap_map_kind(Handle, cell, &kind));
            return kind;
        }

        /// <summary>The kind of every cell, x varying fastest and then y.</summary>
        public byte[] Kinds() =>
            Buffers.ToArray<byte>((to, room, count) => Native.gridleap_map_kinds(Handle, to, room, count));

        /// <summary>Makes a cell open ground that costs from 0.01 to 10,000, or a <see cref="Wall"/>.</summary>
        public void SetCost(Cell cell, double cost) => Errors.Check(Native.gridleap_map_set(Handle, cell, cost));

        /// <summary>Closes or opens a cell, like a door: it keeps its cost while it is closed.</summary>
        public void SetOpen(Cell cell, bool open) => Errors.Check(Native.gridleap_map_set_open(Handle, cell, open));

        /// <summary>Sets the cost of every cell of the box between two corners, both included.</summary>
        public void Fill(Cell corner, Cell opposite, double cost) =>
            Errors.Check(Native.gridleap_map_fill(Handle, corner, opposite, cost));

        /// <summary>Sets the box between two corners from its costs, x varying fastest and then y.</summary>
        public void Paint(Cell corner, Cell opposite, ReadOnlySpan<double> costs)
        {
            fixed (double* first = costs)
                Errors.Check(Native.gridleap_map_paint(Handle, corner, opposite, null, first, (nuint)costs.Length));
        }

        /// <summary>Sets the box between two corners from whether each cell is open, in the same order.</summary>
        public void Paint(Cell corner, Cell opposite, ReadOnlySpan<bool> open)
        {
            fixed (bool* first = open)
                Errors.Check(Native.gridleap_map_paint(
                    Handle, corner, opposite, (byte*)first, null, (nuint)open.Length));
        }

        /// <summary>Gives a cell a kind, such as water or one team's door. Profiles say what kinds mean.</summary>
        public void SetKind(Cell cell, byte kind) => Errors.Check(Native.gridleap_map_set_kind(Handle, cell, kind));

        /// <summary>Gives a kind to every cell of the box between two corners, both included.</summary>
        public void FillKind(Cell corner, Cell opposite, byte kind) =>
            Errors.Check(Native.gridleap_map_fill_kind(Handle, corner, opposite, kind));

        /// <summary>Sets the kinds of the box between two corners, x varying fastest and then y.</summary>
        public void PaintKinds(Cell corner, Cell opposite, ReadOnlySpan<byte> kinds)
        {
            fixed (byte* first = kinds)
                Errors.Check(Native.gridleap_map_paint_kinds(Handle, corner, opposite, first, (nuint)kinds.Length));
        }

        /// <summary>
        /// Sets the edge between two cells that share a side. A one-way edge leads from the first to the second.
        /// </summary>
        public void SetEdge(Cell from, Cell to, Edge edge) =>
            Errors.Check(Native.gridleap_map_set_edge(Handle, from, to, edge.Name()));

        /// <summary>Adds a one-way portal, or changes its cost.</summary>
        public void AddPortal(Cell from, Cell to, double cost) =>
            Errors.Check(Native.gridleap_map_set_portal(Handle, from, to, cost));

        /// <summary>Removes a portal, if it is there.</summary>
        public void RemovePortal(Cell from, Cell to) => AddPortal(from, to, Wall);

        /// <summary>
        /// Replaces the way of moving. The next search rebuilds the map's tables, so keep a profile for each way in
        /// regular use.
        /// </summary>
        public void SetMovement(Movement movement)
        {
            using var buffers = new Buffers();
            Errors.Check(Native.gridleap_map_set_movement(Handle, movement.ToNative(buffers)));
        }

        private static IntPtr Open(int width, int height, int depth)
        {
            static uint Side(int side) => (uint)Errors.Count(side, "a side of the map");
            IntPtr map;
            Errors.Check(Native.gridleap_map_new(Side(width), Side(height), Side(depth), &map));
            return map;
        }

        private Cell[] Marks(char symbol) =>
            Buffers.ToArray<Cell>(
                (to, room, count) => Native.gridleap_map_marks(Handle, (byte)symbol, to, room, count));
    }
}
