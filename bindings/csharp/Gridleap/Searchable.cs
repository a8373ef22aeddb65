using System;
using System.Collections.Generic;
using System.Threading;

namespace Gridleap
{
    /// <summary>
    /// The questions that a <see cref="Map"/>, a <see cref="Profile"/> and a <see cref="World"/> all answer.
    /// </summary>
    /// <remarks>Any number of threads may ask at once. An edit meanwhile throws, as does a question during an
    /// edit.</remarks>
    public abstract unsafe class Searchable : IDisposable
    {
        private readonly Stack<FinderHandle> _idleFinders = new();
        // One more idle finder, which is taken without a lock. One thread needs no other.
        private FinderHandle? _firstFinder;

        private protected Searchable(IntPtr map) => Handle = new MapHandle(map);

        internal MapHandle Handle { get; }

        /// <summary>Finds a shortest path to the cheapest of the goals.</summary>
        public Outcome Find(Cell start, Goals goals, QueryOptions? options = null)
        {
            Native.Outcome outcome;
            Find(start, goals, options, &outcome);
            return new Outcome(&outcome);
        }

        /// <summary>
        /// Finds the same path, writes its cells into a buffer and allocates nothing. <see cref="Outcome.CellCount"/>
        /// tells
        /// how many there are. A buffer that is too short is an error.
        /// </summary>
        public Outcome Find(Cell start, Goals goals, Span<Cell> cells, QueryOptions? options = null)
        {
            Native.Outcome outcome;
            Find(start, goals, options, &outcome);
            return new Outcome(&outcome, GridPath.Consume(ref outcome.path, cells));
        }

        /// <summary>
        /// The cost of a shortest path, or infinity. On a prepared map it is faster than finding the path.
        /// </summary>
        public double Distance(Cell start, Goals goals, QueryOptions? options = null)
        {
            using var call = new Call(this, options, goals);
            Cell room;
            double cost;
            ReadOnlySpan<Cell> list = goals.List(&room);
            fixed (Cell* first = list)
                Errors.Check(Native.gridleap_distance(
                    call.Finder, Handle, start, first, (nuint)list.Length, &call.Options, &cost));
            return cost;
        }

        /// <summary>
        /// Begins a search that is spread over frames. If it is observed, it keeps each slice's events.
        /// </summary>
        public Search Search(Cell start, Goals goals, QueryOptions? options = null, bool observe = false)
        {
            FinderHandle finder = TakeFinder();
            using var call = new Call(this, options, goals, finder);
            Native.Options native = call.Options;
            native.observe = observe;
            Cell room;
            ReadOnlySpan<Cell> list = goals.List(&room);
            fixed (Cell* first = list)
                Errors.Check(Native.gridleap_start(finder, Handle, start, first, (nuint)list.Length, &native));
            return new Search(this, finder, call.Named, options?.Cancellation ?? default);
        }

        /// <summary>Every cell that can be reached from the start for at most the budget.</summary>
        public Field Range(Cell start, double budget, QueryOptions? options = null)
        {
            using var call = new Call(this, options);
            IntPtr field;
            Errors.Check(Native.gridleap_range_new(call.Finder, Handle, start, budget, &call.Options, &field));
            return new Field(this, field, call.Named);
        }

        /// <summary>The cost and direction from every cell to the cheapest of the goals.</summary>
        public Field Field(Goals goals, QueryOptions? options = null)
        {
            using var call = new Call(this, options, goals);
            Cell room;
            IntPtr field;
            ReadOnlySpan<Cell> list = goals.List(&room);
            fixed (Cell* first = list)
                Errors.Check(Native.gridleap_field_new(
                    call.Finder, Handle, first, (nuint)list.Length, &call.Options, &field));
            return new Field(this, field, call.Named);
        }

        /// <summary>
        /// Whether any path leads from one cell to another. With built-in moves and nothing one-way it takes constant
        /// time.
        /// </summary>
        public bool IsConnected(Cell from, Cell to, QueryOptions? options = null)
        {
            using var call = new Call(this, options);
            Flag isConnected;
            Errors.Check(Native.gridleap_is_connected_with(call.Finder, Handle, from, to, &call.Options, &isConnected));
            return isConnected;
        }

