using System;

namespace Gridleap
{
    public readonly partial struct Cell : IEquatable<Cell>
    {
        /// <summary>The cell at these coordinates.</summary>
        public Cell(int x, int y, int z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>The cell of a flat map.</summary>
        public static implicit operator Cell((int X, int Y) at) => new(at.X, at.Y);

        /// <summary>The cell among voxels.</summary>
        public static implicit operator Cell((int X, int Y, int Z) at) => new(at.X, at.Y, at.Z);

        /// <summary>Whether two cells are the same.</summary>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <summary>Whether two cells differ.</summary>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Cell other) => X == other.X && Y == other.Y && Z == other.Z;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <summary>The coordinates, as in "3,4". A z of 0 is left out.</summary>
        public override string ToString() => Z == 0 ? $"{X},{Y}" : $"{X},{Y},{Z}";
    }
}
