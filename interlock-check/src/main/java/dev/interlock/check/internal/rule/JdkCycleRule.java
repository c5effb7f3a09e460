package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Marks;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.effect.Action.Patience;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Effect;
import dev.interlock.check.internal.effect.Gates;
import dev.interlock.check.internal.effect.Hold;
import dev.interlock.check.internal.program.LockId;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.rule.OrderGraph.Edge;
import dev.interlock.finding.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;

/**
 * Predicts deadlocks among monitors and JDK locks. Bytecode cannot show that both paths can run,
 * nor that they meet at the same objects, so a cycle counts only while the doubt about it is small.
 */
final class JdkCycleRule {
  private static final int MAX_DOUBT = 8;
  private static final int MAX_DOUBT_WITH_BRANCHES = 9;

  /** Where each lock exists once, the paths do meet at the same objects. */
  private static final int MAX_DOUBT_AMONG_SINGLES = 16;

  private static final int MAX_PRIVATE_CALLS = 4;
  private final Model model;
  private final Verdicts verdicts;
  private final OrderGraph graph = new OrderGraph();

  JdkCycleRule(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
  }

  void observe(Effect effect) {
    if (!(effect.action() instanceof Take wanted)
        || wanted.id() == null
        || wanted.patience() != Patience.FOREVER
        || (effect.suppressed() & Marks.bit(Kind.DEADLOCK)) != 0) {
      return;
    }
    for (Hold hold : effect.held()) {
      LockId held = hold.take().id();
      if (held != null && held.node().equals(wanted.id().node())) {
        return;
      }
    }
    for (Hold hold : effect.held()) {
      if (hold.take().id() != null && !(hold.take().isInterlock() && wanted.isInterlock())) {
        graph.add(hold, effect);
      }
    }
  }

  void judge(Gates gates) {
    graph.removeIf(
        edge -> gates.at(edge.effect()).contains(edge.to().node()) || isUnpublished(edge));
    Set<Set<Object>> reported = new HashSet<>();
    for (List<Edge> cycle :
        graph.cycles(candidate -> canHang(candidate, gates) && isLikely(candidate))) {
      reported.add(locksOf(cycle));
      OrderGraph.report(
          Kind.DEADLOCK,
          cycle,
          "Take these locks in one order on every path, or release the first before the call that"
              + " takes the second.",
          verdicts);
    }
    for (List<Edge> cycle : graph.cycles(candidate -> canHang(candidate, gates))) {
      if (!isLikely(cycle) && reported.add(locksOf(cycle)) && OrderGraph.isInCheckedCode(cycle)) {
        verdicts.note(
            Kind.DEADLOCK,
            cycle.get(0).hold().site(),
            "if many conditions all hold, " + OrderGraph.words(cycle)
                + "; the first lock is taken");
      }
    }
  }

  private static Set<Object> locksOf(List<Edge> cycle) {
    return cycle.stream().map(edge -> edge.from().node()).collect(Collectors.toSet());
  }

  /**
   * Programs keep two orders apart by their state: a mode, a flag, an initialisation that is over.
   * So each branch that can avoid a lock on the way counts against the cycle.
   */
  private static boolean isLikely(List<Edge> cycle) {
    return isAmongSingles(cycle)
        || cycle.stream()
                .mapToInt(edge -> edge.doubt() + 2 * edge.effect().chain().bypasses())
                .sum()
            <= MAX_DOUBT_WITH_BRANCHES;
  }

  private static boolean isAmongSingles(List<Edge> cycle) {
    return cycle.stream().allMatch(edge -> edge.from() instanceof LockId.Jdk lock && lock.single());
  }

  private boolean canHang(List<Edge> cycle, Gates gates) {
    boolean singles = isAmongSingles(cycle);
    return cycle.stream().mapToInt(Edge::doubt).sum()
            <= (singles ? MAX_DOUBT_AMONG_SINGLES : MAX_DOUBT)
        && (singles || cycle.size() <= 3)
        && OrderGraph.blocksAllRound(cycle, lock -> false)
        && !sharesGate(cycle, gates)
        && canMeetAllRound(cycle)
        && !cycle.stream().allMatch(this::entersOwnPart);
  }

  private boolean canMeetAllRound(List<Edge> cycle) {
    for (int i = 0; i < cycle.size(); i++) {
      Value wanted = cycle.get(i).wanted().lock();
      Value held = cycle.get((i + 1) % cycle.size()).hold().take().lock();
      if (cycle.get(i).to().node() instanceof ClassInfo
          && !(canBe(wanted, held) && canBe(held, wanted))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether an object can be another, judging by the places that are known to make them.
   */
  private boolean canBe(Value object, Value other) {
    List<Made> made = creations(object);
    List<Made> otherMade = creations(other);
    return made.isEmpty()
        || made.stream()
            .anyMatch(one -> otherMade.isEmpty()
                ? !model.program().hasCode(other.type())
                    || model.program().isSubtype(one.type(), other.type())
                : otherMade.stream().anyMatch(two -> one.site() == two.site()));
  }

  /** Returns every {@code new} that a field can hold, or nothing if it can hold anything else. */
  private List<Made> creations(Value object) {
    List<Value> origins = object instanceof Field ? model.origins().of(object) : List.of();
    return origins.stream()
            .allMatch(origin -> origin instanceof Made made && made.how() == Value.How.NEW)
        ? origins.stream().map(Made.class::cast).toList()
        : List.of();
  }

  /**
   * Objects that each lock only the parts that they created form a tree, whatever their classes.
   */
  private boolean entersOwnPart(Edge edge) {
    Value object = edge.wanted().lock();
    if (object instanceof Field own && own.base() instanceof Field part) {
      object = part;
    } else if (!(edge.to().node() instanceof ClassInfo)) {
      return false;
    }
    return object instanceof Field part
        && part.base() != null
        && !creations(part).isEmpty()
        && creations(part).stream()
            .allMatch(
                made -> made.site().method().owner().name().equals(part.field().owner()));
  }

  /** Returns whether a private method only ever runs as part of its object's constructor. */
  private boolean isConstructing(Method method, int depth) {
    if (method.member().name().equals("<init>")) {
      return true;
    }
    List<Step> callers = model.uses().callers(method);
    return depth < MAX_PRIVATE_CALLS
        && method.is(Opcodes.ACC_PRIVATE)
        && !method.isStatic()
        && !callers.isEmpty()
        && callers.stream()
            .allMatch(call -> call.isCall()
                && Instances.isThis(call.operands().get(0))
                && isConstructing(call.site().method(), depth + 1));
  }

  /** Nobody else can hold or want the locks of an object that is still being built. */
  private boolean isUnpublished(Edge edge) {
    return (isOwn(edge.hold().take().lock()) || isOwn(edge.wanted().lock()))
        && isConstructing(edge.effect().chain().first().method(), 0);
  }

  private static boolean isOwn(Value lock) {
    return Instances.isThis(lock instanceof Field own && own.base() != null ? own.base() : lock);
  }

  private static boolean sharesGate(List<Edge> cycle, Gates gates) {
    Set<Object> seen = new HashSet<>();
    return !cycle.stream().flatMap(edge -> gates.at(edge.effect()).stream()).allMatch(seen::add);
  }
}
