package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Condition;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Parameter;
import dev.interlock.check.internal.effect.Action.Call;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Summary.Link;
import dev.interlock.check.internal.program.Model;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Carries each {@link Action} from the method that does it up to every caller.
 *
 * <p>Overview. Each method has a {@link Summary}. A new effect crosses each link to a caller once,
 * with the callee's parameters replaced by the caller's arguments. Where it arrives under a lock,
 * it is shown to the observer, and then goes on without that lock, unless the verdict still depends
 * on a parameter. Effects travel breadth first, so the chain that is kept is a short one, and
 * nothing recurses, so a chain may be of any length. Summaries are bounded, and so is the work for
 * a link.
 *
 * <p>A JDK lock travels only along short chains with hardly any guessed call: unlike an Interlock
 * lock it has no declared name, and a long chain to it is seldom one that can run.
 */
public final class Effects {
  private static final int MAX_JDK_CHAIN = 8;
  private static final int MAX_JDK_GUESSES = 1;
  private static final int MAX_OPEN_CHAIN = 16;
  private static final int MAX_OPEN_GUESSES = 3;

  /** A lock this deep under others is judged against those, and not against yet more. */
  private static final int MAX_NESTING = 8;

  private final Model model;
  private final Takes takes;
  private final Calls calls;
  private final Consumer<Effect> observer;
  private final Map<Method, Summary> summaries = new LinkedHashMap<>();
  private final Map<Member, Summary> virtuals = new HashMap<>();
  private final Deque<Summary> unread = new ArrayDeque<>();
  private final Deque<Link> unlinked = new ArrayDeque<>();
  private final Deque<Summary> unpublished = new ArrayDeque<>();

  /**
   * Whether no rule but that for JDK locks applies, so that nothing need travel further than they
   * do.
   */
  private boolean onlyJdkLocks;

  /** Creates the analysis; the observer sees each effect that happens under a lock. */
  public Effects(Model model, Consumer<Effect> observer) {
    this.model = model;
    this.observer = observer;
    takes = new Takes(model);
    calls = new Calls(model, takes, this);
  }

  /**
   * Works out the summaries of the checked methods and of all that they call.
   *
   * @param entries methods that are called from outside, whether or not the program calls them too
   */
  public void solve(Set<Method> entries) {
    onlyJdkLocks = entries.isEmpty()
        && model.program().indexed().stream().noneMatch(ClassInfo::mentionsInterlock);
    model.program().checkedMethods().forEach(this::of);
    settle();
    // No caller will say where these calls lead, so they are guessed at.
    for (Summary summary : List.copyOf(summaries.values())) {
      boolean entry = entries.contains(summary.method);
      if (entry || isUncalled(summary)) {
        for (Effect effect : List.copyOf(summary.effects)) {
          if (effect.action() instanceof Call call && (entry || !effect.held().isEmpty())) {
            calls.guess(summary, effect, call);
          }
        }
      }
    }
    settle();
  }

  private static boolean isUncalled(Summary summary) {
    return summary.callers.stream().allMatch(link -> link.caller() == summary || link.isDetached());
  }

  /** Returns a method's summary. */
  public Summary of(Method method) {
    Summary summary = summaries.get(method);
    if (summary == null) {
      summary = new Summary(method);
      summaries.put(method, summary);
      if (!Api.isImplementation(method.owner().name())) {
        unread.add(summary);
      }
    }
    return summary;
  }

  /** Returns the methods that take more Interlock locks than a summary has room for. */
  public List<Method> overflowed() {
    return summaries.values().stream()
        .filter(summary -> summary.overflowed)
        .map(summary -> summary.method)
        .toList();
  }

  /** Returns which locks are held whenever each method is entered. */
  public Gates gates() {
    Collection<Summary> all = new ArrayList<>(summaries.values());
    all.addAll(virtuals.values());
    return new Gates(summaries, all);
  }

  /** Returns the joint summary of the implementations of a virtual method. */
  Summary ofAny(Member call, List<Method> implementations) {
    Summary joint = virtuals.get(call);
    if (joint == null) {
      Method first = implementations.get(0);
      joint = new Summary(first);
      virtuals.put(call, joint);
      List<Value> parameters = new ArrayList<>();
      for (int i = 0; i <= Type.getArgumentCount(call.descriptor()); i++) {
        parameters.add(new Parameter(first, i));
      }
      for (Method method : implementations) {
        link(joint, of(method), null, parameters);
      }
    }
    return joint;
  }

  void link(Summary caller, Summary callee, @Nullable Effect via, List<Value> arguments) {
    if (onlyJdkLocks && via != null && via.guesses() > MAX_JDK_GUESSES) {
      return;
    }
    unlinked.add(new Link(caller, callee, via, arguments));
  }

  private void attach(Link link) {
    link.callee().callers.add(link);
    link.caller().callees.add(link);
    for (int i = 0; i < link.callee().published; i++) {
      cross(link, link.callee().effects.get(i));
    }
  }

