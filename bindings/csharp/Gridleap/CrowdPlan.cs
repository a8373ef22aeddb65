using System.Collections.Generic;
using System.Linq;

namespace Gridleap
{
    /// <summary>Timed paths on which no two units collide, or the reason why there are none.</summary>
    public sealed class CrowdPlan
    {
        internal unsafe CrowdPlan(PlanHandle plan, int units)
        {
            Native.PlanInfo info;
            Errors.Check(Native.gridleap_plan_info(plan, &info));
            (IsSolved, Cost, LowerBound) = (info.solved, (long)info.cost, (long)info.lower_bound);
            if (!IsSolved) (Reason, Explanation) = (Native.Text(info.reason), Native.Text(info.explanation));
            Cell[] PathOf(int unit) =>
                Buffers.ToArray<Cell>(
                    (to, room, count) => Native.gridleap_plan_path(plan, (uint)unit, to, room, count));
            Paths = Enumerable.Range(0, IsSolved ? units : 0).Select(PathOf).ToArray();
        }

        /// <summary>Whether there is a plan.</summary>
        public bool IsSolved { get; }

        /// <summary>For each unit, its cell at each tick from 0. It stays at the last.</summary>
        public IReadOnlyList<Cell[]> Paths { get; }

        /// <summary>The sum of the ticks at which each unit arrives for the last time.</summary>
        public long Cost { get; }

        /// <summary>The sum of the fewest ticks that each unit would take alone.</summary>
        public long LowerBound { get; }

        /// <summary>Why there is no plan: "goal-blocked", "cut-off", "impossible" or "max-effort".</summary>
        public string? Reason { get; }

        /// <summary>The reason in words.</summary>
        public string? Explanation { get; }
    }
}