        /// <summary>
        /// Whether a square unit can follow the straight line between two cells. A profile serves other shapes.
        /// </summary>
        public bool LineOfSight(Cell from, Cell to, int unitSize = 1)
        {
            Flag isClear;
            Errors.Check(Native.gridleap_line_of_sight(
                Handle, from, to, (uint)Errors.Count(unitSize, "the unit size"), &isClear), this);
            return isClear;
        }

        /// <summary>What a path costs as things are now, or infinity if a step of it is no longer legal.</summary>
        public double Price(
            GridPath path, Func<Cell, Cell, double>? stepRule = null, Func<Cell, int>? chooseMoves = null)
        {
            using GridPath? rest = RestOf(path, 0, stepRule, chooseMoves);
            return rest?.Cost ?? double.PositiveInfinity;
        }

        /// <summary>
        /// What remains of a path after some steps, at its cost as things are now, or null if that is blocked.
        /// </summary>
        public GridPath? RestOf(
            GridPath path, int walked, Func<Cell, Cell, double>? stepRule = null, Func<Cell, int>? chooseMoves = null)
        {
            Native.Callbacks callbacks = Steering(stepRule, chooseMoves, out UserData? user);
            IntPtr rest;
            Errors.Check(Native.gridleap_path_rest(path.Handle, Steps(walked), Handle, &callbacks, &rest), user);
            GC.KeepAlive(this);
            return GridPath.Own(rest);
        }

        /// <summary>
        /// Whether each step of a path after those walked is legal. Asked again, it looks only at the edits since, so
        /// every
        /// unit can ask in every frame.
        /// </summary>
        public bool IsPathOpen(GridPath path, int walked = 0, Func<Cell, Cell, double>? stepRule = null, Func<Cell,
            int>? chooseMoves = null)
        {
            Native.Callbacks callbacks = Steering(stepRule, chooseMoves, out UserData? user);
            Flag isOpen;
            Errors.Check(Native.gridleap_path_is_open(path.Handle, Steps(walked), Handle, &callbacks, &isOpen), user);
            GC.KeepAlive(this);
            return isOpen;
        }

        /// <summary>
        /// Frees it, once the calls that are under way have ended. Its profiles keep the cells alive.
        /// </summary>
        public void Dispose()
        {
            Handle.Dispose();
            Interlocked.Exchange(ref _firstFinder, null)?.Dispose();
            lock (_idleFinders)
            {
                while (_idleFinders.TryPop(out FinderHandle? finder)) finder.Dispose();
            }
            GC.SuppressFinalize(this);
        }

        internal FinderHandle TakeFinder()
        {
            if (Interlocked.Exchange(ref _firstFinder, null) is FinderHandle first) return first;
            lock (_idleFinders)
                return _idleFinders.TryPop(out FinderHandle? idle) ? idle
                    : new FinderHandle(Native.gridleap_finder_new());
        }

        internal void PutBack(FinderHandle finder)
        {
            if (Interlocked.CompareExchange(ref _firstFinder, finder, null) == null) return;
            lock (_idleFinders) _idleFinders.Push(finder);
        }

        private static nuint Steps(int walked) => (nuint)Errors.Count(walked, "the steps walked");

        private static Native.Callbacks Steering(
            Func<Cell, Cell, double>? stepRule, Func<Cell, int>? chooseMoves, out UserData? user)
        {
            user = null;
            if (stepRule == null && chooseMoves == null) return default;
            user = new UserData(new QueryOptions { StepRule = stepRule, ChooseMoves = chooseMoves });
            return new Native.Callbacks
            {
                step_rule = stepRule == null ? IntPtr.Zero : Callbacks.StepRule,
                choose_moves = chooseMoves == null ? IntPtr.Zero : Callbacks.ChooseMoves,
                user = user.Pointer,
            };
        }

        private void Find(Cell start, in Goals goals, QueryOptions? options, Native.Outcome* outcome)
        {
            using var call = new Call(this, options, goals);
            Cell room;
            ReadOnlySpan<Cell> list = goals.List(&room);
            // The call alone holds its finder, and keeps it alive.
            IntPtr finder = call.Finder.DangerousGetHandle();
            fixed (Cell* first = list)
                Errors.Check(Native.gridleap_find(
                    finder, Handle, start, first, (nuint)list.Length, &call.Options, outcome));
        }
    }
}
