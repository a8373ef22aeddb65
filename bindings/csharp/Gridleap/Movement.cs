using System.Collections.Generic;
using System.Linq;

namespace Gridleap
{
    /// <summary>A way of moving. Give at most one of <see cref="Moves"/> and <see cref="Offsets"/>.</summary>
    public sealed class Movement
    {
        /// <summary>A built-in pattern.</summary>
        public Moves? Moves { get; set; }

        /// <summary>When a diagonal step may pass walls.</summary>
        public Corners? Corners { get; set; }

        /// <summary>Custom moves.</summary>
        public IEnumerable<Move>? Offsets { get; set; }

        /// <summary>Cells that are even along this axis use list 0 of the offsets, and the others list 1.</summary>
        public Axis? Alternate { get; set; }

        /// <summary>The costs of a straight and a diagonal step, such as 10 and 14.</summary>
        public (double Straight, double Diagonal)? StepCosts { get; set; }

        /// <summary>What every move is multiplied by, such as 0.5 or 5.</summary>
        public double? StepSize { get; set; }

        /// <summary>
        /// A body that stands on the ground, among voxels or seen from the side. The moves are then 4 or 8.
        /// </summary>
        public Walker? Walker { get; set; }

        internal unsafe Native.Movement* ToNative(Buffers buffers)
        {
            var native = new Native.Movement
            {
                moves = buffers.Text(Moves?.Name()),
                corners = buffers.Text(Corners?.Name()),
                alternate = buffers.Text(Alternate?.Name()),
                straight_cost = StepCosts?.Straight ?? 0,
                diagonal_cost = StepCosts?.Diagonal ?? 0,
                step_size = StepSize ?? 0,
                walker = Walker == null ? null : Walker.ToNative(buffers),
            };
            native.offsets = buffers.Copy(Offsets?.Select(move => move.ToNative()), out native.offset_count);
            return buffers.One(native);
        }
    }

    /// <summary>One custom move.</summary>
    public sealed class Move
    {
        /// <summary>The swept move by an offset, which costs its length.</summary>
        public Move(Cell to) => To = to;

        /// <summary>Where it leads, from the cell that it starts in.</summary>
        public Cell To { get; }

        /// <summary>Its cost, if that is not its length.</summary>
        public double? Cost { get; set; }

        /// <summary>Tests only the cell that it lands on.</summary>
        public bool Leap { get; set; }

        /// <summary>
        /// Makes it a leap that passes the corner of these two cells, to which the corner rule applies.
        /// </summary>
        public (Cell First, Cell Second)? Between { get; set; }

        /// <summary>
        /// Its list, where <see cref="Movement.Alternate"/> or <see cref="QueryOptions.ChooseMoves"/> picks one for
        /// each cell.
        /// </summary>
        public int List { get; set; }

        internal Native.Offset ToNative() => new()
        {
            to = To,
            cost = Cost ?? 0,
            leap = Leap,
            between = Between != null,
            flanks0 = Between?.First ?? default,
            flanks1 = Between?.Second ?? default,
            list = (uint)Errors.Count(List, "a move's list"),
        };
    }

    /// <summary>A body that stands on the ground.</summary>
    public sealed class Walker
    {
        private Native.Walker _native = Native.gridleap_default_walker();

        /// <summary>The cells that the body covers, from the feet up. The default is 2.</summary>
        public int Height { get => _native.height; set => _native.height = value; }

        /// <summary>How much higher a move may land. The default is 1.</summary>
        public int Climb { get => _native.climb; set => _native.climb = value; }

        /// <summary>How much lower a move may land. The default is 3.</summary>
        public int Drop { get => _native.drop; set => _native.drop = value; }

        /// <summary>How many columns a jump may pass over. The default is 0.</summary>
        public int Gap { get => _native.gap; set => _native.gap = value; }

        /// <summary>Which way is up. The default is z among voxels, and -y on a flat map. Unity's is y.</summary>
        public Up? Up { get; set; }

        /// <summary>The kinds of cell in which it stands without ground, and may move one cell up or down.</summary>
        public IEnumerable<byte>? Ladders { get; set; }

        internal unsafe Native.Walker* ToNative(Buffers buffers)
        {
            Native.Walker native = _native;
            native.up = buffers.Text(Up?.Name());
            native.ladders = buffers.Copy(Ladders, out native.ladder_count);
            return buffers.One(native);
        }
    }
}
