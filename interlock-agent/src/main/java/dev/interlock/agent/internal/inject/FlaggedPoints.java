package dev.interlock.agent.internal.inject;

import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.internal.Log;
import dev.interlock.internal.point.InjectionFlag;
import dev.interlock.internal.point.InjectionTarget;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The points that flags ask for. A target is checked as early as can be: at once if its class is on
 * the class path, else when that loads, else when the JVM ends.
 */
public final class FlaggedPoints implements ClassFileTransformer {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int BAD_USAGE = 2;

  private final Instrumentation instrumentation;
  private final Injector injector;
  private final Consumer<String> notes;
  private final Verdicts verdicts;
  private final List<Placed> placed = new CopyOnWriteArrayList<>();
  private final Set<String> judged = ConcurrentHashMap.newKeySet();

  private record Placed(FlaggedPoint point, PointCode code, String className) {}

  /**
   * Creates an empty set of points.
   *
   * @param run the folder of {@code interlock run}, which then judges over all of its JVMs
   */
  public FlaggedPoints(Injector injector, Consumer<String> notes, @Nullable File run) {
    this.instrumentation = injector.instrumentation;
    this.injector = injector;
    this.notes = notes;
    this.verdicts = new Verdicts(run);
    Log.redirect((level, message) -> notes.accept(message)); // The print action logs.
  }

  /** Injects one flag, or throws an {@link IllegalArgumentException} that a user can act on. */
  public synchronized void add(String text) {
    InjectionFlag flag = InjectionFlag.parse(text);
    FlaggedPoint point = pointAt(flag.target());
    if (flag.until() != null) {
      point.holdUntil(pointAt(flag.until()));
    } else if (flag.actions() != null) {
      point.configure(flag.actions());
    }
  }

  private FlaggedPoint pointAt(InjectionTarget target) {
    for (Placed earlier : placed) {
      if (earlier.point.target.toString().equals(target.toString())) {
        return earlier.point;
      }
    }
    String className = target.className().replace('.', '/');
    try {
      checkOnClassPath(target, className + ".class");
    } catch (IllegalArgumentException bad) {
      verdicts.refused(target);
      throw bad;
    }
    if (placed.isEmpty()) {
      instrumentation.addTransformer(this, true);
    }
    FlaggedPoint point = new FlaggedPoint(target, PATIENCE, notes, () -> reached(target));
    PointCode code = injector.register(point);
    placed.add(new Placed(point, code, className));
    injector.weaver.add(new PointRewrite(target, code, true));
    return point;
  }

  private void reached(InjectionTarget target) {
    TrackedThread me = Threads.current();
    boolean wasMuted = me.mute(true);
    try {
      verdicts.reached(target);
    } finally {
      me.mute(wasMuted);
    }
  }

  private void checkOnClassPath(InjectionTarget target, String resource) {
    boolean inJdk = ClassLoader.getPlatformClassLoader().getResource(resource) != null;
    Injector.requireInjectable(target, inJdk ? null : ClassLoader.getSystemClassLoader());
    try (InputStream in = ClassLoader.getSystemResourceAsStream(resource)) {
      String problem =
          in == null ? null : Places.problem(target, Places.methodsOf(in.readAllBytes()));
      if (problem != null) {
        throw new IllegalArgumentException(problem);
      }
    } catch (IOException unreadable) {
      // It is checked when it loads, if it does.
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] woven) {
    for (Placed each : placed) {
      if (each.className.equals(name) && loader != FlaggedPoints.class.getClassLoader()) {
        judge(each, woven);
      }
    }
    return null;
  }

  private void judge(Placed each, byte[] woven) {
    TrackedThread me = Threads.current();
    boolean wasMuted = me.mute(true);
    try {
      InjectionTarget target = each.point.target;
      String problem = Injector.problem(target, each.code, woven);
      boolean first = judged.add(target.toString());
      if (problem == null) {
        verdicts.matched(target);
      } else if (first) {
        verdicts.unmatched(target, problem);
      }
    } finally {
      me.mute(wasMuted);
    }
  }

  /**
   * Tells of the targets that did nothing, and saves the report. A program that was meant to meet a
   * fault must not pass without it, so this then halts the JVM if a target did nothing.
   */
  public void finish(Runnable saveReport) {
    Threads.current().mute(true);
    for (Placed each : placed) {
      InjectionTarget target = each.point.target;
      if (judged.add(target.toString())) {
        verdicts.neverLoaded(target, loadedClasses());
      } else if (!each.point.wasReached() && !verdicts.printedError()) {
        verdicts.unreached(target);
      }
    }
    saveReport.run();
    if (verdicts.printedError()) {
      Runtime.getRuntime().halt(BAD_USAGE);
    }
  }

  private List<String> loadedClasses() {
    List<String> names = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      ClassLoader loader = type.getClassLoader();
      if (loader != null
          && loader != FlaggedPoints.class.getClassLoader()
          && !type.getName().matches("dev\\.interlock\\.agent\\.\\w+")
          && instrumentation.isModifiableClass(type)) {
        names.add(type.getName());
      }
    }
    return names;
  }
}
