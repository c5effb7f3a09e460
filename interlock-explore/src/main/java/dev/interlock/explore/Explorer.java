package dev.interlock.explore;

import dev.interlock.explore.internal.Campaign;
import dev.interlock.explore.internal.Settings;
import dev.interlock.explore.internal.run.Shard;
import dev.interlock.explore.internal.run.Times;
import dev.interlock.explore.internal.search.Replay;
import dev.interlock.explore.internal.search.Scripted;
import dev.interlock.explore.internal.search.TokenText;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.Action;
import dev.interlock.internal.point.PointNames;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs a scenario under every order of its tasks, yield points and locks.
 *
 * <pre>{@code
 * Exploration result = Explorer.create().explore(run -> {
 *   Counter counter = new Counter();
 *   counter.increment(run.executor("a"));
 *   counter.increment(run.executor("b"));
 *   run.drain();
 *   assertEquals(2, counter.value());
 * });
 * }</pre>
 *
 * <p>It does not see races between plain memory accesses: the code between two of those places runs
 * as one step. An explorer is immutable; each option returns a new one.
 */
public final class Explorer {
  private static final String SHARD_PROPERTY = "interlock.explore.shard";

  private final Settings settings;

  private Explorer(Settings settings) {
    this.settings = settings;
  }

  /**
   * Returns an explorer with the defaults. The system property {@code interlock.explore.shard},
   * such as {@code 2/4}, sets its {@linkplain #shard shard}.
   */
  public static Explorer create() {
    Explorer explorer = new Explorer(new Settings());
    String shard = System.getProperty(SHARD_PROPERTY, "").strip();
    if (shard.isEmpty()) {
      return explorer;
    }
    Matcher parts = Pattern.compile("(\\d{1,9})\\s*(?:/|of)\\s*(\\d{1,9})").matcher(shard);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          SHARD_PROPERTY + " must be like 2/4, not " + Text.quoted(shard));
    }
    return explorer.shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  /**
   * Searches the schedules: all of them, fewest pre-emptions first, or at random once half the
   * budget shows that there are too many.
   *
   * @throws ScheduleFailure for the first schedule that fails
   */
  public Exploration explore(Scenario scenario) {
    try (Campaign campaign = new Campaign(settings, scenario)) {
      return campaign.explore();
    }
  }

  /**
   * Runs the one schedule of a token, with the options under which it was found.
   *
   * @throws ScheduleFailure if the schedule fails
   * @throws AssertionError of another class if the token no longer applies to the scenario
   * @throws IllegalArgumentException if the token is malformed
   */
  public Exploration replay(String token, Scenario scenario) {
    Replay replay = new Replay(TokenText.read(token));
    try (Campaign campaign = new Campaign(settings, scenario)) {
      return campaign.runOnly(replay, "The replayed schedule");
    }
  }

  /**
   * Runs a scenario once, in the order of a script. Yield points stop a task only where a gate is
   * armed.
   *
   * @throws ScheduleFailure if the schedule fails
   */
  public void pin(Script script, Scenario scenario) {
    try (Campaign campaign = new Campaign(settings, scenario)) {
      campaign.runOnly(new Scripted(script.moves()), "The scripted schedule");
    }
  }

  /** Sets the real time that a search may take; the default is five seconds. */
  public Explorer budget(Duration budget) {
    long nanos = positive(Times.nanos(budget, "The budget"), "The budget");
    return with(next -> next.budgetNanos = nanos);
  }

  /** Limits the number of schedules, too. With an ample budget, a search is then repeatable. */
  public Explorer maxSchedules(long schedules) {
    positive(schedules, "The number of schedules");
    return with(next -> next.maxSchedules = schedules);
  }

  /** Sets the seed of the random search; the default is zero. */
  public Explorer seed(long seed) {
    return with(next -> next.seed = seed);
  }

  /** Searches only share {@code index}, from 1 to {@code count}. No schedule is in two shares. */
  public Explorer shard(int index, int count) {
    if (index < 1 || index > count) {
      throw new IllegalArgumentException(
          "There is no shard " + index + " of " + count + ": shards are numbered from 1");
    }
    return with(next -> next.shard = new Shard(index - 1, count));
  }

  /**
   * Makes failpoints choices too, with up to {@code max} faults in a schedule. Unless some are
   * {@linkplain #failpoint named}, each may fail: with {@code return} if its site takes that, or
   * else with {@code panic}. Points must be on.
   */
  public Explorer faults(int max) {
    if (max < 0) {
      throw new IllegalArgumentException(
          "The number of faults must not be negative, but is " + max);
    }
    return with(next -> next.maxFaults = max);
  }

  /**
   * Names a failpoint that may fail, and allows one {@linkplain #faults fault} if none is allowed
   * yet. The search fails if it never reaches the failpoint.
   *
   * @param action one action, such as {@code return(disk full)} or {@code panic}
   */
  public Explorer failpoint(String name, String action) {
    PointNames.require(name);
    Action parsed = Action.parse(action);
    if (parsed.verb() == Action.Verb.PAUSE) {
      throw new IllegalArgumentException("Nothing would end an injected pause; use sleep");
    }
    return with(next -> {
      next.failpoints.put(name, parsed);
      next.maxFaults = Math.max(1, next.maxFaults);
    });
  }

  /**
   * Lets tasks be slow: a timer may fire while tasks are still waiting to run, if it is due within
   * {@code lag} of when the run was last quiet. This makes time-outs race with work. The default is
   * 10 ms, which is no more than a busy machine does.
   */
  public Explorer lag(Duration lag) {
    long nanos = Times.nanos(lag, "The lag");
    return with(next -> next.lagNanos = nanos);
  }

  /** Sets the steps after which a run is said never to go quiet; the default is 100,000. */
  public Explorer maxSteps(int steps) {
    positive(steps, "The number of steps");
    return with(next -> next.maxSteps = steps);
  }

  /**
   * Sets the real time that one step may take; the default is ten seconds. A wait with no time-out,
   * where the explorer cannot switch, gets a fifth of it.
   */
  public Explorer stepTimeout(Duration timeout) {
    long nanos = positive(Times.nanos(timeout, "The step time-out"), "The step time-out");
    return with(next -> next.stepNanos = nanos);
  }

  /**
   * Lets the scenario start threads and use pools of its own, for work that never touches what is
   * tested, such as logging. For such a thread to use the run is still a failure.
   */
  public Explorer allowOutsideThreads() {
    return with(next -> next.outsideThreads = true);
  }

  private Explorer with(Consumer<Settings> change) {
    Settings next = settings.copy();
    change.accept(next);
    return new Explorer(next);
  }

  private static long positive(long value, String what) {
    if (value <= 0) {
      throw new IllegalArgumentException(what + " must be positive");
    }
    return value;
  }
}
