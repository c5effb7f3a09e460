package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Marks;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.effect.Action;
import dev.interlock.check.internal.effect.Action.Patience;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Effect;
import dev.interlock.check.internal.effect.Gates;
import dev.interlock.check.internal.effect.Hold;
import dev.interlock.check.internal.program.DeclaredLock;
import dev.interlock.check.internal.program.Model;
import dev.interlock.finding.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Judges what happens under an Interlock lock: re-entry, the declared order, waits and points. */
final class HeldLockRules {
  private final Model model;
  private final Verdicts verdicts;
  private final Instances instances;
  private final List<Effect> effects = new ArrayList<>();
  private final Set<List<Object>> reported = new HashSet<>();

  /**
   * For each re-entry, its inner site with each method on the way, where order is beside the point.
   */
  private final Set<List<Object>> reentries = new HashSet<>();

  HeldLockRules(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
    instances = new Instances(model);
  }

  void observe(Effect effect) {
    if ((!(effect.action() instanceof Take take) || take.isInterlock())
        && effect.held().stream().anyMatch(hold -> hold.take().isInterlock())) {
      effects.add(effect);
    }
  }

  /** Reports what was observed, and adds each nesting that no declared order forbids to a graph. */
  void judge(Gates gates, OrderGraph learned) {
    List<Effect> nestings = new ArrayList<>();
    for (Effect effect : effects) {
      if (!(effect.action() instanceof Take wanted)) {
        heldAcross(effect, innermostFirst(effect).get(0));
      } else if (!takesAgain(effect, wanted, gates) && wanted.patience() != Patience.NONE) {
        nestings.add(effect);
      }
    }
    for (Effect effect : nestings) {
      if (((Take) effect.action()).id() instanceof DeclaredLock wanted
          && !(wanted.reentrant() && gates.at(effect).contains(wanted.node()))) {
        order(effect, wanted, learned);
      }
    }
  }

  private static List<Hold> innermostFirst(Effect effect) {
    List<Hold> held = new ArrayList<>(effect.held());
    held.removeIf(hold -> !hold.take().isInterlock());
    Collections.reverse(held);
    return held;
  }

  private void heldAcross(Effect effect, Hold hold) {
    String what = effect.action() instanceof Action.Wait wait
        ? "while waiting in " + wait.call().label()
        : "at a yield point";
    report(
        Kind.HELD_ACROSS_ASYNC,
        effect,
        hold,
        Verdicts.method(hold.site()) + " holds " + hold.take().label() + " " + what
            + in(effect, hold) + ".",
        "Copy what is needed out of " + hold.take().label() + " and release it first, then take it"
            + " again afterwards; or move that step before the lock is taken.");
  }

  private boolean takesAgain(Effect effect, Take wanted, Gates gates) {
    for (Hold hold : innermostFirst(effect)) {
      if (instances.areSame(hold, effect)) {
        boolean upgrade = hold.take().reads() && !wanted.reads();
        // A lock that the callers hold too is judged with their mode, where they take it.
        boolean underWrite =
            (wanted.id() != null && gates.around(effect).contains(wanted.id().node()))
                || effect.held().stream()
                    .anyMatch(outer -> !outer.take().reads() && instances.areSame(outer, effect));
        if ((upgrade && !underWrite) || !model.declarations().mayBeReentrant(wanted.lock())) {
          reentry(effect, hold, upgrade);
        }
        return true;
      }
    }
    return false;
  }

  private void reentry(Effect effect, Hold hold, boolean upgrade) {
    Site inner = effect.chain().last();
    String holder = Verdicts.method(hold.site());
    String lock = hold.take().label();
    boolean isNew = report(
        Kind.REENTRY,
        effect,
        hold,
        upgrade
            ? holder + " reads " + lock + " and asks to write it" + in(effect, hold) + "."
            : holder + " holds " + lock + " and takes it again" + in(effect, hold) + ".",
        upgrade
            ? "Take the write lock from the start, or close the read guard first and check again."
            : "Pass the guarded value down instead of taking " + lock + " again, or release it"
                + " before the call.");
    if (isNew) {
      effect.chain().stack().forEach(site -> reentries.add(List.of(inner, site.method())));
    }
  }

  private void order(Effect effect, DeclaredLock wanted, OrderGraph learned) {
    for (Hold hold : innermostFirst(effect)) {
      if (!(hold.take().id() instanceof DeclaredLock held) || reportedAsReentry(effect, hold)) {
        continue;
      }
      if (held.forbids(wanted)) {
        againstOrder(effect, hold, held, wanted);
        return;
      }
      if (!held.name().equals(wanted.name())) {
        if ((effect.suppressed() & Marks.bit(Kind.ORDER_VIOLATION)) == 0) {
          learned.add(hold, effect);
        }
      } else {
        verdicts.note(
            Kind.ORDER_VIOLATION,
            effect.chain().last(),
            "two locks named " + held.label() + " are nested; withBoth takes them in a safe order");
      }
    }
  }

  private boolean reportedAsReentry(Effect effect, Hold hold) {
    return reentries.contains(List.of(effect.chain().last(), hold.site().method()));
  }

  private void againstOrder(Effect effect, Hold hold, DeclaredLock held, DeclaredLock wanted) {
    report(
        Kind.ORDER_VIOLATION,
        effect,
        hold,
        Verdicts.method(hold.site()) + " holds " + held.label() + " and takes " + wanted.label()
            + in(effect, hold) + ", against the order \"" + held.ranking() + "\".",
        "Take " + wanted.label() + " before " + held.label() + ", or release " + held.label()
            + " first.");
  }

  private static String in(Effect effect, Hold hold) {
    String inner = Verdicts.method(effect.chain().last());
    return inner.equals(Verdicts.method(hold.site())) ? "" : " in " + inner;
  }

  /** Reports the first chain that is seen for a pair of sites, which is a shortest one. */
  private boolean report(Kind kind, Effect effect, Hold hold, String summary, String advice) {
    boolean isNew = (effect.suppressed() & Marks.bit(kind)) == 0
        && (hold.site().method().owner().isChecked()
            || effect.chain().first().method().owner().isChecked())
        && reported.add(List.of(summary, hold.site(), effect.chain().last()));
    if (isNew) {
      List<Site> sites = new OrderGraph.Edge(hold, effect).sites();
      addSuppliers(hold.take().lock(), sites);
      if (effect.action() instanceof Take wanted) {
        addSuppliers(wanted.lock(), sites);
      }
      verdicts.report(kind, summary, advice, sites);
    }
    return isNew;
  }

  /** A helper that is given its locks is only as wrong as its one caller, so that is named too. */
  private void addSuppliers(Value lock, List<Site> sites) {
    Value given = lock;
    for (int hops = 0;
        hops < Value.MAX_DEPTH && given instanceof Value.Parameter parameter;
        hops++) {
      List<Step> callers = model.uses().callers(parameter.method());
      if (callers.size() != 1 || parameter.index() >= callers.get(0).operands().size()) {
        return;
      }
      sites.add(callers.get(0).site());
      given = callers.get(0).operands().get(parameter.index());
    }
  }
}
