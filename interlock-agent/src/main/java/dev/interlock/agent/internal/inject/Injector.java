package dev.interlock.agent.internal.inject;

import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.agent.internal.weave.Weaver;
import dev.interlock.internal.Text;
import dev.interlock.internal.bridge.AgentLink;
import dev.interlock.internal.point.InjectionTarget;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/*
 * Overview. Woven code knows its point by a number, and the point is a function of JDK types that
 * belongs to a copy of the library: the host's for a test, the agent's own for a flag. So gates and
 * failpoints work as they do anywhere, and no frame of the agent is on a parked thread's stack.
 *
 * Success is judged by reading the class as it leaves the weaver, so a point that could not be woven
 * is an error too.
 */
/** Weaves injected points, and finds them again for the woven code. */
public final class Injector {
  final Instrumentation instrumentation;
  final Weaver weaver;

  private final List<WeakReference<BiFunction<Object, String, Object[]>>> points =
      new CopyOnWriteArrayList<>();

  /** Creates an injector with no points. */
  public Injector(Instrumentation instrumentation, Weaver weaver) {
    this.instrumentation = instrumentation;
    this.weaver = weaver;
  }

  /** Returns a point; null if its library is gone, or the thread is doing the agent's work. */
  public @Nullable BiFunction<Object, String, Object[]> point(int number) {
    return Threads.current().isMuted() ? null : points.get(number).get();
  }

  /** Does what {@code Hooks.inject} promises. */
  public void inject(
      int version,
      Class<?> type,
      String place,
      boolean mayReturn,
      BiFunction<Object, String, Object[]> point) {
    if (version != AgentLink.VERSION) {
      throw new IllegalStateException(
          "Injecting a point needs the same release of Interlock's library and of its agent.");
    }
    InjectionTarget target = InjectionTarget.parse(place);
    requireInjectable(target, type.getClassLoader());
    Inspection inspection = new Inspection(type);
    TrackedThread me = Threads.current();
    boolean wasMuted = me.mute(true);
    instrumentation.addTransformer(inspection, true);
    try {
      PointCode code = register(point);
      weaver.add(new PointRewrite(target, code, mayReturn));
      String problem = problem(target, code, inspection.classFile);
      if (problem != null) {
        points.get(code.number()).clear();
        throw new IllegalArgumentException(problem);
      }
    } finally {
      instrumentation.removeTransformer(inspection);
      me.mute(wasMuted);
    }
  }

  /** A point runs the code of the JDK and of Interlock, and so would reach itself. */
  static void requireInjectable(InjectionTarget target, @Nullable ClassLoader loader) {
    if (loader == null
        || loader == ClassLoader.getPlatformClassLoader()
        || target.className().startsWith("dev.interlock.internal.")
        || target.className().startsWith("dev.interlock.point.")) {
      throw new IllegalArgumentException("The target " + Text.quoted(target.toString())
          + " is inside the JDK or Interlock. Inject into the method that calls it, with @call.");
    }
  }

  /** Numbers a point, which the caller must keep reachable. */
  synchronized PointCode register(BiFunction<Object, String, Object[]> point) {
    points.add(new WeakReference<>(point));
    return new PointCode(points.size() - 1);
  }

  /** Returns null if the point is in a class as it left the weaver, or else why it is not. */
  static @Nullable String problem(InjectionTarget target, PointCode code, byte @Nullable [] woven) {
    List<MethodNode> methods = woven == null ? List.of() : Places.methodsOf(woven);
    for (MethodNode method : methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (code.isHook(instruction)) {
          return null;
        }
      }
    }
    String unmatched = woven == null ? null : Places.problem(target, methods);
    return unmatched != null
        ? unmatched
        : "The agent cannot change the class of the target " + Text.quoted(target.toString())
            + "; its report says why, under what was not covered.";
  }

  /** Keeps what the transformers before it have made of one class. */
  private static final class Inspection implements ClassFileTransformer {
    private final Class<?> type;
    private volatile byte @Nullable [] classFile;

    Inspection(Class<?> type) {
      this.type = type;
    }

    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String name,
        @Nullable Class<?> redefined,
        @Nullable ProtectionDomain domain,
        byte[] bytes) {
      if (redefined == type) {
        classFile = bytes;
      }
      return null;
    }
  }
}
