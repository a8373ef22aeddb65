namespace Gridleap
{
    /// <summary>
    /// The sides of a unit, which is placed by its first cell. One number is a square, or a cube among voxels.
    /// </summary>
    public readonly struct UnitSize
    {
        private UnitSize(int width, int height, int depth, bool isSquare) =>
            (Width, Height, Depth, IsSquare) = (width, height, depth, isSquare);

        internal int Width { get; }

        internal int Height { get; }

        internal int Depth { get; }

        internal bool IsSquare { get; }

        /// <summary>A square or a cube.</summary>
        public static implicit operator UnitSize(int side) => new(side, 0, 0, true);

        /// <summary>A rectangle.</summary>
        public static implicit operator UnitSize((int Width, int Height) sides) =>
            new(sides.Width, sides.Height, 1, false);

        /// <summary>A box.</summary>
        public static implicit operator UnitSize((int Width, int Height, int Depth) sides) =>
            new(sides.Width, sides.Height, sides.Depth, false);
    }
}
