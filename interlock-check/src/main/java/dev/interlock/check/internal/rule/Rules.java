package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Effects;
import dev.interlock.check.internal.effect.Gates;
import dev.interlock.check.internal.effect.Takes;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.rule.OrderGraph.Edge;
import dev.interlock.diagnosis.report.OrderEdge;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Kind;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Applies every rule to a program. */
public final class Rules {
  private static final int MAX_DRAWN_EDGES = 500;

  private Rules() {}

  /** Adds the findings, the notes and the order of the Interlock locks to a report. */
  public static void apply(Model model, Collection<String> strictPackages, Report.Builder report) {
    Verdicts verdicts = new Verdicts(model.suppressions());
    HeldLockRules held = new HeldLockRules(model, verdicts);
    JdkCycleRule jdkCycles = new JdkCycleRule(model, verdicts);
    LoopRule loops = new LoopRule(model, verdicts);
    Effects effects = new Effects(model, effect -> {
      held.observe(effect);
      jdkCycles.observe(effect);
    });
    effects.solve(loops.roots());

    Gates gates = effects.gates();
    OrderGraph learned = new OrderGraph();
    held.judge(gates, learned);
    learnedCycles(model, learned, verdicts);
    jdkCycles.judge(gates);
    loops.judge(effects);
    new ClassInitRule(model, verdicts).judge();
    new GuardRule(model, verdicts).judge();
    new GuardedValueRule(model, verdicts).judge();
    new ForeignLockRule(model, verdicts).judge(strictPackages);
    new PointRule(model, verdicts).judge();
    noteBlankReasons(model, verdicts);

    report.findings(verdicts.findings());
    verdicts.notes().forEach(report::note);
    learned.pairs().stream().limit(MAX_DRAWN_EDGES).map(Rules::drawn).forEach(report::orderEdge);
    List<Method> overflowed = effects.overflowed();
    if (!overflowed.isEmpty()) {
      report.notCovered(
          overflowed.size() + " methods, such as " + overflowed.get(0).member().label()
              + ", reach more locks than are followed; their callers are checked against the nearest.");
    }
  }

  /** As at run time, readers block each other only where a writer can queue between them. */
  private static void learnedCycles(Model model, OrderGraph learned, Verdicts verdicts) {
    Set<Object> written = new HashSet<>();
    if (!learned.pairs().isEmpty()) {
      for (Take take : new Takes(model).ofInterlock().values()) {
        if (!take.reads() && take.id() != null) {
          written.add(take.id().node());
        }
      }
    }
    for (List<Edge> cycle : learned.cycles(
        candidate -> OrderGraph.blocksAllRound(candidate, lock -> written.contains(lock.node())))) {
      OrderGraph.report(
          Kind.ORDER_VIOLATION,
          cycle,
          "Take these locks in one order on every path, and declare it with LockOrder.of.",
          verdicts);
    }
  }

  private static OrderEdge drawn(Edge edge) {
    return new OrderEdge(
        edge.from().node().toString(),
        edge.to().node().toString(),
        edge.effect().chain().last().location());
  }

  private static void noteBlankReasons(Model model, Verdicts verdicts) {
    for (ClassInfo type : model.program().indexed()) {
      if (type.marks().unexplained()
          || type.methods().stream().anyMatch(method -> method.marks().unexplained())
          || type.fields().values().stream().anyMatch(field -> field.marks().unexplained())) {
        verdicts.note("A @SuppressInterlock in " + type.name().replace('/', '.')
            + " gives no reason, so it is ignored.");
      }
    }
  }
}