  private void settle() {
    while (!unread.isEmpty() || !unlinked.isEmpty() || !unpublished.isEmpty()) {
      if (!unread.isEmpty()) {
        calls.read(unread.remove());
      } else if (!unlinked.isEmpty()) {
        attach(unlinked.remove());
      } else {
        Summary callee = unpublished.remove();
        Effect effect = callee.effects.get(callee.published++);
        callee.callers.forEach(link -> cross(link, effect));
      }
    }
  }

  private void cross(Link link, Effect effect) {
    Effect via = link.via();
    if (via != null && !isWorthCrossing(via, effect, link.caller())) {
      return;
    }
    List<Condition> needs = bind(effect.needs(), link);
    if (needs == null) {
      return;
    }
    List<Hold> held = new ArrayList<>(effect.held().size());
    for (Hold hold : effect.held()) {
      held.add(new Hold(
          takes.bind(hold.take(), link.callee().method, link.arguments()),
          hold.site(),
          hold.accessors()));
    }
    Effect bound = effect.with(bind(effect.action(), link)).holding(held).needing(needs);
    if (via == null) {
      arrive(link.caller(), bound);
    } else if (!(bound.action() instanceof Call call)) {
      arrive(link.caller(), via.then(bound));
    } else if (link.caller().linkBudget-- > 0) {
      calls.follow(link.caller(), via.then(bound), call);
    }
  }

  private boolean isWorthCrossing(Effect via, Effect effect, Summary caller) {
    Action action = effect.action();
    int length = via.chain().length() + effect.chain().length();
    if (via.detached()) {
      return action instanceof Take && !effect.held().isEmpty();
    }
    int guesses = via.guesses() + effect.guesses();
    if (!Summary.isJdkTake(action) && !onlyJdkLocks) {
      return !(action instanceof Call) || (length <= MAX_OPEN_CHAIN && guesses <= MAX_OPEN_GUESSES);
    }
    return length <= MAX_JDK_CHAIN
        && guesses <= MAX_JDK_GUESSES
        && (action instanceof Call || !via.held().isEmpty() || !caller.isFullFor(action));
  }

  /** Returns the conditions that are now up to the caller's callers, or null if one cannot hold. */
  private @Nullable List<Condition> bind(List<Condition> needs, Link link) {
    if (needs.isEmpty()) {
      return needs;
    }
    List<Condition> open = new ArrayList<>();
    for (Condition need : needs) {
      Condition bound = new Condition(
          model.paths().bind(need.flag(), link.callee().method, link.arguments()), need.wanted());
      if (bound.isImpossible()) {
        return null;
      }
      if (bound.flag() instanceof Parameter given && given.method() == link.caller().method) {
        open.add(bound);
      }
    }
    return open;
  }

  private Action bind(Action action, Link link) {
    Method callee = link.callee().method;
    if (action instanceof Take take) {
      return takes.bind(take, callee, link.arguments());
    }
    if (action instanceof Call call) {
      List<Value> operands = new ArrayList<>(call.operands().size());
      call.operands()
          .forEach(each -> operands.add(model.paths().bind(each, callee, link.arguments())));
      return new Call(call.opcode(), call.member(), operands);
    }
    return action;
  }

  /** Judges an effect of a method, and keeps it for the method's callers. */
  void arrive(Summary summary, Effect effect) {
    Action action = effect.action();
    if (action instanceof Take take && !take.isInterlock() && !canBeShared(take, summary.method)) {
      return;
    }
    Effect kept = effect;
    if (!effect.held().isEmpty() && !(action instanceof Call)) {
      observer.accept(effect);
      kept = effect.holding(effect.held().stream()
          .filter(hold -> action instanceof Take take && isOpen(hold.take(), take, summary.method))
          .toList());
    }
    if (effect.nesting() <= MAX_NESTING
        && !(kept.detached() && kept.held().isEmpty())
        && isFollowed(effect, summary.method)
        && summary.add(kept)) {
      unpublished.add(summary);
    }
  }

  /** A new object is nobody else's yet, and an unknown lock may still be named by a caller. */
  private static boolean canBeShared(Take take, Method method) {
    boolean fresh = take.lock().root() instanceof Made made && made.how() == How.NEW;
    return !fresh && (take.id() != null || isGiven(take, method));
  }

  /** A library that waits only on some paths usually knows that the future is complete. */
  private static boolean isFollowed(Effect effect, Method method) {
    return !(effect.action() instanceof Action.Wait)
        || method.owner().isIndexed()
        || method.steps().stream()
            .anyMatch(step -> step.site() == effect.chain().first() && step.always());
  }

  private static boolean isOpen(Take held, Take wanted, Method method) {
    return held.isInterlock()
        && wanted.isInterlock()
        && (isGiven(held, method) || isGiven(wanted, method))
        && !held.lock().equals(wanted.lock())
        && (held.id() == null
            || wanted.id() == null
            || held.id().node().equals(wanted.id().node()));
  }

  private static boolean isGiven(Take take, Method method) {
    return take.lock().root() instanceof Parameter parameter && parameter.method() == method;
  }
}
