namespace Gridleap
{
    /// <summary>The answer to a search.</summary>
    public readonly struct Outcome
    {
        // It takes over the native outcome's paths.
        internal unsafe Outcome(Native.Outcome* outcome, int cellCount = 0)
        {
            (Status, Cost, IsShortest) = (outcome->status, outcome->cost, outcome->shortest);
            (Path, Partial, CellCount) = (GridPath.Own(outcome->path), GridPath.Own(outcome->partial), cellCount);
            (Expanded, Rounds) = ((long)outcome->expanded, (long)outcome->rounds);
            Goal = Status == SearchStatus.Found ? outcome->goal : null;
            Engine = Native.Name(outcome->engine);
            Reason = outcome->reason[0] == 0 ? null : Native.Name(outcome->reason);
            Explanation = Reason == null ? null : Native.Name(outcome->explanation);
        }

        /// <summary>How the search ended.</summary>
        public SearchStatus Status { get; }

        /// <summary>The path if the status is Found or Nearest, unless it went into the caller's buffer.</summary>
        public GridPath? Path { get; }

        /// <summary>When a limit ends a search for the nearest, the way to the closest cell seen.</summary>
        public GridPath? Partial { get; }

        /// <summary>How many cells went into the caller's buffer.</summary>
        public int CellCount { get; }

        /// <summary>The cost of the path, or infinity if there is none.</summary>
        public double Cost { get; }

        /// <summary>The goal that was reached.</summary>
        public Cell? Goal { get; }

        /// <summary>
        /// With <see cref="QueryOptions.PointsPerRound"/>, how many rounds the path takes; otherwise 0.
        /// </summary>
        public long Rounds { get; }

        /// <summary>
        /// Why no goal was reached: "goal-blocked", "cut-off", "no-goals", "max-expansions", "max-cost" or "max-steps".
        /// </summary>
        public string? Reason { get; }

        /// <summary>The reason in words.</summary>
        public string? Explanation { get; }

        /// <summary>Whether the algorithm and heuristic promise that no path of steps is cheaper.</summary>
        public bool IsShortest { get; }

        /// <summary>How many nodes were expanded.</summary>
        public long Expanded { get; }

        /// <summary>The name of the engine that answered.</summary>
        public string Engine { get; }
    }
}
