package dev.interlock.agent.internal.predict;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.Dependency;
import dev.interlock.agent.internal.track.LockNode;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a predicted cycle, and finds the places in the host's code that it runs through. */
final class PredictionText {
  private static final int MAX_WORDED_STEPS = 4;

  private final Sites sites;
  private final IdentityHashMap<StackTraceElement[], List<Location>> stacks =
      new IdentityHashMap<>();

  PredictionText(Sites sites) {
    this.sites = sites;
  }

  void forgetPlaces() {
    stacks.clear();
  }

  /**
   * Returns where each thread asks, and then where each took the lock that it is in the way with.
   */
  Set<Location> sites(List<Step> steps) {
    List<Step> holders = steps.stream().filter(step -> !step.isQueuedWriter()).toList();
    return Stream.concat(
            holders.stream().map(this::wantedSite), holders.stream().map(this::heldSite))
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  Finding finding(List<Step> cycle) {
    List<String> clauses = new ArrayList<>();
    cycle.stream().limit(MAX_WORDED_STEPS).forEach(step -> clauses.add(clause(step)));
    if (cycle.size() > MAX_WORDED_STEPS) {
      clauses.add("and so on round a cycle of " + cycle.size() + " threads");
    }
    return new Finding(
        Kind.DEADLOCK,
        Status.PREDICTED,
        String.join("; ", clauses) + ". If these overlap, each waits for ever."
            + sharedWorker(cycle),
        advice(cycle),
        cycle.stream().map(this::participant).toList(),
        List.copyOf(sites(cycle)));
  }

  private static String sharedWorker(List<Step> cycle) {
    long threads =
        cycle.stream().map(step -> step.dependency().thread).distinct().count();
    return threads < cycle.size()
        ? " One worker ran several of these tasks in turn, but its pool can run them side by side."
        : "";
  }

  private static String clause(Step step) {
    Dependency dependency = step.dependency();
    String takes =
        Text.quoted(name(dependency)) + " takes " + withMode(dependency, dependency.held());
    return step.isQueuedWriter()
        ? takes + ", and new readers queue behind it"
        : takes + " while holding " + withMode(dependency, step.hold());
  }

  private String advice(List<Step> cycle) {
    Step step = cycle.get(0);
    Dependency dependency = step.dependency();
    for (Step other : cycle) {
      if (!other.isQueuedWriter()
          && Access.sort(other.dependency().accesses[other.hold()]) == Access.BIN) {
        return "Take no lock inside the function that is given to the map" + in(heldSite(other))
            + ": compute the value first, or take the lock before calling the map.";
      }
    }
    if (dependency.wanted().name.equals(dependency.locks[step.hold()].name)
        && cycle.stream().allMatch(other -> Objects.equals(method(other), method(step)))) {
      return "These locks are of one class: take them in one fixed order" + in(wantedSite(step))
          + ", such as by an id, or release one before asking for the next.";
    }
    String held = label(dependency, step.hold());
    return "Take " + label(dependency, dependency.held()) + " before " + held + in(heldSite(step))
        + ", or release " + held + " before the call that takes the other.";
  }

  private static String method(Step step) {
    StackTraceElement[] stack = step.dependency().stack;
    return stack.length == 0 ? "" : stack[0].getClassName() + "." + stack[0].getMethodName();
  }

  private static String in(@Nullable Location site) {
    return site == null ? "" : " at " + site;
  }

  private Participant participant(Step step) {
    Dependency dependency = step.dependency();
    Map<String, Participant.Held> holds = new LinkedHashMap<>();
    for (int i = 0; i < dependency.held(); i++) {
      String what = label(dependency, i);
      holds.putIfAbsent(what, new Participant.Held(what, sites.of(dependency.accesses[i])));
    }
    return new Participant(
        name(dependency),
        dependency.threadId,
        List.copyOf(holds.values()),
        label(dependency, dependency.held()),
        stack(dependency));
  }

  private static String name(Dependency dependency) {
    return dependency.threadName.isEmpty() ? "#" + dependency.threadId : dependency.threadName;
  }

  private static String withMode(Dependency dependency, int index) {
    return label(dependency, index)
        + (Access.isShared(dependency.accesses[index]) ? " for reading" : "");
  }

  private static String label(Dependency dependency, int index) {
    LockNode lock = dependency.locks[index];
    String key = "@" + Integer.toHexString(lock.hashCode());
    return switch (Access.family(dependency.accesses[index])) {
      case Access.OWN -> "lock " + lock.name;
      case Access.BIN ->
        "a bin of " + Resource.of(ResourceType.LOCK, lock.name, key).label();
      case Access.MONITOR ->
        lock.isClass
            ? "monitor " + lock.name + ".class"
            : Resource.of(ResourceType.MONITOR, lock.name, key).label();
      default -> Resource.of(ResourceType.LOCK, lock.name, key).label();
    };
  }

  private List<Location> stack(Dependency dependency) {
    return stacks.computeIfAbsent(dependency.stack, Location::of);
  }

  private @Nullable Location wantedSite(Step step) {
    return Stacks.site(stack(step.dependency()));
  }

  /** Where the JDK took the lock, the place that matters is the host's call into the JDK. */
  private @Nullable Location heldSite(Step step) {
    Location site = sites.of(step.dependency().accesses[step.hold()]);
    if (site == null || !Stacks.isPlumbing(site)) {
      return site;
    }
    List<Location> stack = stack(step.dependency());
    int frame = Realisation.frameOf(site, stack);
    return frame < 0 ? site : Stacks.site(stack.subList(frame, stack.size()));
  }
}
