package dev.interlock.diagnosis.internal.jdk;

import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Source;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The owners that no thread dump shows but the JDK's own objects record: readers of a read-write
 * lock, the runner of a future, the pool that a task is queued in, and virtual threads.
 */
public final class JdkInternals implements Source {
  private static final List<String> PACKAGES = List.of(
      "java.lang",
      "java.util.concurrent",
      "java.util.concurrent.locks",
      "jdk.internal.vm",
      DiagnosticCommands.PACKAGE);

  private final VirtualThreads virtual = new VirtualThreads();

  private final Function<Thread, @Nullable Object> poolOfWorker;

  private JdkInternals(Function<Thread, @Nullable Object> poolOfWorker) {
    this.poolOfWorker = poolOfWorker;
  }

  /**
   * Opens the JDK's packages to the module of this class, which should have a class loader of its
   * own so that the application gains no access, and returns the source.
   */
  public static Source open(Instrumentation instrumentation) {
    return open(instrumentation, thread -> null);
  }

  /** Does the same, with a way to find the executor of a thread whose task hides its worker. */
  public static Source open(
      Instrumentation instrumentation, Function<Thread, @Nullable Object> poolOfWorker) {
    Set<Module> own = Set.of(JdkInternals.class.getModule());
    for (Module module : ModuleLayer.boot().modules()) {
      Map<String, Set<Module>> opens = new HashMap<>();
      PACKAGES.stream()
          .filter(module.getPackages()::contains)
          .forEach(name -> opens.put(name, own));
      if (!opens.isEmpty()) {
        instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
      }
    }
    return new JdkInternals(poolOfWorker);
  }

  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> platform) {
    List<Thread> threads = new ArrayList<>(platform);
    threads.addAll(virtual.addTo(snapshot, platform));
    LockOwners.addTo(snapshot, threads);
    new Pools(snapshot, threads, poolOfWorker).addWaits();
  }
}
